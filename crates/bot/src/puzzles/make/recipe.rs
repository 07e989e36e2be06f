//! Which kinds of puzzle are made, and how a stretch of a game becomes one.

use linefall_engine::Rules;
use linefall_engine::family::continuous::Spin;
use linefall_engine::task::{Objective, Task};

use super::games::Turn;
use crate::puzzles::Theme;

/// The highest stack that is easy to read.
const MOST_ROWS: usize = 12;

/// The pieces of each theme's puzzles, which come round in this order.
const PERFECT_CLEAR_PIECES: [usize; 15] = [1, 2, 3, 4, 5, 6, 7, 2, 3, 4, 5, 6, 3, 4, 5];
const COMBO_PIECES: [usize; 9] = [2, 3, 4, 5, 6, 7, 3, 4, 5];
const DIG_PIECES: [usize; 13] = [1, 2, 3, 4, 5, 6, 7, 2, 3, 4, 5, 3, 4];
/// For T-spins, the pieces and the lines.
const T_SPINS: [(usize, u8); 15] = [
    (1, 2),
    (2, 2),
    (3, 2),
    (4, 2),
    (2, 1),
    (2, 3),
    (1, 1),
    (2, 2),
    (3, 2),
    (3, 3),
    (3, 1),
    (4, 3),
    (1, 3),
    (4, 2),
    (5, 2),
];

/// A kind of puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub theme: Theme,
    pub pieces: usize,
    /// The lines of a T-spin.
    pub lines: u8,
    has_hold: bool,
}

impl Recipe {
    /// The themes take turns, and so do their sizes. Every other one of a theme has hold.
    pub fn numbered(number: u32) -> Self {
        let theme = Theme::ALL[number as usize % Theme::ALL.len()];
        let round = number as usize / Theme::ALL.len();
        let (pieces, lines) = match theme {
            Theme::TSpin => T_SPINS[round % T_SPINS.len()],
            Theme::PerfectClear => (PERFECT_CLEAR_PIECES[round % PERFECT_CLEAR_PIECES.len()], 0),
            Theme::Combo => (COMBO_PIECES[round % COMBO_PIECES.len()], 0),
            Theme::Dig => (DIG_PIECES[round % DIG_PIECES.len()], 0),
        };
        Self { theme, pieces, lines, has_hold: round % 2 == 1 }
    }

    /// The task of doing what the bot did in `turns`, if that was something of this kind.
    ///
    /// With hold, the pieces come as they were dealt. Without, they come as the bot placed them.
    pub fn task(self, rules: &Rules, turns: &[Turn]) -> Option<Task> {
        let objective = self.objective(turns)?;
        let first = turns.first()?;
        if !(1..=MOST_ROWS).contains(&first.field.board().height()) {
            return None;
        }
        let letter = |kind| rules.piece(kind).letter();
        let mut task = Task::new(&[], "", objective);
        task.board = first.field.picture(rules);
        task.pieces = turns.len();
        if self.has_hold {
            task.hold = Some(letter(first.hold?));
            task.queue = turns.iter().map(|turn| letter(turn.falling)).collect();
        } else {
            task.queue = turns.iter().map(|turn| letter(turn.lock.piece.kind())).collect();
        }
        Some(task)
    }

    fn objective(self, turns: &[Turn]) -> Option<Objective> {
        let last = turns.last()?.lock;
        match self.theme {
            Theme::TSpin if last.spin == Spin::Full && last.rows.len() == self.lines => {
                Some(Objective::TSpin(self.lines))
            }
            Theme::PerfectClear if last.perfect => Some(Objective::PerfectClear),
            Theme::Combo if usize::from(last.chain.combo) >= turns.len() => {
                Some(Objective::Combo(turns.len() as u8))
            }
            Theme::Dig if last.garbage_rows > 0 => {
                Some(Objective::Dig(turns.iter().map(|turn| turn.lock.garbage_rows).sum()))
            }
            _ => None,
        }
    }
}
