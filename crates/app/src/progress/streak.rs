//! The days on which the daily game was finished.

use std::collections::BTreeSet;

use super::History;
use crate::modes::ModeId;
use crate::plan::DAY;

/// The days, counted from 1970, whose daily game the player finished on the day.
pub struct Streak {
    days: BTreeSet<u64>,
}

impl Streak {
    pub fn of(history: &History) -> Self {
        let mut days = BTreeSet::new();
        for category in history.categories().filter(|category| category.mode == ModeId::DAILY) {
            days.extend(history.attempts(category).iter().map(|it| it.id.played_at / DAY));
        }
        Self { days }
    }

    /// The days in a row up to `today`. Until today is over, a run that ends yesterday still counts.
    pub fn current(&self, today: u64) -> u32 {
        let last = if self.days.contains(&today) { today } else { today.saturating_sub(1) };
        self.ending_on(last)
    }

    pub fn longest(&self) -> u32 {
        let ends = self.days.iter().filter(|&&day| !self.days.contains(&(day + 1)));
        ends.map(|&day| self.ending_on(day)).max().unwrap_or(0)
    }

    /// Whether each of the seven days up to `today` was finished.
    pub fn week(&self, today: u64) -> [bool; 7] {
        std::array::from_fn(|index| self.days.contains(&(today + index as u64).wrapping_sub(6)))
    }

    /// The streak as it would be without `day`.
    pub fn without(mut self, day: u64) -> Self {
        self.days.remove(&day);
        self
    }

    fn ending_on(&self, last: u64) -> u32 {
        (0..=last).rev().take_while(|day| self.days.contains(day)).count() as u32
    }
}
