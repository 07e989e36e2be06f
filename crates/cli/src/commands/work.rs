//! Threads and a progress bar, for the commands that take a while.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// So many `threads`, or else one for each core.
pub fn pool(threads: Option<u16>) -> Result<ThreadPool> {
    // Rayon takes 0 to mean one for each core.
    ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build().context("--threads")
}

/// A bar that counts up to `length` of `unit`.
pub fn progress_bar(length: impl Into<u64>, unit: &str) -> Result<ProgressBar> {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {unit} {{msg}}");
    Ok(ProgressBar::new(length.into()).with_style(ProgressStyle::with_template(&template)?))
}
