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
//!
//! [`Solver::solve`] answers for one queue. [`Solver::count`] answers for every queue of a
//! [`Pattern`], and [`Solver::chance`] for whatever may be dealt next.
//!
//! Nothing here has a thread or a clock. A search that may be long asks its caller whether to
//! stop, and a [`Count`] is cut into shares that the caller may run anywhere.

mod chance;
mod count;
mod expand;
pub(crate) mod grid;
mod pattern;
mod queue_set;
mod search;
mod seen;
mod solutions;
mod stages;
#[cfg(test)]
mod tests;

pub use chance::Chance;
pub use count::{Count, Share, Tally};
use linefall_engine::{Board, Button, Kind, Rules};
pub use pattern::{MOST_PIECES, MOST_QUEUES, Pattern, PatternError, PatternFault};
use search::{End, Search};
pub use solutions::{MOST_SOLUTIONS, Solution, Solutions};

use crate::moves::{Generator, Placement};

/// The most lines in a perfect clear, unless the field is narrow.
pub const MOST_LINES: usize = 8;
/// A narrow field may have more than [`MOST_LINES`], as long as they hold no more cells than this.
pub const MOST_CELLS: usize = 64;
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
    /// The lines asked for are none, or more than [`MOST_LINES`] and [`MOST_CELLS`] allow.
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
        let pieces = self.queue.len() + usize::from(self.hold.is_some());
        self.moves_for(lines).filter(|&moves| moves <= pieces)
    }

    /// As [`Puzzle::pieces_for`], however many pieces the puzzle has.
    ///
    /// ```
    /// # use linefall_bot::solver::Puzzle;
    /// # use linefall_engine::Rules;
    /// let puzzle = Puzzle::new(Rules::builtin("modern")?.board(), Vec::new(), 4);
    /// assert_eq!((puzzle.moves_for(4), puzzle.moves_for(3)), (Some(10), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves_for(&self, lines: usize) -> Option<usize> {
        let empty = self.empty_cells(lines);
        let fits = self.board.height() <= lines && empty.is_multiple_of(PIECE);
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

/// What a search that may be stopped has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These moves make a perfect clear.
    Solved(Vec<Move>),
    /// It is proved that there is none.
    Unsolved,
    /// The search was stopped before it could tell.
    Unknown,
}

/// Asked before each batch of boards, with how many it has. The search ends if it says `true`.
pub type Stop<'a> = &'a mut dyn FnMut(usize) -> bool;

/// A solver for one ruleset, to keep for many puzzles.
#[derive(Clone, Debug)]
pub struct Solver {
    rules: Rules,
    generator: Generator,
    has_hold: bool,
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
        let has_hold = rules.buttons().has(Button::Hold);
        Ok(Self { rules: rules.clone(), generator: Generator::new(rules), has_hold })
    }

    /// The same solver, but it never uses hold.
    ///
    /// ```
    /// # use linefall_bot::solver::{Puzzle, Solver};
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let puzzle = Puzzle::new(rules.board(), rules.queue("OOTOOO")?, 2);
    /// assert!(Solver::new(&rules)?.without_hold().solve(&puzzle)?.is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn without_hold(self) -> Self {
        Self { has_hold: false, ..self }
    }

    /// The moves of a perfect clear, or `None` if there is none. The search is complete, however
    /// long that takes.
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
        match self.solve_until(puzzle, &mut |_| false)? {
            Verdict::Solved(moves) => Ok(Some(moves)),
            Verdict::Unsolved | Verdict::Unknown => Ok(None),
        }
    }

    /// As [`Solver::solve`], but it gives up when `stop` says so.
    ///
    /// ```
    /// # use linefall_bot::solver::{Puzzle, Solver, Verdict};
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let puzzle = Puzzle::new(rules.board(), rules.queue("SZSZSZSZSZSZSZS")?, 6);
    /// let mut searched = 0;
    /// let verdict = Solver::new(&rules)?.solve_until(&puzzle, &mut |boards| {
    ///     searched += boards;
    ///     searched > 1000
    /// })?;
    /// assert_eq!(verdict, Verdict::Unknown);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_until(&self, puzzle: &Puzzle, stop: Stop) -> Result<Verdict, SolveError> {
        self.check_lines(puzzle.lines)?;
        let Some(moves) = puzzle.pieces_for(puzzle.lines) else { return Ok(Verdict::Unsolved) };
        let pieces = self.known_pieces(puzzle);
        Ok(match Search::<bool>::new(self, puzzle, moves, &[&pieces]).run(stop) {
            Some(End::Solved(path)) => Verdict::Solved(with_holds(puzzle, path.placements())),
            Some(End::Stopped) => Verdict::Unknown,
            None => Verdict::Unsolved,
        })
    }

    fn check_lines(&self, lines: usize) -> Result<(), SolveError> {
        let most = (MOST_CELLS / self.rules.columns()).max(MOST_LINES).min(self.rules.rows());
        if (1..=most).contains(&lines) { Ok(()) } else { Err(SolveError::Lines { most }) }
    }

    /// The held piece, if it can be played, and then the queue.
    fn known_pieces(&self, puzzle: &Puzzle) -> Vec<Kind> {
        let held = if self.has_hold { puzzle.hold } else { None };
        held.iter().chain(&puzzle.queue).copied().collect()
    }

    /// How many pieces `moves` moves can reach. Hold brings one more within reach.
    fn pieces_in_reach(&self, moves: usize) -> usize {
        moves + usize::from(self.has_hold)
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
