//! The parts that pages, panels and dialogs are made of.

use linefall_engine::Rgb;

use super::Picture;
use crate::Action;

/// One part of a page.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// A heading.
    Heading(String),
    /// A paragraph.
    Text(String, Tone),
    /// One large button, with a line below its label.
    Hero(Control, String),
    /// Buttons side by side.
    Buttons(Vec<Control>),
    /// Buttons one above another.
    Menu(Vec<Control>),
    /// Buttons of which one is chosen.
    Tabs(Vec<Control>),
    /// Large buttons that describe themselves.
    Cards(Vec<Card>),
    /// A value that can be changed.
    Field(Field),
    /// Labelled numbers.
    Figures(Vec<Figure>),
    /// A chart.
    Chart(Chart),
    /// Column headings, and rows.
    Table(Vec<&'static str>, Vec<Row>),
    /// Small boards or pieces side by side, each with a caption.
    Pictures(Vec<(String, Picture)>),
    /// A label, and how far along something is, from 0 to 1.
    Progress(String, f32),
}

impl Block {
    /// The controls in it.
    pub fn controls(&self) -> Vec<&Control> {
        match self {
            Self::Hero(control, _) => vec![control],
            Self::Buttons(all) | Self::Menu(all) | Self::Tabs(all) => all.iter().collect(),
            Self::Cards(cards) => cards.iter().map(|card| &card.control).collect(),
            Self::Table(_, rows) => rows.iter().flat_map(|row| &row.controls).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn heading(text: impl Into<String>) -> Self {
        Self::Heading(text.into())
    }

    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into(), Tone::Plain)
    }

    pub(crate) fn field(label: &str, input: Input, action: impl Into<Action>) -> Self {
        Self::Field(Field {
            label: label.into(),
            help: String::new(),
            input,
            action: action.into(),
        })
    }

    pub(crate) fn aside(text: impl Into<String>) -> Self {
        Self::Text(text.into(), Tone::Quiet)
    }
}

/// How words or a number should strike the reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    /// As usual.
    #[default]
    Plain,
    /// Less important.
    Quiet,
    /// What matters most here.
    Strong,
    /// Good news.
    Good,
    /// Bad news, or an error.
    Bad,
}

/// A button. Pressing it sends [`Event::Press`](crate::Event::Press).
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// What it says.
    pub label: String,
    /// What it does.
    pub action: Action,
    /// The label of a key that presses it. The app watches for that key itself.
    pub key: Option<String>,
    /// Whether it is the likeliest choice, which takes the focus.
    pub primary: bool,
    /// Whether it is on, if it is a tab or a switch.
    pub chosen: Option<bool>,
    /// A colour that it stands for.
    pub swatch: Option<Rgb>,
}

impl Control {
    pub(crate) fn new(label: impl Into<String>, action: impl Into<Action>) -> Self {
        let (label, action) = (label.into(), action.into());
        Self { label, action, key: None, primary: false, chosen: None, swatch: None }
    }

    pub(crate) fn key(self, key: &str) -> Self {
        Self { key: Some(key.into()).filter(|_| !key.is_empty()), ..self }
    }

    pub(crate) fn primary(self) -> Self {
        Self { primary: true, ..self }
    }

    pub(crate) fn chosen(self, chosen: bool) -> Self {
        Self { chosen: Some(chosen), ..self }
    }
}

/// A large button.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// Its title and action.
    pub control: Control,
    /// What it is, in a line.
    pub about: String,
    /// A few words in a corner, such as the player's best.
    pub badge: Option<String>,
    /// A decoration.
    pub picture: Option<Picture>,
}

impl Card {
    pub(crate) fn new(title: &str, about: &str, action: impl Into<Action>) -> Self {
        Self {
            control: Control::new(title, action),
            about: about.into(),
            badge: None,
            picture: None,
        }
    }
}

/// A value that can be changed. Changing it sends [`Event::Set`](crate::Event::Set).
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its name.
    pub label: String,
    /// What it does; may be empty.
    pub help: String,
    /// Its kind and value.
    pub input: Input,
    /// What to send with the new value.
    pub action: Action,
}

/// The kind and value of a [`Field`].
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// On or off. It takes a `Bool`.
    Switch(bool),
    /// A `Number` in a range.
    Slider {
        /// Where it stands.
        value: i64,
        /// The least and the most.
        range: (i64, i64),
        /// How far one press of an arrow moves it.
        step: i64,
        /// The value in words, with its unit.
        text: String,
        /// Places along it to mark, each with a weight from 1 to 4.
        marks: Vec<(i64, u8)>,
    },
    /// One of these, by its place as a `Number`.
    Choice(Vec<String>, usize),
    /// A line of `Text`. Browsers alone are given one.
    Line(String),
    /// A file's `Text`, and the line of its first error, from 1. Browsers alone are given one.
    Code(String, Option<usize>),
}

/// A labelled number.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// What it measures, in at most 12 characters beside a board.
    pub label: String,
    /// The number, as text.
    pub value: String,
    /// How to show it.
    pub tone: Tone,
}

impl Figure {
    pub(crate) fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), tone: Tone::Plain }
    }

    pub(crate) fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}

/// A line or bar chart of at most 200 values.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// Heights from 0 to 1, left to right.
    pub values: Vec<f32>,
    /// A caption for each value, which makes it a bar chart. A line chart has none.
    pub bars: Vec<String>,
    /// What heights 0 and 1 stand for.
    pub scale: [String; 2],
    /// Values to mark, by place, each with a short label.
    pub marks: Vec<(usize, String)>,
}

/// A row of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Its words, one for each column.
    pub cells: Vec<String>,
    /// How to show them.
    pub tone: Tone,
    /// Buttons at its end.
    pub controls: Vec<Control>,
}
