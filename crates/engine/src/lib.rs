//! The rules of Linefall: boards, pieces, timing, scoring, goals and replays.
//!
//! The engine has no clock and does no I/O. A [`Game`] moves only when told to, through three
//! calls: [`Game::advance`], [`Game::apply`] and [`Game::next_deadline`]. The same setup and
//! inputs give the same game on every platform, however often it is polled.
//!
//! ```
//! use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
//!
//! let setup = Setup {
//!     board: vec!["###....###".into()],
//!     queue: "I".into(),
//!     ..Setup::default()
//! };
//! let mut game = Game::new(&Rules::builtin("modern")?, &setup)?;
//! game.apply(Time::from_millis(250), Input::Press(Button::HardDrop), &mut Log::new());
//! assert_eq!(game.lines(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Columns count from the left and rows from the floor, both from 0.

mod bench;
mod board;
mod cheese;
mod deal;
mod drawing;
mod event;
pub mod family;
mod field;
pub mod fumen;
mod game;
mod garbage;
mod handling;
mod input;
mod joins;
pub mod limits;
pub mod matches;
mod piece;
mod play;
pub mod replay;
mod rng;
mod rules;
pub mod scenario;
mod setup;
mod stats;
pub mod task;
mod time;

pub use bench::{Bench, BenchMove};
pub use board::{Board, RowSet};
pub use drawing::{BoardError, board_rows};
pub use event::{Attempt, Counter, Event, Lock, Log, Outcome, Probe};
pub use field::{Field, Rgb, Tile};
pub use game::{Game, Placing, PlacingError};
pub use garbage::{Garbage, GarbageRules};
pub use handling::{Handling, SoftDrop};
pub use input::{Button, Buttons, Input};
pub use joins::Joins;
pub use matches::Match;
pub use piece::{Cell, Kind, Offset, Piece, Shape, Turn};
pub use play::Clearing;
pub use rng::Rng;
pub use rules::{Look, PieceRules, Rules, RulesError, Table, Turned};
pub use setup::{ConsoleStart, Goal, Setup, SetupError};
pub use stats::Stats;
pub use time::{FrameRate, Time};

/// The guide's examples. Only `cargo test` in the checkout reads them, so a package builds without.
#[cfg(doctest)]
#[doc = include_str!("../../app/guide/board.md")]
#[doc = include_str!("../../app/guide/pieces.md")]
#[doc = include_str!("../../app/guide/rotation.md")]
#[doc = include_str!("../../app/guide/collisions.md")]
#[doc = include_str!("../../app/guide/edge-cases.md")]
#[doc = include_str!("../../app/guide/rows.md")]
#[doc = include_str!("../../app/guide/rectangles.md")]
#[doc = include_str!("../../app/guide/time.md")]
#[doc = include_str!("../../app/guide/kicks.md")]
struct HowItWorks;
