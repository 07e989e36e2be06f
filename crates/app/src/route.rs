//! The ways in from outside: the command line, and the fragment of a URL.

use linefall_engine::replay::ReplayError;
use linefall_engine::{Rules, RulesError, Setup, SetupError};

use crate::context::{Context, Move, default_rules};
use crate::link::{self, LinkError};
use crate::modes::{self, Mode};
use crate::play::{Plan, Session};
use crate::screens::lab::Lab;
use crate::screens::watch::Watch;
use crate::screens::{Page, Screen};

/// A game to start.
#[derive(Clone, Debug)]
pub struct Launch {
    /// Its rules.
    pub rules: Rules,
    /// The name of its mode, if not `endless`.
    pub mode: Option<String>,
    /// Its seed, if not a random one.
    pub seed: Option<u64>,
}

/// A mode that its rules do not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{mode:?} is not a mode of {title}; its modes are {}", modes.join(", "))]
pub struct LaunchError {
    /// The name given.
    pub mode: String,
    /// The title of the rules.
    pub title: String,
    /// The names that would do.
    pub modes: Vec<&'static str>,
}

impl Launch {
    pub(crate) fn plan(self) -> Result<Plan, LaunchError> {
        let name = self.mode.unwrap_or_else(|| modes::ENDLESS.name.into());
        let Some(mode) = Mode::named(&name).filter(|mode| mode.suits(&self.rules)) else {
            let modes = Mode::offered(&self.rules).map(|mode| mode.name).collect();
            return Err(LaunchError { mode: name, title: self.rules.title().into(), modes });
        };
        Ok(Plan { seed: self.seed, ..Plan::new(self.rules, mode) })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum RouteError {
    #[error("this link leads nowhere in Linefall")]
    Unknown,
    #[error("this link has {0:?}, which means nothing here")]
    Parameter(String),
    #[error("a seed is a whole number")]
    Seed,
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

pub enum Route {
    Page(Page),
    /// A game that starts at once.
    Play(Plan),
    /// A game that waits for a key.
    Ready(Plan),
    Screen(Box<dyn Screen>),
}

impl Route {
    pub fn open(self, cx: &mut Context) {
        match self {
            Self::Page(Page::Home) => {}
            Self::Page(page) => page.open(cx),
            Self::Play(plan) => Session::start(plan, cx),
            Self::Ready(plan) => Session::offer(plan, cx),
            Self::Screen(screen) => cx.moves.push(Move::Open(screen)),
        }
    }
}

const PARAMETERS: [&str; 8] = ["rules", "mode", "seed", "r", "board", "queue", "hold", "inspect"];

pub fn parse(fragment: &str) -> Result<Route, RouteError> {
    let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
    let mut values = PARAMETERS.map(|_| None::<String>);
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        let place = PARAMETERS.iter().position(|known| known.eq_ignore_ascii_case(&name));
        let place = place.ok_or_else(|| RouteError::Parameter(name.chars().take(20).collect()))?;
        values[place] = Some(value.into_owned()).filter(|value| !value.is_empty());
    }
    let [rules, mode, seed, replay, board, queue, hold, inspect] = values;
    let rules = rules.map_or_else(|| Ok(default_rules()), |name| Rules::builtin(&name))?;
    let replay = replay.map(|text| link::decode(&text)).transpose()?;
    Ok(match (path.trim_matches(['#', '/']).to_ascii_lowercase().as_str(), replay) {
        ("", _) => Route::Page(Page::Home),
        ("modes", _) => Route::Page(Page::Modes(rules)),
        ("versus", _) => Route::Page(Page::Versus),
        ("learn", _) => Route::Page(Page::Learn),
        ("lesson", _) => Route::Page(Page::Lesson),
        ("bench", _) => Route::Page(Page::Bench),
        ("settings", _) => Route::Page(Page::Settings),
        ("records", _) | ("watch" | "race", None) => Route::Page(Page::Records),
        ("play", _) => {
            let seed = seed.map(|seed| seed.parse().map_err(|_| RouteError::Seed)).transpose()?;
            Route::Ready(Launch { rules, mode, seed }.plan()?)
        }
        ("watch", Some(replay)) => Route::Screen(Box::new(Watch::new(replay)?.linked(fragment))),
        ("race", Some(replay)) => Route::Ready(Plan::race(&replay.verify()?[0], &replay.note)),
        ("lab", Some(mut replay)) => {
            let recording = replay.tracks.swap_remove(0).recording;
            Route::Screen(Box::new(Lab::with(recording.rules, &recording.setup, false)?))
        }
        ("lab", None) => {
            let board = board.unwrap_or_default().replace('x', "#");
            let setup = Setup {
                board: board.split_terminator('/').map(String::from).collect(),
                queue: queue.unwrap_or_default(),
                hold: hold.and_then(|hold| hold.chars().next()),
                ..Setup::default()
            };
            Route::Screen(Box::new(Lab::with(rules, &setup, inspect.is_some())?))
        }
        _ => return Err(RouteError::Unknown),
    })
}
