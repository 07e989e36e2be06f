//! The general parts that forms, panels and dialogs are made of.

use linefall_engine::Rgb;

use super::{Achievement, Action, Card, Control, Entry, Figure, GestureHint, Listing, Picture};

/// One part of a page.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// A heading.
    Heading(String),
    /// A paragraph.
    Text(String, Tone),
    /// Text for the player to select and copy by hand, such as a link. It may be very long.
    Selectable(String),
    /// Lines of code.
    Listing(Listing),
    /// Buttons side by side.
    Buttons(Vec<Control>),
    /// Buttons one above another.
    Menu(Vec<Control>),
    /// Buttons of which one is chosen.
    Tabs(Vec<Control>),
    /// Large buttons that describe themselves.
    Cards(Vec<Card>),
    /// A value that can be changed.
    Entry(Entry),
    /// Cells to switch on and off, for drawing a piece.
    Grid(CellGrid),
    /// Labelled numbers.
    Figures(Vec<Figure>),
    /// A chart.
    Chart(Chart),
    /// A table.
    Table(Table),
    /// Small boards or pieces side by side.
    Pictures(Vec<Captioned>),
    /// How far along something is.
    Meter(Meter),
    /// What each gesture does.
    Gestures(Vec<GestureHint>),
    /// Achievements, earned or not.
    Achievements(Vec<Achievement>),
}

impl Block {
    /// The controls in it.
    pub fn controls(&self) -> Vec<&Control> {
        match self {
            Self::Buttons(all) | Self::Menu(all) | Self::Tabs(all) => all.iter().collect(),
            Self::Cards(cards) => cards.iter().map(|card| &card.control).collect(),
            Self::Table(table) => table.rows.iter().flat_map(|row| &row.controls).collect(),
            Self::Achievements(all) => all.iter().filter_map(|it| it.attempt.as_ref()).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn heading(text: impl Into<String>) -> Self {
        Self::Heading(text.into())
    }

    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into(), Tone::Plain)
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

/// A square of cells that can be switched on and off.
#[derive(Clone, Debug, PartialEq)]
pub struct CellGrid {
    /// What it draws.
    pub label: String,
    /// The colour of a filled cell.
    pub colour: Rgb,
    /// Its rows, top first. There are at most five, of as many cells.
    pub rows: Vec<Vec<GridCell>>,
}

/// One cell of a [`CellGrid`].
#[derive(Clone, Debug, PartialEq)]
pub struct GridCell {
    /// Whether it is filled.
    pub filled: bool,
    /// Flips it.
    pub toggle: Action,
}

/// A picture, with words under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Captioned {
    /// The words.
    pub caption: String,
    /// The picture.
    pub picture: Picture,
}

/// How far along something is.
#[derive(Clone, Debug, PartialEq)]
pub struct Meter {
    /// What it measures, and where that stands.
    pub label: String,
    /// From 0 to 1.
    pub done: f32,
}

/// A line or bar chart of at most 200 values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// Heights from 0 to 1, left to right.
    pub values: Vec<f32>,
    /// A caption for each value, which makes it a bar chart. A line chart has none.
    pub bars: Vec<String>,
    /// What a height of 0 stands for.
    pub bottom: String,
    /// What a height of 1 stands for.
    pub top: String,
    /// Values to point out.
    pub marks: Vec<ChartMark>,
}

/// A value of a chart that is pointed out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChartMark {
    /// Its place among the values.
    pub index: usize,
    /// A number or a short word.
    pub label: String,
}

/// Rows of words, each of which may end in buttons.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// Its columns.
    pub columns: Vec<Column>,
    /// Its rows.
    pub rows: Vec<Row>,
}

/// The heading of a table's column.
pub type Column = &'static str;

/// A row of a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// Its words, one for each column.
    pub cells: Vec<String>,
    /// How to show them.
    pub tone: Tone,
    /// Buttons at its end.
    pub controls: Vec<Control>,
}
