//! The player's best game, played along with the present one.

use linefall_engine::replay::Timeline;
use linefall_engine::{Game, Time};

use super::Playback;
use crate::modes::Measure;
use crate::view::Figure;

pub struct Rival {
    playback: Playback,
    measure: Measure,
    /// In a race, how the two stood when the present game last cleared a row.
    time_gap: Option<Figure>,
    /// The present game's progress then.
    progress: u32,
}

impl Rival {
    pub fn new(best: Timeline, measure: Measure) -> Self {
        Self { playback: Playback::new(best), measure, time_gap: None, progress: 0 }
    }

    /// Keeps up with `game`.
    pub fn follow(&mut self, game: &Game) {
        self.playback.play_to(game.now());
        let progress = progress(game);
        if self.measure == Measure::Fastest && progress != self.progress {
            self.progress = progress;
            let theirs = self.time_to_reach(progress, game.garbage_left().is_some());
            self.time_gap = theirs.map(|it| self.measure.gap(game.now().millis(), it.millis()));
        }
    }

    /// How far `game` is ahead of the best, or behind it.
    pub fn figure(&self, game: &Game) -> Option<Figure> {
        let value = |game: &Game| match self.measure {
            Measure::Score => Some(game.score()),
            Measure::Lines | Measure::Dug => Some(progress(game).into()),
            _ => None,
        };
        match (value(game), value(self.playback.game())) {
            (Some(ours), Some(theirs)) => Some(self.measure.gap(ours, theirs)),
            _ => self.time_gap.clone(),
        }
    }

    fn time_to_reach(&self, progress: u32, is_dig: bool) -> Option<Time> {
        let mut reached = 0;
        for placed in self.playback.timeline().placed() {
            let lock = placed.lock;
            reached += u32::from(if is_dig { lock.garbage_rows } else { lock.rows.len() });
            if reached >= progress {
                return Some(lock.at);
            }
        }
        None
    }
}

/// The rows that count towards the goal.
fn progress(game: &Game) -> u32 {
    let is_dig =
        game.garbage_left().is_some() || game.goal() == linefall_engine::Goal::EndlessCheese;
    if is_dig { game.stats().garbage_cleared } else { game.lines() }
}
