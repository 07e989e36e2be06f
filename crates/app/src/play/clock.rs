//! The countdown, and the game's clock that follows it.

use linefall_engine::Time;

/// One beat of the countdown.
const BEAT: Time = Time::from_millis(400);

/// Turns the front end's time into a game's.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// The front end's time at which play starts.
    starts_at: Time,
    /// The game's time then.
    from: Time,
}

impl Clock {
    /// A clock that waits for `beats`, and then runs on from the game's time `from`.
    pub fn new(now: Time, beats: u8, from: Time) -> Self {
        Self { starts_at: now + Time::from_millis(BEAT.millis() * u64::from(beats)), from }
    }

    /// The beats that are left. At 0, play has started.
    pub fn beats_left(&self, now: Time) -> u8 {
        (self.starts_at - now).micros().div_ceil(BEAT.micros()) as u8
    }

    /// The front end's time at which fewer than `beats` are left.
    pub fn end_of_beat(&self, beats: u8) -> Time {
        self.starts_at - Time::from_millis(BEAT.millis() * u64::from(beats.saturating_sub(1)))
    }

    pub fn game_time(&self, now: Time) -> Time {
        (self.from + (now - self.starts_at)).round_millis()
    }

    pub fn host_time(&self, game_time: Time) -> Time {
        self.starts_at + (game_time - self.from)
    }
}
