//! What the app asks of storage, and what it is told.

use linefall_engine::Time;
use linefall_engine::replay::{Replay, Stamped};

use super::{Id, Summary};

/// Work for storage. Any request may also bring [`Reply::Notice`]s and a [`Reply::NotSaving`],
/// which come before its own answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Reads what is stored. Always answered by [`Reply::Opened`].
    Open,
    /// Changes settings, and keeps the rest of their file as it is.
    Set(Vec<Change>),
    /// Starts this writer's journal from a snapshot, or starts it again after an undo or a resume.
    Begin(Replay),
    /// Adds to the journal: one [`Progress`] for each board.
    Progress(Vec<Progress>),
    /// Stores a game and drops its journal. Answered by [`Reply::Saved`] or [`Reply::NotSaving`].
    ///
    /// A game that could not be stored can still be loaded and exported, and is tried again at
    /// each later `Finish`.
    Finish(Replay),
    /// Drops the journal of a game with nothing in it.
    Discard,
    /// Stores the unfinished game that [`Reply::Opened`] gave, as `Finish` would.
    Shelve,
    /// Makes that game's journal this writer's own. A `Begin` follows.
    Adopt,
    /// Reads a game. Answered by [`Reply::Loaded`], or by a [`Reply::Notice`] alone.
    Load(Id),
    /// Packs the settings and every game into one file. Always answered by [`Reply::Exported`].
    ExportAll,
    /// Takes in such a file, or a single replay. Always answered by [`Reply::Imported`].
    Import(Vec<u8>),
    /// Looks for games that others have added. Always answered by [`Reply::History`].
    Refresh,
}

/// An answer from storage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// What is stored.
    Opened {
        /// Dotted keys in lower case, with their values, in the order of the file.
        settings: Vec<(String, Value)>,
        /// Every game, oldest first.
        history: Vec<Summary>,
        /// The last game that was cut off, unless it was over or had nothing in it.
        unfinished: Option<Replay>,
    },
    /// This game is safely stored.
    Saved(Summary),
    /// The game that was asked for. It is whole, but has not been played through.
    Loaded(Id, Replay),
    /// The file that holds everything.
    Exported(Vec<u8>),
    /// What an import added. All of it is already stored.
    Imported {
        /// The games that were not here before, oldest first.
        games: Vec<Summary>,
        /// The settings that had no value here before. Others keep theirs.
        settings: Vec<(String, Value)>,
    },
    /// Every game, oldest first.
    History(Vec<Summary>),
    /// Something that the player must be told, as a plain sentence.
    Notice(String),
    /// A write failed or storage is denied. This is the cause, with no capital or full stop.
    NotSaving(String),
}

/// The value of a setting. One of any other TOML type arrives as the `Text` that was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Number(i64),
    /// A string.
    Text(String),
    /// An array of strings.
    List(Vec<String>),
}

/// A new value for a setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The dotted key, in lower case.
    pub key: String,
    /// Its value.
    pub value: Value,
    /// The comment above it, if the file does not have it yet.
    pub help: String,
}

/// What one board has done since the journal last heard of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The inputs since then.
    pub inputs: Vec<Stamped>,
    /// Where its recording now ends.
    pub end: Time,
}
