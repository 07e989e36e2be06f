//! The app: a stack of screens, and the events that reach them.

mod dialogs;
mod files;
mod input;
mod navigation;
mod notices;
mod router;
mod sharing;
mod storage;

use std::sync::Arc;

use dialogs::AppDialog;
use linefall_engine::Time;
use linefall_engine::replay::{PlayerId, Replay, ReplayError};
use linefall_protocol::Invitation;
use navigation::{Stack, Visit};
use notices::Notices;
pub use router::LaterScreens;

use crate::host::{Effect, Host, HostEvent};
use crate::job::Answer;
use crate::outbox::{Ask, Outbox};
use crate::route::{Launch, LaunchError, Route, Source};
use crate::screens::Screen;
use crate::sound::Sound;
use crate::state::State;
use crate::store::Request;
use crate::view::{Action, Message, View};

/// The whole game, apart from its front end. See the [crate]'s example.
///
/// Every call that takes `now` wants the same monotonic clock, which may start anywhere.
pub struct App {
    state: State,
    outbox: Outbox,
    stack: Stack,
    later_screens: Option<LaterScreens>,
    notices: Notices,
    /// A question of the app's own, over whatever screen is showing.
    dialog: Option<AppDialog>,
    devices: input::Devices,
    unconfirmed: storage::Unconfirmed,
    /// What is being copied or shared, until the front end says how that went.
    delivering: Option<sharing::Parcel>,
}

/// What the controls of notices and of the app's own dialogs do.
#[derive(Clone, Copy, Debug, PartialEq)]
enum AppMessage {
    Dismiss(notices::NoticeId),
    CloseDialog,
    TakeBackupSettings,
}

impl Message for AppMessage {}

impl App {
    /// Starts the app. It shows nothing until its first effect has been answered.
    pub fn new(host: Host) -> Self {
        Self { later_screens: Some(LaterScreens::all()), ..Self::without_later_screens(host) }
    }

    /// The same, for a front end that answers [`Effect::FetchScreens`].
    pub fn without_later_screens(host: Host) -> Self {
        let mut outbox = Outbox::new(host.seed);
        let new_id = PlayerId(outbox.new_id());
        outbox.store(Request::Open { new_id });
        Self {
            state: State::new(host),
            outbox,
            stack: Stack::default(),
            later_screens: None,
            notices: Notices::default(),
            dialog: None,
            devices: input::Devices::default(),
            unconfirmed: storage::Unconfirmed::default(),
            delivering: None,
        }
    }

    /// Starts a game, without a title screen.
    pub fn play(&mut self, launch: Launch) -> Result<(), LaunchError> {
        if let Some(crate::BotOpponent::Program(name)) = &launch.opponent {
            self.state.program = Some(name.clone());
        }
        self.open(Route::Play(launch.plan()?));
        Ok(())
    }

    /// Opens the room of `invitation` or, if it names none, waits to be paired on its server.
    /// `name` stands in for the name in the settings.
    pub fn join(&mut self, invitation: &Invitation, name: Option<String>) {
        self.state.host.site = Some(invitation.server.to_string());
        self.state.launch_name = name;
        self.open(match invitation.room {
            Some(code) => Route::Room { code, create: false },
            None => Route::Pairing,
        });
    }

    /// Opens `replay` in the viewer, if it plays as recorded.
    pub fn watch(&mut self, replay: &Replay) -> Result<(), ReplayError> {
        replay.verify()?;
        self.open(Route::Watch(Source::Link(Arc::new(replay.clone()))));
        Ok(())
    }

    /// Advances to `now`, then takes `event`. Returns `false` for a key that it has no use for.
    pub fn handle(&mut self, now: Time, event: HostEvent) -> bool {
        self.advance(now);
        let mut used = true;
        match event {
            HostEvent::Key(key, stroke) => used = self.key(&key, stroke),
            HostEvent::ReleaseKeys => self.release_all(),
            HostEvent::Releases(releases) => self.state.host.releases = releases,
            HostEvent::Layout(keys) => keys.iter().for_each(|key| self.learn_label(key)),
            HostEvent::Pads(changes) => self.pads(changes),
            HostEvent::TouchButton { button, down } => self.touch_button(button, down),
            HostEvent::Pointer(contact, at) => self.pointer(contact, at),
            HostEvent::Touch(touch) => self.state.controls.touch = touch,
            HostEvent::ReducedMotion(reduced) => self.state.system_reduces_motion = reduced,
            HostEvent::Press(action) => self.press_unless_guarded(&action),
            HostEvent::Change(action) => self.act(&action),
            HostEvent::Away => {
                self.release_all();
                self.on_top(|screen, state, outbox| screen.away(state, outbox));
            }
            HostEvent::Returned => self.outbox.store(Request::Refresh),
            HostEvent::Link(link) => self.follow_link(&link),
            HostEvent::History(addresses) => self.follow_history(&addresses),
            HostEvent::File(bytes) => self.take_file(bytes),
            HostEvent::Delivered(delivery) => self.delivered(delivery),
            HostEvent::Stored(reply) => self.stored(reply),
            HostEvent::Worked(bytes) => self.worked(&bytes),
            HostEvent::WorkFailed => {
                self.on_every(|screen, _, outbox| screen.work_failed(outbox));
                self.outbox.problem("The bot has stopped working. Reloading the game may help.");
            }
            HostEvent::Socket(id, event) => {
                self.on_every(|screen, state, outbox| screen.socket(id, &event, state, outbox));
            }
            HostEvent::Problem(text) => self.outbox.problem(text),
            HostEvent::Success(text) => self.outbox.success(text),
        }
        self.settle();
        used
    }

    /// Answers an [`Effect::FetchScreens`]: with nothing, if they could not be fetched.
    pub fn add_screens(&mut self, now: Time, screens: Option<LaterScreens>) {
        self.advance(now);
        self.later_screens = self.later_screens.or(screens);
        let has_worked = self.later_screens.is_some();
        self.on_every(|screen, _, outbox| screen.screens_fetched(has_worked, outbox));
        self.settle();
    }

    /// Runs everything that is due by `now`. An earlier time counts as the present.
    pub fn advance(&mut self, now: Time) {
        if let Some(due) = self.devices.taps.take_due(now) {
            self.advance(due);
            self.release(&crate::input::Source::Taps);
        }
        self.state.now = self.state.now.max(now);
        for visit in self.stack.running() {
            self.call(visit, |screen, state, outbox| screen.advance(state, outbox));
        }
        self.notices.advance(self.state.now, self.steering().is_some());
        self.settle();
    }

    /// When something next happens by itself, or `None` while idle.
    pub fn next_wake(&self) -> Option<Time> {
        let screen = self.stack.next_wake();
        [screen, self.notices.next_wake(), self.devices.taps.deadline()].into_iter().flatten().min()
    }

    /// Whether a clock on screen is running, so that every frame is worth drawing.
    pub fn is_moving(&self) -> bool {
        self.stack.top().is_some_and(|screen| screen.is_moving())
    }

    /// Whether a reload now would interrupt nothing.
    pub fn is_between_games(&self) -> bool {
        let is_saved = self.unconfirmed.warning.is_none();
        is_saved && self.dialog.is_none() && self.stack.is_all_menus()
    }

    /// What the front end should do now, in order.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.outbox.effects)
    }

    /// What the front end should show now.
    pub fn view(&self) -> View {
        let mut view = self.stack.view(&self.state);
        if let Some(dialog) = &self.dialog {
            view.dialog = Some(dialog.view());
        }
        view.playing |= self.steering().is_some();
        view.style = self.state.style();
        view.warning.clone_from(&self.unconfirmed.warning);
        view.notices = self.notices.view();
        view
    }

    /// Saves all that can be saved, so that the next start offers a game in progress.
    pub fn close(&mut self, now: Time) {
        self.handle(now, HostEvent::Away);
        // A page may be reloading, and so keeps its seat. A terminal is not coming back.
        if !self.state.in_browser() {
            self.on_every(|screen, state, outbox| {
                if screen.is_online() {
                    screen.leave(state, outbox);
                }
            });
        }
        self.outbox.store(Request::Retry);
    }

    fn worked(&mut self, bytes: &[u8]) {
        // A game under another screen still needs the move that it asked for.
        if let Some(answer) = Answer::from_bytes(bytes) {
            self.on_every(|screen, _, outbox| screen.worked(answer.id, &answer.content, outbox));
        }
    }

    /// Presses a button.
    fn press(&mut self, action: &Action) {
        self.outbox.sound(Sound::Select);
        self.notices.withdraw_offer(action);
        self.act(action);
    }

    /// Gives `action` to whoever understands it.
    fn act(&mut self, action: &Action) {
        self.notices.mark_seen();
        if let Some(route) = action.read::<Route>() {
            self.outbox.open(route);
        } else if let Some(ask) = action.read::<Ask>() {
            self.outbox.ask(ask);
        } else if let Some(message) = action.read::<AppMessage>() {
            match message {
                AppMessage::Dismiss(id) => self.notices.dismiss(id),
                AppMessage::CloseDialog => self.dialog = None,
                AppMessage::TakeBackupSettings => self.take_backup_settings(),
            }
        } else {
            self.on_top(|screen, state, outbox| screen.update(action, state, outbox));
        }
    }

    /// Calls the screen of `visit`, if it is still open, and does what it asks.
    fn call<T>(
        &mut self,
        visit: Visit,
        call: impl FnOnce(&mut dyn Screen, &State, &mut Outbox) -> T,
    ) -> Option<T> {
        let first_new_effect = self.outbox.effects.len();
        let result = call(self.stack.get_mut(visit)?, &self.state, &mut self.outbox);
        self.carry_out_asks(Some(visit));
        self.notice_locks(first_new_effect);
        Some(result)
    }

    fn on_top<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Screen, &State, &mut Outbox) -> T,
    ) -> Option<T> {
        self.call(self.stack.top_visit()?, call)
    }

    fn on_every(&mut self, mut call: impl FnMut(&mut dyn Screen, &State, &mut Outbox)) {
        for visit in self.stack.visits() {
            self.call(visit, &mut call);
        }
    }

    /// Does what is in the outbox, on behalf of the screen of `asker`.
    fn carry_out_asks(&mut self, asker: Option<Visit>) {
        while !self.outbox.asks.is_empty() {
            // Doing one of these may call another screen, whose asks must not mix with them.
            for ask in std::mem::take(&mut self.outbox.asks) {
                self.carry_out(ask, asker);
            }
        }
    }

    fn carry_out(&mut self, ask: Ask, asker: Option<Visit>) {
        match ask {
            Ask::Open(route) => self.open(route),
            Ask::Replace(route) => self.replace(asker, route),
            Ask::Back => self.back(asker),
            Ask::Quit => self.outbox.effect(Effect::Quit),
            Ask::Set(changes) => self.change_settings(changes),
            Ask::Write(file, text) => self.write(file, text),
            Ask::Log(events) => self.log(events),
            Ask::MakeVariant(rules) => self.make_variant(&rules),
            Ask::Store(request) => self.outbox.store(request),
            Ask::Tell(news) => self.notices.post(*news, self.state.now),
            Ask::Copy(text) => self.copy(text),
            Ask::ShareLink(route, text) => self.share_link(&route, text),
            Ask::ShareUrl(url, text) => self.share_url(url, text),
            Ask::SharePicture(picture) => self.share_picture(picture),
            Ask::GuardInput => self.devices.guard.raise(self.state.now),
        }
    }

    /// Finishes what an event has begun.
    fn settle(&mut self) {
        self.carry_out_asks(self.stack.top_visit());
        if let Some(addresses) = self.stack.changed_addresses() {
            self.outbox.effect(Effect::History(addresses));
        }
    }
}
