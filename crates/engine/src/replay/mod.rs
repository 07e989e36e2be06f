//! Recorded games: making them, moving about in them, and storing them.
//!
//! A [`Recording`] is what was played. A [`Timeline`] plays one, or makes one, and can show any
//! moment of it. A [`Replay`] is the file: recordings, with checksums and a note.
//!
//! ```
//! use linefall_engine::replay::{Note, Replay, Timeline};
//! use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
//!
//! let mut timeline = Timeline::new(&Rules::builtin("modern")?, &Setup::default())?;
//! timeline.apply(Time::from_millis(400), Input::Press(Button::HardDrop), &mut Log::new());
//! let bytes = Replay::new(Note::default(), &[&timeline]).to_bytes();
//!
//! let again = Replay::from_bytes(&bytes)?.verify()?;
//! assert_eq!(again[0].game(), timeline.game());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checksum;
mod format;
mod inputs;
mod timeline;

pub use checksum::checksum;
use serde::{Deserialize, Serialize};
pub use timeline::{Moment, Placed, Timeline};

use crate::{Game, Input, Outcome, Rules, RulesError, Setup, SetupError, Time, limits};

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

/// What a replay says about itself. None of it changes how it plays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// When it was played, in milliseconds since 1970 began in UTC.
    pub played_at: u64,
    /// The name of its mode.
    pub mode: String,
    /// Whether it was played with undo, hints or other help.
    pub assisted: bool,
    /// Who played each board, where that matters.
    pub players: Vec<String>,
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

/// Why a replay cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// It is some other kind of file.
    #[error("this is not a Linefall replay")]
    NotAReplay,
    /// It was made by a later release.
    #[error("this replay was made by a newer version of Linefall")]
    Newer,
    /// It is cut short or changed.
    #[error("this replay is damaged or cut short")]
    Damaged,
    /// It is past one of the [`limits`].
    #[error(
        "this replay is past the limit of {} MB unpacked, {} inputs or 24 hours",
        limits::REPLAY_BYTES >> 20,
        limits::INPUTS
    )]
    TooLarge,
    /// The rules in it are wrong.
    #[error("the rules in this replay are wrong: {0}")]
    Rules(#[from] RulesError),
    /// Its starting point does not suit its rules.
    #[error("this replay cannot start: {0}")]
    Setup(#[from] SetupError),
    /// Playing it again does not give what it says.
    #[error("this replay does not play as recorded: it differs by piece {piece}")]
    Diverged {
        /// The first piece at which a checksum or the result differs.
        piece: usize,
    },
}

/// A stored game: one board, or two that played each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// What it says about itself.
    pub note: Note,
    /// Its boards. One that was read from bytes has one or two.
    pub tracks: Vec<Track>,
}

impl Replay {
    /// A replay of `timelines` as they stand.
    pub fn new(note: Note, timelines: &[&Timeline]) -> Self {
        let track = |timeline: &&Timeline| Track {
            recording: timeline.recording().clone(),
            tally: Tally::of(timeline.game()),
            checksums: timeline.checksums(),
        };
        Self { note, tracks: timelines.iter().map(track).collect() }
    }

    /// Plays every board again, and checks each checksum and the result.
    pub fn verify(&self) -> Result<Vec<Timeline>, ReplayError> {
        let verify = |track: &Track| {
            let timeline = Timeline::play(&track.recording)?;
            let found = timeline.checksums();
            if found == track.checksums && Tally::of(timeline.game()) == track.tally {
                return Ok(timeline);
            }
            let agreed = found.iter().zip(&track.checksums).take_while(|(a, b)| a == b).count();
            let piece = ((agreed + 1) * timeline::PIECES_A_CHECKSUM).min(timeline.placed().len());
            Err(ReplayError::Diverged { piece })
        };
        self.tracks.iter().map(verify).collect()
    }
}
