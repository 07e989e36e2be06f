//! The stored games, and the index that saves reading them all.

use std::io;

use fnv::FnvHashMap;
use linefall_engine::replay::{Replay, ReplayError};
use serde::{Deserialize, Serialize};

use super::files::Files;
use super::frames::{Frames, frame_of};
use super::{BackEnd, Id, Listed, Summary};

const FOLDER: &str = "games";
const EXTENSION: &str = ".linefall";
/// Another version's index has another name, so neither disturbs the other.
const INDEX: &str = "history-1.index";
/// An index with more frames than this is written again as one.
const FRAMES: usize = 64;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    name: String,
    size: u64,
    pub summary: Summary,
}

impl Entry {
    pub fn file(&self) -> String {
        file(&self.name)
    }
}

fn file(name: &str) -> String {
    format!("{FOLDER}/{name}")
}

/// Every game that this writer knows of, oldest first, each once.
#[derive(Default)]
pub(super) struct Games(pub Vec<Entry>);

impl Games {
    pub fn history(&self) -> Vec<Summary> {
        self.0.iter().map(|entry| entry.summary.clone()).collect()
    }

    fn find(&self, id: &Id) -> Result<usize, usize> {
        self.0.binary_search_by(|entry| entry.summary.id.cmp(id))
    }

    pub fn get(&self, id: &Id) -> Option<&Entry> {
        self.find(id).ok().map(|place| &self.0[place])
    }

    /// As [`Games::scan`], but takes the index's word where nothing but a store changes files.
    /// Listing 10,000 games would be half of a browser's start.
    pub async fn start(&mut self, files: &mut Files<impl BackEnd>) {
        self.update(files, files.back_end.is_private()).await;
    }

    /// Brings this and the index into line with the folder, which has the last word.
    pub async fn scan(&mut self, files: &mut Files<impl BackEnd>) {
        self.update(files, false).await;
    }

    async fn update(&mut self, files: &mut Files<impl BackEnd>, trust: bool) {
        let index = read_index(files).await;
        let replaceable = index.is_ok();
        let Index { mut entries, damaged, mut stale } = index.unwrap_or_default();
        if !trust || damaged || entries.is_empty() {
            stale |= reconcile(files, &mut entries).await;
        }
        entries.sort_unstable_by(|a, b| (&a.summary.id, &a.name).cmp(&(&b.summary.id, &b.name)));
        if replaceable && (stale || damaged) {
            let written = async { files.writable()?.write(INDEX, &frame_of(&entries)).await }.await;
            files.check(written);
        }
        entries.dedup_by(|a, b| a.summary.id == b.summary.id);
        self.0 = entries;
    }

    /// Stores `replay`, unless it is already there. No file is replaced.
    pub async fn keep(
        &mut self,
        files: &Files<impl BackEnd>,
        replay: &Replay,
    ) -> io::Result<Summary> {
        let back_end = files.writable()?;
        let summary = Summary::of(replay);
        let (mut name, mut number) = (format!("{}{EXTENSION}", summary.id), 1);
        let size = loop {
            let Some(bytes) = back_end.read(&file(&name)).await? else {
                let bytes = replay.to_bytes();
                back_end.write(&file(&name), &bytes).await?;
                break bytes.len();
            };
            if Replay::from_bytes(&bytes).is_ok_and(|other| Id::of(&other) == summary.id) {
                break bytes.len();
            }
            number += 1;
            name = format!("{}-{number}{EXTENSION}", summary.id);
        };
        let entry = Entry { name, size: size as u64, summary: summary.clone() };
        let indexed = back_end.append(INDEX, &frame_of(&std::slice::from_ref(&entry))).await;
        // Elsewhere the next start finds whatever the index lacks.
        if back_end.is_private() {
            indexed?;
        }
        match self.find(&summary.id) {
            Ok(place) => self.0[place] = entry,
            Err(place) => self.0.insert(place, entry),
        }
        Ok(summary)
    }
}

/// Hidden files are the business of the system, such as the `._` twins that macOS makes.
fn is_game(name: &str) -> bool {
    !name.starts_with('.') && name.to_ascii_lowercase().ends_with(EXTENSION)
}

#[derive(Default)]
struct Index {
    entries: Vec<Entry>,
    /// Whether some entries are missing.
    damaged: bool,
    /// Whether it has grown untidy.
    stale: bool,
}

/// An error means that the index must not be replaced.
async fn read_index(files: &mut Files<impl BackEnd>) -> io::Result<Index> {
    let bytes = files.read(INDEX).await?.unwrap_or_default();
    let mut frames = Frames { rest: &bytes };
    let (mut entries, mut count) = (Vec::new(), 0);
    for payload in &mut frames {
        entries.append(&mut postcard::from_bytes(payload).unwrap_or_default());
        count += 1;
    }
    let damaged = !frames.rest.is_empty();
    if damaged {
        files.set_aside(INDEX, &"it is damaged, but only listed games that are safe").await?;
    }
    Ok(Index { entries, damaged, stale: count > FRAMES })
}

/// Makes `entries` those of the folder's games, and says whether that changed them.
async fn reconcile(files: &mut Files<impl BackEnd>, entries: &mut Vec<Entry>) -> bool {
    let Ok(listed) = files.list(FOLDER).await else { return false };
    // Entries stay where they are, as moving and sorting 10,000 again would slow the start.
    let mut known: FnvHashMap<&str, usize> =
        entries.iter().enumerate().map(|(place, entry)| (&*entry.name, place)).collect();
    let (mut kept, mut added, mut changed) = (vec![false; entries.len()], Vec::new(), false);
    for Listed { name, size } in listed {
        match known.remove(&*name) {
            Some(place) if size.is_none_or(|size| size == entries[place].size) => {
                kept[place] = true
            }
            _ if !is_game(&name) => {}
            old => {
                let new = examine(files, name).await;
                changed |= old.is_some() || new.is_some();
                added.extend(new);
            }
        }
    }
    changed |= !known.is_empty();
    let mut kept = kept.into_iter();
    entries.retain(|_| kept.next() == Some(true));
    entries.append(&mut added);
    changed
}

/// The entry for a file that the index lacks.
async fn examine(files: &mut Files<impl BackEnd>, name: String) -> Option<Entry> {
    let (bytes, replay) = read(files, &file(&name)).await?;
    let summary = Summary::of(&replay);
    // A game under a name of ours was played or verified here. Any other has to prove its result.
    if !name.starts_with(&summary.id.to_string())
        && let Err(error) = replay.verify()
    {
        refuse(files, &file(&name), error).await;
        return None;
    }
    Some(Entry { name, size: bytes.len() as u64, summary })
}

/// A game's file and what it holds. The player is told of one that is there and cannot be read.
pub(super) async fn read(files: &mut Files<impl BackEnd>, name: &str) -> Option<(Vec<u8>, Replay)> {
    let bytes = files.read(name).await.ok()??;
    match Replay::from_bytes(&bytes) {
        Ok(replay) => Some((bytes, replay)),
        Err(error) => {
            refuse(files, name, error).await;
            None
        }
    }
}

/// Sets a file aside, unless a newer version can read it.
pub(super) async fn refuse(files: &mut Files<impl BackEnd>, name: &str, error: ReplayError) {
    if error == ReplayError::Newer {
        return files.leave(name, &error);
    }
    let moved = files.set_aside(name, &error).await;
    files.check(moved);
}
