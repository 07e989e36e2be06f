//! The terminal front end. It draws the app's view, and carries out its effects.
//!
//! One thread owns the app and sleeps on a channel. Keys, signals, storage and the bot each have
//! a thread that sends to it, so nothing is polled and nothing slow delays a key.

mod draw;
mod focus;
mod input;
mod output;
mod screen;
#[cfg(test)]
mod tests;
mod tty;
mod worker;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, stdout};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, bail};
use crossterm::clipboard::CopyToClipboard;
use crossterm::{execute, terminal};
use linefall_app::store::Reply;
use linefall_app::{App, Effect, Event, Front, Host};
use linefall_engine::Time;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::input::Input;
use self::output::{Depth, Output};
use self::screen::Screen;
use self::tty::Tty;
use self::worker::Worker;
use crate::disk::{self, Disk, Storage};

/// The page that shared links open, unless another is named.
pub const SITE: &str = "http://127.0.0.1:8137/";

/// The time between frames while only clocks and effects change. A key is drawn at once.
const FRAME: Time = Time::from_millis(33);

/// How long a terminal is given to answer as the game ends.
const ANSWER: Duration = Duration::from_millis(500);

/// What wakes the main thread.
enum Message {
    /// Something from the terminal, and when it came.
    Input(Instant, Input),
    App(Event),
    Stop(Stop),
}

/// Why the program ends.
enum Stop {
    Quit,
    #[cfg(unix)]
    Signal(i32),
    /// The terminal can no longer be read or written.
    Lost(io::Error),
    /// Another thread has panicked, and said so.
    Panic,
}

/// Runs the app until the player leaves. `start` can take it past the menu.
pub fn run(start: impl FnOnce(&mut App) -> Result<()>) -> Result<()> {
    let mut app = App::new(Host {
        front: Front::Terminal,
        releases: false,
        site: SITE.into(),
        seed: RandomState::new().hash_one(0),
        calendar: || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64),
    });
    start(&mut app)?;
    Tty::check()?;

    let (sender, messages) = mpsc::channel();
    let (replies, panics) = (sender.clone(), sender.clone());
    let depth = Depth::from_environment();
    let mut session = Session {
        screen: Screen::new(app, depth),
        output: Output::new(depth),
        storage: Storage::start(Disk::home(), move |reply| {
            let _ = replies.send(Message::App(Event::Stored(reply)));
        }),
        worker: Worker::start(sender.clone()),
        began: Instant::now(),
        now: Time::ZERO,
        releases: false,
    };
    #[cfg(unix)]
    input::watch_signals(sender.clone())?;
    let tty = Tty::take(move || _ = panics.send(Message::Stop(Stop::Panic)))?;
    input::watch_keys(sender);
    let stop = session.play(&messages).unwrap_or_else(Stop::Lost);

    session.close();
    let mut last = Vec::new();
    if session.releases && matches!(stop, Stop::Quit) && tty.stop_releases() {
        // A release that is already on its way would be typed into the shell.
        let deadline = Instant::now() + ANSWER;
        let next =
            || messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
        let answer = |message: &Message| matches!(message, Message::Input(_, Input::Attributes));
        last.extend(std::iter::from_fn(next).take_while(|message| !answer(message)));
    }
    drop(tty);
    // This waits for storage.
    drop(session);
    for message in last.into_iter().chain(messages.try_iter()) {
        if let Message::App(Event::Stored(Reply::NotSaving(cause))) = message {
            bail!("the game was not saved: {cause}");
        }
    }
    match stop {
        Stop::Quit => Ok(()),
        #[cfg(unix)]
        Stop::Signal(signal) => Ok(signal_hook::low_level::emulate_default_handler(signal)?),
        Stop::Lost(error) => Err(error).context("the terminal has gone"),
        Stop::Panic => bail!("the game stopped because of the fault above"),
    }
}

struct Session {
    screen: Screen,
    output: Output,
    storage: Storage,
    worker: Worker,
    began: Instant,
    now: Time,
    releases: bool,
}

impl Session {
    /// The app's time at `instant`. It never goes back, though a key can be stamped before a frame.
    fn time(&mut self, instant: Instant) -> Time {
        let since = instant.saturating_duration_since(self.began);
        self.now = self.now.max(Time::from_micros(since.as_micros() as u64));
        self.now
    }

    fn play(&mut self, messages: &Receiver<Message>) -> io::Result<Stop> {
        loop {
            let now = self.time(Instant::now());
            self.screen.app.advance(now);
            if self.carry_out() {
                return Ok(Stop::Quit);
            }
            let (columns, rows) = terminal::size()?;
            let mut frame = Buffer::empty(Rect::new(0, 0, columns, rows));
            self.screen.draw(now, &mut frame);
            self.output.show(frame, &mut stdout())?;
            // A window that is too small has just paused the game, which must be saved.
            self.carry_out();

            let app = &self.screen.app;
            let wake = app.next_wake().into_iter().chain(app.is_moving().then_some(now + FRAME));
            let first =
                match wake.min().map(|wake| self.began + Duration::from_micros(wake.micros())) {
                    Some(wake) => {
                        messages.recv_timeout(wake.saturating_duration_since(Instant::now())).ok()
                    }
                    None => messages.recv().ok(),
                };
            for message in first.into_iter().chain(messages.try_iter()) {
                if let Some(stop) = self.receive(message) {
                    return Ok(stop);
                }
            }
        }
    }

    fn receive(&mut self, message: Message) -> Option<Stop> {
        let now = self.time(if let Message::Input(at, _) = message { at } else { Instant::now() });
        match message {
            Message::Input(_, Input::Quit) => return Some(Stop::Quit),
            // The terminal may have moved what it shows, even if it is back to its old size.
            Message::Input(_, Input::Resized) => self.output.forget(),
            Message::Input(_, input) => {
                self.releases |= input == Input::Releases(true);
                self.screen.input(now, input);
            }
            Message::App(event) => _ = self.screen.app.handle(now, event),
            Message::Stop(stop) => return Some(stop),
        }
        None
    }

    fn close(&mut self) {
        let now = self.time(Instant::now());
        self.screen.app.close(now);
        self.carry_out();
        self.worker.stop();
    }

    /// Carries out the app's effects, and returns whether one is to quit.
    fn carry_out(&mut self) -> bool {
        let mut quit = false;
        for effect in self.screen.app.take_effects() {
            match effect {
                Effect::Store(request) => self.storage.send(request),
                Effect::Work(job) => self.worker.ask(job),
                Effect::StopWork => self.worker.stop(),
                // If the terminal has gone, the next frame finds that out.
                Effect::Copy(text) => {
                    _ = execute!(stdout(), CopyToClipboard::to_clipboard_from(text))
                }
                Effect::Download(name, bytes) => {
                    let sentence = match download(Path::new(""), &name, &bytes) {
                        Ok(name) => format!("Saved as {name} in the current folder."),
                        Err(error) => format!("{name} could not be saved: {error}."),
                    };
                    self.screen.app.handle(self.now, Event::Tell(sentence));
                }
                Effect::Quit => quit = true,
                Effect::Sound(_) | Effect::Focus(_) | Effect::PressFocused | Effect::ChooseFile => {
                }
            }
        }
        quit
    }
}

/// Writes a new file in `folder`, and returns its name, which has a number if `name` was taken.
fn download(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<String> {
    let name = name.replace(|c: char| !c.is_alphanumeric() && !"._-".contains(c), "-");
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let (mut tried, mut number) = (name.clone(), 1);
    while folder.join(&tried).symlink_metadata().is_ok() {
        number += 1;
        tried = format!("{stem}-{number}{extension}");
    }
    disk::write_atomically(&folder.join(&tried), bytes, false).map(|()| tried)
}
