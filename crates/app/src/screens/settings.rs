//! The settings screen, with a board to try the handling on.

use linefall_engine::{Button, Rules, Setup, Time};

use super::{Screen, page, place, tabs};
use crate::action::Do;
use crate::context::{Context, default_rules};
use crate::input::{Binding, Command, Group, canonical};
use crate::play::Sandbox;
use crate::settings::{self, ARR, DAS, INSTANT_SOFT_DROP, PRESETS, SOFT_DROP};
use crate::store::Value;
use crate::view::{Block, Control, Input, Row, Tone, View};
use crate::{Key, Stroke};

/// A tab's label, in lower case, is the first part of its settings' keys.
const TABS: [&str; 5] = ["Handling", "Keys", "Game", "Look", "Sound"];

/// Shows every piece's colour.
const SAMPLE: [&str; 4] = ["I.........", "IL......OO", "ILSS...TOO", "JSSZZ.TTTJ"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Preset(usize),
    Try(bool),
    Group,
    /// Waits for a key, which is added to the binding's if `true`, and else replaces them.
    Bind(Binding, bool),
    Cancel,
    ResetKeys,
}

#[derive(Default)]
pub struct SettingsScreen {
    tab: usize,
    group: usize,
    binding: Option<(Binding, bool)>,
    sandbox: Option<Sandbox>,
    trying: bool,
}

fn fields(tab: &str, cx: &Context) -> Vec<Block> {
    let prefix = tab.to_ascii_lowercase() + ".";
    let shown = settings::ALL.iter().filter(|setting| {
        setting.key.starts_with(&prefix) && setting.only.is_none_or(|only| only == cx.host.front)
    });
    shown.map(|setting| cx.settings.field(setting)).collect()
}

fn shown_tabs(cx: &Context) -> Vec<&'static str> {
    TABS.into_iter().filter(|&tab| tab == "Keys" || !fields(tab, cx).is_empty()).collect()
}

fn groups(cx: &Context) -> Vec<&'static Group> {
    Group::ALL.into_iter().filter(|&group| group != Group::PAD || cx.in_browser()).collect()
}

fn presets(cx: &Context) -> Block {
    let number = |setting| cx.settings.number(setting);
    let factor = (!cx.settings.is_on(INSTANT_SOFT_DROP)).then(|| number(SOFT_DROP));
    let now = (number(DAS), number(ARR), factor);
    let preset = |(place, (name, das, arr, factor))| {
        Control::new(name, Act::Preset(place)).chosen(now == (das, arr, factor))
    };
    Block::Buttons(PRESETS.into_iter().enumerate().map(preset).collect())
}

fn keys(chosen: usize, cx: &Context) -> Vec<Block> {
    let groups = groups(cx);
    let labels = groups.iter().map(|group| group.label.into()).collect();
    let rows = groups[chosen].bindings().map(|binding| key_row(binding, cx)).collect();
    vec![
        Block::field("Keys for", Input::Choice(labels, chosen), Act::Group),
        Block::Table(vec!["Action", "Keys"], rows),
        Block::Buttons(vec![Control::new("Reset these keys", Act::ResetKeys)]),
    ]
}

fn key_row(binding: Binding, cx: &Context) -> Row {
    let codes = binding.codes(&cx.settings);
    let labels = codes.iter().map(|code| cx.labels.of(code)).collect::<Vec<_>>().join(" or ");
    let alone = [binding.group];
    let rivals = if Group::PAIR.contains(&binding.group) { &Group::PAIR[..] } else { &alone };
    let clash = rivals.iter().flat_map(|group| group.bindings()).find(|&other| {
        other != binding && other.codes(&cx.settings).iter().any(|code| codes.contains(code))
    });
    let (keys, tone) = match clash {
        Some(other) => (format!("{labels} (clashes with {})", other.command.label()), Tone::Bad),
        None => (labels, Tone::Plain),
    };
    let controls = [("Change", false), ("Add", true)];
    let controls = controls.map(|(label, add)| Control::new(label, Act::Bind(binding, add)));
    Row { cells: vec![binding.command.label().into(), keys], tone, controls: controls.into() }
}

impl Screen for SettingsScreen {
    fn view(&self, cx: &Context) -> View {
        let labels = shown_tabs(cx);
        let tab = labels[self.tab];
        let mut view = page("settings", "Settings", vec![tabs(labels, self.tab)]);
        // A page has room to show every setting's effect, and its tabs then keep their place.
        if let Some(sandbox) =
            self.sandbox.as_ref().filter(|_| cx.in_browser() || tab == "Handling")
        {
            let mut stage = sandbox.stage(cx);
            (stage.seats[0].hold, stage.seats[0].next) = (None, Vec::new());
            let (label, key) = if self.trying { ("Stop trying", "Esc") } else { ("Try it", "T") };
            view.bar.push(Control::new(label, Act::Try(!self.trying)).key(key));
            if self.trying {
                view.bar[0].key = None;
            } else {
                (stage.keys, stage.touch, stage.pointer) = (Vec::new(), Vec::new(), false);
            }
            view.stage = Some(stage);
        }
        view.blocks.extend((tab == "Handling").then(|| presets(cx)));
        view.blocks.extend(if tab == "Keys" { keys(self.group, cx) } else { fields(tab, cx) });
        if tab == "Handling" {
            view.blocks.push(Block::aside(match cx.host.releases {
                true => "Handling is for the modern rulesets, from your next game.",
                false => "This terminal reports no key releases, so its own key repeat is used.",
            }));
        }
        if let Some((binding, _)) = self.binding {
            let what = if binding.group == Group::PAD { "a pad button" } else { "a key" };
            view.dialog = vec![
                Block::heading(format!("Press {what} for {}", binding.command.label())),
                Block::Buttons(vec![Control::new("Cancel", Act::Cancel).key("Esc").primary()]),
            ];
        }
        view.style.music = tab == "Sound";
        view
    }

    fn act(&mut self, action: Do, value: Option<Value>, cx: &mut Context) {
        match action {
            Do::Pick(tab) => (self.tab, self.trying) = (tab % shown_tabs(cx).len(), false),
            Do::Settings(Act::Preset(place)) => {
                let (_, das, arr, factor) = PRESETS[place];
                cx.set(DAS, Value::Number(das));
                cx.set(ARR, Value::Number(arr));
                cx.set(INSTANT_SOFT_DROP, Value::Bool(factor.is_none()));
                if let Some(factor) = factor {
                    cx.set(SOFT_DROP, Value::Number(factor));
                }
                self.settings_changed(cx);
            }
            Do::Settings(Act::Try(trying)) => {
                self.trying = trying;
                self.settings_changed(cx);
            }
            Do::Settings(Act::Group) => self.group = place(value).unwrap_or(0) % groups(cx).len(),
            Do::Settings(Act::Bind(binding, add)) => self.binding = Some((binding, add)),
            Do::Settings(Act::Cancel) => self.binding = None,
            Do::Settings(Act::ResetKeys) => {
                let bindings = groups(cx)[self.group].bindings();
                cx.change(
                    bindings.map(|binding| binding.change(&binding.default_codes())).collect(),
                );
            }
            _ => {}
        }
    }

    fn key(&mut self, key: &Key, stroke: Stroke, cx: &mut Context) -> bool {
        let Some((binding, add)) = self.binding else { return false };
        let suits = key.code.starts_with("Pad") == (binding.group == Group::PAD);
        let cancels = key.code == "Escape" && binding.command != Command::Pause;
        if !suits || cancels || canonical(&key.code).is_none() {
            return false;
        }
        if stroke != Stroke::Repeat {
            let mut codes = binding.codes(&cx.settings);
            codes.retain(|&code| add && code != key.code);
            codes.push(&key.code);
            cx.change(vec![binding.change(&codes)]);
            self.binding = None;
        }
        true
    }

    fn enter(&mut self, cx: &mut Context) {
        self.settings_changed(cx);
    }

    fn settings_changed(&mut self, cx: &mut Context) {
        let setup = Setup { board: SAMPLE.map(String::from).into(), ..Setup::default() };
        self.sandbox = Some(Sandbox::new(&default_rules(), setup, cx));
    }

    fn advance(&mut self, cx: &mut Context) {
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.advance(cx);
        }
    }

    fn next_wake(&self, _: &Context) -> Option<Time> {
        self.sandbox.as_ref().filter(|_| self.trying)?.next_wake()
    }

    fn is_moving(&self, cx: &Context) -> bool {
        self.sandbox.as_ref().is_some_and(|sandbox| sandbox.is_moving(cx))
    }

    fn steered(&self) -> Option<(&Rules, usize)> {
        self.sandbox.as_ref().filter(|_| self.trying).map(|sandbox| (sandbox.rules(), 1))
    }

    fn steer(&mut self, _: usize, button: Button, stroke: Stroke, cx: &mut Context) {
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.steer(button, stroke, cx);
        }
    }

    fn command(&mut self, command: Command, cx: &mut Context) {
        if matches!(command, Command::Pause | Command::Restart) {
            self.act(Do::Settings(Act::Try(command == Command::Restart)), None, cx);
        }
    }
}
