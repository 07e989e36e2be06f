//! What a game achieved in each measure, and how two results compare.

use linefall_bot::Strength;
use linefall_engine::family::console::type_b_bonus;
use linefall_engine::replay::{Player, Tally};
use linefall_engine::{Goal, Outcome, Time};

use super::Attempt;
use crate::modes::Measure;
use crate::plan::strength_named;
use crate::store::{BoardSummary, Summary};
use crate::view::{Amount, Figure, Stat, Tone};
use crate::words;

/// A game's score, with the bonus that finishing Type B adds. No other score is ever shown.
pub fn total_score(goal: Goal, tally: &Tally) -> u64 {
    match (goal, tally.outcome) {
        (Goal::TypeB(height), Some(Outcome::Won)) => {
            tally.score + type_b_bonus(tally.level, height)
        }
        _ => tally.score,
    }
}

/// The best of `attempts`. To equal a record is not to beat it.
pub fn best_of(measure: Measure, attempts: &[Attempt]) -> Option<Attempt> {
    let better = |best: Attempt, next: Attempt| {
        if measure.beats(next.value, best.value) { next } else { best }
    };
    attempts.iter().copied().reduce(better)
}

impl Measure {
    /// The measure under rules that keep a score, or do not.
    pub fn under(self, is_scored: bool) -> Self {
        if self == Self::Score && !is_scored { Self::Lines } else { self }
    }

    /// What board number `seat` of `game` achieved. A race that was not finished has no result.
    pub fn value(self, game: &Summary, seat: usize) -> Option<u64> {
        let board = &game.boards[seat];
        let tally = &board.tally;
        match self {
            Self::Fastest if tally.outcome != Some(Outcome::Won) => None,
            Self::Fastest | Self::Longest => Some(tally.millis.into()),
            Self::Score => Some(total_score(game.goal, tally)),
            Self::Lines => Some(tally.lines.into()),
            Self::Dug => Some(board.garbage_cleared.into()),
            Self::Pieces => Some(tally.pieces.into()),
            Self::PerfectClears => Some(board.perfect_clears.into()),
            Self::Strongest => strongest_beaten(game, seat),
        }
    }

    pub fn beats(self, value: u64, other: u64) -> bool {
        if self == Self::Fastest { value < other } else { value > other }
    }

    pub fn stat(self) -> Stat {
        match self {
            Self::Fastest | Self::Longest => Stat::Time,
            Self::Score => Stat::Score,
            Self::Lines => Stat::Lines,
            Self::Dug => Stat::GarbageCleared,
            Self::Pieces => Stat::Pieces,
            Self::PerfectClears => Stat::PerfectClears,
            Self::Strongest => Stat::StrongestBeaten,
        }
    }

    pub fn amount(self, value: u64) -> Amount {
        match self {
            Self::Fastest | Self::Longest => Amount::Time(Time::from_millis(value)),
            Self::Strongest => {
                let index = (value as usize).clamp(1, Strength::ALL.len()) - 1;
                Amount::Grade(Strength::ALL[index].name().into())
            }
            _ => Amount::Count(value),
        }
    }

    /// `value` in words that can stand alone, such as `12 lines`.
    pub fn text(self, value: u64) -> String {
        let count = value as usize;
        match self {
            Self::Fastest | Self::Longest | Self::Score => self.amount(value).to_string(),
            Self::Lines => words::plural(count, "1 line", "{n} lines"),
            Self::Dug => words::plural(count, "1 row", "{n} rows"),
            Self::Pieces => words::plural(count, "1 piece", "{n} pieces"),
            Self::PerfectClears => words::plural(count, "1 perfect clear", "{n} perfect clears"),
            Self::Strongest => format!("Beat {}", self.amount(value)),
        }
    }

    /// How far `value` is from `other`.
    pub fn gap(self, value: u64, other: u64) -> Figure {
        let difference = value as i64 - other as i64;
        let amount = match self {
            Self::Fastest | Self::Longest => Amount::TimeGap(difference),
            _ => Amount::CountGap(difference),
        };
        let tone = if self.beats(other, value) { Tone::Bad } else { Tone::Good };
        Figure::new(Stat::AgainstBest, amount).tone(tone)
    }
}

/// The strength of the bot against which `game` won a match, from 1 for the weakest.
fn strongest_beaten(game: &Summary, seat: usize) -> Option<u64> {
    if game.verdict.is_none() || game.format.champion(&game.wins) != Some(seat) {
        return None;
    }
    let strongest = game.boards.iter().filter_map(beaten_bot).filter_map(strength_named).max()?;
    Some(strongest as u64 + 1)
}

/// The name of the bot whose game ended on `board`. One that left with its host was not beaten.
pub(super) fn beaten_bot(board: &BoardSummary) -> Option<&str> {
    match &board.seat.player {
        Player::Bot(name) if board.tally.outcome.is_some() => Some(name),
        _ => None,
    }
}

/// The average of the last ten of `attempts`.
pub fn recent_average(attempts: &[Attempt]) -> u64 {
    let recent = &attempts[attempts.len().saturating_sub(10)..];
    recent.iter().map(|attempt| attempt.value).sum::<u64>() / recent.len().max(1) as u64
}
