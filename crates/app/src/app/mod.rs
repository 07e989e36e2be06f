//! The app: a stack of screens, and the events that reach them.

mod keys;
mod stored;

use linefall_engine::Time;
use linefall_engine::replay::{Replay, ReplayError};

use crate::action::Do;
use crate::context::{Context, Move};
use crate::job::Answer;
use crate::play::{Plan, Session};
use crate::route::{self, Launch, LaunchError, Route};
use crate::screens::watch::Watch;
use crate::screens::{Page, Screen};
use crate::store::{Id, Request, Value};
use crate::view::{Control, View};
use crate::{Cue, Effect, Event, Host};

/// The whole game, apart from its front end. See the [crate]'s example.
///
/// Every call that takes `now` wants the same monotonic clock, which may start anywhere.
pub struct App {
    cx: Context,
    /// Empty until storage has opened; after that, the first is the home screen.
    screens: Vec<Box<dyn Screen>>,
    /// Where to go once storage has opened.
    first: Option<Route>,
    /// The stored game that the player asked to watch.
    awaited: Option<Id>,
    warning: Option<String>,
    inputs: keys::Inputs,
}

impl App {
    /// Starts the app. Its view is empty until its first effect has been answered.
    pub fn new(host: Host) -> Self {
        let mut cx = Context::new(host);
        cx.store(Request::Open);
        let inputs = keys::Inputs::default();
        Self { cx, screens: Vec::new(), first: None, awaited: None, warning: None, inputs }
    }

    /// Starts a game, without a title screen.
    pub fn play(&mut self, launch: Launch) -> Result<(), LaunchError> {
        self.go(Route::Play(launch.plan()?));
        Ok(())
    }

    /// Opens `replay` in the viewer, if it plays as recorded.
    pub fn watch(&mut self, replay: &Replay) -> Result<(), ReplayError> {
        self.go(Route::Screen(Box::new(Watch::new(replay.clone())?)));
        Ok(())
    }

    /// Advances to `now`, then takes `event`. Returns `false` for a key that it has no use for.
    pub fn handle(&mut self, now: Time, event: Event) -> bool {
        self.advance(now);
        let mut used = true;
        match event {
            Event::Key(key, stroke) => used = self.key(&key, stroke),
            Event::Releases(releases) => self.cx.host.releases = releases,
            Event::Layout(keys) => {
                keys.iter().for_each(|(code, letter)| self.cx.labels.learn(code, *letter));
            }
            Event::Pads(changes) => self.pads(changes),
            Event::Button(button, down) => self.touch_button(button, down),
            Event::Pointer(contact, x, y) => self.pointer(contact, (x, y)),
            Event::Touch(touch) => self.cx.touch = touch,
            Event::ReducedMotion(reduced) => self.cx.system_reduces_motion = reduced,
            Event::Press(action) => self.press(action.0),
            Event::Set(action, value) => self.act(action.0, Some(value)),
            Event::Away => {
                self.release_all();
                self.on_top(|screen, cx| screen.away(cx));
            }
            Event::Route(fragment) => match route::parse(&fragment) {
                Ok(route) => self.go(route),
                Err(error) => self.cx.tell(error),
            },
            Event::File(bytes) => self.cx.store(Request::Import(bytes)),
            Event::Stored(reply) => self.stored(reply),
            Event::Worked(bytes) => {
                if let Some((ticket, answer)) = Answer::from_bytes(&bytes) {
                    // A game under another screen still needs the move that it asked for.
                    for screen in &mut self.screens {
                        screen.worked(ticket, &answer, &mut self.cx);
                    }
                }
            }
            Event::Tell(message) => self.cx.tell(message),
        }
        self.settle();
        used
    }

    /// Runs everything that is due by `now`. An earlier time counts as the present.
    pub fn advance(&mut self, now: Time) {
        if let Some(due) = self.inputs.taps.take_due(now) {
            self.advance(due);
            self.release(keys::TAPPED);
        }
        self.cx.now = self.cx.now.max(now);
        self.cx.notices.retain(|&(_, until)| until.is_none_or(|until| now < until));
        self.on_top(|screen, cx| screen.advance(cx));
        self.settle();
    }

    /// When something next happens by itself, or `None` while idle.
    pub fn next_wake(&self) -> Option<Time> {
        let screen = self.screens.last().and_then(|screen| screen.next_wake(&self.cx));
        let notices = self.cx.notices.iter().filter_map(|&(_, until)| until);
        notices.chain(screen).chain(self.inputs.taps.deadline()).min()
    }

    /// Whether clocks or effects change between wakes, so that every frame is worth drawing.
    pub fn is_moving(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_moving(&self.cx))
    }

    /// Whether the player is in a menu that a reload would bring back as it is.
    pub fn is_between_games(&self) -> bool {
        !self.screens.is_empty() && self.screens.iter().all(|screen| screen.is_menu())
    }

    /// What the front end should do now, in order.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.cx.effects)
    }

    /// What the front end should show now.
    pub fn view(&self) -> View {
        let mut view = self.screens.last().map(|screen| screen.view(&self.cx)).unwrap_or_default();
        view.playing |= self.steered().is_some();
        view.style = self.cx.style(view.style.music);
        view.warning.clone_from(&self.warning);
        let notice = |(text, _): &(String, _)| Control::new(text, Do::Dismiss).key("Backspace");
        view.notices = self.cx.notices.iter().take(3).map(notice).collect();
        view
    }

    /// Saves a game in progress, so that the next start offers it.
    pub fn close(&mut self, now: Time) {
        self.handle(now, Event::Away);
    }

    fn on_top(&mut self, call: impl FnOnce(&mut dyn Screen, &mut Context)) {
        if let Some(screen) = self.screens.last_mut() {
            call(screen.as_mut(), &mut self.cx);
        }
    }

    fn press(&mut self, action: Do) {
        self.cx.effects.push(Effect::Sound(Cue::Select));
        self.act(action, None);
    }

    fn act(&mut self, action: Do, value: Option<Value>) {
        let cx = &mut self.cx;
        match (action, value) {
            (Do::Back, _) => cx.moves.push(Move::Back),
            (Do::Home, _) => cx.moves.push(Move::Home),
            (Do::Quit, _) => cx.effects.push(Effect::Quit),
            (Do::Dismiss, _) => cx.notices = cx.notices.split_off(cx.notices.len().min(3)),
            (Do::Open(page), _) => page.open(cx),
            (Do::Start(rules, mode), _) => Session::start(Plan::new(rules, mode), cx),
            (Do::Resume, _) => Session::resume(cx),
            (Do::WatchStored(id), _) => self.watch_stored(id),
            (Do::Set(setting), Some(value)) => {
                cx.set(setting, value);
                self.on_top(|screen, cx| screen.settings_changed(cx));
            }
            (action, value) => self.on_top(|screen, cx| screen.act(action, value, cx)),
        }
    }

    fn go(&mut self, route: Route) {
        if self.screens.is_empty() {
            self.first = Some(route);
        } else {
            self.cx.moves.push(Move::Home);
            route.open(&mut self.cx);
            self.settle();
        }
    }

    fn show_home(&mut self) {
        Page::Home.open(&mut self.cx);
        self.settle();
        if let Some(route) = self.first.take() {
            self.go(route);
        }
    }

    /// Makes the changes of screen that were asked for.
    fn settle(&mut self) {
        if std::mem::take(&mut self.cx.locked) && self.inputs.gestures.piece_locked() {
            self.release(keys::FINGER);
        }
        while !self.cx.moves.is_empty() {
            let (keep, next) = match self.cx.moves.remove(0) {
                Move::Open(screen) => (self.screens.len(), Some(screen)),
                Move::Back => (self.screens.len().saturating_sub(1), None),
                Move::Home => (1, None),
            };
            self.on_top(|screen, cx| screen.away(cx));
            while self.screens.len() > keep.max(1) {
                self.on_top(|screen, cx| screen.leave(cx));
                self.screens.pop();
            }
            if let Some(screen) = next {
                self.screens.push(screen);
                self.on_top(|screen, cx| screen.enter(cx));
            }
        }
    }
}
