//! A program that chooses for a pilot, in a game that does not wait for it.

use std::process::Stdio;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, ensure};
use linefall_bot::tbp::Start;
use linefall_bot::{Choice, Sight};
use linefall_engine::Rules;
use linefall_engine::family::continuous::Spin;

use super::{Clock, Remarks, Seat};

/// A program's time for a piece, and how late an answer may be.
const CLOCK: Clock = Clock { think: Duration::from_millis(50), patience: Duration::from_secs(10) };

pub struct LiveProgram {
    seat: Seat,
    /// Its standard error, if that is kept off the screen.
    remarks: Option<Remarks>,
}

impl LiveProgram {
    /// Runs `command`, and waits until it is ready. With `remarks`, its standard error goes there.
    pub fn start(command: &str, remarks: Option<Remarks>) -> Result<Self> {
        let errors = remarks.as_ref().map_or(Ok(Stdio::inherit()), Remarks::stdio)?;
        let mut program = Self { seat: Seat::new(command, CLOCK, errors)?, remarks };
        program.seat.greet().map_err(|fault| program.with_last_words(fault))?;
        Ok(program)
    }

    /// The name and version that it gave.
    pub fn name(&self) -> &str {
        &self.seat.name
    }

    /// Fails unless the protocol can tell of a game under `rules`.
    pub fn check(rules: &Rules) -> Result<()> {
        ensure!(
            matches!(rules.name(), Some("modern" | "modern-plus")),
            "a program can play only under the modern rulesets, and this game is {}",
            rules.title()
        );
        Ok(())
    }

    /// Its first legal move. If it suggests none, the piece is dropped as it is.
    pub fn choose(&mut self, rules: &Rules, sight: &Sight) -> Result<Choice> {
        Self::check(rules)?;
        // Garbage and gravity change the board in ways that the protocol cannot tell.
        self.seat.show(Start::seen(rules, sight));
        self.seat.forgive_lateness();
        let choice = self.seat.choose(rules, sight).map_err(|fault| self.with_last_words(fault))?;
        // Given no choice, the pilot would make a good one, and hide that the program has none.
        Ok(choice.unwrap_or_else(|| {
            let dropped = sight.board(rules).dropped(sight.piece.piece(rules));
            Choice { hold: false, pose: dropped.into(), spin: Spin::None }
        }))
    }

    /// Adds the last line that it printed, which is where most languages name an error.
    fn with_last_words(&self, fault: Error) -> Error {
        match self.remarks.as_ref().and_then(|remarks| remarks.take().pop()) {
            Some(line) => anyhow!("{fault:#}. It last printed: {line}"),
            None => fault,
        }
    }
}
