//! What reaches a game from outside.

use serde::{Deserialize, Serialize};

use crate::Placing;

/// A game button. One that a ruleset lacks does nothing.
///
/// ```
/// # use linefall_engine::Button;
/// assert_eq!(Button::try_from("hard_drop".to_owned()), Ok(Button::HardDrop));
/// ```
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
    ///
    /// ```
    /// # use linefall_engine::Button;
    /// assert_eq!(Button::Clockwise.name(), "cw");
    /// ```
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
///
/// ```
/// # use linefall_engine::{Button, Buttons};
/// let both = Buttons::from_iter([Button::Left, Button::Right]);
/// assert_eq!(both.iter().count(), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u16);

impl Buttons {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether `button` is in the set.
    ///
    /// ```
    /// # use linefall_engine::{Button, Rules};
    /// assert!(!Rules::builtin("nes")?.buttons().has(Button::Hold));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn has(self, button: Button) -> bool {
        self.0 & button.bit() != 0
    }

    /// The set with `button` added.
    ///
    /// ```
    /// # use linefall_engine::{Button, Buttons};
    /// assert!(Buttons::NONE.with(Button::Left).has(Button::Left));
    /// ```
    pub fn with(self, button: Button) -> Self {
        Self(self.0 | button.bit())
    }

    /// The set with `button` removed.
    ///
    /// ```
    /// # use linefall_engine::{Button, Buttons};
    /// assert_eq!(Buttons::NONE.with(Button::Left).without(Button::Left), Buttons::NONE);
    /// ```
    pub fn without(self, button: Button) -> Self {
        Self(self.0 & !button.bit())
    }

    /// The buttons, in the order of [`Button::ALL`].
    ///
    /// ```
    /// # use linefall_engine::{Button, Rules};
    /// let names = Rules::builtin("flash")?.buttons().iter().map(Button::name);
    /// assert!(names.eq(["left", "right", "soft_drop", "cw"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
///
/// ```
/// # use linefall_engine::{Button, Buttons, Game, Input, Log, Rules, Setup, Time};
/// let rules = Rules::builtin("modern")?;
/// let mut game = Game::new(&rules, &Setup::default())?;
/// let mut log = Log::new();
/// game.apply(Time::ZERO, Input::Press(Button::Left), &mut log);
/// game.apply(Time::from_millis(80), Input::Release(Button::Left), &mut log);
/// assert_eq!(game.buttons_down(), Buttons::NONE);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// A button goes down. Nothing happens if it already is.
    Press(Button),
    /// A button comes up.
    Release(Button),
    /// An opponent sends this many rows.
    Garbage(u8),
    /// A piece is put in its place. Only a game [in turns](crate::Setup::in_turns) takes this.
    Place(Placing),
}
