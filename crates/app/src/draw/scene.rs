//! How far a game has come, for the landscape and the music.

use linefall_engine::Game;
use linefall_engine::family::Family;
use linefall_engine::family::arcade::LAST_LEVEL;

use super::seat::is_in_danger;
use crate::settings::TUNE;
use crate::state::State;
use crate::view::{Music, Tune};

/// Night falls after as many lines as a marathon has.
const LINES_TO_NIGHT: f32 = 150.0;

/// From 0 at dawn to 1 at night.
pub fn journey(game: &Game) -> f32 {
    if matches!(game.rules().family(), Family::Arcade(_)) {
        return game.level() as f32 / LAST_LEVEL as f32;
    }
    // A game that starts at a high level starts later in the day.
    let lines = game.lines().max(game.level().saturating_sub(1) * 10);
    (lines as f32 / LINES_TO_NIGHT).min(1.0)
}

/// The music for `game`, in a mode whose own tune is `tune`.
pub fn music(game: &Game, tune: Tune, state: &State) -> Music {
    let progress = match game.goal().lines() {
        Some(goal) => game.lines() as f32 / goal as f32,
        None => journey(game),
    };
    Music {
        tune: state.settings.choice(TUNE).unwrap_or(tune),
        // The first layers come early, since most games end long before night.
        layers: ((progress.sqrt() * 4.0) as u8).min(3),
        danger: is_in_danger(game),
    }
}
