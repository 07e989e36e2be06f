//! Version 1, which is read and never written. It has one board or two, and names but no kinds.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::track::{StoredTrack, load_track};
use crate::replay::{Note, Player, Replay, ReplayError, Round, Seat};

/// What the second seat was called when the bot played it.
const BOT_NAMES: [&str; 5] = ["Beginner", "Casual", "Skilled", "Expert", "Full"];

#[derive(Deserialize)]
struct Body<B> {
    played_at: u64,
    mode: String,
    assisted: bool,
    names: [String; 2],
    first: Option<StoredTrack<B>>,
    second: Option<StoredTrack<B>>,
}

pub(super) fn read(bytes: &[u8], most_inputs: usize) -> Result<Replay, ReplayError> {
    let body: Body<&[u8]> = postcard::from_bytes(bytes).map_err(|_| ReplayError::Damaged)?;
    let [first_name, second_name] = body.names;
    let mut tracks = vec![load_track(body.first.ok_or(ReplayError::Damaged)?, most_inputs)?];
    let mut seats = vec![Seat { name: first_name, player: Player::Owner }];
    if let Some(second) = body.second {
        tracks.push(load_track(second, most_inputs)?);
        let player = if BOT_NAMES.contains(&second_name.as_str()) {
            Player::Bot(second_name.to_lowercase())
        } else {
            Player::Guest
        };
        seats.push(Seat { name: second_name, player });
    }
    let note = Note {
        played_at: body.played_at,
        id: tracks[0].recording.setup.seed,
        mode: body.mode,
        options: BTreeMap::new(),
        assisted: body.assisted,
        seats,
    };
    Ok(Replay { note, round: Round::of_tracks(&tracks), tracks, ghost: None })
}
