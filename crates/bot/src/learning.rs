//! What the training of the three networks has in common.

use fearless_simd::{Simd, SimdBase, SimdFloat, f32x16};
use linefall_engine::Rng;

/// The weights in a [`Row`].
pub const ROW: usize = 16;
/// A stored weight is a signed 16-bit number of these.
const UNIT: f32 = 1.0 / 4096.0;

/// One vector of weights, on a cache line of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; ROW]);

impl Row {
    /// Weights that are each anywhere from `-spread` to `spread`.
    pub fn random(spread: f32, rng: &mut Rng) -> Self {
        Self([spread; ROW].map(|spread| (2.0 * fraction(rng) - 1.0) * spread))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, more: f32x16<S>) {
        self.0 = (self.load(more.simd) + more).to_array();
    }
}

/// Weights as a file holds them.
pub fn encode(rows: &[Row]) -> Vec<u8> {
    let weights = rows.iter().flat_map(|row| row.0);
    weights.flat_map(|weight| ((weight / UNIT).round() as i16).to_le_bytes()).collect()
}

/// Reads what [`encode`] gave.
pub fn decode(bytes: &[u8]) -> Vec<Row> {
    let weight = |pair| f32::from(i16::from_le_bytes(pair)) * UNIT;
    let rows = bytes.as_chunks().0.as_chunks().0.iter();
    rows.map(|pairs| Row(pairs.map(weight))).collect()
}

/// A random number from 0 up to 1.
pub fn fraction(rng: &mut Rng) -> f32 {
    rng.below(1 << 24) as f32 / (1 << 24) as f32
}

/// The Adam optimiser.
#[derive(Clone, Debug)]
pub struct Adam {
    /// The running means of each weight's gradient, and of its square.
    moments: Vec<[Row; 2]>,
}

impl Adam {
    /// For so many `rows` of weights.
    pub fn new(rows: usize) -> Self {
        Self { moments: vec![Default::default(); rows] }
    }

    /// Moves `weights` one step of about `rate` against their `gradient`.
    #[inline(always)]
    pub fn descend<S: Simd>(&mut self, simd: S, weights: &mut [Row], gradient: &[Row], rate: f32) {
        let rows = weights.iter_mut().zip(gradient).zip(&mut self.moments);
        for ((weights, slope), [mean, square]) in rows {
            // The nudge keeps an idle weight's means off the subnormal numbers, which are slow.
            let slope = slope.load(simd) + 1e-12;
            mean.add((slope - mean.load(simd)) * 0.1);
            square.add((slope * slope - square.load(simd)) * 0.001);
            weights.add(mean.load(simd) * -rate / (square.load(simd).sqrt() + 0.01));
        }
    }
}

/// How far a run of training has come.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub steps: u32,
    pub done: u32,
}

impl Schedule {
    /// Counts a step, and gives the share of the full rate that it takes. That rises while
    /// [`Adam`]'s means are young, and then falls to nothing.
    pub fn step(&mut self) -> f32 {
        self.done += 1;
        let done = self.done as f32;
        (done / 1000.0).min(1.0 - done / self.steps as f32)
    }
}
