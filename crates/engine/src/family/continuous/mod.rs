//! Modern rules: hold, kicks, spins and lock delay, with every input at its own time.

mod autoshift;
mod pressure;
mod scoring;
mod spin;
mod state;
mod survival;

pub use pressure::Pressure;
pub use scoring::{Attack, AttackRules, BySpin, Chain, Clear, ComboRule, Ramp, ScoreRules};
pub use spin::{Spin, SpinRules, Upgrade};
pub(crate) use state::ContinuousState;

use crate::rules::{Table, number, numbers, within};
use crate::{Board, GarbageRules, Piece, Time};

/// The numbers of a continuous ruleset.
///
/// ```
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let modern = rules.continuous().ok_or("not continuous")?;
/// assert_eq!(modern.lock_delay_ms, 500);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Continuous {
    /// Whether there is a hold.
    pub hold: bool,
    /// Whether there are half rotations.
    pub half_turns: bool,
    /// How long a piece rests on the ground before it locks.
    #[serde(deserialize_with = "within::<_, _, 1, 60000>")]
    pub lock_delay_ms: u16,
    /// How many shifts and rotations restart that delay.
    #[serde(deserialize_with = "within::<_, _, 1, 255>")]
    pub lock_resets: u8,
    /// How long hard drop is ignored after a piece locks by itself.
    #[serde(deserialize_with = "number")]
    pub hard_drop_guard_ms: u16,
    /// Whether locking a piece wholly above the field loses the game.
    pub lock_out: bool,
    /// Lines for each new level.
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub lines_a_level: u16,
    /// Microseconds a row, by level from 1.
    #[serde(deserialize_with = "numbers")]
    pub gravity_us: Table<u32>,
    /// Whether any perfect clear keeps back-to-back going.
    pub perfect_clear_is_difficult: bool,
    /// Which rotations are spins.
    pub spins: SpinRules,
    /// The points for clears.
    pub score: ScoreRules,
    /// The rows that clears send.
    pub attack: AttackRules,
    /// When rows from an opponent enter.
    pub garbage: GarbageRules,
}

impl Continuous {
    /// The time that a row's fall takes at `level`.
    ///
    /// ```
    /// # use linefall_engine::{Rules, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let modern = rules.continuous().ok_or("not continuous")?;
    /// assert_eq!(modern.gravity(1), Time::from_millis(1000));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn gravity(&self, level: u32) -> Time {
        Time::from_micros(self.gravity_us.at(level.saturating_sub(1) as usize).max(1).into())
    }

    /// Where a new `piece` comes into play: one row down if that is free. `None` is a block out.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let modern = rules.continuous().ok_or("not continuous")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(modern.entry(t, &rules.board()), Some(t.moved((0, -1))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn entry(&self, piece: Piece, board: &Board) -> Option<Piece> {
        if !board.fits(piece) {
            return None;
        }
        let lower = piece.moved((0, -1));
        Some(if board.fits(lower) { lower } else { piece })
    }

    /// Whether locking `piece` loses the game, on a field of `rows` visible rows.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let modern = rules.continuous().ok_or("not continuous")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert!(modern.locks_out(t, 20));
    /// assert!(!modern.locks_out(t.moved((0, -1)), 20));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn locks_out(&self, piece: Piece, rows: usize) -> bool {
        self.lock_out && piece.bottom() as usize >= rows
    }
}
