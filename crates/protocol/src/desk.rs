//! The server's desk, which gives out rooms and keeps the leaderboards.
//!
//! A socket to the desk carries one [`Request`] and one [`Answer`], and then closes.

use serde::{Deserialize, Serialize};

use crate::{Refusal, ReplayBytes, RoomCode};

/// What a client asks of the desk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// A code for a new room.
    NewRoom,
    /// The same, shared with the next client that asks this. The answer waits until one does.
    Pair,
    /// The best entries of the leaderboard that has this name.
    Leaderboard(String),
    /// Enters a game on the leaderboard that it belongs to.
    Post {
        /// The name to show.
        name: String,
        /// The game.
        replay: ReplayBytes,
    },
    /// The game of the entry that has this id.
    Replay(i64),
}

/// What the desk answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// The room comes to exist when someone joins it with `create`.
    Room(RoomCode),
    /// The best entry of each name, best first.
    Leaderboard(Vec<Entry>),
    /// The game was played, and is stored.
    Posted {
        /// The leaderboard that it is on.
        leaderboard: String,
        /// Where its name stands there, from 1.
        place: u32,
    },
    /// An entry's game.
    Replay(ReplayBytes),
    /// The request was understood but cannot be met, and this sentence says why.
    Declined(String),
    /// The request was not served.
    Refused(Refusal),
}

/// One line of a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// What to ask for its game by.
    pub id: i64,
    /// The name that it was posted under.
    pub name: String,
    /// Its result, in the mode's measure. Times are in milliseconds.
    pub value: u64,
    /// When it was posted, in milliseconds since 1970 began in UTC.
    pub posted_at: u64,
}

/// Where a game belongs among the leaderboards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    /// The leaderboard's name, such as `modern/sprint`.
    pub leaderboard: String,
    /// The game's result, in the mode's measure.
    pub value: u64,
    /// Whether the least value is the best, as a time is.
    pub least_wins: bool,
}
