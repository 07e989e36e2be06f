//! Choosing a placement where the rules are not continuous: stay alive, by the classic features.

use linefall_engine::limits::COLUMNS;
use linefall_engine::{Board, Kind, Piece, Rules, Turn};

use crate::classic::{Features, Weights};
use crate::{Choice, moves};

const WEIGHTS: Weights = Weights::DT20;
/// What it costs to lock above the field, or to have no room for a piece.
const LOST: f64 = -1000.0;
/// How many of the best choices are looked beyond, and how many placements of each later piece.
const WIDTHS: (usize, usize) = (8, 2);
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

/// A piece that has locked.
struct Outcome {
    board: Board,
    /// The worth of the move itself, and of the board that it leaves.
    gain: f64,
    rest: f64,
}

impl Survivor<'_> {
    /// The best few of `choices`, best first.
    pub fn rank(&self, board: &Board, choices: &[Choice]) -> Vec<Choice> {
        let outcome = |&choice: &Choice| (choice, self.lock(board, choice.pose.piece(self.rules)));
        let mut ranked = Vec::new();
        for (choice, outcome) in best(choices.iter().map(outcome).collect(), WIDTHS.0) {
            ranked.push((self.worth(&outcome, self.previews, self.guesses), choice));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, choice)| choice).collect()
    }

    fn worth(&self, outcome: &Outcome, previews: &[Kind], guesses: bool) -> f64 {
        let board = &outcome.board;
        let later = match previews.split_first() {
            Some((&kind, previews)) => self.best_worth(board, kind, previews, guesses),
            None if guesses => {
                let worths =
                    self.rules.kinds().map(|kind| self.best_worth(board, kind, &[], false));
                worths.sum::<f64>() / self.rules.kinds().len() as f64
            }
            None => outcome.rest,
        };
        outcome.gain + later
    }

    fn best_worth(&self, board: &Board, kind: Kind, previews: &[Kind], guesses: bool) -> f64 {
        let outcomes = self.drops(board, kind).into_iter().map(|at| ((), self.lock(board, at)));
        let outcomes = best(outcomes.collect(), WIDTHS.1).into_iter();
        let worths = outcomes.map(|(_, outcome)| self.worth(&outcome, previews, guesses));
        worths.reduce(f64::max).unwrap_or(2.0 * LOST)
    }

    /// Where a new piece lands if it is turned, then tapped one way, falling all the while.
    ///
    /// This is a quick and cautious guess. At high speed it is what keeps the stack in reach.
    fn drops(&self, board: &Board, kind: Kind) -> Vec<Piece> {
        let fall = |piece: Piece, keys: u32| {
            let rows = self.fall * (keys + 1) / ROW - self.fall * keys / ROW;
            (0..rows).fold(piece, |at, _| if board.supports(at) { at } else { at.moved((0, -1)) })
        };
        let mut drops = Vec::new();
        let Some(start) = moves::entry(self.rules, board, kind) else { return drops };
        let (back, on) = (Turn::CounterClockwise, Turn::Clockwise);
        let can_go_back = self.rules.buttons().has(back.button());
        let last: &[Turn] = if can_go_back { &[back] } else { &[on, on, on] };
        let pictures = self.rules.piece(kind).pictures().len();
        for turns in [&[], &[on][..], &[on, on], last].into_iter().take(pictures) {
            let turned = (1..).zip(turns).try_fold(fall(start, 0), |piece, (keys, &turn)| {
                Some(fall(self.rules.turn(piece, turn, board)?.piece, keys))
            });
            let Some(turned) = turned else { continue };
            drops.push(board.dropped(turned));
            for side in [-1, 1] {
                let (mut piece, mut keys) = (turned, turns.len() as u32);
                while board.fits(piece.moved((side, 0))) {
                    keys += 1;
                    piece = fall(piece.moved((side, 0)), keys);
                    drops.push(board.dropped(piece));
                }
            }
        }
        drops
    }

    fn lock(&self, board: &Board, piece: Piece) -> Outcome {
        let (mut board, rows) = (*board, self.rules.rows());
        board.place(piece);
        let cleared = board.clear();
        let own = piece.cells().filter(|cell| cleared.has(cell.y as usize)).count();
        let eroded = u32::from(cleared.len()) * own as u32;
        let twice_height = (piece.bottom() + piece.top()).max(0) as u32;
        let lost = if piece.top() >= rows as i8 { LOST } else { 0.0 };
        let mut columns = [0; COLUMNS];
        for (y, &row) in board.rows()[..rows.min(board.height())].iter().enumerate() {
            (0..COLUMNS).for_each(|x| columns[x] |= u32::from(row >> x & 1) << y);
        }
        let features = Features::of(&columns[..board.width()], rows as u32);
        let gain = WEIGHTS.of_move(twice_height, eroded) + lost;
        Outcome { board, gain, rest: WEIGHTS.with_boards([0.0], &features)[0] }
    }
}

/// The `count` outcomes that look best at first sight.
fn best<T>(mut outcomes: Vec<(T, Outcome)>, count: usize) -> Vec<(T, Outcome)> {
    outcomes.sort_by(|(_, a), (_, b)| (b.gain + b.rest).total_cmp(&(a.gain + a.rest)));
    outcomes.truncate(count);
    outcomes
}
