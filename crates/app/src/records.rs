//! Which games count for a record, and which of them is best. Records are worked out from the
//! history, so they cannot disagree with it.

use linefall_engine::family::console::type_b_bonus;
use linefall_engine::{Goal, Outcome, Rules, Time};

use crate::modes::Mode;
use crate::store::Summary;
use crate::words;

/// What makes one game better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The least time to the goal.
    Fastest,
    /// The highest score or, in rulesets without one, the most lines.
    Highest,
    /// The most time.
    Longest,
}

/// A game's score, with what a won type B adds at the end.
pub fn score(game: &Summary) -> u64 {
    let bonus = match (game.goal, game.tally.outcome) {
        (Goal::TypeB(height), Some(Outcome::Won)) => type_b_bonus(game.tally.level, height),
        _ => 0,
    };
    game.tally.score + bonus
}

impl Measure {
    /// What `game` achieved, unless it did not finish a race.
    pub fn value(self, game: &Summary) -> Option<u64> {
        let tally = game.tally;
        match self {
            Self::Fastest => (tally.outcome == Some(Outcome::Won)).then_some(tally.millis.into()),
            Self::Longest => Some(tally.millis.into()),
            Self::Highest if tally.score == 0 => Some(tally.lines.into()),
            Self::Highest => Some(score(game)),
        }
    }

    /// That value in words.
    pub fn text(self, game: &Summary) -> String {
        match (self, self.value(game)) {
            (Self::Highest, Some(score)) if game.tally.score > 0 => words::number(score),
            (Self::Fastest | Self::Longest, Some(millis)) => {
                words::exact(Time::from_millis(millis))
            }
            _ => words::count(game.tally.lines, "line"),
        }
    }

    /// Whether `game` is better than `other`. To equal a record is not to beat it.
    pub fn beats(self, game: &Summary, other: &Summary) -> bool {
        match (self.value(game), self.value(other)) {
            (Some(ours), Some(theirs)) if self == Self::Fastest => ours < theirs,
            (ours, theirs) => ours > theirs,
        }
    }
}

/// The result of any game in words.
pub fn result(game: &Summary) -> String {
    match (Mode::named(&game.mode).and_then(Mode::measure), game.boards, game.tally.outcome) {
        (_, 2, Some(Outcome::Lost)) => "Lost".into(),
        (Some(measure), ..) => measure.text(game),
        _ => words::count(game.tally.lines, "line"),
    }
}

/// The games that compete for one record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    rules: String,
    pub mode: &'static Mode,
    pub measure: Measure,
}

impl Contest {
    /// The contest of `mode` under `rules`, if the mode has records.
    pub fn new(rules: &Rules, mode: &'static Mode) -> Option<Self> {
        Some(Self { rules: Summary::rules_key(rules), mode, measure: mode.measure()? })
    }

    /// The contest that `game` is in, if it counts for one.
    pub fn of(game: &Summary) -> Option<Self> {
        let mode = Mode::named(&game.mode)?;
        let contest = Self { rules: game.rules.clone(), mode, measure: mode.measure()? };
        contest.has(game).then_some(contest)
    }

    pub fn has(&self, game: &Summary) -> bool {
        (game.rules == self.rules && game.mode == self.mode.name)
            && (!game.assisted && self.measure.value(game) > Some(0))
    }

    pub fn best<'a>(&self, history: &'a [Summary]) -> Option<&'a Summary> {
        let games = history.iter().filter(|game| self.has(game));
        games.reduce(|best, game| if self.measure.beats(game, best) { game } else { best })
    }
}
