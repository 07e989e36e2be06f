//! The screen that each route opens. This is the only place that knows them all.
//!
//! A page starts with the screens that a game needs, and fetches the others when one is wanted.
//! Whatever only [`LaterScreens::all`] leads to is left out of its first download.

use linefall_engine::SetupError;
use linefall_engine::replay::ReplayError;

use crate::guide::{Chapter, ENTRY};
use crate::outbox::Outbox;
use crate::route::{Route, Source};
use crate::screens::Screen;
use crate::screens::analysis::AnalysisScreen;
use crate::screens::bench::BenchScreen;
use crate::screens::game::GameScreen;
use crate::screens::guide::GuideScreen;
use crate::screens::home::HomeScreen;
use crate::screens::inspector::InspectorScreen;
use crate::screens::lab::LabScreen;
use crate::screens::learn::LearnScreen;
use crate::screens::lesson::LessonScreen;
use crate::screens::loading::LoadingScreen;
use crate::screens::modes::ModesScreen;
use crate::screens::online::{LeaderboardScreen, OnlineScreen, PairingScreen, RoomScreen};
use crate::screens::records::RecordsScreen;
use crate::screens::results::ResultsScreen;
use crate::screens::rulesets::RulesetsScreen;
use crate::screens::settings::SettingsScreen;
use crate::screens::training::{
    self, BlundersScreen, CourseScreen, DrillError, HabitsScreen, OpenersScreen, PuzzlesScreen,
};
use crate::screens::variant::VariantScreen;
use crate::screens::versus::VersusScreen;
use crate::screens::waiting::WaitingScreen;
use crate::screens::watch::WatchScreen;
use crate::state::State;

/// Why a screen cannot open.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Drill(#[from] DrillError),
    #[error("there is no variant of that name on this machine")]
    NoVariant,
    #[error("the chapter in this link is not one that Linefall knows")]
    NoChapter,
}

type Opened = Result<Box<dyn Screen>, OpenError>;

/// The screens that a game can start without: the guide, the Lab, the coach and online play.
#[derive(Clone, Copy, Debug)]
pub struct LaterScreens(fn(Route, &State, &mut Outbox) -> Opened);

impl LaterScreens {
    /// All of them.
    pub fn all() -> Self {
        Self(later_screen_for)
    }
}

pub fn screen_for(
    route: Route,
    later: Option<LaterScreens>,
    state: &State,
    outbox: &mut Outbox,
) -> Opened {
    Ok(match route {
        Route::Home => Box::new(HomeScreen),
        Route::Rulesets => Box::new(RulesetsScreen),
        Route::Modes(rules) => Box::new(ModesScreen::new(rules, state)),
        Route::Versus(rules) => Box::new(VersusScreen::new(rules)),
        Route::Lesson => Box::new(LessonScreen::new(state)),
        Route::Bench => Box::new(BenchScreen::new()),
        Route::Ready(plan) => Box::new(GameScreen::ready(plan, state, outbox)?),
        Route::Play(plan) => Box::new(GameScreen::started(plan, state, outbox)?),
        Route::Resume { replay: Some(replay), .. } => {
            Box::new(GameScreen::resumed(&replay, state, outbox)?)
        }
        Route::Resume { id, replay: None, .. }
        | Route::Results { source: Source::Stored(id), .. }
        | Route::Watch(Source::Stored(id))
        | Route::Review { source: Source::Stored(id), .. } => {
            Box::new(LoadingScreen::new(id, route, outbox))
        }
        Route::Results { source, is_fresh } => {
            Box::new(ResultsScreen::new(source, is_fresh, state, outbox)?)
        }
        Route::Watch(source) => Box::new(WatchScreen::new(source, state)?),
        Route::Records(tab) => Box::new(RecordsScreen::new(tab, outbox)),
        Route::Settings { tab, keys } => Box::new(SettingsScreen::new(tab, keys, state)),
        _ => match later {
            Some(LaterScreens(open)) => open(route, state, outbox)?,
            None => Box::new(WaitingScreen::new(route, outbox)),
        },
    })
}

fn later_screen_for(route: Route, state: &State, outbox: &mut Outbox) -> Opened {
    Ok(match route {
        Route::Guide(name) if name.is_empty() => Box::new(GuideScreen::new(&ENTRY)),
        Route::Guide(name) => {
            Box::new(GuideScreen::new(Chapter::named(&name).ok_or(OpenError::NoChapter)?))
        }
        Route::Learn => Box::new(LearnScreen),
        Route::Review { source, seat, piece } => {
            Box::new(AnalysisScreen::new(source, seat, piece, state, outbox)?)
        }
        Route::Habits => Box::new(HabitsScreen::new(state, outbox)),
        Route::Blunders => Box::new(BlundersScreen::new(state, outbox)),
        Route::Course => Box::new(CourseScreen),
        Route::CourseLesson { id, round } => Box::new(training::lesson_screen(&id, round, state)?),
        Route::Puzzles => Box::new(PuzzlesScreen),
        Route::Puzzle(puzzle) => Box::new(training::puzzle_screen(puzzle, state, outbox)?),
        Route::Rush => Box::new(training::rush_screen(state, outbox)),
        Route::Openers => Box::new(OpenersScreen),
        Route::Opener { id, seed } => {
            Box::new(training::opener_screen(id.as_deref(), seed, state, outbox)?)
        }
        Route::Online => Box::new(OnlineScreen::default()),
        Route::Pairing => Box::new(PairingScreen::new(state, outbox)),
        Route::Room { code, create } => Box::new(RoomScreen::new(code, create, state, outbox)),
        Route::Leaderboard { plan, post } => {
            Box::new(LeaderboardScreen::new(plan, post, state, outbox))
        }
        Route::Lab(position) => Box::new(LabScreen::new(position, state)),
        Route::Inspector(position) => Box::new(InspectorScreen::new(position, state)?),
        Route::Variant(name) => {
            let variant = state.stored.variants.get(&name).ok_or(OpenError::NoVariant)?;
            Box::new(VariantScreen::new(variant))
        }
        _ => unreachable!("{route:?} has no screen in `screen_for` or here"),
    })
}
