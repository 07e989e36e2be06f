//! Bringing a backup's settings together with the player's own.

use std::collections::BTreeSet;

use super::{ALL, SOLVED_CHAPTERS, Settings, Shown};
use crate::keys::Binding;
use crate::store::{Change, Value};

/// The ways in which a backup's settings differ from those that are here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Merge {
    /// Changes to settings that are still at their defaults here. They replace nothing.
    pub additions: Vec<Change>,
    /// Changes that would replace a choice that the player has made here.
    pub conflicts: Vec<Change>,
}

impl Merge {
    /// Compares `ours` with a backup's dotted keys and values.
    pub fn new(ours: &Settings, theirs: Vec<(String, Value)>) -> Self {
        let theirs = Settings::from_values(theirs);
        let mut merge = Self::default();
        merge.compare_values(ours, &theirs);
        merge.compare_keys(ours, &theirs);
        merge
    }

    fn compare_values(&mut self, ours: &Settings, theirs: &Settings) {
        for setting in ALL {
            let Some(value) = theirs.values.get(setting.key) else { continue };
            let change = setting.change(value.clone());
            match ours.values.get(setting.key) {
                None => self.additions.push(change),
                Some(own) if own != value && setting.shown != Shown::Never => {
                    self.conflicts.push(change);
                }
                Some(_) if setting.key == SOLVED_CHAPTERS.key => self.join_chapters(ours, theirs),
                Some(_) => {}
            }
        }
    }

    /// A chapter of the guide is solved if it has been on either machine.
    fn join_chapters(&mut self, ours: &Settings, theirs: &Settings) {
        let mut names: BTreeSet<&str> = ours.text(SOLVED_CHAPTERS).split_whitespace().collect();
        let known = names.len();
        names.extend(theirs.text(SOLVED_CHAPTERS).split_whitespace());
        if names.len() > known {
            let joined = Vec::from_iter(names).join(" ");
            self.additions.push(SOLVED_CHAPTERS.change(Value::Text(joined)));
        }
    }

    /// A group of keys is taken whole or not at all, since a mix of two could clash.
    fn compare_keys(&mut self, ours: &Settings, theirs: &Settings) {
        for binding in Binding::all() {
            let groups = binding.group.with_partners();
            let has_changed =
                |settings: &Settings| settings.keys.keys().any(|it| groups.contains(&it.group));
            if !has_changed(theirs) || ours.codes(binding) == theirs.codes(binding) {
                continue;
            }
            let change = Settings::rebind(binding, &theirs.codes(binding));
            if has_changed(ours) {
                self.conflicts.push(change);
            } else {
                self.additions.push(change);
            }
        }
    }
}
