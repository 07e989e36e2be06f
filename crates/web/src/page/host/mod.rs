//! Runs the app: gives it the browser's clock and events, and carries out its effects.

mod files;
mod history;
mod keys;
mod later;
mod listeners;
mod panic;
mod share;
mod sockets;
mod theme;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_render::AnimationFrame;
use gloo_timers::callback::Timeout;
use gloo_utils::window;
use linefall_app::view::{Style, Theme};
use linefall_app::{App, Effect, Front, Host, HostEvent};
use linefall_engine::Time;
use linefall_web::{Pads, Speaker, Storage, Updates, Workers};

use self::history::History;
use self::sockets::Sockets;
use crate::ui::Ui;
use crate::{focus, stage};

/// A timer cannot wait for ever, so a longer wait is made of several.
const LONGEST_WAIT_MS: u64 = 60_000;

/// The app, and the services that it uses.
struct Runtime {
    app: RefCell<App>,
    ui: RefCell<Ui>,
    history: RefCell<History>,
    pads: RefCell<Pads>,
    sockets: RefCell<Sockets>,
    speaker: Speaker,
    storage: Storage,
    updates: Updates,
    workers: Workers,
    /// What [`Theme::Auto`] stands for.
    system_theme: Cell<Theme>,
    /// The style that the page has been given.
    style: Cell<Option<Style>>,
    /// Whether the view may have changed since the last frame.
    is_stale: Cell<bool>,
    /// Whether the keys were steering a piece in the last frame.
    is_playing: Cell<bool>,
    next_frame: RefCell<Option<AnimationFrame>>,
    alarm: RefCell<Option<Timeout>>,
}

thread_local! {
    /// Empty before the start, and after a panic.
    static RUNTIME: RefCell<Option<Rc<Runtime>>> = const { RefCell::new(None) };
}

/// Calls `call` if the app is running.
fn with<T: Default>(call: impl FnOnce(&Runtime) -> T) -> T {
    match RUNTIME.with_borrow(Option::clone) {
        Some(runtime) => call(&runtime),
        None => T::default(),
    }
}

/// The page's clock, in milliseconds.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// A reading of the page's clock, as the app counts time.
fn time(stamp: f64) -> Time {
    Time::from_micros((stamp * 1000.0) as u64)
}

/// Starts the app.
pub fn start() {
    panic::set_hook();
    let host = Host {
        front: Front::Browser,
        releases: true,
        site: Some(history::site()),
        share_sheet: share::has_sheet(),
        seed: (js_sys::Math::random() * u64::MAX as f64) as u64,
        calendar: || js_sys::Date::now() as u64,
    };
    let runtime = Runtime {
        app: RefCell::new(App::without_later_screens(host)),
        ui: RefCell::default(),
        history: RefCell::default(),
        pads: RefCell::new(Pads::new(|| with(Runtime::request_frame))),
        sockets: RefCell::default(),
        speaker: Speaker::new(),
        storage: Storage::start(|reply| send(HostEvent::Stored(reply))),
        updates: Updates::new(),
        workers: Workers::new(
            |answer| send(HostEvent::Worked(answer)),
            || send(HostEvent::WorkFailed),
        ),
        system_theme: Cell::new(Theme::Dark),
        style: Cell::new(None),
        is_stale: Cell::new(true),
        is_playing: Cell::new(false),
        next_frame: RefCell::default(),
        alarm: RefCell::default(),
    };
    RUNTIME.set(Some(Rc::new(runtime)));
    listeners::listen();
    with(Runtime::follow_history);
}

/// Gives the app an event that happens now.
pub fn send(event: HostEvent) {
    send_at(now(), event);
}

/// Gives the app an event with its own time stamp. Returns whether the app used it.
pub fn send_at(stamp: f64, event: HostEvent) -> bool {
    with(|runtime| {
        let is_used = runtime.app.borrow_mut().handle(time(stamp), event);
        runtime.carry_out_effects();
        runtime.refresh();
        is_used
    })
}

impl Runtime {
    /// Shows the app's view in the next frame.
    fn refresh(&self) {
        self.is_stale.set(true);
        self.request_frame();
    }

    fn request_frame(&self) {
        self.next_frame.borrow_mut().get_or_insert_with(|| {
            gloo_render::request_animation_frame(|stamp| with(|runtime| runtime.run_frame(stamp)))
        });
    }

    fn run_frame(&self, stamp: f64) {
        let changes = self.pads.borrow_mut().poll();
        if !changes.is_empty() {
            self.speaker.unlock();
            send_at(stamp, HostEvent::Pads(changes));
        }
        self.next_frame.take();
        self.app.borrow_mut().advance(time(stamp));
        self.carry_out_effects();

        // After the last frame that moves, one more shows where things came to rest.
        let is_moving = self.app.borrow().is_moving();
        let was_stale = self.is_stale.replace(is_moving);
        if was_stale || is_moving {
            self.show();
        }
        // A pad sends no events, so it must be read in every frame.
        if is_moving || self.pads.borrow().any() {
            self.request_frame();
        }
        if !is_moving {
            self.set_alarm(time(stamp));
        }
        if was_stale && self.storage.is_idle() && self.app.borrow().is_between_games() {
            self.updates.take_if_ready();
        }
    }

    /// Asks for a frame at the time when the app next has something to do.
    fn set_alarm(&self, now: Time) {
        let alarm = self.app.borrow().next_wake().map(|wake| {
            let wait = (wake - now).ceil_millis().millis().min(LONGEST_WAIT_MS);
            Timeout::new(wait as u32, || with(Runtime::refresh))
        });
        self.alarm.replace(alarm);
    }

    fn show(&self) {
        let mut view = self.app.borrow().view();
        self.is_playing.set(view.playing);
        self.speaker.set_style(&view.style);
        self.speaker.set_music(view.music);
        if view.style.theme == Theme::Auto {
            view.style.theme = self.system_theme.get();
        }
        if self.style.replace(Some(view.style)) != Some(view.style) {
            theme::apply(view.style);
        }
        self.ui.borrow_mut().show(view);
    }

    /// Tells the app where the browser's history now stands.
    fn follow_history(&self) {
        let event = self.history.borrow_mut().arrive();
        if let Some(event) = event {
            send(event);
        }
        self.history.borrow_mut().catch_up();
    }

    /// Saves all that can be saved, as the page may not run again.
    fn close(&self) {
        self.app.borrow_mut().close(time(now()));
        self.carry_out_effects();
        self.refresh();
    }

    fn carry_out_effects(&self) {
        let effects = self.app.borrow_mut().take_effects();
        for effect in effects {
            match effect {
                Effect::Store(request) => self.storage.send(request),
                Effect::Work(job) => self.workers.send(job),
                Effect::StopWork => self.workers.cancel(),
                Effect::FetchScreens => later::fetch(),
                Effect::Sound(sound) => self.speaker.play(sound),
                Effect::Animate(event) => stage::animate(event),
                Effect::History(addresses) => self.history.borrow_mut().want(addresses),
                Effect::Focus(direction) => focus::steer(direction),
                Effect::PressFocused => focus::press(),
                Effect::Copy(text) => share::copy(text),
                Effect::Share(share) => share::share(share),
                Effect::Download { name, bytes } => files::download(&name, &bytes),
                Effect::ChooseFile => files::choose(),
                Effect::Socket(id, command) => self.sockets.borrow_mut().obey(id, command),
                // Only a terminal offers it.
                Effect::Quit => {}
            }
        }
    }
}
