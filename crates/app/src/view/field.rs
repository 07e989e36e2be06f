//! Fields and pieces as they are drawn. Columns count from the left and rows from the floor.

use linefall_engine::{Cell, Joins, Kind, Rgb};

/// How a field's squares and background are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skin {
    /// The first of the three that a player can choose: soft blocks, lit from above.
    #[default]
    Soft,
    /// The second: cut stones, with facets.
    Gem,
    /// The third: each piece is one shape. See [`Square::joins`].
    Joined,
    /// Flat squares on [`Skin::background`], as in the Flash article.
    Flat,
    /// Tall tiles over a snowy peak under a violet sky, as in the JavaScript article.
    Snow,
    /// That article's test bench: tall tiles on blue.
    Bench,
    /// Square cells with a glint, on black, as on the console.
    Console,
    /// Master's own.
    Arcade,
}

impl Skin {
    /// The colour of the fragments into which [`Skin::Snow`] rows burst.
    pub const LAVENDER: Rgb = Rgb::new(0xC0_AD_FF);

    /// The plain colour behind the squares, in every theme, if the skin has one.
    pub fn background(self) -> Option<Rgb> {
        match self {
            Self::Flat => Some(Rgb::new(0xDD_DD_DD)),
            Self::Bench => Some(Rgb::new(0x1F_3F_C8)),
            Self::Console => Some(Rgb::new(0)),
            Self::Soft | Self::Gem | Self::Joined | Self::Snow | Self::Arcade => None,
        }
    }

    /// Whether it is one of Linefall's own. The others keep the looks of their originals, and so
    /// have none of our effects.
    pub fn is_ours(self) -> bool {
        matches!(self, Self::Soft | Self::Gem | Self::Joined | Self::Arcade)
    }
}

/// What a square stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// A cell that the engine tested, or the editor's cursor. It lies over whatever is there.
    Tested,
    /// The cell that refused a move. It lies over whatever is there.
    Blocker,
}

/// One cell of a field or picture.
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
    /// The kind of piece that it is part of. Garbage has none.
    pub piece: Option<Kind>,
    /// Which of its neighbours are part of the same piece.
    pub joins: Joins,
    /// Which of seven patterns it carries, if the player wants patterns.
    pub pattern: Option<u8>,
}

impl Square {
    pub(crate) fn new(cell: Cell, colour: Rgb, role: Role) -> Self {
        Self { x: cell.x, y: cell.y, colour, role, ..Self::default() }
    }

    pub(crate) fn tested(cell: Cell) -> Self {
        Self::new(cell, Rgb::new(0xFF_B9_38), Role::Tested)
    }

    pub(crate) fn blocker(cell: Cell) -> Self {
        Self::new(cell, Rgb::new(0xFF_3B_4E), Role::Blocker)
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
    /// A cell's width, in hundredths of its height.
    pub cell_width: u16,
    /// Whether it is a board, with a background, and not a piece by itself.
    pub framed: bool,
    /// What is in it, back to front.
    pub squares: Vec<Square>,
    /// What it shows, for those who cannot see it. A decoration has none.
    pub label: String,
}

/// Garbage that waits to enter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Incoming {
    /// All the rows that wait.
    pub rows: u32,
    /// Those of them that may enter after the next piece.
    pub ready: u32,
}

/// A field in play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldView {
    /// How to draw it.
    pub skin: Skin,
    /// Its width.
    pub columns: u8,
    /// Its height.
    pub rows: u8,
    /// A cell's width, in hundredths of its height. It is 100 but for gliding rulesets.
    pub cell_width: u16,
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
    /// The garbage meter, where garbage can come.
    pub incoming: Option<Incoming>,
    /// Whether the stack is near the top.
    pub danger: bool,
}
