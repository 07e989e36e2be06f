//! `linefall match` and `linefall ladder`

mod games;
pub mod ladder;
mod score;
mod watch;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use self::games::Referee;
use super::opponent;

/// How the games of a match are played.
#[derive(clap::Args)]
struct Terms {
    /// How many games to play; the bots take turns to move first
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Each bot's processor time for a piece
    #[arg(long, value_name = "T", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=60_000))]
    think_ms: u64,
    /// The first game's seed; each game takes the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How late an answer may be before the bot loses the game
    #[arg(long, value_name = "T", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..=600_000))]
    patience_ms: u64,
    /// Keep a replay of each game in this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    terms: Terms,
    /// The second bot's time for a piece, if it differs from the first's
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u64).range(1..=60_000))]
    think_ms_b: Option<u64>,
    /// Deliver no garbage, to measure each bot's attack alone
    #[arg(long)]
    apart: bool,
    /// Show the games as they are played
    #[arg(long)]
    watch: bool,
    /// How long each piece is shown for
    #[arg(long, value_name = "T", default_value_t = 150, requires = "watch", value_parser = clap::value_parser!(u64).range(0..=60_000))]
    watch_ms: u64,
    /// The first bot's command, such as "linefall bot", or a strength such as casual
    #[arg(value_name = "CMD_A")]
    a: String,
    /// The second bot's command
    #[arg(value_name = "CMD_B")]
    b: String,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let referee = Referee {
            terms: &self.terms,
            commands: [opponent::command(&self.a)?, opponent::command(&self.b)?],
            think_ms: [self.terms.think_ms, self.think_ms_b.unwrap_or(self.terms.think_ms)],
            title: "match",
            apart: self.apart,
            watch: self.watch.then_some(Duration::from_millis(self.watch_ms)),
        };
        let score = referee.play()?;
        let text = if self.terms.json { serde_json::to_string(&score)? } else { score.table() };
        Ok(writeln!(std::io::stdout(), "{text}")?)
    }
}
