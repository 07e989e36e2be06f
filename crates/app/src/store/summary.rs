//! What the history knows of a game without reading it.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;
use linefall_engine::replay::{Replay, Tally};
use linefall_engine::{Goal, Input, Rules};
use serde::{Deserialize, Serialize};

/// Names a game by when and how it was played, so it is the same on every device.
/// Earlier games sort first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id {
    played_at: u64,
    hash: [u8; 8],
}

impl Id {
    /// The id of `replay`.
    pub fn of(replay: &Replay) -> Self {
        // The file's bytes would not do, as they depend on the version of the compressor.
        let mut hasher = FnvHasher::default();
        hasher.write(&[replay.note.assisted.into()]);
        for track in &replay.tracks {
            let recording = &track.recording;
            hasher.write(Summary::rules_key(&recording.rules).as_bytes());
            hasher.write(&recording.setup.seed.to_le_bytes());
            hasher.write(&recording.end.millis().to_le_bytes());
            track.checksums.iter().for_each(|sum| hasher.write(&sum.to_le_bytes()));
            for stamped in &recording.inputs {
                hasher.write(&stamped.millis.to_le_bytes());
                hasher.write(&match stamped.input {
                    Input::Press(button) => [0, button as u8],
                    Input::Release(button) => [1, button as u8],
                    Input::Garbage(rows) => [2, rows],
                });
            }
        }
        Self { played_at: replay.note.played_at, hash: hasher.finish().to_be_bytes() }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:016x}", self.played_at, u64::from_be_bytes(self.hash))
    }
}

/// A stored game, as its first board played it.
// The index stores these fields by position, so a change needs a new name for the index.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// What to [load](super::Request::Load) it by.
    pub id: Id,
    /// When it was played, in milliseconds since 1970 began in UTC.
    pub played_at: u64,
    /// Its rules, as [`Summary::rules_key`] names them.
    pub rules: String,
    /// The title of its rules.
    pub title: String,
    /// The name of its mode.
    pub mode: String,
    /// What would end it.
    pub goal: Goal,
    /// The level that it started at, if one was chosen.
    pub start_level: Option<u32>,
    /// Whether it was played with undo, hints or other help.
    pub assisted: bool,
    /// One, or two that played each other.
    pub boards: u8,
    /// How it ended.
    pub tally: Tally,
}

impl Summary {
    /// Sums up `replay`.
    ///
    /// # Panics
    /// If it has no board. One that was read from bytes always has.
    pub fn of(replay: &Replay) -> Self {
        let track = &replay.tracks[0];
        let (rules, setup) = (&track.recording.rules, &track.recording.setup);
        Self {
            id: Id::of(replay),
            played_at: replay.note.played_at,
            rules: Self::rules_key(rules),
            title: rules.title().into(),
            mode: replay.note.mode.clone(),
            goal: setup.goal,
            start_level: setup.level,
            assisted: replay.note.assisted,
            boards: replay.tracks.len() as u8,
            tally: track.tally,
        }
    }

    /// A built-in ruleset's name, or `custom-` and a hash of any other's text. Line endings,
    /// indents, blank lines and lines of comment do not change it.
    pub fn rules_key(rules: &Rules) -> String {
        if let Some(name) = rules.name() {
            return name.into();
        }
        let mut hasher = FnvHasher::default();
        for line in rules.text().trim_start_matches('\u{feff}').lines().map(str::trim) {
            // A row of a picture can start with `#` too, but has no words.
            let comment = line.starts_with("# ") && line.contains(char::is_alphabetic);
            if !line.is_empty() && !comment {
                hasher.write(line.as_bytes());
                hasher.write(b"\n");
            }
        }
        format!("custom-{:016x}", hasher.finish())
    }
}
