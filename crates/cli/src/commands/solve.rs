//! `linefall solve`

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use linefall_bot::solver::{Move, Puzzle, Solver};
use linefall_engine::family::continuous::Spin;
use linefall_engine::{Field, Kind, Rules};
use serde_json::json;

use crate::{files, position};

const USUAL_LINES: usize = 4;
const QUEUES_BYTES: usize = 64 << 20;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("pieces").required(true))]
pub struct Args {
    /// Rows of `#` and `.` joined by `/`, top first, or a fumen string or link [default: empty]
    #[arg(long, default_value = "", hide_default_value = true)]
    board: String,
    /// The piece in play and those that follow, as in ITSZO
    #[arg(long, group = "pieces")]
    queue: Option<String>,
    /// A file with a queue on each line, or - for standard input. Each gets a line in answer
    #[arg(long, group = "pieces", value_name = "FILE")]
    queues: Option<PathBuf>,
    /// The piece in hold
    #[arg(long, value_name = "PIECE")]
    hold: Option<String>,
    /// Exactly how many lines to clear [default: 4, or fewer if the pieces cannot add up to 4]
    #[arg(long)]
    lines: Option<usize>,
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
        let solver = Solver::new(&rules).context("--rules")?;
        let given = position::board(&self.board, &rules).context("--board")?;
        let mut board = given.board;
        if let Some(piece) = given.placed {
            // The rows that it fills stay, as they count towards `--lines`.
            board.place(piece);
        }
        let hold = match &self.hold {
            Some(text) => Some(held(text, &rules).context("--hold")?),
            None => None,
        };
        let queues = self.read_queues(&rules)?;

        let start = Instant::now();
        let total = queues.len();
        let mut solved = 0;
        let style = ProgressStyle::with_template("{spinner} {pos}/{len} queues, {elapsed}")?;
        let progress = ProgressBar::new(total as u64).with_style(style);
        progress.enable_steady_tick(Duration::from_millis(200));
        for queue in queues {
            let mut puzzle = Puzzle { hold, ..Puzzle::new(board, queue, USUAL_LINES) };
            let moves = self.solve(&solver, &mut puzzle)?;
            if moves.is_some() {
                solved += 1;
            }
            let answer = Answer { rules: &rules, puzzle, moves };
            let text = match (self.json, &self.queues) {
                (true, _) => answer.json().to_string(),
                (false, Some(_)) => answer.line(),
                (false, None) => answer.pictures()?,
            };
            progress.suspend(|| writeln!(std::io::stdout(), "{text}"))?;
            progress.inc(1);
        }
        progress.finish_and_clear();
        if self.queues.is_some() {
            eprintln!("{solved} of {total} solved in {:.3} s", start.elapsed().as_secs_f64());
        }
        Ok(())
    }

    /// Solves `puzzle` for the lines asked for, and leaves in it those of the answer.
    fn solve(&self, solver: &Solver, puzzle: &mut Puzzle) -> Result<Option<Vec<Move>>> {
        let adds_up = |&lines: &usize| puzzle.pieces_for(lines).is_some();
        let mut choices: Vec<usize> = (1..USUAL_LINES).filter(adds_up).collect();
        if self.lines.is_some() || adds_up(&USUAL_LINES) || choices.is_empty() {
            choices = vec![self.lines.unwrap_or(USUAL_LINES)];
        }
        for lines in choices {
            puzzle.lines = lines;
            if let Some(moves) = solver.solve(puzzle).context("--lines")? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    fn read_queues(&self, rules: &Rules) -> Result<Vec<Vec<Kind>>> {
        let Some(path) = &self.queues else {
            let text = self.queue.as_deref().unwrap_or_default();
            return Ok(vec![position::queue(text, rules).context("--queue")?]);
        };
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
}

fn held(text: &str, rules: &Rules) -> Result<Kind> {
    ensure!(rules.continuous().is_some_and(|family| family.hold), "this ruleset has no hold");
    let kinds = rules.queue(text)?;
    ensure!(kinds.len() == 1, "give the letter of one piece");
    Ok(kinds[0])
}

struct Answer<'a> {
    rules: &'a Rules,
    puzzle: Puzzle,
    moves: Option<Vec<Move>>,
}

impl Answer<'_> {
    fn letter(&self, kind: Kind) -> char {
        self.rules.piece(kind).letter()
    }

    fn queue(&self) -> String {
        self.puzzle.queue.iter().map(|&kind| self.letter(kind)).collect()
    }

    fn json(&self) -> serde_json::Value {
        let placements = self.moves.iter().flatten().map(|&Move { hold, placement }| {
            json!({
                "piece": self.letter(placement.piece.kind()),
                "hold": hold,
                "rotation": placement.piece.rotation(),
                "cells": placement.piece.cells().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
                "spin": placement.spin,
            })
        });
        json!({
            "queue": self.queue(),
            "lines": self.puzzle.lines,
            "solved": self.moves.is_some(),
            "placements": placements.collect::<Vec<_>>(),
        })
    }

    /// The queue, and the order in which a solution plays its pieces.
    fn line(&self) -> String {
        let Some(moves) = &self.moves else { return format!("{} unsolved", self.queue()) };
        let order = moves.iter().map(|step| self.letter(step.placement.piece.kind()));
        format!("{} solved {}", self.queue(), order.collect::<String>())
    }

    /// Each move, with the board as it locks.
    fn pictures(&self) -> Result<String> {
        let Some(moves) = &self.moves else { return Ok(self.why_unsolved()) };
        let mut text = format!("A perfect clear of {}.", count(self.puzzle.lines, "line"));
        let mut board = self.puzzle.board;
        for (number, &Move { hold, placement }) in (1..).zip(moves) {
            board.clear();
            let mut field = Field::parse(self.rules, &board.picture(self.puzzle.lines))?;
            field.place(placement.piece, self.rules);
            board = *field.board();
            let hold = if hold { "hold, then " } else { "" };
            let spin = if placement.spin == Spin::None { "" } else { " spin" };
            let letter = self.letter(placement.piece.kind());
            let picture = field.picture(self.rules).join("\n");
            text += &format!("\n\n{number}. {hold}{letter}{spin}\n{picture}");
        }
        Ok(text)
    }

    fn why_unsolved(&self) -> String {
        let Puzzle { board, lines, .. } = self.puzzle;
        let cause = if board.height() > lines {
            format!("the stack is {} rows high; see --lines", board.height())
        } else if self.puzzle.pieces_for(lines).is_none() {
            let cells = count(self.puzzle.empty_cells(lines), "empty cell");
            format!("these pieces do not add up to {cells}")
        } else {
            "every way to play these pieces fails".into()
        };
        format!("No perfect clear of {}: {cause}.", count(lines, "line"))
    }
}

/// A number with its noun, as in "1 line" and "2 lines".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
