//! `linefall play`

use std::io::{IsTerminal, stderr};

use anyhow::{Context, Result, anyhow};
use linefall_app::{BotOpponent, Launch};

use super::opponent::Opponent;
use crate::tbp::{LiveProgram, Remarks};
use crate::{stored, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in ruleset, a rules file, or the name of a variant that you have saved
    #[arg(long, default_value = "modern")]
    rules: String,
    /// The mode, such as endless, sprint or ultra
    #[arg(long)]
    mode: Option<String>,
    /// The same seed deals the same pieces
    #[arg(long)]
    seed: Option<u64>,
    /// The level to start at
    #[arg(long)]
    level: Option<u32>,
    /// NES: end Endless or a score match at this many lines; 0 for no cap
    #[arg(long, value_name = "LINES")]
    line_cap: Option<u16>,
    /// Play against a bot: beginner, casual, skilled, expert, full, or a program's command
    #[arg(long, value_name = "STRENGTH|CMD")]
    opponent: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let rules = stored::rules(&self.rules)?;
        let mut program = None;
        let mut opponent = None;
        if let Some(name) = &self.opponent {
            // What a program printed in the terminal would spoil the board.
            let remarks = if stderr().is_terminal() { Some(Remarks::new()?) } else { None };
            opponent = Some(match Opponent::start(name, remarks).context("--opponent")? {
                Opponent::Builtin(strength) => BotOpponent::Builtin(strength),
                Opponent::Program(started) => {
                    LiveProgram::check(&rules).context("--opponent")?;
                    BotOpponent::Program(program.insert(*started).name().into())
                }
            });
        }
        let Self { mode, seed, level, line_cap, .. } = self;
        let launch = Launch { rules, mode, seed, level, line_cap, opponent };
        terminal::run_with(program, |app| {
            app.play(launch).map_err(|error| anyhow!("{}: {error}", error.flag()))
        })
    }
}
