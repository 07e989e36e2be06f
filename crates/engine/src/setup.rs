//! Everything that a game starts from, apart from its rules.

use serde::{Deserialize, Serialize};

use crate::deal::Dealt;
use crate::family::Family;
use crate::{BoardError, Buttons, Game, Handling, Piece, Rules, Time, limits};

/// What ends a game, beyond its ruleset's own ending.
///
/// ```
/// # use linefall_engine::{Game, Goal, Rules, Setup};
/// let rules = Rules::builtin("modern")?;
/// let setup = Setup { goal: Goal::Dig(5), ..Setup::default() };
/// assert_eq!(Game::new(&rules, &setup)?.board().height(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Replays store a variant's place, so new ones go last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// The ruleset's own game.
    #[default]
    Endless,
    /// Clear this many lines.
    Lines(u16),
    /// Play for this many seconds.
    Seconds(u16),
    /// Clear this many garbage rows.
    Dig(u8),
    /// Garbage rises, ever faster.
    Survival,
    /// No gravity, and a full board is swept away.
    Zen,
    /// The console's type B: 25 lines over garbage of this height, 0 to 5.
    TypeB(u8),
    /// As `Lines`, but a continuous ruleset stays at the level at which it starts.
    Sprint(u16),
    /// Clear this many rows of garbage in all. The board is topped up to nine rows after a piece
    /// that clears nothing, and to four after one that clears; a short field has fewer.
    Cheese(u16),
    /// As `Cheese`, topped up for ever.
    EndlessCheese,
}

impl Goal {
    /// The lines that win, if lines do.
    ///
    /// ```
    /// # use linefall_engine::Goal;
    /// assert_eq!(Goal::Sprint(40).lines(), Some(40));
    /// assert_eq!(Goal::Zen.lines(), None);
    /// ```
    pub fn lines(self) -> Option<u32> {
        match self {
            Self::Lines(lines) | Self::Sprint(lines) => Some(lines.into()),
            Self::TypeB(_) => Some(25),
            _ => None,
        }
    }

    /// When the game ends, if nothing else ends it.
    ///
    /// ```
    /// # use linefall_engine::{Goal, Time};
    /// assert_eq!(Goal::Seconds(120).time_limit(), Time::from_millis(120_000));
    /// ```
    pub fn time_limit(self) -> Time {
        match self {
            Self::Seconds(seconds) => Time::from_millis(u64::from(seconds) * 1000),
            _ => limits::GAME,
        }
    }

    /// Whether a game of `rules` can have this goal.
    ///
    /// ```
    /// # use linefall_engine::{Goal, Rules};
    /// assert!(!Goal::Zen.suits(&Rules::builtin("nes")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn suits(self, rules: &Rules) -> bool {
        match self {
            Self::Endless => true,
            Self::Lines(count) | Self::Sprint(count) | Self::Seconds(count) => count > 0,
            Self::Cheese(rows) => rows > 0 && Self::Dig(1).suits(rules),
            Self::EndlessCheese => Self::Dig(1).suits(rules),
            Self::Dig(rows) => rows > 0 && usize::from(rows) + 4 <= rules.rows(),
            Self::Survival | Self::Zen => matches!(rules.family(), Family::Continuous(_)),
            Self::TypeB(height) => {
                height <= 5 && matches!(rules.family(), Family::Console(_)) && rules.rows() >= 16
            }
        }
    }
}

/// The state in which the console leaves its menus.
///
/// ```
/// # use linefall_engine::{ConsoleStart, Game, Rules, Setup};
/// let rules = Rules::builtin("nes")?;
/// let console = ConsoleStart { generator: Some(0x1234), phase: 0 };
/// let first = |seed| Game::new(&rules, &Setup { seed, console, ..Setup::default() });
/// assert_eq!(first(1)?.piece(), first(2)?.piece());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConsoleStart {
    /// The 16-bit generator. Without it, the seed says how many steps it is past power-on.
    pub generator: Option<u16>,
    /// The frame count, modulo 4.
    pub phase: u8,
}

/// A game's starting point. [`Game::new`](crate::Game::new) checks it against the rules.
///
/// ```
/// # use linefall_engine::{Game, Rules, Setup};
/// let rules = Rules::builtin("modern")?;
/// let setup = Setup { seed: 7, ..Setup::default() };
/// assert_eq!(Game::new(&rules, &setup)?, Game::new(&rules, &setup)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// Decides the pieces and the garbage.
    pub seed: u64,
    /// The level to start at, if not the ruleset's first.
    pub level: Option<u32>,
    /// What ends the game.
    pub goal: Goal,
    /// The player's handling.
    pub handling: Handling,
    /// Buttons that are already down. A direction among them starts charged.
    pub held: Buttons,
    /// Rows as [`Field::parse`](crate::Field::parse) reads them.
    pub board: Vec<String>,
    /// The letters of the first pieces. The randomizer deals after them.
    pub queue: String,
    /// The picture in which each piece of `queue` starts; 0 for any left out.
    pub rotations: Vec<u8>,
    /// The letter of a piece that starts in hold.
    pub hold: Option<char>,
    /// For console rulesets only.
    pub console: ConsoleStart,
    /// Where [timing picks the pieces](Rules::deals_by_timing): the seed alone picks them instead,
    /// with the same odds.
    pub piece_set: bool,
    /// For console rulesets only: the lines that count as already cleared. The level is the one
    /// that they would have led to.
    pub lines: u16,
    /// For console rulesets only: the score stops at 999,999, as it did in version 1 replays.
    pub capped_score: bool,
    /// Whether the game is played in turns, as bots play: each piece waits where it appears until
    /// it is [placed](crate::Input::Place), and no button does anything.
    pub in_turns: bool,
}

/// Why a [`Setup`] does not suit its rules.
///
/// ```
/// # use linefall_engine::{Game, Rules, Setup};
/// let rules = Rules::builtin("modern")?;
/// let error = Game::new(&rules, &Setup::position(&[], "Q")).unwrap_err();
/// assert_eq!(error.to_string(), "'Q' is not a piece; these rules have IJLOSTZ");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// The board's picture is wrong.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A letter names no piece.
    #[error("{found:?} is not a piece; these rules have {letters}")]
    Piece {
        /// The letter given.
        found: char,
        /// The ruleset's letters.
        letters: String,
    },
    /// A piece has no such picture.
    #[error("{letter} has no rotation {rotation}; rotations count from 0")]
    Rotation {
        /// The piece.
        letter: char,
        /// The picture asked for.
        rotation: u8,
    },
    /// The queue is past the limit.
    #[error("the queue is longer than the limit of {} pieces", limits::PIECES)]
    Queue,
    /// The level is outside the ruleset's range.
    #[error("level {level} is not one to start at; these rules have {first} to {last}")]
    Level {
        /// The level given.
        level: u32,
        /// The lowest allowed.
        first: u32,
        /// The highest allowed.
        last: u32,
    },
    /// The lines already cleared would meet the goal.
    #[error("a game that starts at {0} lines has already met its goal")]
    Lines(u16),
    /// The goal cannot be played under these rules.
    #[error("the goal {0:?} cannot be played under these rules")]
    Goal(Goal),
}

impl Setup {
    /// A setup that starts from `board`, top row first, and deals `queue` first.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[
    ///     "#.........",
    ///     "###....###",
    /// ], "I"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(game.field().picture(&rules), ["#........."]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(board: &[&str], queue: &str) -> Self {
        let board = board.iter().map(|&row| row.into()).collect();
        Self { board, queue: queue.into(), ..Self::default() }
    }

    /// A setup that starts from what can be seen of `game`: its field, its hold and its pieces.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let setup = Setup::position(&["###......."], "TIOSZJ");
    /// assert_eq!(Setup::at(&Game::new(&Rules::builtin("modern")?, &setup)?), setup);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn at(game: &Game) -> Self {
        let rules = game.rules();
        let letter = |kind| rules.piece(kind).letter();
        let falling = game.piece().map(Piece::kind);
        Self {
            board: game.field().picture(rules),
            queue: falling.into_iter().chain(game.previews()).map(letter).collect(),
            hold: game.hold().map(letter),
            ..Self::default()
        }
    }

    pub(crate) fn checked_level(&self, rules: &Rules) -> Result<u32, SetupError> {
        let (first, last) = rules.family().levels().into_inner();
        let level = self.level.unwrap_or(first);
        if level < first || level > last {
            return Err(SetupError::Level { level, first, last });
        }
        Ok(level)
    }

    pub(crate) fn checked_queue(&self, rules: &Rules) -> Result<Vec<Dealt>, SetupError> {
        if self.queue.len() > limits::PIECES {
            return Err(SetupError::Queue);
        }
        let mut queue = Vec::new();
        for (index, kind) in rules.queue(&self.queue)?.into_iter().enumerate() {
            let piece = rules.piece(kind);
            let rotation = self.rotations.get(index).copied().unwrap_or(0);
            if usize::from(rotation) >= piece.pictures().len() {
                return Err(SetupError::Rotation { letter: piece.letter(), rotation });
            }
            queue.push(Dealt { kind, rotation });
        }
        Ok(queue)
    }
}
