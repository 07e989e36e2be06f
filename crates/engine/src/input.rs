//! What reaches a game from outside.

use serde::{Deserialize, Serialize};

/// A game button. One that a ruleset lacks does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&'static str")]
pub enum Button {
    /// Moves a column to the left.
    Left,
    /// Moves a column to the right.
    Right,
    /// Falls faster.
    SoftDrop,
    /// Drops all the way and locks.
    HardDrop,
    /// Rotates to the next picture.
    Clockwise,
    /// Rotates to the previous picture.
    CounterClockwise,
    /// Rotates half way round.
    Half,
    /// Swaps with the held piece.
    Hold,
    /// The console's Start button, which stops play but not its generator.
    Pause,
    /// Slides to the left as far as the piece goes.
    LeftWall,
    /// Slides to the right as far as the piece goes.
    RightWall,
}

impl Button {
    /// Every button. Replays store a button's place in this list.
    pub const ALL: [Self; 11] = [
        Self::Left,
        Self::Right,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Clockwise,
        Self::CounterClockwise,
        Self::Half,
        Self::Hold,
        Self::Pause,
        Self::LeftWall,
        Self::RightWall,
    ];

    /// The button's name in scenarios and settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::SoftDrop => "soft_drop",
            Self::HardDrop => "hard_drop",
            Self::Clockwise => "cw",
            Self::CounterClockwise => "ccw",
            Self::Half => "half",
            Self::Hold => "hold",
            Self::Pause => "pause",
            Self::LeftWall => "left_wall",
            Self::RightWall => "right_wall",
        }
    }

    /// The button's bit in a set.
    fn bit(self) -> u16 {
        1 << self as u16
    }
}

impl From<Button> for &'static str {
    fn from(button: Button) -> Self {
        button.name()
    }
}

impl TryFrom<String> for Button {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|button| name.eq_ignore_ascii_case(button.name()));
        found.ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            format!("{name:?} is not a button; the buttons are {names}")
        })
    }
}

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u16);

impl Buttons {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether `button` is in the set.
    pub fn has(self, button: Button) -> bool {
        self.0 & button.bit() != 0
    }

    /// The set with `button` added.
    pub fn with(self, button: Button) -> Self {
        Self(self.0 | button.bit())
    }

    /// The set with `button` removed.
    pub fn without(self, button: Button) -> Self {
        Self(self.0 & !button.bit())
    }

    /// The buttons, in the order of [`Button::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::ALL.into_iter().filter(move |&button| self.has(button))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, Self::with)
    }
}

/// One thing that happens to a game. People, bots and replays all use this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// A button goes down. Nothing happens if it already is.
    Press(Button),
    /// A button comes up.
    Release(Button),
    /// An opponent sends this many rows.
    Garbage(u8),
}
