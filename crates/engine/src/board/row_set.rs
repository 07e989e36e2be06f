//! A set of rows, and how they are taken out of a board.

use super::ones;
use crate::limits::ROWS;

/// A set of rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RowSet(pub(super) u64);

impl RowSet {
    /// How many rows it holds.
    #[inline]
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds row `y`.
    #[inline]
    pub fn has(self, y: usize) -> bool {
        y < ROWS && self.0 & (1 << y) != 0
    }

    /// The rows, lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        ones(self.0)
    }

    pub(crate) fn add(&mut self, y: usize) {
        if y < ROWS {
            self.0 |= 1 << y;
        }
    }

    /// Takes these rows out of `rows` and moves those above them down.
    pub(crate) fn remove_from<T: Copy>(self, rows: &mut [T], empty: T) {
        let mut write = 0;
        for read in 0..rows.len() {
            if self.has(read) {
                continue;
            }
            rows[write] = rows[read];
            write += 1;
        }
        rows[write..].fill(empty);
    }
}

impl FromIterator<usize> for RowSet {
    fn from_iter<I: IntoIterator<Item = usize>>(rows: I) -> Self {
        let mut set = Self::default();
        for y in rows {
            set.add(y);
        }
        set
    }
}
