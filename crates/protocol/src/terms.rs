//! What a room plays.

use linefall_engine::family::Family;
use linefall_engine::matches::{Contest, Format};
use linefall_engine::{Game, Goal, Rules, RulesError, Setup, SetupError};
use serde::{Deserialize, Serialize};

use crate::limits;

/// A ruleset, in a message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RulesChoice {
    /// A built-in ruleset's name.
    Builtin(String),
    /// A rules file.
    Text(String),
}

impl From<&Rules> for RulesChoice {
    fn from(rules: &Rules) -> Self {
        match rules.name() {
            Some(name) => Self::Builtin(name.into()),
            None => Self::Text(rules.text().into()),
        }
    }
}

/// The game that the host has chosen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The rules of every board.
    pub rules: RulesChoice,
    /// The name of the mode, for the replay.
    pub mode: String,
    /// What ends a board's game.
    pub goal: Goal,
    /// The level at which every board starts, if not the ruleset's first.
    pub level: Option<u32>,
    /// Versus, a race or a score match, and how many rounds win.
    pub format: Format,
}

/// Versus under the modern rules, first to two.
impl Default for Terms {
    fn default() -> Self {
        Self {
            rules: RulesChoice::Builtin("modern".into()),
            mode: "versus".into(),
            goal: Goal::Endless,
            level: None,
            format: Format::versus(2),
        }
    }
}

/// Why [`Terms`] cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TermsError {
    /// The rules are wrong.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The rules and the goal do not suit the contest.
    #[error("these rules cannot be played in that way")]
    Contest,
    /// The rules have no such level.
    #[error(transparent)]
    Level(#[from] SetupError),
    /// The number of rounds is out of range.
    #[error("a match takes from 1 to {} rounds to win", limits::FIRST_TO)]
    Rounds,
    /// The mode's name is past the limit.
    #[error("the mode's name is too long")]
    Mode,
}

impl Terms {
    /// Whether a room can play `contest` under `rules`, to `goal`. Versus needs rules that have
    /// garbage. A race needs a game that can end, and a score match the console's scoring.
    ///
    /// ```
    /// use linefall_engine::matches::Contest;
    /// use linefall_engine::{Goal, Rules};
    /// use linefall_protocol::Terms;
    ///
    /// assert!(Terms::allow(Contest::Race, &Rules::builtin("flash")?, Goal::Sprint(40)));
    /// assert!(!Terms::allow(Contest::Versus, &Rules::builtin("nes")?, Goal::Endless));
    /// # Ok::<(), linefall_engine::RulesError>(())
    /// ```
    pub fn allow(contest: Contest, rules: &Rules, goal: Goal) -> bool {
        match contest {
            Contest::Solo => false,
            Contest::Versus => rules.continuous().is_some() && goal == Goal::Endless,
            Contest::Race => goal.suits(rules) && goal != Goal::Zen,
            Contest::Score => {
                matches!(rules.family(), Family::Console(_))
                    && matches!(goal, Goal::Endless | Goal::Lines(1..))
            }
        }
    }

    /// Checks the terms, and gives their rules.
    pub fn check(&self) -> Result<Rules, TermsError> {
        if !(1..=limits::FIRST_TO).contains(&self.format.first_to) {
            return Err(TermsError::Rounds);
        }
        if self.mode.len() > linefall_engine::limits::NAME {
            return Err(TermsError::Mode);
        }
        let rules = match &self.rules {
            RulesChoice::Builtin(name) => Rules::builtin(name)?,
            RulesChoice::Text(text) => Rules::parse(text)?,
        };
        if !Self::allow(self.format.contest, &rules, self.goal) {
            return Err(TermsError::Contest);
        }
        Game::new(&rules, &self.setup(&rules, 0))?;
        Ok(rules)
    }

    /// The start that every board of a round under `rules` shares. All get the same pieces.
    pub fn setup(&self, rules: &Rules, seed: u64) -> Setup {
        let piece_set = rules.deals_by_timing();
        Setup { seed, piece_set, goal: self.goal, level: self.level, ..Setup::default() }
    }
}
