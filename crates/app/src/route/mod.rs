//! Every screen's address. Screens ask for one another by [`Route`], and never by name.

mod launch;
mod plan;
mod read;
mod write;

use std::sync::Arc;

pub use launch::{BotOpponent, Launch, LaunchError};
use linefall_engine::replay::Replay;
use linefall_engine::{Rules, Setup};
use linefall_protocol::RoomCode;

use crate::keys::KeyGroup;
use crate::plan::Plan;
use crate::settings::Tab;
use crate::store::GameId;
use crate::view::Message;

/// A screen, with all that is needed to open it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Home,
    Rulesets,
    Modes(Rules),
    Versus(Rules),
    Learn,
    /// The chapter of this name. The guide's first page has an empty one.
    Guide(String),
    /// The first lesson, which teaches the controls.
    Lesson,
    Course,
    CourseLesson {
        id: String,
        /// The round that is being played, from 0.
        round: usize,
    },
    Puzzles,
    Puzzle(PuzzleRoute),
    Rush,
    Openers,
    Opener {
        /// Without one, the trainer offers whichever the bag can build.
        id: Option<String>,
        /// What deals the bag. Without one, it is a new bag.
        seed: Option<u64>,
    },
    Habits,
    /// The blunders of recent games, as puzzles.
    Blunders,
    Bench,
    /// A game that waits for a key.
    Ready(Plan),
    /// A game that starts at once. Its address is that of `Ready`, so a reload starts nothing.
    Play(Plan),
    /// A game that was cut off.
    Resume {
        id: GameId,
        /// Its journal, once storage has handed that over.
        replay: Option<Arc<Replay>>,
        /// What to offer on a machine that does not have the game.
        otherwise: Option<Plan>,
    },
    Results {
        source: Source,
        /// Whether the game has only just ended.
        is_fresh: bool,
    },
    Watch(Source),
    Review {
        source: Source,
        seat: Option<usize>,
        /// The piece that is showing, from 0.
        piece: Option<usize>,
    },
    /// The ways to play online.
    Online,
    /// Waiting for the server to find an opponent.
    Pairing,
    Room {
        code: RoomCode,
        /// Whether to make it if it does not exist. An address never says so.
        create: bool,
    },
    Leaderboard {
        plan: Plan,
        /// A game that the player may want to post there.
        post: Option<Arc<Replay>>,
    },
    Records(RecordsTab),
    Settings {
        tab: Tab,
        /// Whose keys the Keys tab shows.
        keys: KeyGroup,
    },
    /// Without a position, the Lab opens the player's draft.
    Lab(Option<Position>),
    Inspector(Position),
    /// The editor of the player's variant that has this file name.
    Variant(String),
}

impl Message for Route {}

/// Which puzzle to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PuzzleRoute {
    BuiltIn {
        /// Without one, it is a puzzle near the player's rating.
        id: Option<String>,
        /// The theme that this puzzle and those after it are chosen from.
        theme: Option<String>,
    },
    Daily,
    /// One that the address holds whole.
    Made(String),
    Blunder {
        game: GameId,
        piece: usize,
    },
}

/// Where a replay comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// It is stored, and must be read.
    Stored(GameId),
    /// It is stored, and is at hand too.
    Loaded(GameId, Arc<Replay>),
    /// It is not stored, so the address holds the whole of it.
    Link(Arc<Replay>),
}

impl Source {
    /// The replay. The router gives a screen only a source that has it.
    pub fn replay(&self) -> &Arc<Replay> {
        match self {
            Self::Stored(id) => panic!("game {id} has not been loaded"),
            Self::Loaded(_, replay) | Self::Link(replay) => replay,
        }
    }

    /// The id under which it is stored, if it is.
    pub fn id(&self) -> Option<GameId> {
        match self {
            Self::Stored(id) | Self::Loaded(id, _) => Some(*id),
            Self::Link(_) => None,
        }
    }
}

/// The tabs of the records screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RecordsTab {
    #[default]
    Progress,
    Achievements,
    History,
    Backup,
}

/// A position in the Lab or the inspector, just as it was typed. Any part may be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub rules: Rules,
    /// The text of a rules file that has an error, while `rules` are the last that had none.
    pub wrong_rules: Option<String>,
    /// Its rows, top first.
    pub board: Vec<String>,
    pub queue: String,
    pub hold: String,
    /// The pages of a fumen, if there is more to them than `board`.
    pub fumen: Option<String>,
    /// The page that is showing, from 0.
    pub page: usize,
    /// Whether the pieces stay in the air.
    pub weightless: bool,
}

impl Position {
    pub fn new(rules: Rules) -> Self {
        Self::of(rules, &Setup::default())
    }

    pub fn of(rules: Rules, setup: &Setup) -> Self {
        Self {
            rules,
            wrong_rules: None,
            board: setup.board.clone(),
            queue: setup.queue.clone(),
            hold: setup.hold.map(String::from).unwrap_or_default(),
            fumen: None,
            page: 0,
            weightless: false,
        }
    }

    pub fn setup(&self) -> Setup {
        let has_hold = self.rules.buttons().has(linefall_engine::Button::Hold);
        Setup {
            board: self.board.clone(),
            queue: self.queue.replace(',', " "),
            hold: if has_hold { self.hold.trim().chars().next() } else { None },
            ..Setup::default()
        }
    }
}

impl Route {
    /// The settings, at `tab`.
    pub fn settings(tab: Tab) -> Self {
        Self::Settings { tab, keys: KeyGroup::default() }
    }

    /// The analysis of the player's own board.
    pub fn review(source: Source) -> Self {
        Self::Review { source, seat: None, piece: None }
    }

    /// The source of the replay that this screen shows, if it shows one.
    pub fn source_mut(&mut self) -> Option<&mut Source> {
        match self {
            Self::Results { source, .. } | Self::Watch(source) | Self::Review { source, .. } => {
                Some(source)
            }
            _ => None,
        }
    }

    /// Whether it is a game, of which only one can be open at a time.
    pub fn is_game(&self) -> bool {
        matches!(self, Self::Ready(_) | Self::Play(_) | Self::Resume { .. })
    }
}
