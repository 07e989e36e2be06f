//! Teaches a network the danger of a board, by fitted value iteration.
//!
//! A board's danger should be the mean, over the seven pieces, of the danger of the safest drop,
//! where having no drop counts as certain. A good player meets danger too seldom to learn from it,
//! so these games deal the more harmful pieces more often.

use fearless_simd::{Level, Simd, SimdBase, dispatch, f32x16};
use linefall_engine::Rng;

use super::choose::Drops;
use super::inputs::{self, Facts};
use super::network::{LAST, LAST_BIAS, ROWS, SECOND, SECOND_BIAS, WIDE};
use super::stack::{KINDS, Stack};
use super::{Features, Network, Weights};
use crate::learning::{Adam, ROW, Row, Schedule, fraction};

/// The games played side by side. A step learns from one board of each.
const GAMES: usize = 128;
/// How much less an ending counts for each piece that it is away.
const DISCOUNT: f32 = 0.98;
/// The first step's learning rate. It falls evenly to nothing.
const RATE: f32 = 0.002;
/// One drop in this many is any from the shortlist, so that the network also sees what it avoids.
const EXPLORE: usize = 6;

/// A training run.
///
/// ```
/// use linefall_bot::classic::Trainer;
///
/// let mut trainer = Trainer::new(1, 10);
/// while trainer.step().is_some() {}
/// let bytes = trainer.network().to_bytes();
/// ```
#[derive(Clone, Debug)]
pub struct Trainer {
    network: Network,
    games: Vec<Stack>,
    rng: Rng,
    adam: Adam,
    schedule: Schedule,
}

impl Trainer {
    /// A run of `steps` steps, from random weights.
    pub fn new(seed: u64, steps: u32) -> Self {
        let mut rng = Rng::new(seed, 0);
        let row = |index| {
            let spread = if index < SECOND { 0.05 } else { 0.3 };
            Row::random(spread, &mut rng)
        };
        let weights = (0..ROWS).map(row).collect();
        let games = vec![Stack::default(); GAMES];
        Self {
            network: Network(weights),
            games,
            rng,
            adam: Adam::new(ROWS),
            schedule: Schedule { steps, done: 0 },
        }
    }

    /// The network so far.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Takes a step and returns its mean error, or `None` once the run is over.
    pub fn step(&mut self) -> Option<f32> {
        (self.schedule.done < self.schedule.steps)
            .then(|| dispatch!(Level::new(), simd => self.learn(simd)))
    }

    #[inline(always)]
    fn learn<S: Simd>(&mut self, simd: S) -> f32 {
        let mut gradient = vec![Row::default(); ROWS];
        let mut errors = 0.0;
        for game in 0..GAMES {
            let stack = self.games[game];
            let target;
            (target, self.games[game]) = self.look_ahead(simd, &stack);
            errors += self.blame(simd, &stack, target, &mut gradient).abs();
        }
        self.adam.descend(simd, &mut self.network.0, &gradient, RATE * self.schedule.step());
        errors / GAMES as f32
    }

    /// The danger that `stack` should have, and the board to learn from next.
    #[inline(always)]
    fn look_ahead<S: Simd>(&mut self, simd: S, stack: &Stack) -> (f32, Stack) {
        let mut total = 0.0;
        let mut weights = 0.0;
        let mut next = Stack::default();
        let mut drops = Drops::new(simd);
        for kind in 0..KINDS {
            drops.make(stack, kind, inputs::ROWS, &Weights::DT10);
            let shortlist = drops.shortlist();
            let safest = drops.safest(&shortlist, &self.network);
            let chance = safest.map_or(1.0, |(_, danger)| danger.clamp(-30.0, 0.0).exp());
            total += chance;
            weights += chance.sqrt();
            if fraction(&mut self.rng) * weights <= chance.sqrt() {
                let strays = self.rng.below(EXPLORE) == 0;
                let any = shortlist.get(self.rng.below(shortlist.len()));
                let stray = if strays { any } else { None };
                let taken = stray.copied().or(safest.map(|(drop, _)| drop));
                next = taken.map(|drop| drops.stack(drop)).unwrap_or_default();
            }
        }
        let next = if self.rng.below(2) == 0 { next } else { next.mirrored() };
        ((DISCOUNT * total / KINDS as f32).ln(), next)
    }

    /// Adds each weight's share in the error on `stack` to `gradient`, and returns that error.
    #[inline(always)]
    fn blame<S: Simd>(&self, simd: S, stack: &Stack, target: f32, gradient: &mut [Row]) -> f32 {
        let weights = &self.network.0;
        let mut facts = Facts::new();
        let features = Features::of(&stack.0, inputs::ROWS);
        inputs::describe(stack, &features, 0, inputs::ROWS, &mut facts);
        let pass = self.network.pass(simd, &facts);
        let error = (pass.danger - target).clamp(-1.0, 1.0);
        gradient[LAST_BIAS].0[0] += error;
        gradient[LAST].add(f32x16::load_array(simd, pass.second) * error);
        let share = |i: usize| if pass.second[i] > 0.0 { error * weights[LAST].0[i] } else { 0.0 };
        let second = f32x16::from_fn(simd, share);
        gradient[SECOND_BIAS].add(second);
        for (part, units) in pass.first.iter().enumerate() {
            let mut first = Row::default();
            for (i, &unit) in units.iter().enumerate().filter(|&(_, &unit)| unit > 0.0) {
                let row = SECOND + part * ROW + i;
                first.0[i] = (weights[row].load(simd) * second).reduce_sum();
                gradient[row].add(second * unit);
            }
            for &fact in &facts {
                gradient[usize::from(fact) * WIDE + part].add(first.load(simd));
            }
        }
        error
    }
}
