//! What a replay says about itself.
//!
//! Replays store these types by position, so new variants go last and fields never change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::limits;

/// The random number by which a person's store is known.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlayerId(pub u64);

/// Who played a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Player {
    /// Whoever's store holds the file. Version 1 says no more of its first board.
    #[default]
    Owner,
    /// A person, known by the id of their store.
    Person(PlayerId),
    /// A person with no id, such as the second at one keyboard.
    Guest,
    /// A built-in strength, by its name in lower case, or a program.
    Bot(String),
}

/// The player of one board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// What they were called. It may be empty.
    pub name: String,
    /// Who they were.
    pub player: Player,
}

/// What a replay says about itself. None of it changes how it plays.
///
/// A file keeps only [plain text](plain_text), within the [`limits`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// When it was played, in milliseconds since 1970 began in UTC.
    pub played_at: u64,
    /// A random number. With `played_at`, it names the game from its first piece.
    pub id: u64,
    /// The name of its mode.
    pub mode: String,
    /// The mode's options, as a link has them.
    pub options: BTreeMap<String, String>,
    /// Whether it was played with undo, hints or other help.
    pub assisted: bool,
    /// Who played each board.
    pub seats: Vec<Seat>,
}

impl Player {
    /// What [`Player::Bot`] holds for a bot that is not built in. Its seat has its name.
    pub const PROGRAM: &str = "program";
}

impl Note {
    /// This note as a file of `boards` boards keeps it.
    pub(super) fn cleaned(&self, boards: usize) -> Self {
        let mut options = BTreeMap::new();
        for (key, value) in self.options.iter().take(limits::OPTIONS) {
            options.insert(plain_text(key, limits::NAME), plain_text(value, limits::OPTION));
        }
        let mut seats: Vec<Seat> = self.seats.iter().map(Seat::cleaned).collect();
        seats.resize(boards, Seat::default());
        Self { mode: plain_text(&self.mode, limits::NAME), options, seats, ..*self }
    }
}

impl Seat {
    fn cleaned(&self) -> Self {
        let player = match &self.player {
            Player::Bot(name) => Player::Bot(plain_text(name, limits::NAME)),
            person => person.clone(),
        };
        Self { name: plain_text(&self.name, limits::NAME), player }
    }
}

/// The first `most` characters of `text`, without any that could command a terminal, break a
/// line or reverse the words that follow.
///
/// ```
/// use linefall_engine::replay::plain_text;
///
/// assert_eq!(plain_text("Zoë\u{1b}[2J\n", 40), "Zoë[2J");
/// ```
pub fn plain_text(text: &str, most: usize) -> String {
    let is_layout = |c: char| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().filter(|&c| !c.is_control() && !is_layout(c)).take(most).collect()
}
