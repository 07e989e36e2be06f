//! The bytes of a replay file. `docs/formats.md` describes them.
//!
//! Postcard stores fields by position, so the types here are frozen: a change needs a new version.

use miniz_oxide::inflate::TINFLStatus;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::inputs::{Columns, from_columns, to_columns};
use super::{Note, Recording, Replay, ReplayError, Tally, Track, checksum};
use crate::{Button, ConsoleStart, Goal, Handling, Rules, Setup, SoftDrop, Time, limits};

const MAGIC: &[u8] = b"LNFL";
const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
enum StoredRules {
    Builtin { name: String, revision: u16 },
    Text(String),
}

#[derive(Serialize, Deserialize)]
struct StoredSetup {
    seed: u64,
    level: Option<u32>,
    goal: Goal,
    /// DAS, ARR, the soft-drop factor (0 for instant) and DAS cut.
    timings: [u16; 4],
    /// Initial turn, initial hold, fresh DAS and fresh soft drop.
    switches: [bool; 4],
    held: Vec<Button>,
    /// Rows joined by `/`.
    board: String,
    queue: String,
    rotations: Vec<u8>,
    hold: Option<char>,
    console: ConsoleStart,
}

#[derive(Serialize, Deserialize)]
struct Header {
    rules: StoredRules,
    setup: StoredSetup,
    end_millis: u32,
    tally: Tally,
    checksums: Vec<[u8; 4]>,
}

/// A header and three columns of inputs, each deflated by itself.
type StoredTrack<B> = [B; 4];

#[derive(Serialize, Deserialize)]
struct Body<B> {
    played_at: u64,
    mode: String,
    assisted: bool,
    players: [String; 2],
    first: Option<StoredTrack<B>>,
    second: Option<StoredTrack<B>>,
}

impl Replay {
    /// The replay as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Note { played_at, ref mode, assisted, ref players } = self.note;
        let [first, second] = [0, 1].map(|index| self.tracks.get(index).map(store_track));
        let players = [0, 1].map(|index| players.get(index).cloned().unwrap_or_default());
        let body = Body { played_at, mode: mode.clone(), assisted, players, first, second };
        let mut bytes = [MAGIC, &[VERSION], &encode(&body)].concat();
        bytes.extend(checksum(0, &bytes).to_le_bytes());
        bytes
    }

    /// Reads a file. This checks that it is whole; [`Replay::verify`] checks that it plays.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        if bytes.len() > limits::REPLAY_BYTES {
            return Err(ReplayError::TooLarge);
        }
        match bytes.strip_prefix(MAGIC) {
            None if !MAGIC.starts_with(bytes) => return Err(ReplayError::NotAReplay),
            Some([version, ..]) if *version > VERSION => return Err(ReplayError::Newer),
            _ => {}
        }
        let body = (bytes.split_last_chunk())
            .filter(|(checked, crc)| checksum(0, checked).to_le_bytes() == **crc)
            .and_then(|(checked, _)| checked.get(MAGIC.len() + 1..))
            .and_then(|body| postcard::from_bytes::<Body<&[u8]>>(body).ok())
            .filter(|body| body.first.is_some())
            .ok_or(ReplayError::Damaged)?;
        // A shared replay's words reach terminals, so they lose anything that is not text.
        let plain = |text: &String| text.chars().filter(|c| !c.is_control()).take(40).collect();
        let note = Note {
            played_at: body.played_at,
            mode: plain(&body.mode),
            assisted: body.assisted,
            players: body.players.iter().filter(|name| !name.is_empty()).map(plain).collect(),
        };
        let tracks = [body.first, body.second].into_iter().flatten().map(load_track);
        Ok(Self { note, tracks: tracks.collect::<Result<_, _>>()? })
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("these types always encode")
}

fn pack(value: &impl Serialize) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(&encode(value), 6)
}

fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, ReplayError> {
    match miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, limits::REPLAY_BYTES) {
        Ok(bytes) => postcard::from_bytes(&bytes).map_err(|_| ReplayError::Damaged),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(ReplayError::TooLarge),
        Err(_) => Err(ReplayError::Damaged),
    }
}

fn store_track(track: &Track) -> StoredTrack<Vec<u8>> {
    let Recording { rules, setup, inputs, end } = &track.recording;
    let header = Header {
        rules: match rules.name_and_revision() {
            Some((name, revision)) => StoredRules::Builtin { name: name.into(), revision },
            None => StoredRules::Text(rules.text().into()),
        },
        setup: setup.clone().into(),
        end_millis: end.millis() as u32,
        tally: track.tally,
        checksums: track.checksums.iter().map(|sum| sum.to_le_bytes()).collect(),
    };
    let Columns { codes, coarse, fine } = to_columns(inputs);
    [pack(&header), pack(&codes), pack(&coarse), pack(&fine)]
}

fn load_track([header, codes, coarse, fine]: StoredTrack<&[u8]>) -> Result<Track, ReplayError> {
    let header: Header = unpack(header)?;
    let rules = match header.rules {
        StoredRules::Builtin { name, revision } => {
            Rules::revision(&name, revision).ok_or(ReplayError::Newer)?
        }
        StoredRules::Text(text) => Rules::parse(&text)?,
    };
    let columns = Columns { codes: unpack(codes)?, coarse: unpack(coarse)?, fine: unpack(fine)? };
    let inputs = from_columns(columns)?;
    let end = Time::from_millis(header.end_millis.into());
    if end > limits::GAME || inputs.last().is_some_and(|last| last.at() > limits::GAME) {
        return Err(ReplayError::TooLarge);
    }
    Ok(Track {
        recording: Recording { rules, setup: header.setup.into(), inputs, end },
        tally: header.tally,
        checksums: header.checksums.into_iter().map(u32::from_le_bytes).collect(),
    })
}

impl From<Setup> for StoredSetup {
    fn from(setup: Setup) -> Self {
        let Setup { seed, level, goal, handling: h, held, board, queue, rotations, hold, console } =
            setup;
        let factor = match h.soft_drop {
            SoftDrop::Factor(factor) => factor.max(1),
            SoftDrop::Instant => 0,
        };
        Self {
            timings: [h.das_ms, h.arr_ms, factor, h.das_cut_ms],
            switches: [h.initial_turn, h.initial_hold, h.fresh_das, h.fresh_soft_drop],
            held: held.iter().collect(),
            board: board.join("/"),
            seed,
            level,
            goal,
            queue,
            rotations,
            hold,
            console,
        }
    }
}

impl From<StoredSetup> for Setup {
    fn from(stored: StoredSetup) -> Self {
        let [das_ms, arr_ms, factor, das_cut_ms] = stored.timings;
        let [initial_turn, initial_hold, fresh_das, fresh_soft_drop] = stored.switches;
        let soft_drop = if factor == 0 { SoftDrop::Instant } else { SoftDrop::Factor(factor) };
        let rows = stored.board.split_terminator('/').take(limits::ROWS + 1);
        Self {
            seed: stored.seed,
            level: stored.level,
            goal: stored.goal,
            handling: Handling {
                das_ms,
                arr_ms,
                soft_drop,
                das_cut_ms,
                initial_turn,
                initial_hold,
                fresh_das,
                fresh_soft_drop,
            },
            held: stored.held.into_iter().collect(),
            board: rows.map(String::from).collect(),
            queue: stored.queue,
            rotations: stored.rotations,
            hold: stored.hold,
            console: stored.console,
        }
    }
}
