//! What Linefall's front ends share. It has no clock and does no I/O of its own.

mod cue;
pub mod link;
pub mod store;

pub use cue::Cue;
