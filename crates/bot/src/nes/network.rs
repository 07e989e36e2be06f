//! A small network that says how a game will go from a stack, for each piece that could come.
//!
//! Sums are taken in one fixed order, and never fused, so every processor plays the same games.

use std::sync::LazyLock;

use fearless_simd::{Simd, SimdBase, f32x16};

use super::inputs::{self, INPUTS};
use super::stack::Stack;
use super::stages::Stage;
use crate::learning::{self, ROW, Row};

/// The rows of units in the first layer, and in the second.
pub const WIDE: usize = 5;
pub const DEEP: usize = 2;

/// Where each part starts. The first layer has [`WIDE`] rows for each input. The second has
/// [`DEEP`] rows for each unit of the first, and the last has a row for each unit of the second.
pub const SECOND: usize = INPUTS * WIDE;
pub const SECOND_BIAS: usize = SECOND + WIDE * ROW * DEEP;
pub const LAST: usize = SECOND_BIAS + DEEP;
pub const LAST_BIAS: usize = LAST + DEEP * ROW;
pub const ROWS: usize = LAST_BIAS + 1;
/// The outputs are the points for each kind of piece, and from here on the risks.
pub const RISK: usize = ROW / 2;

/// The weights by which the NES bot judges a stack. [`Trainer`](super::Trainer) makes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub(super) Vec<Row>);

/// The bytes are not those of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an NES network is {bytes} bytes long, and this is {0}", bytes = Network::BYTES)]
pub struct NetworkError(usize);

/// A figure for each kind of piece. The last is spare, so that they fill a vector.
pub type ByKind = [f32; RISK];

/// What each layer made of one stack.
pub struct Pass {
    pub first: [[f32; ROW]; WIDE],
    pub second: [[f32; ROW]; DEEP],
    last: [f32; ROW],
}

impl Pass {
    /// The points over par that are to come, in quads.
    #[inline(always)]
    pub fn points(&self) -> ByKind {
        std::array::from_fn(|kind| self.last[kind])
    }

    /// The share of the stake that will be lost by topping out.
    ///
    /// Risks differ by powers of ten, so the output is nearly their logarithm. The sixteenth power
    /// stands in for `exp`, which differs from one platform to another.
    #[inline(always)]
    pub fn risks(&self) -> ByKind {
        std::array::from_fn(|kind| {
            let mut risk = (0.75 + self.last[RISK + kind] / 16.0).clamp(0.25, 1.0);
            for _ in 0..4 {
                risk *= risk;
            }
            risk
        })
    }
}

/// The first layer's sums for a stage, which every stack of that stage starts from.
#[derive(Clone, Copy)]
pub struct Context<S: Simd>([f32x16<S>; WIDE]);

impl Network {
    /// The length of a stored network.
    pub const BYTES: usize = 2 * ROW * ROWS;

    /// The network that comes with Linefall.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("network.bin")).expect("it was trained by this code")
        });
        &BUILTIN
    }

    /// Reads what [`Network::to_bytes`] wrote.
    ///
    /// ```
    /// # use linefall_bot::nes::Network;
    /// assert!(Network::from_bytes(&Network::builtin().to_bytes()).is_ok());
    /// assert!(Network::from_bytes(b"too short").is_err());
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        if bytes.len() != Self::BYTES {
            return Err(NetworkError(bytes.len()));
        }
        Ok(Self(learning::decode(bytes)))
    }

    /// The weights, rounded to 16 bits each.
    pub fn to_bytes(&self) -> Vec<u8> {
        learning::encode(&self.0)
    }

    #[inline(always)]
    pub(super) fn context<S: Simd>(&self, simd: S, stage: &Stage) -> Context<S> {
        let mut sums = [f32x16::splat(simd, 0.0); WIDE];
        for share in inputs::describe_stage(stage) {
            for (sum, row) in sums.iter_mut().zip(&self.0[share.input * WIDE..][..WIDE]) {
                *sum += row.load(simd) * share.amount;
            }
        }
        Context(sums)
    }

    #[inline(always)]
    pub(super) fn pass<S: Simd>(&self, simd: S, context: Context<S>, stack: &Stack) -> Pass {
        let rows = &self.0[..ROWS];
        let zero = f32x16::splat(simd, 0.0);
        let inputs = rows[..SECOND].as_chunks::<WIDE>().0;
        let mut sums = context.0;
        inputs::describe_stack(
            stack,
            #[inline(always)]
            |fact| {
                for (sum, row) in sums.iter_mut().zip(&inputs[fact]) {
                    *sum += row.load(simd);
                }
            },
        );
        let mut first = [[0.0; ROW]; WIDE];
        for (units, sum) in first.iter_mut().zip(sums) {
            *units = sum.max(zero).to_array();
        }
        let sums: [_; DEEP] = layer(simd, first.as_flattened(), &rows[SECOND..LAST]);
        let mut second = [[0.0; ROW]; DEEP];
        for (units, sum) in second.iter_mut().zip(sums) {
            *units = sum.max(zero).to_array();
        }
        let [last] = layer(simd, second.as_flattened(), &rows[LAST..]);
        Pass { first, second, last: last.to_array() }
    }
}

/// The sums of a layer of `N` rows of units. `weights` has `N` rows for each of `units`, and then
/// `N` of biases.
#[inline(always)]
fn layer<S: Simd, const N: usize>(simd: S, units: &[f32], weights: &[Row]) -> [f32x16<S>; N] {
    // Several sums side by side keep each chain of additions short.
    const CHAINS: usize = 4;
    let weights = weights.as_chunks::<N>().0;
    let mut chains = [[f32x16::splat(simd, 0.0); N]; CHAINS];
    for (units, weights) in
        units.as_chunks::<CHAINS>().0.iter().zip(weights.as_chunks::<CHAINS>().0)
    {
        for chain in 0..CHAINS {
            for part in 0..N {
                chains[chain][part] += weights[chain][part].load(simd) * units[chain];
            }
        }
    }
    let [mut sums, b, c, d] = chains;
    for part in 0..N {
        sums[part] =
            (sums[part] + b[part]) + (c[part] + d[part]) + weights[units.len()][part].load(simd);
    }
    sums
}
