//! Reads the fragment of a link, as people paste it.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use linefall_engine::replay::{Replay, ReplayError};
use linefall_engine::{Field, Rules, RulesError, SetupError};
use linefall_protocol::AddressError;
use serde::de::DeserializeOwned;

use super::{LaunchError, Position, PuzzleRoute, RecordsTab, Route, Source};
use crate::link::{self, LinkError};
use crate::plan::Plan;
use crate::rulesets::default_rules;
use crate::settings::variant_named;

/// Why a link opens nothing.
#[derive(Debug, thiserror::Error)]
pub enum RouteError {
    #[error("this link leads nowhere in Linefall")]
    Unknown,
    #[error("the {0} in this link must be a whole number")]
    Number(&'static str),
    #[error("the {0} in this link is not one that Linefall knows")]
    Name(&'static str),
    #[error(transparent)]
    Room(#[from] AddressError),
    #[error(transparent)]
    Launch(#[from] LaunchError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

impl Route {
    /// Reads a fragment, or a whole link.
    pub fn parse(link: &str) -> Result<Self, RouteError> {
        if link.len() > link::LIMIT {
            return Err(LinkError::TooLong.into());
        }
        let fragment = link.split_once('#').map_or("", |(_, fragment)| fragment);
        // Chats leave their own brackets after a link.
        let fragment = fragment.trim().trim_end_matches(['>', ')', ']', '"', '\'']);
        let (path, query) = fragment.split_once(['?', '&']).unwrap_or((fragment, ""));
        let query = Query::new(query);
        Ok(match path.trim_matches(['/', '.', ',']).to_ascii_lowercase().as_str() {
            "" => Self::Home,
            "rulesets" => Self::Rulesets,
            "modes" => Self::Modes(query.rules()?),
            "versus" => Self::Versus(query.rules()?),
            "learn" => Self::Learn,
            "guide" => Self::Guide(query.word("chapter").unwrap_or_default().into()),
            "lesson" => Self::Lesson,
            "course" => match query.name("lesson") {
                Some(id) => Self::CourseLesson { id, round: query.place("round")?.unwrap_or(0) },
                None => Self::Course,
            },
            "puzzles" => Self::Puzzles,
            "puzzle" => Self::Puzzle(query.puzzle()?),
            "daily-puzzle" => Self::Puzzle(PuzzleRoute::Daily),
            "rush" => Self::Rush,
            "openers" => Self::Openers,
            "opener" => Self::Opener { id: query.name("name"), seed: query.number("seed")? },
            "habits" => Self::Habits,
            "blunders" => Self::Blunders,
            "bench" => Self::Bench,
            "play" => query.game(Some(query.plan()?))?,
            "resume" => query.game(None)?,
            "race" => match query.replay("r")? {
                Some(replay) => query.game(Some(Plan::race(&replay, 0)))?,
                None => Self::Records(RecordsTab::History),
            },
            "results" => query.showing(|source| Self::Results { source, is_fresh: false })?,
            "watch" => query.showing(Self::Watch)?,
            "review" => {
                let seat = query.place("player")?;
                let piece = query.place("piece")?;
                query.showing(|source| Self::Review { source, seat, piece })?
            }
            "online" => Self::Online,
            "pair" => Self::Pairing,
            "room" => Self::Room { code: query.text("code").parse()?, create: false },
            "leaderboard" => Self::Leaderboard { plan: query.plan()?, post: None },
            "records" => Self::Records(query.tab()),
            "settings" => {
                let keys = query.word("keys").and_then(|keys| variant_named(&keys.to_lowercase()));
                Self::Settings { tab: query.tab(), keys: keys.unwrap_or_default() }
            }
            "lab" => query.lab()?,
            "variant" => Self::Variant(query.text("name").into()),
            _ => return Err(RouteError::Unknown),
        })
    }
}

/// A link's parameters. Those that mean nothing here, such as a tracker's, are never looked at.
pub(super) struct Query(BTreeMap<String, String>);

impl Query {
    fn new(query: &str) -> Self {
        // Some trackers add their own `?`, and mail turns `&` into `&amp;`.
        let query = query.replace("&amp;", "&").replace('?', "&");
        let mut values = BTreeMap::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            if !value.is_empty() {
                values.insert(name.to_ascii_lowercase(), value.into_owned());
            }
        }
        Self(values)
    }

    /// A value exactly as it is; empty if there is none.
    pub(super) fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// A name or a number, without the punctuation of a sentence that the link ended.
    pub(super) fn word(&self, name: &str) -> Option<&str> {
        Some(self.0.get(name)?.trim().trim_end_matches(['.', ',', '!']))
    }

    pub(super) fn number<T: FromStr>(&self, name: &'static str) -> Result<Option<T>, RouteError> {
        let Some(word) = self.word(name) else { return Ok(None) };
        word.parse().map(Some).map_err(|_| RouteError::Number(name))
    }

    /// A number that a link counts from 1, counted from 0.
    fn place(&self, name: &'static str) -> Result<Option<usize>, RouteError> {
        Ok(self.number::<usize>(name)?.map(|number| number.saturating_sub(1)))
    }

    /// An id, in the lower case in which ids are written.
    fn name(&self, name: &str) -> Option<String> {
        self.word(name).map(str::to_ascii_lowercase)
    }

    fn puzzle(&self) -> Result<PuzzleRoute, RouteError> {
        if let Some(packed) = self.word("p") {
            return Ok(PuzzleRoute::Made(packed.into()));
        }
        if let Some(game) = self.word("game") {
            let game = game.parse().map_err(|_| RouteError::Name("game"))?;
            return Ok(PuzzleRoute::Blunder { game, piece: self.place("piece")?.unwrap_or(0) });
        }
        Ok(PuzzleRoute::BuiltIn { id: self.name("id"), theme: self.name("theme") })
    }

    fn tab<T: DeserializeOwned + Default>(&self) -> T {
        self.word("tab").and_then(|tab| variant_named(&tab.to_lowercase())).unwrap_or_default()
    }

    pub(super) fn rules(&self) -> Result<Rules, RouteError> {
        if let Some(packed) = self.word("file") {
            return Ok(Rules::parse(&link::unpack_text(packed)?)?);
        }
        match self.word("rules") {
            Some(name) => Ok(Rules::builtin(name)?),
            None => Ok(default_rules()),
        }
    }

    pub(super) fn replay(&self, name: &str) -> Result<Option<Replay>, RouteError> {
        Ok(self.word(name).map(link::decode).transpose()?)
    }

    /// The route that `make` gives for the link's replay. Without one, the player can pick it.
    fn showing(&self, make: impl FnOnce(Source) -> Route) -> Result<Route, RouteError> {
        if let Some(mut replay) = self.replay("r")? {
            crate::store::disown(&mut replay);
            return Ok(make(Source::Link(Arc::new(replay))));
        }
        match self.word("game") {
            Some(id) => Ok(make(Source::Stored(id.parse().map_err(|_| RouteError::Name("game"))?))),
            None => Ok(Route::Records(RecordsTab::History)),
        }
    }

    /// The game in progress that the link names, or else `plan`.
    fn game(&self, plan: Option<Plan>) -> Result<Route, RouteError> {
        let Some(id) = self.word("game") else {
            return plan.map(Route::Ready).ok_or(RouteError::Unknown);
        };
        let id = id.parse().map_err(|_| RouteError::Name("game"))?;
        Ok(Route::Resume { id, replay: None, otherwise: plan })
    }

    fn lab(&self) -> Result<Route, RouteError> {
        let names_position = ["r", "rules", "file", "board", "fumen", "queue", "hold"]
            .iter()
            .any(|it| self.0.contains_key(*it));
        let position = self.position()?;
        if self.0.contains_key("inspect") {
            return Ok(Route::Inspector(position));
        }
        Ok(Route::Lab(names_position.then_some(position)))
    }

    fn position(&self) -> Result<Position, RouteError> {
        if let Some(replay) = self.replay("r")? {
            let recording = &replay.tracks[0].recording;
            return Ok(Position::of(recording.rules.clone(), &recording.setup));
        }
        let rules = self.rules()?;
        let board = self.text("board").replace('x', "#");
        let rows: Vec<&str> = board.split('/').filter(|row| !row.trim().is_empty()).collect();
        let field = Field::parse(&rules, &rows).map_err(SetupError::from)?;
        Ok(Position {
            board: field.picture(&rules),
            queue: self.text("queue").into(),
            hold: self.text("hold").into(),
            fumen: self.0.get("fumen").cloned(),
            page: self.place("page")?.unwrap_or(0),
            weightless: self.word("gravity") == Some("0"),
            wrong_rules: self.word("draft").map(link::unpack_text).transpose()?,
            rules,
        })
    }
}
