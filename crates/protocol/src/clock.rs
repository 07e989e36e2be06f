//! A round's clock, which the server keeps and each client copies.

use linefall_engine::Time;
use serde::{Deserialize, Serialize};

/// What a round's clock shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// Milliseconds of play. It is negative during the first countdown.
    pub millis: i32,
    /// False while the round waits for a player.
    pub running: bool,
}

impl Reading {
    /// The time of play, which is zero until the countdown ends.
    pub fn time(self) -> Time {
        Time::from_millis(self.millis.max(0).unsigned_abs().into())
    }
}

/// A round's clock on one machine.
///
/// ```
/// use linefall_engine::Time;
/// use linefall_protocol::{Clock, Reading};
///
/// let clock = Clock::set(Reading { millis: -3000, running: true }, Time::from_millis(500));
/// assert_eq!(clock.read(Time::from_millis(4000)).millis, 500);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    reading: Reading,
    set_at: Time,
}

impl Clock {
    /// A clock that shows `reading` at this machine's time `now`.
    pub fn set(reading: Reading, now: Time) -> Self {
        Self { reading, set_at: now }
    }

    /// What it shows at this machine's time `now`.
    pub fn read(self, now: Time) -> Reading {
        if !self.reading.running {
            return self.reading;
        }
        let elapsed = i32::try_from((now - self.set_at).millis()).unwrap_or(i32::MAX);
        Reading { millis: self.reading.millis.saturating_add(elapsed), running: true }
    }

    /// The same clock, stopped at `now`.
    #[must_use]
    pub fn stopped(self, now: Time) -> Self {
        Self::set(Reading { running: false, ..self.read(now) }, now)
    }

    /// This machine's time when the clock shows `time`, unless it is stopped.
    pub fn when(self, time: Time) -> Option<Time> {
        let wait =
            time.ceil_millis().millis().saturating_add_signed(-i64::from(self.reading.millis));
        self.reading.running.then(|| self.set_at + Time::from_millis(wait))
    }
}
