//! What every kind of search is given: the puzzle, and the clock and threads that the solver lacks.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use linefall_bot::solver::{Puzzle, Solver};
use linefall_engine::Rules;
use rayon::ThreadPool;

use super::Args;
use crate::commands::work;

pub const OUT_OF_TIME: &str = "time ran out; see --time-limit";

pub struct Job<'a> {
    pub args: &'a Args,
    pub rules: &'a Rules,
    pub solver: Solver,
    /// Its queue is empty if there are several.
    pub puzzle: Puzzle,
}

impl Job<'_> {
    /// Tells a search to stop once the time limit has passed, counting from now.
    pub fn timer(&self) -> impl Fn(usize) -> bool + Copy + use<> {
        let start = Instant::now();
        let limit = self.args.time_limit;
        move |_boards| !limit.is_zero() && start.elapsed() >= limit
    }

    pub fn pool(&self) -> Result<ThreadPool> {
        work::pool(self.args.threads)
    }
}

/// A line on a terminal that shows how many of `queues` are done, until it is dropped.
pub fn progress(queues: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{spinner} {pos}/{len} queues, {elapsed}")?;
    let progress = ProgressBar::new(queues as u64).with_style(style);
    if !progress.is_hidden() {
        progress.enable_steady_tick(Duration::from_millis(200));
    }
    Ok(progress)
}
