//! The integer timeline.

use std::ops::{Add, Sub};

use crate::rules::Numbers;

/// An instant since the start of a game, or a span, in microseconds.
///
/// ```
/// # use linefall_engine::Time;
/// let second = Time::from_millis(1000);
/// assert_eq!(second + second, Time::from_millis(2000));
/// assert_eq!(Time::ZERO - second, Time::ZERO);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// The start of a game.
    pub const ZERO: Self = Self(0);

    /// A time in microseconds.
    ///
    /// ```
    /// # use linefall_engine::Time;
    /// assert_eq!(Time::from_micros(2000), Time::from_millis(2));
    /// ```
    pub const fn from_micros(micros: u64) -> Self {
        Self(micros)
    }

    /// A time in milliseconds.
    ///
    /// ```
    /// # use linefall_engine::Time;
    /// assert_eq!(Time::from_millis(0), Time::ZERO);
    /// ```
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(1000))
    }

    /// The time in microseconds.
    ///
    /// ```
    /// # use linefall_engine::Time;
    /// assert_eq!(Time::from_millis(2).micros(), 2000);
    /// ```
    pub const fn micros(self) -> u64 {
        self.0
    }

    /// The time in whole milliseconds, rounded down.
    ///
    /// ```
    /// # use linefall_engine::Time;
    /// assert_eq!(Time::from_micros(2999).millis(), 2);
    /// ```
    pub const fn millis(self) -> u64 {
        self.0 / 1000
    }

    /// The first whole millisecond at or after this time.
    ///
    /// ```
    /// # use linefall_engine::Time;
    /// assert_eq!(Time::from_micros(2001).ceil_millis(), Time::from_millis(3));
    /// ```
    pub const fn ceil_millis(self) -> Self {
        Self::from_millis(self.0.div_ceil(1000))
    }

    /// The nearest whole millisecond.
    ///
    /// ```
    /// # use linefall_engine::Time;
    /// assert_eq!(Time::from_micros(2499).round_millis(), Time::from_millis(2));
    /// ```
    pub const fn round_millis(self) -> Self {
        Self::from_millis(self.0.saturating_add(500) / 1000)
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, span: Self) -> Self {
        Self(self.0.saturating_add(span.0))
    }
}

/// Stops at zero.
impl Sub for Time {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self(self.0.saturating_sub(earlier.0))
    }
}

/// Frames a second, as an exact ratio.
///
/// A frame's time comes from its number, because adding a rounded period would drift.
///
/// ```
/// use linefall_engine::{Rules, Time};
///
/// let rate = Rules::builtin("flash")?.frame_rate().expect("flash runs in frames");
/// assert_eq!(rate.time_of(20), Time::from_millis(1000));
/// assert_eq!(rate.frame_at(Time::from_millis(1049)), 20);
/// # Ok::<(), linefall_engine::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "Numbers<u32, 2>")]
pub struct FrameRate {
    frames: u64,
    micros: u64,
}

impl FrameRate {
    /// When frame number `frame` runs. The first is number 1.
    ///
    /// ```
    /// # use linefall_engine::{FrameRate, Time};
    /// assert_eq!(FrameRate::try_from([60, 1])?.time_of(1), Time::from_micros(16_667));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn time_of(self, frame: u64) -> Time {
        let micros = (u128::from(frame) * u128::from(self.micros)).div_ceil(self.frames.into());
        Time(micros.try_into().unwrap_or(u64::MAX))
    }

    /// The last frame that has run by `time`.
    ///
    /// ```
    /// # use linefall_engine::{FrameRate, Time};
    /// assert_eq!(FrameRate::try_from([60, 1])?.frame_at(Time::from_millis(1000)), 60);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn frame_at(self, time: Time) -> u64 {
        (u128::from(time.0) * u128::from(self.frames) / u128::from(self.micros)) as u64
    }
}

impl TryFrom<Numbers<u32, 2>> for FrameRate {
    type Error = &'static str;

    fn try_from(ratio: Numbers<u32, 2>) -> Result<Self, Self::Error> {
        ratio.0.try_into()
    }
}

impl TryFrom<[u32; 2]> for FrameRate {
    type Error = &'static str;

    fn try_from(ratio: [u32; 2]) -> Result<Self, Self::Error> {
        let [frames, seconds] = ratio.map(u64::from);
        if seconds == 0 || !(seconds..=240 * seconds).contains(&frames) {
            return Err("a rate is [frames, seconds], from 1 to 240 frames a second");
        }
        Ok(Self { frames, micros: seconds * 1_000_000 })
    }
}
