//! Settings, games and the journal of the game in play.

mod message;
mod summary;

pub use message::{Change, Progress, Reply, Request, Value};
pub use summary::{Id, Summary};
