//! The nine measures of a placement that the literature uses, and the published weights for them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x4};

use super::stack::each;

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

impl Features {
    /// Measures a board of any width, and of 1 to 32 `rows`. Bit 0 of a column is the floor row.
    ///
    /// ```
    /// # use linefall_bot::classic::Features;
    /// // # . . .
    /// // . . # #
    /// assert_eq!(Features::of(&[0b10, 0, 1, 1], 4).holes, [1]);
    /// ```
    pub fn of(columns: &[u32], rows: u32) -> Self {
        dispatch!(Level::new(), simd => {
            Self::of_lanes(simd, columns.len(), |x| u32x4::splat(simd, columns[x]), rows)
        })
    }
}

impl<const N: usize> Features<N> {
    /// Measures the board in each of the first `N` lanes. A lane has at least `rows` bits.
    #[inline(always)]
    pub(super) fn of_lanes<S: Simd, V: SimdInt<S, Element: From<u8> + Into<u32>>>(
        simd: S,
        width: usize,
        column: impl Fn(usize) -> V,
        rows: u32,
    ) -> Self {
        let [zero, one, two] = [0, 1, 2].map(V::Element::from);
        let none = V::splat(simd, zero);
        let bits = 8 * size_of::<V::Element>() as u32;
        let wall = !none >> (bits - rows);
        let [mut across, mut up, mut buried, mut wells, mut depth] = [none; 5];
        let mut left = wall;
        let mut left_height = none;
        let mut holed = none;
        let mut steps = none;
        for x in 0..width {
            let right = if x + 1 < width { column(x + 1) } else { wall };
            let column = column(x);
            let mut under = column;
            for doubling in 0..bits.ilog2() {
                under |= under >> (1u32 << doubling);
            }
            let height = under.count_ones();
            across += (left ^ column).count_ones();
            up += (column ^ (column << 1u32 | one)).count_ones();
            buried += (under ^ column).count_ones();
            depth += (column & (column + one)).count_ones();
            holed |= under ^ column;
            let mut sinking = left & right & !column;
            loop {
                // Several rows at a time, as the test of whether to go on is hard to predict.
                for _ in 0..4 {
                    wells += sinking.count_ones();
                    sinking = sinking >> 1u32 & !column;
                }
                if sinking.simd_eq(none).all_true() {
                    break;
                }
            }
            for step in 0..if x > 0 { 5u8 } else { 0 } {
                let occurs = (height + two - left_height).simd_eq(V::splat(simd, step.into()));
                steps |= occurs.select(V::splat(simd, (1u8 << step).into()), none);
            }
            left = column;
            left_height = height;
        }
        let lanes = |counts: V| each(|i| counts[i].into());
        Self {
            row_transitions: lanes(across + (left ^ wall).count_ones()),
            column_transitions: lanes(up),
            holes: lanes(buried),
            wells: lanes(wells),
            hole_depth: lanes(depth),
            rows_with_holes: lanes(holed.count_ones()),
            diversity: lanes(steps.count_ones()),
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
    ///
    /// ```
    /// // Two rows up, and it cleared one row with all four of its cells.
    /// assert_eq!(linefall_bot::classic::Weights::DELLACHERIE.of_move(4, 4), -2.0 + 4.0);
    /// ```
    #[inline(always)]
    pub fn of_move(&self, twice_height: u32, eroded: u32) -> f64 {
        self.0[0] * (f64::from(twice_height) / 2.0) + self.0[1] * f64::from(eroded)
    }

    /// Adds the worth of each board to that of the move that made it.
    ///
    /// The test vectors depend on the order of this sum.
    ///
    /// ```
    /// # use linefall_bot::classic::Features;
    /// use linefall_bot::classic::Weights;
    /// let worth = |columns| Weights::DT20.with_boards([0.0], &Features::of(columns, 20))[0];
    /// assert!(worth(&[1, 1, 1, 0]) > worth(&[0b10, 1, 1, 0]));
    /// ```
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
