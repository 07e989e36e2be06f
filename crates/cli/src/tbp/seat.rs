//! One bot at one game: what it is told, how long it thinks, and whether its moves are legal.

use std::process::Stdio;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use linefall_bot::moves::Reach;
use linefall_bot::tbp::{FromBot, Letter, Move, Start, ToBot};
use linefall_bot::{Choice, Sight};
use linefall_engine::{Event, Game, Log, Rules};

use super::process::Process;

/// How often a bot that has no move yet is asked.
const ASKS: usize = 5;
/// How often a bot whose answer is awaited is looked at, to see whether it is working.
const GLANCE: Duration = Duration::from_millis(20);

/// The time that each bot gets.
#[derive(Clone, Copy)]
pub struct Clock {
    /// For each piece.
    pub think: Duration,
    /// For any one answer, and for all its late answers in a game together.
    pub patience: Duration,
}

/// A bot that is suspended except while it is asked for a move. Any error is the bot's fault.
pub struct Seat {
    process: Process,
    clock: Clock,
    /// What it will read when its turn comes.
    unsent: String,
    /// The name and version that it gave.
    pub name: String,
    /// The time that it has been given.
    allowed: Duration,
    /// The time that it has used.
    pub used: Duration,
    /// Its last first suggestion, if that was not played as it stood.
    pub overruled: Option<Overruled>,
    /// Its processor time when it was last charged.
    meter: Duration,
    /// When it was last charged, or its turn began.
    charged_at: Instant,
    last: Option<Accepted>,
    has_held: bool,
    has_started: bool,
}

/// A first suggestion that was not legal, or did not earn the spin that it claimed.
#[derive(Clone, Copy)]
pub struct Overruled {
    pub asked: Move,
    /// What was played instead, if any suggestion was legal.
    pub played: Option<Choice>,
}

/// A suggestion that is legal.
#[derive(Clone, Copy)]
struct Accepted {
    /// As the bot spelled it.
    asked: Move,
    /// As it will be played.
    choice: Choice,
}

impl Seat {
    /// Runs `command`, with `errors` as its standard error.
    pub fn new(command: &str, clock: Clock, errors: Stdio) -> Result<Self> {
        let process =
            Process::spawn(command, errors).with_context(|| format!("cannot run {command:?}"))?;
        Ok(Self {
            process,
            clock,
            unsent: String::new(),
            name: command.into(),
            allowed: Duration::ZERO,
            used: Duration::ZERO,
            overruled: None,
            meter: Duration::ZERO,
            charged_at: Instant::now(),
            last: None,
            has_held: false,
            has_started: false,
        })
    }

    /// Waits until the bot is ready, which is free, and shows it `game`.
    pub fn start(&mut self, game: &Game) -> Result<()> {
        self.greet()?;
        self.show_game(game);
        Ok(())
    }

    /// Waits until the bot is ready, which is free.
    pub fn greet(&mut self) -> Result<()> {
        let deadline = Instant::now() + self.clock.patience;
        let FromBot::Info(info) = self.receive("info", deadline)? else {
            bail!("it did not begin with info");
        };
        self.name = printable(format!("{} {}", info.name, info.version).trim());
        self.tell(&ToBot::Rules { randomizer: "seven_bag".into() });
        self.flush();
        match self.receive("ready", deadline)? {
            FromBot::Ready => self.process.set_running(false),
            FromBot::Error { reason } => bail!("it refused the rules: {}", printable(&reason)),
            _ => bail!("it did not answer the rules with ready"),
        }
        self.meter = self.process.processor_time().unwrap_or_default();
        self.used = Duration::ZERO;
        Ok(())
    }

    fn show_game(&mut self, game: &Game) {
        if let Some(start) = Start::of(game) {
            self.show(start);
        }
    }

    /// Makes the bot forget any game that it was shown, and begin from `start`.
    pub fn show(&mut self, start: Start) {
        if self.has_started {
            self.tell(&ToBot::Stop);
        }
        self.has_started = true;
        self.has_held = start.hold.is_some();
        self.tell(&ToBot::Start(start));
    }

    /// Forgets the time that the bot owes, where being slow has been its own punishment.
    pub fn forgive_lateness(&mut self) {
        self.allowed = self.used;
    }

    /// Lets the bot think, and gives its first legal move, or `None` if it gives up.
    pub fn choose(&mut self, rules: &Rules, sight: &Sight) -> Result<Option<Choice>> {
        self.overruled = None;
        self.allowed += self.clock.think;
        self.flush();
        self.process.set_running(true);
        self.charged_at = Instant::now();
        let moves = self.ask();
        self.process.set_running(false);
        let moves = moves?;
        let overrun = self.used.saturating_sub(self.allowed);
        ensure!(overrun <= self.clock.patience, "it overran its time by {overrun:.1?}");
        let Some(&first) = moves.first() else { return Ok(None) };

        self.last = first_legal(rules, sight, &moves);
        let Some(Accepted { asked, choice }) = self.last else {
            self.overruled = Some(Overruled { asked: first, played: None });
            bail!("it has no legal move; its first is {}", serde_json::to_string(&first.location)?);
        };
        if asked != first || choice.spin != asked.spin {
            self.overruled = Some(Overruled { asked: first, played: Some(choice) });
        }
        Ok(Some(choice))
    }

    /// Tells the bot that `choice` was played, with `log` and `game` as the result.
    pub fn played(&mut self, choice: Choice, log: &Log, game: &Game) {
        let rules = game.rules();
        // The first hold of a game takes an extra piece from the queue.
        let new_pieces = if choice.hold && !self.has_held { 2 } else { 1 };
        self.has_held |= choice.hold;
        if log.events.iter().any(|event| matches!(event, Event::Rose(_))) {
            // The protocol has no message for garbage, so the bot starts again.
            self.show_game(game);
            return;
        }
        let spelled = match self.last {
            // Some bots know a placement only by their own spelling of it.
            Some(last) if last.choice == choice => last.asked,
            _ => Move::of(rules, choice.placement(rules)),
        };
        self.tell(&ToBot::Play { r#move: Move { spin: choice.spin, ..spelled } });
        for kind in game.previews().skip(rules.previews() - new_pieces) {
            self.tell(&ToBot::NewPiece { piece: Letter::of(rules, kind) });
        }
    }

    /// Thinks, then asks for moves; and again a few times, while there are none.
    fn ask(&mut self) -> Result<Vec<Move>> {
        let think = self.clock.think;
        // Time that was overrun is paid back, but never more than half a turn at once.
        let mut until = self.allowed.max(self.used + think / 2);
        for _ in 0..ASKS {
            self.let_think(until);
            self.tell(&ToBot::Suggest);
            self.flush();
            let answer = self.receive("suggestion", Instant::now() + self.clock.patience)?;
            self.charge(Duration::ZERO);
            let FromBot::Suggestion { moves, .. } = answer else {
                bail!("it did not answer suggest with a suggestion");
            };
            if !moves.is_empty() {
                return Ok(moves);
            }
            until = self.used + think;
        }
        Ok(Vec::new())
    }

    /// Waits until the bot has used `until` in all, or the machine is too busy to give it that.
    fn let_think(&mut self, until: Duration) {
        let starved = Instant::now() + 100 * self.clock.think + self.clock.patience;
        while self.used < until && Instant::now() < starved {
            let left = until - self.used;
            std::thread::sleep(left);
            self.charge_for_wait(left);
        }
    }

    /// A bot that sleeps, or works in another process, is charged by the wall clock.
    fn charge_for_wait(&mut self, wait: Duration) {
        self.charge(if self.process.is_busy() { Duration::ZERO } else { wait });
    }

    /// Charges its processor time since the last charge, but `at_least` that much. Where processor
    /// time is unknown, the wall clock stands in.
    fn charge(&mut self, at_least: Duration) {
        let meter = self.process.processor_time().unwrap_or(self.meter + self.charged_at.elapsed());
        self.used += meter.saturating_sub(self.meter).max(at_least);
        self.meter = meter;
        self.charged_at = Instant::now();
    }

    fn tell(&mut self, message: &ToBot) {
        self.unsent += &serde_json::to_string(message).expect("a message is plain data");
        self.unsent.push('\n');
    }

    fn flush(&mut self) {
        self.process.send(std::mem::take(&mut self.unsent));
    }

    /// The next message. The time that it takes is charged.
    fn receive(&mut self, awaited: &str, deadline: Instant) -> Result<FromBot> {
        loop {
            let line = match self.process.receive(deadline.min(Instant::now() + GLANCE)) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) if Instant::now() < deadline => {
                    self.charge_for_wait(GLANCE);
                    continue;
                }
                Err(RecvTimeoutError::Timeout) => {
                    bail!("it sent no {awaited} within {:?}", self.clock.patience)
                }
                Err(RecvTimeoutError::Disconnected) => bail!("it exited and sent no {awaited}"),
            };
            ensure!(
                line.starts_with('{'),
                "it sent `{}`, which is no message; print such things on standard error",
                printable(&line)
            );
            match serde_json::from_str(&line) {
                Ok(FromBot::Unknown) => {}
                Ok(message) => return Ok(message),
                Err(error) => {
                    bail!("it sent `{}`: {}", printable(&line), printable(&error.to_string()))
                }
            }
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.unsent.clear();
        self.tell(&ToBot::Quit);
        self.flush();
        self.process.set_running(true);
        self.process.wait_for_exit(Instant::now() + Duration::from_millis(500));
    }
}

/// The first of `moves` that can be played.
fn first_legal(rules: &Rules, sight: &Sight, moves: &[Move]) -> Option<Accepted> {
    let legal = sight.choices(rules, Reach::FREE);
    moves.iter().find_map(|&asked| Some(Accepted { asked, choice: judge(rules, &legal, asked)? }))
}

/// The legal choice that covers the cells of `asked`: with the spin that it claims if it can earn
/// that, or else with the least that it does earn.
fn judge(rules: &Rules, legal: &[Choice], asked: Move) -> Option<Choice> {
    let cells = asked.placement(rules)?.piece.cells();
    let same = legal.iter().filter(|choice| choice.pose.piece(rules).cells().eq(cells.clone()));
    // Hold is implicit, so it is not used for a piece of the falling kind.
    let falling = legal.first()?.pose.kind;
    let named = same.filter(|choice| !choice.hold || choice.pose.kind != falling);
    named.min_by_key(|choice| (choice.spin != asked.spin, choice.spin)).copied()
}

/// The start of a bot's `text`, safe for a terminal.
fn printable(text: &str) -> String {
    text.chars().take(100).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
