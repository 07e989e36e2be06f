//! A small network that says how likely a board is to end the game soon.

use std::sync::LazyLock;

use super::inputs::INPUTS;

/// The units of the first layer, and of the second.
pub const WIDE: usize = 64;
pub const NARROW: usize = 16;
/// A stored weight is a signed 16-bit number of these.
const UNIT: f32 = 1.0 / 4096.0;

/// The weights of Linefall's own controller. [`Trainer`](super::Trainer) makes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub(super) Vec<f32>);

/// The bytes are not those of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a network is {bytes} bytes long, and this is {0}", bytes = Network::BYTES)]
pub struct NetworkError(usize);

/// Where each part of the weights starts. The first layer has a row for each input.
pub const SECOND: usize = INPUTS * WIDE;
pub const SECOND_BIAS: usize = SECOND + WIDE * NARROW;
pub const LAST: usize = SECOND_BIAS + NARROW;
pub const LAST_BIAS: usize = LAST + NARROW;
pub const WEIGHTS: usize = LAST_BIAS + 1;

/// What each layer made of one board.
pub struct Pass {
    pub wide: [f32; WIDE],
    pub narrow: [f32; NARROW],
    /// The logarithm of the chance that the game ends soon.
    pub danger: f32,
}

impl Network {
    /// The length of a stored network.
    pub const BYTES: usize = 2 * WEIGHTS;

    /// The network that comes with Linefall.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Network> = LazyLock::new(|| {
            let bytes: &[u8; Network::BYTES] = include_bytes!("network.bin");
            Network::decode(bytes)
        });
        &BUILTIN
    }

    /// Reads what [`Network::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        (bytes.len() == Self::BYTES).then(|| Self::decode(bytes)).ok_or(NetworkError(bytes.len()))
    }

    fn decode(bytes: &[u8]) -> Self {
        let weight = |&pair| f32::from(i16::from_le_bytes(pair)) * UNIT;
        Self(bytes.as_chunks().0.iter().map(weight).collect())
    }

    /// The weights, rounded to 16 bits each.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|weight| ((weight / UNIT).round() as i16).to_le_bytes()).collect()
    }

    /// Sums are taken in one fixed order, so every processor plays the same games.
    #[inline(always)]
    pub(super) fn pass(&self, facts: &[u16]) -> Pass {
        let first = self.0[..SECOND].as_chunks::<WIDE>().0;
        let second = self.0[SECOND..LAST_BIAS].as_chunks::<NARROW>().0;
        let mut wide = [0.0; WIDE];
        for &fact in facts {
            add(&mut wide, &first[usize::from(fact)], 1.0);
        }
        rectify(&mut wide);
        let mut narrow = second[WIDE];
        for (row, &unit) in second.iter().zip(&wide) {
            add(&mut narrow, row, unit);
        }
        rectify(&mut narrow);
        let mut danger = self.0[LAST_BIAS];
        for (weight, unit) in second[WIDE + 1].iter().zip(narrow) {
            danger += weight * unit;
        }
        Pass { wide, narrow, danger }
    }
}

/// Adds `times` times `row` to `sum`.
#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N], times: f32) {
    for i in 0..N {
        sum[i] += row[i] * times;
    }
}

#[inline(always)]
fn rectify(units: &mut [f32]) {
    for unit in units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
}
