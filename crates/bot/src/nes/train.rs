//! Teaches a network from its own play, by fitted value iteration.
//!
//! A stack with a piece to place should be worth the mean, over the piece in the next box, of the
//! best placement that the hands can still reach. The network gives those placements' worths too,
//! so each lesson passes what it knows back by one piece.

use fearless_simd::{Level, Simd, SimdBase, dispatch, f32x16};
use linefall_engine::family::console::Console;
use linefall_engine::{Rng, Rules};

use super::hands::{Hands, Timing};
use super::inputs;
use super::judge::{HORIZON, Judge, Options};
use super::network::{DEEP, LAST, LAST_BIAS, Network, RISK, ROWS, SECOND, SECOND_BIAS, WIDE};
use super::position::{self, Falling};
use super::stack::{KINDS, Stack, odds_after};
use super::stages::{Progress, Stage, Stages};
use crate::learning::{Adam, ROW, Row, Schedule, fraction};

/// The games played side by side, so that the lessons of one step are unlike each other.
const GAMES: usize = 2048;
/// The lessons in a step.
const BATCH: usize = 128;
/// The highest learning rate.
const RATE: f32 = 0.0007;
/// The share of the way to the network that the teacher's weights go at each step.
const FOLLOWING: f32 = 0.02;
/// The pieces ahead that count at first. Far sight is of no use to a player who soon tops out.
const FIRST_HORIZON: f32 = 10.0;
/// The share of the steps over which that grows to [`HORIZON`].
const GROWING: f32 = 0.15;
/// The share of the pieces that go anywhere at all.
const BLUNDERS: f32 = 0.003;
/// The share that go there or to any of the best four places.
const STRAYS: f32 = 0.04;
/// An error in a risk counts in proportion to that risk, down to about this.
const SMALL_RISK: f32 = 0.01;
/// How much it counts beside an error in points.
const RISK_WEIGHT: f32 = 0.4;
/// The line on which a game from level 18 or 19 reaches level 29.
const LAST_LINE: u32 = 230;

/// One of the games that a network learns from.
#[derive(Clone, Debug)]
struct Practice {
    timing: Timing,
    stages: Stages,
    falling: Falling,
}

/// What the network should have said.
#[derive(Clone, Copy)]
struct Target {
    points: f32,
    risk: f32,
}

/// A training run.
///
/// ```
/// use linefall_bot::nes::Trainer;
///
/// let mut trainer = Trainer::new(1, 10);
/// while trainer.step().is_some() {}
/// let bytes = trainer.network().to_bytes();
/// ```
#[derive(Clone, Debug)]
pub struct Trainer {
    network: Network,
    /// A running mean of the network, which plays the games and sets the targets. A network that
    /// sets its own can chase its errors until it has forgotten how to play.
    teacher: Network,
    console: Console,
    games: Vec<Practice>,
    rng: Rng,
    adam: Adam,
    schedule: Schedule,
}

fn one_of<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.below(choices.len())]
}

impl Practice {
    /// Most games are at 12 Hz from level 18. The rest teach other hands and levels.
    fn new(console: &Console, rng: &mut Rng) -> Self {
        let mut hands = Hands { tap_frames: 5, das: false, reaction: one_of(&[0, 18], rng) };
        let mut level = 18;
        let mut lines_left = (hands.reaction == 0).then_some(LAST_LINE);
        if rng.below(4) == 0 {
            hands.tap_frames = one_of(&[2, 3, 4, 5, 6, 7, 8, 10, 12, 15], rng);
            if rng.below(5) == 0 {
                hands = Hands::DAS;
            }
            hands.reaction = one_of(&[0, 0, 0, 12, 18, 24, 30], rng);
            level = one_of(&[6, 9, 12, 15, 18, 18, 18, 19, 19, 29], rng);
            lines_left = one_of(&[None, None, Some(LAST_LINE), Some(100), Some(40)], rng);
        }
        let timing = Timing::new(hands, console);
        let progress = Progress { level, lines: 0, lines_left };
        let stages = Stages::new(console, timing, progress);
        // Half of the games start part of the way through, or few would see the end at first.
        let cleared = rng.below(2) * rng.below(lines_left.unwrap_or(LAST_LINE) as usize);
        let gravity = stages.at(cleared).gravity;
        let falling = Falling::coming(Stack::default(), rng.below(KINDS), cleared, gravity, timing);
        Self { timing, stages, falling }
    }

    /// Plays one piece. Returns what the position was worth, and the next unless the game is over.
    fn play(&self, network: &Network, horizon: f32, rng: &mut Rng) -> (Target, Option<Falling>) {
        let judge = Judge::new(network, &self.stages, self.timing, horizon);
        let options = judge.options(self.falling.clone(), &[]);
        let Some(mut commit) = options.best_commit() else {
            return (Target { points: 0.0, risk: 1.0 }, None);
        };
        let kind = self.falling.kind;
        let mut target = Target { points: 0.0, risk: 0.0 };
        for (next, odds) in odds_after(kind).iter().enumerate() {
            let best = &options.candidates[best_of(&options, &commit.open, next)];
            target.points += odds * best.points[next];
            target.risk += odds * best.risks[next];
        }
        target.risk = target.risk.min(1.0);

        let next = deal_after(kind, rng);
        let roll = fraction(rng);
        // Slips show the network the stacks that it would avoid, which it must still judge.
        let taken = if roll < BLUNDERS {
            one_of(&commit.open, rng)
        } else if roll < STRAYS {
            options.sort(&mut commit.open, next);
            one_of(&commit.open[..commit.open.len().min(4)], rng)
        } else {
            best_of(&options, &commit.open, next)
        };
        let taken = &options.candidates[taken];
        if taken.ends_game {
            return (target, None);
        }
        (target, Some(judge.after(&self.falling, taken.landing, next)))
    }
}

/// The place of the best of the candidates at `places`, for one next piece.
fn best_of(options: &Options, places: &[usize], next: usize) -> usize {
    let mut best = places[0];
    let mut best_worth = f32::MIN;
    for &index in places {
        let worth = options.candidates[index].worths[next];
        if worth > best_worth {
            best = index;
            best_worth = worth;
        }
    }
    best
}

fn deal_after(kind: usize, rng: &mut Rng) -> usize {
    let mut roll = fraction(rng);
    for (next, odds) in odds_after(kind).iter().enumerate() {
        roll -= odds;
        if roll < 0.0 {
            return next;
        }
    }
    KINDS - 1
}

impl Trainer {
    /// A run of `steps` steps, from random weights.
    pub fn new(seed: u64, steps: u32) -> Self {
        let mut rng = Rng::new(seed, 0);
        let row = |index| {
            let spread = match index {
                ..SECOND => 0.05,
                SECOND..LAST => 0.2,
                _ => 0.1,
            };
            Row::random(spread, &mut rng)
        };
        let network = Network((0..ROWS).map(row).collect());
        let rules = Rules::builtin("nes").expect("it is built in");
        let console = position::console(&rules).expect("it is the console's game").clone();
        let games = (0..GAMES).map(|_| Practice::new(&console, &mut rng)).collect();
        Self {
            teacher: network.clone(),
            network,
            console,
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
        let progress = self.schedule.done as f32 / self.schedule.steps as f32;
        let horizon = FIRST_HORIZON + (HORIZON - FIRST_HORIZON) * (progress / GROWING).min(1.0);
        let mut gradient = vec![Row::default(); ROWS];
        let mut errors = 0.0;
        let first = self.schedule.done as usize % (GAMES / BATCH) * BATCH;
        for game in &mut self.games[first..first + BATCH] {
            let (target, next) = game.play(&self.teacher, horizon, &mut self.rng);
            let stage = game.stages.at(game.falling.cleared);
            errors += blame(simd, &self.network, &game.falling, stage, target, &mut gradient);
            match next {
                Some(falling) => game.falling = falling,
                None => *game = Practice::new(&self.console, &mut self.rng),
            }
        }
        self.adam.descend(simd, &mut self.network.0, &gradient, RATE * self.schedule.step());
        for (teacher, weights) in self.teacher.0.iter_mut().zip(&self.network.0) {
            teacher.add((weights.load(simd) - teacher.load(simd)) * FOLLOWING);
        }
        errors / BATCH as f32
    }
}

/// Adds each weight's share in the network's error on `falling` to `gradient`, and returns the
/// size of that error.
#[inline(always)]
fn blame<S: Simd>(
    simd: S,
    network: &Network,
    falling: &Falling,
    stage: &Stage,
    target: Target,
    gradient: &mut [Row],
) -> f32 {
    let weights = &network.0;
    let pass = network.pass(simd, network.context(simd, stage), &falling.stack);
    let risk = pass.risks()[falling.kind];
    let points_error = (pass.points()[falling.kind] - target.points).clamp(-1.0, 1.0);
    let risk_error = RISK_WEIGHT * ((risk - target.risk) / (risk + SMALL_RISK)).max(-4.0);
    let mut last = Row::default();
    last.0[falling.kind] = points_error;
    last.0[RISK + falling.kind] = risk_error;

    let second: [Row; DEEP] = blame_layer(
        simd,
        &pass.second,
        &[last],
        &weights[LAST..=LAST_BIAS],
        &mut gradient[LAST..=LAST_BIAS],
    );
    let first: [Row; WIDE] = blame_layer(
        simd,
        &pass.first,
        &second,
        &weights[SECOND..SECOND_BIAS + DEEP],
        &mut gradient[SECOND..SECOND_BIAS + DEEP],
    );
    let inputs = gradient[..SECOND].as_chunks_mut::<WIDE>().0;
    inputs::describe_stack(
        &falling.stack,
        #[inline(always)]
        |fact| {
            for (row, error) in inputs[fact].iter_mut().zip(&first) {
                row.add(error.load(simd));
            }
        },
    );
    for share in inputs::describe_stage(stage) {
        for (row, error) in inputs[share.input].iter_mut().zip(&first) {
            row.add(error.load(simd) * share.amount);
        }
    }
    points_error.abs() + risk_error.abs()
}

/// Shares the `errors` in a layer's sums among its `weights`, and returns the errors that are left
/// for the `units` that fed it.
#[inline(always)]
fn blame_layer<S: Simd, const FROM: usize, const TO: usize>(
    simd: S,
    units: &[[f32; ROW]; FROM],
    errors: &[Row; TO],
    weights: &[Row],
    gradient: &mut [Row],
) -> [Row; FROM] {
    let mut earlier = [Row::default(); FROM];
    let weights = weights.as_chunks::<TO>().0;
    let gradient = gradient.as_chunks_mut::<TO>().0;
    for (index, &unit) in units.as_flattened().iter().enumerate() {
        let mut sum = f32x16::splat(simd, 0.0);
        for part in 0..TO {
            sum += weights[index][part].load(simd) * errors[part].load(simd);
            gradient[index][part].add(errors[part].load(simd) * unit);
        }
        // A unit that was off had no part in the error.
        earlier[index / ROW].0[index % ROW] = sum.reduce_sum() * f32::from(unit > 0.0);
    }
    for (bias, error) in gradient[FROM * ROW].iter_mut().zip(errors) {
        bias.add(error.load(simd));
    }
    earlier
}
