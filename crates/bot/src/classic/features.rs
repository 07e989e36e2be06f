//! The nine measures of a placement that the literature uses, and the published weights for them.

use super::stack::{covers, height, holes};

/// What a board looks like once its full rows are gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// Changes between filled and empty along each row, with the walls filled.
    pub row_transitions: u32,
    /// The same up each column, with the floor filled.
    pub column_transitions: u32,
    /// Empty cells under a filled one.
    pub holes: u32,
    /// For each empty cell with both sides filled: 1, plus the run of empty cells below it.
    pub wells: u32,
    /// Filled cells over a hole.
    pub hole_depth: u32,
    /// Rows that have a hole.
    pub rows_with_holes: u32,
    /// How many of -2 to 2 occur as the step from one column's height to the next.
    pub diversity: u32,
}

impl Features {
    /// Measures a board of any width, and of 1 to 32 `rows`. Bit 0 of a column is the floor row.
    #[inline(always)]
    pub fn of(columns: &[u32], rows: u32) -> Self {
        let wall = u32::MAX >> (u32::BITS - rows);
        let mut found = Self::default();
        let (mut left, mut holed, mut steps) = (wall, 0, 0u32);
        for (x, &column) in columns.iter().enumerate() {
            let right = columns.get(x + 1).copied().unwrap_or(wall);
            found.row_transitions += (left ^ column).count_ones();
            found.column_transitions += (column ^ (column << 1 | 1)).count_ones();
            found.holes += holes(column).count_ones();
            found.hole_depth += covers(column).count_ones();
            holed |= holes(column);
            let mut sinking = left & right & !column;
            while sinking != 0 {
                found.wells += sinking.count_ones();
                sinking = sinking >> 1 & !column;
            }
            if x > 0 {
                steps |= 1 << (height(column) + 2).wrapping_sub(height(left)).min(5);
            }
            left = column;
        }
        found.row_transitions += (left ^ wall).count_ones();
        found.rows_with_holes = holed.count_ones();
        found.diversity = (steps & 0b11111).count_ones();
        found
    }
}

/// A weight for landing height, for eroded cells, and for each of the [`Features`] in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights(pub [f64; 9]);

impl Weights {
    /// Pierre Dellacherie's, set by hand.
    pub const DELLACHERIE: Self = Self([-1.0, 1.0, -1.0, -1.0, -4.0, -1.0, 0.0, 0.0, 0.0]);
    /// Thiery and Scherrer's.
    pub const BCTS: Self = Self([
        -12.629, 6.601974, -9.215815, -19.77356, -13.08335, -10.48747, -1.611863, -24.04087, 0.0,
    ]);
    /// Gabillon, Ghavamzadeh and Scherrer's, for 10 rows.
    pub const DT10: Self = Self([-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]);
    /// Theirs for 20 rows.
    pub const DT20: Self = Self([-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89]);

    /// The worth of a placement. `twice_height` is the piece's lowest row plus its highest, and
    /// `eroded` is the rows that it cleared times its own cells in them.
    ///
    /// The test vectors depend on the order of this sum.
    #[inline(always)]
    pub fn score(&self, twice_height: u32, eroded: u32, board: &Features) -> f64 {
        let counts = [
            eroded,
            board.row_transitions,
            board.column_transitions,
            board.holes,
            board.wells,
            board.hole_depth,
            board.rows_with_holes,
            board.diversity,
        ];
        let landing = self.0[0] * (f64::from(twice_height) / 2.0);
        self.0[1..].iter().zip(counts).fold(landing, |sum, (weight, n)| sum + weight * f64::from(n))
    }
}
