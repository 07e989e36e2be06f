//! The sizes past which input is refused. All are far above real use.

use crate::Time;

/// The most columns of a board.
pub const COLUMNS: usize = 16;
/// The rows that a board stores, visible and hidden together.
pub const ROWS: usize = 40;
/// The most visible rows.
pub const VISIBLE_ROWS: usize = 32;
/// The longest side of a piece's grid.
pub const GRID: usize = 5;
/// The most kinds of piece in a ruleset.
pub const KINDS: usize = 32;
/// The most previews.
pub const PREVIEWS: usize = 7;
/// The most bytes in a rules file.
pub const RULES_BYTES: usize = 64 << 10;
/// The most pieces in a game. It ends there.
pub const PIECES: usize = 500_000;
/// The most inputs in a recording.
pub const INPUTS: usize = 2_000_000;
/// The longest game: 24 hours. It ends there.
pub const GAME: Time = Time::from_millis(24 * 60 * 60 * 1000);
/// The most bytes in a replay file, and in any one part of it once unpacked.
pub const REPLAY_BYTES: usize = 16 << 20;
/// The most boards in a replay.
pub const BOARDS: usize = 16;
/// The most characters in the name of a player, a mode or an option.
pub const NAME: usize = 40;
/// The most options of a mode.
pub const OPTIONS: usize = 16;
/// The most characters in an option's value.
pub const OPTION: usize = 200;
/// The most pages in a fumen.
pub const FUMEN_PAGES: usize = 20_000;
/// The most bytes in a fumen.
pub const FUMEN_BYTES: usize = 4 << 20;
