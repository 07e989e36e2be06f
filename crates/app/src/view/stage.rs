//! Boards, and what stands beside them. Columns count from the left and rows from the floor.

use linefall_engine::{Button, Cell, Rgb};

use super::Figure;

/// The boards on screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stage {
    /// One or two. The player's is first.
    pub seats: Vec<Seat>,
    /// A word or number across the board, such as the countdown.
    pub banner: Option<String>,
    /// A sentence for the player, such as a lesson's next step.
    pub message: Option<String>,
    /// What the keys do. Where two people play, each one's begin with a hint of that seat's name.
    pub keys: Vec<KeyHint>,
    /// Buttons for a touch screen. They send [`Event::Button`](crate::Event::Button).
    pub touch: Vec<TouchButton>,
    /// Whether a pointer on the stage should send [`Event::Pointer`](crate::Event::Pointer).
    pub pointer: bool,
}

/// A key, and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyHint {
    /// The key's label, such as `Space` or `←`.
    pub key: String,
    /// What it does, in a word or two.
    pub does: String,
    /// Whether it is down now, in a replay.
    pub down: bool,
}

impl KeyHint {
    pub(crate) fn new(key: &str, does: &str) -> Self {
        Self { key: key.into(), does: does.into(), down: false }
    }
}

/// A game button on a touch screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TouchButton {
    /// Which.
    pub button: Button,
    /// Its name.
    pub label: &'static str,
}

/// One player's board and all that goes with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seat {
    /// Whose it is, when there are two.
    pub name: Option<String>,
    /// The board.
    pub well: Well,
    /// The hold box, if the rules have one. It may be empty.
    pub hold: Option<Picture>,
    /// The coming pieces.
    pub next: Vec<Picture>,
    /// How many of each piece have been dealt, where players expect to see it.
    pub dealt: Vec<(Picture, u32)>,
    /// The live figures, most important first.
    pub figures: Vec<Figure>,
    /// Praise for the last piece.
    pub callout: Option<Callout>,
}

/// Words of praise, shown for a moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Callout {
    /// Differs from the last one's, even if the words are the same.
    pub number: u32,
    /// The main words first, then any others. Each is at most 14 characters.
    pub lines: Vec<String>,
}

/// How a board's squares and background are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skin {
    /// Linefall's own, in the player's theme.
    #[default]
    Modern,
    /// Flat squares on [`Skin::background`], as in the Flash article.
    Flat,
    /// Tall tiles over a snowy peak under a violet sky, as in the JavaScript article.
    Snow,
    /// That article's test bench: tall tiles on blue.
    Bench,
    /// Square cells with a glint, on black.
    Console,
}

impl Skin {
    /// The colour of the fragments into which [`Skin::Snow`] rows burst.
    pub const LAVENDER: Rgb = Rgb::new(0xC0_AD_FF);

    /// The plain colour behind the squares, in every theme, if the skin has one.
    pub fn background(self) -> Option<Rgb> {
        match self {
            Self::Modern | Self::Snow => None,
            Self::Flat => Some(Rgb::new(0xDD_DD_DD)),
            Self::Bench => Some(Rgb::new(0x1F_3F_C8)),
            Self::Console => Some(Rgb::new(0)),
        }
    }

    /// A cell's width over its height.
    pub fn aspect(self) -> f32 {
        if matches!(self, Self::Snow | Self::Bench) { 23.0 / 30.0 } else { 1.0 }
    }
}

/// What a square stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// A block.
    #[default]
    Block,
    /// A block with a white centre, in [`Skin::Console`].
    Hollow,
    /// A block that is in the background, or cannot be used now.
    Faded,
    /// Where the piece would land.
    Ghost,
    /// Where the coach would put the piece.
    Hint,
    /// Part of the wall, floor or ceiling.
    Border,
    /// An empty cell of the piece's grid.
    Grid,
    /// A cell that the engine tested. It lies over whatever is there.
    Tested,
    /// The cell that refused a move. It lies over whatever is there.
    Blocker,
}

/// One cell of a board or picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    /// Its column.
    pub x: i8,
    /// Its row.
    pub y: i8,
    /// Its colour, in the player's palette.
    pub colour: Rgb,
    /// What it stands for.
    pub role: Role,
    /// Which of seven patterns it carries, if the player wants patterns.
    pub pattern: Option<u8>,
}

impl Square {
    pub(crate) fn tested(Cell { x, y }: Cell) -> Self {
        Self { x, y, colour: Rgb::new(0xFF_B9_38), role: Role::Tested, pattern: None }
    }

    pub(crate) fn blocker(Cell { x, y }: Cell) -> Self {
        Self { x, y, colour: Rgb::new(0xFF_3B_4E), role: Role::Blocker, pattern: None }
    }
}

/// A piece, or a small board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// How to draw it.
    pub skin: Skin,
    /// Its width in cells.
    pub columns: u8,
    /// Its height in cells.
    pub rows: u8,
    /// Whether it is a board, with a background, and not a piece by itself.
    pub framed: bool,
    /// What is in it, back to front.
    pub squares: Vec<Square>,
    /// What it shows, for those who cannot see it.
    pub label: String,
}

/// A board in play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Well {
    /// How to draw it.
    pub skin: Skin,
    /// The field's width.
    pub columns: u8,
    /// The field's height.
    pub rows: u8,
    /// How many rows above the field should be shown too, if there is room.
    pub sky: u8,
    /// Whether `stack` holds a ring of [`Role::Border`] squares, one cell outside the field.
    pub border: bool,
    /// The squares that change only when a piece lands or rows go.
    pub stack: Vec<Square>,
    /// Squares that lie over the stack and under the piece, such as the ghost.
    pub guides: Vec<Square>,
    /// The falling piece.
    pub piece: Vec<Square>,
    /// How far the piece is below its rows, from 0 up to 1.
    pub fall: f32,
    /// The inspector's squares, which lie over everything.
    pub probes: Vec<Square>,
    /// Rows that a white bar covers.
    pub bars: Vec<u8>,
    /// A number to write beside each row, from the floor up.
    pub row_counts: Vec<u8>,
    /// Junk rows that wait, and how many of them may enter now. `None` where none can come.
    pub incoming: Option<(u32, u32)>,
    /// Whether the stack is near the top.
    pub danger: bool,
    /// Effects, each with how far along it is, from 0 to 1.
    pub flourishes: Vec<(Flourish, f32)>,
}

/// A passing effect. None delays play, and a front end may leave any out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flourish {
    /// These squares have just locked.
    Lock(Vec<Square>),
    /// These squares were hard-dropped, from this many rows above.
    Trail(Vec<Square>, u8),
    /// These rows have just been removed.
    Clear(Vec<u8>),
    /// These rows burst into [`Skin::LAVENDER`] fragments.
    Burst(Vec<u8>),
}
