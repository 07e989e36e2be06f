//! Teaches a network the danger of a board, by fitted value iteration.
//!
//! A board's danger should be the mean, over the seven pieces, of the danger of the safest drop,
//! where having no drop counts as certain. A good player meets danger too seldom to learn from it,
//! so these games deal each piece in proportion to the harm that it would do.

use fearless_simd::{Level, dispatch};
use linefall_engine::Dice;

use super::choose::{safest, shortlist};
use super::inputs::{ROWS, facts};
use super::network::{LAST, LAST_BIAS, NARROW, SECOND, SECOND_BIAS, WEIGHTS, WIDE, add};
use super::stack::{KINDS, Stack};
use super::{Features, Network};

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
    dice: Dice,
    /// Adam's running means of each weight's gradient, and of its square.
    moments: [Vec<f32>; 2],
    steps: u32,
    done: u32,
}

fn fraction(dice: &mut Dice) -> f32 {
    dice.below(1 << 24) as f32 / (1 << 24) as f32
}

impl Trainer {
    /// A run of `steps` steps, from random weights.
    pub fn new(seed: u64, steps: u32) -> Self {
        let mut dice = Dice::new(seed, 0);
        let spread = |index| if index < SECOND { 0.05 } else { 0.3 };
        let weights = (0..WEIGHTS).map(|i| (2.0 * fraction(&mut dice) - 1.0) * spread(i)).collect();
        let (games, moments) = (vec![Stack::default(); GAMES], [0, 1].map(|_| vec![0.0; WEIGHTS]));
        Self { network: Network(weights), games, dice, moments, steps, done: 0 }
    }

    /// The network so far.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Takes a step and returns its mean error, or `None` once the run is over.
    pub fn step(&mut self) -> Option<f32> {
        (self.done < self.steps).then(|| dispatch!(Level::new(), _ => self.learn()))
    }

    #[inline(always)]
    fn learn(&mut self) -> f32 {
        let mut gradient = vec![0.0; WEIGHTS];
        let mut errors = 0.0;
        for game in 0..GAMES {
            let stack = self.games[game];
            let target;
            (target, self.games[game]) = self.look_ahead(&stack);
            errors += self.blame(&stack, target, &mut gradient).abs();
        }
        self.descend(&gradient);
        errors / GAMES as f32
    }

    /// The danger that `stack` should have, and the board to learn from next.
    #[inline(always)]
    fn look_ahead(&mut self, stack: &Stack) -> (f32, Stack) {
        let (mut total, mut weights, mut next) = (0.0, 0.0, Stack::default());
        for kind in 0..KINDS {
            let drops = shortlist(stack, kind);
            let (after, chance) = match safest(&drops, &self.network) {
                None => (Stack::default(), 1.0),
                Some((landing, danger)) => (landing.stack, danger.clamp(-30.0, 0.0).exp()),
            };
            total += chance;
            weights += chance.sqrt();
            if fraction(&mut self.dice) * weights <= chance.sqrt() {
                let strays = !drops.is_empty() && self.dice.below(EXPLORE) == 0;
                next =
                    if strays { drops[self.dice.below(drops.len())].landing.stack } else { after };
            }
        }
        let next = if self.dice.below(2) == 0 { next } else { next.mirrored() };
        ((DISCOUNT * total / KINDS as f32).ln(), next)
    }

    /// Adds each weight's share in the error on `stack` to `gradient`, and returns that error.
    #[inline(always)]
    fn blame(&self, stack: &Stack, target: f32, gradient: &mut [f32]) -> f32 {
        let weights = &self.network.0;
        let facts = facts(stack, &Features::of(&stack.0, ROWS));
        let pass = self.network.pass(&facts);
        let error = (pass.danger - target).clamp(-1.0, 1.0);
        gradient[LAST_BIAS] += error;
        let mut narrow = [0.0; NARROW];
        for (i, unit) in pass.narrow.into_iter().enumerate() {
            narrow[i] = if unit > 0.0 { error * weights[LAST + i] } else { 0.0 };
            gradient[LAST + i] += error * unit;
            gradient[SECOND_BIAS + i] += narrow[i];
        }
        let (first, second) = gradient.split_at_mut(SECOND);
        let mut wide = [0.0; WIDE];
        for (i, unit) in pass.wide.into_iter().enumerate().filter(|&(_, unit)| unit > 0.0) {
            wide[i] = weights[SECOND + i * NARROW..].iter().zip(narrow).map(|(a, b)| a * b).sum();
            add(&mut second.as_chunks_mut().0[i], &narrow, unit);
        }
        for fact in facts {
            add(&mut first.as_chunks_mut().0[usize::from(fact)], &wide, 1.0);
        }
        error
    }

    /// One step of Adam. Its rate rises over the first steps, while its means are still young.
    #[inline(always)]
    fn descend(&mut self, gradient: &[f32]) {
        self.done += 1;
        let done = self.done as f32;
        let rate = RATE * (done / 1000.0).min(1.0 - done / self.steps as f32);
        let [means, squares] = &mut self.moments;
        let moments = means.iter_mut().zip(squares);
        for ((weight, slope), (mean, square)) in
            self.network.0.iter_mut().zip(gradient).zip(moments)
        {
            // The nudge keeps an idle weight's means off the subnormal numbers, which are slow.
            let slope = slope + 1e-12;
            *mean += 0.1 * (slope - *mean);
            *square += 0.001 * (slope * slope - *square);
            *weight -= rate * *mean / (square.sqrt() + 0.01);
        }
    }
}
