//! How far one board got, so that a race can be judged even if it was not finished.

use linefall_engine::replay::Tally;
use linefall_engine::{Game, Outcome};

use super::total_score;
use crate::modes::{Measure, Mode};

/// A board's result in a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    measure: Measure,
    value: u64,
}

impl Standing {
    pub fn of(game: &Game, mode: &Mode) -> Self {
        let measure =
            mode.measure.unwrap_or(Measure::Lines).under(game.rules().family().is_scored());
        let is_finished = game.outcome() == Some(Outcome::Won);
        let dug = Self { measure: Measure::Dug, value: game.stats().garbage_cleared.into() };
        match measure {
            Measure::Fastest if is_finished => Self { measure, value: game.now().millis() },
            Measure::Fastest if game.garbage_left().is_some() => dug,
            Measure::Longest => Self { measure, value: game.now().millis() },
            Measure::Score => Self { measure, value: total_score(game.goal(), &Tally::of(game)) },
            Measure::Dug => dug,
            _ => Self { measure: Measure::Lines, value: game.lines().into() },
        }
    }

    pub fn beats(self, other: Self) -> bool {
        if self.measure == other.measure {
            return self.measure.beats(self.value, other.value);
        }
        // Only one of the two has finished.
        self.measure == Measure::Fastest
    }

    pub fn text(self) -> String {
        let text = self.measure.text(self.value);
        if self.measure == Measure::Score { format!("{text} points") } else { text }
    }
}
