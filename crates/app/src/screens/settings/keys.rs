//! The tab on which keys are bound.

use linefall_engine::Button;

use crate::host::{Key, Stroke};
use crate::keys::{Binding, Command, KEY_PRESETS, KeyGroup, code_named};
use crate::outbox::{Ask, Outbox};
use crate::settings::Settings;
use crate::state::State;
use crate::view::{
    self, Action, Block, Choice, Control, Dialog, DialogKind, Entry, Row, Table, Tone, Widget,
};

pub struct KeysTab {
    pub group: KeyGroup,
    waiting: Option<Waiting>,
}

/// A binding that waits for its key.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Waiting {
    binding: Binding,
    /// Whether the key joins those that it has, or replaces them.
    adds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    Group(KeyGroup),
    Bind(Waiting),
    Cancel,
}

impl view::Message for Message {}

impl KeysTab {
    pub fn new(group: KeyGroup) -> Self {
        Self { group, waiting: None }
    }

    pub fn view(&self, state: &State) -> Vec<Block> {
        let mut groups = Vec::new();
        for group in KeyGroup::ALL {
            if group != KeyGroup::Pad || state.in_browser() {
                groups.push(Choice::new(group.label(), group == self.group, Message::Group(group)));
            }
        }
        let rows = self.group.bindings().map(|binding| row(binding, state)).collect();
        let mut blocks = vec![
            Block::Entry(Entry::new("Keys for", Widget::List(groups))),
            Block::Buttons(self.presets(state)),
            Block::Table(Table { columns: vec!["Action", "Keys"], rows }),
        ];
        if self.group.bindings().any(|binding| binding.command == Command::Game(Button::Half)) {
            blocks.push(Block::aside("Modern Plus has Rotate 180, and plain Modern does not."));
        }
        blocks
    }

    fn presets(&self, state: &State) -> Vec<Control> {
        let mut controls = Vec::new();
        for preset in &KEY_PRESETS {
            let rebind = |binding| Settings::rebind(binding, preset.codes(binding));
            let changes: Vec<_> = self.group.bindings().map(rebind).collect();
            let is_in_use = state.settings.already_has(&changes);
            controls.push(Control::new(preset.name, Ask::Set(changes)).chosen(is_in_use));
        }
        // The other presets are for one person at a keyboard.
        if !self.group.is_solo() {
            controls.truncate(1);
        }
        controls
    }

    pub fn dialog(&self) -> Option<Dialog> {
        let binding = self.waiting?.binding;
        let command = binding.command.label();
        let title = if binding.group == KeyGroup::Pad {
            format!("Press a pad button for {command}")
        } else {
            format!("Press a key for {command}")
        };
        let mut cancel = Control::new("Cancel", Message::Cancel).primary();
        if !self.takes_escape() {
            cancel = cancel.escape();
        }
        Some(Dialog::new(DialogKind::Question, title, vec![Block::Buttons(vec![cancel])]))
    }

    /// Escape cancels, unless it is a key for Pause that is being chosen.
    fn takes_escape(&self) -> bool {
        let binding = self.waiting.map(|waiting| waiting.binding);
        binding.is_some_and(|it| it.command == Command::Pause && it.group != KeyGroup::Pad)
    }

    pub fn update(&mut self, action: &Action) {
        match action.read() {
            Some(Message::Group(group)) => self.group = group,
            Some(Message::Bind(waiting)) => self.waiting = Some(waiting),
            Some(Message::Cancel) => self.waiting = None,
            None => {}
        }
    }

    /// Returns whether it was waiting for a key.
    pub fn stop_waiting(&mut self) -> bool {
        self.waiting.take().is_some()
    }

    pub fn key(&mut self, key: &Key, stroke: Stroke, state: &State, outbox: &mut Outbox) -> bool {
        let Some(Waiting { binding, adds }) = self.waiting else { return false };
        // The key that opened the dialog may still be down.
        if stroke == Stroke::Repeat {
            return true;
        }
        let suits = key.code.starts_with("Pad") == (binding.group == KeyGroup::Pad);
        let cancels = key.code == "Enter" || (key.code == "Escape" && !self.takes_escape());
        if !suits || cancels || code_named(&key.code).is_none() {
            return false;
        }
        let mut codes = if adds { state.settings.codes(binding) } else { Vec::new() };
        if !codes.contains(&key.code.as_str()) {
            codes.push(&key.code);
        }
        outbox.ask(Ask::Set(vec![Settings::rebind(binding, &codes)]));
        self.waiting = None;
        true
    }
}

fn row(binding: Binding, state: &State) -> Row {
    let codes = state.settings.codes(binding).into_iter();
    let labels: Vec<&str> = codes.map(|code| state.controls.labels.of(code)).collect();
    let mut keys = if labels.is_empty() { "none".into() } else { labels.join(" or ") };
    let mut tone = Tone::Plain;
    if let Some(other) = state.settings.clash(binding) {
        keys = format!("{keys} (clashes with {})", other.command.label());
        tone = Tone::Bad;
    }
    Row {
        cells: vec![binding.command.label().into(), keys],
        tone,
        controls: vec![
            Control::new("Change", Message::Bind(Waiting { binding, adds: false })),
            Control::new("Add", Message::Bind(Waiting { binding, adds: true })),
        ],
    }
}
