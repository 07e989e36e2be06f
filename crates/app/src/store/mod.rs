//! Keeps settings, games, the player's own files and the game in play.
//!
//! The app makes [`Request`]s. A front end passes them in order to a [`Store`] over its own
//! [`BackEnd`], away from the input path, and hands back the [`Reply`]s. `docs/formats.md`
//! describes the files.
//!
//! ```
//! use linefall_app::store::{GameId, Memory, Reply, Request, Store};
//! use linefall_engine::replay::{Note, Replay, Timeline};
//! use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
//!
//! let mut timeline = Timeline::new(&Rules::builtin("modern")?, &Setup::default())?;
//! timeline.apply(Time::from_millis(400), Input::Press(Button::HardDrop), &mut Log::new());
//! let game = Replay::new(Note::default(), &[&timeline]);
//! let id = GameId::of(&game);
//!
//! // One writer begins the game, and is killed. The next one resumes it.
//! let disk = Memory::default();
//! let mut killed = Store::new(disk.clone());
//! killed.serve_now(Request::Begin(game.clone()));
//! drop(killed);
//!
//! let replies = Store::new(disk).serve_now(Request::Resume(id));
//! assert_eq!(replies, [Reply::Resumed(id, game)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod back_end;
mod backup;
mod copies;
mod document;
mod files;
mod frames;
mod games;
mod history;
mod id;
mod index;
mod journal;
mod memory;
mod message;
mod playing;
mod profile;
mod reading;
mod settings;
mod summary;
mod transfer;
mod user_files;

use std::collections::BTreeMap;

use linefall_engine::replay::{PlayerId, Replay};

pub use self::back_end::{BackEnd, Listed};
pub use self::backup::IMPORT_BYTES;
use self::files::Files;
use self::games::Games;
pub use self::id::{GameId, NotAGameId};
use self::journal::Journal;
pub use self::memory::{Memory, MemoryLock};
pub use self::message::{
    Backup, BoardProgress, Change, ExportError, Imported, Opened, Progress, Reply, Request, Value,
};
use self::playing::Unsaved;
pub use self::profile::{Profile, disown};
use self::settings::SettingsFile;
pub use self::summary::{BoardSummary, Summary, rules_key};
pub use self::user_files::UserFile;

/// One writer: a terminal or a tab. Any number of writers can share a back end's files.
pub struct Store<B: BackEnd> {
    files: Files<B>,
    games: Games,
    settings: SettingsFile,
    /// `None` until one has been read or made.
    profile: Option<Profile>,
    /// The journal of the game that this writer is playing.
    journal: Option<Journal<B::Lock>>,
    /// Games that could not be stored, and are tried again.
    unsaved: Vec<Unsaved<B::Lock>>,
    /// Games that this writer has deleted, kept for undo.
    deleted: BTreeMap<GameId, Replay>,
    /// Whether the app has been told that the history is not whole yet.
    indexing: bool,
}

impl<B: BackEnd> Store<B> {
    /// A writer that has read nothing yet.
    pub fn new(back_end: B) -> Self {
        Self {
            files: Files::new(back_end),
            games: Games::default(),
            settings: SettingsFile::default(),
            profile: None,
            journal: None,
            unsaved: Vec::new(),
            deleted: BTreeMap::new(),
            indexing: false,
        }
    }

    /// Every game that this writer knows of, oldest first.
    pub fn history(&self) -> Vec<Summary> {
        self.games.index.summaries()
    }

    /// Where a game of the history is, as [`BackEnd::place`] puts it.
    pub fn place(&self, id: GameId) -> Option<String> {
        let entry = self.games.index.best(id)?;
        Some(self.files.back_end.place(&games::path(&entry.name)))
    }

    /// The id that scripts know a game by. One that release 0.1 stored keeps the id it had then.
    pub fn listed_id(&self, id: GameId) -> GameId {
        self.games.index.best(id).and_then(|entry| entry.first_id).unwrap_or(id)
    }

    /// The settings alone, for a command that needs nothing else. It takes no lock.
    pub async fn read_settings(&mut self) -> Vec<Reply> {
        let values = self.settings.values(&mut self.files).await;
        let mut replies = self.files.take_warnings();
        replies.extend(values.map(Reply::Settings));
        replies
    }

    /// Whether some changes to settings are only in memory. A warning has said why.
    pub fn has_unwritten_settings(&self) -> bool {
        !self.settings.unwritten.is_empty()
    }

    /// Carries out `request`. Warnings come first, then changes to the history, then the answer.
    pub async fn serve(&mut self, request: Request) -> Vec<Reply> {
        // A journal has a lock of its own, so it is written before any wait for another writer.
        if !matches!(request, Request::Begin(_) | Request::Progress(_) | Request::Discard) {
            self.files.lock().await;
        }
        let asked_to_index = request == Request::Index;
        let answers = self.answer(request).await;
        self.files.unlock();

        let mut replies = self.files.take_warnings();
        replies.extend(self.games.index.take_changes());
        replies.extend(answers);
        let left = self.games.unread();
        let is_due = if self.indexing { asked_to_index } else { left > 0 };
        if is_due {
            self.indexing = left > 0;
            replies.push(Reply::Indexing { left });
        }
        replies
    }

    async fn answer(&mut self, request: Request) -> Vec<Reply> {
        match request {
            Request::Open { new_id } => self.open(new_id).await,
            Request::Set(changes) => {
                self.settings.set(&mut self.files, changes).await;
                Vec::new()
            }
            Request::Begin(snapshot) => self.begin(&snapshot).await,
            Request::Progress(progress) => {
                self.progress(&progress).await;
                Vec::new()
            }
            Request::Suspend => vec![self.suspend().await],
            Request::Resume(id) => vec![self.resume(id).await],
            Request::Finish(replay) => self.finish(replay).await,
            Request::Discard => {
                self.discard().await;
                Vec::new()
            }
            Request::Load(id) => vec![self.load(id).await],
            Request::Delete(id) => {
                self.delete(id).await;
                Vec::new()
            }
            Request::Undelete(id) => self.undelete(id).await,
            Request::Claim(id) => self.claim(id).await,
            Request::Write(file, text) => {
                let written = user_files::write(&self.files, &file, text.as_deref()).await;
                match self.files.check(written) {
                    // The file may now hold another writer's lines too.
                    Some(()) if file == UserFile::Training => {
                        let files = user_files::read_all(&mut self.files).await.texts;
                        vec![Reply::Written(file), Reply::Files(files)]
                    }
                    Some(()) => vec![Reply::Written(file)],
                    None => Vec::new(),
                }
            }
            Request::Export => vec![Reply::Exported(self.export().await)],
            Request::Import(bytes) => self.import(&bytes).await,
            Request::ReadSetAside(name) => match self.files.read_set_aside(&name).await {
                Some(bytes) => vec![Reply::SetAsideFile { name, bytes }],
                None => Vec::new(),
            },
            Request::Refresh => self.refresh().await,
            Request::Index => {
                // The index may be rewritten, which must not be done from an old copy of it.
                self.games.index.follow(&mut self.files).await;
                self.games.read_some(&mut self.files).await;
                Vec::new()
            }
            Request::Retry => self.retry().await,
        }
    }

    async fn open(&mut self, new_id: PlayerId) -> Vec<Reply> {
        // If storage is denied, the player should know before playing.
        self.files.check_writable();

        self.sync_profile().await;
        if self.profile.is_none() {
            self.profile = Some(Profile::new(new_id));
            self.sync_profile().await;
        }
        let settings = self.settings.values(&mut self.files).await.unwrap_or_default();
        let files = user_files::read_all(&mut self.files).await.texts;
        self.games.catch_up(&mut self.files).await;
        // Listing 10,000 games would be half of a browser's start, and its index can be trusted.
        if !self.files.back_end.is_private() {
            self.games.scan(&mut self.files).await;
        }
        self.games.read_some(&mut self.files).await;
        let waiting = self.waiting().await;

        // The history that follows holds every change so far.
        self.games.index.forget_changes();
        let history = self.history();
        let profile = self.profile.clone().unwrap_or_default();
        let mut replies =
            vec![Reply::Opened(Opened { settings, history, waiting, profile, files })];
        let set_aside = self.files.list_set_aside().await;
        if !set_aside.is_empty() {
            replies.push(Reply::SetAside(set_aside));
        }
        replies
    }

    async fn refresh(&mut self) -> Vec<Reply> {
        self.games.catch_up(&mut self.files).await;
        self.games.scan(&mut self.files).await;
        self.games.read_some(&mut self.files).await;
        self.sync_profile().await;

        let mut replies = vec![Reply::Waiting(self.waiting().await)];
        replies.extend(self.profile.clone().map(Reply::Profile));
        replies.push(Reply::Files(user_files::read_all(&mut self.files).await.texts));
        replies.push(Reply::SetAside(self.files.list_set_aside().await));
        replies.extend(self.settings.values(&mut self.files).await.map(Reply::Settings));
        replies
    }

    /// Joins this writer's profile with the stored one. Gives a reply if that changed it.
    async fn sync_profile(&mut self) -> Option<Reply> {
        let before = self.profile.clone();
        let synced = profile::sync(&mut self.files, &mut self.profile).await;
        self.files.check(synced);
        if self.profile == before {
            return None;
        }
        self.profile.clone().map(Reply::Profile)
    }
}
