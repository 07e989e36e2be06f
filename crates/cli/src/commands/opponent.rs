//! A bot that is named on the command line, by a strength or by a program's command.

use anyhow::{Context, Result};
use linefall_bot::Strength;

use super::words::strength;
use crate::tbp::{LiveProgram, Remarks};

pub enum Opponent {
    Builtin(Strength),
    Program(Box<LiveProgram>),
}

impl Opponent {
    /// The strength that `name` names, or else the program that it runs.
    pub fn start(name: &str, remarks: Option<Remarks>) -> Result<Self> {
        let strengths = match strength(name) {
            Ok(strength) => return Ok(Self::Builtin(strength)),
            Err(strengths) => strengths,
        };
        let mut started = LiveProgram::start(name, remarks);
        // A plain word may be a strength that was mistyped.
        if name.chars().all(char::is_alphabetic) {
            started = started.context(format!("{strengths}, and anything else is a command"));
        }
        Ok(Self::Program(Box::new(started?)))
    }
}

/// The command of the program that `name` stands for, which is itself unless it is a strength.
pub fn command(name: &str) -> Result<String> {
    if strength(name).is_err() {
        return Ok(name.into());
    }
    Ok(format!("\"{}\" bot --strength {name}", std::env::current_exe()?.display()))
}
