//! The weights by which features become a value: a network with one hidden layer.
//!
//! Each feature adds its row of weights to the sums. The sums that are above zero, times an
//! output's own row, make that output. All of it is in integers, so every platform agrees.

use std::fmt;
use std::sync::{Arc, LazyLock};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use super::Aim;
use super::features;

/// How many sums there are.
pub(crate) const HIDDEN: usize = 64;
/// A weight is a whole number of this many to the unit.
pub(crate) const UNIT: f32 = 32.0;
/// The largest weight. It keeps every sum within 16 bits on any board that a game can reach.
pub(crate) const MOST: i16 = 127;
/// The outputs' rows are this much finer, since their errors do not average out.
pub(crate) const OUTPUT_UNIT: f32 = 64.0;
/// There is an output for each aim, and then this one: what an opponent's next attack may cost.
pub(crate) const EXPOSURE: usize = Aim::ALL.len();
/// How many outputs there are.
const OUTPUTS: usize = EXPOSURE + 1;
/// A row for each feature, then for each output, then one with the outputs' starting values.
pub(crate) const ROWS: usize = features::COUNT + OUTPUTS + 1;

/// Rows of zeros pad the table to this, so that looking one up needs no test.
const PADDED: usize = (ROWS + 1).next_power_of_two();
/// A feature that weighs nothing.
pub(crate) const NOTHING: i16 = ROWS as i16;

/// What one version of the file holds. Each has the features, outputs and sums of the one before,
/// in the same order, and then more.
struct Layout {
    header: &'static [u8],
    features: usize,
    outputs: usize,
    sums: usize,
}

const LATEST: Layout = Layout {
    header: b"linefall weights 2\n",
    features: features::COUNT,
    outputs: OUTPUTS,
    sums: HIDDEN,
};
const VERSION_1: Layout =
    Layout { header: b"linefall weights 1\n", features: 978, outputs: 5, sums: 32 };

/// A row of weights, or a sum of such rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Sum(pub [i16; HIDDEN]);

impl Sum {
    pub const ZERO: Self = Self([0; HIDDEN]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let (low, high) = self.0.split_at(HIDDEN / 2);
        Vectors { low: i16x32::from_slice(simd, low), high: i16x32::from_slice(simd, high) }
    }

    #[inline(always)]
    pub fn of<S: Simd>(vectors: Vectors<S>) -> Self {
        let mut sum = Self::ZERO;
        let (low, high) = sum.0.split_at_mut(HIDDEN / 2);
        vectors.low.store_slice(low);
        vectors.high.store_slice(high);
        sum
    }
}

/// A [`Sum`] that is being worked on.
///
/// The browser's build is made for size and unrolls no loop, so an array would stay in memory.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd> {
    low: i16x32<S>,
    high: i16x32<S>,
}

/// How the bot values positions, for every [`Aim`]. `linefall tune` learns them.
///
/// In a file they are a header line, then a signed byte for each weight, row by row.
///
/// ```
/// use linefall_bot::Weights;
///
/// let bytes = Weights::builtin().to_bytes();
/// assert_eq!(Weights::from_bytes(&bytes)?, *Weights::builtin());
/// # Ok::<(), linefall_bot::WeightsError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Weights(pub(crate) Box<[Sum; PADDED]>);

/// Why a file is not a set of weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// It is some other kind of file.
    #[error("these are not weights that `linefall tune` wrote, or they are from a later version")]
    Header,
    /// It has this many weights, which is too few or too many.
    #[error("there are {0} weights, which is not the number that their header calls for")]
    Count(usize),
}

impl Weights {
    /// The weights that Linefall comes with.
    pub fn builtin() -> Arc<Self> {
        static BUILTIN: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let weights = Weights::from_bytes(include_bytes!("../../weights.bin"));
            Arc::new(weights.expect("a test reads them"))
        });
        BUILTIN.clone()
    }

    /// Reads what [`Weights::to_bytes`] wrote, in this version or an earlier one.
    ///
    /// ```
    /// # use linefall_bot::{Weights, WeightsError};
    /// assert_eq!(Weights::from_bytes(b"something else"), Err(WeightsError::Header));
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let layout = [LATEST, VERSION_1].into_iter().find(|it| bytes.starts_with(it.header));
        let layout = layout.ok_or(WeightsError::Header)?;
        let bytes = &bytes[layout.header.len()..];
        if bytes.len() != (layout.features + layout.outputs + 1) * layout.sums {
            return Err(WeightsError::Count(bytes.len()));
        }
        // What an earlier version lacks stays zero, and so changes no value.
        let outputs = features::COUNT..features::COUNT + layout.outputs;
        let places = (0..layout.features).chain(outputs).chain([ROWS - 1]);
        let mut weights = Self::from_rows([]);
        for (place, row) in places.zip(bytes.chunks(layout.sums)) {
            for (weight, byte) in weights.0[place].0.iter_mut().zip(row) {
                *weight = byte.cast_signed().into();
            }
        }
        Ok(weights)
    }

    /// The weights as a file.
    ///
    /// ```
    /// # use linefall_bot::Weights;
    /// assert!(Weights::builtin().to_bytes().starts_with(b"linefall weights 2"));
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.0[..ROWS].iter().flat_map(|row| row.0);
        LATEST.header.iter().copied().chain(weights.map(|weight| weight as u8)).collect()
    }

    /// The weights that have these rows, and zeros after them.
    pub(crate) fn from_rows(rows: impl IntoIterator<Item = Sum>) -> Self {
        let mut table: Vec<Sum> = rows.into_iter().take(ROWS).collect();
        table.resize(PADDED, Sum::ZERO);
        Self(table.try_into().expect("it has been padded"))
    }

    /// Adds the weights of `feature` to `sum`.
    #[inline(always)]
    pub(crate) fn add<S: Simd>(&self, simd: S, sum: &mut Vectors<S>, feature: usize) {
        let weights = self.0[feature % PADDED].load(simd);
        sum.low += weights.low;
        sum.high += weights.high;
    }

    /// Output number `output`, in a position whose features add up to `sum`.
    #[inline(always)]
    pub(crate) fn output<S: Simd>(&self, simd: S, sum: &Vectors<S>, output: usize) -> f32 {
        let weights = self.0[features::COUNT + output].load(simd);
        let total = simd.pairwise_dot_product_i16x32(sum.low.max(0), weights.low)
            + simd.pairwise_dot_product_i16x32(sum.high.max(0), weights.high);
        let start = f32::from(self.0[ROWS - 1].0[output]);
        start + total.reduce_sum() as f32 * (1.0 / (UNIT * OUTPUT_UNIT))
    }

    /// Output number `output`, in a position that has `features`.
    pub(crate) fn judge(&self, features: &[u16], output: usize) -> f32 {
        dispatch!(Level::new(), simd => {
            let mut sum = Sum::ZERO.load(simd);
            for &feature in features {
                self.add(simd, &mut sum, feature.into());
            }
            self.output(simd, &sum, output)
        })
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Weights")
    }
}
