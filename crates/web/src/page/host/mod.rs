//! Runs the app: gives it the browser's clock and events, and carries out its effects.

mod address;
mod files;
pub mod focus;
mod listeners;

use std::cell::{Cell, OnceCell, RefCell};

use gloo_render::AnimationFrame;
use gloo_timers::callback::Timeout;
use gloo_utils::{document_element, window};
use linefall_app::view::{Theme, View};
use linefall_app::{App, Effect, Event, Front, Host};
use linefall_engine::Time;
use linefall_web::{Pads, Sound, Storage, Updates, Workers};

use crate::dom::Page;

/// The longest that a timer can wait, with room to spare.
const LONGEST_WAIT_MS: u64 = 60_000;

struct Runtime {
    app: RefCell<App>,
    sound: Sound,
    storage: Storage,
    workers: Workers,
    pads: RefCell<Pads>,
    updates: Updates,
    frame: RefCell<Option<AnimationFrame>>,
    timer: RefCell<Option<Timeout>>,
    /// Whether the view may have changed since it was last shown.
    stale: Cell<bool>,
    shown: RefCell<View>,
    page: RefCell<Page>,
}

thread_local! {
    static RUNTIME: OnceCell<Runtime> = const { OnceCell::new() };
}

fn with<T: Default>(call: impl FnOnce(&Runtime) -> T) -> T {
    RUNTIME.with(|runtime| runtime.get().map(call).unwrap_or_default())
}

/// A time stamp of the page's, in milliseconds.
fn time(stamp: f64) -> Time {
    Time::from_micros((stamp * 1000.0) as u64)
}

fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

pub fn start() {
    let host = Host {
        front: Front::Browser,
        releases: true,
        site: address::site(),
        seed: (js_sys::Math::random() * u64::MAX as f64) as u64,
        calendar: || js_sys::Date::now() as u64,
    };
    let no_worker = || send(Event::Tell("The bot could not start. Reload the page.".into()));
    let runtime = Runtime {
        app: RefCell::new(App::new(host)),
        sound: Sound::new(),
        storage: Storage::start(|reply| send(Event::Stored(reply))),
        workers: Workers::new(|answer| send(Event::Worked(answer))).on_failure(no_worker),
        pads: RefCell::new(Pads::new(|| with(Runtime::request_frame))),
        updates: Updates::new(),
        frame: RefCell::default(),
        timer: RefCell::default(),
        stale: Cell::new(true),
        shown: RefCell::default(),
        page: RefCell::default(),
    };
    RUNTIME.with(|slot| _ = slot.set(runtime));
    listeners::listen();
    send(Event::Route(address::fragment()));
}

/// Gives the app an event that happens now.
pub fn send(event: Event) {
    send_at(now(), event);
}

/// Gives the app an event with its own time stamp. Returns whether the app used it.
pub fn send_at(stamp: f64, event: Event) -> bool {
    with(|runtime| {
        let used = runtime.app.borrow_mut().handle(time(stamp), event);
        runtime.carry_out();
        runtime.stale.set(true);
        runtime.request_frame();
        used
    })
}

/// Shows the same view again, for a page that has changed size.
pub fn redraw() {
    with(|runtime| runtime.page.borrow_mut().show(&runtime.shown.borrow()));
}

impl Runtime {
    fn request_frame(&self) {
        let request =
            || gloo_render::request_animation_frame(|stamp| with(|it| it.run_frame(stamp)));
        self.frame.borrow_mut().get_or_insert_with(request);
    }

    fn run_frame(&self, stamp: f64) {
        let changes = self.pads.borrow_mut().poll();
        if !changes.is_empty() {
            self.sound.unlock();
            send_at(stamp, Event::Pads(changes));
        }
        self.frame.take();
        self.app.borrow_mut().advance(time(stamp));
        self.carry_out();
        let app = self.app.borrow();
        let (moving, wake, between_games) =
            (app.is_moving(), app.next_wake(), app.is_between_games());
        let view = (self.stale.replace(moving) || moving).then(|| app.view());
        drop(app);
        if let Some(view) = view.filter(|view| *view != *self.shown.borrow()) {
            self.present(view);
        }
        if moving || self.pads.borrow().any() {
            self.request_frame();
        }
        self.timer.replace(wake.filter(|_| !moving).map(|wake| {
            let wait = (wake - time(stamp)).ceil_millis().millis().min(LONGEST_WAIT_MS);
            Timeout::new(wait as u32, || {
                with(|runtime| {
                    runtime.stale.set(true);
                    runtime.request_frame();
                });
            })
        }));
        if between_games {
            self.updates.take_if_ready();
        }
    }

    fn present(&self, view: View) {
        let before = self.shown.replace(view);
        let view = self.shown.borrow();
        if view.style != before.style || before.name.is_empty() {
            let style = view.style;
            self.sound.set_volumes(style.effects_volume, style.music_volume);
            self.sound.set_music(style.music);
            let theme = match style.theme {
                Theme::Auto => "auto",
                Theme::Dark => "dark",
                Theme::Light => "light",
                Theme::Ember => "ember",
            };
            let still = if style.reduced_motion { " still" } else { "" };
            let hand = if style.left_handed { " left-handed" } else { "" };
            document_element().set_class_name(&[theme, still, hand].concat());
        }
        if view.route != before.route && !view.route.is_empty() {
            address::show(&view.route, before.name == "home");
        }
        self.page.borrow_mut().show(&view);
    }

    fn carry_out(&self) {
        let effects = self.app.borrow_mut().take_effects();
        for effect in effects {
            match effect {
                Effect::Store(request) => self.storage.send(request),
                Effect::Work(job) => self.workers.send(job),
                Effect::StopWork => self.workers.cancel(),
                Effect::Sound(cue) => self.sound.play(cue),
                Effect::Focus(direction) => focus::steer(direction),
                Effect::PressFocused => focus::press(),
                Effect::Copy(text) => files::copy(text),
                Effect::Download(name, bytes) => files::download(&name, &bytes),
                Effect::ChooseFile => files::choose(),
                Effect::Quit => {}
            }
        }
    }
}
