//! A small network that says how likely a board is to end the game soon.

use std::sync::LazyLock;

use fearless_simd::{Simd, SimdBase, f32x16};

use super::inputs::INPUTS;
use crate::learning::{self, ROW, Row};

/// The rows of units in the first layer.
pub const WIDE: usize = 4;

/// Where each part starts. The first layer has [`WIDE`] rows for each input, and the second has a
/// row for each unit of the first.
pub const SECOND: usize = INPUTS * WIDE;
pub const SECOND_BIAS: usize = SECOND + WIDE * ROW;
pub const LAST: usize = SECOND_BIAS + 1;
/// Only the first weight of this row is used.
pub const LAST_BIAS: usize = LAST + 1;
pub const ROWS: usize = LAST_BIAS + 1;

/// The weights of Linefall's own controller. [`Trainer`](super::Trainer) makes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub(super) Vec<Row>);

/// The bytes are not those of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a network is {bytes} bytes long, and this is {0}", bytes = Network::BYTES)]
pub struct NetworkError(usize);

/// What each layer made of one board.
pub struct Pass {
    pub first: [[f32; ROW]; WIDE],
    pub second: [f32; ROW],
    /// The logarithm of the chance that the game ends soon.
    pub danger: f32,
}

impl Network {
    /// The length of a stored network.
    pub const BYTES: usize = 2 * ROW * ROWS;

    /// The network that comes with Linefall.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Network> =
            LazyLock::new(|| Network::decode(include_bytes!("network.bin")));
        &BUILTIN
    }

    /// Reads what [`Network::to_bytes`] wrote.
    ///
    /// ```
    /// # use linefall_bot::classic::Network;
    /// assert!(Network::from_bytes(&Network::builtin().to_bytes()).is_ok());
    /// assert!(Network::from_bytes(b"too short").is_err());
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        bytes.try_into().map(Self::decode).map_err(|_| NetworkError(bytes.len()))
    }

    fn decode(bytes: &[u8; Self::BYTES]) -> Self {
        Self(learning::decode(bytes))
    }

    /// The weights, rounded to 16 bits each.
    ///
    /// ```
    /// # use linefall_bot::classic::Network;
    /// assert_eq!(Network::builtin().to_bytes().len(), Network::BYTES);
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        learning::encode(&self.0)
    }

    /// Sums are taken in one fixed order, and never fused, so every processor plays the same games.
    #[inline(always)]
    pub(super) fn pass<S: Simd>(&self, simd: S, facts: &[u16]) -> Pass {
        let rows = &self.0[..ROWS];
        let zero = f32x16::splat(simd, 0.0);
        let inputs = rows[..SECOND].as_chunks::<WIDE>().0;
        let mut sums = [zero; WIDE];
        for &fact in facts {
            for (sum, row) in sums.iter_mut().zip(&inputs[usize::from(fact)]) {
                *sum += row.load(simd);
            }
        }
        let mut first = [[0.0; ROW]; WIDE];
        let mut second = rows[SECOND_BIAS].load(simd);
        for part in 0..WIDE {
            first[part] = sums[part].max(zero).to_array();
            // A sum for each part keeps the chain of additions short.
            let mut sum = zero;
            for (row, &unit) in rows[SECOND + part * ROW..].iter().zip(&first[part]) {
                sum += row.load(simd) * unit;
            }
            second += sum;
        }
        let second = second.max(zero);
        let terms = (second * rows[LAST].load(simd)).to_array();
        let danger = terms.into_iter().sum::<f32>() + rows[LAST_BIAS].0[0];
        Pass { first, second: second.to_array(), danger }
    }
}
