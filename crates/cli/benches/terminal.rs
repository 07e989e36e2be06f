//! Start-up, key latency and output of the game in an 80x24 pseudo-terminal, in true colour.
//!
//! `cargo bench -p linefall --bench terminal -- PATH` measures tetro-tui at `PATH` in the same run.

mod games;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/terminal/pty.rs"]
mod pty;

use std::thread::sleep;
use std::time::{Duration, Instant};

use portable_pty::CommandBuilder;
use pty::{KITTY, Pty, Seen};
use tempfile::TempDir;

/// Presses, without their last letter, in the kitty keyboard protocol.
const LEFT: (&str, char) = ("1", 'D');
const RIGHT: (&str, char) = ("1", 'C');
const UP: (&str, char) = ("1", 'A');
const ENTER: (&str, char) = ("13", 'u');
const ESC: (&str, char) = ("27", 'u');
const SPACE: (&str, char) = ("32", 'u');
const ONE: (&str, char) = ("49", 'u');
const D: (&str, char) = ("100", 'u');

/// Where each piece goes, in columns from the middle. It keeps the stack low.
const SHIFTS: [i8; 4] = [-4, 3, -1, 1];
const PIECES: usize = 12;
const ROUNDS: usize = 5;
const STORED: usize = 10_000;

struct Game {
    name: &'static str,
    path: String,
    /// The keys from the first screen to a marathon.
    start: [(&'static str, char); 2],
    rotate: (&'static str, char),
    drop: (&'static str, char),
}

#[derive(Default)]
struct Samples {
    first_screen: Vec<f64>,
    unanswered: Vec<f64>,
    key: Vec<f64>,
    idle: Vec<f64>,
    piece: Vec<f64>,
}

fn millis(from: Instant, to: Instant) -> f64 {
    to.saturating_duration_since(from).as_secs_f64() * 1000.0
}

fn tap(pty: &Pty, (number, end): (&str, char)) {
    pty.send(&format!("\x1b[{number};1:1{end}"));
    sleep(Duration::from_millis(30));
    pty.send(&format!("\x1b[{number};1:3{end}"));
    sleep(Duration::from_millis(40));
}

/// The bytes that are written in the next `span`.
fn written_in(pty: &Pty, span: Duration) -> usize {
    let before = pty.seen().bytes.len();
    sleep(span);
    pty.seen().bytes.len() - before
}

/// The columns in which both games draw the middle of the board.
fn middle(seen: &Seen) -> Vec<String> {
    seen.parser.screen().rows_formatted(36, 12).take(22).collect()
}

impl Game {
    fn open(&self, home: &TempDir, answer: &'static str) -> (Pty, f64) {
        let mut command = CommandBuilder::new(&self.path);
        for variable in ["HOME", "XDG_CONFIG_HOME", "LINEFALL_HOME"] {
            command.env(variable, home.path());
        }
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env_remove("NO_COLOR");
        let pty = Pty::start(command, (80, 24), answer);
        let wait = millis(pty.started, pty.shows("Settings"));
        (pty, wait)
    }

    fn measure(&self, samples: &mut Samples) {
        let home = TempDir::new().unwrap();
        samples.unanswered.push(self.open(&home, "").1);
        let (mut pty, wait) = self.open(&home, KITTY);
        samples.first_screen.push(wait);
        sleep(Duration::from_millis(500));
        let in_menu = written_in(&pty, Duration::from_secs(1));
        self.start.iter().for_each(|&key| tap(&pty, key));
        sleep(Duration::from_millis(2500));

        for (number, end) in [LEFT, RIGHT].repeat(20) {
            let before = middle(&pty.seen());
            let pressed = Instant::now();
            pty.send(&format!("\x1b[{number};1:1{end}"));
            samples.key.push(millis(pressed, pty.until("a move", |seen| middle(seen) != before)));
            pty.send(&format!("\x1b[{number};1:3{end}"));
            sleep(Duration::from_millis(47));
        }

        let (before, began) = (pty.seen().bytes.len(), Instant::now());
        for (piece, shift) in (1..).zip(SHIFTS.repeat(PIECES / SHIFTS.len())) {
            if piece % 3 == 0 {
                tap(&pty, self.rotate);
            }
            (0..shift.abs()).for_each(|_| tap(&pty, if shift < 0 { LEFT } else { RIGHT }));
            tap(&pty, self.drop);
            sleep((Duration::from_millis(500) * piece).saturating_sub(began.elapsed()));
        }
        samples.piece.push((pty.seen().bytes.len() - before) as f64 / PIECES as f64);

        tap(&pty, ESC);
        pty.shows("Paused");
        sleep(Duration::from_millis(500));
        samples.idle.push((in_menu + written_in(&pty, Duration::from_secs(1))) as f64);
        pty.send("\x1b[99;5u");
        pty.end();
    }
}

/// Times the first screen and the history, with many games stored.
fn many_games(ours: &Game) {
    let home = games::folder(STORED);
    let unindexed = ours.open(&home, KITTY).1;
    // The game reads a lost index a little at a time. This command reads it all.
    let mut list = std::process::Command::new(&ours.path);
    list.args(["replay", "list"]).env("LINEFALL_HOME", home.path()).output().unwrap();
    let mut samples = [const { Vec::new() }; 2];
    for _ in 0..3 * ROUNDS {
        let (pty, wait) = ours.open(&home, KITTY);
        samples[0].push(wait);
        let pressed = Instant::now();
        pty.send("r3");
        samples[1].push(millis(pressed, pty.shows("Watch")));
    }
    println!("{} with {STORED} stored games", ours.name);
    for (what, samples) in ["first screen, ms", "history, ms"].iter().zip(samples) {
        println!("  {what:40} {:10.2}", quantile(&samples, 0.5));
    }
    println!("  {:40} {unindexed:10.2}", "first screen with no index, ms");
}

fn quantile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let path = env!("CARGO_BIN_EXE_linefall").into();
    let ours = Game { name: "linefall", path, start: [ONE, ENTER], rotate: UP, drop: SPACE };
    many_games(&ours);
    let peer = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let peer =
        peer.map(|path| Game { name: "tetro-tui", path, start: [ENTER; 2], rotate: D, drop: UP });
    let mut games: Vec<_> =
        [ours].into_iter().chain(peer).map(|game| (game, Samples::default())).collect();
    for round in 1..=ROUNDS {
        eprintln!("Round {round} of {ROUNDS}");
        games.iter_mut().for_each(|(game, samples)| game.measure(samples));
    }
    for (game, samples) in games {
        println!("{}", game.name);
        for (what, samples, share) in [
            ("first screen, ms", &samples.first_screen, 0.5),
            ("the same if the terminal never answers", &samples.unanswered, 0.5),
            ("key to output, median, ms", &samples.key, 0.5),
            ("key to output, 95th percentile, ms", &samples.key, 0.95),
            ("bytes in 2 s of menu and pause", &samples.idle, 1.0),
            ("bytes a piece, at 2 pieces a second", &samples.piece, 0.5),
        ] {
            println!("  {what:40} {:10.2}", quantile(samples, share));
        }
    }
}
