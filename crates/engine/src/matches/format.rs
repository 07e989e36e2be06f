//! What kind of match is played.
//!
//! Replays store these types by position, so new variants go last and fields never change.

use serde::{Deserialize, Serialize};

/// How boards compete.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Contest {
    /// One board, with no winner.
    #[default]
    Solo,
    /// Clears send garbage, and the last board standing wins.
    Versus,
    /// There is no garbage, and the best result wins once every board has ended.
    Race,
    /// There is no garbage, and the highest score wins. It ends as soon as the only board that
    /// still plays has the lead.
    Score,
}

/// Who is attacked when there is more than one opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Targeting {
    /// Each opponent in turn.
    #[default]
    InTurn,
    /// Whoever attacked you last. With no such opponent left, each in turn.
    Payback,
    /// The opponent who has sent the most rows.
    Leader,
}

/// The terms of a match.
///
/// ```
/// use linefall_engine::matches::Format;
///
/// let first_to_three = Format::versus(3);
/// assert_eq!(first_to_three.champion(&[2, 2]), None);
/// assert_eq!(first_to_three.champion(&[2, 3]), Some(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Format {
    /// How the boards compete.
    pub contest: Contest,
    /// How many rounds win the match.
    pub first_to: u8,
    /// Who is attacked, in versus.
    pub targeting: Targeting,
}

impl Format {
    /// One board by itself.
    pub const SOLO: Self =
        Self { contest: Contest::Solo, first_to: 1, targeting: Targeting::InTurn };

    /// Versus, until a seat has won `first_to` rounds.
    pub const fn versus(first_to: u8) -> Self {
        Self { contest: Contest::Versus, first_to, ..Self::SOLO }
    }

    /// Races, until a seat has won `first_to` of them.
    pub const fn race(first_to: u8) -> Self {
        Self { contest: Contest::Race, first_to, ..Self::SOLO }
    }

    /// Score matches, until a seat has won `first_to` of them.
    pub const fn score(first_to: u8) -> Self {
        Self { contest: Contest::Score, first_to, ..Self::SOLO }
    }

    /// The seat that has won the match, given the rounds that each has won.
    pub fn champion(self, wins: &[u8]) -> Option<usize> {
        wins.iter().position(|&won| won >= self.first_to.max(1))
    }
}

impl Default for Format {
    fn default() -> Self {
        Self::SOLO
    }
}
