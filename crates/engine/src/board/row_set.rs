//! A set of rows, and how they are taken out of a board.

use super::ones;
use crate::limits::ROWS;

/// A set of rows.
///
/// ```
/// # use linefall_engine::RowSet;
/// let rows = RowSet::from_iter([3, 0]);
/// assert!(rows.has(3) && !rows.has(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RowSet(pub(super) u64);

impl RowSet {
    /// How many rows it holds.
    ///
    /// ```
    /// # use linefall_engine::RowSet;
    /// assert_eq!(RowSet::from_iter([3, 0, 3]).len(), 2);
    /// ```
    #[inline]
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether it holds none.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// assert!(rules.board().full_rows().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds row `y`.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "##########",
    ///     "#########.",
    /// ])?.board();
    /// assert!(board.full_rows().has(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn has(self, y: usize) -> bool {
        y < ROWS && self.0 & (1 << y) != 0
    }

    /// The rows, lowest first.
    ///
    /// ```
    /// # use linefall_engine::RowSet;
    /// assert!(RowSet::from_iter([3, 0]).iter().eq([0, 3]));
    /// ```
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
