//! Version 2: a head, the attacks, a ghost and any number of boards.

use serde::{Deserialize, Serialize};

use super::track::{StoredTrack, load_track, store_track};
use super::{encode, pack, take, unpack};
use crate::limits;
use crate::matches::{Attack, Delivery, Format, Verdict};
use crate::replay::{Note, Replay, ReplayError, Round};

/// More than the largest head that is within the limits.
const HEAD_BYTES: usize = 32 << 10;
/// The most attacks in a round. A small file could otherwise unpack to fill the memory.
const ATTACKS: usize = limits::INPUTS;

#[derive(Serialize, Deserialize)]
struct Head {
    note: Note,
    format: Format,
    delivery: Delivery,
    wins_before: Vec<u8>,
    forfeits: Vec<usize>,
    verdict: Option<Verdict>,
}

/// All that comes before the boards. There is then one board for each of the note's seats.
#[derive(Serialize, Deserialize)]
struct Front<B> {
    head: B,
    /// Deflated. Each is its seat, its target, its rows and those cancelled.
    attacks: Option<B>,
    ghost: Option<StoredTrack<B>>,
}

pub(super) fn write(replay: &Replay) -> Vec<u8> {
    let round = &replay.round;
    let head = Head {
        note: replay.note.cleaned(replay.tracks.len()),
        format: round.format,
        delivery: round.delivery,
        wins_before: round.wins_before.clone(),
        forfeits: round.forfeits.clone(),
        verdict: round.verdict,
    };
    let mut bytes = encode(&Front {
        head: encode(&head),
        attacks: round.attacks.as_deref().map(store_attacks),
        ghost: replay.ghost.as_ref().map(store_track),
    });
    for track in &replay.tracks {
        bytes.extend(encode(&store_track(track)));
    }
    bytes
}

pub(super) fn read(mut bytes: &[u8], most_inputs: usize) -> Result<Replay, ReplayError> {
    let front: Front<&[u8]> = take(&mut bytes)?;
    if front.head.len() > HEAD_BYTES {
        return Err(ReplayError::TooLarge);
    }
    let head: Head = postcard::from_bytes(front.head).map_err(|_| ReplayError::Damaged)?;
    let boards = head.note.seats.len();
    if boards > limits::BOARDS {
        return Err(ReplayError::TooLarge);
    }
    let round = Round {
        format: head.format,
        delivery: head.delivery,
        wins_before: head.wins_before,
        attacks: front.attacks.map(load_attacks).transpose()?,
        forfeits: head.forfeits,
        verdict: head.verdict,
    };
    if !round.suits(boards) {
        return Err(ReplayError::Damaged);
    }
    let mut tracks = Vec::new();
    for _ in 0..boards {
        tracks.push(load_track(take(&mut bytes)?, most_inputs)?);
    }
    let ghost = front.ghost.map(|ghost| load_track(ghost, most_inputs)).transpose()?;
    Ok(Replay { note: head.note, round, tracks, ghost })
}

fn store_attacks(attacks: &[Attack]) -> Vec<u8> {
    let store = |it: &Attack| [it.from as u8, it.to as u8, it.rows, it.cancelled];
    pack(&attacks.iter().map(store).collect::<Vec<_>>())
}

fn load_attacks(bytes: &[u8]) -> Result<Vec<Attack>, ReplayError> {
    let stored: Vec<[u8; 4]> = unpack(bytes)?;
    if stored.len() > ATTACKS {
        return Err(ReplayError::TooLarge);
    }
    let load = |[from, to, rows, cancelled]: [u8; 4]| Attack {
        from: from.into(),
        to: to.into(),
        rows,
        cancelled,
    };
    Ok(stored.into_iter().map(load).collect())
}
