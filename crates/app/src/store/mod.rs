//! Settings, games and the journal of the game in play, kept so that nothing is lost.
//!
//! The app makes [`Request`]s. A front end passes them in order to a [`Store`] over its own
//! [`BackEnd`], away from the input path, and hands back the [`Reply`]s. `docs/formats.md`
//! describes the files.
//!
//! ```
//! use linefall_app::store::{Memory, Reply, Request, Store};
//! use linefall_engine::replay::{Note, Replay, Timeline};
//! use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
//!
//! let mut timeline = Timeline::new(&Rules::builtin("modern")?, &Setup::default())?;
//! timeline.apply(Time::from_millis(400), Input::Press(Button::HardDrop), &mut Log::new());
//! let game = Replay::new(Note::default(), &[&timeline]);
//!
//! let disk = Memory::default();
//! let mut killed = Store::new(disk.clone());
//! killed.serve_now(Request::Begin(game.clone()));
//! drop(killed);
//!
//! let replies = Store::new(disk).serve_now(Request::Open);
//! assert_eq!(replies, [Reply::Opened { settings: vec![], history: vec![], unfinished: Some(game) }]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod back_end;
mod document;
mod files;
mod frames;
mod games;
mod journal;
mod memory;
mod message;
mod settings;
mod summary;
mod transfer;

pub use back_end::{BackEnd, Listed};
use files::Files;
use games::Games;
use journal::{Journal, Orphan, Slot};
use linefall_engine::replay::{Replay, Track};
pub use memory::{Memory, MemoryLock};
pub use message::{Change, Progress, Reply, Request, Value};
pub use summary::{Id, Summary};
pub use transfer::IMPORT_BYTES;

/// One writer: a terminal or a tab. Any number can share a back end's files.
pub struct Store<B: BackEnd> {
    files: Files<B>,
    games: Games,
    journal: Option<Journal<B::Lock>>,
    /// The game that `Open` offered to resume.
    unfinished: Option<Orphan<B::Lock>>,
    /// Games that could not be stored, each with the journal that still stands for it.
    unsaved: Vec<(Replay, Option<Slot<B::Lock>>)>,
}

impl<B: BackEnd> Store<B> {
    /// A writer that has read nothing yet.
    pub fn new(back_end: B) -> Self {
        Self {
            files: Files::new(back_end),
            games: Games::default(),
            journal: None,
            unfinished: None,
            unsaved: Vec::new(),
        }
    }

    /// Where a game of the last history is, as [`BackEnd::place`] puts it.
    pub fn place(&self, id: &Id) -> Option<String> {
        self.games.get(id).map(|entry| self.files.back_end.place(&entry.file()))
    }

    /// Carries out `request`.
    pub async fn serve(&mut self, request: Request) -> Vec<Reply> {
        // A journal has a lock of its own, so play never waits for another writer.
        if !matches!(request, Request::Begin(_) | Request::Progress(_) | Request::Discard) {
            self.files.lock().await;
        }
        let answer = self.answer(request).await;
        self.files.unlock();
        self.files.replies.extend(answer);
        std::mem::take(&mut self.files.replies)
    }

    async fn answer(&mut self, request: Request) -> Option<Reply> {
        let files = &mut self.files;
        let done = match request {
            Request::Open => return Some(self.open().await),
            Request::Set(changes) => settings::set(files, &changes).await,
            Request::Begin(snapshot) => {
                let slot = self.journal.take().and_then(|journal| journal.slot);
                self.journal.insert(Journal::new(slot, &snapshot)).write(&files.back_end).await
            }
            Request::Progress(boards) => self.journal.as_mut()?.add(&files.back_end, &boards).await,
            Request::Finish(replay) => return self.finish(replay).await.map(Reply::Saved),
            Request::Discard => {
                self.journal.take()?.slot?.remove(files).await;
                Ok(())
            }
            Request::Shelve => {
                let Orphan { slot, replay } = self.unfinished.take()?;
                return self.keep(replay, Some(slot)).await.map(Reply::Saved);
            }
            Request::Adopt => {
                let Orphan { slot, replay } = self.unfinished.take()?;
                self.journal = Some(Journal::new(Some(slot), &replay));
                Ok(())
            }
            Request::Load(id) => return self.load(id).await,
            Request::ExportAll => return Some(Reply::Exported(self.export().await)),
            Request::Import(bytes) => return Some(self.import(&bytes).await),
            Request::Refresh => {
                self.games.scan(files).await;
                return Some(Reply::History(self.games.history()));
            }
        };
        self.files.check(done);
        None
    }

    async fn open(&mut self) -> Reply {
        let files = &mut self.files;
        files.check(files.writable().map(drop));
        let document = settings::read(files).await.unwrap_or_default();
        self.games.start(files).await;
        for orphan in journal::orphans(files).await {
            let tracks = &orphan.replay.tracks;
            let played =
                |track: &Track| track.tally.pieces > 0 || !track.recording.inputs.is_empty();
            let over = tracks.iter().any(|track| track.tally.outcome.is_some());
            if !tracks.iter().any(played) || self.was_finished(&orphan.replay).await {
                orphan.slot.remove(&mut self.files).await;
            } else if let Some(old) =
                if over { Some(orphan) } else { self.unfinished.replace(orphan) }
            {
                self.keep(old.replay, Some(old.slot)).await;
            }
        }
        Reply::Opened {
            settings: document.map(|document| document.settings()).unwrap_or_default(),
            history: self.games.history(),
            unfinished: self.unfinished.as_ref().map(|orphan| orphan.replay.clone()),
        }
    }

    /// Whether a stored game holds all of `part`. A writer can die before it drops its journal.
    async fn was_finished(&mut self, part: &Replay) -> bool {
        let holds = |(whole, part): (&Track, &Track)| {
            let (whole, part) = (&whole.recording, &part.recording);
            (&whole.rules, &whole.setup) == (&part.rules, &part.setup)
                && whole.inputs.starts_with(&part.inputs)
                && whole.end >= part.end
        };
        for entry in &self.games.0 {
            if entry.summary.played_at == part.note.played_at
                && let Some((_, whole)) = games::read(&mut self.files, &entry.file()).await
                && whole.tracks.len() == part.tracks.len()
                && whole.tracks.iter().zip(&part.tracks).all(holds)
            {
                return true;
            }
        }
        false
    }

    async fn finish(&mut self, replay: Replay) -> Option<Summary> {
        let earlier = std::mem::take(&mut self.unsaved);
        let slot = self.journal.take().and_then(|journal| journal.slot);
        let saved = self.keep(replay, slot).await;
        for (replay, slot) in earlier {
            self.keep(replay, slot).await;
        }
        saved
    }

    /// Stores a game, and only then drops its journal.
    async fn keep(&mut self, replay: Replay, slot: Option<Slot<B::Lock>>) -> Option<Summary> {
        let kept = self.games.keep(&self.files, &replay).await;
        let saved = self.files.check(kept);
        match (&saved, slot) {
            (None, slot) => self.unsaved.push((replay, slot)),
            (Some(_), Some(slot)) => slot.remove(&mut self.files).await,
            (Some(_), None) => {}
        }
        saved
    }

    async fn load(&mut self, id: Id) -> Option<Reply> {
        if let Some((replay, _)) = self.unsaved.iter().find(|(replay, _)| Id::of(replay) == id) {
            return Some(Reply::Loaded(id, replay.clone()));
        }
        if self.games.get(&id).is_none() {
            self.games.scan(&mut self.files).await;
        }
        if let Some(entry) = self.games.get(&id)
            && let Some((_, replay)) = games::read(&mut self.files, &entry.file()).await
            && Id::of(&replay) == id
        {
            return Some(Reply::Loaded(id, replay));
        }
        self.games.scan(&mut self.files).await;
        if !self.files.replies.iter().any(|reply| matches!(reply, Reply::Notice(_))) {
            self.files.tell("That game is no longer stored, or cannot be read.".into());
        }
        None
    }
}
