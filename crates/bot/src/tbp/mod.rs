//! The bot protocol (TBP): one JSON object a line, between a front end and a bot.
//!
//! This is its messages, and a [`Follower`] that turns them into a [`Sight`](crate::Sight). Reading
//! and writing the lines is the caller's part.

mod follower;
mod message;

pub use follower::{Follower, OffTheBoard};
pub use message::{FromBot, Info, Letter, Location, Move, Orientation, Randomizer, Start, ToBot};
