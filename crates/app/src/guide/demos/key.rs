//! The buttons under the live boards.

use linefall_engine::Button;

use super::layers::Layer;
use crate::view::DiagramPoint;

/// Something that the reader can do to a live board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Left,
    Right,
    Down,
    Up,
    Rotate,
    RotateBack,
    Land,
    NextPiece,
    /// Fills or empties the cell in this column.
    Column(i8),
    RemoveRows,
    /// Moves down by this many pixels, or up.
    Pixels(i8),
    Drag(DiagramPoint),
    /// Presses a button and keeps it down, or lets it go.
    Hold(Button),
    Frames(u8),
    /// Moves the clock on by this many milliseconds.
    Wait(u16),
    Paint(Layer),
    Deal,
    Guess(char),
    Replay,
    Choose,
}

impl Key {
    pub fn label(self) -> String {
        match self {
            Self::Left => "Left".into(),
            Self::Right => "Right".into(),
            Self::Down => "Down".into(),
            Self::Up => "Up".into(),
            Self::Rotate => "Rotate".into(),
            Self::RotateBack => "Rotate back".into(),
            Self::Land => "Land".into(),
            Self::NextPiece => "Next piece".into(),
            Self::Column(x) => format!("Column {x}"),
            Self::RemoveRows => "Remove the rows".into(),
            Self::Pixels(down @ 0..) => format!("Down {down} px"),
            Self::Pixels(down) => format!("Up {} px", -down),
            Self::Drag(_) => "Drag".into(),
            Self::Hold(Button::Left) => "Hold Left".into(),
            Self::Hold(Button::Right) => "Hold Right".into(),
            Self::Hold(Button::Clockwise) => "Hold Up".into(),
            Self::Hold(_) => "Hold Down".into(),
            Self::Frames(1) => "Run a frame".into(),
            Self::Frames(frames) => format!("Run {frames} frames"),
            Self::Wait(millis) => format!("+{millis} ms"),
            Self::Paint(layer) => format!("{layer:?}"),
            Self::Deal => "Deal".into(),
            Self::Guess(letter) => letter.into(),
            Self::Replay => "Replay".into(),
            Self::Choose => "Let the bot choose".into(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct KeyButton {
    pub key: Key,
    /// Whether it is on, if it is a switch.
    pub is_on: Option<bool>,
}

impl KeyButton {
    pub fn all(keys: &[Key]) -> Vec<Self> {
        keys.iter().map(|&key| Self { key, is_on: None }).collect()
    }
}
