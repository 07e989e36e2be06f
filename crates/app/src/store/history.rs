//! Serves the requests about one stored game: load, delete, undo and claim.

use linefall_engine::replay::Player;

use super::{BackEnd, GameId, Reply, Store, journal};

impl<B: BackEnd> Store<B> {
    pub(super) async fn load(&mut self, id: GameId) -> Reply {
        if let Some(unsaved) = self.unsaved.iter().find(|it| it.game.summary.id == id) {
            return Reply::Loaded(id, unsaved.game.replay.clone());
        }
        if self.games.index.best(id).is_none() {
            self.games.catch_up(&mut self.files).await;
        }
        if let Ok(Some(game)) = self.games.load(&mut self.files, id).await {
            return Reply::Loaded(id, game.replay);
        }
        let unfinished = journal::read_all(&mut self.files).await.unwrap_or_default();
        match unfinished.into_iter().flatten().rfind(|game| game.summary.id == id) {
            Some(game) => Reply::Loaded(id, game.replay),
            None => Reply::Missing(id),
        }
    }

    pub(super) async fn delete(&mut self, id: GameId) {
        self.games.catch_up(&mut self.files).await;
        let loaded = self.games.load(&mut self.files, id).await;
        if let Some(Some(game)) = self.files.check(loaded) {
            self.deleted.insert(id, game.replay);
            let removed = self.games.remove(&self.files, id).await;
            self.files.check(removed);
        }
        let unsaved: Vec<_> = self.unsaved.extract_if(.., |it| it.game.summary.id == id).collect();
        for unsaved in unsaved {
            self.deleted.insert(id, unsaved.game.replay);
            if let Some(slot) = unsaved.slot {
                slot.remove(&mut self.files).await;
            }
        }
    }

    pub(super) async fn undelete(&mut self, id: GameId) -> Vec<Reply> {
        let Some(replay) = self.deleted.remove(&id) else {
            return vec![Reply::Missing(id)];
        };
        self.games.catch_up(&mut self.files).await;
        match self.keep_replay(replay, None).await {
            Reply::Saved(_) => Vec::new(),
            not_saved => vec![not_saved],
        }
    }

    /// Makes the first person in a game the player, unless the player is in it already.
    pub(super) async fn claim(&mut self, id: GameId) -> Vec<Reply> {
        self.games.catch_up(&mut self.files).await;
        self.sync_profile().await;
        let loaded = self.games.load(&mut self.files, id).await;
        let Ok(Some(mut game)) = loaded else {
            return vec![Reply::Missing(id)];
        };
        let mut profile = self.profile.clone().unwrap_or_default();
        let seats = &game.replay.note.seats;
        let is_owned = seats.iter().any(|seat| profile.owns(&seat.player));
        let person = seats.iter().position(|seat| !matches!(seat.player, Player::Bot(_)));
        if !is_owned && let Some(seat) = person {
            if let Player::Person(other) = seats[seat].player {
                profile.add(other);
                self.profile = Some(profile.clone());
                self.sync_profile().await;
            } else {
                game.set_player(seat, Player::Person(profile.id));
                let kept = self.games.keep(&mut self.files, game).await;
                self.files.check(kept);
            }
        }
        vec![Reply::Profile(profile)]
    }
}
