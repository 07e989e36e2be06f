//! Judging one placement by the classic features, on the engine's own board.

use linefall_engine::limits::COLUMNS;
use linefall_engine::{Board, Piece, Rules};

use super::{Features, Weights};
use crate::moves;

/// What comes of locking one piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// The board that it leaves, without its full rows.
    pub board: Board,
    /// That board's measures.
    pub features: Features,
    /// The worth of the move itself: how low it landed, and what it cleared.
    pub of_move: f64,
    /// The worth of the board that it leaves.
    pub of_board: f64,
}

impl Judgement {
    /// Its whole worth. Higher is better.
    pub fn worth(&self) -> f64 {
        self.of_move + self.of_board
    }
}

/// Locks `piece` on a copy of `board`, and weighs the result.
///
/// ```
/// use linefall_bot::classic::{Weights, judge};
/// use linefall_engine::Rules;
///
/// let rules = Rules::builtin("modern")?;
/// let board = rules.board();
/// // . . . . # # .
/// // . . . # # . .
/// let s = board.dropped(rules.spawn(rules.kind('S').ok_or("no S")?));
/// assert_eq!(judge(&rules, &board, s, &Weights::DELLACHERIE).features.holes, [1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn judge(rules: &Rules, board: &Board, piece: Piece, weights: &Weights) -> Judgement {
    let mut board = *board;
    board.place(piece);
    let cleared = board.clear();
    let own_cells = piece.cells().filter(|cell| cleared.has(cell.y as usize)).count();
    let eroded = u32::from(cleared.len()) * own_cells as u32;
    let twice_height = (piece.bottom() + piece.top()).max(0) as u32;

    let mut columns = [0; COLUMNS];
    for (y, &row) in board.rows()[..rules.rows().min(board.height())].iter().enumerate() {
        for (x, column) in columns.iter_mut().enumerate() {
            *column |= u32::from((row >> x) & 1) << y;
        }
    }
    let features = Features::of(&columns[..board.width()], rules.rows() as u32);
    let [of_board] = weights.with_boards([0.0], &features);
    Judgement { board, features, of_move: weights.of_move(twice_height, eroded), of_board }
}

/// The place that `weights` like best, of all that `from` can reach. It looks at no later piece.
///
/// ```
/// use linefall_bot::classic::{Weights, best_landing};
/// use linefall_engine::{Field, Rules};
///
/// let rules = Rules::builtin("modern")?;
/// let board = *Field::parse(&rules, &["########..", "########.."])?.board();
/// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
/// let best = best_landing(&rules, &board, o, &Weights::DELLACHERIE).ok_or("no room")?;
/// assert!(best.cells().all(|cell| cell.x >= 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn best_landing(rules: &Rules, board: &Board, from: Piece, weights: &Weights) -> Option<Piece> {
    let mut best = None;
    let mut best_worth = f64::NEG_INFINITY;
    for placement in moves::placements(rules, board, from) {
        let worth = judge(rules, board, placement.piece, weights).worth();
        if worth > best_worth {
            best = Some(placement.piece);
            best_worth = worth;
        }
    }
    best
}
