//! What the app asks of the store, and what it is told.

use std::collections::BTreeMap;

use linefall_engine::Time;
use linefall_engine::matches::Attack;
use linefall_engine::replay::{PlayerId, Replay, Stamped};

use super::{GameId, Profile, Summary, UserFile};

/// Work for the store.
///
/// Any request may bring [`Reply::Notice`]s, a [`Reply::NotSaving`] and a [`Reply::Games`] before
/// its own answer, and a [`Reply::Indexing`] after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Reads what is stored. Always answered by [`Reply::Opened`], quickly even with a lost index.
    Open {
        /// A random id, which becomes the player's if the store has no profile yet.
        new_id: PlayerId,
    },
    /// Changes settings, and keeps the rest of their file as it is.
    Set(Vec<Change>),
    /// Starts this writer's journal from a snapshot, or starts it again after an undo.
    ///
    /// A new game's first `Begin` moves any waiting game into the history.
    Begin(Replay),
    /// Adds to the journal.
    Progress(Progress),
    /// Lets go of the journal, so that its game waits. Answered by [`Reply::Waiting`].
    Suspend,
    /// Takes a waiting game's journal. Answered by [`Reply::Resumed`] or [`Reply::Missing`].
    Resume(GameId),
    /// Stores a game and drops its journal. Answered by [`Reply::Saved`] or [`Reply::NotSaved`].
    ///
    /// An unsaved game can still be loaded and exported, and is tried again at each `Finish`.
    Finish(Replay),
    /// Drops the journal of a game with nothing in it.
    Discard,
    /// Reads a game. Answered by [`Reply::Loaded`] or [`Reply::Missing`].
    Load(GameId),
    /// Removes a game from the history.
    Delete(GameId),
    /// Brings back a game that this writer deleted. If it has none, the answer is
    /// [`Reply::Missing`].
    Undelete(GameId),
    /// Makes a game the player's own, with every other game of the person who played it.
    /// Answered by [`Reply::Profile`] or [`Reply::Missing`].
    Claim(GameId),
    /// Writes one of the player's files, or with `None` deletes it. Answered by
    /// [`Reply::Written`] or [`Reply::NotSaving`].
    Write(UserFile, Option<String>),
    /// Makes a backup. Always answered by [`Reply::Exported`].
    Export,
    /// Takes in a backup or a single replay. The last answer is always [`Reply::Imported`].
    Import(Vec<u8>),
    /// Reads a file that [`Reply::SetAside`] named. Answered by [`Reply::SetAsideFile`] or a notice.
    ReadSetAside(String),
    /// Reads everything again, as other writers have left it. Answered by [`Reply::Waiting`],
    /// [`Reply::Profile`], [`Reply::Files`], [`Reply::SetAside`] and [`Reply::Settings`].
    Refresh,
    /// Reads some more of the games that the index lacks. Send it after each [`Reply::Indexing`].
    Index,
    /// Tries again to store what is unsaved. Each such game is answered by [`Reply::Saved`] or
    /// [`Reply::NotSaved`].
    Retry,
}

/// An answer from the store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// What is stored.
    Opened(Opened),
    /// The history has changed.
    Games {
        /// New games, and games that replace those with the same id. The oldest is first.
        changed: Vec<Summary>,
        /// Games that are no longer stored.
        removed: Vec<GameId>,
    },
    /// The history is not whole yet.
    Indexing {
        /// How many games are still to be read. The last of these replies has 0.
        left: usize,
    },
    /// The game that can be resumed.
    Waiting(Option<Summary>),
    /// Whose games are the player's.
    Profile(Profile),
    /// The player's files.
    Files(BTreeMap<UserFile, String>),
    /// The settings, as in [`Opened::settings`].
    Settings(Vec<(String, Value)>),
    /// The names of the files that were set aside because they could not be used.
    SetAside(Vec<String>),
    /// One of those files.
    SetAsideFile {
        /// Its name.
        name: String,
        /// What it holds.
        bytes: Vec<u8>,
    },
    /// This game is safely stored.
    Saved(GameId),
    /// This game is only in memory. A [`Reply::NotSaving`] has given the cause.
    NotSaved(GameId),
    /// The game that was asked for. It is whole, but has not been played through.
    Loaded(GameId, Replay),
    /// The game that was waiting. Its journal is now this writer's.
    Resumed(GameId, Replay),
    /// The game that was asked for is not there, or another writer is playing it.
    Missing(GameId),
    /// This file has been written, or deleted.
    Written(UserFile),
    /// A whole backup, or why there is none.
    Exported(Result<Backup, ExportError>),
    /// What an import did.
    Imported(Imported),
    /// Something that the player must be told, as whole sentences.
    Notice(String),
    /// A write failed, or storage is denied. The cause is first and the path last, with no full stop.
    NotSaving(String),
    /// Whether the browser may clear this site's data. Only the browser's front end sends it.
    Evictable(bool),
}

/// What a writer finds when it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opened {
    /// Dotted keys in lower case, with their values, in the order of the file.
    pub settings: Vec<(String, Value)>,
    /// The games, oldest first. If [`Reply::Indexing`] follows, more are to come.
    pub history: Vec<Summary>,
    /// The game that can be resumed.
    pub waiting: Option<Summary>,
    /// Whose games are the player's.
    pub profile: Profile,
    /// The player's files.
    pub files: BTreeMap<UserFile, String>,
}

/// One file that holds everything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many games are in it.
    pub games: usize,
}

/// Why no backup was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    /// Some games could not be read.
    #[error("{unreadable} of the {all} games could not be read")]
    Games {
        /// How many.
        unreadable: usize,
        /// How many there are, with those.
        all: usize,
    },
    /// Some other file, or a folder, could not be read.
    #[error("{0} could not be read")]
    File(String),
    /// An import would refuse the backup.
    #[error("it would be past the limit of {} MB", super::IMPORT_BYTES >> 20)]
    TooLarge,
}

/// What an import did. What it added is already stored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// Games that are new here, or longer than the copy that was here.
    pub added: usize,
    /// Games that were here already.
    pub known: usize,
    /// Games of a backup that are missing from it, or do not play as recorded.
    pub damaged: usize,
    /// Sound games that could not be stored. A notice or a [`Reply::NotSaving`] has said why.
    pub not_stored: usize,
    /// Variants that are new here.
    pub variants: usize,
    /// The game, if the file was a single replay and can now be loaded.
    pub single: Option<GameId>,
    /// The backup's settings, if there was no settings file here and so they were taken whole.
    pub adopted_settings: Vec<(String, Value)>,
    /// Otherwise, the backup's settings. They are not applied: the caller decides.
    pub offered_settings: Vec<(String, Value)>,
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
    /// Its value. `None` removes the key from the file.
    pub value: Option<Value>,
    /// The comment to put above it, if the file does not have the key yet.
    pub help: String,
}

/// What has happened in a game since its last `Begin` or `Progress`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// One for each board.
    pub boards: Vec<BoardProgress>,
    /// The new attacks, in order.
    pub attacks: Vec<Attack>,
}

/// What has happened on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardProgress {
    /// The new inputs.
    pub inputs: Vec<Stamped>,
    /// Where its recording now ends.
    pub end: Time,
}
