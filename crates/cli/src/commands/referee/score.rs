//! The running result of `linefall match`.

use std::time::Duration;

use linefall_engine::Stats;
use serde::Serialize;

use crate::commands::words::count;
use crate::tbp::Seat;

/// What the two bots are called.
pub const LETTERS: [&str; 2] = ["A", "B"];

/// The result so far, in the shape of the `--json` output. Each pair is bot A, then bot B.
#[derive(Default, Serialize)]
pub struct Score {
    pub wins: [u32; 2],
    pub draws: u32,
    games: u32,
    /// Wilson's 95% interval for the share of all games that A wins.
    interval: [f64; 2],
    pub names: [String; 2],
    pieces: [u64; 2],
    attack: [u64; 2],
    attack_a_piece: [f64; 2],
    think_ms_a_piece: [f64; 2],
    #[serde(skip)]
    used: [Duration; 2],
    /// The games lost by suggesting no move.
    pub resigned: [u32; 2],
    /// The moves that were not played as first suggested.
    pub overruled: [u32; 2],
    pub faults: Vec<Fault>,
}

/// A game that a bot lost by breaking the protocol.
#[derive(Serialize)]
pub struct Fault {
    pub seed: u64,
    pub bot: usize,
    pub cause: String,
}

impl Score {
    /// Counts a game that this bot won, or a draw.
    pub fn count_game(&mut self, winner: Option<usize>) {
        match winner {
            Some(bot) => self.wins[bot] += 1,
            None => self.draws += 1,
        }
        self.games += 1;
        self.interval = wilson(self.wins[0], self.games);
    }

    /// Counts how `bot` played in one game.
    pub fn count_play(&mut self, bot: usize, seat: &Seat, stats: &Stats) {
        self.names[bot].clone_from(&seat.name);
        self.pieces[bot] += u64::from(stats.pieces);
        self.attack[bot] += u64::from(stats.attack);
        self.used[bot] += seat.used;
        let pieces = self.pieces[bot].max(1) as f64;
        self.attack_a_piece[bot] = self.attack[bot] as f64 / pieces;
        self.think_ms_a_piece[bot] = self.used[bot].as_secs_f64() * 1000.0 / pieces;
    }

    /// One line on how a match of `games` games stands.
    pub fn standing(&self, games: u32) -> String {
        let [a, b] = self.wins;
        format!("{} of {games} games: A {a}, B {b}, drawn {}", self.games, self.draws)
    }

    /// The result, for a person.
    pub fn table(&self) -> String {
        let mut text = String::from("   wins  attack a piece  ms a piece  resigned  overruled\n");
        for (bot, letter) in LETTERS.into_iter().enumerate() {
            text += &format!(
                "{letter} {:5} {:15.3} {:11.2} {:9} {:10}  {}\n",
                self.wins[bot],
                self.attack_a_piece[bot],
                self.think_ms_a_piece[bot],
                self.resigned[bot],
                self.overruled[bot],
                self.names[bot],
            );
        }
        let percent = 100.0 * f64::from(self.wins[0]) / f64::from(self.games);
        let [low, high] = self.interval.map(|share| 100.0 * share);
        text += &format!(
            "{} drawn. A won {percent:.1}% of {} (95% interval {low:.1}% to {high:.1}%).",
            self.draws,
            count(self.games as usize, "game")
        );
        text
    }
}

/// Wilson's 95% interval for the chance of a win.
fn wilson(wins: u32, games: u32) -> [f64; 2] {
    const Z: f64 = 1.96;
    let wins = f64::from(wins);
    let games = f64::from(games);
    let centre = wins + Z * Z / 2.0;
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [centre - spread, centre + spread].map(|end| (end / (games + Z * Z)).clamp(0.0, 1.0))
}

#[test]
fn the_interval_is_wilsons() {
    // Newcombe's worked example: 81 of 263.
    assert_eq!(wilson(81, 263).map(|share| (share * 1e4).round()), [2553.0, 3662.0]);
}
