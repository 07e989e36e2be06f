//! The game in a real pseudo-terminal: keys go in, and results are read from the screen.

#![cfg(unix)]

#[cfg(target_os = "linux")]
mod full_disk;
mod keys;
mod leaving;
mod looks;
mod play;
#[expect(dead_code, reason = "the benchmark uses the rest")]
mod pty;

use std::ops::{Deref, DerefMut};
use std::path::Path;

use linefall_engine::{Rng, Rules};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use portable_pty::{CommandBuilder, PtySize};
use pty::{KITTY, Pty, Seen, side};
use tempfile::TempDir;

const LINEFALL: &str = env!("CARGO_BIN_EXE_linefall");

/// The answer of a terminal that does not have the kitty keyboard protocol.
const LEGACY: &str = "\x1b[?62c";
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";
const ESC: &str = "\x1b";

/// A game in which nothing falls, and whose first pieces are I, J and L.
const ZEN: &str = "play --mode zen --seed 59";

/// A player's folder. Its games start without a countdown.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self::with("[game]\ncountdown = 0\n")
    }

    fn with(settings: &str) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
        Self(folder)
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    /// Without colour, so that blocks can be read as characters.
    fn command(&self, arguments: &str) -> CommandBuilder {
        let mut command = CommandBuilder::new(LINEFALL);
        command.args(arguments.split_whitespace());
        command.cwd(self.path());
        command.env("LINEFALL_HOME", self.path());
        command.env("TERM", "xterm-256color");
        command.env("NO_COLOR", "1");
        command.env_remove("COLORTERM");
        command
    }

    fn open(&self, arguments: &str, answer: &'static str) -> Window {
        Window(Pty::start(self.command(arguments), (80, 24), answer))
    }

    /// Opens [`ZEN`], and waits for its first piece.
    fn zen(&self, answer: &'static str) -> Window {
        let window = self.open(ZEN, answer);
        window.floor_is("...::::...");
        window
    }

    /// Whether a game in progress has reached the disk.
    fn has_journal(&self) -> bool {
        let files = std::fs::read_dir(self.path().join("journals")).into_iter().flatten();
        files.flatten().any(|file| file.path().extension() == Some("journal".as_ref()))
    }

    fn games(&self) -> Vec<serde_json::Value> {
        let mut list = std::process::Command::new(LINEFALL);
        list.args(["replay", "list", "--json"]).env("LINEFALL_HOME", self.path());
        serde_json::from_slice(&list.output().unwrap().stdout).unwrap()
    }
}

struct Window(Pty);

impl Deref for Window {
    type Target = Pty;

    fn deref(&self) -> &Pty {
        &self.0
    }
}

impl DerefMut for Window {
    fn deref_mut(&mut self) -> &mut Pty {
        &mut self.0
    }
}

fn lines(seen: &Seen) -> Vec<String> {
    seen.parser.screen().rows(0, u16::MAX).collect()
}

/// The rows of the first board from the floor up, with `#` for a block and `:` for the ghost.
fn board(seen: &Seen) -> Vec<String> {
    let row = |line: &String| {
        let (inside, _) = line.split_once('▕')?.1.split_once('▏')?;
        let square = |symbol| match symbol {
            '█' | '▀' | '▄' => '#',
            '░' => ':',
            ' ' => '.',
            other => other,
        };
        Some(inside.chars().step_by(2).map(square).collect())
    };
    lines(seen).iter().rev().filter_map(row).collect()
}

/// The word after `label`.
fn figure(seen: &Seen, label: &str) -> Option<String> {
    let text = lines(seen).join("\n");
    text.split_once(&format!("{label} "))?.1.split_whitespace().next().map(String::from)
}

impl Window {
    fn text(&self) -> String {
        lines(&self.seen()).join("\n")
    }

    fn wrote(&self, codes: &str) -> bool {
        String::from_utf8_lossy(&self.seen().bytes).contains(codes)
    }

    #[track_caller]
    fn floor_is(&self, row: &str) {
        self.until(row, |seen| board(seen).first().is_some_and(|floor| floor == row));
    }

    #[track_caller]
    fn figure_is(&self, label: &str, value: &str) {
        self.until(label, |seen| figure(seen, label).is_some_and(|shown| shown == value));
    }

    /// Waits until the game's own clock has moved on by so many tenths of a second.
    #[track_caller]
    fn let_the_clock_run(&self, tenths: u32) {
        let read = |seen: &Seen| figure(seen, "Time")?.replace([':', '.'], "").parse::<u32>().ok();
        let mut first = None;
        self.until("the clock to run", |seen| {
            read(seen).is_some_and(|now| now >= *first.get_or_insert(now) + tenths)
        });
    }

    /// Waits for longer than a held key takes to slide.
    #[track_caller]
    fn let_a_key_slide(&self) {
        self.let_the_clock_run(5);
    }

    /// Waits for longer than a held key's repeats are apart, so that the next key is a new tap.
    #[track_caller]
    fn rest(&self) {
        self.let_the_clock_run(3);
    }

    /// Pauses the game, and ends it from there.
    #[track_caller]
    fn end_game(&self) {
        self.send(ESC);
        self.shows("Paused");
        self.send("e");
        self.shows("Game ended");
    }

    fn resize(&self, cols: u16, rows: u16) {
        self.seen().parser.screen_mut().set_size(side(rows), side(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    fn process(&self) -> Pid {
        Pid::from_raw(self.child.process_id().unwrap() as i32)
    }

    fn signal(&self, signal: Signal) {
        nix::sys::signal::kill(self.process(), signal).unwrap();
    }

    /// Lays the I at the left wall of [`ZEN`].
    fn place_first(&self) {
        self.send(&format!("{} ", LEFT.repeat(3)));
        self.floor_is("####......");
        self.rest();
    }
}
