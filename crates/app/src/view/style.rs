//! The player's choices that a front end carries out.

/// The colours of everything but the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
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

/// The player's choices of look and sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// The theme.
    pub theme: Theme,
    /// Whether things should keep still.
    pub reduced_motion: bool,
    /// Whether a terminal should write ASCII alone.
    pub ascii: bool,
    /// Whether the player is using a touch screen, and so has no use for keys' labels.
    pub touch: bool,
    /// Whether touch controls are mirrored for the left hand.
    pub left_handed: bool,
    /// Whether a phone may vibrate.
    pub vibration: bool,
    /// The volume of effects, from 0 to 100.
    pub effects_volume: u8,
    /// The volume of the music, from 0 to 100.
    pub music_volume: u8,
}

/// The three tunes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tune {
    /// Bright and steady, for a long game.
    #[default]
    Daybreak,
    /// Quick and driving, for a race or a fight.
    Rapids,
    /// Slow and calm, for Zen and practice.
    Nightfall,
}

/// What should be playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music {
    /// Which tune.
    pub tune: Tune,
    /// How many layers the game's progress has added, from 0 to 3.
    pub layers: u8,
    /// Whether the stack is near the top, which adds a layer of its own.
    pub danger: bool,
}
