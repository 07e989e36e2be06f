//! `linefall solve`

mod answer;
mod job;
mod lines;
mod listing;
mod patterns;
mod queues;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use job::Job;
use linefall_bot::solver::{Pattern, Puzzle, Solver};
use linefall_engine::{Kind, Rules};

use super::words::count;
use crate::{files, position};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("pieces"))]
pub struct Args {
    /// Rows of `#` and `.` joined by `/`, top first, or a fumen string or link [default: empty]
    #[arg(long, default_value = "", hide_default_value = true)]
    board: String,
    /// The piece in play and those that follow, as in ITSZO [default: those of a quiz fumen]
    #[arg(long, group = "pieces")]
    queue: Option<String>,
    /// A file with a queue on each line, or - for standard input. Each gets a line in answer
    #[arg(long, group = "pieces", value_name = "FILE")]
    queues: Option<PathBuf>,
    /// Count the queues that can be solved, of a pattern such as 'I,*p4' or '[IJL]p2,*!'
    #[arg(long, group = "pieces", alias = "pattern")]
    patterns: Option<String>,
    /// The piece in hold
    #[arg(long, value_name = "PIECE")]
    hold: Option<String>,
    /// Never use hold
    #[arg(long, conflicts_with = "hold")]
    no_hold: bool,
    /// Exactly how many lines to clear, up to 8 [default: 4, or fewer if the pieces cannot add up
    /// to 4]
    #[arg(long)]
    lines: Option<usize>,
    /// Also list the distinct solutions, as a fumen
    #[arg(long, conflicts_with = "queues")]
    solutions: bool,
    /// When to give up and say "unknown", or 0 for never. With --queues, it is for each queue
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    time_limit: Duration,
    /// The threads to search on. A single queue uses one [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// A built-in ruleset, or a rules file
    #[arg(long, default_value = "modern")]
    rules: String,
    /// Print each answer as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let rules = files::rules(&self.rules)?;
        let mut solver = Solver::new(&rules).context("--rules")?;
        if self.no_hold {
            solver = solver.without_hold();
        }
        if self.solutions {
            listing::check_width(&rules).context("--solutions")?;
        }
        let mut puzzle = self.puzzle(&rules)?;
        if let Some(text) = &self.hold {
            puzzle.hold = Some(held(text, &rules).context("--hold")?);
        }
        let job = Job { args: &self, rules: &rules, solver, puzzle };
        if let Some(text) = &self.patterns {
            patterns::run(&job, &Pattern::parse(text, &rules).context("--patterns")?)
        } else if let Some(path) = &self.queues {
            queues::run_file(&job, path)
        } else {
            queues::run_one(&job)
        }
    }

    /// The board, with the queue if there is only one.
    fn puzzle(&self, rules: &Rules) -> Result<Puzzle> {
        if self.queue.is_none() && self.queues.is_none() && self.patterns.is_none() {
            let quiz = position::quiz(&self.board, rules).context("--board")?.context(
                "there are no pieces: give --queue, --queues or --patterns, or a quiz fumen as --board",
            )?;
            let hold = if self.no_hold { None } else { quiz.hold };
            return Ok(Puzzle { hold, ..Puzzle::new(quiz.board, quiz.queue, lines::USUAL) });
        }
        let given = position::board(&self.board, rules).context("--board")?;
        let mut puzzle = Puzzle::new(given.board, Vec::new(), lines::USUAL);
        if let Some(piece) = given.placed {
            // The rows that it fills stay, as they count towards `--lines`.
            puzzle.board.place(piece);
        }
        if let Some(text) = &self.queue {
            ensure!(!text.contains(['*', '[']), "--queue: this is a pattern, so use --patterns");
            puzzle.queue = position::queue(text, rules).context("--queue")?;
        }
        Ok(puzzle)
    }
}

fn held(text: &str, rules: &Rules) -> Result<Kind> {
    ensure!(rules.continuous().is_some_and(|family| family.hold), "this ruleset has no hold");
    let kinds = rules.queue(text)?;
    ensure!(kinds.len() == 1, "give the letter of one piece");
    Ok(kinds[0])
}

fn seconds(text: &str) -> Result<Duration> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.context("give a number of seconds, such as 10 or 0.5")
}
