//! The rulesets that can be played: the built-in ones, and the player's own variants.

mod document;
mod painting;

use std::collections::BTreeMap;

pub use document::{Document, Kicks, Number};
use linefall_engine::family::Family;
use linefall_engine::{Rules, RulesError};
pub use painting::Drawing;

use crate::store::{UserFile, rules_key};

pub fn builtin_rules() -> impl Iterator<Item = Rules> {
    Rules::names().filter_map(|name| Rules::builtin(name).ok())
}

/// The ruleset of a first launch.
pub fn default_rules() -> Rules {
    builtin_rules().next().expect("the engine's tests read every built-in ruleset")
}

/// Whether `rules` are of the family of one of the two articles' games.
pub fn is_from_an_article(rules: &Rules) -> bool {
    matches!(rules.family(), Family::Stepped(_) | Family::Gliding(_))
}

/// A rules file that the player has saved.
#[derive(Clone, Debug)]
pub struct Variant {
    /// The name of its file, which stays the same when its title changes.
    pub name: String,
    pub text: String,
    pub rules: Result<Rules, RulesError>,
}

/// The player's variants.
#[derive(Debug, Default)]
pub struct Variants {
    by_name: BTreeMap<String, Variant>,
}

impl Variants {
    pub fn new(files: &BTreeMap<UserFile, String>) -> Self {
        let mut variants = Self::default();
        for (file, text) in files {
            if let UserFile::Variant(name) = file {
                variants.set(name, Some(text));
            }
        }
        variants
    }

    /// Gives the variant called `name` this text or, with none, forgets it.
    pub fn set(&mut self, name: &str, text: Option<&str>) {
        let Some(text) = text else {
            self.by_name.remove(name);
            return;
        };
        let variant = Variant { name: name.into(), text: text.into(), rules: Rules::parse(text) };
        self.by_name.insert(name.into(), variant);
    }

    pub fn get(&self, name: &str) -> Option<&Variant> {
        self.by_name.get(name)
    }

    pub fn all(&self) -> impl Iterator<Item = &Variant> {
        self.by_name.values()
    }

    /// The variant that plays as `rules` do, if one has been saved.
    pub fn holding(&self, rules: &Rules) -> Option<&Variant> {
        let key = rules_key(rules);
        self.all().find(|variant| variant.rules.as_ref().is_ok_and(|own| rules_key(own) == key))
    }

    /// The built-in rulesets, and then every variant that has no error.
    pub fn with_builtins(&self) -> Vec<Rules> {
        let own = self.all().filter_map(|variant| variant.rules.clone().ok());
        builtin_rules().chain(own).collect()
    }

    /// The rules whose [`rules_key`] is `key`.
    pub fn rules_for(&self, key: &str) -> Option<Rules> {
        if let Ok(rules) = Rules::builtin(key) {
            return Some(rules);
        }
        let mut own = self.all().filter_map(|variant| variant.rules.as_ref().ok());
        own.find(|rules| rules_key(rules) == key).cloned()
    }

    /// A file name that no variant has, made from `title`.
    pub fn free_name(&self, title: &str) -> String {
        let lower = title.to_lowercase();
        let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("-");
        stem.truncate(30);
        if stem.is_empty() {
            stem = "variant".into();
        }
        let mut name = stem.clone();
        let mut number = 1;
        while self.by_name.contains_key(&name) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }
}
