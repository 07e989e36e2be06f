//! What a setting is, and which values it may take.

use crate::host::Front;
use crate::store::{Change, Value};

/// A setting's declaration.
#[derive(Debug, PartialEq, Eq)]
pub struct Setting {
    /// Its dotted key in the file. It never changes.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub values: Values,
    pub shown: Shown,
}

/// The values that a setting may take.
#[derive(Debug, PartialEq, Eq)]
pub enum Values {
    Switch {
        default: bool,
    },
    Range {
        default: i64,
        least: i64,
        most: i64,
        step: i64,
        unit: &'static str,
    },
    /// Each word for the file, with its label. The first is the default.
    Choice(&'static [(&'static str, &'static str)]),
    Text {
        default: &'static str,
    },
}

/// Where the player finds a setting.
#[derive(Debug, PartialEq, Eq)]
pub enum Shown {
    /// On a tab of the settings screen.
    On(Tab),
    /// On a tab, in one front end only.
    Only(Tab, Front),
    /// On the screen that it concerns.
    Elsewhere,
    /// Nowhere: it is something that the app remembers.
    Never,
}

/// The tabs of the settings screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tab {
    #[default]
    Handling,
    Keys,
    Game,
    Look,
    Sound,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Handling, Self::Keys, Self::Game, Self::Look, Self::Sound];

    pub fn label(self) -> &'static str {
        match self {
            Self::Handling => "Handling",
            Self::Keys => "Keys",
            Self::Game => "Game",
            Self::Look => "Look",
            Self::Sound => "Sound",
        }
    }
}

impl Setting {
    pub fn is_on_tab(&self, tab: Tab, front: Front) -> bool {
        self.shown == Shown::On(tab) || self.shown == Shown::Only(tab, front)
    }

    pub fn default_value(&self) -> Value {
        match self.values {
            Values::Switch { default } => Value::Bool(default),
            Values::Range { default, .. } => Value::Number(default),
            Values::Choice(choices) => {
                let (word, _) = choices[0];
                Value::Text(word.into())
            }
            Values::Text { default } => Value::Text(default.into()),
        }
    }

    /// `value` as it is kept, if it is allowed.
    pub fn check(&self, value: Value) -> Option<Value> {
        match (&self.values, &value) {
            (Values::Switch { .. }, Value::Bool(_)) => Some(value),
            (Values::Text { .. }, Value::Text(_)) => Some(value),
            (Values::Range { least, most, .. }, Value::Number(number)) => {
                (least..=most).contains(&number).then_some(value)
            }
            // People put quotes around numbers and switches too.
            (Values::Range { .. }, Value::Text(text)) => {
                self.check(Value::Number(text.trim().parse().ok()?))
            }
            (Values::Switch { .. }, Value::Text(text)) => {
                Some(Value::Bool(text.trim().to_ascii_lowercase().parse().ok()?))
            }
            (Values::Choice(_), Value::Number(number)) => {
                self.check(Value::Text(number.to_string()))
            }
            (Values::Choice(choices), Value::Text(text)) => {
                let (word, _) = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text))?;
                Some(Value::Text(word.to_string()))
            }
            _ => None,
        }
    }

    /// What it may be, as in `true or false`.
    pub fn allowed(&self) -> String {
        match self.values {
            Values::Switch { .. } => "true or false".into(),
            Values::Range { least, most, .. } => format!("a whole number from {least} to {most}"),
            Values::Choice(choices) => {
                let words: Vec<_> = choices.iter().map(|(word, _)| format!("\"{word}\"")).collect();
                format!("one of {}", words.join(", "))
            }
            Values::Text { .. } => "text in quotes".into(),
        }
    }

    /// The change that gives it `value`.
    pub fn change(&self, value: Value) -> Change {
        let help = format!("{} It is {}.", self.help, self.allowed());
        Change { key: self.key.into(), value: Some(value), help }
    }
}
