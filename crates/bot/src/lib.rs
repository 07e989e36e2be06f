//! Move generation, search and analysis on top of the Linefall engine.

pub mod classic;
pub mod finesse;
pub mod moves;
mod pilot;
mod search;
mod sight;

pub use pilot::{Pilot, Strength, think};
pub use search::{Aim, Bot, Budget, Ranked, Thought};
pub use sight::{Choice, Pose, Sight};
pub mod solver;
