//! Tells the player which keys, buttons and gestures do what.

use linefall_engine::{Button, Rules};

use crate::keys::{Command, KeyGroup};
use crate::state::State;
use crate::view::{Gesture, GestureHint, KeyHint, Shortcut, Stage, TouchButton, Trigger};

/// A stage, without its boards, on which one person steers by keys or by touch.
pub fn steering_stage(rules: &Rules, extra: &[Command], state: &State) -> Stage {
    let mut stage = Stage { pointer: true, ..Stage::default() };
    if !state.controls.touch {
        let group = KeyGroup::of(rules);
        stage.keys = key_hints(group, rules, state);
        for &command in extra {
            stage.keys.extend(key_hint(group, command, state));
        }
    } else if !state.uses_gestures() {
        let touch = |button| TouchButton { button, label: Command::Game(button).label() };
        stage.touch = basic_buttons(rules).into_iter().map(touch).collect();
    }
    stage
}

/// The buttons of `rules` that everyone needs. The app's own pause stands in for the console's.
pub fn basic_buttons(rules: &Rules) -> Vec<Button> {
    let extras = [Button::Pause, Button::LeftWall, Button::RightWall];
    rules.buttons().iter().filter(|button| !extras.contains(button)).collect()
}

/// What the keys of `group` do under `rules`.
pub fn key_hints(group: KeyGroup, rules: &Rules, state: &State) -> Vec<KeyHint> {
    let mut hints = Vec::new();
    for button in basic_buttons(rules) {
        hints.extend(key_hint(group, Command::Game(button), state));
    }
    hints
}

/// The first key that gives `command`, if any does.
pub fn key_hint(group: KeyGroup, command: Command, state: &State) -> Option<KeyHint> {
    let shortcut = shortcut(group, command, state)?;
    Some(KeyHint::new(shortcut.label, command.label()))
}

/// The keys that give `command`, as the shortcut of a control that does the same.
pub fn shortcut(group: KeyGroup, command: Command, state: &State) -> Option<Shortcut> {
    let mut codes = state.settings.codes(group.binding(command)?);
    codes.retain(|code| state.settings.command(group, code) == Some(command));
    let label = state.controls.labels.of(codes.first()?).into();
    Some(Shortcut { label, trigger: Trigger::Codes(codes.into_iter().map(String::from).collect()) })
}

/// A shortcut on the first of `letters` whose key none of `groups` has bound.
pub fn free_letter(letters: &str, groups: &[KeyGroup], state: &State) -> Option<Shortcut> {
    let mut bound = Vec::new();
    for binding in groups.iter().flat_map(|group| group.bindings()) {
        let codes = state.settings.codes(binding).into_iter();
        bound.extend(codes.map(|code| state.controls.labels.of(code)));
    }
    let free = letters.chars().find(|letter| !bound.contains(&letter.to_string().as_str()))?;
    Some(Shortcut::letter(free))
}

/// What a finger can do under `rules`.
pub fn gestures(rules: &Rules) -> Vec<GestureHint> {
    let all = [
        (Button::Left, Gesture::DragSideways, "Drag to move"),
        (Button::Clockwise, Gesture::Tap, "Tap to rotate"),
        (Button::SoftDrop, Gesture::DragDown, "Drag down to lower"),
        (Button::HardDrop, Gesture::FlickDown, "Flick down to drop"),
        (Button::Hold, Gesture::FlickUp, "Flick up to hold"),
    ];
    let mut hints = Vec::new();
    for (button, gesture, text) in all {
        if rules.buttons().has(button) {
            hints.push(GestureHint { gesture, text });
        }
    }
    hints
}
