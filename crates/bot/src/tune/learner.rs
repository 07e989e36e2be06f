//! Moving the weights towards the lessons: least squares, by Adam's gradient descent.

use std::collections::VecDeque;

use linefall_engine::Rng;

use super::Lesson;
use super::practice::Rival;
use crate::search::features::COUNT;
use crate::search::weights::{AIM_UNIT, HIDDEN, MOST, ROWS, Sum, UNIT};
use crate::{Aim, Weights};

/// How many lessons make one step.
const BATCH: usize = 1024;
/// The most lessons kept, which take about 700 MB.
const MEMORY: usize = 3_000_000;
/// How hard each step pulls the weights towards zero, so that rare features stay quiet.
const DECAY: f32 = 0.02;

/// How much more a difference between rivals counts than a value.
const RIVAL_WEIGHT: f32 = 3.0;

type Row = [f32; HIDDEN];

/// The whole numbers to a unit in each row of weights.
fn unit(row: usize) -> f32 {
    match row {
        ..COUNT => UNIT,
        _ if row < ROWS - 1 => AIM_UNIT,
        _ => 1.0,
    }
}

/// Holds recent lessons, and the weights in finer steps than the bot uses.
#[derive(Clone, Debug)]
pub struct Learner {
    weights: Vec<Row>,
    /// The running means of each weight's gradient, and of its square.
    moments: Vec<[Row; 2]>,
    steps: i32,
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
        let fine = |(index, row): (usize, &Sum)| row.0.map(|n| f32::from(n) / unit(index));
        Self {
            weights: weights.0[..ROWS].iter().enumerate().map(fine).collect(),
            moments: vec![[[0.0; HIDDEN]; 2]; ROWS],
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
        let (mut rng, mut rows) = (Rng::new(0, 6), vec![Sum::default(); ROWS]);
        for (index, row) in rows[..ROWS - 1].iter_mut().enumerate() {
            let most = if index < COUNT { 2 } else { 24 };
            row.0.fill_with(|| rng.below(2 * most + 1) as i16 - most as i16);
        }
        // What each aim is worth, roughly, when played well.
        rows[ROWS - 1].0[..Aim::ALL.len()].copy_from_slice(&[20, 20, -10, 20, -20]);
        Self::new(&Weights::from_rows(rows))
    }

    /// The weights as they stand.
    pub fn weights(&self) -> Weights {
        let whole = |(index, row): (usize, &Row)| Sum(row.map(|n| round(n * unit(index)) as i16));
        Weights::from_rows(self.weights.iter().enumerate().map(whole))
    }

    /// Adds `lessons`, and forgets the oldest, which came from worse play.
    pub fn remember(&mut self, lessons: Vec<Lesson>) {
        self.seen += lessons.len();
        self.lessons.extend(lessons);
        let keep = (self.seen / 2).clamp(20_000, MEMORY);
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
        let squares: f32 = (0..batches).map(|_| self.step(rate)).sum();
        (squares / (batches * BATCH).max(1) as f32).sqrt()
    }

    fn step(&mut self, rate: f32) -> f32 {
        // Errors are those of the rounded weights, so that learning makes up for the rounding.
        let rounded =
            |(index, row): (usize, &Row)| row.map(|n| round(n * unit(index)) / unit(index));
        let weights: Vec<Row> = self.weights.iter().enumerate().map(rounded).collect();
        let (mut gradient, mut squares) = (vec![[0.0; HIDDEN]; ROWS], 0.0);
        let picks: Vec<_> =
            (0..BATCH).map(|_| &self.lessons[self.rng.below(self.lessons.len())]).collect();
        for Lesson { features, aim, value, rival } in picks {
            let own = Guess::new(&weights, features, *aim);
            let mut error = own.value - value;
            squares += error * error;
            if let Some(Rival { features, value: more }) = rival {
                let other = Guess::new(&weights, features, *aim);
                let excess = RIVAL_WEIGHT * (other.value - own.value - more);
                other.blame(&weights, excess, &mut gradient);
                error -= excess;
            }
            own.blame(&weights, error, &mut gradient);
        }
        self.steps = self.steps.saturating_add(1);
        let size =
            rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt() / (1.0 - 0.9_f32.powi(self.steps));
        for (index, slopes) in gradient[..ROWS - 1].iter().enumerate() {
            let row = &mut self.weights[index];
            let [mean, square] = &mut self.moments[index];
            let most = f32::from(MOST) / unit(index);
            for i in 0..HIDDEN {
                // The tiny terms keep clear of subnormal numbers, which are slow.
                mean[i] = 0.9 * mean[i] + 0.1 * slopes[i] + 1e-20;
                square[i] = 0.999 * square[i] + 0.001 * slopes[i] * slopes[i] + 1e-20;
                let change = size * mean[i] / (square[i].sqrt() + 0.1) + rate * DECAY * row[i];
                row[i] = (row[i] - change).clamp(-most, most);
            }
        }
        squares
    }
}

/// The value that the weights give to some features.
struct Guess<'a> {
    features: &'a [u16],
    /// The aim's row of weights.
    head: usize,
    active: Row,
    value: f32,
}

impl<'a> Guess<'a> {
    fn new(weights: &[Row], features: &'a [u16], aim: Aim) -> Self {
        let mut sum = [0.0; HIDDEN];
        for &feature in features {
            add(&mut sum, &weights[usize::from(feature)]);
        }
        let active = sum.map(|sum| sum.max(0.0));
        let head = COUNT + aim as usize;
        let value: f32 = active.iter().zip(&weights[head]).map(|(a, b)| a * b).sum();
        Self { features, head, active, value: value + weights[ROWS - 1][aim as usize] }
    }

    /// Adds to `gradient` each weight's part in `error`.
    fn blame(&self, weights: &[Row], error: f32, gradient: &mut [Row]) {
        add(&mut gradient[self.head], &self.active.map(|active| active * error));
        let back = std::array::from_fn(|i| {
            f32::from(self.active[i] > 0.0) * error * weights[self.head][i]
        });
        for &feature in self.features {
            add(&mut gradient[usize::from(feature)], &back);
        }
    }
}

/// To the nearest whole number, by arithmetic that any processor vectorises.
fn round(value: f32) -> f32 {
    const NO_FRACTIONS: f32 = 1.5 * (1 << 23) as f32;
    value + NO_FRACTIONS - NO_FRACTIONS
}

fn add(sum: &mut Row, row: &Row) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum += weight;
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
            *weight = round(total / all.len() as f32) as i16;
        }
    }
    Some(mean)
}
