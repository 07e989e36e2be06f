//! Keeps the last keys and taps of a game away from the buttons that follow it.

use linefall_engine::Time;

/// Nobody notices that a game has ended sooner than this.
const FIRST_WAIT: Time = Time::from_millis(600);
/// A game key or a tap that comes this soon after the last is part of the same run.
const RUN_GAP: Time = Time::from_millis(350);

#[derive(Debug, Default)]
pub struct Guard {
    until: Time,
}

impl Guard {
    pub fn raise(&mut self, now: Time) {
        self.until = now + FIRST_WAIT;
    }

    pub fn lower(&mut self) {
        self.until = Time::ZERO;
    }

    pub fn is_up(&self, now: Time) -> bool {
        now < self.until
    }

    /// The player is still playing, so the guard stays up until they stop.
    pub fn extend(&mut self, now: Time) {
        self.until = self.until.max(now + RUN_GAP);
    }
}
