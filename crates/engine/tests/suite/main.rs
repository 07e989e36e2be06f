//! The engine's tests, in one binary so that it is linked once.
//!
//! Start with `flash` and `smooth`, which follow the two articles.

mod bench;
mod conformance;
mod events;
mod flash;
mod fumen;
mod goals;
mod golden;
mod joins;
mod master;
mod matches;
mod modern;
mod nes;
mod nes_kit;
mod properties;
mod replay;
mod rules_files;
mod scenario;
mod smooth;
mod support;
mod turns;
mod versions;
