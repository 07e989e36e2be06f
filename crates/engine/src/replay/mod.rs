//! Recorded games: making them, moving about in them, and storing them.
//!
//! A [`Recording`] is what was played. A [`Timeline`] plays one, or makes one, and can show any
//! moment of it. A [`Replay`] is the file: a [`Track`] for each board, the [`Round`] that they
//! played, and a [`Note`].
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
mod file;
mod note;
mod round;
mod timeline;
mod track;

pub use checksum::checksum;
pub use note::{Note, Player, PlayerId, Seat, plain_text};
pub use round::Round;
pub use timeline::{Moment, Placed, Timeline};
pub use track::{Recording, Stamped, Tally, Track};

use crate::{Match, RulesError, SetupError, limits};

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
        "this replay is past the limit of {} MB unpacked, {} boards, {} inputs or 24 hours",
        limits::REPLAY_BYTES >> 20,
        limits::BOARDS,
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
    /// The garbage that a board sent or received is not what passed between the boards.
    #[error("this replay does not play as recorded: the garbage of board {} is wrong", seat + 1)]
    Garbage {
        /// The first board for which that is so.
        seat: usize,
    },
    /// The boards do not give the winner that it names.
    #[error("this replay does not play as recorded: its winner is wrong")]
    Verdict,
}

/// A stored game: one board, or several that played one round together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// What it says about itself.
    pub note: Note,
    /// What passed between its boards.
    pub round: Round,
    /// Its boards, by seat. One that was read from bytes has at least one.
    pub tracks: Vec<Track>,
    /// The whole of the earlier game that was raced, if one was.
    pub ghost: Option<Track>,
}

impl Replay {
    /// A replay of a solo game as it stands. [`Match::replay`] makes one of several boards.
    ///
    /// Two timelines are taken for a round of versus whose attacks are not known.
    pub fn new(mut note: Note, timelines: &[&Timeline]) -> Self {
        let tracks: Vec<Track> = timelines.iter().map(|timeline| Track::of(timeline)).collect();
        note.seats.resize(tracks.len(), Seat::default());
        Self { note, round: Round::of_tracks(&tracks), tracks, ghost: None }
    }

    /// Plays every board again, and checks each checksum, the results, and that garbage received
    /// is garbage sent. The ghost is checked too, but is not among the boards that it returns.
    pub fn verify(&self) -> Result<Vec<Timeline>, ReplayError> {
        if let Some(ghost) = &self.ghost {
            ghost.verify()?;
        }
        Ok(Match::from_replay(self)?.into_boards())
    }
}
