//! A game as a command or a link names it.

use linefall_bot::Strength;
use linefall_engine::{Game, Rules, Setup, SetupError};

use crate::modes::{Mode, ModeId};
use crate::plan::{Opponent, Plan};

/// A game to start.
#[derive(Clone, Debug)]
pub struct Launch {
    /// Its rules.
    pub rules: Rules,
    /// The name of its mode. The default is `endless` or, with an opponent, the rules' match.
    pub mode: Option<String>,
    /// Its seed, if not a random one.
    pub seed: Option<u64>,
    /// The level to start at, if not the one in the settings.
    pub level: Option<u32>,
    /// The line at which the game ends, if not the one in the settings. 0 is no cap.
    pub line_cap: Option<u16>,
    /// The bot to play against.
    pub opponent: Option<BotOpponent>,
}

/// A bot to play against.
#[derive(Clone, Debug)]
pub enum BotOpponent {
    /// Ours, at this strength.
    Builtin(Strength),
    /// The program that the front end gives to [`job::run_with`](crate::job::run_with), by its name.
    Program(String),
}

/// Why a game cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LaunchError {
    /// The rules have no such mode.
    #[error("{mode:?} is not a mode of {title}; its modes are {}", modes.join(", "))]
    Mode {
        /// The name given.
        mode: String,
        /// The title of the rules.
        title: String,
        /// The names that would do.
        modes: Vec<String>,
    },
    /// The rules have no such level.
    #[error(transparent)]
    Level(SetupError),
    /// A line cap was named for a game that takes none.
    #[error("only Endless and Score match take a line cap, under NES rules")]
    LineCap,
    /// An opponent was named for a mode that is played alone.
    #[error("{mode} is played alone; an opponent needs the versus or score-match mode")]
    Opponent {
        /// The mode's title.
        mode: String,
    },
}

impl LaunchError {
    /// The flag of `linefall play` that is wrong.
    pub fn flag(&self) -> &'static str {
        match self {
            Self::Mode { .. } => "--mode",
            Self::Level(_) => "--level",
            Self::LineCap => "--line-cap",
            Self::Opponent { .. } => "--opponent",
        }
    }
}

impl Launch {
    pub(crate) fn plan(self) -> Result<Plan, LaunchError> {
        let default = if self.opponent.is_some() {
            Mode::for_two(&self.rules)
        } else {
            Mode::get(&ModeId::ENDLESS)
        };
        let name = self.mode.unwrap_or_else(|| default.id.as_str().into());
        let offered = Mode::offered(&self.rules);
        let Some(mode) = Mode::typed_as(&name).filter(|mode| offered.contains(mode)) else {
            let modes = offered.iter().map(|mode| mode.id.as_str().into()).collect();
            return Err(LaunchError::Mode { mode: name, title: self.rules.title().into(), modes });
        };
        check_level(&self.rules, self.level)?;
        if self.line_cap.is_some() && !mode.takes_cap(&self.rules) {
            return Err(LaunchError::LineCap);
        }

        let mut plan = Plan::new(self.rules, mode);
        plan.options.seed = self.seed;
        plan.options.level = self.level;
        plan.options.line_cap = self.line_cap;
        if let Some(opponent) = self.opponent {
            if !plan.mode.is_versus() {
                return Err(LaunchError::Opponent { mode: plan.mode.title.clone() });
            }
            plan.opponent = match opponent {
                BotOpponent::Builtin(strength) => Opponent::Bot(strength),
                BotOpponent::Program(name) => Opponent::Program(name),
            };
        }
        Ok(plan)
    }
}

pub(super) fn check_level(rules: &Rules, level: Option<u32>) -> Result<(), LaunchError> {
    Game::new(rules, &Setup { level, ..Setup::default() }).map_err(LaunchError::Level)?;
    Ok(())
}
