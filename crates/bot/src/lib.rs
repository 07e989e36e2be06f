//! Move generation, search and analysis on top of the Linefall engine.

pub mod classic;
pub mod course;
pub mod duel;
pub mod finesse;
mod learning;
pub mod moves;
pub mod nes;
pub mod openers;
mod pilot;
pub mod puzzles;
pub mod review;
mod search;
mod sight;
pub mod solver;
pub mod tbp;
pub mod tune;

pub use pilot::{Pilot, Strength, think};
pub use search::{Aim, Bot, Budget, Ranked, Thought, Weights, WeightsError};
pub use sight::{Choice, Pose, Sight};
