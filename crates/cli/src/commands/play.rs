//! `linefall play`

use anyhow::{Context, Result};
use linefall_app::Launch;

use crate::{files, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in ruleset, or a rules file; `linefall rules` lists them
    #[arg(long, default_value = "modern")]
    rules: String,
    /// The mode, such as endless, sprint or ultra
    #[arg(long)]
    mode: Option<String>,
    /// The same seed deals the same pieces
    #[arg(long)]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let launch = Launch { rules: files::rules(&self.rules)?, mode: self.mode, seed: self.seed };
        terminal::run(|app| app.play(launch).context("--mode"))
    }
}
