//! How well, and how fast, the bot plays.

use linefall_engine::{Handling, SoftDrop};
use serde::{Deserialize, Serialize};

use crate::nes::Depth;

/// How well, and how fast, the bot plays.
///
/// ```
/// # use linefall_bot::Strength;
/// assert!(Strength::Beginner < Strength::Expert);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    /// Slow, looks at one piece only, and often slips.
    Beginner,
    /// Uses hold, looks at the next piece, and slips now and then.
    Casual,
    /// Plays for its aim, with tucks and spins.
    Skilled,
    /// As fast as a strong player, and seldom slips.
    Expert,
    /// The best that the bot can do.
    Full,
}

/// What a strength comes to.
pub(super) struct Skill {
    /// The usual pause before a piece's first key.
    pub pause_ms: u64,
    /// The time from one key to the next.
    pub key_ms: u16,
    /// How many of the coming pieces it looks at.
    pub previews: usize,
    /// Whether it moves a piece after a soft drop.
    pub knows_tricks: bool,
    /// The positions that a search may judge, or 0 to play as under the classic rules.
    pub nodes: u64,
    /// The pieces in 1000 for which it takes one of its next best ideas.
    pub misjudgements: usize,
    /// The pieces in 1000 that it drops a column away from where it meant.
    pub misdrops: usize,
}

/// What a strength comes to on the console, in place of its time for a key and its search.
pub(super) struct ConsoleSkill {
    /// Its taps a second, or `None` if it moves by DAS.
    pub tap_hz: Option<f64>,
    /// The frames for which a piece moves before it can act on the next box.
    pub reaction: u8,
    /// How far the NES bot looks for it, or `None` if it only keeps a tidy stack.
    pub depth: Option<Depth>,
}

impl Strength {
    /// Every strength, weakest first.
    pub const ALL: [Self; 5] =
        [Self::Beginner, Self::Casual, Self::Skilled, Self::Expert, Self::Full];
    /// The strongest, which also gives hints.
    pub const FULL: Self = Self::Full;

    /// Its name, for a menu.
    ///
    /// ```
    /// # use linefall_bot::Strength;
    /// assert_eq!(Strength::Casual.name(), "Casual");
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            Self::Beginner => "Beginner",
            Self::Casual => "Casual",
            Self::Skilled => "Skilled",
            Self::Expert => "Expert",
            Self::Full => "Full",
        }
    }

    /// How it plays, in a line.
    ///
    /// ```
    /// # use linefall_bot::Strength;
    /// assert!(Strength::FULL.about().contains("never slips"));
    /// ```
    pub fn about(self) -> &'static str {
        match self {
            Self::Beginner => {
                "Takes almost two seconds a piece, never looks ahead, and often slips."
            }
            Self::Casual => "Takes a second a piece, uses hold, and slips at times.",
            Self::Skilled => "Places over a piece a second, and attacks with spins.",
            Self::Expert => "Places over two pieces a second, plans ahead, and seldom slips.",
            Self::Full => "Places over five pieces a second, and never slips.",
        }
    }

    pub(super) fn console_skill(self) -> ConsoleSkill {
        match self {
            Self::Beginner => ConsoleSkill { tap_hz: Some(4.0), reaction: 0, depth: None },
            Self::Casual => ConsoleSkill { tap_hz: None, reaction: 30, depth: Some(Depth::Piece) },
            Self::Skilled => {
                ConsoleSkill { tap_hz: Some(10.0), reaction: 24, depth: Some(Depth::NextBox) }
            }
            Self::Expert => {
                ConsoleSkill { tap_hz: Some(12.0), reaction: 18, depth: Some(Depth::NextBox) }
            }
            Self::Full => {
                ConsoleSkill { tap_hz: Some(15.0), reaction: 0, depth: Some(Depth::Beyond) }
            }
        }
    }

    /// How it plays the console's game, in a line.
    ///
    /// ```
    /// # use linefall_bot::Strength;
    /// assert!(Strength::Casual.about_console().contains("DAS"));
    /// ```
    pub fn about_console(self) -> &'static str {
        match self {
            Self::Beginner => "Taps 4 times a second, ignores the next box, and often slips.",
            Self::Casual => "Moves by DAS, slips at times, and struggles from level 18.",
            Self::Skilled => "Taps 10 times a second, and builds for quads.",
            Self::Expert => "Taps 12 times a second, adjusts quickly, and seldom slips.",
            Self::Full => "Taps 15 times a second, reacts at once, and never slips.",
        }
    }

    pub(super) fn skill(self) -> Skill {
        match self {
            Self::Beginner => Skill {
                pause_ms: 1400,
                key_ms: 220,
                previews: 0,
                knows_tricks: false,
                nodes: 0,
                misjudgements: 200,
                misdrops: 40,
            },
            Self::Casual => Skill {
                pause_ms: 750,
                key_ms: 150,
                previews: 1,
                knows_tricks: false,
                nodes: 400,
                misjudgements: 100,
                misdrops: 20,
            },
            Self::Skilled => Skill {
                pause_ms: 520,
                key_ms: 120,
                previews: 2,
                knows_tricks: true,
                nodes: 1500,
                misjudgements: 80,
                misdrops: 12,
            },
            Self::Expert => Skill {
                pause_ms: 260,
                key_ms: 72,
                previews: 4,
                knows_tricks: true,
                nodes: 6000,
                misjudgements: 15,
                misdrops: 2,
            },
            Self::Full => Skill {
                pause_ms: 140,
                key_ms: 16,
                previews: usize::MAX,
                knows_tricks: true,
                nodes: 150_000,
                misjudgements: 0,
                misdrops: 0,
            },
        }
    }
}

impl Skill {
    /// Whether it uses the search, and with it hold.
    pub fn searches(&self) -> bool {
        self.nodes > 0
    }

    /// How long a tapped key stays down.
    pub fn tap_ms(&self) -> u16 {
        (self.key_ms / 2).min(40)
    }

    /// Handling under which a slide to the wall, or a soft drop, takes no longer than a tap.
    pub fn handling(&self) -> Handling {
        let das_ms = self.key_ms * 3 / 4;
        Handling { das_ms, arr_ms: 0, soft_drop: SoftDrop::Instant, ..Handling::default() }
    }
}
