//! Where a piece can lock, and the keys that take it there.
//!
//! [`placements`] and [`keys`] move one piece at a time through the engine's own calls, so they
//! serve every ruleset, from any position and under any gravity ([`Reach`]). A [`Generator`]
//! finds the same placements for a new piece, far faster.
//!
//! ```
//! use linefall_bot::moves::{self, Step};
//! use linefall_engine::family::continuous::Spin;
//! use linefall_engine::{Field, Rules};
//!
//! let rules = Rules::builtin("modern")?;
//! let board = *Field::parse(&rules, &["##........", "#...######", "##.#######"])?.board();
//! let t = rules.spawn(rules.kind('T').expect("modern has a T"));
//!
//! let all = moves::placements(&rules, &board, t);
//! let spin = all.into_iter().find(|placement| placement.spin == Spin::Full).expect("a slot");
//! let keys = moves::keys(&rules, &board, t, spin).expect("it was reached");
//! assert!(matches!(keys[..], [.., Step::SoftDrop, Step::Turn(_)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod generator;
mod perft;
mod plain;
#[cfg(test)]
mod tests;
mod vector;

pub use generator::{Generator, Options};
use linefall_engine::family::continuous::Spin;
use linefall_engine::{Board, Button, Kind, Piece, Rules, Turn};
pub use perft::perft;
pub use plain::Reach;

/// A place where a piece can lock, and the spin that it earns there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The piece, at rest.
    pub piece: Piece,
    /// Its grade, if it locks without another move.
    pub spin: Spin,
}

impl Placement {
    /// Whether both cover the same cells with the same spin, whichever pictures they show.
    ///
    /// ```
    /// # use linefall_bot::moves::Placement;
    /// # use linefall_engine::{Rules, Turn};
    /// # use linefall_engine::family::continuous::Spin;
    /// let rules = Rules::builtin("modern")?;
    /// let i = rules.spawn(rules.kind('I').ok_or("no I")?);
    /// let at = |piece| Placement { piece: rules.board().dropped(piece), spin: Spin::None };
    /// assert!(at(i).matches(at(rules.turned(i, Turn::Half))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn matches(self, other: Self) -> bool {
        self.spin == other.spin && self.piece.cells().eq(other.piece.cells())
    }
}

/// Whether a block lies anywhere above `piece`, so that no plain drop takes it there.
///
/// ```
/// # use linefall_bot::moves;
/// # use linefall_engine::{Field, Rules};
/// let rules = Rules::builtin("modern")?;
/// let board = *Field::parse(&rules, &[
///     "....#.....",
///     "..........",
///     "..........",
/// ])?.board();
/// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
/// assert!(moves::is_under_cover(&board, o.moved((0, -20))));
/// assert!(!moves::is_under_cover(&board, board.dropped(o)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn is_under_cover(board: &Board, piece: Piece) -> bool {
    piece.cells().any(|cell| {
        let above = board.rows().iter().skip(cell.y as usize);
        let columns = above.fold(0, |all, row| all | row);
        columns & (1 << cell.x) != 0
    })
}

/// One key press. A list of them ends with a hard drop, which is not written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// One column to the left.
    Left,
    /// One column to the right.
    Right,
    /// Left, as far as the obstacle.
    SlideLeft,
    /// Right, as far as the obstacle.
    SlideRight,
    /// A rotation, with its kicks.
    Turn(Turn),
    /// One row down.
    Down,
    /// Down as far as it goes, without locking.
    SoftDrop,
}

impl Step {
    /// The button that it presses.
    ///
    /// ```
    /// # use linefall_bot::moves::Step;
    /// # use linefall_engine::Button;
    /// assert_eq!(Step::SlideLeft.button(), Button::Left);
    /// ```
    pub fn button(self) -> Button {
        match self {
            Self::Left | Self::SlideLeft => Button::Left,
            Self::Right | Self::SlideRight => Button::Right,
            Self::Turn(turn) => turn.button(),
            Self::Down | Self::SoftDrop => Button::SoftDrop,
        }
    }

    /// What to do, in words for a beginner.
    ///
    /// ```
    /// # use linefall_bot::moves::Step;
    /// # use linefall_engine::Turn;
    /// assert_eq!(Step::Turn(Turn::Clockwise).words(), "rotate clockwise");
    /// ```
    pub fn words(self) -> &'static str {
        match self {
            Self::Left => "tap left",
            Self::Right => "tap right",
            Self::SlideLeft => "hold left",
            Self::SlideRight => "hold right",
            Self::Turn(Turn::Clockwise) => "rotate clockwise",
            Self::Turn(Turn::CounterClockwise) => "rotate counter-clockwise",
            Self::Turn(Turn::Half) => "rotate 180°",
            Self::Down => "tap soft drop",
            Self::SoftDrop => "hold soft drop",
        }
    }
}

/// Every placement that `from` can reach without gravity. See [`Reach::placements`].
///
/// ```
/// # use linefall_bot::moves;
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
/// assert_eq!(moves::placements(&rules, &rules.board(), o).len(), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn placements(rules: &Rules, board: &Board, from: Piece) -> Vec<Placement> {
    Reach::FREE.placements(rules, board, from)
}

/// The shortest keys that take `from` to `to` without gravity. See [`Reach::keys`].
///
/// ```
/// # use linefall_bot::moves;
/// # use linefall_bot::moves::{Placement, Step};
/// # use linefall_engine::Rules;
/// # use linefall_engine::family::continuous::Spin;
/// let rules = Rules::builtin("modern")?;
/// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
/// let corner = Placement { piece: o.moved((4, -20)), spin: Spin::None };
/// assert_eq!(moves::keys(&rules, &rules.board(), o, corner), Some(vec![Step::SlideRight]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn keys(rules: &Rules, board: &Board, from: Piece, to: Placement) -> Option<Vec<Step>> {
    Reach::FREE.keys(rules, board, from, to)
}

/// Where a new piece of `kind` comes into play, or `None` if it is blocked.
///
/// ```
/// # use linefall_bot::moves;
/// # use linefall_engine::{Field, Rules};
/// let rules = Rules::builtin("modern")?;
/// let t = rules.kind('T').ok_or("no T")?;
/// let board = *Field::parse(&rules, &["....#....."])?.board();
/// assert!(moves::entry(&rules, &board, t).is_some());
/// assert!(moves::entry(&rules, &board.with_rows([0b1_0000; 22]), t).is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn entry(rules: &Rules, board: &Board, kind: Kind) -> Option<Piece> {
    let piece = rules.spawn(kind);
    match rules.continuous() {
        Some(family) => family.entry(piece, board),
        None => board.fits(piece).then_some(piece),
    }
}
