//! The player's settings and keys.
//!
//! Only [`Settings`] and [`Merge`] are public, for a front end's own import command.

mod bindings;
mod list;
mod merge;
mod setting;

use std::collections::BTreeMap;

use linefall_engine::{Handling, SoftDrop};
pub(crate) use list::*;
pub use merge::Merge;
use serde::de::{DeserializeOwned, IntoDeserializer};
pub(crate) use setting::{Setting, Shown, Tab, Values};

use crate::keys::{Binding, code_named};
use crate::store::{Change, Value};

/// The values that the player has chosen. Every other setting has its default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    values: BTreeMap<&'static str, Value>,
    keys: BTreeMap<Binding, Vec<String>>,
}

/// Why a line of the settings file is not used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SettingError {
    #[error("there is no setting called {0}")]
    Unknown(String),
    #[error("{key} must be {allowed}")]
    NotAllowed { key: String, allowed: String },
    #[error("{key} has {name:?}, which is no key")]
    NoSuchKey { key: String, name: String },
}

impl Settings {
    /// The settings of a file's dotted keys and values. Any that are wrong are left out.
    pub fn from_values(values: Vec<(String, Value)>) -> Self {
        let mut settings = Self::default();
        settings.read(values);
        settings
    }

    /// The address of the page that the player's links should open, if they have set one.
    pub fn site(&self) -> Option<&str> {
        // An address copied from a browser ends with the screen that was open.
        let site = self.text(SITE).split('#').next()?.trim();
        (!site.is_empty()).then_some(site)
    }

    /// Takes in a file's values, and returns what is wrong with those that it leaves out.
    pub(crate) fn read(&mut self, values: Vec<(String, Value)>) -> Vec<SettingError> {
        values.into_iter().filter_map(|(key, value)| self.put(&key, Some(value)).err()).collect()
    }

    /// Makes `change`. Returns whether anything is different for it.
    pub(crate) fn apply(&mut self, change: &Change) -> bool {
        let before = self.clone();
        self.put(&change.key, change.value.clone()).is_ok() && *self != before
    }

    /// Whether `changes` would change nothing.
    pub(crate) fn already_has(&self, changes: &[Change]) -> bool {
        let mut copy = self.clone();
        !changes.iter().any(|change| copy.apply(change))
    }

    /// Gives `key` a value or, with none, its default.
    fn put(&mut self, key: &str, value: Option<Value>) -> Result<(), SettingError> {
        if let Some(setting) = ALL.iter().find(|setting| setting.key == key) {
            let value = value.unwrap_or_else(|| setting.default_value());
            let Some(value) = setting.check(value) else {
                return Err(SettingError::NotAllowed {
                    key: key.into(),
                    allowed: setting.allowed(),
                });
            };
            if value == setting.default_value() {
                self.values.remove(key);
            } else {
                self.values.insert(setting.key, value);
            }
        } else if let Some(binding) = Binding::all().find(|binding| binding.key() == key) {
            let codes = value.map(|value| key_codes(key, value)).transpose()?;
            match codes {
                Some(codes) if codes != binding.defaults => self.keys.insert(binding, codes),
                _ => self.keys.remove(&binding),
            };
        } else {
            return Err(SettingError::Unknown(key.into()));
        }
        Ok(())
    }

    pub(crate) fn is_on(&self, setting: &Setting) -> bool {
        match self.values.get(setting.key) {
            Some(value) => *value == Value::Bool(true),
            None => setting.values == Values::Switch { default: true },
        }
    }

    pub(crate) fn number(&self, setting: &Setting) -> i64 {
        match (self.values.get(setting.key), &setting.values) {
            (Some(Value::Number(number)), _) => *number,
            (_, Values::Range { default, .. }) => *default,
            _ => panic!("{} is not a number", setting.key),
        }
    }

    pub(crate) fn text(&self, setting: &Setting) -> &str {
        match (self.values.get(setting.key), &setting.values) {
            (Some(Value::Text(text)), _) => text,
            (_, Values::Choice([(default, _), ..]) | Values::Text { default }) => default,
            _ => panic!("{} is not text", setting.key),
        }
    }

    /// The variant of the enum `T` that a choice names, if it names one.
    pub(crate) fn choice<T: DeserializeOwned>(&self, setting: &Setting) -> Option<T> {
        variant_named(self.text(setting))
    }

    pub(crate) fn handling(&self) -> Handling {
        let soft_drop = if self.is_on(INSTANT_SOFT_DROP) {
            SoftDrop::Instant
        } else {
            SoftDrop::Factor(self.number(SOFT_DROP) as u16)
        };
        Handling {
            das_ms: self.number(DAS) as u16,
            arr_ms: self.number(ARR) as u16,
            soft_drop,
            das_cut_ms: self.number(DAS_CUT) as u16,
            initial_turn: self.is_on(INITIAL_ROTATION),
            initial_hold: self.is_on(INITIAL_HOLD),
            fresh_das: self.is_on(FRESH_DAS),
            fresh_soft_drop: self.is_on(FRESH_SOFT_DROP),
        }
    }
}

/// The variant of the enum `T` that serde calls `name`.
pub(crate) fn variant_named<T: DeserializeOwned>(name: &str) -> Option<T> {
    let result: Result<T, serde::de::value::Error> = T::deserialize(name.into_deserializer());
    result.ok()
}

/// The codes of the keys that the value of `key` names.
fn key_codes(key: &str, value: Value) -> Result<Vec<String>, SettingError> {
    let names = match value {
        Value::List(names) => names,
        Value::Text(name) => vec![name],
        Value::Bool(_) | Value::Number(_) => {
            let allowed = "a list of keys, such as [\"ArrowUp\", \"KeyX\"]".into();
            return Err(SettingError::NotAllowed { key: key.into(), allowed });
        }
    };
    let mut codes = Vec::new();
    for name in names {
        match code_named(&name) {
            Some(code) => codes.push(code),
            None => return Err(SettingError::NoSuchKey { key: key.into(), name }),
        }
    }
    Ok(codes)
}
