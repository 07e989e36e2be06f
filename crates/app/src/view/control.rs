//! Buttons, small and large.

use linefall_engine::Rgb;

use super::{Action, Marks, Picture};

/// A button. Pressing it sends [`HostEvent::Press`](crate::HostEvent::Press).
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// What it says.
    pub label: String,
    /// What it does.
    pub action: Action,
    /// A key that presses it. The app watches for that key itself.
    pub shortcut: Option<Shortcut>,
    /// A picture that may stand beside the label or, where room is short, in its place.
    pub icon: Option<Icon>,
    /// Whether it is the likeliest choice, which takes the focus.
    pub primary: bool,
    /// Whether it is on, if it is a tab or one of a set.
    pub chosen: Option<bool>,
    /// A colour that it stands for.
    pub swatch: Option<Rgb>,
}

impl Control {
    pub(crate) fn new(label: impl Into<String>, action: impl Into<Action>) -> Self {
        Self {
            label: label.into(),
            action: action.into(),
            shortcut: None,
            icon: None,
            primary: false,
            chosen: None,
            swatch: None,
        }
    }

    /// Gives it the key that types `letter`. H, J, K and L move the focus in a terminal.
    pub(crate) fn letter(self, letter: char) -> Self {
        debug_assert!(!"HJKL".contains(letter));
        self.shortcut(Some(Shortcut::letter(letter)))
    }

    pub(crate) fn escape(self) -> Self {
        self.shortcut(Some(Shortcut::key("Escape", "Esc")))
    }

    pub(crate) fn shortcut(self, shortcut: Option<Shortcut>) -> Self {
        Self { shortcut, ..self }
    }

    pub(crate) fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub(crate) fn primary(self) -> Self {
        Self { primary: true, ..self }
    }

    pub(crate) fn chosen(self, chosen: bool) -> Self {
        Self { chosen: Some(chosen), ..self }
    }
}

/// A key that presses a control.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// What is printed on the key.
    pub label: String,
    pub(crate) trigger: Trigger,
}

/// How the key of a shortcut is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// By what it types, as a capital.
    Letter(char),
    /// By its place. Any of these codes will do.
    Codes(Vec<String>),
}

impl Shortcut {
    pub(crate) fn letter(letter: char) -> Self {
        Self { label: letter.into(), trigger: Trigger::Letter(letter) }
    }

    pub(crate) fn key(code: &str, label: &str) -> Self {
        Self { label: label.into(), trigger: Trigger::Codes(vec![code.into()]) }
    }
}

/// Small pictures for controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a picture of its name")]
pub enum Icon {
    Back,
    Close,
    Play,
    Pause,
    Restart,
    Previous,
    Next,
    Undo,
    Redo,
    Hint,
    Watch,
    Review,
    Share,
    Delete,
    Modes,
    Rulesets,
    Online,
    Lab,
    Records,
    Settings,
}

/// A large button that describes itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// Its title and action.
    pub control: Control,
    /// What it is, in a line.
    pub about: String,
    /// What its artwork should show.
    pub art: Option<Art>,
    /// A board to show in place of artwork, in its ruleset's own look.
    pub picture: Option<Picture>,
    /// The player's best, such as `1:02.350`.
    pub best: Option<String>,
    /// The medal that the player has, and the next.
    pub marks: Option<Marks>,
}

impl Card {
    pub(crate) fn new(control: Control, about: impl Into<String>) -> Self {
        Self { control, about: about.into(), art: None, picture: None, best: None, marks: None }
    }

    pub(crate) fn art(self, art: Art) -> Self {
        Self { art: Some(art), ..self }
    }
}

/// The subjects of cards' artwork.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each is the mode or screen of its name")]
pub enum Art {
    Marathon,
    Endless,
    Sprint,
    Ultra,
    Dig,
    Survival,
    Daily,
    Zen,
    Practice,
    Versus,
    Bot,
    Learn,
    Puzzles,
    Openers,
    Habits,
    Lab,
}
