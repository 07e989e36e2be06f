//! Everything that Linefall's front ends share: screens, settings, modes, records and storage.
//!
//! An [`App`] takes [`Event`]s, and gives a [`View`](view::View) and [`Effect`]s. It has no clock
//! and does no I/O, so a test can drive it exactly as a browser or a terminal does.
//!
//! ```
//! use linefall_app::store::Reply;
//! use linefall_app::{App, Event, Front, Host};
//! use linefall_engine::Time;
//!
//! let site = "https://example.org/".into();
//! let mut app =
//!     App::new(Host { front: Front::Browser, releases: true, site, seed: 1, calendar: || 0 });
//! let nothing = Reply::Opened { settings: vec![], history: vec![], unfinished: None };
//! app.handle(Time::ZERO, Event::Stored(nothing));
//! app.handle(Time::ZERO, Event::Route("#/play?rules=smooth".into()));
//! assert_eq!(app.view().stage.expect("a game is ready").seats[0].well.columns, 12);
//! ```

mod action;
mod app;
mod context;
mod cue;
mod draw;
mod host;
mod input;
pub mod job;
pub mod link;
mod modes;
mod play;
mod records;
mod route;
mod screens;
mod settings;
pub mod store;
pub mod view;
mod words;

pub use action::Action;
pub use app::App;
pub use cue::Cue;
pub use host::{Contact, Direction, Effect, Event, Front, Host, Key, Stroke};
pub use route::{Launch, LaunchError};
