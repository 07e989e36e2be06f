//! What is said of one placement.

use serde::{Deserialize, Serialize};

use super::{FinesseFault, Reason};
use crate::Choice;

/// How good a move is.
///
/// ```
/// # use linefall_bot::review::Grade;
/// assert!(Grade::Best < Grade::Blunder);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// The best move, or one that cannot be told from it.
    Best,
    /// A little worse than the best.
    Good,
    /// Clearly worse, but with little harm done.
    Inaccuracy,
    /// It costs about as much as a hole.
    Mistake,
    /// It costs far more.
    Blunder,
}

impl Grade {
    /// Every grade, best first.
    pub const ALL: [Self; 5] =
        [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Its name, with a capital.
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "Best",
            Self::Good => "Good",
            Self::Inaccuracy => "Inaccuracy",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
        }
    }

    /// The least loss that earns it.
    pub(super) const fn least_loss(self) -> f32 {
        match self {
            Self::Best => 0.0,
            Self::Good => 0.25,
            Self::Inaccuracy => 1.5,
            Self::Mistake => 3.0,
            Self::Blunder => 8.0,
        }
    }

    pub(super) fn of(loss: f32) -> Self {
        Self::ALL.into_iter().rfind(|grade| loss >= grade.least_loss()).unwrap_or(Self::Best)
    }
}

/// A kind of mistake that practice can mend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    /// Covering empty cells.
    Holes,
    /// Leaving a surface that the coming pieces do not fit.
    JaggedStack,
    /// Capping the column that was kept open.
    BlockedWell,
    /// Placing a piece that should have been held.
    UnusedHold,
    /// Missing or spoiling a T-spin.
    MissedSpins,
    /// Ending back-to-back with a small clear.
    BrokenBackToBack,
    /// Piling blocks over holes and garbage, or leaving them there.
    NotDigging,
    /// Building too near the top.
    HighStack,
}

impl Habit {
    /// Every habit.
    pub const ALL: [Self; 8] = [
        Self::Holes,
        Self::JaggedStack,
        Self::BlockedWell,
        Self::UnusedHold,
        Self::MissedSpins,
        Self::BrokenBackToBack,
        Self::NotDigging,
        Self::HighStack,
    ];

    /// Its name, for a heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::Holes => "Covering holes",
            Self::JaggedStack => "A jagged stack",
            Self::BlockedWell => "Blocking the well",
            Self::UnusedHold => "Not using hold",
            Self::MissedSpins => "Missing T-spins",
            Self::BrokenBackToBack => "Breaking back-to-back",
            Self::NotDigging => "Not digging",
            Self::HighStack => "Playing too high",
        }
    }
}

/// A move, and how play could go on from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The move itself, then the best way on with the pieces that could be seen. Each is for the
    /// board that the one before leaves, without its full rows and with no new garbage.
    pub moves: Vec<Choice>,
    /// The grade of the first move.
    pub grade: Grade,
    /// How far that falls short of the best, from 0 to 20. 1 is about a row of attack, 300 points
    /// at level 1, or one wasted piece.
    pub loss: f32,
}

/// All that is said of one placement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// How many pieces came before it. The moves are for the [`position`](super::position) there.
    pub index: usize,
    /// What was played.
    pub played: Line,
    /// The best three moves, or all if there are fewer, best first. One may be the played move.
    pub best: Vec<Line>,
    /// For a mistake or a blunder, every move that is graded best or good.
    pub good: Vec<Choice>,
    /// Why the best move is better, weightiest first: at most three. There are none for a best or
    /// good move, or when only the lines show the difference.
    pub reasons: Vec<Reason>,
    /// The kind of mistake that the reasons point to.
    pub habit: Option<Habit>,
    /// What ranks mistakes: the loss, counted for less in a position that was already poor. It is
    /// 0 for a best or good move.
    pub cost: f32,
    /// From 0 to 100, which is a best move.
    pub accuracy: f32,
    /// How good the position is after it: 0 is lost, about 80 a clean start, 100 the best.
    pub health: u8,
    /// Its finesse fault, under the modern rulesets.
    pub finesse: Option<FinesseFault>,
}

/// Under this health, a game is all but lost.
const HOPELESS: u8 = 10;

impl Judgement {
    /// Whether the game was all but lost whatever was played, so that the grade says little.
    pub fn is_hopeless(&self) -> bool {
        self.played.grade <= Grade::Good && self.health < HOPELESS
    }
}

/// The accuracy of a game, from 0 to 100: the mean over its placements, if it has any. Those that
/// were [hopeless](Judgement::is_hopeless) are left out.
///
/// ```
/// assert_eq!(linefall_bot::review::accuracy(&[]), None);
/// ```
pub fn accuracy(judgements: &[Judgement]) -> Option<f32> {
    let counted: Vec<f32> =
        judgements.iter().filter(|it| !it.is_hopeless()).map(|it| it.accuracy).collect();
    if counted.is_empty() {
        return None;
    }
    Some(counted.iter().sum::<f32>() / counted.len() as f32)
}
