//! Decides whom each key, pad button and finger belongs to: the game, a shortcut, or the page.

use linefall_engine::{Button, Rules};

use super::App;
use crate::input::{Command, Debouncer, Gesture, Gestures, Group, Taps, pad_code};
use crate::{Contact, Cue, Direction, Effect, Key, Stroke};

/// What holds soft drop down after a tap in a terminal, and during a drag.
pub const TAPPED: &str = "tap";
pub const FINGER: &str = "finger";

#[derive(Debug, Default)]
pub struct Inputs {
    pub taps: Taps,
    pub gestures: Gestures,
    debouncer: Debouncer,
    /// Keys whose press the app used. Their repeats and release are its own too.
    taken: Vec<String>,
    /// Pads, in the order in which they were first used.
    pads: Vec<u8>,
}

impl App {
    /// The rules under which people are steering, and how many people.
    pub(super) fn steered(&self) -> Option<(&Rules, usize)> {
        self.screens.last()?.steered()
    }

    pub(super) fn key(&mut self, key: &Key, stroke: Stroke) -> bool {
        let taken = self.inputs.taken.contains(&key.code);
        if stroke == Stroke::Up {
            self.inputs.taken.retain(|code| *code != key.code);
            self.release(&key.code);
            return taken;
        }
        if let Some(letter) = key.letter {
            self.cx.labels.learn(&key.code, letter);
        }
        let used = match stroke {
            Stroke::Repeat => self.repeat(key) || taken,
            _ => self.raw(key, stroke) || self.bound(key, stroke) || self.shortcut(key),
        };
        self.inputs.taken.retain(|code| *code != key.code);
        if used && stroke != Stroke::Tap {
            self.inputs.taken.push(key.code.clone());
        }
        used
    }

    fn raw(&mut self, key: &Key, stroke: Stroke) -> bool {
        let screen = self.screens.last_mut().filter(|_| !key.control || key.letter.is_none());
        screen.is_some_and(|screen| screen.key(key, stroke, &mut self.cx))
    }

    fn repeat(&mut self, key: &Key) -> bool {
        match self.command(&key.code) {
            // It has been down since before the game began.
            Some((seat, Command::Game(button @ (Button::Left | Button::Right)))) => {
                if !self.cx.held.has(&key.code) {
                    self.hold(&key.code, seat, button);
                }
                true
            }
            Some(_) => true,
            // Only keys that step through something repeat.
            None if matches!(key.letter, Some(',' | '.')) => self.shortcut(key),
            None => self.raw(key, Stroke::Repeat),
        }
    }

    fn command(&self, code: &str) -> Option<(usize, Command)> {
        let (rules, people) = self.steered()?;
        let alone = [Group::of(rules)];
        let groups = if people == 2 { &Group::PAIR[..] } else { &alone };
        let first =
            |group: &'static Group| group.commands(code, &self.cx.settings).first().copied();
        groups.iter().enumerate().find_map(|(seat, &group)| Some((seat, first(group)?)))
    }

    fn bound(&mut self, key: &Key, stroke: Stroke) -> bool {
        // With Control down a letter belongs to the system, unless Control is itself a game key.
        let control_plays = ["ControlLeft", "ControlRight"].iter().any(|c| self.cx.held.has(c));
        let found = match key.letter.filter(|_| key.control && !control_plays) {
            Some('z') => self.steered().map(|_| (0, Command::Undo)),
            Some('y' | 'Z') => self.steered().map(|_| (0, Command::Redo)),
            Some(_) => None,
            None => self.command(&key.code),
        };
        let Some((seat, command)) = found else { return false };
        let (source, stroke) = match stroke {
            Stroke::Tap => (TAPPED, self.inputs.taps.read(self.cx.now, command)),
            _ => (key.code.as_str(), Some(stroke)),
        };
        if let Some(stroke) = stroke {
            self.steer(source, seat, command, stroke);
        }
        true
    }

    /// Presses the control whose key this is. Shortcuts go by letter.
    fn shortcut(&mut self, key: &Key) -> bool {
        let name = match key.letter.filter(char::is_ascii_graphic) {
            _ if key.control => return false,
            Some(letter) => letter.to_ascii_uppercase().to_string(),
            None => self.cx.labels.of(&key.code).to_owned(),
        };
        let view = self.view();
        let control = view.controls().find(|control| control.key.as_ref() == Some(&name));
        control.map(|control| self.press(control.action.0.clone())).is_some()
    }

    fn steer(&mut self, source: &str, seat: usize, command: Command, stroke: Stroke) {
        match (command, stroke) {
            (Command::Game(button), Stroke::Down) => self.hold(source, seat, button),
            (Command::Game(button), _) => {
                self.on_top(|screen, cx| screen.steer(seat, button, stroke, cx));
            }
            _ => self.on_top(|screen, cx| screen.command(command, cx)),
        }
    }

    fn hold(&mut self, source: &str, seat: usize, button: Button) {
        self.cx.held.press(source, seat, button);
        self.on_top(|screen, cx| screen.steer(seat, button, Stroke::Down, cx));
    }

    pub(super) fn release(&mut self, source: &str) {
        if let Some((seat, button)) = self.cx.held.release(source) {
            self.on_top(|screen, cx| screen.steer(seat, button, Stroke::Up, cx));
        }
    }

    pub(super) fn release_all(&mut self) {
        self.cx.held.sources().iter().for_each(|source| self.release(source));
        self.inputs.taken.clear();
        self.inputs.gestures = Gestures::default();
    }

    pub(super) fn pads(&mut self, changes: Vec<(u8, u8, bool)>) {
        for (pad, button, down) in self.inputs.debouncer.clean(self.cx.now, changes) {
            let key = Key { code: pad_code(button), ..Key::default() };
            let source = format!("{pad}{}", key.code);
            if !self.inputs.pads.contains(&pad) {
                self.inputs.pads.push(pad);
            }
            if !down {
                self.release(&source);
            } else if self.raw(&key, Stroke::Down) {
                continue;
            } else if let Some((_, people)) = self.steered() {
                // The first pad is the second player's, so that one pad and a keyboard make two.
                let place = self.inputs.pads.iter().position(|&known| known == pad).unwrap_or(0);
                if let Some(&command) = Group::PAD.commands(&key.code, &self.cx.settings).first() {
                    self.steer(&source, (place + 1) % people, command, Stroke::Down);
                }
            } else {
                self.pad_in_menu(&key.code);
            }
        }
    }

    fn pad_in_menu(&mut self, code: &str) {
        let direction = match code {
            "PadUp" => Direction::Up,
            "PadDown" => Direction::Down,
            "PadLeft" => Direction::Left,
            "PadRight" => Direction::Right,
            "PadA" | "PadStart" => return self.cx.effects.push(Effect::PressFocused),
            "PadB" => {
                self.shortcut(&Key { code: "Escape".into(), ..Key::default() });
                return;
            }
            _ => return,
        };
        self.cx.effects.extend([Effect::Focus(direction), Effect::Sound(Cue::Focus)]);
    }

    pub(super) fn touch_button(&mut self, button: Button, down: bool) {
        match down {
            true => self.hold(button.name(), 0, button),
            false => self.release(button.name()),
        }
    }

    pub(super) fn pointer(&mut self, contact: Contact, at: (f32, f32)) {
        let Some((rules, _)) = self.steered().filter(|_| self.cx.uses_gestures()) else {
            return self.on_top(|screen, cx| screen.pointer(contact, at, cx));
        };
        let turns_back = rules.buttons().has(Button::CounterClockwise);
        let middle = if turns_back { rules.columns() as f32 / 2.0 } else { f32::MIN };
        for gesture in self.inputs.gestures.read(self.cx.now, contact, at, middle) {
            match gesture {
                Gesture::Tap(button) => self.steer(FINGER, 0, Command::Game(button), Stroke::Tap),
                Gesture::SoftDrop(true) => self.hold(FINGER, 0, Button::SoftDrop),
                Gesture::SoftDrop(false) => self.release(FINGER),
            }
        }
    }
}
