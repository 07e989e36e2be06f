//! Random numbers that never change between releases.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

/// A seeded generator. Replays rest on its output, so the range reduction is our own.
///
/// ```
/// use linefall_engine::Rng;
///
/// let (mut a, mut b) = (Rng::new(7, 0), Rng::new(7, 0));
/// assert_eq!(a.below(10), b.below(10));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Pcg32);

impl Rng {
    /// A generator for `seed`. Each `stream` gives a separate sequence.
    ///
    /// ```
    /// # use linefall_engine::Rng;
    /// assert_ne!(Rng::new(7, 0).below(1000), Rng::new(7, 1).below(1000));
    /// ```
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    /// A number from 0 up to, but not including, `count`.
    ///
    /// ```
    /// # use linefall_engine::Rng;
    /// let die = 1 + Rng::new(7, 0).below(6);
    /// assert!((1..=6).contains(&die));
    /// ```
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }
}
