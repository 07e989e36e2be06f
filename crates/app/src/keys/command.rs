//! The things that a key can be bound to.

use linefall_engine::Button;

/// What a bound key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Command {
    /// Presses one of the game's own buttons.
    Game(Button),
    Restart,
    Pause,
    Undo,
    Redo,
    Hint,
    /// Hides or shows the next piece, as the console's Select button did.
    Preview,
}

impl Command {
    /// Its name in the settings file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Game(button) => button.name(),
            Self::Restart => "restart",
            Self::Pause => "pause",
            Self::Undo => "undo",
            Self::Redo => "redo",
            Self::Hint => "hint",
            Self::Preview => "preview",
        }
    }

    /// Its name on screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::Game(Button::Left) => "Left",
            Self::Game(Button::Right) => "Right",
            Self::Game(Button::LeftWall) => "To left wall",
            Self::Game(Button::RightWall) => "To right wall",
            Self::Game(Button::SoftDrop) => "Soft drop",
            Self::Game(Button::HardDrop) => "Hard drop",
            Self::Game(Button::Clockwise) => "Rotate",
            Self::Game(Button::CounterClockwise) => "Rotate back",
            Self::Game(Button::Half) => "Rotate 180",
            Self::Game(Button::Hold) => "Hold",
            Self::Game(Button::Pause) | Self::Pause => "Pause",
            Self::Restart => "Restart",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Hint => "Hint",
            Self::Preview => "Hide next",
        }
    }
}
