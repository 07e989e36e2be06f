//! A game's figures: its score, its counters and how it ended.

use super::{Game, Motion};
use crate::{Buttons, Counter, Outcome, Stats};

impl Game {
    /// The buttons that are down.
    pub fn buttons_down(&self) -> Buttons {
        self.down
    }

    /// The score; 0 in a ruleset that has none.
    pub fn score(&self) -> u64 {
        self.play.score
    }

    /// The rows removed so far.
    pub fn lines(&self) -> u32 {
        self.play.lines
    }

    /// The level; 0 in a ruleset that has none.
    pub fn level(&self) -> u32 {
        self.play.level
    }

    /// Running counts.
    pub fn stats(&self) -> &Stats {
        &self.play.stats
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.play.outcome
    }

    /// Whether the game has ended, won or lost.
    pub fn is_over(&self) -> bool {
        self.play.outcome.is_some()
    }

    /// The ruleset's key-repeat, gravity and lock counters.
    pub fn counters(&self) -> Vec<Counter> {
        match &self.motion {
            Motion::Framed(framed) => framed.counters(&self.play),
            Motion::Continuous(state) => state.counters(&self.play),
        }
    }
}
