//! What a task asks for, and whether it has been done.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Task;
use crate::family::continuous::Spin;
use crate::{Cell, Field, Game, Lock};

/// What a [`Task`] asks for. It prints as an instruction.
///
/// ```
/// # use linefall_engine::task::Objective;
/// assert_eq!(Objective::TSpin(2).to_string(), "Clear 2 lines with a T-spin");
/// ```
// Links store a variant's place, so new ones go last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    /// Clear at least this many lines with one T-spin. A mini does not count.
    TSpin(u8),
    /// Empty the board.
    PerfectClear,
    /// Clear lines with this many pieces in a row.
    Combo(u8),
    /// Clear this many rows of garbage.
    Dig(u8),
    /// Clear this many lines in all.
    Lines(u8),
    /// Clear four lines with one piece.
    Quad,
    /// Make this many quads or spins, with no plain clear between them.
    BackToBack(u8),
    /// Cancel all the incoming garbage before any of it enters.
    Defend,
    /// Place every piece with no cell covered, and the stack no higher than this.
    Stack(u8),
    /// Leave no cell covered.
    Uncover,
    /// Leave a stack of this shape, whose rows are written as a task's board is.
    Build(Vec<String>),
    /// Put the first piece on one of these sets of cells, each as `[x, y]`.
    Place(Vec<Vec<[i8; 2]>>),
}

impl Objective {
    /// Whether `locks`, of which there is at least one, have met it in `game`.
    pub(super) fn is_met(&self, task: &Task, game: &Game, locks: &[Lock]) -> bool {
        let stats = game.stats();
        let board = game.board();
        match self {
            Self::TSpin(lines) => {
                locks.iter().any(|lock| lock.spin == Spin::Full && lock.rows.len() >= *lines)
            }
            Self::PerfectClear => stats.perfect_clears > 0,
            Self::Combo(clears) => stats.longest_combo >= u16::from(*clears),
            Self::Dig(rows) => stats.garbage_cleared >= u32::from(*rows),
            Self::Lines(lines) => game.lines() >= u32::from(*lines),
            Self::Quad => locks.iter().any(|lock| lock.rows.len() >= 4),
            Self::BackToBack(clears) => stats.longest_back_to_back >= u16::from(*clears),
            // Garbage enters after any piece that clears nothing.
            Self::Defend => {
                locks.iter().all(|lock| !lock.rows.is_empty())
                    && stats.attack >= task.incoming.into()
            }
            Self::Stack(rows) => {
                locks.len() == task.pieces
                    && board.covered().next().is_none()
                    && board.height() <= usize::from(*rows)
            }
            Self::Uncover => board.covered().next().is_none(),
            Self::Build(rows) => {
                Field::parse(game.rules(), rows).is_ok_and(|field| field.board() == board)
            }
            Self::Place(places) => places.iter().any(|cells| lies_on(&locks[0], cells)),
        }
    }
}

fn lies_on(lock: &Lock, cells: &[[i8; 2]]) -> bool {
    lock.piece.cells().all(|Cell { x, y }| cells.contains(&[x, y]))
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TSpin(1) => write!(f, "Clear a line with a T-spin"),
            Self::TSpin(lines) => write!(f, "Clear {lines} lines with a T-spin"),
            Self::PerfectClear => write!(f, "Empty the board"),
            Self::Combo(clears) => write!(f, "Clear lines with {clears} pieces in a row"),
            Self::Dig(1) => write!(f, "Clear a row of grey garbage"),
            Self::Dig(rows) => write!(f, "Clear {rows} rows of grey garbage"),
            Self::Lines(1) => write!(f, "Clear a line"),
            Self::Lines(lines) => write!(f, "Clear {lines} lines"),
            Self::Quad => write!(f, "Clear 4 lines with one piece"),
            Self::BackToBack(clears) => write!(f, "Make {clears} quads or T-spins back to back"),
            Self::Defend => write!(f, "Cancel all the garbage before it enters"),
            Self::Stack(1) => write!(f, "End with no holes, at most a row high"),
            Self::Stack(rows) => write!(f, "End with no holes, at most {rows} rows high"),
            Self::Uncover => write!(f, "Leave no holes"),
            Self::Build(_) => write!(f, "Build the shape"),
            Self::Place(_) => write!(f, "Find a good place"),
        }
    }
}
