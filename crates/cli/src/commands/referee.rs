//! `linefall match`

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use linefall_bot::duel::{Duel, Verdict};
use linefall_engine::Rules;
use serde::Serialize;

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

/// The result so far. Each pair is bot A, then bot B.
#[derive(Default, Serialize)]
struct Score {
    wins: [u32; 2],
    draws: u32,
    games: u32,
    /// Wilson's 95% interval for the share of all games that A wins.
    interval: [f64; 2],
    names: [String; 2],
    pieces: [u64; 2],
    attack: [u64; 2],
    attack_a_piece: [f64; 2],
    think_ms_a_piece: [f64; 2],
    #[serde(skip)]
    used: [Duration; 2],
    /// The games lost by suggesting no move.
    resigned: [u32; 2],
    /// The moves that were not played as first suggested.
    overruled: [u32; 2],
    faults: Vec<Fault>,
}

/// A game that a bot lost by breaking the protocol.
#[derive(Serialize)]
struct Fault {
    seed: u64,
    bot: usize,
    cause: String,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (rules, mut score) = (Rules::builtin("modern")?, Score::default());
        let style = ProgressStyle::with_template("{bar:30} {msg}, {eta} left")?;
        let progress = ProgressBar::new(self.games.into()).with_style(style);
        progress.set_message(score.standing(self.games));
        for game in 0..self.games {
            let (seed, faults) = (self.seed.wrapping_add(game.into()), score.faults.len());
            self.play(&rules, seed, game as usize % 2, &mut score)?;
            for Fault { bot, cause, .. } in &score.faults[faults..] {
                progress
                    .suspend(|| eprintln!("seed {seed}: bot {} loses: {cause}", ["A", "B"][*bot]));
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

    /// Plays one game, in which bot `first` has side 0.
    fn play(&self, rules: &Rules, seed: u64, first: usize, score: &mut Score) -> Result<()> {
        let think = Duration::from_millis(self.think_ms);
        let clock = Clock { think, patience: Duration::from_millis(self.patience_ms) };
        let commands = [&self.a, &self.b];
        let mut seats =
            [Seat::new(commands[first], clock)?, Seat::new(commands[1 - first], clock)?];
        let duel = Duel::new(rules, seed)?;
        let mut duel = if self.apart { duel.apart() } else { duel };
        let verdict = referee(&mut duel, &mut seats).unwrap_or_else(|(side, fault)| {
            let bot = side ^ first;
            match fault {
                Some(fault) => score.faults.push(Fault { seed, bot, cause: format!("{fault:#}") }),
                None => score.resigned[bot] += 1,
            }
            Verdict::Won(1 - side)
        });
        match verdict {
            Verdict::Won(side) => score.wins[side ^ first] += 1,
            Verdict::Draw => score.draws += 1,
        }
        score.games += 1;
        score.interval = wilson(score.wins[0], score.games);
        for (side, seat) in seats.iter().enumerate() {
            let (bot, stats) = (side ^ first, duel.game(side).stats());
            score.names[bot].clone_from(&seat.name);
            score.pieces[bot] += u64::from(stats.pieces);
            score.attack[bot] += u64::from(stats.attack);
            score.used[bot] += seat.used;
            score.overruled[bot] += seat.overruled;
            let pieces = score.pieces[bot].max(1) as f64;
            score.attack_a_piece[bot] = score.attack[bot] as f64 / pieces;
            score.think_ms_a_piece[bot] = score.used[bot].as_secs_f64() * 1000.0 / pieces;
        }
        Ok(())
    }
}

/// Plays `duel` to its verdict, or until a side gives up or is at fault.
fn referee(
    duel: &mut Duel,
    seats: &mut [Seat; 2],
) -> Result<Verdict, (usize, Option<anyhow::Error>)> {
    for (side, seat) in seats.iter_mut().enumerate() {
        seat.start(duel.game(side)).map_err(|fault| (side, Some(fault)))?;
    }
    loop {
        if let Some(verdict) = duel.verdict() {
            return Ok(verdict);
        }
        let side = duel.turn();
        let choice = seats[side].choose(duel.game(side)).map_err(|fault| (side, Some(fault)))?;
        let choice = choice.ok_or((side, None))?;
        let log = duel.play(choice);
        seats[side].played(choice, &log, duel.game(side));
    }
}

impl Score {
    fn standing(&self, games: u32) -> String {
        let ([a, b], draws) = (self.wins, self.draws);
        format!("{} of {games} games: A {a}, B {b}, drawn {draws}", self.games)
    }

    fn table(&self) -> String {
        let mut text = String::from("   wins  attack a piece  ms a piece  resigned  overruled\n");
        for (bot, letter) in ["A", "B"].into_iter().enumerate() {
            let (attack, think) = (self.attack_a_piece[bot], self.think_ms_a_piece[bot]);
            let (wins, name) = (self.wins[bot], &self.names[bot]);
            let (resigned, overruled) = (self.resigned[bot], self.overruled[bot]);
            text += &format!(
                "{letter} {wins:5} {attack:15.3} {think:11.2} {resigned:9} {overruled:10}  {name}\n"
            );
        }
        let share = 100.0 * f64::from(self.wins[0]) / f64::from(self.games);
        let [low, high] = self.interval.map(|share| 100.0 * share);
        let Self { draws, games, .. } = self;
        text + &format!(
            "{draws} drawn. A won {share:.1}% of {games} games (95% interval {low:.1}% to {high:.1}%)."
        )
    }
}

fn wilson(wins: u32, games: u32) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (wins, games) = (f64::from(wins), f64::from(games));
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|spread| ((wins + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[test]
fn the_interval_is_wilsons() {
    // Newcombe's worked example: 81 of 263.
    assert_eq!(wilson(81, 263).map(|share| (share * 1e4).round()), [2553.0, 3662.0]);
}
