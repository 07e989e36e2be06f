//! The keys that move the focus.

use linefall_app::{Direction, Stroke};

use crate::terminal::input::KeyReport;

/// What a key asks of the focus.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Toward(Direction),
    Next,
    Previous,
    First,
    Last,
    PageUp,
    PageDown,
    Press,
}

impl Move {
    pub fn of(key: &KeyReport) -> Option<Self> {
        if key.control {
            return None;
        }
        let letter = key.letter.map(|letter| letter.to_ascii_lowercase());
        let wanted = match (key.code.as_str(), letter) {
            ("ArrowLeft", _) | (_, Some('h')) => Self::Toward(Direction::Left),
            ("ArrowDown", _) | (_, Some('j')) => Self::Toward(Direction::Down),
            ("ArrowUp", _) | (_, Some('k')) => Self::Toward(Direction::Up),
            ("ArrowRight", _) | (_, Some('l')) => Self::Toward(Direction::Right),
            ("Tab", _) if key.shift => Self::Previous,
            ("Tab", _) => Self::Next,
            ("Home", _) => Self::First,
            ("End", _) => Self::Last,
            ("PageUp", _) => Self::PageUp,
            ("PageDown", _) => Self::PageDown,
            // A held key would press a button of each screen that it opened.
            ("Enter" | "NumpadEnter" | "Space", _) if key.stroke != Stroke::Repeat => Self::Press,
            _ => return None,
        };
        Some(wanted)
    }
}
