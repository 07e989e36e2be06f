//! What the bot plays for.

use linefall_engine::Goal;
use linefall_engine::matches::Contest;
use serde::{Deserialize, Serialize};

/// What the bot plays for. With every aim, it stays alive first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Send rows to an opponent.
    Attack,
    /// Score points.
    Score,
    /// Clear lines with few pieces and simple drops, as in a sprint.
    Lines,
    /// Clear the garbage rows with few pieces.
    Dig,
    /// Keep the stack low.
    Survive,
}

impl Aim {
    /// Every aim.
    pub const ALL: [Self; 5] = [Self::Attack, Self::Score, Self::Lines, Self::Dig, Self::Survive];

    /// A game of more lines than this is a marathon, which is played for points.
    const LONGEST_SPRINT: u16 = 100;

    /// The aim of a game played alone. A goal does not tell of an opponent: use [`Aim::Attack`].
    ///
    /// ```
    /// # use linefall_bot::Aim;
    /// # use linefall_engine::Goal;
    /// assert_eq!(Aim::of(Goal::Cheese(100)), Aim::Dig);
    /// ```
    pub fn of(goal: Goal) -> Self {
        match goal {
            Goal::Lines(..=Self::LONGEST_SPRINT) | Goal::Sprint(_) | Goal::TypeB(_) => Self::Lines,
            Goal::Lines(_) | Goal::Endless | Goal::Seconds(_) | Goal::Zen => Self::Score,
            Goal::Dig(_) | Goal::Cheese(_) | Goal::EndlessCheese => Self::Dig,
            Goal::Survival => Self::Survive,
        }
    }

    /// The aim of a board that has `goal`, in this kind of `contest`.
    pub fn in_contest(contest: Contest, goal: Goal) -> Self {
        match contest {
            Contest::Versus => Self::Attack,
            Contest::Score => Self::Score,
            Contest::Solo | Contest::Race => Self::of(goal),
        }
    }

    /// What a gain one piece later is worth now.
    pub(crate) fn discount(self) -> f32 {
        // Attack is worth saving up, as rows that come together are harder to answer.
        if self == Self::Attack { 0.98 } else { 0.96 }
    }

    /// The nearest aim that saves nothing up. Score wants the same stacks as attack.
    pub(crate) fn steady(self) -> Self {
        if self == Self::Attack { Self::Score } else { self }
    }

    pub(crate) fn rewards_spins(self) -> bool {
        matches!(self, Self::Attack | Self::Score)
    }

    /// Its name, in lower case.
    ///
    /// ```
    /// # use linefall_bot::Aim;
    /// assert_eq!(Aim::Attack.name(), "attack");
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Score => "score",
            Self::Lines => "lines",
            Self::Dig => "dig",
            Self::Survive => "survive",
        }
    }
}
