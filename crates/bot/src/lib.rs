//! Move generation, search and analysis on top of the Linefall engine.

pub mod classic;
pub mod moves;
mod search;
mod sight;

pub use search::{Aim, Bot, Budget, Ranked, Thought};
pub use sight::{Choice, Pose, Sight};
pub mod solver;
