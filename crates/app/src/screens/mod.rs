//! The screens. Each has its own messages, and asks for another only by its route.

pub mod analysis;
pub mod bench;
pub mod game;
pub mod guide;
pub mod home;
pub mod inspector;
pub mod lab;
pub mod learn;
pub mod lesson;
pub mod loading;
pub mod modes;
pub mod online;
mod parts;
pub mod records;
mod replays;
pub mod results;
pub mod rulesets;
pub mod settings;
pub mod training;
pub mod variant;
pub mod versus;
pub mod waiting;
pub mod watch;

use linefall_engine::{Button, Rules, Time};
use linefall_protocol::SocketEvent;

use crate::host::{Contact, Key, Point, SocketId, Stroke};
use crate::job::{Answer, JobId};
use crate::keys::{Command, KeyGroup};
use crate::outbox::Outbox;
use crate::route::Route;
use crate::state::State;
use crate::store::Reply;
use crate::view::{Action, View};

/// One screen. A simple one needs only the first two methods.
///
/// Only the screen on top hears of input. Time passes for it, and for any that is online. Every
/// open screen hears of storage, jobs and sockets.
pub trait Screen {
    /// The route that would open it again as it is now.
    fn route(&self) -> Route;

    fn view(&self, state: &State) -> View;

    /// One of its controls was used. [`Action::read`] gives the message.
    fn update(&mut self, _action: &Action, _state: &State, _outbox: &mut Outbox) {}

    /// Whether the page may reload under it, to take an update.
    fn is_menu(&self) -> bool {
        true
    }

    // Coming and going.

    /// The player's attention has gone elsewhere.
    fn away(&mut self, _state: &State, _outbox: &mut Outbox) {}

    /// The browser's Back was pressed. Returns `true` if that only closed or paused something.
    fn step_back(&mut self, _state: &State, _outbox: &mut Outbox) -> bool {
        false
    }

    /// It has been closed.
    fn leave(&mut self, _state: &State, _outbox: &mut Outbox) {}

    // Time.

    /// Whether it keeps a line open. Time then passes for it even under another screen.
    fn is_online(&self) -> bool {
        false
    }

    /// Runs whatever is due by `state.now`.
    fn advance(&mut self, _state: &State, _outbox: &mut Outbox) {}

    /// When it next has something to run.
    fn next_wake(&self) -> Option<Time> {
        None
    }

    /// Whether it changes between wakes too.
    fn is_moving(&self) -> bool {
        false
    }

    // Input.

    /// Is offered each key and pad button before anything else is. Returns whether it was used.
    fn key(&mut self, _key: &Key, _stroke: Stroke, _state: &State, _outbox: &mut Outbox) -> bool {
        false
    }

    /// Who is steering a piece now, if anyone is.
    fn steering(&self) -> Option<Steering> {
        None
    }

    /// The groups of keys that have been steering, and so must press no control.
    fn game_keys(&self) -> Vec<KeyGroup> {
        Vec::new()
    }

    /// A game button. A [`Stroke::Repeat`] is a tap that is dropped if it would have to wait.
    fn steer(
        &mut self,
        _seat: usize,
        _button: Button,
        _stroke: Stroke,
        _state: &State,
        _outbox: &mut Outbox,
    ) {
    }

    /// A bound key that is not a game button.
    fn command(&mut self, _command: Command, _state: &State, _outbox: &mut Outbox) {}

    /// A pointer on the stage, unless it is making a gesture.
    fn pointer(&mut self, _contact: Contact, _at: Point, _state: &State, _outbox: &mut Outbox) {}

    // News. An answer may come late, twice or never.

    fn settings_changed(&mut self, _state: &State) {}

    fn history_changed(&mut self, _state: &State, _outbox: &mut Outbox) {}

    /// Storage has answered about one game.
    fn stored(&mut self, _reply: &Reply, _state: &State, _outbox: &mut Outbox) {}

    fn worked(&mut self, _id: JobId, _answer: &Answer, _outbox: &mut Outbox) {}

    fn socket(&mut self, _id: SocketId, _event: &SocketEvent, _: &State, _: &mut Outbox) {}

    /// The page has fetched the rest of the screens, or has failed to.
    fn screens_fetched(&mut self, _has_worked: bool, _outbox: &mut Outbox) {}

    /// No job that has been started will be answered.
    fn work_failed(&mut self, _outbox: &mut Outbox) {}
}

/// People who are steering pieces.
#[derive(Clone, Debug)]
pub struct Steering {
    pub rules: Rules,
    pub people: usize,
}

impl Steering {
    pub fn alone(rules: &Rules) -> Self {
        Self { rules: rules.clone(), people: 1 }
    }

    /// The keys of each seat.
    pub fn key_groups(&self) -> Vec<KeyGroup> {
        if self.people == 2 { KeyGroup::PAIR.to_vec() } else { vec![KeyGroup::of(&self.rules)] }
    }

    /// A tap on the left half of the field rotates back, where the rules can.
    pub fn rotation_for_tap(&self, at: Point) -> Button {
        let is_left = at.x < self.rules.columns() as f32 / 2.0;
        if is_left && self.rules.buttons().has(Button::CounterClockwise) {
            return Button::CounterClockwise;
        }
        Button::Clockwise
    }
}
