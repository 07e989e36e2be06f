//! Choosing a placement where the rules are not continuous: stay alive, by the classic features.

use std::cmp::Ordering;

use linefall_engine::{Board, Kind, Piece, Rules, Turn};

use crate::classic::{Judgement, Weights, judge};
use crate::{Choice, moves};

const WEIGHTS: Weights = Weights::DT20;
/// What it costs to lock above the field, or to have no room for a piece.
pub(crate) const LOST: f64 = -1000.0;
/// How many of the best choices are looked beyond.
const FIRST_WIDTH: usize = 8;
/// How many placements of each later piece are.
const LATER_WIDTH: usize = 2;
/// The parts of a row in [`Survivor::fall`].
pub const ROW: u32 = 16;

/// Judges placements by what the pieces after them could do.
pub struct Survivor<'a> {
    pub rules: &'a Rules,
    /// How far a piece falls in the time of one key.
    pub fall: u32,
    /// The coming pieces to look at.
    pub previews: &'a [Kind],
    /// Whether to go on, after those, to the mean over every kind that could follow.
    pub guesses: bool,
}

impl Survivor<'_> {
    /// The best few of `choices`, best first.
    pub fn rank(&self, board: &Board, choices: &[Choice]) -> Vec<Choice> {
        let mut landings = Vec::new();
        for &choice in choices {
            landings
                .push((choice, judge_survival(self.rules, board, choice.pose.piece(self.rules))));
        }
        landings.sort_by(|(_, a), (_, b)| best_first(a, b));
        let mut ranked = Vec::new();
        for (choice, landing) in landings.iter().take(FIRST_WIDTH) {
            ranked.push((*choice, self.worth(landing, self.previews, self.guesses)));
        }
        ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        ranked.into_iter().map(|(choice, _)| choice).collect()
    }

    fn worth(&self, landing: &Judgement, previews: &[Kind], guesses: bool) -> f64 {
        let board = &landing.board;
        let later = match previews.split_first() {
            Some((&kind, previews)) => self.best_worth(board, kind, previews, guesses),
            None if guesses => {
                let worths =
                    self.rules.kinds().map(|kind| self.best_worth(board, kind, &[], false));
                worths.sum::<f64>() / self.rules.kinds().len() as f64
            }
            None => landing.of_board,
        };
        landing.of_move + later
    }

    fn best_worth(&self, board: &Board, kind: Kind, previews: &[Kind], guesses: bool) -> f64 {
        let drops = self.drops(board, kind);
        let mut landings: Vec<_> =
            drops.into_iter().map(|piece| judge_survival(self.rules, board, piece)).collect();
        landings.sort_by(best_first);
        let best = landings.iter().take(LATER_WIDTH);
        let worths = best.map(|landing| self.worth(landing, previews, guesses));
        worths.reduce(f64::max).unwrap_or(2.0 * LOST)
    }

    /// Where a new piece lands if it is rotated, then tapped one way, falling all the while.
    ///
    /// This is a quick and cautious guess. At high speed it is what keeps the stack in reach.
    fn drops(&self, board: &Board, kind: Kind) -> Vec<Piece> {
        const ON: Turn = Turn::Clockwise;
        const BACK: Turn = Turn::CounterClockwise;
        let mut drops = Vec::new();
        let Some(start) = moves::entry(self.rules, board, kind) else { return drops };
        let can_go_back = self.rules.buttons().has(BACK.button());
        let to_last: &[Turn] = if can_go_back { &[BACK] } else { &[ON, ON, ON] };
        let to_each_picture = [&[], &[ON][..], &[ON, ON], to_last];
        for turns in &to_each_picture[..self.rules.piece(kind).pictures().len()] {
            let Some(rotated) = self.rotated(board, start, turns) else { continue };
            drops.push(board.dropped(rotated));
            for side in [-1, 1] {
                let mut piece = rotated;
                let mut keys = turns.len() as u32;
                while board.fits(piece.moved((side, 0))) {
                    keys += 1;
                    piece = self.fallen(board, piece.moved((side, 0)), keys);
                    drops.push(board.dropped(piece));
                }
            }
        }
        drops
    }

    /// A new piece after `turns`, unless one of them is refused.
    fn rotated(&self, board: &Board, start: Piece, turns: &[Turn]) -> Option<Piece> {
        let mut piece = self.fallen(board, start, 0);
        for (keys, &turn) in (1..).zip(turns) {
            let turned = self.rules.turn(piece, turn, board)?;
            piece = self.fallen(board, turned.piece, keys);
        }
        Some(piece)
    }

    /// `piece` after the fall that follows its key number `keys`.
    fn fallen(&self, board: &Board, mut piece: Piece, keys: u32) -> Piece {
        let rows = self.fall * (keys + 1) / ROW - self.fall * keys / ROW;
        for _ in 0..rows {
            if !board.supports(piece) {
                piece = piece.moved((0, -1));
            }
        }
        piece
    }
}

/// What locking `piece` is worth to a player who only wants to stay alive.
pub(crate) fn judge_survival(rules: &Rules, board: &Board, piece: Piece) -> Judgement {
    let mut landing = judge(rules, board, piece, &WEIGHTS);
    if piece.top() >= rules.rows() as i8 {
        landing.of_move += LOST;
    }
    landing
}

/// Orders landings by how they look at first sight.
fn best_first(a: &Judgement, b: &Judgement) -> Ordering {
    b.worth().total_cmp(&a.worth())
}
