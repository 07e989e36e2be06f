//! The whole front end but for its threads: keys go in as bytes, and frames are read as text.

mod screens;
mod steering;
mod typing;

use linefall_app::store::{Memory, Store};
use linefall_app::view::ScreenKind;
use linefall_app::{App, Effect, Front, Host, HostEvent, job};
use linefall_engine::Time;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::draw::tests::text_of;
use super::input::Decoder;
use super::output::ColourDepth;
use super::ui::Ui;

const ESC: &str = "\x1b";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

/// A [`Ui`] with storage in memory, and a clock of its own.
struct Player {
    ui: Ui,
    decoder: Decoder,
    store: Store<Memory>,
    window: Size,
    frame: Buffer,
    now: Time,
    /// What the bot has been asked, and has not yet answered.
    jobs: Vec<Vec<u8>>,
}

impl Player {
    /// In 80x24 and without colour, so that blocks can be read. Games have no countdown.
    fn new() -> Self {
        Self::with("[game]\ncountdown = 0", ColourDepth::None)
    }

    fn with(settings: &str, depth: ColourDepth) -> Self {
        let host = Host {
            front: Front::Terminal,
            releases: false,
            site: None,
            share_sheet: false,
            seed: 1,
            calendar: || 1_800_000_000_000,
        };
        let memory = Memory::default();
        memory.put("settings.toml", settings);
        let mut player = Self {
            ui: Ui::new(App::new(host), depth),
            decoder: Decoder::default(),
            store: Store::new(memory),
            window: Size::new(80, 24),
            frame: Buffer::default(),
            now: Time::ZERO,
            jobs: Vec::new(),
        };
        player.wait(0);
        player
    }

    /// Moves the clock on, serves storage, and draws a frame.
    fn wait(&mut self, millis: u64) {
        self.now = self.now + Time::from_millis(millis);
        self.ui.advance(self.now);
        // A reply can lead to another request.
        for _ in 0..3 {
            for effect in self.ui.take_effects(self.now) {
                self.carry_out(effect);
            }
        }
        self.frame = self.ui.draw(self.now, &self.ui.view(), self.window);
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Store(request) => {
                for reply in self.store.serve_now(request) {
                    self.ui.tell(self.now, HostEvent::Stored(reply));
                }
            }
            Effect::Work(job) => self.jobs.push(job),
            Effect::StopWork => self.jobs.clear(),
            _ => {}
        }
    }

    fn let_the_bot_answer(&mut self) {
        for job in std::mem::take(&mut self.jobs) {
            job::run(&job, &mut |answer| {
                self.ui.tell(self.now, HostEvent::Worked(answer));
                true
            });
        }
        self.wait(0);
    }

    /// Sends `keys` in one read, and waits a tenth of a second.
    fn press(&mut self, keys: &str) {
        let mut reports = self.decoder.feed(keys.as_bytes());
        reports.extend(self.decoder.take_escape());
        for report in reports {
            self.ui.report(self.now, report);
        }
        self.wait(100);
    }

    fn paste(&mut self, text: &str) {
        self.press(&format!("\x1b[200~{text}\x1b[201~"));
    }

    fn open(&mut self, address: &str) {
        self.ui.tell(self.now, HostEvent::Link(address.into()));
        self.wait(0);
    }

    fn resize(&mut self, columns: u16, rows: u16) {
        self.window = Size::new(columns, rows);
        self.wait(0);
    }

    /// Drops pieces in the middle until the game is over, and then keeps still for a while.
    fn top_out(&mut self) {
        for _ in 0..30 {
            self.press(" ");
        }
        self.wait(3000);
        assert_eq!(self.screen(), ScreenKind::Results);
    }

    fn screen(&self) -> ScreenKind {
        self.ui.view().kind
    }

    fn text(&self) -> String {
        text_of(&self.frame)
    }

    #[track_caller]
    fn sees(&self, words: &str) {
        assert!(self.text().contains(words), "{words:?} is not in:\n{}", self.text());
    }

    /// Whether the sign of the focus is before `label`, or before its key and then `label`.
    fn is_on(&self, label: &str) -> bool {
        let text = self.text();
        let after = text.split_once('▸').map_or("", |(_, after)| after);
        let after_key = after.split_once(' ').map_or("", |(_, after)| after.trim_start());
        after.starts_with(label) || after_key.starts_with(label)
    }

    /// Presses Tab until `label` has the focus.
    #[track_caller]
    fn go_to(&mut self, label: &str) {
        for _ in 0..100 {
            if self.is_on(label) {
                return;
            }
            self.press("\t");
        }
        panic!("{label:?} never had the focus:\n{}", self.text());
    }

    #[track_caller]
    fn choose(&mut self, label: &str) {
        self.go_to(label);
        self.press("\r");
    }
}
