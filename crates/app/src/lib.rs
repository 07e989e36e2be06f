//! Everything that Linefall's front ends share: screens, settings, modes, records and storage.
//!
//! An [`App`] takes [`HostEvent`]s, and gives a [`View`](view::View) and [`Effect`]s. It has no
//! clock and does no I/O, so a test can drive it exactly as a browser or a terminal does.
//! `ARCHITECTURE.md` says how its modules fit together.
//!
//! ```
//! use linefall_app::store::{Opened, Reply};
//! use linefall_app::{App, Front, Host, HostEvent};
//! use linefall_engine::Time;
//!
//! let mut app = App::new(Host {
//!     front: Front::Browser,
//!     releases: true,
//!     site: Some("https://example.org/".into()),
//!     share_sheet: false,
//!     seed: 1,
//!     calendar: || 0,
//! });
//! app.handle(Time::ZERO, HostEvent::Stored(Reply::Opened(Opened::default())));
//! app.handle(Time::ZERO, HostEvent::Link("#/play?rules=smooth".into()));
//! assert_eq!(app.view().stage.expect("a game is ready").seats[0].field.columns, 12);
//! ```

mod app;
mod draw;
mod guide;
mod host;
mod input;
pub mod job;
mod keys;
pub mod link;
mod modes;
mod outbox;
mod plan;
mod play;
mod progress;
mod route;
mod rulesets;
mod screens;
pub mod settings;
mod sound;
mod state;
pub mod store;
mod training;
pub mod view;
mod words;

pub use app::{App, LaterScreens};
pub use host::{
    Contact, Delivery, Direction, Effect, Front, Host, HostEvent, Key, PadChange, Point, Share,
    SocketCommand, SocketId, Stroke,
};
pub use linefall_protocol::SocketEvent;
pub use linefall_protocol::room::Token;
pub use progress::rank_for_leaderboard;
pub use route::{BotOpponent, Launch, LaunchError};
pub use sound::Sound;
