//! The modes, which are read from `data/modes.toml`.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use linefall_engine::family::Family;
use linefall_engine::matches::Contest;
use linefall_engine::{Goal, Rules};
use serde::Deserialize;

use crate::view::{Art, Tune};

/// A mode's name on the command line, in links and in replays. It never changes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct ModeId(Cow<'static, str>);

/// The modes that the code has reason to name.
impl ModeId {
    pub const MARATHON: Self = Self(Cow::Borrowed("marathon"));
    pub const ENDLESS: Self = Self(Cow::Borrowed("endless"));
    pub const SPRINT: Self = Self(Cow::Borrowed("sprint"));
    pub const DAILY: Self = Self(Cow::Borrowed("daily"));
    pub const ZEN: Self = Self(Cow::Borrowed("zen"));
    pub const PRACTICE: Self = Self(Cow::Borrowed("practice"));
    pub const VERSUS: Self = Self(Cow::Borrowed("versus"));
    pub const SCORE_MATCH: Self = Self(Cow::Borrowed("score-match"));
    pub const RACE: Self = Self(Cow::Borrowed("race"));

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A way to play a ruleset.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mode {
    /// Its name in links, on the command line and in stored games. It must never change.
    pub id: ModeId,
    /// Its name on screen.
    pub title: String,
    /// What to do, in a line.
    pub about: String,
    /// What ends a game, written as in a scenario.
    pub goal: Goal,
    /// What its records are for. Without one, it has none.
    pub measure: Option<Measure>,
    /// The help that it gives.
    pub help: Option<Help>,
    /// Whether it is for the continuous family alone.
    #[serde(default)]
    modern_only: bool,
    /// Whether it is for the console family alone.
    #[serde(default)]
    console_only: bool,
    /// Whether the player's line cap ends its games, under a console ruleset.
    #[serde(default)]
    takes_cap: bool,
    /// If its games start part of the way in: how many lines before the pieces get faster.
    pub lines_before_speed_up: Option<u16>,
    /// Whether a continuous ruleset starts at the level that the player has chosen.
    #[serde(default)]
    pub climbs: bool,
    /// Whether the date decides its pieces.
    #[serde(default)]
    pub daily: bool,
    /// Whether menus leave it out.
    #[serde(default)]
    hidden: bool,
    /// The artwork of its card.
    pub art: Art,
    /// What plays, unless the player has chosen a tune.
    #[serde(default)]
    pub tune: Tune,
    /// What its bronze, silver and gold medals take.
    #[serde(default)]
    marks: MarksByFamily,
}

/// What makes one game better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// The least time to the goal.
    Fastest,
    /// The most time.
    Longest,
    /// The highest score or, in rulesets without one, the most lines.
    Score,
    Lines,
    /// The most rows of garbage cleared.
    Dug,
    Pieces,
    PerfectClears,
    /// The strongest bot beaten in a match, from 1 for the weakest.
    Strongest,
}

/// The help that a mode gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Help {
    /// Undo, redo and hints.
    Free,
    /// Those, and a piece that was placed with too many keys comes back.
    Finesse,
    /// Those, and the hint is a perfect clear.
    PerfectClear,
}

/// What bronze, silver and gold take, in the mode's measure. Times are in seconds.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
struct MarksByFamily {
    /// Modern and Modern Plus.
    continuous: Option<[u64; 3]>,
    /// NES and NES PAL.
    console: Option<[u64; 3]>,
    /// Master.
    arcade: Option<[u64; 3]>,
    /// Flash.
    stepped: Option<[u64; 3]>,
    /// Smooth.
    gliding: Option<[u64; 3]>,
}

static MODES: LazyLock<Vec<Arc<Mode>>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        modes: Vec<Mode>,
    }
    let file: File = toml::from_str(include_str!("../data/modes.toml"))
        .unwrap_or_else(|error| panic!("data/modes.toml is wrong: {error}"));
    file.modes.into_iter().map(Arc::new).collect()
});

impl Mode {
    pub fn get(id: &ModeId) -> Arc<Self> {
        Self::stored_as(id.as_str()).expect("every constant id is in data/modes.toml")
    }

    /// The mode that a replay names, unless a later version added it.
    pub fn stored_as(name: &str) -> Option<Arc<Self>> {
        MODES.iter().find(|mode| mode.id.as_str() == name).cloned()
    }

    /// The mode that a person means: by its id or its title, in any case.
    pub fn typed_as(text: &str) -> Option<Arc<Self>> {
        let name = text.trim().replace(' ', "-").to_ascii_lowercase();
        let titled = |mode: &&Arc<Self>| mode.title.replace(' ', "-").eq_ignore_ascii_case(&name);
        Self::stored_as(&name).or_else(|| MODES.iter().find(titled).cloned())
    }

    /// The title of the mode that a replay names.
    pub fn title_of(name: &str) -> String {
        Self::stored_as(name).map_or_else(|| name.into(), |mode| mode.title.clone())
    }

    /// The modes that are offered under `rules`.
    pub fn offered(rules: &Rules) -> Vec<Arc<Self>> {
        MODES.iter().filter(|mode| !mode.hidden && mode.suits(rules)).cloned().collect()
    }

    pub fn suits(&self, rules: &Rules) -> bool {
        if self.modern_only && rules.continuous().is_none() {
            return false;
        }
        if self.console_only && !is_console(rules) {
            return false;
        }
        if self.help == Some(Help::PerfectClear) {
            return linefall_bot::solver::Solver::new(rules).is_ok() && self.goal.suits(rules);
        }
        self.goal.suits(rules)
    }

    /// The mode in which two play each other under `rules`. It may not suit them.
    pub fn for_two(rules: &Rules) -> Arc<Self> {
        Self::get(if is_console(rules) { &ModeId::SCORE_MATCH } else { &ModeId::VERSUS })
    }

    /// Whether it is played against an opponent.
    pub fn is_versus(&self) -> bool {
        self.measure == Some(Measure::Strongest)
    }

    /// How its boards compete.
    pub fn contest(&self) -> Contest {
        if self.id == ModeId::SCORE_MATCH {
            Contest::Score
        } else if self.is_versus() {
            Contest::Versus
        } else {
            Contest::Solo
        }
    }

    /// Whether a line cap can end its games under `rules`.
    pub fn takes_cap(&self, rules: &Rules) -> bool {
        self.takes_cap && is_console(rules)
    }

    /// The line cap of a game of this mode that has `goal`.
    pub fn cap_in(&self, goal: Goal) -> Option<u16> {
        match goal {
            Goal::Lines(cap) if self.takes_cap => Some(cap),
            _ => None,
        }
    }

    /// Whether a game with `goal` is a game of this mode.
    pub fn accepts(&self, goal: Goal) -> bool {
        match (self.goal, goal) {
            (Goal::TypeB(_), Goal::TypeB(_)) => true,
            // Version 1 played sprints and digs with these goals, and its games still count.
            (Goal::Sprint(lines), Goal::Lines(played)) => lines == played,
            (Goal::Cheese(rows), Goal::Dig(played)) => rows == u16::from(played),
            (own, goal) => own == goal || self.cap_in(goal).is_some(),
        }
    }

    /// What bronze, silver and gold take under `family`. Times are in milliseconds.
    pub fn marks(&self, family: &Family) -> Option<[u64; 3]> {
        let marks = match family {
            Family::Continuous(_) => self.marks.continuous,
            Family::Console(_) => self.marks.console,
            Family::Arcade(_) => self.marks.arcade,
            Family::Stepped(_) => self.marks.stepped,
            Family::Gliding(_) => self.marks.gliding,
        }?;
        if matches!(self.measure, Some(Measure::Fastest | Measure::Longest)) {
            return Some(marks.map(|seconds| seconds * 1000));
        }
        Some(marks)
    }
}

pub fn is_console(rules: &Rules) -> bool {
    matches!(rules.family(), Family::Console(_))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mode_with_records_has_three_ever_harder_marks_wherever_it_is_offered() {
        for rules in Rules::names().map(|name| Rules::builtin(name).unwrap()) {
            for mode in Mode::offered(&rules) {
                let Some(measure) = mode.measure else { continue };
                let place = format!("{} under {}", mode.title, rules.title());
                let marks = mode.marks(rules.family());
                let mut marks = marks.unwrap_or_else(|| panic!("{place} needs marks"));
                if measure == Measure::Fastest {
                    marks.reverse();
                }
                assert!(marks.is_sorted_by(|a, b| a < b), "{place}");
            }
        }
    }
}
