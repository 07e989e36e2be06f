//! Whose games are the player's own.

use std::collections::BTreeSet;
use std::io;

use linefall_engine::replay::{Player, PlayerId, Replay};
use serde::{Deserialize, Serialize};

use super::BackEnd;
use super::files::Files;
use super::frames::{self, encode, frame};

/// Holds the profile twice, because losing it would make every game someone else's.
pub(super) const FILE: &str = "profile";

/// The ids whose games are this player's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// The id that new games are played under.
    pub id: PlayerId,
    /// The ids that backups and claims have brought.
    pub others: BTreeSet<PlayerId>,
}

impl Profile {
    /// A profile with one id.
    pub fn new(id: PlayerId) -> Self {
        Self { id, others: BTreeSet::new() }
    }

    /// Whether `player` is this player. Nothing else decides whose a game is.
    pub fn owns(&self, player: &Player) -> bool {
        match player {
            Player::Owner => true,
            Player::Person(id) => *id == self.id || self.others.contains(id),
            Player::Guest | Player::Bot(_) => false,
        }
    }

    pub(super) fn add(&mut self, id: PlayerId) {
        if id != self.id {
            self.others.insert(id);
        }
    }

    /// Takes every id of `other`.
    pub(super) fn join(&mut self, other: &Self) {
        self.add(other.id);
        for &id in &other.others {
            self.add(id);
        }
    }
}

/// Joins `ours` with the stored profile, so that both have every id.
pub(super) async fn sync(
    files: &mut Files<impl BackEnd>,
    ours: &mut Option<Profile>,
) -> io::Result<()> {
    let bytes = files.read(FILE).await?;
    let mut joined = bytes.as_deref().and_then(parse);
    if bytes.is_some() && joined.is_none() {
        files.set_aside(FILE, &"it is damaged").await?;
    }
    if let Some(ours) = ours {
        joined.get_or_insert_with(|| ours.clone()).join(ours);
    }
    let Some(joined) = joined else { return Ok(()) };
    let new_bytes = frame(&encode(&joined)).repeat(2);
    *ours = Some(joined);
    if bytes.as_ref() != Some(&new_bytes) {
        files.write(FILE, &new_bytes).await?;
    }
    Ok(())
}

/// The stored profile, if there is one and it is whole.
pub(super) async fn read(files: &mut Files<impl BackEnd>) -> io::Result<Option<Profile>> {
    Ok(files.read(FILE).await?.as_deref().and_then(parse))
}

fn parse(bytes: &[u8]) -> Option<Profile> {
    let second_copy = &bytes[bytes.len() / 2..];
    let payload = frames::payload(bytes).or_else(|| frames::payload(second_copy))?;
    postcard::from_bytes(payload).ok()
}

/// Makes a guest of the owner of a `replay` from elsewhere, as that may be anyone.
pub fn disown(replay: &mut Replay) {
    for seat in &mut replay.note.seats {
        if seat.player == Player::Owner {
            seat.player = Player::Guest;
        }
    }
}
