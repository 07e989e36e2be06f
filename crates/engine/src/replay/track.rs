//! One board's part of a replay.

use serde::{Deserialize, Serialize};

use super::timeline::PIECES_A_CHECKSUM;
use super::{ReplayError, Timeline};
use crate::{Game, Input, Outcome, Rules, Setup, Time};

/// An input, and the millisecond at which it was applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamped {
    /// Milliseconds from the start of the game.
    pub millis: u32,
    /// What happened.
    pub input: Input,
}

impl Stamped {
    /// When it was applied.
    pub fn at(self) -> Time {
        Time::from_millis(self.millis.into())
    }
}

/// Everything that is needed to play one board's game again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    /// The rules.
    pub rules: Rules,
    /// The starting point.
    pub setup: Setup,
    /// What happened, in order.
    pub inputs: Vec<Stamped>,
    /// When the recording stops.
    pub end: Time,
}

/// How a board's game stood at the end of its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// How it ended, unless the player ended it.
    pub outcome: Option<Outcome>,
    /// The game's clock, in milliseconds.
    pub millis: u32,
    /// The score.
    pub score: u64,
    /// The rows removed.
    pub lines: u32,
    /// The level.
    pub level: u32,
    /// The pieces placed.
    pub pieces: u32,
}

impl Tally {
    /// How `game` stands.
    pub fn of(game: &Game) -> Self {
        Self {
            outcome: game.outcome(),
            millis: game.now().millis() as u32,
            score: game.score(),
            lines: game.lines(),
            level: game.level(),
            pieces: game.stats().pieces,
        }
    }
}

/// One board of a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    /// What was played.
    pub recording: Recording,
    /// What came of it.
    pub tally: Tally,
    /// As [`Timeline::checksums`] gave them.
    pub checksums: Vec<u32>,
}

impl Track {
    /// The track of `timeline` as it stands.
    pub fn of(timeline: &Timeline) -> Self {
        Self {
            recording: timeline.recording().clone(),
            tally: Tally::of(timeline.game()),
            checksums: timeline.checksums(),
        }
    }

    /// Plays this board again, and checks each checksum and the result.
    ///
    /// ```
    /// use linefall_engine::replay::{Timeline, Track};
    /// use linefall_engine::{Rules, Setup};
    ///
    /// let mut track = Track::of(&Timeline::new(&Rules::builtin("nes")?, &Setup::default())?);
    /// assert!(track.verify().is_ok());
    /// track.tally.score = 999_999;
    /// assert!(track.verify().is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self) -> Result<Timeline, ReplayError> {
        let timeline = Timeline::play(&self.recording)?;
        let found = timeline.checksums();
        if found == self.checksums && Tally::of(timeline.game()) == self.tally {
            return Ok(timeline);
        }
        let pairs = found.iter().zip(&self.checksums);
        let agreed = pairs.take_while(|(found, stored)| found == stored).count();
        let piece = ((agreed + 1) * PIECES_A_CHECKSUM).min(timeline.placed().len());
        Err(ReplayError::Diverged { piece })
    }
}
