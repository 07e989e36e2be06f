//! A game in play: from its countdown to its results.

mod coach;
mod journal;
mod pace;
mod plan;
mod player;
mod results;
mod sandbox;
mod session;
mod view;

use linefall_engine::Rules;
pub use plan::{Company, Plan, start_settings};
pub use sandbox::Sandbox;
pub use session::Session;

use crate::input::Command;

/// What the controls of a game do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// Starts, or goes on after a pause.
    Go,
    /// The same as a bound key.
    Command(Command),
    End,
    Modes,
    Review,
    Watch,
    Challenge,
}

/// As in `Modern · Sprint 40`.
pub fn title(rules: &Rules, mode: &str) -> String {
    format!("{} · {mode}", rules.title())
}
