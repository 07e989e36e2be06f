//! A page of the guide: prose, listings and live boards.

use linefall_engine::{Cell, Rgb};

use super::{Control, Edit, Tone};

/// The guide's first page, or one chapter.
#[derive(Clone, Debug, PartialEq)]
pub struct Guide {
    /// Such as `Chapter 3 of 15`.
    pub place: Option<String>,
    /// What it holds, in order.
    pub parts: Vec<GuidePart>,
    /// The ways to the next chapter and to the others.
    pub onward: Vec<Control>,
}

impl Guide {
    /// Its controls, in reading order.
    pub fn controls(&self) -> Vec<&Control> {
        let mut controls = Vec::new();
        for part in &self.parts {
            match part {
                GuidePart::Contents(all) => controls.extend(all.iter().map(|it| &it.control)),
                GuidePart::Live(board) => controls.extend(board.controls()),
                _ => {}
            }
        }
        controls.extend(&self.onward);
        controls
    }
}

/// One part of a page of the guide.
#[derive(Clone, Debug, PartialEq)]
pub enum GuidePart {
    /// A heading.
    Heading(&'static str),
    /// A paragraph.
    Paragraph(Vec<Span>),
    /// A list.
    List {
        /// Whether its items have numbers.
        is_numbered: bool,
        /// Its items.
        items: Vec<Vec<Span>>,
    },
    /// Rows of cells. The first row is the heading.
    Table(Vec<Vec<Vec<Span>>>),
    /// Code.
    Listing(Listing),
    /// The chapters.
    Contents(Vec<ChapterLink>),
    /// A live board or an exercise.
    Live(Box<LiveBoard>),
}

/// Words in one style.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// The words.
    pub text: &'static str,
    /// Their style.
    pub style: SpanStyle,
    /// The address of the chapter that they refer to.
    pub link: Option<String>,
}

/// The style of a [`Span`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanStyle {
    /// Ordinary words.
    Plain,
    /// Bold.
    Strong,
    /// A new term.
    Emphasis,
    /// A name or a value from a program.
    Code,
}

/// Lines of code, or any text whose columns must line up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    /// What it is written in.
    pub language: Language,
    /// The file that it is from; may be empty.
    pub caption: &'static str,
    /// Its lines.
    pub code: &'static str,
    /// Whether it is Linefall's own source.
    pub is_source: bool,
    /// Which of its lines is running, from 0.
    pub running: Option<usize>,
}

/// What a [`Listing`] is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// The reader's language.
    JavaScript,
    /// Linefall's.
    Rust,
    /// Anything else.
    Text,
}

/// One line of the table of contents.
#[derive(Clone, Debug, PartialEq)]
pub struct ChapterLink {
    /// Its title, which opens it.
    pub control: Control,
    /// What it explains.
    pub about: &'static str,
    /// Whether the reader has done its exercise.
    pub is_done: bool,
}

/// A small board on the real engine, and the source that it runs.
#[derive(Clone, Debug, PartialEq)]
pub struct LiveBoard {
    /// Whether the page checks what the reader does.
    pub is_exercise: bool,
    /// What to try.
    pub prompt: Vec<Span>,
    /// The board, at the step that is showing.
    pub diagram: Diagram,
    /// Makes the action for a pointer that is down on the diagram, if its piece can be dragged.
    pub drag: Option<Edit<DiagramPoint>>,
    /// Buttons that do something on the board.
    pub keys: Vec<Control>,
    /// What happened in this step, in a sentence or two.
    pub says: String,
    /// How that should strike the reader. A solved exercise is [`Tone::Good`].
    pub tone: Tone,
    /// The variables that matter in this step, such as `read = 2, write = 1`; may be empty.
    pub values: String,
    /// Such as `Step 2 of 7`; empty if there is nothing to step through.
    pub progress: String,
    /// Buttons that step, start again, or show an answer.
    pub steps: Vec<Control>,
    /// The functions that it steps through.
    pub sources: Vec<Listing>,
}

impl LiveBoard {
    /// Its controls, in reading order.
    pub fn controls(&self) -> impl Iterator<Item = &Control> {
        self.keys.iter().chain(&self.steps)
    }
}

/// A drawing on a grid. As on a board, rows count upwards.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagram {
    /// Its bottom-left cell.
    pub from: Cell,
    /// Its top-right cell.
    pub to: Cell,
    /// A cell's width, in hundredths of its height.
    pub cell_width: u16,
    /// The colour behind it, in every theme.
    pub background: Rgb,
    /// The colour of its labels and its dotted lines.
    pub ink: Rgb,
    /// What is on it, back to front.
    pub cells: Vec<DiagramCell>,
    /// Words and numbers on it.
    pub labels: Vec<DiagramLabel>,
}

/// One square of a [`Diagram`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DiagramCell {
    /// Where it is.
    pub cell: Cell,
    /// How far it is below that, from 0 up to 1.
    pub lowered: f32,
    /// What it stands for.
    pub paint: Paint,
}

/// What a [`DiagramCell`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// An empty cell of this colour.
    Empty(Rgb),
    /// A wall, the floor or the ceiling.
    Border(Rgb),
    /// A block that has landed.
    Block(Rgb),
    /// A block of the falling piece.
    Piece(Rgb),
    /// A block that is not in use.
    Faded(Rgb),
    /// A white bar over a full row.
    Bar,
    /// A cell of a piece's grid.
    Grid,
    /// Where the reader or the bot should put the piece.
    Target,
    /// A cell of a place that is being tried.
    Tried,
    /// The cell that the running line is about.
    Current,
    /// The cell that refused a move.
    Blocker,
}

/// Words that start in one cell of a [`Diagram`]. A cell has room for two letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiagramLabel {
    /// Where they start.
    pub cell: Cell,
    /// The words.
    pub text: String,
}

/// A place on a [`Diagram`], in cells. The bottom-left corner of cell (0, 0) is (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DiagramPoint {
    /// To the right.
    pub x: f32,
    /// Upwards.
    pub y: f32,
}
