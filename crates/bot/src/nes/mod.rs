//! A bot that plays the console's game for score, as a person must.
//!
//! Its [`Hands`] tap at a given rate or move by DAS, and need time to react to the next box. It
//! finds every placement that they reach before the piece locks, tucks and spins included, and
//! judges the stacks with a [`Network`] that a [`Trainer`] has taught from its own play.
//!
//! ```
//! use linefall_bot::nes::{Bot, Hands};
//! use linefall_engine::replay::Timeline;
//! use linefall_engine::{Goal, Outcome, Rules, Setup};
//!
//! let rules = Rules::builtin("nes")?;
//! let bot = Bot::new(&rules, Hands::DAS.reacting_in(18)).ok_or("not the console's game")?;
//! let setup = Setup { level: Some(18), goal: Goal::Lines(10), ..Setup::default() };
//! let mut timeline = Timeline::new(&rules, &setup)?;
//! bot.play(&mut timeline);
//! assert_eq!(timeline.game().outcome(), Some(Outcome::Won));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod hands;
mod inputs;
mod judge;
mod network;
mod play;
mod position;
mod reach;
mod route;
mod stack;
mod stages;
mod train;

pub use bot::{Bot, Decision, Depth, Rated};
pub use hands::Hands;
pub use network::{Network, NetworkError};
pub use position::Position;
pub(crate) use position::console;
pub use route::{Frames, Key};
pub use train::Trainer;
