//! The identity of a game.

use std::fmt;
use std::hash::Hasher;
use std::str::FromStr;

use fnv::FnvHasher;
use linefall_engine::Input;
use linefall_engine::replay::{Note, Replay};
use serde::{Deserialize, Serialize};

use super::rules_key;

/// Names a game from its first piece on, on every device. Earlier games sort first.
///
/// ```
/// use linefall_app::store::GameId;
///
/// let id: GameId = "1700000000000-00000000000000ff".parse()?;
/// assert_eq!(id.played_at, 1_700_000_000_000);
/// assert_eq!(id.to_string(), "1700000000000-00000000000000ff");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId {
    /// When the game began, in milliseconds since 1970 began in UTC.
    pub played_at: u64,
    /// Tells apart the games that began in one millisecond.
    #[serde(with = "postcard::fixint::le")]
    number: u64,
}

impl GameId {
    /// The id of `replay`.
    pub fn of(replay: &Replay) -> Self {
        let note = &replay.note;
        if note.id != 0 && !began_in_version_1(replay) {
            return Self::of_note(note);
        }
        // Programs write replays with a blank note. Only what was played tells those apart.
        if note.played_at == 0 {
            return Self::of_contents(replay);
        }
        // With no random number, how the game began stands for one.
        let mut hasher = FnvHasher::default();
        hasher.write(note.mode.as_bytes());
        for track in &replay.tracks {
            hasher.write(rules_key(&track.recording.rules).as_bytes());
            hasher.write(&track.recording.setup.seed.to_le_bytes());
        }
        Self { played_at: note.played_at, number: hasher.finish() }
    }

    /// The id of a new game, whose note has a date and a random id.
    pub fn of_note(note: &Note) -> Self {
        Self { played_at: note.played_at, number: note.id }
    }

    /// The id that release 0.1 gave `replay`, if the game began there.
    pub(super) fn first_of(replay: &Replay) -> Option<Self> {
        if began_in_version_1(replay) { Some(Self::of_contents(replay)) } else { None }
    }

    /// A hash of what was played. Release 0.1 named games so, and so it must not change.
    fn of_contents(replay: &Replay) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(&[replay.note.assisted.into()]);
        for track in &replay.tracks {
            let recording = &track.recording;
            hasher.write(rules_key(&recording.rules).as_bytes());
            hasher.write(&recording.setup.seed.to_le_bytes());
            hasher.write(&recording.end.millis().to_le_bytes());
            for checksum in &track.checksums {
                hasher.write(&checksum.to_le_bytes());
            }
            for stamped in &recording.inputs {
                hasher.write(&stamped.millis.to_le_bytes());
                hasher.write(&match stamped.input {
                    Input::Press(button) => [0, button as u8],
                    Input::Release(button) => [1, button as u8],
                    Input::Garbage(rows) => [2, rows],
                    // That release had none, and the checksums tell such games apart.
                    Input::Place(_) => [3, 0],
                });
            }
        }
        Self { played_at: replay.note.played_at, number: hasher.finish() }
    }
}

/// A version 1 replay has no id, so reading one puts its first board's seed in that place.
fn began_in_version_1(replay: &Replay) -> bool {
    replay.tracks.first().is_some_and(|track| track.recording.setup.seed == replay.note.id)
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:016x}", self.played_at, self.number)
    }
}

/// Why some text gives no [`GameId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not the id of a game")]
pub struct NotAGameId;

impl FromStr for GameId {
    type Err = NotAGameId;

    fn from_str(text: &str) -> Result<Self, NotAGameId> {
        let (played_at, number) = text.split_once('-').ok_or(NotAGameId)?;
        Ok(Self {
            played_at: played_at.parse().map_err(|_| NotAGameId)?,
            number: u64::from_str_radix(number, 16).map_err(|_| NotAGameId)?,
        })
    }
}
