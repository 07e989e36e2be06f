//! The classic one-piece benchmark, under the rules of Thiery and Scherrer's MDPTetris.
//!
//! The board is 10 wide. Pieces come uniformly, with no preview and no hold, and drop straight
//! down. A game ends when every drop would rest above the top, and its score is the rows cleared.
//!
//! ```
//! use linefall_bot::classic::{Benchmark, Controller, Weights};
//!
//! let mut games = Benchmark::new(10, Controller::Linear(Weights::DELLACHERIE), 1)?;
//! let pieces: u64 = (0..20).map(|_| games.play(|_| {}).pieces).sum();
//! assert_eq!(pieces, 112_431);
//! # Ok::<(), linefall_bot::classic::HeightError>(())
//! ```

mod choose;
mod features;
mod inputs;
mod judge;
mod network;
mod stack;
mod train;

use std::ops::RangeInclusive;

use choose::Drops;
use fearless_simd::{Level, Simd, dispatch};
pub use features::{Features, Weights};
pub use judge::{Judgement, best_landing, judge};
pub use network::{Network, NetworkError};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use stack::{KINDS, Stack};
pub use train::Trainer;

/// The heights that a board may have.
pub const HEIGHTS: RangeInclusive<u32> = 4..=28;
/// A game reports its progress after this many pieces.
const PIECES_A_REPORT: u64 = 1 << 16;

/// A height outside [`HEIGHTS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board is {a} to {b} rows high, not {0}", a = HEIGHTS.start(), b = HEIGHTS.end())]
pub struct HeightError(u32);

/// What picks each drop.
#[derive(Clone, Copy, Debug)]
pub enum Controller<'a> {
    /// The drop with the highest weighted sum of features.
    Linear(Weights),
    /// Linefall's own: of the few best drops by [`Weights::DT10`], the one that a network finds
    /// least likely to end the game. The network knows stacks of up to 10 rows; over that, the
    /// weights choose alone.
    Learned(&'a Network),
}

impl Controller<'_> {
    /// Fills `drops`, and picks one unless all end the game.
    #[inline(always)]
    fn choose<S: Simd>(
        &self,
        stack: &Stack,
        kind: usize,
        rows: u32,
        drops: &mut Drops<S>,
    ) -> Option<usize> {
        let (weights, network) = match self {
            Self::Linear(weights) => (weights, None),
            Self::Learned(network) => (&Weights::DT10, Some(network)),
        };
        drops.make(stack, kind, rows, weights);
        let Some(network) = network else { return drops.best() };
        match *drops.shortlist() {
            [only] => Some(only),
            ref several if several.iter().all(|&drop| drops.is_known(drop)) => {
                drops.safest(several, network).map(|(drop, _)| drop)
            }
            _ => drops.best(),
        }
    }
}

/// How far a game went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The pieces drawn, with the one that ended it.
    pub pieces: u64,
    /// The rows cleared.
    pub lines: u64,
}

/// A run of games on one stream of pieces.
#[derive(Clone, Debug)]
pub struct Benchmark<'a> {
    rows: u32,
    controller: Controller<'a>,
    pieces: SplitMix64,
}

impl<'a> Benchmark<'a> {
    /// Games on a board of `rows` rows. `seed` is the first state of SplitMix64.
    ///
    /// ```
    /// # use linefall_bot::classic::{Benchmark, Controller, Network};
    /// assert!(Benchmark::new(10, Controller::Learned(Network::builtin()), 1).is_ok());
    /// assert!(Benchmark::new(99, Controller::Learned(Network::builtin()), 1).is_err());
    /// ```
    pub fn new(rows: u32, controller: Controller<'a>, seed: u64) -> Result<Self, HeightError> {
        if !HEIGHTS.contains(&rows) {
            return Err(HeightError(rows));
        }
        Ok(Self { rows, controller, pieces: SplitMix64::seed_from_u64(seed) })
    }

    /// Plays the next game. It can take hours, so `progress` hears its score now and then.
    ///
    /// ```
    /// # use linefall_bot::classic::{Benchmark, Controller, Network};
    /// let score = Benchmark::new(4, Controller::Learned(Network::builtin()), 1)?.play(|_| {});
    /// assert!(score.pieces * 4 > score.lines * 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, mut progress: impl FnMut(Score)) -> Score {
        let mut stack = Stack::default();
        let mut score = Score::default();
        while self.play_on(&mut stack, &mut score) {
            progress(score);
        }
        score
    }

    /// Plays a stretch of a game, and returns whether the game goes on.
    fn play_on(&mut self, stack: &mut Stack, score: &mut Score) -> bool {
        dispatch!(Level::new(), simd => {
            let mut drops = Drops::new(simd);
            for _ in 0..PIECES_A_REPORT {
                let kind = ((self.pieces.next_u64() >> 32) * KINDS as u64) >> 32;
                score.pieces += 1;
                let chosen = self.controller.choose(stack, kind as usize, self.rows, &mut drops);
                let Some(drop) = chosen else { return false };
                *stack = drops.stack(drop);
                score.lines += u64::from(drops.lines(drop));
            }
            true
        })
    }
}
