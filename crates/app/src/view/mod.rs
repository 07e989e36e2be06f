//! What a front end shows. It gives meaning, not pixels.
//!
//! A screen is a [`Stage`] of boards, a page of [`Block`]s, or both side by side, and may have a
//! dialog over it. The front end lays these out, and moves the focus among their controls.

mod blocks;
mod stage;

pub use blocks::{Block, Card, Chart, Control, Field, Figure, Input, Row, Tone};
pub use stage::{
    Callout, Flourish, KeyHint, Picture, Role, Seat, Skin, Square, Stage, TouchButton, Well,
};

/// One whole screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// Names the screen and its dialog. When it changes, the focus goes to the primary control,
    /// or else to the first.
    pub name: &'static str,
    /// The fragment of a URL that leads here, from its `#`.
    pub route: String,
    /// The heading. The home screen has none, and shows the game's mark.
    pub title: Option<String>,
    /// Controls beside the heading, such as Back or Pause. Each has a key.
    pub bar: Vec<Control>,
    /// The boards.
    pub stage: Option<Stage>,
    /// The page, or the panel beside the stage.
    pub blocks: Vec<Block>,
    /// A dialog over the rest, unless it is empty. Its first block is a [`Block::Heading`].
    pub dialog: Vec<Block>,
    /// Things that the player must be told. Pressing one, or its key, puts it away.
    pub notices: Vec<Control>,
    /// A lasting warning, such as that nothing is being saved.
    pub warning: Option<String>,
    /// What a screen reader should say now.
    pub announcement: String,
    /// Whether the keys are steering a piece, so that no control should take the focus by itself.
    pub playing: bool,
    /// The player's choices of look and sound.
    pub style: Style,
}

impl View {
    /// The controls that can be pressed now: the dialog's if there is one, else all the others.
    pub fn controls(&self) -> impl Iterator<Item = &Control> {
        let (bar, blocks) = match self.dialog.is_empty() {
            true => (&self.bar[..], &self.blocks),
            false => (&[][..], &self.dialog),
        };
        blocks.iter().flat_map(Block::controls).chain(bar).chain(&self.notices)
    }
}

/// The colours of everything but the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// Follows the system, or keeps the terminal's own background.
    #[default]
    Auto,
    /// Light on deep blue.
    Dark,
    /// Dark on paper.
    Light,
    /// Warm light on brown.
    Ember,
}

/// The player's choices that a front end carries out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// The theme.
    pub theme: Theme,
    /// Whether things should keep still.
    pub reduced_motion: bool,
    /// Whether a terminal should write ASCII alone.
    pub ascii: bool,
    /// Whether touch controls are mirrored for the left hand.
    pub left_handed: bool,
    /// The volume of effects, from 0 to 100.
    pub effects_volume: u8,
    /// The volume of the ambient loop, from 0 to 100.
    pub music_volume: u8,
    /// Whether the ambient loop should be playing.
    pub music: bool,
}
