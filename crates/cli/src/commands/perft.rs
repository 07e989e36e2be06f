//! `linefall perft`

use std::io::Write;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use linefall_bot::moves::{Generator, Options, perft};
use linefall_engine::{Board, Kind};
use rayon::prelude::*;

use crate::{files, position};

/// A share of the work has this many pieces to place: enough to fill the vector lanes, and few
/// enough to be over in a moment.
const SHARE_DEPTH: usize = 4;
/// The boards in a share.
const SHARE_BOARDS: usize = 8;
/// The time before progress is first shown, and between reports to a terminal.
const REPORT: Duration = Duration::from_secs(1);
/// The longest time between reports to a file or a pipe.
const LOGGED_REPORT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// Rows of `#` and `.` joined by `/`, top first, or a fumen string or link [default: empty]
    #[arg(long, default_value = "", hide_default_value = true)]
    board: String,
    /// The pieces to place, as in IOLJSZT. Its length is the depth
    #[arg(long)]
    queue: String,
    /// Count as this ruleset plays, with its spawn, lock out and spins, instead of by the
    /// convention of published counts
    #[arg(long)]
    rules: Option<String>,
    /// The threads to count on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let rules = files::rules(self.rules.as_deref().unwrap_or("modern"))?;
        let options = if self.rules.is_some() { Options::default() } else { Options::PERFT };
        let given = position::board(&self.board, &rules).context("--board")?;
        let mut board = given.board;
        if let Some(piece) = given.placed {
            board.lock(piece);
        }
        let queue = position::queue(&self.queue, &rules).context("--queue")?;
        let generator = Generator::with(&rules, options);
        let pool = super::work::pool(Some(self.threads))?;

        let start = Instant::now();
        let progress = &Mutex::new(Progress::default());
        std::thread::scope(|scope| {
            // Dropping `_counting` at the end of this block stops the reports.
            let (_counting, finished) = mpsc::channel();
            scope.spawn(move || report(progress, &finished));
            pool.install(|| count(&generator, &[board], &queue, 1.0, progress));
        });
        let seconds = start.elapsed().as_secs_f64();
        let nodes = progress.lock().expect("no thread panicked").nodes;
        writeln!(std::io::stdout(), "{nodes}")?;
        eprintln!("{seconds:.3} s, {:.0} million nodes a second", nodes as f64 / seconds / 1e6);
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
struct Progress {
    nodes: u64,
    /// The part of the work that is done, from 0 to 1.
    done: f64,
}

/// Adds to `progress` the ways to place `queue` on `boards`, which are `part` of all the work.
fn count(
    generator: &Generator,
    boards: &[Board],
    queue: &[Kind],
    part: f64,
    progress: &Mutex<Progress>,
) {
    if queue.len() <= SHARE_DEPTH {
        let nodes = perft(generator, boards, queue);
        let mut progress = progress.lock().expect("no thread panicked");
        progress.nodes += nodes;
        progress.done += part;
        return;
    }
    let mut children = Vec::new();
    generator.each(boards, queue[0], |index, placements| {
        boards[index].branch(placements.iter().map(|placement| &placement.piece), &mut children);
    });
    children.par_chunks(SHARE_BOARDS).for_each(|share| {
        let part = part * share.len() as f64 / children.len() as f64;
        count(generator, share, &queue[1..], part, progress);
    });
}

/// Shows `progress` until `finished` is closed: on one line of a terminal, or else in lines that
/// come ever less often.
fn report(progress: &Mutex<Progress>, finished: &Receiver<()>) {
    let start = Instant::now();
    let line = ProgressBar::new_spinner();
    let mut wait = REPORT;
    while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let Progress { nodes, done } = *progress.lock().expect("no thread panicked");
        let mut text = format!("{nodes} nodes so far, {:.1}%", 100.0 * done);
        let seconds_left = start.elapsed().as_secs_f64() * (1.0 - done) / done;
        if let Ok(left) = Duration::try_from_secs_f64(seconds_left) {
            text += &format!(", about {} to go", indicatif::HumanDuration(left));
        }
        if line.is_hidden() {
            eprintln!("{text}");
            wait = LOGGED_REPORT.min(2 * wait);
        } else {
            line.set_message(text);
        }
    }
    line.finish_and_clear();
}
