//! A front end for tests, with files in memory and a clock that moves only when told to.

use linefall_app::store::{Memory, Store, Value};
use linefall_app::view::{Block, Field, Role, Seat, Square, View};
use linefall_app::{App, Effect, Event, Front, Host, Key, Stroke, job};
use linefall_engine::Time;

pub struct Player {
    pub app: App,
    pub now: Time,
    /// What was last put on the clipboard.
    pub copied: String,
    store: Store<Memory>,
}

/// The key at `code` on a US keyboard.
pub fn key(code: &str) -> Key {
    let typed = code.strip_prefix("Key").or(code.strip_prefix("Digit"));
    let letter = match code {
        "Comma" => Some(','),
        "Period" => Some('.'),
        _ => typed.and_then(|typed| typed.to_ascii_lowercase().parse().ok()),
    };
    Key { code: code.into(), letter, control: false }
}

impl Player {
    pub fn start(disk: &Memory, front: Front, releases: bool) -> Self {
        let site = "https://example.org/".into();
        let app = App::new(Host { front, releases, site, seed: 1, calendar: || 1 << 40 });
        let store = Store::new(disk.clone());
        let mut player = Self { app, now: Time::ZERO, copied: String::new(), store };
        player.carry_out();
        player
    }

    /// A browser that has opened `route`.
    pub fn on(disk: &Memory, route: &str) -> Self {
        let mut player = Self::start(disk, Front::Browser, true);
        player.send(Event::Route(route.into()));
        player
    }

    pub fn at(route: &str) -> Self {
        Self::on(&Memory::default(), route)
    }

    /// A game that has just begun.
    pub fn playing(query: &str) -> Self {
        let mut player = Self::at(&format!("#/play?{query}"));
        player.press("Start").begin();
        player
    }

    /// Waits out the countdown.
    pub fn begin(&mut self) -> &mut Self {
        while self.view().stage.is_some_and(|stage| stage.banner.is_some()) {
            self.wait(100);
        }
        self
    }

    fn carry_out(&mut self) {
        for effect in self.app.take_effects() {
            let mut answers = Vec::new();
            match effect {
                Effect::Store(request) => {
                    answers.extend(self.store.serve_now(request).into_iter().map(Event::Stored));
                }
                Effect::Work(work) => job::run(&work, &mut |answer| {
                    answers.push(Event::Worked(answer));
                    true
                }),
                Effect::Copy(text) => self.copied = text,
                _ => {}
            }
            answers.into_iter().for_each(|answer| _ = self.send(answer));
        }
    }

    /// Returns whether the app used the event.
    pub fn send(&mut self, event: Event) -> bool {
        let used = self.app.handle(self.now, event);
        self.carry_out();
        used
    }

    pub fn wait(&mut self, millis: u64) -> &mut Self {
        let end = self.now + Time::from_millis(millis);
        while self.now < end {
            let soonest = self.now + Time::from_millis(1);
            self.now = self.app.next_wake().map_or(end, |wake| wake.max(soonest).min(end));
            self.app.advance(self.now);
            self.carry_out();
        }
        self
    }

    pub fn stroke(&mut self, code: &str, stroke: Stroke) -> &mut Self {
        self.send(Event::Key(key(code), stroke));
        self
    }

    /// Presses and releases each of `codes`, which are separated by spaces.
    pub fn tap(&mut self, codes: &str) -> &mut Self {
        for code in codes.split(' ') {
            self.stroke(code, Stroke::Down).wait(60).stroke(code, Stroke::Up).wait(60);
        }
        self
    }

    pub fn view(&self) -> View {
        self.app.view()
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Self {
        let view = self.view();
        let control = view.controls().find(|control| control.label == label);
        let control = control.unwrap_or_else(|| panic!("{} has no {label}", view.name));
        self.send(Event::Press(control.action.clone()));
        self
    }

    pub fn fields(&self) -> Vec<Field> {
        let field = |block| if let Block::Field(field) = block { Some(field) } else { None };
        self.view().blocks.into_iter().filter_map(field).collect()
    }

    #[track_caller]
    pub fn set(&mut self, label: &str, value: Value) -> &mut Self {
        let field = self.fields().into_iter().find(|field| field.label.starts_with(label));
        self.send(Event::Set(field.expect("there is such a field").action, value));
        self
    }

    /// Pauses, ends the game, and waits until the results take keys.
    pub fn end_game(&mut self) -> &mut Self {
        self.tap("Escape").press("End game").wait(600)
    }

    pub fn seat(&self) -> Seat {
        self.view().stage.expect("there is a board").seats.remove(0)
    }

    pub fn stack(&self) -> Vec<Square> {
        self.seat().well.stack
    }

    /// The falling piece's leftmost column.
    pub fn column(&self) -> i8 {
        self.seat().well.piece.iter().map(|square| square.x).min().expect("a piece is falling")
    }

    /// A figure of the results, or else one beside the board.
    #[track_caller]
    pub fn figure(&self, label: &str) -> String {
        let results = |block| if let Block::Figures(all) = block { all } else { Vec::new() };
        let mut all = self.view().dialog.into_iter().flat_map(results).chain(self.seat().figures);
        all.find(|figure| figure.label == label).expect("there is such a figure").value
    }

    /// Whether `words` are anywhere on the screen.
    pub fn sees(&self, words: &str) -> bool {
        let View { blocks, dialog, notices, warning, stage, .. } = self.view();
        let message = stage.map(|stage| stage.message);
        format!("{blocks:?} {dialog:?} {notices:?} {warning:?} {message:?}").contains(words)
    }

    /// Whether the cells that the coach has marked are where the piece would land.
    fn is_over_hint(&self) -> bool {
        let guides = self.seat().well.guides;
        let cells = |role| guides.iter().filter(move |it| it.role == role).map(|it| (it.x, it.y));
        cells(Role::Hint).all(|cell| cells(Role::Ghost).any(|ghost| ghost == cell))
    }

    /// Drops the piece on the marked cells. Returns whether a plain drop could reach them.
    pub fn follow_hint(&mut self) -> bool {
        if self.sees("Press hold") {
            self.tap("KeyC");
        }
        for way in ["ArrowLeft", "ArrowRight"].repeat(5) {
            for _ in 0..10 {
                if self.is_over_hint() {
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
