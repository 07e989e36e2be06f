//! The keys that the player has bound.

use super::Settings;
use crate::keys::{Binding, Command, KeyGroup};
use crate::store::{Change, Value};

impl Settings {
    /// The codes of the keys that give `binding`.
    pub(crate) fn codes(&self, binding: Binding) -> Vec<&str> {
        match self.keys.get(&binding) {
            Some(codes) => codes.iter().map(String::as_str).collect(),
            None => binding.defaults.to_vec(),
        }
    }

    /// What the key at `code` does in `group`. Of two that clash, the player's own choice wins.
    pub(crate) fn command(&self, group: KeyGroup, code: &str) -> Option<Command> {
        let bound = group.bindings().filter(|&binding| self.codes(binding).contains(&code));
        let binding = bound.min_by_key(|binding| !self.keys.contains_key(binding))?;
        Some(binding.command)
    }

    /// Another binding that shares a key with `binding`, and is in force with it.
    pub(crate) fn clash(&self, binding: Binding) -> Option<Binding> {
        let codes = self.codes(binding);
        let mut others = binding.group.with_partners().into_iter().flat_map(KeyGroup::bindings);
        others.find(|&other| {
            other != binding && self.codes(other).iter().any(|code| codes.contains(code))
        })
    }

    pub(crate) fn has_clash(&self) -> bool {
        Binding::all().any(|binding| self.clash(binding).is_some())
    }

    /// The change that gives `binding` the keys at `codes`.
    pub(crate) fn rebind(binding: Binding, codes: &[&str]) -> Change {
        Change {
            key: binding.key(),
            value: Some(Value::List(codes.iter().map(|code| code.to_string()).collect())),
            help: format!("{}, by the keys' places on a US keyboard.", binding.command.label()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::{KEY_PRESETS, code_named};

    #[test]
    fn every_default_and_preset_has_known_keys_and_no_clash() {
        assert!(!Settings::default().has_clash());
        for preset in &KEY_PRESETS {
            let mut settings = Settings::default();
            for binding in Binding::all() {
                for &code in preset.codes(binding) {
                    assert_eq!(code_named(code).as_deref(), Some(code));
                }
                if binding.group.is_solo() {
                    settings.apply(&Settings::rebind(binding, preset.codes(binding)));
                }
            }
            assert!(!settings.has_clash(), "{}", preset.name);
        }
    }
}
