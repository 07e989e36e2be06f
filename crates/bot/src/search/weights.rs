//! The weights by which features become a value: a network with one hidden layer.
//!
//! Each feature adds its row of weights to a sum. The sums that are above zero, times the aim's
//! own row, make the value. All of it is in integers, so every platform agrees.

use std::fmt;
use std::sync::{Arc, LazyLock};

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::Aim;
use super::features;

/// How many sums there are.
pub(crate) const HIDDEN: usize = 32;
/// A weight is a whole number of this many to the unit.
pub(crate) const UNIT: f32 = 32.0;
/// The largest weight. It keeps every sum within 16 bits on any board that a game can reach.
pub(crate) const MOST: i16 = 127;
/// The aims' rows are this much finer, since their errors do not average out.
pub(crate) const AIM_UNIT: f32 = 64.0;
/// A row for each feature, then for each aim, then one with the aims' starting values.
pub(crate) const ROWS: usize = features::COUNT + Aim::ALL.len() + 1;

/// Rows of zeros pad the table to this, so that looking one up needs no test.
const PADDED: usize = (ROWS + 1).next_power_of_two();
/// A feature that weighs nothing.
pub(crate) const NOTHING: i16 = ROWS as i16;

const HEADER: &str = "linefall weights 1";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Sum(pub [i16; HIDDEN]);

/// How the bot values positions, for every [`Aim`]. `linefall tune` learns them.
///
/// As text they are a header line, then rows of 32 whole numbers.
///
/// ```
/// use linefall_bot::Weights;
///
/// let text = Weights::builtin().to_string();
/// assert_eq!(text.parse::<Weights>()?, *Weights::builtin());
/// # Ok::<(), linefall_bot::WeightsError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Weights(pub(crate) Box<[Sum; PADDED]>);

/// Why a text is not a set of weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// It is some other kind of file.
    #[error("these are not this version's weights: the first line must be {HEADER:?}")]
    Header,
    /// A row is wrong.
    #[error("line {0}: a row is {HIDDEN} whole numbers from -{MOST} to {MOST}")]
    Row(usize),
    /// There are too few rows, or too many.
    #[error("there are {0} rows of weights, and there must be {ROWS}")]
    Rows(usize),
}

impl Weights {
    /// The weights that Linefall comes with.
    pub fn builtin() -> Arc<Self> {
        static BUILTIN: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            Arc::new(include_str!("../../weights.txt").parse().expect("a test reads them"))
        });
        BUILTIN.clone()
    }

    /// The weights that have these rows, and zeros after them.
    pub(crate) fn from_rows(rows: impl IntoIterator<Item = Sum>) -> Self {
        let mut table = Box::new([Sum::default(); PADDED]);
        table.iter_mut().take(ROWS).zip(rows).for_each(|(slot, row)| *slot = row);
        Self(table)
    }

    /// Adds the weights of `feature` to `sum`.
    #[inline(always)]
    pub(crate) fn add<S: Simd>(&self, simd: S, sum: &mut i16x32<S>, feature: usize) {
        *sum += i16x32::load_array_ref(simd, &self.0[feature % PADDED].0);
    }

    /// The gains that `aim` can expect in a position whose features add up to `sum`.
    #[inline(always)]
    pub(crate) fn value<S: Simd>(&self, simd: S, sum: i16x32<S>, aim: Aim) -> f32 {
        let row = i16x32::load_array_ref(simd, &self.0[features::COUNT + aim as usize].0);
        let total = simd.pairwise_dot_product_i16x32(sum.max(0), row).reduce_sum();
        total as f32 * (1.0 / (UNIT * AIM_UNIT)) + f32::from(self.0[ROWS - 1].0[aim as usize])
    }
}

impl std::str::FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        lines.next().filter(|(_, line)| line.trim() == HEADER).ok_or(WeightsError::Header)?;
        let weight = |word: &str| word.parse().ok().filter(|n| (-MOST..=MOST).contains(n));
        let mut rows = Vec::with_capacity(ROWS);
        for (number, line) in lines {
            let row: Option<Vec<i16>> = line.split_ascii_whitespace().map(weight).collect();
            rows.push(Sum(row
                .and_then(|row| row.try_into().ok())
                .ok_or(WeightsError::Row(number))?));
        }
        if rows.len() == ROWS {
            Ok(Self::from_rows(rows))
        } else {
            Err(WeightsError::Rows(rows.len()))
        }
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        self.0[..ROWS]
            .iter()
            .try_for_each(|row| writeln!(f, "{}", row.0.map(|n| n.to_string()).join(" ")))
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Weights")
    }
}
