//! Games in motion, with no screen around them: played live, or played back.

mod clock;
mod coach;
mod driver;
mod finesse;
mod journal;
mod judging;
mod line_up;
mod playback;
mod rival;
mod sandbox;
mod session;
mod task_board;

pub use clock::Clock;
pub use coach::Coach;
pub use driver::Driver;
pub use finesse::{FinesseCount, note_taken_back, taken_back};
pub use journal::Journal;
pub use judging::{FEWEST_PIECES, Judging, one_piece, shows_habits};
pub use playback::Playback;
pub use rival::Rival;
pub use sandbox::Sandbox;
pub use session::Session;
pub use task_board::TaskBoard;
