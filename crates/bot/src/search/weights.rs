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

const HEADER: &[u8] = b"linefall weights 1\n";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Sum(pub [i16; HIDDEN]);

/// How the bot values positions, for every [`Aim`]. `linefall tune` learns them.
///
/// In a file they are a header line, then a signed byte for each weight, in rows of 32.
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
    #[error("these are not weights that this version's `linefall tune` wrote")]
    Header,
    /// It has this many weights, which is too few or too many.
    #[error("there are {0} weights, and there must be {all}", all = ROWS * HIDDEN)]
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

    /// Reads what [`Weights::to_bytes`] wrote.
    ///
    /// ```
    /// # use linefall_bot::{Weights, WeightsError};
    /// assert_eq!(Weights::from_bytes(b"something else"), Err(WeightsError::Header));
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let bytes = bytes.strip_prefix(HEADER).ok_or(WeightsError::Header)?;
        if bytes.len() != ROWS * HIDDEN {
            return Err(WeightsError::Count(bytes.len()));
        }
        let row = |row: &[u8; HIDDEN]| Sum(row.map(|byte| byte.cast_signed().into()));
        Ok(Self::from_rows(bytes.as_chunks().0.iter().map(row)))
    }

    /// The weights as a file.
    ///
    /// ```
    /// # use linefall_bot::Weights;
    /// assert!(Weights::builtin().to_bytes().starts_with(b"linefall weights 1"));
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.0[..ROWS].iter().flat_map(|row| row.0);
        HEADER.iter().copied().chain(weights.map(|weight| weight as u8)).collect()
    }

    /// The weights that have these rows, and zeros after them.
    pub(crate) fn from_rows(rows: impl IntoIterator<Item = Sum>) -> Self {
        let mut table = Box::new([Sum::default(); PADDED]);
        for (slot, row) in table[..ROWS].iter_mut().zip(rows) {
            *slot = row;
        }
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

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Weights")
    }
}
