//! Serves the requests that take a game from its first piece to the history.
//!
//! A game in play has a journal, which its writer keeps locked. A journal with no lock is a
//! *waiting* game, which any writer may resume. A journal is removed only once its game is stored.

use linefall_engine::replay::Replay;

use super::copies::{Game, Length};
use super::journal::{self, Journal, Slot};
use super::{BackEnd, GameId, Progress, Reply, Store, Summary};

/// A game that could not be stored.
pub(super) struct Unsaved<L> {
    pub game: Game,
    /// Its journal, which stands for it if this writer dies.
    pub slot: Option<Slot<L>>,
}

/// A game whose journal no writer had. This writer has it until this is dropped.
struct Waiting<L> {
    game: Game,
    slot: Slot<L>,
}

impl<B: BackEnd> Store<B> {
    pub(super) async fn begin(&mut self, snapshot: &Replay) -> Vec<Reply> {
        let id = GameId::of(snapshot);
        let same = self.journal.take_if(|journal| journal.id == id);
        let is_new_game = same.is_none();
        let mut journal = Journal::new(same.and_then(|journal| journal.slot), snapshot);
        let written = journal.write(&self.files.back_end).await;
        self.files.check(written);
        let earlier = self.journal.replace(journal);
        if !is_new_game {
            return Vec::new();
        }

        // The player has moved on, so whatever was unfinished joins the history.
        self.files.lock().await;
        let can_store = self.files.writable().is_ok();
        let waiting = if can_store { self.take_waiting().await } else { Vec::new() };
        if earlier.is_none() && waiting.is_empty() {
            return Vec::new();
        }
        self.games.catch_up(&mut self.files).await;
        for Waiting { game, slot } in waiting {
            self.keep(game, Some(slot)).await;
        }
        if let Some(earlier) = earlier {
            self.keep_journal(earlier).await;
        }
        vec![Reply::Waiting(None)]
    }

    pub(super) async fn progress(&mut self, progress: &Progress) {
        if let Some(journal) = &mut self.journal {
            let added = journal.add(&self.files.back_end, progress).await;
            self.files.check(added);
        }
    }

    pub(super) async fn suspend(&mut self) -> Reply {
        self.write_journal().await;
        match &mut self.journal {
            Some(journal) if !journal.is_written => journal.is_suspended = true,
            _ => self.journal = None,
        }
        Reply::Waiting(self.waiting().await)
    }

    pub(super) async fn resume(&mut self, id: GameId) -> Reply {
        if let Some(journal) = &mut self.journal
            && journal.id == id
            && let Some(game) = journal.game()
        {
            journal.is_suspended = false;
            return Reply::Resumed(id, game.replay);
        }
        let waiting = self.take_waiting().await;
        let Some(Waiting { game, slot }) = waiting.into_iter().rfind(|it| it.game.summary.id == id)
        else {
            return Reply::Missing(id);
        };
        // The game moves to a new file. If its last writer was only frozen, they cannot share one.
        let mut journal = Journal::new(None, &game.replay);
        let written = journal.write(&self.files.back_end).await;
        match self.files.check(written) {
            Some(()) => slot.remove(&mut self.files).await,
            None => journal.slot = Some(slot),
        }
        if let Some(earlier) = self.journal.replace(journal) {
            self.games.catch_up(&mut self.files).await;
            self.keep_journal(earlier).await;
        }
        Reply::Resumed(id, game.replay)
    }

    pub(super) async fn finish(&mut self, replay: Replay) -> Vec<Reply> {
        let id = GameId::of(&replay);
        let journal = self.journal.take_if(|journal| journal.id == id);
        let earlier = std::mem::take(&mut self.unsaved);
        self.games.catch_up(&mut self.files).await;

        let mut replies = Vec::from_iter(self.sync_profile().await);
        for Unsaved { game, slot } in earlier {
            replies.push(self.keep(game, slot).await);
        }
        replies.push(self.keep_replay(replay, journal.and_then(|journal| journal.slot)).await);
        replies
    }

    pub(super) async fn discard(&mut self) {
        let journal = self.journal.take_if(|journal| !journal.is_suspended);
        if let Some(slot) = journal.and_then(|journal| journal.slot) {
            slot.remove(&mut self.files).await;
        }
    }

    pub(super) async fn retry(&mut self) -> Vec<Reply> {
        let mut replies = Vec::new();
        if !self.unsaved.is_empty() {
            self.games.catch_up(&mut self.files).await;
            replies.extend(self.sync_profile().await);
        }
        for Unsaved { game, slot } in std::mem::take(&mut self.unsaved) {
            replies.push(self.keep(game, slot).await);
        }
        self.write_journal().await;
        if let Some(journal) = &self.journal
            && !journal.is_written
        {
            replies.push(Reply::NotSaved(journal.id));
        }
        self.settings.set(&mut self.files, Vec::new()).await;
        replies
    }

    /// The game that can be resumed. Any older waiting game joins the history.
    pub(super) async fn waiting(&mut self) -> Option<Summary> {
        if let Some(journal) = &self.journal
            && journal.is_suspended
        {
            return journal.game().map(|game| game.summary);
        }
        let mut offered: Option<Summary> = None;
        for Waiting { game, slot } in self.take_waiting().await.into_iter().rev() {
            let summary = &game.summary;
            let is_older_copy = offered
                .as_ref()
                .is_some_and(|it| it.id == summary.id && Length::of(it) >= Length::of(summary));
            if is_older_copy {
                slot.remove(&mut self.files).await;
            } else if offered.is_none() && !summary.is_over() {
                offered = Some(game.summary);
            } else {
                self.games.catch_up(&mut self.files).await;
                self.keep(game, Some(slot)).await;
            }
        }
        offered
    }

    /// Takes every journal that no writer has, oldest first, and removes those of no use.
    async fn take_waiting(&mut self) -> Vec<Waiting<B::Lock>> {
        let mut waiting = Vec::new();
        let mut in_play = Vec::new();
        for file in journal::list(&mut self.files).await.unwrap_or_default() {
            let id = file.id;
            let taken = file.take(&self.files.back_end).await;
            let Some(Some(slot)) = self.files.check(taken) else {
                in_play.extend(id);
                continue;
            };
            let Some(game) = slot.recover(&mut self.files).await else { continue };
            if is_empty(&game.replay) || self.has_ended(game.summary.id).await {
                slot.remove(&mut self.files).await;
            } else {
                waiting.push(Waiting { game, slot });
            }
        }
        // A resume that could not remove the old journal leaves a copy of a game that is in play.
        waiting.retain(|it| !in_play.contains(&it.game.summary.id));
        waiting
    }

    /// Whether the end of a game is stored. A writer can die before it removes its journal.
    async fn has_ended(&mut self, id: GameId) -> bool {
        // Loading may write the index, which must not be done from an old copy of it.
        self.games.catch_up(&mut self.files).await;
        let stored = self.games.load(&mut self.files, id).await;
        matches!(stored, Ok(Some(game)) if game.summary.is_over())
    }

    /// Writes this writer's journal, if its file is behind.
    async fn write_journal(&mut self) {
        if let Some(journal) = &mut self.journal
            && !journal.is_written
        {
            let written = journal.write(&self.files.back_end).await;
            self.files.check(written);
        }
    }

    async fn keep_journal(&mut self, journal: Journal<B::Lock>) {
        if let Some(game) = journal.game() {
            self.keep(game, journal.slot).await;
        }
    }

    /// As [`Store::keep`], for a game that has yet to be summed up.
    pub(super) async fn keep_replay(
        &mut self,
        replay: Replay,
        slot: Option<Slot<B::Lock>>,
    ) -> Reply {
        let id = GameId::of(&replay);
        match Game::trusted(replay) {
            Ok(game) => self.keep(game, slot).await,
            Err(error) => {
                self.files.check::<()>(Err(std::io::Error::other(error)));
                Reply::NotSaved(id)
            }
        }
    }

    /// Stores a game, and only then removes its journal. Gives `Saved` or `NotSaved`.
    async fn keep(&mut self, game: Game, slot: Option<Slot<B::Lock>>) -> Reply {
        let id = game.summary.id;
        let kept = self.games.keep(&mut self.files, game.clone()).await;
        if self.files.check(kept).is_none() {
            self.unsaved.push(Unsaved { game, slot });
            return Reply::NotSaved(id);
        }
        if let Some(slot) = slot {
            slot.remove(&mut self.files).await;
        }
        Reply::Saved(id)
    }
}

/// Whether nothing has happened on any board.
pub(super) fn is_empty(replay: &Replay) -> bool {
    replay.tracks.iter().all(|track| track.tally.pieces == 0 && track.recording.inputs.is_empty())
}
