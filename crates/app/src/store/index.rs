//! A summary of each stored game, in memory and in one file, so that a start need not read them all.
//!
//! The file is a log of changes, which each writer adds to and the others follow. It holds nothing
//! that the games do not, so it can be lost or damaged at no cost but time.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use linefall_engine::replay::Player;
use serde::{Deserialize, Serialize};

use super::copies::{Game, Length};
use super::files::Files;
use super::frames::{Frames, encode, frame};
use super::{BackEnd, GameId, Reply, Summary};

/// Another version's index has another name, so neither disturbs the other.
const FILE: &str = "history-2.index";
/// A file with more records than this is written again as one, which is quicker to read.
const MOST_RECORDS: usize = 256;

/// A file in the folder of games.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub name: String,
    pub size: u64,
    /// The id that release 0.1 gave its game.
    pub first_id: Option<GameId>,
    pub summary: Summary,
}

impl Entry {
    pub fn new(name: String, size: usize, game: Game) -> Self {
        let first_id = GameId::first_of(&game.replay);
        Self { name, size: size as u64, first_id, summary: game.summary }
    }
}

/// One change. `E` is an [`Entry`] when it is read, and a reference to one when it is written.
#[derive(Serialize, Deserialize)]
struct Record<E> {
    removed: Vec<String>,
    added: Vec<E>,
    /// Whether every game in the folder had been read by then.
    is_whole: bool,
}

#[derive(Default)]
pub(super) struct Index {
    /// The files of each game. It has several only if copies were stored under different names.
    games: BTreeMap<GameId, Vec<Entry>>,
    /// The games that have changed since the app was last told.
    changed: BTreeSet<GameId>,
    /// The bytes of the file that have been read or written.
    known_bytes: Vec<u8>,
    /// How many records those bytes hold.
    records: usize,
    /// Whether the last record said that no game was missing.
    is_whole: bool,
    /// Whether the file ends with `known_bytes`, so that a record can be added to it.
    can_append: bool,
    /// Whether the file may lack something that is known here.
    is_behind: bool,
}

impl Index {
    /// The files that hold copies of a game.
    pub fn copies(&self, id: GameId) -> &[Entry] {
        self.games.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The copy that stands for a game.
    pub fn best(&self, id: GameId) -> Option<&Entry> {
        best_of(self.copies(id))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.games.values().flatten()
    }

    /// Each game once, oldest first.
    pub fn summaries(&self) -> Vec<Summary> {
        let mut summaries = Vec::with_capacity(self.games.len());
        for copies in self.games.values() {
            summaries.extend(best_of(copies).map(|entry| entry.summary.clone()));
        }
        summaries
    }

    /// What has changed since this was last called, if anything.
    pub fn take_changes(&mut self) -> Option<Reply> {
        if self.changed.is_empty() {
            return None;
        }
        let mut changed = Vec::new();
        let mut removed = Vec::new();
        for id in std::mem::take(&mut self.changed) {
            match self.best(id) {
                Some(entry) => changed.push(entry.summary.clone()),
                None => removed.push(id),
            }
        }
        Some(Reply::Games { changed, removed })
    }

    pub fn forget_changes(&mut self) {
        self.changed.clear();
    }

    /// Whether the file needs a record even though no game has changed.
    pub fn is_stale(&self, is_whole: bool) -> bool {
        self.is_behind || !self.can_append || self.is_whole != is_whole
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Takes in what other writers have recorded. Gives `false` if that may not be everything.
    pub async fn follow(&mut self, files: &mut Files<impl BackEnd>) -> bool {
        let bytes = files.read(FILE).await.unwrap_or_default().unwrap_or_default();
        // A file that was written again no longer says which games were removed.
        let was_rewritten = !bytes.starts_with(&self.known_bytes);
        if was_rewritten {
            self.known_bytes.clear();
            self.records = 0;
        }
        let mut frames = Frames { rest: &bytes[self.known_bytes.len()..] };
        let mut is_damaged = false;
        for payload in &mut frames {
            match postcard::from_bytes(payload) {
                Ok(record) => self.apply(record),
                Err(_) => is_damaged = true,
            }
            self.records += 1;
        }
        self.can_append = !is_damaged && frames.rest.is_empty() && !bytes.is_empty();
        // A writer that could not read every game may have left out some that are known here.
        self.is_behind |= was_rewritten && !self.is_whole;
        let read = bytes.len() - frames.rest.len();
        self.known_bytes = bytes;
        self.known_bytes.truncate(read);
        self.can_append && self.is_whole && !was_rewritten
    }

    /// Makes a change here, and then in the file.
    pub async fn record(
        &mut self,
        files: &Files<impl BackEnd>,
        removed: Vec<String>,
        added: Vec<Entry>,
        is_whole: bool,
    ) -> io::Result<()> {
        let record = Record { removed, added, is_whole };
        let bytes = frame(&encode(&record));
        self.apply(record);

        let appends = self.can_append && !self.is_behind && self.records < MOST_RECORDS;
        // If what follows fails, the file is behind, and the next change writes all of it.
        self.is_behind = true;
        if appends {
            files.writable()?.append(FILE, &bytes).await?;
            self.known_bytes.extend(bytes);
            self.records += 1;
        } else {
            let all = Record { removed: Vec::new(), added: self.entries().collect(), is_whole };
            let bytes = frame(&encode(&all));
            files.write(FILE, &bytes).await?;
            self.known_bytes = bytes;
            self.records = 1;
        }
        self.can_append = true;
        self.is_behind = false;
        Ok(())
    }

    fn apply(&mut self, record: Record<Entry>) {
        self.is_whole = record.is_whole;
        if !record.removed.is_empty() {
            self.remove(&record.removed.into_iter().collect());
        }
        for entry in record.added {
            let id = entry.summary.id;
            let copies = self.games.entry(id).or_insert_with(|| Vec::with_capacity(1));
            if !copies.contains(&entry) {
                copies.retain(|copy| copy.name != entry.name);
                copies.push(entry);
                self.changed.insert(id);
            }
        }
    }

    fn remove(&mut self, names: &BTreeSet<String>) {
        for (&id, copies) in &mut self.games {
            if copies.iter().any(|copy| names.contains(&copy.name)) {
                copies.retain(|copy| !names.contains(&copy.name));
                self.changed.insert(id);
            }
        }
        self.games.retain(|_, copies| !copies.is_empty());
    }
}

/// The longest copy. Of two that are as long, it is the one that knows more of who played.
fn best_of(copies: &[Entry]) -> Option<&Entry> {
    copies.iter().max_by_key(|entry| {
        let boards = entry.summary.boards.iter();
        let known_players = boards.filter(|board| board.seat.player != Player::Guest).count();
        (Length::of(&entry.summary), known_players, &entry.name)
    })
}
