//! The bytes of one board, which version 2 adds to only at the end of the header.

use serde::{Deserialize, Serialize};

use super::inputs::{Columns, from_columns, to_columns};
use super::{deflate, encode, inflate, pack, take, unpack};
use crate::family::Family;
use crate::replay::{Recording, ReplayError, Tally, Track};
use crate::{Button, ConsoleStart, Goal, Handling, Rules, Setup, SoftDrop, Time, limits};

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
    das_ms: u16,
    arr_ms: u16,
    /// 0 is instant.
    soft_drop_factor: u16,
    das_cut_ms: u16,
    initial_turn: bool,
    initial_hold: bool,
    fresh_das: bool,
    fresh_soft_drop: bool,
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

/// What follows the header, unless the game started as every game of version 1 did.
#[derive(PartialEq, Serialize, Deserialize)]
struct Additions {
    piece_set: bool,
    lines: u16,
    capped_score: bool,
    in_turns: bool,
}

impl Additions {
    fn of_version_1(rules: &Rules) -> Self {
        let capped_score = matches!(rules.family(), Family::Console(_));
        Self { piece_set: false, lines: 0, capped_score, in_turns: false }
    }
}

/// A header and three columns of inputs, each deflated by itself.
pub(super) type StoredTrack<B> = [B; 4];

pub(super) fn store_track(track: &Track) -> StoredTrack<Vec<u8>> {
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
    let mut header = encode(&header);
    let Setup { piece_set, lines, capped_score, in_turns, .. } = *setup;
    let additions = Additions { piece_set, lines, capped_score, in_turns };
    if additions != Additions::of_version_1(rules) {
        header.extend(encode(&additions));
    }
    let Columns { codes, coarse, fine } = to_columns(inputs);
    [deflate(&header), pack(&codes), pack(&coarse), pack(&fine)]
}

pub(super) fn load_track(
    [header, codes, coarse, fine]: StoredTrack<&[u8]>,
    most_inputs: usize,
) -> Result<Track, ReplayError> {
    let mut rest: &[u8] = &inflate(header)?;
    let header: Header = take(&mut rest)?;
    let rules = match header.rules {
        StoredRules::Builtin { name, revision } => {
            Rules::revision(&name, revision).ok_or(ReplayError::Newer)?
        }
        StoredRules::Text(text) => Rules::parse(&text)?,
    };
    let Additions { piece_set, lines, capped_score, in_turns } =
        if rest.is_empty() { Additions::of_version_1(&rules) } else { take(&mut rest)? };
    let setup = Setup { piece_set, lines, capped_score, in_turns, ..header.setup.into() };
    let columns = Columns { codes: unpack(codes)?, coarse: unpack(coarse)?, fine: unpack(fine)? };
    let inputs = from_columns(columns, most_inputs)?;
    let end = Time::from_millis(header.end_millis.into());
    if end > limits::GAME || inputs.last().is_some_and(|last| last.at() > limits::GAME) {
        return Err(ReplayError::TooLarge);
    }
    Ok(Track {
        recording: Recording { rules, setup, inputs, end },
        tally: header.tally,
        checksums: header.checksums.into_iter().map(u32::from_le_bytes).collect(),
    })
}

impl From<Setup> for StoredSetup {
    fn from(setup: Setup) -> Self {
        let handling = setup.handling;
        Self {
            seed: setup.seed,
            level: setup.level,
            goal: setup.goal,
            das_ms: handling.das_ms,
            arr_ms: handling.arr_ms,
            soft_drop_factor: match handling.soft_drop {
                SoftDrop::Factor(factor) => factor.max(1),
                SoftDrop::Instant => 0,
            },
            das_cut_ms: handling.das_cut_ms,
            initial_turn: handling.initial_turn,
            initial_hold: handling.initial_hold,
            fresh_das: handling.fresh_das,
            fresh_soft_drop: handling.fresh_soft_drop,
            held: setup.held.iter().collect(),
            board: setup.board.join("/"),
            queue: setup.queue,
            rotations: setup.rotations,
            hold: setup.hold,
            console: setup.console,
        }
    }
}

impl From<StoredSetup> for Setup {
    fn from(stored: StoredSetup) -> Self {
        let handling = Handling {
            das_ms: stored.das_ms,
            arr_ms: stored.arr_ms,
            soft_drop: match stored.soft_drop_factor {
                0 => SoftDrop::Instant,
                factor => SoftDrop::Factor(factor),
            },
            das_cut_ms: stored.das_cut_ms,
            initial_turn: stored.initial_turn,
            initial_hold: stored.initial_hold,
            fresh_das: stored.fresh_das,
            fresh_soft_drop: stored.fresh_soft_drop,
        };
        // One row too many is enough for the game to refuse the board.
        let rows = stored.board.split_terminator('/').take(limits::ROWS + 1);
        Self {
            seed: stored.seed,
            level: stored.level,
            goal: stored.goal,
            handling,
            held: stored.held.into_iter().collect(),
            board: rows.map(String::from).collect(),
            queue: stored.queue,
            rotations: stored.rotations,
            hold: stored.hold,
            console: stored.console,
            ..Self::default()
        }
    }
}
