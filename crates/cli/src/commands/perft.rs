//! `linefall perft`

use std::io::Write;
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use linefall_bot::moves::{Generator, Options, perft};
use linefall_engine::{Board, Kind};
use rayon::prelude::*;

use crate::{files, position};

/// A share of the work keeps at least this many pieces, so that it fills the vector lanes.
const SHARE_DEPTH: usize = 4;
/// The work is split further until it has this many shares.
const SHARES: usize = 2000;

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
        let board = position::board(&self.board, &rules).context("--board")?;
        let queue = position::queue(&self.queue, &rules).context("--queue")?;
        let generator = Generator::with(&rules, options);

        let start = Instant::now();
        let (shares, rest) = split(&generator, board, &queue);
        let style = ProgressStyle::with_template("{bar} {percent}%, {eta} to go")?;
        let progress = ProgressBar::new(shares.len() as u64).with_style(style);
        let count = |boards: &[Board]| {
            let nodes = perft(&generator, boards, rest);
            progress.inc(boards.len() as u64);
            nodes
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.into()).build()?;
        let nodes: u64 = pool.install(|| shares.par_chunks(8).map(count).sum());
        progress.finish_and_clear();

        let seconds = start.elapsed().as_secs_f64();
        writeln!(std::io::stdout(), "{nodes}")?;
        eprintln!("{seconds:.3} s, {:.0} million nodes a second", nodes as f64 / seconds / 1e6);
        Ok(())
    }
}

/// Plays the first pieces of a long queue. Returns the boards that they leave, and the rest of it.
fn split<'a>(
    generator: &Generator,
    board: Board,
    mut queue: &'a [Kind],
) -> (Vec<Board>, &'a [Kind]) {
    let mut boards = vec![board];
    while queue.len() > SHARE_DEPTH && boards.len() < SHARES {
        let parents = std::mem::take(&mut boards);
        generator.each(&parents, queue[0], |index, placements| {
            parents[index].branch(placements.iter().map(|it| &it.piece), &mut boards);
        });
        queue = &queue[1..];
    }
    (boards, queue)
}
