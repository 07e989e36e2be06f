//! Move generation, search and analysis on top of the Linefall engine.

pub mod moves;
