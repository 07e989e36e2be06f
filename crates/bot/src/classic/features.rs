//! The nine measures of a placement that the literature uses, and the published weights for them.

use super::stack::{any, covers, each, height, holes};

/// What each of `N` boards looks like, once its full rows are gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features<const N: usize = 1> {
    /// Changes between filled and empty along each row, with the walls filled.
    pub row_transitions: [u32; N],
    /// The same up each column, with the floor filled.
    pub column_transitions: [u32; N],
    /// Empty cells under a filled one.
    pub holes: [u32; N],
    /// For each empty cell with both sides filled: 1, plus the run of empty cells below it.
    pub wells: [u32; N],
    /// Filled cells over a hole.
    pub hole_depth: [u32; N],
    /// Rows that have a hole.
    pub rows_with_holes: [u32; N],
    /// How many of -2 to 2 occur as the step from one column's height to the next.
    pub diversity: [u32; N],
}

impl<const N: usize> Features<N> {
    /// Measures boards of any width, and of 1 to 32 `rows`. Bit 0 of a column is the floor row.
    #[inline(always)]
    pub fn of(columns: &[[u32; N]], rows: u32) -> Self {
        let wall = [u32::MAX >> (u32::BITS - rows); N];
        let [mut across, mut up, mut buried, mut wells, mut depth] = [[0; N]; 5];
        let (mut left, mut holed, mut steps) = (wall, [0; N], [0; N]);
        for (x, &column) in columns.iter().enumerate() {
            across = each(|i| across[i] + (left[i] ^ column[i]).count_ones());
            up = each(|i| up[i] + (column[i] ^ (column[i] << 1 | 1)).count_ones());
            buried = each(|i| buried[i] + holes(column[i]).count_ones());
            depth = each(|i| depth[i] + covers(column[i]).count_ones());
            holed = each(|i| holed[i] | holes(column[i]));
            let right = columns.get(x + 1).unwrap_or(&wall);
            let mut sinking: [u32; N] = each(|i| left[i] & right[i] & !column[i]);
            loop {
                // Several rows at a time, as the test of whether to go on is hard to predict.
                for _ in 0..4 {
                    wells = each(|i| wells[i] + sinking[i].count_ones());
                    sinking = each(|i| sinking[i] >> 1 & !column[i]);
                }
                if !any(&sinking) {
                    break;
                }
            }
            if x > 0 {
                let step = |i: usize| (height(column[i]) + 2).wrapping_sub(height(left[i]));
                steps = each(|i| steps[i] | 1u32 << step(i).min(5));
            }
            left = column;
        }
        Self {
            row_transitions: each(|i| across[i] + (left[i] ^ wall[i]).count_ones()),
            column_transitions: up,
            holes: buried,
            wells,
            hole_depth: depth,
            rows_with_holes: each(|i| holed[i].count_ones()),
            diversity: each(|i| (steps[i] & 0b11111).count_ones()),
        }
    }

    /// The counts in the order of their weights.
    #[inline(always)]
    pub fn counts(&self) -> [&[u32; N]; 7] {
        [
            &self.row_transitions,
            &self.column_transitions,
            &self.holes,
            &self.wells,
            &self.hole_depth,
            &self.rows_with_holes,
            &self.diversity,
        ]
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

    /// The worth of a move itself. `twice_height` is the piece's lowest row plus its highest, and
    /// `eroded` is the rows that it cleared times its own cells in them.
    #[inline(always)]
    pub fn of_move(&self, twice_height: u32, eroded: u32) -> f64 {
        self.0[0] * (f64::from(twice_height) / 2.0) + self.0[1] * f64::from(eroded)
    }

    /// Adds the worth of each board to that of the move that made it.
    ///
    /// The test vectors depend on the order of this sum.
    #[inline(always)]
    pub fn with_boards<const N: usize>(
        &self,
        mut sums: [f64; N],
        boards: &Features<N>,
    ) -> [f64; N] {
        for (weight, counts) in self.0[2..].iter().zip(boards.counts()) {
            sums = each(|i| sums[i] + weight * f64::from(counts[i]));
        }
        sums
    }
}
