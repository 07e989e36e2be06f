//! `linefall match`

mod score;

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use linefall_bot::duel::{Duel, Verdict};
use linefall_engine::Rules;

use self::score::{Fault, LETTERS, Score};
use crate::tbp::{Clock, Seat};

#[derive(clap::Args)]
pub struct Args {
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
    /// Deliver no garbage, to measure each bot's attack alone
    #[arg(long)]
    apart: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// The first bot's command, such as "linefall bot"
    #[arg(value_name = "CMD_A")]
    a: String,
    /// The second bot's command
    #[arg(value_name = "CMD_B")]
    b: String,
}

/// How one game ended. A side is 0 for the bot that moved first, and 1 for the other.
enum Ending {
    Played(Verdict),
    /// This side suggested no move.
    Resigned {
        side: usize,
    },
    /// This side broke the protocol.
    Fault {
        side: usize,
        cause: anyhow::Error,
    },
}

impl Args {
    pub fn run(self) -> Result<()> {
        let rules = Rules::builtin("modern")?;
        let mut score = Score::default();
        let style = ProgressStyle::with_template("{bar:30} {msg}, {eta} left")?;
        let progress = ProgressBar::new(self.games.into()).with_style(style);
        progress.set_message(score.standing(self.games));
        for game in 0..self.games {
            if let Some(fault) = self.play(&rules, game, &mut score)? {
                let Fault { seed, bot, cause } = &fault;
                progress.suspend(|| eprintln!("seed {seed}: bot {} loses: {cause}", LETTERS[*bot]));
                score.faults.push(fault);
            }
            progress.inc(1);
            progress.set_message(score.standing(self.games));
            if progress.is_hidden() {
                eprintln!("{}", score.standing(self.games));
            }
        }
        progress.finish_and_clear();
        let text = if self.json { serde_json::to_string(&score)? } else { score.table() };
        Ok(writeln!(std::io::stdout(), "{text}")?)
    }

    /// Plays game number `game` and adds it to `score`. Returns the fault that ended it, if any.
    fn play(&self, rules: &Rules, game: u32, score: &mut Score) -> Result<Option<Fault>> {
        let seed = self.seed.wrapping_add(game.into());
        // Which bot plays each side.
        let bots = if game.is_multiple_of(2) { [0, 1] } else { [1, 0] };
        let commands = [&self.a, &self.b];
        let clock = Clock {
            think: Duration::from_millis(self.think_ms),
            patience: Duration::from_millis(self.patience_ms),
        };
        let mut seats =
            [Seat::new(commands[bots[0]], clock)?, Seat::new(commands[bots[1]], clock)?];
        let mut duel = Duel::new(rules, seed)?;
        if self.apart {
            duel = duel.apart();
        }

        let mut fault = None;
        let winning_side = match referee(&mut duel, &mut seats) {
            Ending::Played(Verdict::Won(side)) => Some(side),
            Ending::Played(Verdict::Draw) => None,
            Ending::Resigned { side } => {
                score.resigned[bots[side]] += 1;
                Some(1 - side)
            }
            Ending::Fault { side, cause } => {
                fault = Some(Fault { seed, bot: bots[side], cause: format!("{cause:#}") });
                Some(1 - side)
            }
        };
        score.count_game(winning_side.map(|side| bots[side]));
        for (side, seat) in seats.iter().enumerate() {
            score.count_play(bots[side], seat, duel.game(side).stats());
        }
        Ok(fault)
    }
}

/// Plays `duel` to its verdict, or until a side gives up or is at fault.
fn referee(duel: &mut Duel, seats: &mut [Seat; 2]) -> Ending {
    for (side, seat) in seats.iter_mut().enumerate() {
        if let Err(cause) = seat.start(duel.game(side)) {
            return Ending::Fault { side, cause };
        }
    }
    loop {
        if let Some(verdict) = duel.verdict() {
            return Ending::Played(verdict);
        }
        let side = duel.turn();
        let choice = match seats[side].choose(duel.game(side)) {
            Ok(Some(choice)) => choice,
            Ok(None) => return Ending::Resigned { side },
            Err(cause) => return Ending::Fault { side, cause },
        };
        let log = duel.play(choice);
        seats[side].played(choice, &log, duel.game(side));
    }
}
