//! The folder of games. It has the last word, and the index is kept in line with it.

use std::io;

use fnv::FnvHashMap;
use linefall_engine::replay::{Replay, ReplayError};

use super::copies::{Game, Length};
use super::files::Files;
use super::index::{Entry, Index};
use super::{BackEnd, GameId, Listed};

pub(super) const FOLDER: &str = "games";
const EXTENSION: &str = ".linefall";
/// How many games one request reads for the index. More would hold up the requests behind it.
const BATCH: usize = 25;

/// The store's name for a file in the folder.
pub(super) fn path(name: &str) -> String {
    format!("{FOLDER}/{name}")
}

/// The games' files, in any order.
pub(super) async fn list(files: &mut Files<impl BackEnd>) -> io::Result<Vec<Listed>> {
    let mut listed = files.list(FOLDER).await?;
    listed.retain(|file| {
        file.name.ends_with(EXTENSION) || file.name.to_ascii_lowercase().ends_with(EXTENSION)
    });
    Ok(listed)
}

/// What became of a game that was to be stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kept {
    /// It is new, or longer than the copy that was stored.
    Added,
    /// The stored copy already had all of it.
    Known,
}

#[derive(Default)]
pub(super) struct Games {
    pub index: Index,
    /// The files that the index lacks, in order of name, and so with the newest game last.
    unread: Vec<String>,
    /// Whether the folder, or a file in it, could not be read since the last scan began.
    has_gaps: bool,
}

impl Games {
    /// How many games the index still lacks.
    pub fn unread(&self) -> usize {
        self.unread.len()
    }

    /// Learns what other writers have stored and deleted.
    pub async fn catch_up(&mut self, files: &mut Files<impl BackEnd>) {
        if !self.index.follow(files).await {
            self.scan(files).await;
        }
    }

    /// Lists the folder. Games that are gone leave the index, and new files wait to be read.
    pub async fn scan(&mut self, files: &mut Files<impl BackEnd>) {
        let listed = list(files).await;
        self.has_gaps = listed.is_err();
        let Ok(listed) = listed else { return };

        let mut unknown: FnvHashMap<String, Option<u64>> =
            listed.into_iter().map(|file| (file.name, file.size)).collect();
        let mut gone = Vec::new();
        for entry in self.index.entries() {
            match unknown.remove(&entry.name) {
                None => gone.push(entry.name.clone()),
                Some(Some(size)) if size != entry.size => {
                    gone.push(entry.name.clone());
                    unknown.insert(entry.name.clone(), Some(size));
                }
                Some(_) => {}
            }
        }
        self.unread = unknown.into_keys().collect();
        self.unread.sort_unstable();
        self.update_index(files, gone, Vec::new()).await;
    }

    /// Reads the newest few of the games that the index lacks.
    pub async fn read_some(&mut self, files: &mut Files<impl BackEnd>) {
        let first = self.unread.len().saturating_sub(BATCH);
        let names = self.unread.split_off(first);
        self.read_into_index(files, names).await;
    }

    /// Reads the unread files that may hold the game `id`. Our names start with the game's time.
    async fn read_copies(&mut self, files: &mut Files<impl BackEnd>, id: GameId) {
        let prefix = name_prefix(id);
        let names = self.unread.extract_if(.., |name| name.starts_with(&prefix)).collect();
        self.read_into_index(files, names).await;
    }

    async fn read_into_index(&mut self, files: &mut Files<impl BackEnd>, names: Vec<String>) {
        if names.is_empty() {
            return;
        }
        let mut added = Vec::new();
        for name in names {
            match files.read(&path(&name)).await {
                Ok(Some(bytes)) => match examine(&name, &bytes) {
                    Ok(entry) => added.push(entry),
                    Err(error) => files.refuse(&path(&name), &error).await,
                },
                Ok(None) => {}
                // The index must not claim to be whole without it.
                Err(_) => self.has_gaps = true,
            }
        }
        self.update_index(files, Vec::new(), added).await;
    }

    /// Records what was found in the folder. A failure loses nothing, as it can be found again.
    async fn update_index(
        &mut self,
        files: &Files<impl BackEnd>,
        removed: Vec<String>,
        added: Vec<Entry>,
    ) {
        if !removed.is_empty() || !added.is_empty() || self.index.is_stale(self.is_whole()) {
            let _ = self.index.record(files, removed, added, self.is_whole()).await;
        }
    }

    fn is_whole(&self) -> bool {
        self.unread.is_empty() && !self.has_gaps
    }

    /// The stored copy of a game, if there is one. A damaged copy is set aside.
    pub async fn load(
        &mut self,
        files: &mut Files<impl BackEnd>,
        id: GameId,
    ) -> io::Result<Option<Game>> {
        self.read_copies(files, id).await;
        while let Some(Entry { name, summary, .. }) = self.index.best(id).cloned() {
            if let Some(bytes) = files.read(&path(&name)).await? {
                match Replay::from_bytes(&bytes) {
                    Ok(replay) if GameId::of(&replay) == id => {
                        return Ok(Some(Game { replay, summary }));
                    }
                    // Someone has put another game under this name.
                    Ok(_) => self.unread.push(name.clone()),
                    Err(error) => files.refuse(&path(&name), &error).await,
                }
            }
            self.update_index(files, vec![name], Vec::new()).await;
        }
        Ok(None)
    }

    /// Stores a game, or merges it with the copy that is stored.
    pub async fn keep(&mut self, files: &mut Files<impl BackEnd>, game: Game) -> io::Result<Kept> {
        files.writable()?;
        let id = game.summary.id;
        let own_name = self.own_name(files, id).await?;
        let Some(stored) = self.load(files, id).await? else {
            self.write(files, own_name, game).await?;
            return Ok(Kept::Added);
        };
        let is_longer = Length::of(&game.summary) > Length::of(&stored.summary);
        let merged = stored.clone().merge(game);
        if merged.replay != stored.replay {
            let name = self.index.best(id).map_or(own_name, |entry| entry.name.clone());
            self.write(files, name, merged).await?;
        } else if self.index.is_behind() {
            // A browser starts from its index alone, so a game is not safe until that has it.
            self.index.record(files, Vec::new(), Vec::new(), self.is_whole()).await?;
        }
        Ok(if is_longer { Kept::Added } else { Kept::Known })
    }

    /// A name for the game `id` that no other file has.
    ///
    /// A writer can die between storing a game and recording it. Such a copy is indexed here.
    async fn own_name(
        &mut self,
        files: &mut Files<impl BackEnd>,
        id: GameId,
    ) -> io::Result<String> {
        let mut name = format!("{id}{EXTENSION}");
        let mut number = 1;
        while let Some(bytes) = files.back_end.read(&path(&name)).await? {
            if let Ok(entry) = examine(&name, &bytes)
                && !self.index.copies(id).contains(&entry)
            {
                self.index.record(files, Vec::new(), vec![entry], self.is_whole()).await?;
            }
            number += 1;
            name = format!("{id}-{number}{EXTENSION}");
        }
        Ok(name)
    }

    async fn write(
        &mut self,
        files: &Files<impl BackEnd>,
        name: String,
        game: Game,
    ) -> io::Result<()> {
        let bytes = game.replay.to_bytes();
        files.write(&path(&name), &bytes).await?;
        let entry = Entry::new(name, bytes.len(), game);
        self.index.record(files, Vec::new(), vec![entry], self.is_whole()).await
    }

    /// Removes every copy of a game.
    pub async fn remove(&mut self, files: &Files<impl BackEnd>, id: GameId) -> io::Result<()> {
        let names: Vec<String> = self.index.copies(id).iter().map(|it| it.name.clone()).collect();
        for name in &names {
            files.remove(&path(name)).await?;
        }
        self.index.record(files, names, Vec::new(), self.is_whole()).await
    }
}

fn name_prefix(id: GameId) -> String {
    format!("{}-", id.played_at)
}

/// The entry for a file that the index lacks.
fn examine(name: &str, bytes: &[u8]) -> Result<Entry, ReplayError> {
    let replay = Replay::from_bytes(bytes)?;
    // A game under a name of ours was played or verified here. Any other must prove its result.
    let is_ours = name.starts_with(&name_prefix(GameId::of(&replay)));
    let game = if is_ours { Game::trusted(replay)? } else { Game::verified(replay)? };
    Ok(Entry::new(name.into(), bytes.len(), game))
}
