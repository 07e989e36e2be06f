//! The browser's services, each behind a small API that knows nothing of the game's screens.
//!
//! The page itself, and its worker, are the two binaries beside this library.

mod database;
mod locks;
mod pads;
mod sound;
mod storage;
mod update;
mod worker;

pub use pads::Pads;
pub use sound::Speaker;
pub use storage::Storage;
pub use update::Updates;
pub use worker::Workers;
