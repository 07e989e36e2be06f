//! The rulesets that ship with the game.

use std::sync::{Arc, LazyLock, OnceLock};

use super::{Rules, RulesError, file};

struct Builtin {
    name: &'static str,
    revision: u16,
    text: &'static str,
}

/// Replays name a revision, so one that has been released never plays differently. To change a
/// ruleset, keep its row and add another with the next revision, after it.
const BUILTINS: [Builtin; 7] = [
    Builtin { name: "modern", revision: 1, text: include_str!("../../rules/modern.toml") },
    Builtin {
        name: "modern-plus",
        revision: 1,
        text: include_str!("../../rules/modern-plus.toml"),
    },
    Builtin { name: "nes", revision: 1, text: include_str!("../../rules/nes.toml") },
    Builtin { name: "nes-pal", revision: 1, text: include_str!("../../rules/nes-pal.toml") },
    Builtin { name: "master", revision: 1, text: include_str!("../../rules/master.toml") },
    Builtin { name: "flash", revision: 1, text: include_str!("../../rules/flash.toml") },
    Builtin { name: "smooth", revision: 1, text: include_str!("../../rules/smooth.toml") },
];

/// Variants to play, and to start one's own from. A replay carries their text in full, so they may
/// change between releases.
const EXAMPLES: [&str; 3] = [
    include_str!("../../rules/examples/pentominoes.toml"),
    include_str!("../../rules/examples/threes.toml"),
    include_str!("../../rules/examples/rubble.toml"),
];

impl Rules {
    /// The names of the built-in rulesets. The first is the default.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::names().next(), Some("modern"));
    /// ```
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILTINS.iter().filter(|row| row.revision == 1).map(|row| row.name)
    }

    /// The latest revision of a built-in ruleset. Letter case is ignored.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::builtin("NES")?.name(), Some("nes"));
    /// assert!(Rules::builtin("snes").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn builtin(name: &str) -> Result<Self, RulesError> {
        let index = BUILTINS.iter().rposition(|row| row.name.eq_ignore_ascii_case(name));
        index.map(load).ok_or_else(|| RulesError::Unknown(name.into()))
    }

    /// The example variants. Like a player's own, they have a [`title`](Self::title) and no
    /// [`name`](Self::name).
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::examples()[0].title(), "Pentominoes");
    /// ```
    pub fn examples() -> Vec<Self> {
        static LOADED: LazyLock<[Rules; EXAMPLES.len()]> = LazyLock::new(|| {
            EXAMPLES.map(|text| Rules::parse(text).expect("the examples are valid"))
        });
        LOADED.to_vec()
    }

    /// The example variant that has `title`. Letter case is ignored.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::example("threes").map(|rules| rules.columns()), Some(6));
    /// ```
    pub fn example(title: &str) -> Option<Self> {
        Self::examples().into_iter().find(|rules| rules.title().eq_ignore_ascii_case(title))
    }

    pub(crate) fn revision(name: &str, revision: u16) -> Option<Self> {
        BUILTINS.iter().position(|row| row.name == name && row.revision == revision).map(load)
    }
}

fn load(index: usize) -> Rules {
    static LOADED: [OnceLock<Rules>; BUILTINS.len()] = [const { OnceLock::new() }; BUILTINS.len()];
    let parse = || {
        let Builtin { name, revision, text } = BUILTINS[index];
        let mut checked = file::parse(text).expect("the built-in rules are valid");
        checked.builtin = Some((name, revision));
        Rules(Arc::new(checked))
    };
    LOADED[index].get_or_init(parse).clone()
}
