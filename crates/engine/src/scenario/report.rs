//! The answer to a scenario.

use serde::Serialize;

use super::{count_at, is_console, is_default};
use crate::family::console::MOST_SCORE;
use crate::family::continuous::Spin;
use crate::{Game, Lock, Log, Piece, Rules, limits};

/// A piece, in a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PieceReport {
    /// Its letter.
    pub kind: char,
    /// Its cells as `[x, y]`, sorted.
    pub cells: Vec<[i8; 2]>,
}

impl PieceReport {
    /// Describes `piece`.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// # use linefall_engine::scenario::PieceReport;
    /// let rules = Rules::builtin("modern")?;
    /// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
    /// let report = PieceReport::new(rules.board().dropped(o), &rules);
    /// assert_eq!(report.cells, [[4, 0], [4, 1], [5, 0], [5, 1]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(piece: Piece, rules: &Rules) -> Self {
        let mut cells: Vec<_> = piece.cells().map(|cell| [cell.x, cell.y]).collect();
        cells.sort_unstable();
        Self { kind: rules.piece(piece.kind()).letter(), cells }
    }
}

/// A piece written to the board, in a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LockReport {
    /// The frame, or the first millisecond by which it had happened.
    pub at: u64,
    /// The piece.
    #[serde(flatten)]
    pub piece: PieceReport,
    /// The rows that it filled.
    pub lines: u8,
    /// Its spin.
    pub spin: Spin,
    /// All the rows that it sent, before cancelling.
    pub attack: u16,
}

/// The answer to a [`Scenario`](super::Scenario).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    /// Rows, from the highest that is not empty down to the floor.
    pub board: Vec<String>,
    /// The falling piece.
    pub piece: Option<PieceReport>,
    /// The held piece.
    pub hold: Option<char>,
    /// The letters of the previews.
    pub next: String,
    /// The score. In a console ruleset it stops at 999,999, as the console's digits do.
    pub score: u64,
    /// The rows removed.
    pub lines: u32,
    /// The level.
    pub level: u32,
    /// The grade, in rulesets that have them.
    #[serde(skip_serializing_if = "is_default")]
    pub grade: Option<String>,
    /// Whether the game has ended, won or lost.
    pub over: bool,
    /// Every piece written to the board.
    pub locks: Vec<LockReport>,
}

impl Report {
    /// Describes `game`, with the locks in `log`.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// # use linefall_engine::scenario::Report;
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[], "I"))?;
    /// let mut log = Log::new();
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut log);
    /// let report = Report::new(&game, &log);
    /// assert_eq!(report.board, ["...####..."]);
    /// assert_eq!(report.locks[0].piece.kind, 'I');
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(game: &Game, log: &Log) -> Self {
        let rules = game.rules();
        let letter = |kind| rules.piece(kind).letter();
        let lock = |lock: &Lock| LockReport {
            at: count_at(rules, lock.at),
            piece: PieceReport::new(lock.piece, rules),
            lines: lock.rows.len(),
            spin: lock.spin,
            attack: lock.attack,
        };
        let rows = if is_console(rules) { rules.rows() } else { limits::ROWS };
        Self {
            board: game.board().picture(rows),
            piece: game.piece().map(|piece| PieceReport::new(piece, rules)),
            hold: game.hold().map(letter),
            next: game.previews().map(letter).collect(),
            score: if is_console(rules) { game.score().min(MOST_SCORE) } else { game.score() },
            lines: game.lines(),
            level: game.level(),
            grade: game.progress().map(|progress| progress.grade.into()),
            over: game.is_over(),
            locks: log.locks().map(lock).collect(),
        }
    }
}
