//! Random numbers for art. A seed always gives the same picture.

use linefall_engine::Rng;

use super::colour::between;

pub struct Scatter(Rng);

impl Scatter {
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed, 0))
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        const STEPS: usize = 10_000;
        between(low, high, self.0.below(STEPS) as f64 / STEPS as f64)
    }

    /// A number no further than `reach` from zero.
    pub fn within(&mut self, reach: f64) -> f64 {
        self.between(-reach, reach)
    }
}
