//! Numbers that describe a game.

use std::fmt;

use linefall_engine::Time;

use super::Tone;
use crate::words;

/// A number, and what it measures.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// What it measures.
    pub stat: Stat,
    /// The number. Its `Display` is how it should read.
    pub amount: Amount,
    /// How large to show it.
    pub rank: Rank,
    /// Whether it is good or bad news.
    pub tone: Tone,
}

impl Figure {
    pub(crate) fn new(stat: Stat, amount: Amount) -> Self {
        Self { stat, amount, rank: Rank::Usual, tone: Tone::Plain }
    }

    pub(crate) fn count(stat: Stat, count: impl Into<u64>) -> Self {
        Self::new(stat, Amount::Count(count.into()))
    }

    pub(crate) fn rank(self, rank: Rank) -> Self {
        Self { rank, ..self }
    }

    pub(crate) fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}

/// How much a figure matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The one that the game is played for.
    Main,
    /// One that every player wants.
    Usual,
    /// One for experts. Leave these out first when room is short.
    Expert,
}

/// The value of a figure.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    /// A whole number.
    Count(u64),
    /// So many of a goal.
    OutOf {
        /// How many there are.
        done: u32,
        /// How many are needed.
        goal: u32,
    },
    /// A charge that fills and empties. Draw it as a bar.
    Meter {
        /// How full it is.
        value: u8,
        /// The most that it holds.
        most: u8,
    },
    /// A clock that is running, to a tenth of a second.
    Clock(Time),
    /// A time that is settled, to a millisecond.
    Time(Time),
    /// A long time, to a second.
    Length(Time),
    /// A ratio, to two places.
    Rate(f32),
    /// A share, from 0 to 100.
    Percent(u32),
    /// Points or lines more than another game had.
    CountGap(i64),
    /// A lead that need not be whole, to two places.
    RateGap(f32),
    /// Milliseconds more than another game took.
    TimeGap(i64),
    /// A rank by its name, such as the arcade's `S4` or a bot's strength.
    Grade(String),
    /// There is nothing to measure yet.
    Unknown,
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => f.write_str(&words::number(*count)),
            Self::OutOf { done, goal } => write!(f, "{done}/{goal}"),
            Self::Meter { value, most } => write!(f, "{value}/{most}"),
            Self::Clock(time) => f.write_str(&words::tenths(*time)),
            Self::Time(time) => f.write_str(&words::exact(*time)),
            Self::Length(time) => f.write_str(&words::minutes(*time)),
            Self::Rate(rate) => write!(f, "{rate:.2}"),
            Self::Percent(share) => write!(f, "{share}%"),
            Self::CountGap(gap) => {
                let sign = if *gap < 0 { '-' } else { '+' };
                write!(f, "{sign}{}", words::number(gap.unsigned_abs()))
            }
            Self::RateGap(gap) if gap.abs() < 0.005 => f.write_str("0.00"),
            Self::RateGap(gap) => write!(f, "{gap:+.2}"),
            Self::TimeGap(millis) => write!(f, "{:+.2}", *millis as f64 / 1000.0),
            Self::Grade(grade) => f.write_str(grade),
            Self::Unknown => f.write_str("-"),
        }
    }
}

/// Declares each stat with its label and its meaning, which is also its documentation.
macro_rules! stats {
    ($($name:ident, $label:literal, $meaning:literal;)*) => {
        /// What a figure measures.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Stat {
            $(#[doc = $meaning] $name,)*
        }

        impl Stat {
            /// Its name, in at most 12 characters.
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$name => $label,)*
                }
            }

            /// What it means, for a player who asks.
            pub fn meaning(self) -> &'static str {
                match self {
                    $(Self::$name => $meaning,)*
                }
            }
        }
    };
}

stats! {
    Score, "Score", "Points for clearing rows. Several rows at once earn far more.";
    Bonus, "Bonus", "The part of the score that finishing Type B earned, by level and height.";
    Lines, "Lines", "The rows that have been cleared.";
    Time, "Time", "How long the game has lasted.";
    TimeLeft, "Time left", "How long until the game ends.";
    Level, "Level", "Pieces fall faster at higher levels.";
    Grade, "Grade", "The arcade's rank for your score: 9 to 1, then S1 to S9, then GM.";
    NextGrade, "Next grade", "The score that earns the next grade.";
    Section, "Section", "The time spent on these hundred levels.";
    GarbageLeft, "Rows left", "The rows of garbage that are still to be cleared.";
    GarbageCleared, "Rows dug", "The rows of garbage that have been cleared.";
    Sent, "Sent", "The rows of garbage that clears have earned, before any were cancelled.";
    AgainstBest, "vs. best", "How this game compares with your best one at the same point.";
    Pieces, "Pieces", "The pieces that have been placed.";
    PiecesASecond, "Pieces/sec", "Pieces placed in a second, on average.";
    KeysAPiece, "Keys/piece", "Key presses for each piece, on average. Fewer is quicker.";
    AttackAMinute, "Attack/min", "Rows of garbage earned in a minute, on average.";
    AttackAPiece, "Attack/piece", "Rows of garbage earned for each piece, on average.";
    VersusScore, "VS score", "Rows sent plus rows of garbage cleared, in 100 seconds.";
    BackToBack, "Back-to-back", "Quads and spins that have followed another, with no plain clear between.";
    FinesseFaults, "Faults", "Finesse faults: pieces that were placed with more keys than they needed.";
    Spins, "Spins", "Clears made by rotating a piece into a tight place.";
    PerfectClears, "Perfects", "Perfect clears: those that emptied the board.";
    StrongestBeaten, "Beaten", "The strongest bot against which you have won a match.";
    BestCombo, "Best combo", "The longest run of pieces that each cleared rows, after its first.";
    QuadRate, "4-line rate", "The share of lines that were cleared four at a time.";
    Drought, "Drought", "Pieces dealt since the last long one.";
    Droughts, "Droughts", "How often 13 or more pieces came without a long one.";
    LongestDrought, "Max drought", "The most pieces in a row without a long one.";
    Burn, "Burn", "Lines cleared since the last four-line clear.";
    Burned, "Burned", "The lines that were not cleared four at a time.";
    Transition, "Transition", "The score when the level first rose.";
    Pace, "Pace", "The score that this mix of clears would reach by the line cap, or else by the top speed.";
    Das, "DAS", "The charge of a held direction, which repeats when it is full. A fresh press empties it.";
    TapRate, "Tap Hz", "Taps a second, in the latest run of taps in one direction.";
    MeanTapRate, "Tap Hz", "Taps a second, over all the runs of taps in one direction.";
    Lead, "Lead", "Points ahead of the opponent, or behind.";
    QuadLead, "Quad lead", "The lead in four-line clears, at the level of whoever is behind.";
    Best, "Best", "Your best result in this mode.";
    OldBest, "Old best", "Your best result in this mode, apart from this one.";
    Average, "Average", "The average of your latest ten results in this mode.";
    SumOfBest, "Sum of best", "Your quickest time for each ten lines, added up: the best that is within reach.";
    Games, "Games", "The games that you have played.";
    TimePlayed, "Time played", "The length of all your games together.";
    Streak, "Daily streak", "Days in a row on which you have finished the daily game.";
}
