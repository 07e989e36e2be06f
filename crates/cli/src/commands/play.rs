//! `linefall play`

use std::io::{IsTerminal, stderr};
use std::process::Stdio;

use anyhow::{Context, Result, anyhow};
use linefall_app::{BotOpponent, Launch};

use super::words::strength;
use crate::tbp::LiveProgram;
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
        let opponent = match self.opponent.as_deref().map(|name| (name, strength(name))) {
            None => None,
            Some((_, Ok(strength))) => Some(BotOpponent::Builtin(strength)),
            Some((command, Err(strengths))) => {
                // What it printed in the terminal would spoil the board.
                let errors = if stderr().is_terminal() { Stdio::null() } else { Stdio::inherit() };
                let started = LiveProgram::start(command, errors).with_context(|| {
                    format!("--opponent: {strengths}, and anything else must be a bot's command")
                })?;
                LiveProgram::check(&rules).context("--opponent")?;
                Some(BotOpponent::Program(program.insert(started).name().into()))
            }
        };
        let Self { mode, seed, level, line_cap, .. } = self;
        let launch = Launch { rules, mode, seed, level, line_cap, opponent };
        terminal::run_with(program, |app| {
            app.play(launch).map_err(|error| anyhow!("{}: {error}", error.flag()))
        })
    }
}
