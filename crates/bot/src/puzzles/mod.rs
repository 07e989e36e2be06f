//! The built-in puzzles, a solver for any [`Task`], and the making of more puzzles.
//!
//! ```
//! use linefall_bot::puzzles::{self, Outcome};
//! use linefall_engine::task::Standing;
//! use linefall_engine::{Handling, Rules};
//!
//! let task = &puzzles::all()[0].task;
//! let mut timeline = task.start(&Rules::builtin("modern")?, Handling::default())?;
//! let Outcome::Solved(moves) = puzzles::solve(task, &timeline) else { panic!("it has one") };
//! for choice in moves {
//!     puzzles::play(&mut timeline, choice).expect("the solver's moves are in reach");
//! }
//! assert_eq!(task.judge(&timeline), Standing::Solved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
pub mod make;
mod search;
mod taps;

use std::sync::LazyLock;

pub use file::{FileError, read, write};
use linefall_engine::Rules;
use linefall_engine::task::Task;
pub use search::{Outcome, solve};
use serde::{Deserialize, Serialize};
pub use taps::{buttons, play};

use crate::Choice;

/// What a puzzle is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// Make a T-spin single, double or triple.
    TSpin,
    /// Empty the board.
    PerfectClear,
    /// Clear lines with every piece.
    Combo,
    /// Clear rows of garbage.
    Dig,
}

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 4] = [Self::TSpin, Self::PerfectClear, Self::Combo, Self::Dig];

    /// Its name in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::TSpin => "t-spin",
            Self::PerfectClear => "perfect-clear",
            Self::Combo => "combo",
            Self::Dig => "dig",
        }
    }

    /// Its name for a menu.
    pub fn title(self) -> &'static str {
        match self {
            Self::TSpin => "T-spins",
            Self::PerfectClear => "Perfect clears",
            Self::Combo => "Combos",
            Self::Dig => "Digging",
        }
    }

    /// The theme that has this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|theme| theme.name().eq_ignore_ascii_case(name))
    }
}

/// A task under the `modern` rules, with a rating and a solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    /// Six lower-case letters and digits, which depend only on the task.
    pub id: String,
    /// What it is about.
    pub theme: Theme,
    /// How hard it is, from 600 to 2400.
    pub rating: u16,
    /// The position and the objective.
    pub task: Task,
    /// One way to meet the objective. It places every piece that the task allows.
    pub solution: Vec<Choice>,
}

/// The built-in puzzles, in the order of their ids.
pub fn all() -> &'static [Puzzle] {
    static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        read(include_str!("../../data/puzzles.txt")).expect("the built-in puzzles are well formed")
    });
    &ALL
}

/// The rules of every puzzle.
fn modern() -> Rules {
    Rules::builtin("modern").expect("it is built in")
}
