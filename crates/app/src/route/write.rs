//! A route as the fragment of a link. `docs/formats.md` lists them.

use std::fmt::Display;

use linefall_engine::Rules;

use super::plan::plan_address;
use super::{Position, PuzzleRoute, RecordsTab, Route, Source};
use crate::keys::KeyGroup;
use crate::link;
use crate::settings::Tab;

/// A path, and the parameters that have been added to it.
pub(super) struct Address {
    path: &'static str,
    parameters: Vec<String>,
}

impl Address {
    pub(super) fn new(path: &'static str) -> Self {
        Self { path, parameters: Vec::new() }
    }

    /// Adds a parameter, unless its value is empty.
    pub(super) fn with(mut self, name: &str, value: impl Display) -> Self {
        let value: String = form_urlencoded::byte_serialize(value.to_string().as_bytes()).collect();
        if !value.is_empty() {
            // A fragment may hold slashes, and a board is easier to read with them.
            self.parameters.push(format!("{name}={}", value.replace("%2F", "/")));
        }
        self
    }

    pub(super) fn with_some(self, name: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }

    pub(super) fn with_rules(self, rules: &Rules) -> Self {
        match rules.name() {
            Some(name) => self.with("rules", name),
            None => self.with("file", link::pack_text(rules.text())),
        }
    }

    fn with_source(self, source: &Source) -> Self {
        match source {
            Source::Stored(id) | Source::Loaded(id, _) => self.with("game", id),
            Source::Link(replay) => self.with("r", link::encode(replay)),
        }
    }

    fn with_position(self, position: &Position) -> Self {
        // A `#` would be awkward in a link, so garbage is `x`.
        self.with_rules(&position.rules)
            .with("board", position.board.join("/").replace('#', "x"))
            .with("queue", &position.queue)
            .with("hold", &position.hold)
            .with_some("fumen", position.fumen.as_ref())
            .with_some("page", (position.page > 0).then_some(position.page + 1))
            .with_some("gravity", position.weightless.then_some(0))
            .with_some("draft", position.wrong_rules.as_deref().map(link::pack_text))
    }

    fn finish(self) -> String {
        if self.parameters.is_empty() {
            return format!("#/{}", self.path);
        }
        format!("#/{}?{}", self.path, self.parameters.join("&"))
    }
}

impl Route {
    /// The fragment that [`Route::parse`] reads, from its `#`.
    pub fn address(&self) -> String {
        let address = match self {
            Self::Home => Address::new(""),
            Self::Rulesets => Address::new("rulesets"),
            Self::Modes(rules) => Address::new("modes").with_rules(rules),
            Self::Versus(rules) => Address::new("versus").with_rules(rules),
            Self::Learn => Address::new("learn"),
            Self::Guide(chapter) => Address::new("guide").with("chapter", chapter),
            Self::Lesson => Address::new("lesson"),
            Self::Course => Address::new("course"),
            Self::CourseLesson { id, round } => Address::new("course")
                .with("lesson", id)
                .with_some("round", (*round > 0).then_some(round + 1)),
            Self::Puzzles => Address::new("puzzles"),
            Self::Puzzle(puzzle) => puzzle_address(puzzle),
            Self::Rush => Address::new("rush"),
            Self::Openers => Address::new("openers"),
            Self::Opener { id, seed } => {
                Address::new("opener").with_some("name", id.as_ref()).with_some("seed", *seed)
            }
            Self::Habits => Address::new("habits"),
            Self::Blunders => Address::new("blunders"),
            Self::Bench => Address::new("bench"),
            Self::Ready(plan) | Self::Play(plan) => plan_address(plan),
            Self::Resume { id, otherwise, .. } => match otherwise {
                Some(plan) => plan_address(plan).with("game", id),
                None => Address::new("resume").with("game", id),
            },
            Self::Results { source, .. } => Address::new("results").with_source(source),
            Self::Watch(source) => Address::new("watch").with_source(source),
            Self::Review { source, seat, piece } => Address::new("review")
                .with_source(source)
                .with_some("player", seat.map(|seat| seat + 1))
                .with_some("piece", piece.map(|piece| piece + 1)),
            Self::Online => Address::new("online"),
            Self::Pairing => Address::new("pair"),
            Self::Room { code, .. } => return code.fragment(),
            Self::Leaderboard { plan, .. } => Address { path: "leaderboard", ..plan_address(plan) },
            Self::Records(tab) => tab_address("records", *tab, RecordsTab::default()),
            Self::Settings { tab, keys } => {
                let address = tab_address("settings", *tab, Tab::default());
                if *keys == KeyGroup::default() {
                    address
                } else {
                    address.with("keys", format!("{keys:?}").to_lowercase())
                }
            }
            Self::Lab(None) => Address::new("lab"),
            Self::Lab(Some(position)) => Address::new("lab").with_position(position),
            Self::Inspector(position) => {
                Address::new("lab").with_position(position).with("inspect", 1)
            }
            Self::Variant(name) => Address::new("variant").with("name", name),
        };
        address.finish()
    }
}

fn puzzle_address(puzzle: &PuzzleRoute) -> Address {
    let address = Address::new("puzzle");
    match puzzle {
        PuzzleRoute::BuiltIn { id, theme } => {
            address.with_some("id", id.as_ref()).with_some("theme", theme.as_ref())
        }
        PuzzleRoute::Daily => Address::new("daily-puzzle"),
        PuzzleRoute::Made(packed) => address.with("p", packed),
        PuzzleRoute::Blunder { game, piece } => address.with("game", game).with("piece", piece + 1),
    }
}

fn tab_address<T: std::fmt::Debug + PartialEq>(path: &'static str, tab: T, first: T) -> Address {
    if tab == first {
        return Address::new(path);
    }
    Address::new(path).with("tab", format!("{tab:?}").to_lowercase())
}
