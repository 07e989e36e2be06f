//! The terminal front end. It draws the app's view, and carries out its effects.
//!
//! One thread owns the app and sleeps on the [`inbox`]. Keys, signals, storage and the bot each
//! have a thread that sends to it, so nothing is polled and nothing slow delays a key.
//!
//! A key is read by [`input`], and [`ui`] gives it to the text box, the app or the focus. Then
//! [`draw`] makes a frame of the app's view, and [`output`] sends the cells that changed.

mod animation;
mod draw;
mod editor;
mod event_loop;
mod focus;
mod inbox;
mod input;
mod output;
mod printout;
#[cfg(unix)]
mod signals;
mod sockets;
#[cfg(test)]
mod tests;
mod tty;
mod ui;
mod worker;

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use anyhow::{Result, bail};
use linefall_app::{App, Front, Host};

use self::event_loop::EventLoop;
use self::inbox::Stop;
use crate::tbp::LiveProgram;

/// Runs the app until the player leaves. `start` can take it past the home screen.
pub fn run(start: impl FnOnce(&mut App) -> Result<()>) -> Result<()> {
    run_with(None, start)
}

/// As [`run`], with a `program` that chooses for the opponent.
pub fn run_with(
    program: Option<LiveProgram>,
    start: impl FnOnce(&mut App) -> Result<()>,
) -> Result<()> {
    let mut app = App::new(Host {
        front: Front::Terminal,
        // The terminal says later whether it has them.
        releases: false,
        site: None,
        share_sheet: false,
        seed: RandomState::new().hash_one(0),
        calendar: || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64),
    });
    start(&mut app)?;
    tty::check()?;

    let mut event_loop = EventLoop::start(app, program)?;
    // The only thing that can fail in a frame is the terminal, when its window has been closed.
    let stop = event_loop.run().unwrap_or(Stop::Closed);
    event_loop.finish(stop)?;
    match stop {
        Stop::Quit | Stop::Closed | Stop::ProgramFault => Ok(()),
        #[cfg(unix)]
        Stop::Signal(signal) => Ok(signals::end_by(signal)?),
        Stop::Panic => bail!("the game stopped because of the fault above"),
    }
}
