//! The part of a review that differs by ruleset.

use std::fmt;

use linefall_engine::Game;
use serde::{Deserialize, Serialize};

use crate::{Aim, Choice};

/// Finds and ranks the moves of one family of rules.
///
/// Each `game` has its piece just in play. An evaluator uses only what the player could see there,
/// and always gives the same answer to the same question.
pub(super) trait Evaluator: fmt::Debug + Send + Sync {
    /// What it judges by.
    fn basis(&self) -> Basis;

    /// Every move that the player could have made.
    fn choices(&self, game: &Game) -> Vec<Choice>;

    /// Whether one of [`Evaluator::choices`] can really be made. It is asked only of the moves that
    /// would be shown or called good, so it can be a slower and more exact test.
    fn can_play(&self, _game: &Game, _choice: Choice) -> bool {
        true
    }

    /// A candidate for each of `choices`, in any order. The move that was played is among them,
    /// even if [`Evaluator::choices`] did not find it.
    fn weigh(&self, game: &Game, choices: &[Choice]) -> Vec<Candidate>;

    /// The line to show for `candidate`. An evaluator that stops early on poor moves goes on here.
    fn line(&self, _game: &Game, candidate: &Candidate) -> Vec<Choice> {
        candidate.moves.clone()
    }
}

/// What an evaluator makes of one move.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    /// The move, then the best way on with the pieces in sight.
    pub moves: Vec<Choice>,
    /// Higher is better, and only differences matter. They are in the units of
    /// [`Line::loss`](super::Line::loss): a needless hole should cost about 4.
    pub value: f32,
    /// How far the position that it leaves is above a clean start, in the same units. At -12 its
    /// health is 50 of 100.
    pub standing: f32,
}

/// What a game is judged by. It is shown as a sentence.
///
/// ```
/// # use linefall_bot::Aim;
/// # use linefall_bot::review::Basis;
/// assert_eq!(Basis::Search(Aim::Score).to_string(), "Judged for score.");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// The modern bot's search, for this aim.
    Search(Aim),
    /// Keeping a low and tidy stack.
    Survival,
    /// Score, for a player who taps this many times a second.
    Tapping(f32),
    /// Score, for a player who holds a direction down.
    Das,
}

impl Basis {
    /// What the best moves play for.
    pub fn aim(self) -> Aim {
        match self {
            Self::Search(aim) => aim,
            Self::Survival => Aim::Survive,
            Self::Tapping(_) | Self::Das => Aim::Score,
        }
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Search(Aim::Attack) => write!(f, "Judged for attack."),
            Self::Search(Aim::Score) => write!(f, "Judged for score."),
            Self::Search(Aim::Lines) => write!(f, "Judged for clearing lines quickly."),
            Self::Search(Aim::Dig) => write!(f, "Judged for digging with few pieces."),
            Self::Search(Aim::Survive) | Self::Survival => write!(f, "Judged for staying alive."),
            Self::Tapping(rate) => write!(f, "Judged for score, at your {rate:.0} taps a second."),
            Self::Das => write!(f, "Judged for score, with DAS, as you played."),
        }
    }
}
