//! A front end for tests: files in memory, a browser's history, and a clock that moves when told to.

use std::cell::Cell;
use std::collections::VecDeque;

use linefall_app::store::{Memory, Store};
use linefall_app::view::{Action, Block, Entry, Page, Role, ScreenKind, SeatView, View, Widget};
use linefall_app::{App, Delivery, Effect, Front, Host, HostEvent, Key, Share, Stroke, job};
use linefall_engine::Time;

use crate::visible;

pub const DAY: u64 = 24 * 60 * 60 * 1000;
/// Noon, on the day on which every test starts.
pub const NOON: u64 = 20_000 * DAY + DAY / 2;
pub const SITE: &str = "https://example.org/";

thread_local! {
    static CALENDAR: Cell<u64> = const { Cell::new(NOON) };
    /// How many apps have started, so that each gets a seed of its own.
    static STARTS: Cell<u64> = const { Cell::new(0) };
}

/// Moves the calendar on.
pub fn pass(millis: u64) {
    CALENDAR.set(CALENDAR.get() + millis);
}

/// How the answers of storage and of the bot reach the app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    AtOnce,
    Twice,
    /// They wait until [`Player::deliver`], which may be never.
    Late,
}

pub struct Player {
    pub app: App,
    pub now: Time,
    pub answers: Answers,
    /// What the clipboard says to a copy.
    pub clipboard: Delivery,
    pub copied: String,
    pub shared: Option<Share>,
    pub downloaded: Vec<u8>,
    /// The address of each entry of the browser's history, up to the one that is showing.
    pub addresses: Vec<String>,
    pub disk: Memory,
    store: Store<Memory>,
    undelivered: VecDeque<HostEvent>,
}

/// The key at `code` on a US keyboard.
pub fn key(code: &str) -> Key {
    let typed = code.strip_prefix("Key").or(code.strip_prefix("Digit"));
    let letter = match code {
        "Comma" => Some(','),
        "Period" => Some('.'),
        "Space" => Some(' '),
        _ => typed.and_then(|typed| typed.to_ascii_lowercase().parse().ok()),
    };
    Key { code: code.into(), letter, control: false }
}

pub fn browser() -> Host {
    STARTS.set(STARTS.get() + 1);
    Host {
        front: Front::Browser,
        releases: true,
        site: Some(SITE.into()),
        share_sheet: false,
        seed: STARTS.get(),
        calendar: || CALENDAR.get(),
    }
}

pub fn terminal(releases: bool) -> Host {
    Host { front: Front::Terminal, releases, site: None, ..browser() }
}

/// Starting.
impl Player {
    pub fn start(disk: &Memory, host: Host) -> Self {
        let mut player = Self {
            app: App::new(host),
            now: Time::ZERO,
            answers: Answers::AtOnce,
            clipboard: Delivery::Done,
            copied: String::new(),
            shared: None,
            downloaded: Vec::new(),
            addresses: Vec::new(),
            disk: disk.clone(),
            store: Store::new(disk.clone()),
            undelivered: VecDeque::new(),
        };
        player.carry_out();
        player
    }

    /// A browser that has opened `link`.
    pub fn on(disk: &Memory, link: &str) -> Self {
        let mut player = Self::start(disk, browser());
        player.follow(link);
        player
    }

    /// The same, on a machine of its own.
    pub fn at(link: &str) -> Self {
        Self::on(&Memory::default(), link)
    }

    /// A game that has just begun.
    pub fn playing_on(disk: &Memory, query: &str) -> Self {
        let mut player = Self::on(disk, &format!("#/play?{query}"));
        player.press("Start").begin();
        player
    }

    pub fn playing(query: &str) -> Self {
        Self::playing_on(&Memory::default(), query)
    }
}

/// What a browser does.
impl Player {
    pub fn follow(&mut self, link: &str) -> &mut Self {
        self.send(HostEvent::Link(link.into()));
        self
    }

    /// Reloads the page, which is given no time to save.
    pub fn reload(&mut self) -> &mut Self {
        let addresses = self.addresses.clone();
        self.store = Store::new(self.disk.clone());
        *self = Self::start(&self.disk, browser());
        self.send(HostEvent::History(addresses));
        self
    }

    /// The browser's own Back button.
    pub fn back(&mut self) -> &mut Self {
        if self.addresses.len() > 1 {
            self.addresses.pop();
            self.send(HostEvent::History(self.addresses.clone()));
        }
        self
    }

    pub fn send(&mut self, event: HostEvent) -> bool {
        let used = self.app.handle(self.now, event);
        self.carry_out();
        used
    }

    /// Delivers the answers that are late, and every later one at once.
    pub fn deliver(&mut self) -> &mut Self {
        self.answers = Answers::AtOnce;
        self.carry_out();
        self
    }

    /// Delivers the first `count` of them.
    pub fn deliver_some(&mut self, count: usize) -> &mut Self {
        for answer in self.undelivered.drain(..count).collect::<Vec<_>>() {
            self.send(answer);
        }
        self
    }

    /// Forgets the answers that are late.
    pub fn lose_answers(&mut self) -> &mut Self {
        self.undelivered.clear();
        self
    }

    fn carry_out(&mut self) {
        for _ in 0..10_000 {
            for effect in self.app.take_effects() {
                self.perform(effect);
            }
            if self.answers == Answers::Late {
                return;
            }
            let Some(answer) = self.undelivered.pop_front() else { return };
            self.app.handle(self.now, answer);
        }
        panic!("the app never stops asking");
    }

    fn perform(&mut self, effect: Effect) {
        let mut answers = Vec::new();
        match effect {
            Effect::Store(request) => {
                answers.extend(self.store.serve_now(request).into_iter().map(HostEvent::Stored));
            }
            Effect::Work(work) => job::run(&work, &mut |answer| {
                answers.push(HostEvent::Worked(answer));
                true
            }),
            Effect::Copy(text) => {
                self.copied = text;
                answers.push(HostEvent::Delivered(self.clipboard));
            }
            Effect::Share(share) => self.shared = Some(share),
            Effect::Download { bytes, .. } => self.downloaded = bytes,
            Effect::History(addresses) => self.addresses = addresses,
            _ => {}
        }
        for answer in answers {
            if self.answers == Answers::Twice {
                self.undelivered.push_back(answer.clone());
            }
            self.undelivered.push_back(answer);
        }
    }
}

/// What a person does.
impl Player {
    pub fn wait(&mut self, millis: u64) -> &mut Self {
        let end = self.now + Time::from_millis(millis);
        // Each pass moves the clock by a millisecond at least.
        while self.now < end {
            let soonest = self.now + Time::from_millis(1);
            self.now = self.app.next_wake().map_or(end, |wake| wake.max(soonest).min(end));
            self.app.advance(self.now);
            self.carry_out();
        }
        pass(millis);
        self
    }

    /// Does `step` until `is_done`, and fails if that takes more than 2,000 steps.
    #[track_caller]
    pub fn until(
        &mut self,
        is_done: impl Fn(&Self) -> bool,
        step: impl Fn(&mut Self),
    ) -> &mut Self {
        for _ in 0..2000 {
            if is_done(self) {
                return self;
            }
            step(self);
        }
        panic!("it never happened:\n{}", self.text());
    }

    /// Waits out the countdown.
    pub fn begin(&mut self) -> &mut Self {
        let beats = self.view().stage.and_then(|stage| stage.countdown).unwrap_or(0);
        self.wait(400 * u64::from(beats))
    }

    pub fn stroke(&mut self, code: &str, stroke: Stroke) -> &mut Self {
        self.send(HostEvent::Key(key(code), stroke));
        self
    }

    /// Presses and releases each of `codes`, which are separated by spaces.
    pub fn tap(&mut self, codes: &str) -> &mut Self {
        for code in codes.split(' ') {
            self.stroke(code, Stroke::Down).wait(60).stroke(code, Stroke::Up).wait(60);
        }
        self
    }

    #[track_caller]
    pub fn action(&self, label: &str) -> Action {
        let view = self.view();
        let control = view.controls().into_iter().find(|control| control.label == label);
        control.unwrap_or_else(|| panic!("there is no {label}:\n{}", self.text())).action.clone()
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Self {
        self.send(HostEvent::Press(self.action(label)));
        self
    }

    /// Gives the entry called `label` a value: a number, text, a choice's label, or `on` or `off`.
    #[track_caller]
    pub fn set(&mut self, label: &str, value: &str) -> &mut Self {
        let action = match self.entry(label).widget {
            Widget::Switch { on, .. } if on == (value == "on") => return self,
            Widget::Switch { toggle, .. } => toggle,
            Widget::Slider(slider) => slider.edit.action(value.parse().unwrap()),
            Widget::List(choices) => {
                let choice = choices.into_iter().find(|choice| choice.label == value);
                choice.unwrap_or_else(|| panic!("{label} has no {value}")).action
            }
            Widget::Line { edit, .. } | Widget::Code { edit, .. } => edit.action(value.into()),
        };
        self.send(HostEvent::Change(action));
        self
    }

    /// Pauses, and ends the game.
    pub fn end_game(&mut self) -> &mut Self {
        self.tap("Escape").press("End game")
    }

    /// Drops pieces where they start until the game stops, and waits until keys are taken again.
    pub fn top_out(&mut self) -> &mut Self {
        self.until(|it| !it.view().playing, |it| _ = it.tap("Space")).wait(1000)
    }

    pub fn export(&mut self) -> Vec<u8> {
        self.follow("#/records?tab=backup").press("Export everything").back();
        std::mem::take(&mut self.downloaded)
    }

    pub fn import(&mut self, bytes: &[u8]) -> &mut Self {
        self.send(HostEvent::File(bytes.into()));
        self
    }

    /// Drops the piece on the marked cells. Returns whether a plain drop could reach them.
    pub fn follow_hint(&mut self) -> bool {
        if self.sees("Press hold") {
            self.tap("KeyC");
        }
        for way in ["ArrowLeft", "ArrowRight"].repeat(5) {
            for _ in 0..10 {
                if self.cells(Role::Hint) == self.cells(Role::Ghost) {
                    self.tap("Space");
                    return true;
                }
                self.tap(way);
            }
            if way == "ArrowRight" {
                self.tap("KeyX");
            }
        }
        false
    }
}

/// What a person sees.
impl Player {
    pub fn view(&self) -> View {
        self.app.view()
    }

    pub fn screen(&self) -> ScreenKind {
        self.view().kind
    }

    pub fn text(&self) -> String {
        visible::text(&self.view())
    }

    pub fn sees(&self, words: &str) -> bool {
        self.text().contains(words)
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Self {
        assert!(self.sees(words), "{words:?} is not on screen:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn expect_no(&mut self, words: &str) -> &mut Self {
        assert!(!self.sees(words), "{words:?} is on screen:\n{}", self.text());
        self
    }

    pub fn blocks(&self) -> Vec<Block> {
        match self.view().page {
            Page::Blocks(blocks) => blocks,
            _ => Vec::new(),
        }
    }

    pub fn entries(&self) -> Vec<Entry> {
        let entry = |block| if let Block::Entry(entry) = block { Some(entry) } else { None };
        self.blocks().into_iter().filter_map(entry).collect()
    }

    #[track_caller]
    pub fn entry(&self, label: &str) -> Entry {
        let entry = self.entries().into_iter().find(|entry| entry.label.starts_with(label));
        entry.unwrap_or_else(|| panic!("there is no {label}:\n{}", self.text()))
    }

    /// The titles of the cards on the page.
    pub fn cards(&self) -> Vec<String> {
        let cards = |block| if let Block::Cards(cards) = block { cards } else { Vec::new() };
        self.blocks().into_iter().flat_map(cards).map(|card| card.control.label).collect()
    }

    pub fn seats(&self) -> Vec<SeatView> {
        self.view().stage.expect("there is a board").seats
    }

    pub fn seat(&self) -> SeatView {
        self.seats().remove(0)
    }

    /// The cells of the first board's stack.
    pub fn stack(&self) -> Vec<(i8, i8)> {
        let stack = self.seat().field.stack.into_iter();
        stack.filter(|square| square.role != Role::Border).map(|it| (it.x, it.y)).collect()
    }

    /// The cells of the first board's guides that have `role`.
    pub fn cells(&self, role: Role) -> Vec<(i8, i8)> {
        let guides = self.seat().field.guides.into_iter();
        guides.filter(|square| square.role == role).map(|square| (square.x, square.y)).collect()
    }

    /// The falling piece's leftmost column.
    pub fn column(&self) -> i8 {
        let piece = self.seat().field.piece;
        let blocks = piece.iter().filter(|square| square.role != Role::Grid);
        blocks.map(|square| square.x).min().expect("a piece is falling")
    }

    /// What follows `label: ` on screen, up to the end of that figure.
    #[track_caller]
    pub fn figure(&self, label: &str) -> String {
        let text = self.text();
        let found = text.split_once(&format!("{label}: "));
        let (_, rest) = found.unwrap_or_else(|| panic!("there is no {label}:\n{text}"));
        rest.split_whitespace().next().unwrap_or_default().trim_end_matches(',').into()
    }
}

/// The history of a machine, with its restarts, as text.
pub fn history(disk: &Memory) -> String {
    let mut player = Player::on(disk, "#/records?tab=history");
    if !player.entries().is_empty() {
        player.set("Restarted games", "on");
    }
    player.text()
}
