//! A program that chooses for a pilot, in a game that does not wait for it.

use std::process::Stdio;
use std::time::Duration;

use anyhow::{Result, ensure};
use linefall_bot::tbp::Start;
use linefall_bot::{Choice, Sight};
use linefall_engine::Rules;

use super::{Clock, Seat};

/// A program's time for a piece, and how late an answer may be.
const CLOCK: Clock = Clock { think: Duration::from_millis(50), patience: Duration::from_secs(10) };

pub struct LiveProgram(Seat);

impl LiveProgram {
    /// Runs `command`, and waits until it is ready.
    pub fn start(command: &str, errors: Stdio) -> Result<Self> {
        let mut seat = Seat::new(command, CLOCK, errors)?;
        seat.greet()?;
        Ok(Self(seat))
    }

    /// The name and version that it gave.
    pub fn name(&self) -> &str {
        &self.0.name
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

    /// Its first legal move, if it has one.
    pub fn choose(&mut self, rules: &Rules, sight: &Sight) -> Result<Option<Choice>> {
        Self::check(rules)?;
        // Garbage and gravity change the board in ways that the protocol cannot tell.
        self.0.show(Start::seen(rules, sight));
        self.0.forgive_lateness();
        self.0.choose(rules, sight)
    }
}
