//! Moving the weights towards the lessons: least squares, by Adam's gradient descent.

use std::collections::VecDeque;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use linefall_engine::Rng;

use super::Lesson;
use super::lesson::Outlook;
use crate::learning::{Adam, ROW, Row};
use crate::search::features::COUNT;
use crate::search::weights::{EXPOSURE, HIDDEN, MOST, OUTPUT_UNIT, ROWS, Sum, UNIT};
use crate::{Aim, Weights};

/// How many lessons make one step.
const BATCH: usize = 1024;
/// The most lessons kept, which take about 700 MB.
const MEMORY: usize = 2_000_000;
/// How hard each step pulls the weights towards zero, so that rare features stay quiet.
const DECAY: f32 = 0.02;
/// How much more a difference between rivals counts than a value.
const RIVAL_WEIGHT: f32 = 3.0;
/// How much an error in exposure counts, against one in value. It is the noisier.
const EXPOSURE_WEIGHT: f32 = 0.5;
/// The steps over which the rate rises, while Adam's means are young.
const WARM_UP: u32 = 50;

/// The weights of one feature or output, in finer steps than the bot uses.
type Fine = [Row; HIDDEN / ROW];

/// The whole numbers to a unit in each row of weights.
fn unit(row: usize) -> f32 {
    match row {
        ..COUNT => UNIT,
        _ if row < ROWS - 1 => OUTPUT_UNIT,
        _ => 1.0,
    }
}

/// Holds recent lessons, and the weights in finer steps than the bot uses.
#[derive(Clone, Debug)]
pub struct Learner {
    weights: Vec<Fine>,
    adam: Adam,
    steps: u32,
    lessons: VecDeque<Lesson>,
    seen: usize,
    rng: Rng,
}

impl Learner {
    /// Goes on from `weights`.
    ///
    /// ```
    /// # use linefall_bot::Weights;
    /// # use linefall_bot::tune::Learner;
    /// assert_eq!(Learner::new(&Weights::builtin()).weights(), *Weights::builtin());
    /// ```
    pub fn new(weights: &Weights) -> Self {
        let mut fine = vec![Fine::default(); ROWS];
        for (index, row) in fine.iter_mut().enumerate() {
            let slots = row.iter_mut().flat_map(|part| &mut part.0);
            for (slot, &weight) in slots.zip(&weights.0[index].0) {
                *slot = f32::from(weight) / unit(index);
            }
        }
        Self {
            weights: fine,
            adam: Adam::new(ROWS * HIDDEN / ROW),
            steps: 0,
            lessons: VecDeque::new(),
            seen: 0,
            rng: Rng::new(0, 5),
        }
    }

    /// Starts from small random weights, which know nothing of the game.
    ///
    /// ```
    /// # use linefall_bot::Weights;
    /// # use linefall_bot::tune::Learner;
    /// assert_ne!(Learner::blank().weights(), *Weights::builtin());
    /// ```
    pub fn blank() -> Self {
        let mut rng = Rng::new(0, 6);
        let mut rows = vec![Sum::ZERO; ROWS];
        for (index, row) in rows[..ROWS - 1].iter_mut().enumerate() {
            let most = match index {
                ..COUNT => 1,
                _ if index == COUNT + EXPOSURE => 2,
                _ => 16,
            };
            row.0.fill_with(|| rng.below(2 * most + 1) as i16 - most as i16);
        }
        // What each aim is worth, roughly, when played well.
        rows[ROWS - 1].0[..Aim::ALL.len()].copy_from_slice(&[15, 20, -10, 30, -20]);
        Self::new(&Weights::from_rows(rows))
    }

    /// The weights as they stand.
    pub fn weights(&self) -> Weights {
        let whole = |(index, row): (usize, &Fine)| {
            let weight = |i: usize| row[i / ROW].0[i % ROW] * unit(index);
            Sum(std::array::from_fn(|i| weight(i).round_ties_even() as i16))
        };
        Weights::from_rows(self.weights.iter().enumerate().map(whole))
    }

    /// Adds `lessons`, and forgets the oldest, which came from worse play.
    pub fn remember(&mut self, lessons: Vec<Lesson>) {
        self.seen += lessons.len();
        self.lessons.extend(lessons);
        let keep = (self.seen / 3).clamp(20_000, MEMORY);
        self.lessons.drain(..self.lessons.len().saturating_sub(keep));
    }

    /// Learns from about `count` lessons drawn at random, in steps of size `rate`, such as 0.001.
    /// Returns the root of their mean squared error.
    ///
    /// ```
    /// # use linefall_bot::{Bot, tune};
    /// # use linefall_bot::tune::Learner;
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let mut learner = Learner::blank();
    /// learner.remember(tune::practise(&Bot::new(&rules), 1, 1).lessons);
    /// let first = learner.study(1000, 0.01);
    /// learner.study(20_000, 0.01);
    /// assert!(learner.study(1000, 0.01) < first);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn study(&mut self, count: usize, rate: f32) -> f32 {
        let batches = if self.lessons.is_empty() { 0 } else { count.div_ceil(BATCH) };
        let mut squares = 0.0;
        for _ in 0..batches {
            squares += dispatch!(Level::new(), simd => self.step(simd, rate));
        }
        (squares / (batches * BATCH).max(1) as f32).sqrt()
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, rate: f32) -> f32 {
        // Errors are those of the rounded weights, so that learning makes up for the rounding.
        let mut rounded = self.weights.clone();
        for (index, row) in rounded.iter_mut().enumerate() {
            for part in row {
                let whole = (part.load(simd) * unit(index)).round_ties_even();
                part.0 = (whole / unit(index)).to_array();
            }
        }
        let mut gradient = vec![Fine::default(); ROWS];
        let mut squares = 0.0;
        let picks: Vec<_> =
            (0..BATCH).map(|_| &self.lessons[self.rng.below(self.lessons.len())]).collect();
        for Lesson { aim, played, rival } in picks {
            let own = Guess::new(simd, &rounded, &played.features, *aim);
            let error = own.outlook - played.outlook;
            squares += error.value * error.value;
            let other = Guess::new(simd, &rounded, &rival.features, *aim);
            let excess = (other.outlook - rival.outlook - error) * RIVAL_WEIGHT;
            other.blame(simd, &rounded, excess, &mut gradient);
            own.blame(simd, &rounded, error - excess, &mut gradient);
        }

        self.steps = self.steps.saturating_add(1);
        let rate = rate * self.steps.min(WARM_UP) as f32 / WARM_UP as f32;
        // The outputs' starting values stay as they are.
        let weights = &mut self.weights[..ROWS - 1];
        self.adam.descend(simd, weights.as_flattened_mut(), gradient.as_flattened(), rate);
        for (index, row) in weights.iter_mut().enumerate() {
            let most = f32::from(MOST) / unit(index);
            for part in row {
                let decayed = part.load(simd) * (1.0 - rate * DECAY);
                part.0 = decayed.max(-most).min(most).to_array();
            }
        }
        squares
    }
}

/// What the weights make of some features.
struct Guess<'a, S: Simd> {
    features: &'a [u16],
    aim: Aim,
    /// The sums, or zero for those that are below it.
    active: [f32x16<S>; HIDDEN / ROW],
    outlook: Outlook,
}

impl<'a, S: Simd> Guess<'a, S> {
    #[inline(always)]
    fn new(simd: S, weights: &[Fine], features: &'a [u16], aim: Aim) -> Self {
        let mut active = [f32x16::splat(simd, 0.0); _];
        for &feature in features {
            for (sum, part) in active.iter_mut().zip(&weights[usize::from(feature)]) {
                *sum += part.load(simd);
            }
        }
        for sum in &mut active {
            *sum = sum.max(0.0);
        }
        let mut guess = Self { features, aim, active, outlook: Outlook::default() };
        guess.outlook.value = guess.output(simd, weights, aim as usize);
        if aim == Aim::Attack {
            guess.outlook.exposure = guess.output(simd, weights, EXPOSURE);
        }
        guess
    }

    #[inline(always)]
    fn output(&self, simd: S, weights: &[Fine], output: usize) -> f32 {
        let mut total = f32x16::splat(simd, 0.0);
        for (&active, part) in self.active.iter().zip(&weights[COUNT + output]) {
            total += active * part.load(simd);
        }
        // The lanes are added in order, so that every processor rounds alike.
        weights[ROWS - 1][0].0[output] + total.to_array().iter().sum::<f32>()
    }

    /// Adds to `gradient` each weight's part in `error`.
    #[inline(always)]
    fn blame(&self, simd: S, weights: &[Fine], error: Outlook, gradient: &mut [Fine]) {
        let zero = f32x16::splat(simd, 0.0);
        let mut back = [zero; HIDDEN / ROW];
        let errors =
            [(self.aim as usize, error.value), (EXPOSURE, error.exposure * EXPOSURE_WEIGHT)];
        for (output, error) in errors {
            let row = COUNT + output;
            for (i, &active) in self.active.iter().enumerate() {
                gradient[row][i].add(active * error);
                back[i] += active.simd_gt(0.0).select(weights[row][i].load(simd) * error, zero);
            }
        }
        for &feature in self.features {
            for (slope, &back) in gradient[usize::from(feature)].iter_mut().zip(&back) {
                slope.add(back);
            }
        }
    }
}

/// The mean of `all`, unless there is none. It joins runs that began from the same weights.
///
/// ```
/// # use linefall_bot::tune;
/// # use linefall_bot::tune::Learner;
/// let weights = Learner::blank().weights();
/// assert_eq!(tune::mean(&[weights.clone(), weights.clone()]), Some(weights));
/// ```
pub fn mean(all: &[Weights]) -> Option<Weights> {
    let mut mean = all.first()?.clone();
    for (index, row) in mean.0.iter_mut().enumerate() {
        for (i, weight) in row.0.iter_mut().enumerate() {
            let total: f32 = all.iter().map(|weights| f32::from(weights.0[index].0[i])).sum();
            *weight = (total / all.len() as f32).round_ties_even() as i16;
        }
    }
    Some(mean)
}
