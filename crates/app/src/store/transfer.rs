//! Serves export and import.

use std::collections::BTreeMap;

use linefall_engine::replay::{Replay, ReplayError};

use super::backup::{self, BackupError, Contents, Head};
use super::copies::{Game, Length};
use super::games::{self, Kept};
use super::{
    BackEnd, Backup, ExportError, GameId, IMPORT_BYTES, Imported, Reply, Store, journal, playing,
    profile, settings, user_files,
};

/// The games on their way into a backup.
#[derive(Default)]
struct Gathered {
    /// A replay file for each game.
    games: BTreeMap<GameId, Vec<u8>>,
    /// Replays that only a newer version can read. They are backed up as they are.
    newer: Vec<Vec<u8>>,
    unreadable: usize,
}

impl Gathered {
    /// Adds a replay and its file. If a copy of its game is here already, the two are merged.
    fn add(&mut self, replay: Replay, bytes: Vec<u8>) {
        let id = GameId::of(&replay);
        let merged = self.games.get(&id).and_then(|other| merge_files(other, replay).ok());
        self.games.insert(id, merged.unwrap_or(bytes));
    }

    /// Adds a game that is not in the folder of games.
    fn add_unstored(&mut self, game: Game) {
        if !playing::is_empty(&game.replay) {
            let bytes = game.replay.to_bytes();
            self.add(game.replay, bytes);
        }
    }
}

fn merge_files(first: &[u8], second: Replay) -> Result<Vec<u8>, ReplayError> {
    let first = Game::trusted(Replay::from_bytes(first)?)?;
    Ok(first.merge(Game::trusted(second)?).replay.to_bytes())
}

impl<B: BackEnd> Store<B> {
    pub(super) async fn export(&mut self) -> Result<Backup, ExportError> {
        let gathered = self.gather_games().await?;
        let mut games: Vec<Vec<u8>> = gathered.games.into_values().collect();
        games.extend(gathered.newer);
        let unreadable = gathered.unreadable;
        if unreadable > 0 {
            return Err(ExportError::Games { unreadable, all: games.len() + unreadable });
        }
        let head = self.gather_head(games.len()).await?;
        let bytes = backup::pack(&head, &games);
        if bytes.len() > IMPORT_BYTES {
            return Err(ExportError::TooLarge);
        }
        Ok(Backup { bytes, games: games.len() })
    }

    /// Every game: stored, waiting, being played by any writer, or unsaved.
    async fn gather_games(&mut self) -> Result<Gathered, ExportError> {
        let mut gathered = Gathered::default();
        // Where storage was never allowed, the games in memory are all that there are.
        if !self.files.is_denied() {
            self.gather_files(&mut gathered).await?;
        }
        let mut in_memory = Vec::from_iter(self.journal.as_ref().and_then(|it| it.game()));
        in_memory.extend(self.unsaved.iter().map(|unsaved| unsaved.game.clone()));
        for game in in_memory {
            gathered.add_unstored(game);
        }
        Ok(gathered)
    }

    async fn gather_files(&mut self, gathered: &mut Gathered) -> Result<(), ExportError> {
        let listed = games::list(&mut self.files).await;
        for file in listed.map_err(|_| self.unreadable(games::FOLDER))? {
            let path = games::path(&file.name);
            let Ok(Some(bytes)) = self.files.read(&path).await else {
                gathered.unreadable += 1;
                continue;
            };
            match Replay::from_bytes(&bytes) {
                Ok(replay) => gathered.add(replay, bytes),
                Err(ReplayError::Newer) => gathered.newer.push(bytes),
                Err(error) => {
                    self.files.refuse(&path, &error).await;
                    gathered.unreadable += 1;
                }
            }
        }
        if gathered.unreadable > 0 {
            // Games that were set aside leave the history.
            self.games.catch_up(&mut self.files).await;
            self.games.scan(&mut self.files).await;
        }
        let unfinished = journal::read_all(&mut self.files).await;
        for game in unfinished.map_err(|_| self.unreadable(journal::FOLDER))? {
            match game {
                Some(game) => gathered.add_unstored(game),
                None => gathered.unreadable += 1,
            }
        }
        Ok(())
    }

    async fn gather_head(&mut self, games: usize) -> Result<Head, ExportError> {
        let mut head =
            Head { games: games as u32, profile: self.profile.clone(), ..Head::default() };
        if self.files.is_denied() {
            return Ok(head);
        }
        let settings = self.settings.bytes(&mut self.files).await;
        head.settings = settings.map_err(|_| self.unreadable(settings::FILE))?;

        let stored = profile::read(&mut self.files).await;
        if let Some(stored) = stored.map_err(|_| self.unreadable(profile::FILE))? {
            head.profile.get_or_insert_with(|| stored.clone()).join(&stored);
        }
        let found = user_files::read_all(&mut self.files).await;
        if let Some(path) = found.unreadable {
            return Err(self.unreadable(&path));
        }
        head.files = found.texts;
        Ok(head)
    }

    fn unreadable(&self, name: &str) -> ExportError {
        ExportError::File(self.files.back_end.place(name))
    }

    pub(super) async fn import(&mut self, bytes: &[u8]) -> Vec<Reply> {
        self.games.catch_up(&mut self.files).await;
        self.games.scan(&mut self.files).await;
        let mut imported = Imported::default();
        match backup::unpack(bytes) {
            Ok(contents) => self.import_backup(contents, &mut imported).await,
            Err(BackupError::NotABackup) => {
                if let Err(error) = self.import_single(bytes, &mut imported).await {
                    self.files.tell(&format!("Nothing was imported: {error}."));
                }
            }
            Err(error) => self.files.tell(&format!("Nothing was imported: {error}.")),
        }
        let mut replies = vec![Reply::Waiting(self.waiting().await)];
        replies.extend(self.profile.clone().map(Reply::Profile));
        replies.push(Reply::Files(user_files::read_all(&mut self.files).await.texts));
        replies.push(Reply::Imported(imported));
        replies
    }

    async fn import_single(
        &mut self,
        bytes: &[u8],
        imported: &mut Imported,
    ) -> Result<(), ReplayError> {
        let mut replay = Replay::from_bytes(bytes)?;
        super::disown(&mut replay);
        let id = GameId::of(&replay);
        let unfinished = self.unfinished_games().await;
        self.import_game(replay, &unfinished, imported).await?;
        if imported.not_stored == 0 {
            imported.single = Some(id);
        }
        Ok(())
    }

    async fn import_backup(&mut self, contents: Contents<'_>, imported: &mut Imported) {
        match contents.head {
            Some(head) => {
                imported.damaged = (head.games as usize).saturating_sub(contents.games.len());
                self.import_head(head, imported).await;
            }
            None => self.files.tell("The settings in this backup are damaged, and were left out."),
        }
        let unfinished = self.unfinished_games().await;
        let mut has_newer = false;
        for bytes in contents.games {
            let result = match Replay::from_bytes(bytes) {
                Ok(replay) => self.import_game(replay, &unfinished, imported).await,
                Err(error) => Err(error),
            };
            match result {
                Ok(()) => {}
                Err(ReplayError::Newer) => {
                    has_newer = true;
                    imported.not_stored += 1;
                }
                Err(_) => imported.damaged += 1,
            }
        }
        if has_newer {
            self.files
                .tell("Some games were made by a newer version of Linefall, and were left out.");
        }
    }

    async fn import_head(&mut self, head: Head, imported: &mut Imported) {
        if let Some(theirs) = head.profile {
            self.sync_profile().await;
            self.profile.get_or_insert_with(|| theirs.clone()).join(&theirs);
            self.sync_profile().await;
        }
        if let Some(bytes) = head.settings {
            self.settings.import(&mut self.files, &bytes, imported).await;
        }
        let added = user_files::import(&mut self.files, head.files).await;
        imported.variants = self.files.check(added).unwrap_or(0);
    }

    /// The games that have a journal.
    async fn unfinished_games(&mut self) -> Vec<Game> {
        let games = journal::read_all(&mut self.files).await.unwrap_or_default();
        games.into_iter().flatten().collect()
    }

    /// Stores one game and counts it. An error means that it does not play as recorded.
    async fn import_game(
        &mut self,
        replay: Replay,
        unfinished: &[Game],
        imported: &mut Imported,
    ) -> Result<(), ReplayError> {
        let id = GameId::of(&replay);
        // Verifying is the slow part, and most games of a second import need none.
        if let Ok(Some(stored)) = self.games.load(&mut self.files, id).await
            && stored.replay == replay
        {
            imported.known += 1;
            return Ok(());
        }
        let mut game = Game::verified(replay)?;
        if let Some(here) = unfinished.iter().rfind(|here| here.summary.id == id) {
            // Storing this copy would put a game that can still be resumed into the history.
            if Length::of(&game.summary) <= Length::of(&here.summary) {
                imported.known += 1;
                return Ok(());
            }
            game = game.merge(here.clone());
        }
        let kept = self.games.keep(&mut self.files, game).await;
        match self.files.check(kept) {
            Some(Kept::Added) => imported.added += 1,
            Some(Kept::Known) => imported.known += 1,
            None => imported.not_stored += 1,
        }
        Ok(())
    }
}
