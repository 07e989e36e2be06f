//! The sizes and times that both ends rely on.

use linefall_engine::Time;

/// The most boards in a room's match.
pub const PLAYERS: usize = 8;
/// The most players, bots and spectators in a room.
pub const MEMBERS: usize = 40;
/// The most characters in a name.
pub const NAME: usize = 20;
/// The most rounds that a match can take to win.
pub const FIRST_TO: u8 = 9;
/// The most bytes in a message to the server.
pub const MESSAGE_BYTES: usize = 256 << 10;
/// The most steps in a batch.
pub const STEPS: usize = 256;
/// The most bytes in a replay that is posted to a leaderboard.
pub const POST_BYTES: usize = 128 << 10;

/// The longest that a client keeps a press, or a change to its board, before it sends it.
pub const BATCH: Time = Time::from_millis(50);
/// How often a client reports a board on which nothing has moved.
pub const HEARTBEAT: Time = Time::from_millis(500);
/// How far a board's clock may be ahead of the server's.
pub const AHEAD: Time = Time::from_millis(1000);
/// How far a board's clock may be behind the server's, and how long an attack may go
/// unacknowledged.
pub const BEHIND: Time = Time::from_millis(3000);
/// How often a room pings its clients.
pub const PING: Time = Time::from_millis(2000);
/// How long a line may be silent before either end takes it for cut.
pub const SILENCE: Time = Time::from_millis(7000);
/// How long a player who is cut off keeps their board.
pub const COMEBACK: Time = Time::from_millis(30_000);
/// How long a member who is cut off keeps their place in the room.
pub const ABSENCE: Time = Time::from_millis(300_000);
