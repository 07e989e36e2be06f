//! The parts of a form.

use super::{Action, Edit};

/// A value that can be changed. Changing it sends [`HostEvent::Change`](crate::HostEvent::Change).
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Its name, which no other entry on the page has.
    pub label: String,
    /// What it does; may be empty.
    pub help: String,
    /// What is wrong with its value. Keep this in view while the player types.
    pub error: Option<String>,
    /// What Enter presses in its line of text, where a front end has no other use for that key.
    pub submit: Option<Action>,
    /// Its kind and value.
    pub widget: Widget,
}

impl Entry {
    pub(crate) fn new(label: impl Into<String>, widget: Widget) -> Self {
        Self { label: label.into(), help: String::new(), error: None, submit: None, widget }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(crate) fn error(self, error: Option<String>) -> Self {
        Self { error, ..self }
    }
}

/// The kind and value of an [`Entry`].
#[derive(Clone, Debug, PartialEq)]
pub enum Widget {
    /// On or off.
    Switch {
        /// Whether it is on.
        on: bool,
        /// Flips it.
        toggle: Action,
    },
    /// A number in a range.
    Slider(Slider),
    /// One of a list.
    List(Vec<Choice>),
    /// A line of text. The app keeps exactly what is typed.
    Line {
        /// The text.
        text: String,
        /// Makes the action for new text.
        edit: Edit<String>,
    },
    /// A file's text. The app keeps exactly what is typed.
    Code {
        /// The text.
        text: String,
        /// The line of its first error, from 1.
        wrong_line: Option<usize>,
        /// Makes the action for new text.
        edit: Edit<String>,
    },
}

/// A number in a range.
#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    /// Where it stands.
    pub value: i64,
    /// The least that it can be.
    pub least: i64,
    /// The most that it can be.
    pub most: i64,
    /// How far one press of an arrow moves it.
    pub step: i64,
    /// The value in words, with its unit.
    pub text: String,
    /// Places along it to mark.
    pub ticks: Vec<Tick>,
    /// Makes the action for a new value.
    pub edit: Edit<i64>,
}

impl Slider {
    pub(crate) fn new(value: i64, range: std::ops::RangeInclusive<i64>, edit: Edit<i64>) -> Self {
        Self {
            value,
            least: *range.start(),
            most: *range.end(),
            step: 1,
            text: value.to_string(),
            ticks: Vec::new(),
            edit,
        }
    }
}

/// A mark along a slider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tick {
    /// The slider's value there.
    pub at: i64,
    /// How tall it is, from 1 to 4.
    pub weight: u8,
}

/// One item of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// What it says.
    pub label: String,
    /// Whether it is the one that is chosen.
    pub chosen: bool,
    /// Chooses it.
    pub action: Action,
}

impl Choice {
    pub(crate) fn new(label: impl Into<String>, chosen: bool, action: impl Into<Action>) -> Self {
        Self { label: label.into(), chosen, action: action.into() }
    }
}
