//! The modes. One that is listed here is offered in both front ends, for the rulesets it suits.

use linefall_engine::{Goal, Rules};

use crate::records::Measure;

/// The help that a mode gives. A game with any sets no records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    /// Undo, redo and hints.
    Free,
    /// A piece placed with too many keys comes back.
    Finesse,
    /// The hint is a perfect clear.
    PerfectClear,
}

/// What a mode is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Record(Measure),
    Learn(Help),
    Versus,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Mode {
    /// Its name on the command line, in links and in replays. It never changes.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub goal: Goal,
    pub purpose: Purpose,
    /// Whether it is for the continuous rulesets alone.
    modern: bool,
}

const fn mode(
    [name, title, about]: [&'static str; 3],
    goal: Goal,
    purpose: Purpose,
    modern: bool,
) -> Mode {
    Mode { name, title, about, goal, purpose, modern }
}

const FASTEST: Purpose = Purpose::Record(Measure::Fastest);
const HIGHEST: Purpose = Purpose::Record(Measure::Highest);
const FREE: Purpose = Purpose::Learn(Help::Free);

pub const MARATHON: &Mode = &mode(
    ["marathon", "Marathon", "Clear 150 lines as the pieces fall ever faster."],
    Goal::Lines(150),
    HIGHEST,
    true,
);
pub const ENDLESS: &Mode = &mode(
    ["endless", "Endless", "The ruleset's own game, with no other goal."],
    Goal::Endless,
    HIGHEST,
    false,
);
pub const DAILY: &Mode = &mode(
    ["daily", "Daily", "40 lines on the same pieces for everyone, new at midnight UTC."],
    Goal::Lines(40),
    FASTEST,
    true,
);
pub const ZEN: &Mode =
    &mode(["zen", "Zen", "No gravity and no losing, with undo and hints."], Goal::Zen, FREE, true);
pub const PRACTICE: &Mode = &mode(
    ["practice", "Practice", "The ruleset's own game, with undo and hints."],
    Goal::Endless,
    FREE,
    false,
);
pub const VERSUS: &Mode = &mode(
    ["versus", "Versus", "Clear lines to send junk. The last one standing wins."],
    Goal::Endless,
    Purpose::Versus,
    true,
);

#[rustfmt::skip]
const ALL: &[&Mode] = &[
    MARATHON,
    ENDLESS,
    &mode(["type-b", "Type B", "Clear 25 lines over a field of junk."], Goal::TypeB(0), HIGHEST, false),
    &mode(["sprint-20", "Sprint 20", "Clear 20 lines as fast as you can."], Goal::Lines(20), FASTEST, false),
    &mode(["sprint", "Sprint 40", "Clear 40 lines as fast as you can."], Goal::Lines(40), FASTEST, false),
    &mode(["sprint-100", "Sprint 100", "Clear 100 lines as fast as you can."], Goal::Lines(100), FASTEST, false),
    &mode(["ultra", "Ultra", "Do as much as you can in two minutes."], Goal::Seconds(120), HIGHEST, false),
    &mode(["dig", "Dig", "Race down through ten rows of junk."], Goal::Dig(10), FASTEST, false),
    &mode(
        ["survival", "Survival", "Junk rises, ever faster. Last as long as you can."],
        Goal::Survival, Purpose::Record(Measure::Longest), true,
    ),
    DAILY,
    ZEN,
    PRACTICE,
    &mode(
        ["finesse", "Finesse drill", "Place each piece with the fewest keys, or try it again."],
        Goal::Zen, Purpose::Learn(Help::Finesse), true,
    ),
    &mode(
        ["perfect-clear", "Perfect-clear drill", "Empty the board within four rows. Ask for the solution."],
        Goal::Zen, Purpose::Learn(Help::PerfectClear), true,
    ),
    VERSUS,
];

impl Mode {
    /// The modes that can be played under `rules`.
    pub fn offered(rules: &Rules) -> impl Iterator<Item = &'static Self> {
        ALL.iter().copied().filter(|mode| mode.suits(rules))
    }

    /// The mode with this name or title, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let is_it = |text: &str| text.replace(' ', "-").eq_ignore_ascii_case(name.trim());
        ALL.iter().copied().find(|mode| is_it(mode.name) || is_it(mode.title))
    }

    /// The title of the mode that a replay names.
    pub fn title_of(name: &str) -> &str {
        Self::named(name).map_or(name, |mode| mode.title)
    }

    pub fn suits(&self, rules: &Rules) -> bool {
        self.goal.suits(rules) && (!self.modern || rules.continuous().is_some())
    }

    pub fn help(&self) -> Option<Help> {
        match self.purpose {
            Purpose::Learn(help) => Some(help),
            _ => None,
        }
    }

    pub fn measure(&self) -> Option<Measure> {
        match self.purpose {
            Purpose::Record(measure) => Some(measure),
            _ => None,
        }
    }
}
