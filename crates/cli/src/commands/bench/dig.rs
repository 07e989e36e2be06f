//! `linefall bench dig`

use std::io::Write;
use std::num::{NonZeroU16, NonZeroU32, NonZeroU64};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use linefall_bot::duel::take_turn;
use linefall_bot::{Aim, Bot, Budget, Sight};
use linefall_engine::{Game, Goal, Outcome, Rules, Setup};

use super::{Mean, processor_time, progress_bar};

#[derive(clap::Args)]
pub struct Dig {
    /// The rows of garbage to clear, which are topped up as in the Dig mode
    #[arg(long, default_value = "100")]
    lines: NonZeroU16,
    /// The games to play
    #[arg(long, default_value = "100")]
    games: NonZeroU32,
    /// The seed of the first game. Each later game has the next
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The positions to judge for each piece
    #[arg(long, default_value = "60000")]
    nodes: NonZeroU64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Dig {
    pub fn run(self) -> Result<()> {
        let rules = Rules::builtin("modern")?;
        let bot = Bot::new(&rules);
        let start = Instant::now();
        let bar = progress_bar(self.games.get(), "games, {eta} left")?;
        let mut counts = Vec::new();
        for game in 0..self.games.get() {
            let seed = self.seed.wrapping_add(game.into());
            counts.push(f64::from(self.play(&bot, &rules, seed)?));
            bar.inc(1);
        }
        bar.finish_and_clear();

        let pieces = Mean::of(&counts);
        let time = processor_time().unwrap_or(start.elapsed());
        let seconds = time.as_secs_f64() / counts.len() as f64;
        let report = if self.json {
            serde_json::json!({
                "lines": self.lines, "games": self.games, "seed": self.seed, "nodes": self.nodes,
                "mean_pieces": pieces.value, "interval_95": pieces.interval, "seconds_a_game": seconds,
            })
            .to_string()
        } else {
            let games =
                format!("games        {}, at {seconds:.2} s of processor time each", self.games);
            format!("{games}\nmean pieces  {:.1}{}", pieces.value, pieces.plus_or_minus())
        };
        Ok(writeln!(std::io::stdout(), "{report}")?)
    }

    /// The pieces that one game takes, with hold, five previews and no gravity.
    fn play(&self, bot: &Bot, rules: &Rules, seed: u64) -> Result<u32> {
        let setup = Setup { seed, goal: Goal::Cheese(self.lines.get()), ..Setup::default() };
        let mut game = Game::new(rules, &setup)?;
        while !game.is_over() {
            let sight = Sight::of(&game).context("no piece is in play")?;
            let thought = bot.think(&sight, Aim::Dig, Budget::Nodes(self.nodes.get()));
            take_turn(&mut game, thought.ranked.first().context("the piece has no place")?.choice);
        }
        // A lost game has used few pieces, and must not pass for a good one.
        ensure!(game.outcome() == Some(Outcome::Won), "the bot lost the game of seed {seed}");
        Ok(game.stats().pieces)
    }
}
