//! The one place that decides which record a game counts for.

use linefall_engine::Goal;

use crate::modes::{Measure, Mode, ModeId};
use crate::plan::{DAY, Plan};
use crate::settings::Settings;
use crate::store::{GameId, Profile, Summary, rules_key};

/// The games that compete for one record.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Category {
    /// As [`rules_key`] names them.
    pub rules: String,
    pub mode: ModeId,
    /// The level at which its games start.
    pub level: u32,
    /// Type B's height of garbage.
    pub height: Option<u8>,
    pub line_cap: Option<u16>,
    pub measure: Measure,
}

/// One game that counts in a category.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub id: GameId,
    /// What it achieved, in the category's measure.
    pub value: u64,
}

/// Why a game counts for no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRecord {
    SomeoneElses,
    Assisted,
    /// Its mode has no records, or it was not played by its mode's rules.
    NoCategory,
    /// It is the daily game of another day.
    OldDaily,
    /// It did not finish its race, or it achieved nothing.
    Unfinished,
}

impl Category {
    /// The category that a fresh game of `plan` would be in, if its mode has records.
    pub fn of_plan(plan: &Plan, settings: &Settings) -> Option<Self> {
        let family = plan.rules.family();
        Some(Self {
            rules: rules_key(&plan.rules),
            mode: plan.mode.id.clone(),
            level: plan.level(settings).unwrap_or(*family.levels().start()),
            height: height(plan.goal(settings)),
            line_cap: plan.mode.cap_in(plan.goal(settings)),
            measure: plan.mode.measure?.under(family.is_scored()),
        })
    }

    /// The category that `game` was played in, whoever played it and however it went.
    pub fn played_in(game: &Summary) -> Result<Self, NoRecord> {
        let mode = Mode::stored_as(&game.mode).ok_or(NoRecord::NoCategory)?;
        let has_own_help = mode.help.is_some() && mode.measure.is_some();
        if game.assisted && !has_own_help {
            return Err(NoRecord::Assisted);
        }
        let measure = mode.measure.ok_or(NoRecord::NoCategory)?;
        if !mode.accepts(game.goal) || game.format.contest != mode.contest() {
            return Err(NoRecord::NoCategory);
        }
        if mode.daily && game.seed != game.id.played_at / DAY {
            return Err(NoRecord::OldDaily);
        }
        Ok(Self {
            rules: game.rules.clone(),
            mode: mode.id.clone(),
            level: game.start_level.unwrap_or(game.first_level),
            height: height(game.goal),
            line_cap: mode.cap_in(game.goal),
            measure: measure.under(game.scored),
        })
    }

    /// The category in which `game` counts for the player of `profile`, and what it achieved.
    pub fn of_game(game: &Summary, profile: &Profile) -> Result<(Self, Attempt), NoRecord> {
        let own = game.boards.iter().position(|board| profile.owns(&board.seat.player));
        let seat = own.ok_or(NoRecord::SomeoneElses)?;
        let category = Self::played_in(game)?;
        match category.measure.value(game, seat) {
            Some(value) if value > 0 => Ok((category, Attempt { id: game.id, value })),
            _ => Err(NoRecord::Unfinished),
        }
    }

    /// How many stretches of ten lines its games have, if it is a race of more than one.
    pub fn split_count(&self) -> Option<usize> {
        match Mode::get(&self.mode).goal {
            Goal::Sprint(lines) | Goal::Cheese(lines) if lines > 10 => {
                Some(usize::from(lines).div_ceil(10))
            }
            _ => None,
        }
    }
}

fn height(goal: Goal) -> Option<u8> {
    match goal {
        Goal::TypeB(height) => Some(height),
        _ => None,
    }
}
