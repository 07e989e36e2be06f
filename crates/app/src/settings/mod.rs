//! The player's settings: what each may be, and what each is.

mod list;

use linefall_engine::{Handling, SoftDrop};
pub use list::*;

use crate::Front;
use crate::action::Do;
use crate::input::Binding;
use crate::store::{Change, Value};
use crate::view::{Block, Field, Input};

/// The values that a setting may take.
#[derive(Debug, PartialEq)]
pub enum Kind {
    Switch(bool),
    Range {
        default: i64,
        least: i64,
        most: i64,
        step: i64,
        unit: &'static str,
    },
    /// Words for the file, with their labels. The first is the default.
    Choice(&'static [(&'static str, &'static str)]),
    Word(&'static str),
}

/// A setting's declaration.
#[derive(Debug, PartialEq)]
pub struct Setting {
    /// Its dotted key in the file. The first part is its tab.
    pub key: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    /// The one front end that shows it, if not both.
    pub only: Option<Front>,
    pub help: &'static str,
}

impl Setting {
    /// `value` as it is stored, if it is allowed.
    fn check(&self, value: Value) -> Option<Value> {
        match (&self.kind, value) {
            (Kind::Switch(_), value @ Value::Bool(_)) => Some(value),
            (Kind::Range { least, most, .. }, Value::Number(number)) => {
                (*least..=*most).contains(&number).then_some(Value::Number(number))
            }
            (Kind::Choice(choices), Value::Text(text)) => {
                let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text))?;
                Some(Value::Text(chosen.0.into()))
            }
            (Kind::Word(_), value @ Value::Text(_)) => Some(value),
            _ => None,
        }
    }

    fn allowed(&self) -> String {
        match self.kind {
            Kind::Switch(_) => "true or false".into(),
            Kind::Range { least, most, .. } => format!("a whole number from {least} to {most}"),
            Kind::Choice(choices) => {
                let words: Vec<_> = choices.iter().map(|(word, _)| format!("\"{word}\"")).collect();
                format!("one of {}", words.join(", "))
            }
            Kind::Word(_) => "a name in quotes".into(),
        }
    }

    /// The change that gives it `value`. A choice may be given by its place.
    pub fn change(&self, value: Value) -> Option<Change> {
        let value = match (&self.kind, value) {
            (Kind::Choice(choices), Value::Number(place)) => {
                Value::Text(choices.get(usize::try_from(place).ok()?)?.0.into())
            }
            (_, value) => self.check(value)?,
        };
        let help = format!("{} It is {}.", self.help, self.allowed());
        Some(Change { key: self.key.into(), value, help })
    }
}

/// The values that the player has chosen. Every other setting has its default.
#[derive(Debug, Default)]
pub struct Settings(Vec<(String, Value)>);

impl Settings {
    /// Takes a value from the file, or says what is wrong with it.
    pub fn read(&mut self, key: &str, value: Value) -> Result<(), String> {
        let value = if let Some(setting) = ALL.iter().find(|setting| setting.key == key) {
            setting.check(value).ok_or_else(|| format!("{key} must be {}", setting.allowed()))?
        } else if let Some(binding) = Binding::named(key) {
            binding.check(value).map_err(|cause| format!("{key} {cause}"))?
        } else {
            return Err(format!("there is no setting called {key}"));
        };
        self.put(key, value);
        Ok(())
    }

    pub fn put(&mut self, key: &str, value: Value) {
        self.0.retain(|(other, _)| other != key);
        self.0.push((key.into(), value));
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(other, _)| other == key).map(|(_, value)| value)
    }

    pub fn is_on(&self, setting: &Setting) -> bool {
        match self.get(setting.key) {
            Some(value) => *value == Value::Bool(true),
            None => setting.kind == Kind::Switch(true),
        }
    }

    /// A range's value, or the place of a choice.
    pub fn number(&self, setting: &Setting) -> i64 {
        match (&setting.kind, self.get(setting.key)) {
            (_, Some(&Value::Number(number))) => number,
            (&Kind::Range { default, .. }, _) => default,
            (Kind::Choice(choices), Some(Value::Text(text))) => {
                choices.iter().position(|(word, _)| word == text).unwrap_or(0) as i64
            }
            _ => 0,
        }
    }

    pub fn word(&self, setting: &'static Setting) -> &str {
        match (&setting.kind, self.get(setting.key)) {
            (_, Some(Value::Text(text))) => text,
            (Kind::Choice(choices), _) => choices[0].0,
            (Kind::Word(default), _) => default,
            _ => "",
        }
    }

    pub fn handling(&self) -> Handling {
        let short = |setting| self.number(setting) as u16;
        Handling {
            das_ms: short(DAS),
            arr_ms: short(ARR),
            soft_drop: match self.is_on(INSTANT_SOFT_DROP) {
                true => SoftDrop::Instant,
                false => SoftDrop::Factor(short(SOFT_DROP)),
            },
            das_cut_ms: short(DAS_CUT),
            initial_turn: self.is_on(INITIAL_TURN),
            initial_hold: self.is_on(INITIAL_HOLD),
            fresh_das: self.is_on(FRESH_DAS),
            fresh_soft_drop: self.is_on(FRESH_SOFT_DROP),
        }
    }

    /// The control that changes `setting`.
    pub fn field(&self, setting: &'static Setting) -> Block {
        let value = self.number(setting);
        let input = match setting.kind {
            Kind::Switch(_) => Input::Switch(self.is_on(setting)),
            Kind::Range { least, most, step, unit, .. } => {
                let text = format!("{value}{unit}");
                Input::Slider { value, range: (least, most), step, text, marks: Vec::new() }
            }
            Kind::Choice(choices) => {
                Input::Choice(choices.iter().map(|&(_, label)| label.into()).collect(), value as _)
            }
            Kind::Word(_) => Input::Line(self.word(setting).into()),
        };
        let (label, help) = (setting.label.into(), setting.help.into());
        Block::Field(Field { label, help, input, action: Do::Set(setting).into() })
    }
}
