//! `linefall play`

use anyhow::{Result, anyhow};
use linefall_app::Launch;
use linefall_bot::Strength;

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
    /// Play against the bot: beginner, casual, skilled, expert or full
    #[arg(long, value_name = "STRENGTH", value_parser = strength)]
    opponent: Option<Strength>,
}

pub fn strength(name: &str) -> Result<Strength, String> {
    let found = Strength::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let names = Strength::ALL.map(|it| it.name().to_lowercase());
        format!("the strengths are {}", names.join(", "))
    })
}

impl Args {
    pub fn run(self) -> Result<()> {
        let launch = Launch {
            rules: stored::rules(&self.rules)?,
            mode: self.mode,
            seed: self.seed,
            level: self.level,
            line_cap: self.line_cap,
            opponent: self.opponent,
        };
        terminal::run(|app| app.play(launch).map_err(|error| anyhow!("{}: {error}", error.flag())))
    }
}
