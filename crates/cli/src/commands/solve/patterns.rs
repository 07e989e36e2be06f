//! Counting the queues of a pattern that can be solved.

use std::io::Write;

use anyhow::{Context, Result};
use linefall_bot::solver::{Pattern, Puzzle, Share, Tally};
use rayon::prelude::*;
use serde_json::json;

use super::job::{Job, OUT_OF_TIME, progress};
use super::listing::Listing;
use super::{count, lines};

pub fn run(job: &Job, pattern: &Pattern) -> Result<()> {
    let mut timer = job.timer();
    let lines = lines::choices(job.args.lines, &job.puzzle, pattern.pieces())[0];
    let puzzle = Puzzle { lines, ..job.puzzle.clone() };
    let work = job.solver.count(&puzzle, pattern).context("--lines")?;
    let progress = progress(work.queues())?;
    let pool = job.pool()?;
    let run_share = |share: &Share| {
        let tally = share.run(&mut |boards| timer(boards));
        progress.inc(tally.queues() as u64);
        tally
    };
    let shares = work.shares(pool.current_num_threads());
    let tally: Tally = pool.install(|| shares.iter().par_bridge().map(run_share).sum());

    let mut json = json!({
        "solved": tally.solved,
        "unsolved": tally.unsolved,
        "unknown": tally.unknown,
        "queues": tally.queues(),
        "lines": lines,
    });
    let mut text = summary(tally, lines);
    if let Some(cause) = lines::misfit(&puzzle, pattern.pieces()) {
        text += &format!("\nThere can be none: {cause}.");
        json["cause"] = cause.into();
    } else if tally.queues() < pattern.size() {
        text += "\nQueues that are the same as far as they can be played count once.";
    }
    if job.args.solutions {
        Listing::new(job, &work, &mut timer)?.add_to(&mut json, &mut text);
    }
    progress.finish_and_clear();
    Ok(writeln!(std::io::stdout(), "{}", if job.args.json { json.to_string() } else { text })?)
}

fn summary(tally: Tally, lines: usize) -> String {
    let Tally { solved, unknown, .. } = tally;
    let percent = 100.0 * solved as f64 / tally.queues() as f64;
    let part = format!("{solved} of {} ({percent:.2}%)", count(tally.queues(), "queue"));
    let clear = format!("A perfect clear of {}", count(lines, "line"));
    if unknown == 0 {
        format!("{clear} for {part}.")
    } else {
        format!("{clear} for at least {part}.\n{unknown} unknown: {OUT_OF_TIME}.")
    }
}
