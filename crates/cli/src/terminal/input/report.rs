//! What a terminal tells the game.

use linefall_app::{Key, Stroke};

/// One thing that the terminal has said.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Key(KeyReport),
    /// Text that was pasted, with each line ending in `\n`.
    Paste(String),
    /// A paste that was refused for its size.
    PasteTooLong,
    /// Ctrl+C.
    Interrupt,
    FocusLost,
    FocusGained,
    Resized,
    /// Whether every key's release will be reported.
    Releases(bool),
    /// The device attributes. Whatever was asked before them has been answered.
    Attributes,
}

/// A key, and what happened to it.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyReport {
    /// Its place on the keyboard, named as a browser would: `KeyZ`, `Digit1`, `ArrowLeft`.
    pub code: String,
    /// The Latin letter, digit or sign on it, by which shortcuts go.
    pub letter: Option<char>,
    /// What it types in a text field. On a Russian layout, `KeyE` has the letter `e` and types `у`.
    pub text: Option<char>,
    pub stroke: Stroke,
    pub control: bool,
    pub shift: bool,
}

impl KeyReport {
    /// A tap of a key that types nothing.
    pub fn named(code: impl Into<String>) -> Self {
        Self {
            code: code.into(),
            letter: None,
            text: None,
            stroke: Stroke::Tap,
            control: false,
            shift: false,
        }
    }

    /// The key as the app knows it.
    pub fn for_app(&self) -> Key {
        Key { code: self.code.clone(), letter: self.letter, control: self.control }
    }

    /// The report of this key. Ctrl+C has one of its own.
    pub fn into_report(self) -> Report {
        let is_c = matches!(self.letter, Some('c' | 'C'));
        if self.control && is_c && self.stroke != Stroke::Up {
            Report::Interrupt
        } else {
            Report::Key(self)
        }
    }
}
