//! Solving one queue, or each queue of a file.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::mpsc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use linefall_bot::solver::{Pattern, Puzzle, Stop, Tally, Verdict};
use linefall_engine::{Kind, Rules};
use rayon::prelude::*;

use super::answer::Answer;
use super::job::{Job, progress};
use super::lines;
use super::listing::Listing;
use crate::{files, position};

const QUEUES_BYTES: usize = 64 << 20;

pub fn run_one(job: &Job) -> Result<()> {
    let progress = progress(1)?;
    let mut timer = job.timer();
    let answer = solve(job, job.puzzle.clone(), &mut timer)?;
    let mut json = answer.json();
    let mut text = answer.text()?;
    if job.args.solutions {
        let count = job.solver.count(&answer.puzzle, &Pattern::of(&[]))?;
        Listing::new(job, &count, &mut timer)?.add_to(&mut json, &mut text);
    }
    progress.finish_and_clear();
    Ok(writeln!(std::io::stdout(), "{}", if job.args.json { json.to_string() } else { text })?)
}

pub fn run_file(job: &Job, path: &Path) -> Result<()> {
    let queues = read(path, job.rules)?;
    let pool = job.pool()?;
    let start = Instant::now();
    let progress = progress(queues.len())?;
    let mut tally = Tally::default();
    std::thread::scope(|scope| -> Result<()> {
        let (sender, answers) = mpsc::channel();
        let answer_each = move || {
            // Sending fails once this block has ended with an error, and that ends the work.
            queues.into_iter().enumerate().par_bridge().all(|(place, queue)| {
                let answer = solve(job, Puzzle { queue, ..job.puzzle.clone() }, &mut job.timer());
                sender.send((place, answer)).is_ok()
            })
        };
        scope.spawn(move || pool.install(answer_each));
        // An answer waits here until all before it have been printed.
        let mut early = BTreeMap::new();
        for (place, answer) in answers {
            early.insert(place, answer?);
            while let Some(answer) = early.remove(&tally.queues()) {
                let text = if job.args.json { answer.json().to_string() } else { answer.line() };
                progress.suspend(|| writeln!(std::io::stdout(), "{text}"))?;
                progress.inc(1);
                tally.record(&answer.verdict);
            }
        }
        Ok(())
    })?;
    progress.finish_and_clear();
    let Tally { solved, unknown, .. } = tally;
    let seconds = start.elapsed().as_secs_f64();
    let unknown = if unknown == 0 { String::new() } else { format!(", and {unknown} unknown") };
    eprintln!("{solved} of {} solved in {seconds:.3} s{unknown}", tally.queues());
    Ok(())
}

/// Tries each choice of lines. The answer's puzzle has the last that was tried.
fn solve<'a>(job: &Job<'a>, mut puzzle: Puzzle, stop: Stop) -> Result<Answer<'a>> {
    let mut verdict = Verdict::Unsolved;
    for lines in lines::choices(job.args.lines, &puzzle, 0) {
        puzzle.lines = lines;
        verdict = job.solver.solve_until(&puzzle, stop).context("--lines")?;
        if verdict != Verdict::Unsolved {
            break;
        }
    }
    Ok(Answer { rules: job.rules, puzzle, verdict })
}

fn read(path: &Path, rules: &Rules) -> Result<Vec<Vec<Kind>>> {
    let text = files::read_text(path, QUEUES_BYTES)?.replace("\r\n", "\n");
    let mut queues = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        if !line.trim().is_empty() {
            let place = || format!("{}: line {number}", path.display());
            queues.push(position::queue(line, rules).with_context(place)?);
        }
    }
    ensure!(!queues.is_empty(), "{}: it holds no queue", path.display());
    Ok(queues)
}
