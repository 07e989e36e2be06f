//! Everything in one file, and back again.

use linefall_engine::replay::{Replay, ReplayError};

use super::document::Document;
use super::frames::{Frames, frame, frame_of};
use super::{BackEnd, Id, Reply, Store, Summary, Value, games, journal, settings};

/// The most bytes in a file to import: room for some 100,000 games.
pub const IMPORT_BYTES: usize = 256 << 20;

const MAGIC: &[u8] = b"LNFA";
const VERSION: u8 = 1;

/// The first frame: how many games follow, and the settings file.
type Head<'a> = (u32, Option<&'a [u8]>);

#[derive(Default)]
struct Contents<'a> {
    settings: Option<&'a [u8]>,
    games: Vec<&'a [u8]>,
    /// How many games the file has lost by being cut short.
    missing: usize,
}

fn unpack(bytes: &[u8]) -> Result<Contents<'_>, String> {
    if bytes.len() > IMPORT_BYTES {
        return Err(format!("the file is past the limit of {} MB", IMPORT_BYTES >> 20));
    }
    let mut frames = match bytes.strip_prefix(MAGIC) {
        None => return Ok(Contents { games: vec![bytes], ..Contents::default() }),
        Some([VERSION, rest @ ..]) => Frames { rest },
        Some([version, ..]) if *version > VERSION => {
            return Err("the file was made by a newer version of Linefall".into());
        }
        Some(_) => Frames { rest: &[] },
    };
    let head = frames.next().and_then(|head| postcard::from_bytes::<Head>(head).ok());
    let (count, settings) = head.ok_or("the file is damaged or cut short")?;
    let games: Vec<_> = frames.take(count as usize).collect();
    Ok(Contents { settings, missing: count as usize - games.len(), games })
}

impl<B: BackEnd> Store<B> {
    pub(super) async fn export(&mut self) -> Vec<u8> {
        let files = &mut self.files;
        self.games.scan(files).await;
        let mut games = Vec::new();
        for entry in &self.games.0 {
            games.extend(games::read(files, &entry.file()).await.map(|(bytes, _)| frame(&bytes)));
        }
        let orphans = journal::orphans(files).await;
        let unfinished = orphans.iter().chain(&self.unfinished).map(|orphan| &orphan.replay);
        let loose = unfinished.chain(self.unsaved.iter().map(|(replay, _)| replay));
        games.extend(loose.map(|replay| frame(&replay.to_bytes())));

        let settings = files.read(settings::FILE).await.unwrap_or_default();
        let head: Head = (games.len() as u32, settings.as_deref());
        [MAGIC, &[VERSION], &frame_of(&head), &games.concat()].concat()
    }

    pub(super) async fn import(&mut self, bytes: &[u8]) -> Reply {
        let contents = unpack(bytes).unwrap_or_else(|cause| {
            self.files.tell(format!("Nothing was imported: {cause}."));
            Contents::default()
        });
        if contents.missing > 0 {
            let (missing, all) = (contents.missing, contents.missing + contents.games.len());
            self.files
                .tell(format!("The file is cut short: {missing} of its {all} games are missing."));
        }
        let settings = match contents.settings {
            Some(text) => self.import_settings(text).await,
            None => Vec::new(),
        };
        Reply::Imported { games: self.import_games(&contents.games).await, settings }
    }

    async fn import_settings(&mut self, text: &[u8]) -> Vec<(String, Value)> {
        match Document::parse(text) {
            Ok(theirs) => {
                let added = settings::merge(&mut self.files, theirs).await;
                self.files.check(added).unwrap_or_default()
            }
            Err(error) => {
                self.files.tell(format!("The settings were not imported: {error}."));
                Vec::new()
            }
        }
    }

    async fn import_games(&mut self, games: &[&[u8]]) -> Vec<Summary> {
        self.games.scan(&mut self.files).await;
        let before: Vec<Id> = self.games.0.iter().map(|entry| entry.summary.id.clone()).collect();
        let mut refused = Vec::new();
        for bytes in games {
            // Verifying is the slow part, and other writers need not wait for it.
            self.files.unlock();
            let checked = self.check_if_new(bytes);
            self.files.lock().await;
            match checked {
                Ok(Some(replay)) => {
                    let kept = self.games.keep(&self.files, &replay).await;
                    if self.files.check(kept).is_none() {
                        break;
                    }
                }
                Ok(None) => {}
                Err(error) => refused.push(error),
            }
        }
        match refused.as_slice() {
            [] => {}
            [error] => self.files.tell(format!("A game was not imported: {error}.")),
            [error, ..] => self
                .files
                .tell(format!("{} games were not imported. Of the first: {error}.", refused.len())),
        }
        let mut added = self.games.history();
        added.retain(|summary| before.binary_search(&summary.id).is_err());
        // This packs the index now, and not at the next start.
        self.games.scan(&mut self.files).await;
        added
    }

    fn check_if_new(&self, bytes: &[u8]) -> Result<Option<Replay>, ReplayError> {
        let replay = Replay::from_bytes(bytes)?;
        if self.games.get(&Id::of(&replay)).is_some() {
            return Ok(None);
        }
        replay.verify()?;
        Ok(Some(replay))
    }
}
