//! What the history knows of a game without reading its file.

use std::collections::BTreeMap;
use std::hash::Hasher;

use fnv::FnvHasher;
use linefall_engine::matches::{Format, Verdict};
use linefall_engine::replay::{Replay, Seat, Tally, Timeline};
use linefall_engine::{Goal, Rules};
use serde::{Deserialize, Serialize};

use super::GameId;

const LINES_A_SPLIT: u32 = 10;
const MOST_SPLITS: usize = 15;

/// A stored game. Its rules and its start are those of its first board.
// The index stores these fields by position, so a change needs a new name for the index.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// What to [load](super::Request::Load) it by.
    pub id: GameId,
    /// Its rules, as [`rules_key`] names them.
    pub rules: String,
    /// The title of its rules.
    pub title: String,
    /// Whether its rules keep a score.
    pub scored: bool,
    /// The lowest level that its rules allow.
    pub first_level: u32,
    /// The name of its mode.
    pub mode: String,
    /// Its mode's options.
    pub options: BTreeMap<String, String>,
    /// What would end it.
    pub goal: Goal,
    /// What dealt its pieces.
    pub seed: u64,
    /// The level that it started at, if one was chosen.
    pub start_level: Option<u32>,
    /// Whether it was played with undo, hints or other help.
    pub assisted: bool,
    /// Whether it was played against a ghost.
    pub raced: bool,
    /// What kind of match it was a round of.
    pub format: Format,
    /// Who won the round, if it was decided.
    pub verdict: Option<Verdict>,
    /// The round score after it.
    pub wins: Vec<u8>,
    /// Its boards. There is at least one.
    pub boards: Vec<BoardSummary>,
}

/// One board of a stored game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardSummary {
    /// Who played it.
    pub seat: Seat,
    /// How it ended. Its lines leave out any that it started with.
    pub tally: Tally,
    /// Rows sent, before cancelling.
    pub attack: u32,
    /// Clears of four rows.
    pub quads: u32,
    /// Clears made with a spin or a mini.
    pub spins: u32,
    /// Clears that emptied the board.
    pub perfect_clears: u32,
    /// The most clears in a row.
    pub longest_combo: u16,
    /// The most difficult clears in a row.
    pub longest_back_to_back: u16,
    /// Garbage rows removed.
    pub garbage_cleared: u32,
    /// The millisecond of every tenth line, up to the 150th. In a dig, only garbage counts.
    pub splits: Vec<u32>,
}

impl Summary {
    /// The hash of its rules, if they are a variant.
    pub fn variant_hash(&self) -> Option<&str> {
        self.rules.strip_prefix("custom-")
    }

    /// Sums up `replay`, whose tracks were played on `boards`.
    ///
    /// # Panics
    /// If the replay has no board. One that was read from bytes always has.
    pub fn of(replay: &Replay, boards: &[Timeline]) -> Self {
        let note = &replay.note;
        let rules = &replay.tracks[0].recording.rules;
        let setup = &replay.tracks[0].recording.setup;

        let mut summaries = Vec::new();
        for (index, board) in boards.iter().enumerate() {
            let seat = note.seats.get(index).cloned().unwrap_or_default();
            summaries.push(BoardSummary::of(seat, board));
        }
        Self {
            id: GameId::of(replay),
            rules: rules_key(rules),
            title: rules.title().into(),
            scored: rules.family().is_scored(),
            first_level: *rules.family().levels().start(),
            mode: note.mode.clone(),
            options: note.options.clone(),
            goal: setup.goal,
            seed: setup.seed,
            start_level: setup.level,
            assisted: note.assisted || setup.in_turns,
            raced: replay.ghost.is_some(),
            format: replay.round.format,
            verdict: replay.round.verdict,
            wins: replay.round.wins(),
            boards: summaries,
        }
    }

    /// Whether the game reached its end, so that it cannot be played on.
    pub fn is_over(&self) -> bool {
        self.verdict.is_some() || self.boards.iter().all(|board| board.tally.outcome.is_some())
    }
}

impl BoardSummary {
    fn of(seat: Seat, board: &Timeline) -> Self {
        let stats = board.game().stats();
        Self {
            seat,
            tally: Tally { lines: stats.lines, ..Tally::of(board.game()) },
            attack: stats.attack,
            quads: stats.clears[3],
            spins: stats.spins,
            perfect_clears: stats.perfect_clears,
            longest_combo: stats.longest_combo,
            longest_back_to_back: stats.longest_back_to_back,
            garbage_cleared: stats.garbage_cleared,
            splits: splits(board),
        }
    }
}

fn splits(board: &Timeline) -> Vec<u32> {
    let is_dig =
        matches!(board.game().goal(), Goal::Dig(_) | Goal::Cheese(_) | Goal::EndlessCheese);
    let mut splits = Vec::new();
    let mut lines = 0;
    for placed in board.placed() {
        let lock = &placed.lock;
        lines += u32::from(if is_dig { lock.garbage_rows } else { lock.rows.len() });
        let next_split = (splits.len() as u32 + 1) * LINES_A_SPLIT;
        if lines >= next_split && splits.len() < MOST_SPLITS {
            splits.push(lock.at.millis() as u32);
        }
    }
    splits
}

/// A built-in ruleset's name, or `custom-` and a hash of any other's text. Line endings, indents,
/// blank lines and lines of comment do not change it.
pub fn rules_key(rules: &Rules) -> String {
    if let Some(name) = rules.name() {
        return name.into();
    }
    let mut hasher = FnvHasher::default();
    for line in rules.text().trim_start_matches('\u{feff}').lines() {
        let line = line.trim();
        // A row of a picture can start with `#` too, but it has no words.
        let is_comment = line.starts_with("# ") && line.contains(char::is_alphabetic);
        if !line.is_empty() && !is_comment {
            hasher.write(line.as_bytes());
            hasher.write(b"\n");
        }
    }
    format!("custom-{:016x}", hasher.finish())
}
