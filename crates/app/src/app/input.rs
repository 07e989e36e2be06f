//! Gives each key, pad button and finger to exactly one receiver.
//!
//! A key is offered in this order, and the first to take it has it: the screen itself, the piece,
//! the guard, a control's shortcut, and last the front end.

use std::collections::{BTreeMap, BTreeSet};

use linefall_engine::{Button, Time};

use super::App;
use crate::host::{Contact, Direction, Effect, Key, PadChange, Point, Stroke};
use crate::input::{Finger, FingerMove, Guard, Pads, Source, Taps};
use crate::keys::{Command, KeyGroup, pad_code, typed_letter};
use crate::screens::Steering;
use crate::sound::Sound;
use crate::view::{Action, BoardEvent, StageEvent, Trigger};

/// A second press of hard drop within this time is the key's contacts bouncing.
const KEY_BOUNCE: Time = Time::from_millis(50);

/// What the app remembers of the player's hands.
#[derive(Debug, Default)]
pub struct Devices {
    pub taps: Taps,
    pub finger: Option<Finger>,
    pub guard: Guard,
    pads: Pads,
    /// The codes of keys whose press the app used. Their repeats and release are its own too.
    taken: BTreeSet<String>,
    /// When each seat's hard-drop key was last pressed.
    dropped_at: BTreeMap<usize, Time>,
}

/// A command, and whose it is.
#[derive(Clone, Copy)]
struct Order {
    seat: usize,
    command: Command,
}

impl App {
    /// Who is steering a piece now, if anyone is.
    pub(super) fn steering(&self) -> Option<Steering> {
        if self.dialog.is_some() {
            return None;
        }
        self.stack.top()?.steering()
    }

    pub(super) fn learn_label(&mut self, key: &Key) {
        if let Some(letter) = key.letter {
            self.state.controls.labels.learn(&key.code, letter);
        }
    }

    /// Returns whether the app used the key.
    pub(super) fn key(&mut self, key: &Key, stroke: Stroke) -> bool {
        self.learn_label(key);
        match stroke {
            Stroke::Up => {
                self.release(&Source::Key(key.code.clone()));
                self.devices.taken.remove(&key.code)
            }
            Stroke::Repeat => self.repeat(key) || self.devices.taken.contains(&key.code),
            Stroke::Down | Stroke::Tap => {
                let used = self.offer_to_screen(key, stroke)
                    || self.offer_to_piece(key, stroke)
                    || self.offer_to_guard(key)
                    || self.offer_to_shortcuts(key);
                if used && stroke == Stroke::Down {
                    self.devices.taken.insert(key.code.clone());
                } else {
                    self.devices.taken.remove(&key.code);
                }
                used
            }
        }
    }

    fn repeat(&mut self, key: &Key) -> bool {
        if self.offer_to_screen(key, Stroke::Repeat) {
            return true;
        }
        if let Some(Order { seat, command }) = self.order_for(&key.code) {
            // A direction may have been down since before the game began.
            if let Command::Game(button @ (Button::Left | Button::Right)) = command
                && !self.state.controls.held.has_key(&key.code)
            {
                self.hold(Source::Key(key.code.clone()), seat, button);
            }
            return true;
        }
        // Of the shortcuts, only those that step through something repeat.
        let steps = matches!(key.letter, Some(',' | '.'));
        self.offer_to_guard(key) || (steps && self.offer_to_shortcuts(key))
    }

    fn offer_to_screen(&mut self, key: &Key, stroke: Stroke) -> bool {
        if self.dialog.is_some() {
            return false;
        }
        self.on_top(|screen, state, outbox| screen.key(key, stroke, state, outbox)) == Some(true)
    }

    /// What the key at `code` does for those who are steering.
    fn order_for(&self, code: &str) -> Option<Order> {
        let groups = self.steering()?.key_groups();
        groups.into_iter().enumerate().find_map(|(seat, group)| {
            Some(Order { seat, command: self.state.settings.command(group, code)? })
        })
    }

    fn offer_to_piece(&mut self, key: &Key, stroke: Stroke) -> bool {
        if self.steering().is_none() {
            return false;
        }
        // With Control down a letter belongs to the system, unless Control is itself a game key.
        let held = &self.state.controls.held;
        let is_chord = key.control && !held.has_key("ControlLeft") && !held.has_key("ControlRight");
        let order = match typed_letter(key.letter, &key.code) {
            Some('z') if is_chord => Some(Order { seat: 0, command: Command::Undo }),
            Some('y' | 'Z') if is_chord => Some(Order { seat: 0, command: Command::Redo }),
            Some(_) if is_chord => None,
            _ => self.order_for(&key.code),
        };
        let Some(order) = order else { return false };
        if stroke == Stroke::Tap {
            if let Some(stroke) = self.devices.taps.read(self.state.now, order.command) {
                self.obey(Source::Taps, order, stroke);
            }
        } else if !self.is_bounce(order) {
            self.obey(Source::Key(key.code.clone()), order, stroke);
        }
        true
    }

    fn is_bounce(&mut self, order: Order) -> bool {
        if order.command != Command::Game(Button::HardDrop) {
            return false;
        }
        let now = self.state.now;
        let last = self.devices.dropped_at.insert(order.seat, now);
        last.is_some_and(|last| now - last <= KEY_BOUNCE)
    }

    /// Takes the keys that were meant for a piece which is no longer there.
    fn offer_to_guard(&mut self, key: &Key) -> bool {
        let groups = self.stack.top().map(|screen| screen.game_keys()).unwrap_or_default();
        let command =
            groups.iter().find_map(|&group| self.state.settings.command(group, &key.code));
        let is_game_button = matches!(command, Some(Command::Game(_)));
        if self.devices.guard.is_up(self.state.now) {
            if is_game_button {
                self.devices.guard.extend(self.state.now);
            }
            // A restart is always meant, and chords and function keys are the system's.
            return command != Some(Command::Restart) && !key.control && !key.code.starts_with('F');
        }
        // The arrows only move the focus, and Enter is the one way to press what has it.
        is_game_button && !key.control && !key.code.starts_with("Arrow") && key.code != "Enter"
    }

    fn offer_to_shortcuts(&mut self, key: &Key) -> bool {
        if key.control {
            return false;
        }
        let letter = typed_letter(key.letter, &key.code).map(|letter| letter.to_ascii_uppercase());
        let is_for_key = |trigger: &Trigger| match trigger {
            Trigger::Codes(codes) => codes.contains(&key.code),
            Trigger::Letter(own) => Some(*own) == letter,
        };
        let view = self.view();
        let mut controls = view.controls().into_iter();
        let found =
            controls.find(|it| it.shortcut.as_ref().is_some_and(|it| is_for_key(&it.trigger)));
        if let Some(control) = found {
            self.press(&control.action);
        }
        found.is_some()
    }

    pub(super) fn press_unless_guarded(&mut self, action: &Action) {
        if self.devices.guard.is_up(self.state.now) {
            self.devices.guard.extend(self.state.now);
        } else {
            self.press(action);
        }
    }

    fn obey(&mut self, source: Source, Order { seat, command }: Order, stroke: Stroke) {
        match command {
            Command::Game(button) if stroke == Stroke::Down => self.hold(source, seat, button),
            Command::Game(button) => self.steer(seat, button, stroke),
            _ => {
                self.on_top(|screen, state, outbox| screen.command(command, state, outbox));
            }
        }
    }

    fn steer(&mut self, seat: usize, button: Button, stroke: Stroke) {
        self.on_top(|screen, state, outbox| screen.steer(seat, button, stroke, state, outbox));
    }

    fn hold(&mut self, source: Source, seat: usize, button: Button) {
        self.state.controls.held.press(source, seat, button);
        self.steer(seat, button, Stroke::Down);
    }

    pub(super) fn release(&mut self, source: &Source) {
        if let Some(released) = self.state.controls.held.release(source) {
            self.steer(released.seat, released.button, Stroke::Up);
        }
    }

    pub(super) fn release_all(&mut self) {
        for source in self.state.controls.held.sources() {
            self.release(&source);
        }
        self.devices.taken.clear();
        self.devices.finger = None;
    }

    pub(super) fn pads(&mut self, changes: Vec<PadChange>) {
        self.state.controls.pad = true;
        for PadChange { pad, button, down } in self.devices.pads.clean(self.state.now, changes) {
            let source = Source::Pad { pad, button };
            let key = Key { code: pad_code(button), ..Key::default() };
            if !down {
                self.release(&source);
            } else if self.offer_to_screen(&key, Stroke::Down) {
                continue;
            } else if let Some(steering) = self.steering() {
                let seat = self.devices.pads.seat(pad, steering.people);
                if let Some(command) = self.state.settings.command(KeyGroup::Pad, &key.code) {
                    self.obey(source, Order { seat, command }, Stroke::Down);
                }
            } else if self.devices.guard.is_up(self.state.now) {
                self.devices.guard.extend(self.state.now);
            } else {
                self.pad_in_menu(&key.code);
            }
        }
    }

    fn pad_in_menu(&mut self, code: &str) {
        match code {
            "PadUp" => self.move_focus(Direction::Up),
            "PadDown" => self.move_focus(Direction::Down),
            "PadLeft" => self.move_focus(Direction::Left),
            "PadRight" => self.move_focus(Direction::Right),
            "PadA" | "PadStart" => self.outbox.effect(Effect::PressFocused),
            "PadB" => {
                self.offer_to_shortcuts(&Key { code: "Escape".into(), ..Key::default() });
            }
            _ => {}
        }
    }

    fn move_focus(&mut self, direction: Direction) {
        self.outbox.effect(Effect::Focus(direction));
        self.outbox.sound(Sound::Focus);
    }

    pub(super) fn touch_button(&mut self, button: Button, down: bool) {
        if down {
            self.hold(Source::TouchButton(button), 0, button);
        } else {
            self.release(&Source::TouchButton(button));
        }
    }

    pub(super) fn pointer(&mut self, contact: Contact, at: Point) {
        match self.steering() {
            Some(steering) if self.state.uses_gestures() => self.gesture(contact, at, &steering),
            _ => {
                self.devices.finger = None;
                self.release(&Source::Finger);
                self.on_top(|screen, state, outbox| screen.pointer(contact, at, state, outbox));
            }
        }
    }

    fn gesture(&mut self, contact: Contact, at: Point, steering: &Steering) {
        let now = self.state.now;
        let finger = &mut self.devices.finger;
        let moves = match contact {
            Contact::Down => {
                *finger = Some(Finger::land(now, at));
                None
            }
            Contact::Move => finger.as_mut().map(|finger| finger.follow(now, at)),
            Contact::Up => finger.take().map(|it| it.lift(now, at, steering.rotation_for_tap(at))),
            Contact::Cancel => finger.take().map(|_| vec![FingerMove::StopSoftDrop]),
        };
        for step in moves.unwrap_or_default() {
            match step {
                FingerMove::Tap(button) => self.steer(0, button, Stroke::Tap),
                FingerMove::StartSoftDrop => self.hold(Source::Finger, 0, Button::SoftDrop),
                FingerMove::StopSoftDrop => self.release(&Source::Finger),
            }
        }
    }

    /// Ends a finger's soft drop if the effects from `first` on show that its piece has locked.
    pub(super) fn notice_locks(&mut self, first: usize) {
        let is_lock = |effect: &Effect| match effect {
            Effect::Animate(StageEvent::Board { seat: 0, event }) => {
                matches!(event, BoardEvent::Locked(_) | BoardEvent::Cleared(_))
            }
            _ => false,
        };
        if let Some(finger) = &mut self.devices.finger
            && self.outbox.effects[first..].iter().any(is_lock)
        {
            finger.spend();
            self.release(&Source::Finger);
        }
    }
}
