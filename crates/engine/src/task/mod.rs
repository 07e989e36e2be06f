//! A position, a few pieces and something to achieve with them.
//!
//! Puzzles and lessons are tasks. The engine judges what was achieved, not how, so any solution
//! counts.
//!
//! ```
//! use linefall_engine::task::{Objective, Standing, Task};
//! use linefall_engine::{Button, Handling, Input, Log, Rules, Time};
//!
//! let task = Task::new(&["###....###"], "I", Objective::PerfectClear);
//! let mut timeline = task.start(&Rules::builtin("modern")?, Handling::default())?;
//! assert_eq!(task.judge(&timeline), Standing::Open);
//! timeline.apply(Time::from_millis(1000), Input::Press(Button::HardDrop), &mut Log::new());
//! assert_eq!(task.judge(&timeline), Standing::Solved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod objective;
#[cfg(test)]
mod tests;

pub use objective::Objective;
use serde::{Deserialize, Serialize};

use crate::replay::Timeline;
use crate::{Board, Field, Game, Goal, Handling, Input, Lock, Log, Rules, Setup, SetupError, Time};

/// Something to achieve from a position, with no gravity and no clock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// Rows as [`Field::parse`](crate::Field::parse) reads them, top first.
    #[serde(default)]
    pub board: Vec<String>,
    /// The letters of the piece in play and of those after it. The player sees them all.
    pub queue: String,
    /// The letter of a piece that starts in hold.
    #[serde(default)]
    pub hold: Option<char>,
    /// How many pieces may be placed. If the queue and hold have one more, hold may be used.
    pub pieces: usize,
    /// Rows of garbage that wait to enter.
    #[serde(default)]
    pub incoming: u8,
    /// What must be achieved.
    pub objective: Objective,
}

/// How a [`Task`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// There are pieces left to place.
    Open,
    /// The objective is met.
    Solved,
    /// The pieces have run out, or the stack has topped out.
    Failed,
}

/// Why a [`Task`] cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TaskError {
    /// The board or the queue does not suit the rules.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The number of pieces is out of range.
    #[error("a puzzle has from 1 to {} pieces", Task::MOST_PIECES)]
    Pieces,
    /// More pieces are to be placed than there are.
    #[error("the queue has fewer than the {0} pieces that are to be placed")]
    ShortQueue(usize),
}

impl Task {
    /// The most pieces that a task may ask for.
    pub const MOST_PIECES: usize = 40;
    /// When a task's clock starts. By then its garbage has waited long enough to enter.
    pub const START: Time = Time::from_millis(1000);

    /// A task in which the whole of `queue` may be placed, without hold.
    pub fn new(board: &[&str], queue: &str, objective: Objective) -> Self {
        Self {
            board: board.iter().map(|&row| row.into()).collect(),
            queue: queue.into(),
            hold: None,
            pieces: queue.chars().count(),
            incoming: 0,
            objective,
        }
    }

    /// Whether hold may be used. That takes a spare piece, or it could bring one from beyond
    /// the queue.
    ///
    /// ```
    /// # use linefall_engine::task::{Objective, Task};
    /// let task = Task::new(&["###....###"], "OI", Objective::PerfectClear);
    /// assert!(!task.allows_hold());
    /// assert!(Task { pieces: 1, ..task }.allows_hold());
    /// ```
    pub fn allows_hold(&self) -> bool {
        self.hold.is_some() || self.queue.chars().count() > self.pieces
    }

    /// The game in which it is played, under a continuous ruleset, at [`Task::START`].
    pub fn start(&self, rules: &Rules, handling: Handling) -> Result<Timeline, TaskError> {
        if !(1..=Self::MOST_PIECES).contains(&self.pieces) {
            return Err(TaskError::Pieces);
        }
        if rules.queue(&self.queue)?.len() < self.pieces {
            return Err(TaskError::ShortQueue(self.pieces));
        }
        let setup = Setup {
            goal: Goal::Zen,
            handling,
            board: self.board.clone(),
            queue: self.queue.clone(),
            hold: self.hold,
            ..Setup::default()
        };
        let mut timeline = Timeline::new(rules, &setup)?;
        timeline.apply(Time::ZERO, Input::Garbage(self.incoming), &mut Log::new());
        timeline.advance(Self::START, &mut Log::new());
        Ok(timeline)
    }

    /// How it stands in `timeline`, which [`Task::start`] began.
    pub fn judge(&self, timeline: &Timeline) -> Standing {
        let locks: Vec<Lock> = timeline.placed().iter().map(|placed| placed.lock).collect();
        self.judge_locks(timeline.game(), &locks)
    }

    /// The same, for a `game` that has no timeline. `locks` are all that it has placed.
    pub fn judge_locks(&self, game: &Game, locks: &[Lock]) -> Standing {
        if locks.is_empty() {
            return Standing::Open;
        }
        if self.has_topped_out(game, locks) {
            return Standing::Failed;
        }
        if locks.len() <= self.pieces && self.objective.is_met(self, game, locks) {
            return Standing::Solved;
        }
        if locks.len() >= self.pieces { Standing::Failed } else { Standing::Open }
    }

    /// A task's game is zen, which sweeps a stack away when it tops out and then goes on. What is
    /// left must not pass for a clean stack, so this looks for blocks that no clear accounts for.
    fn has_topped_out(&self, game: &Game, locks: &[Lock]) -> bool {
        let Ok(start) = Field::parse(game.rules(), &self.board) else { return false };
        let placed: usize = locks.iter().map(|lock| lock.piece.cells().count()).sum();
        let cleared = game.lines() as usize * game.board().width();
        blocks(game.board()) + cleared < blocks(start.board()) + placed
    }
}

fn blocks(board: &Board) -> usize {
    board.rows().iter().map(|row| row.count_ones() as usize).sum()
}
