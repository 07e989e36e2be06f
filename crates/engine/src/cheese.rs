//! The garbage that a goal deals: rows with one hole each, never over the hole before.

use crate::{Field, Goal, Rng, Rules};

/// The rows on the board after a piece that clears nothing, and at the start.
const HIGH: usize = 9;
/// The rows on the board after a piece that clears. Few rise then, so a combo is not cut short.
const LOW: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cheese {
    rng: Rng,
    last_hole: usize,
    dealt: u32,
}

impl Cheese {
    pub fn new(seed: u64, columns: usize) -> Self {
        let mut rng = Rng::new(seed, 3);
        let last_hole = rng.below(columns);
        Self { rng, last_hole, dealt: 0 }
    }

    /// Adds a row from below. Returns whether the stack still fits.
    pub fn raise(&mut self, field: &mut Field) -> bool {
        let columns = field.board().width();
        self.last_hole = (self.last_hole + 1 + self.rng.below(columns - 1)) % columns;
        self.dealt += 1;
        field.raise(self.last_hole)
    }

    /// The rows that `goal` has yet to top the board up with.
    pub fn undealt(&self, goal: Goal) -> u32 {
        match goal {
            Goal::Cheese(rows) => u32::from(rows) - self.dealt,
            Goal::EndlessCheese => u32::MAX,
            _ => 0,
        }
    }

    /// How many rows top `field` up, after a piece that cleared `lines`.
    pub fn wanted(&self, goal: Goal, rules: &Rules, field: &Field, lines: u8) -> u8 {
        let undealt = self.undealt(goal);
        if undealt == 0 {
            return 0;
        }
        // A short field keeps more than half of its rows free.
        let room = (rules.rows() - 2) / 2;
        let height = if lines == 0 { HIGH } else { LOW }.min(room);
        let missing = height.saturating_sub(field.garbage_rows());
        undealt.min(missing as u32) as u8
    }
}
