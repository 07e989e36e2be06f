//! Perfect clears: placements that leave the board empty.
//!
//! ```
//! use linefall_bot::solver::{Puzzle, solve};
//! use linefall_engine::{Field, Rules};
//!
//! let rules = Rules::builtin("modern")?;
//! let board = *Field::parse(&rules, &["######....", "######...."])?.board();
//! let puzzle = Puzzle::new(board, rules.queue("OTO")?, 2);
//! let moves = solve(&rules, &puzzle)?.expect("two Os fill it");
//! // The T goes into hold, out of the way.
//! assert_eq!(moves.iter().map(|step| step.hold).collect::<Vec<_>>(), [false, true]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod grid;
mod search;
#[cfg(test)]
mod tests;

use linefall_engine::{Board, Button, Kind, Rules};

use crate::moves::{Generator, Placement};

/// The most cells in the rows that a perfect clear fills: six rows of ten columns.
pub const MOST_CELLS: usize = u64::BITS as usize;
/// The cells of a piece.
const PIECE: usize = 4;

/// Why a puzzle cannot be searched.
///
/// ```
/// # use linefall_bot::solver::{SolveError, Solver};
/// # use linefall_engine::Rules;
/// let rules = Rules::example("threes").ok_or("no such example")?;
/// assert_eq!(Solver::new(&rules).err(), Some(SolveError::Piece('I')));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The lines asked for are none, or more than [`MOST_CELLS`] allows.
    #[error("a perfect clear on this field has from 1 to {most} lines")]
    Lines {
        /// The most lines on this field.
        most: usize,
    },
    /// The ruleset has an unusual piece.
    #[error("the solver needs pieces of four joined cells, and {0} is not one")]
    Piece(char),
}

/// A position to clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The board. Any full rows are removed before the first move, and count towards `lines`.
    pub board: Board,
    /// The piece in play, then those that follow it.
    pub queue: Vec<Kind>,
    /// The piece in hold. It can still be played when the queue has run out.
    pub hold: Option<Kind>,
    /// Whether the first move may use hold. Later ones may whenever the ruleset has it.
    pub can_hold: bool,
    /// Whether to use only placements that need no tuck or spin.
    pub plain_drops: bool,
    /// Exactly how many lines to clear. No piece may rise above them.
    pub lines: usize,
}

impl Puzzle {
    /// A puzzle with nothing in hold.
    ///
    /// ```
    /// # use linefall_bot::solver::{Puzzle, solve};
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let mut puzzle = Puzzle::new(rules.board(), rules.queue("OOOO")?, 2);
    /// puzzle.hold = rules.kind('O');
    /// assert!(solve(&rules, &puzzle)?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(board: Board, queue: Vec<Kind>, lines: usize) -> Self {
        Self { board, queue, hold: None, can_hold: true, plain_drops: false, lines }
    }

    /// How many cells of the lowest `lines` rows are empty.
    ///
    /// ```
    /// # use linefall_bot::solver::Puzzle;
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &["###....###"])?.board();
    /// assert_eq!(Puzzle::new(board, Vec::new(), 2).empty_cells(2), 14);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn empty_cells(&self, lines: usize) -> usize {
        let rows = self.board.rows().iter().take(lines);
        rows.map(|row| self.board.width() - row.count_ones() as usize).sum()
    }

    /// How many pieces would fill `lines` rows, if the stack is within them, whole pieces can
    /// fill them and the puzzle has enough.
    ///
    /// ```
    /// # use linefall_bot::solver::Puzzle;
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &["###....###"])?.board();
    /// let puzzle = Puzzle::new(board, rules.queue("IOT")?, 1);
    /// assert_eq!((puzzle.pieces_for(1), puzzle.pieces_for(2)), (Some(1), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pieces_for(&self, lines: usize) -> Option<usize> {
        let empty = self.empty_cells(lines);
        let pieces = self.queue.len() + usize::from(self.hold.is_some());
        let fits =
            self.board.height() <= lines && empty.is_multiple_of(PIECE) && empty / PIECE <= pieces;
        fits.then_some(empty / PIECE)
    }
}

/// One move of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Whether to press hold first.
    pub hold: bool,
    /// Where the piece locks, on the board as the earlier moves and their clears have left it.
    pub placement: Placement,
}

/// A solver for one ruleset, to keep for many puzzles.
#[derive(Clone, Debug)]
pub struct Solver {
    rules: Rules,
    generator: Generator,
}

impl Solver {
    /// A solver for `rules`. Pieces move without gravity.
    pub fn new(rules: &Rules) -> Result<Self, SolveError> {
        for kind in rules.kinds() {
            let cells = rules.spawn(kind).cells();
            let beside = cells.clone().flat_map(|a| {
                cells.clone().filter(move |b| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) == 1)
            });
            // Three shared edges join four cells, and each is seen from both sides.
            if beside.count() < 2 * (PIECE - 1) || cells.count() != PIECE {
                return Err(SolveError::Piece(rules.piece(kind).letter()));
            }
        }
        Ok(Self { rules: rules.clone(), generator: Generator::new(rules) })
    }

    /// The moves of a perfect clear, or `None` if there is none. The search is complete.
    ///
    /// ```
    /// # use linefall_bot::solver::{Puzzle, Solver};
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "######....",
    ///     "######....",
    /// ])?.board();
    /// let solver = Solver::new(&rules)?;
    /// assert!(solver.solve(&Puzzle::new(board, rules.queue("JJ")?, 2))?.is_some());
    /// assert!(solver.solve(&Puzzle::new(board, rules.queue("SZ")?, 2))?.is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Vec<Move>>, SolveError> {
        let most = (MOST_CELLS / self.rules.columns()).min(self.rules.rows());
        if !(1..=most).contains(&puzzle.lines) {
            return Err(SolveError::Lines { most });
        }
        Ok(search::run(self, puzzle).map(|placements| with_holds(puzzle, placements)))
    }

    fn has_hold(&self) -> bool {
        self.rules.buttons().has(Button::Hold)
    }
}

/// Solves one puzzle. See [`Solver::solve`].
///
/// ```
/// # use linefall_bot::solver::{Puzzle, solve};
/// # use linefall_engine::{Field, Rules};
/// let rules = Rules::builtin("modern")?;
/// let board = *Field::parse(&rules, &["###....###"])?.board();
/// let moves = solve(&rules, &Puzzle::new(board, rules.queue("I")?, 1))?;
/// assert_eq!(moves.map(|moves| moves.len()), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(rules: &Rules, puzzle: &Puzzle) -> Result<Option<Vec<Move>>, SolveError> {
    Solver::new(rules)?.solve(puzzle)
}

/// Marks each placement whose piece is not the one in play.
fn with_holds(puzzle: &Puzzle, placements: Vec<Placement>) -> Vec<Move> {
    let mut queue = puzzle.queue.iter();
    let mut is_hold_empty = puzzle.hold.is_none();
    let mut moves = Vec::new();
    for placement in placements {
        let hold = queue.next() != Some(&placement.piece.kind());
        if hold && is_hold_empty {
            // The piece that comes instead is the next of the queue.
            is_hold_empty = false;
            queue.next();
        }
        moves.push(Move { hold, placement });
    }
    moves
}
