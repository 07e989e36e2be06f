//! The rulesets that ship with the game.

use std::sync::{Arc, OnceLock};

use super::{Rules, RulesError, file};

/// Name, revision and text.
///
/// Replays name a revision, so one that has been released never plays differently. To change a
/// ruleset, keep its row and add another with the next revision, after it.
const BUILTINS: [(&str, u16, &str); 7] = [
    ("modern", 1, include_str!("../../rules/modern.toml")),
    ("modern-plus", 1, include_str!("../../rules/modern-plus.toml")),
    ("nes", 1, include_str!("../../rules/nes.toml")),
    ("nes-pal", 1, include_str!("../../rules/nes-pal.toml")),
    ("master", 1, include_str!("../../rules/master.toml")),
    ("flash", 1, include_str!("../../rules/flash.toml")),
    ("smooth", 1, include_str!("../../rules/smooth.toml")),
];

impl Rules {
    /// The names of the built-in rulesets. The first is the default.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILTINS.iter().filter(|&&(_, revision, _)| revision == 1).map(|&(name, ..)| name)
    }

    /// The latest revision of a built-in ruleset. Letter case is ignored.
    pub fn builtin(name: &str) -> Result<Self, RulesError> {
        let index = BUILTINS.iter().rposition(|row| row.0.eq_ignore_ascii_case(name));
        index.map(load).ok_or_else(|| RulesError::Unknown(name.into()))
    }

    pub(crate) fn revision(name: &str, revision: u16) -> Option<Self> {
        BUILTINS.iter().position(|row| (row.0, row.1) == (name, revision)).map(load)
    }
}

fn load(index: usize) -> Rules {
    static LOADED: [OnceLock<Rules>; BUILTINS.len()] = [const { OnceLock::new() }; BUILTINS.len()];
    let parse = || {
        let (name, revision, text) = BUILTINS[index];
        let mut checked = file::parse(text).expect("the built-in rules are valid");
        checked.builtin = Some((name, revision));
        Rules(Arc::new(checked))
    };
    LOADED[index].get_or_init(parse).clone()
}
