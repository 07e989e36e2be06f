//! The board with its colours.

use crate::joins::JoinGrid;
use crate::limits::{COLUMNS, ROWS};
use crate::{Board, Cell, Joins, Kind, Piece, RowSet, Rules};

/// A colour as red, green and blue.
///
/// ```
/// # use linefall_engine::Rgb;
/// assert_eq!(Rgb([255, 153, 0]).to_string(), "#ff9900");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The colour in the low 24 bits of `value`, as in `0xFF9900`.
    ///
    /// ```
    /// # use linefall_engine::Rgb;
    /// assert_eq!(Rgb::new(0xFF9900), Rgb([255, 153, 0]));
    /// ```
    pub const fn new(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour as one number.
    ///
    /// ```
    /// # use linefall_engine::Rgb;
    /// assert_eq!(Rgb([255, 153, 0]).value(), 0xFF9900);
    /// ```
    pub const fn value(self) -> u32 {
        let [red, green, blue] = self.0;
        u32::from_be_bytes([0, red, green, blue])
    }
}

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if let Some(digits) = text.strip_prefix('#')
            && digits.len() == 6
            && digits.chars().all(|digit| digit.is_ascii_hexdigit())
            && let Ok(value) = u32::from_str_radix(digits, 16)
        {
            return Ok(Self::new(value));
        }
        Err(format!("{text:?} is not a colour like \"#FF9900\""))
    }
}

/// As in `#ff9900`.
impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:06x}", self.value())
    }
}

/// What a cell holds.
///
/// ```
/// # use linefall_engine::{Field, Rules, Tile};
/// let rules = Rules::builtin("modern")?;
/// let field = Field::parse(&rules, &["T#........"])?;
/// let t = rules.kind('T').ok_or("no T")?;
/// assert_eq!(field.row(0)[..3], [Tile::Piece(t), Tile::Garbage, Tile::Empty]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    /// Nothing.
    #[default]
    Empty,
    /// A block that no piece put there.
    Garbage,
    /// A block of a piece.
    Piece(Kind),
    /// Blocks that landed on one another, with the sum of their colours.
    Mixed(Rgb),
}

type Row = [Tile; COLUMNS];
const EMPTY_ROW: Row = [Tile::Empty; COLUMNS];

/// A [`Board`] and what each of its cells holds.
///
/// ```
/// # use linefall_engine::{Field, Rules};
/// let rules = Rules::builtin("modern")?;
/// let mut field = Field::parse(&rules, &["JJJ....LLL"])?;
/// let i = rules.spawn(rules.kind('I').ok_or("no I")?);
/// field.place(field.board().dropped(i), &rules);
/// assert_eq!(field.picture(&rules), ["JJJIIIILLL"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    board: Board,
    tiles: [Row; ROWS],
    joins: JoinGrid,
}

impl Field {
    /// An empty field of the size that `rules` give.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// assert!(Field::new(&rules).board().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(rules: &Rules) -> Self {
        Self { board: rules.board(), tiles: [EMPTY_ROW; ROWS], joins: JoinGrid::EMPTY }
    }

    /// Which cells are filled.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let field = Field::parse(&rules, &["TTT......."])?;
    /// assert_eq!(field.board().rows()[0], 0b111);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Row `y`, from the left. Rows above the top are empty.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules, Tile};
    /// let rules = Rules::builtin("modern")?;
    /// let field = Field::parse(&rules, &["#........."])?;
    /// assert_eq!(field.row(1), [Tile::Empty; 10]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn row(&self, y: usize) -> &[Tile] {
        &self.tiles.get(y).unwrap_or(&EMPTY_ROW)[..self.board.width()]
    }

    /// What `cell` holds. A cell outside the board is empty.
    ///
    /// ```
    /// # use linefall_engine::{Cell, Field, Rules, Tile};
    /// let rules = Rules::builtin("modern")?;
    /// let field = Field::parse(&rules, &["#........."])?;
    /// assert_eq!(field.tile(Cell { x: 0, y: 0 }), Tile::Garbage);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tile(&self, cell: Cell) -> Tile {
        if !self.board.contains(cell) {
            return Tile::Empty;
        }
        self.tiles[cell.y as usize][cell.x as usize]
    }

    /// Row `y` as it is stored, with empty tiles past the field's width.
    pub(crate) fn stored_row(&self, y: usize) -> Row {
        self.tiles[y]
    }

    /// The neighbours of `cell` that are part of the same placed piece. A cleared row cuts a piece
    /// in two. Garbage joins along its row.
    ///
    /// ```
    /// # use linefall_engine::{Cell, Field, Joins, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let field = Field::parse(&rules, &["##.#......"])?;
    /// assert_eq!(field.joins(Cell { x: 1, y: 0 }), Joins { left: true, ..Joins::default() });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn joins(&self, cell: Cell) -> Joins {
        if !self.board.contains(cell) {
            return Joins::default();
        }
        let x = cell.x as usize;
        let y = cell.y as usize;
        let is_garbage = |x: usize| self.row(y).get(x) == Some(&Tile::Garbage);
        if is_garbage(x) {
            let left = x > 0 && is_garbage(x - 1);
            return Joins { left, right: is_garbage(x + 1), ..Joins::default() };
        }
        self.joins.at(x, y)
    }

    /// Puts `tile` in `cell`. A cell outside the board is left alone.
    ///
    /// ```
    /// # use linefall_engine::{Cell, Field, Rules, Tile};
    /// let rules = Rules::builtin("modern")?;
    /// let mut field = Field::new(&rules);
    /// field.set(Cell { x: 2, y: 0 }, Tile::Garbage);
    /// assert_eq!(field.picture(&rules), ["..#......."]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if !self.board.contains(cell) {
            return;
        }
        let x = cell.x as usize;
        let y = cell.y as usize;
        self.tiles[y][x] = tile;
        self.joins.cut_cell(x, y);
        let row = &mut self.board.rows_mut()[y];
        if tile == Tile::Empty {
            *row &= !(1 << x);
        } else {
            *row |= 1 << x;
        }
    }

    /// Writes `piece` in. Where it covers a block, their colours add.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rgb, Rules, Tile};
    /// let rules = Rules::builtin("flash")?;
    /// let mut field = Field::parse(&rules, &["....S....."])?;
    /// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
    /// field.place(o.moved((0, -17)), &rules);
    /// assert_eq!(field.row(0)[4], Tile::Mixed(Rgb::new(0x009900 + 0x333333)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn place(&mut self, piece: Piece, rules: &Rules) {
        let own = rules.piece(piece.kind()).colour();
        for cell in piece.cells() {
            let tile = match rules.colour(self.tile(cell)) {
                None => Tile::Piece(piece.kind()),
                Some(under) => Tile::Mixed(Rgb::new(under.value() + own.value())),
            };
            self.set(cell, tile);
        }
        self.join(piece);
    }

    fn join(&mut self, piece: Piece) {
        for cell in piece.cells() {
            if self.board.contains(cell) {
                self.joins.add(cell.x as usize, cell.y as usize, piece.joins(cell));
            }
        }
    }

    /// Removes the full rows, and returns where they were.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let mut field = Field::parse(&rules, &[
    ///     "T.........",
    ///     "##########",
    ///     "SS........",
    /// ])?;
    /// assert!(field.clear().has(1));
    /// assert_eq!(field.picture(&rules), [
    ///     "T.........",
    ///     "SS........",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clear(&mut self) -> RowSet {
        let full = self.board.clear();
        if !full.is_empty() {
            full.remove_from(&mut self.tiles, EMPTY_ROW);
            self.joins.remove(full, ROWS);
        }
        full
    }

    /// Removes row `y`, and moves down only the rows below `top`.
    pub(crate) fn remove_row(&mut self, y: usize, top: usize) {
        let row = RowSet::from_iter([y]);
        row.remove_from(&mut self.board.rows_mut()[..top], 0);
        row.remove_from(&mut self.tiles[..top], EMPTY_ROW);
        self.joins.remove(row, top);
    }

    /// Puts garbage in the cells of row `y` that `bits` names, and empties the others.
    pub(crate) fn set_garbage(&mut self, y: usize, bits: u16) {
        for x in 0..self.board.width() as i8 {
            let tile = if bits & (1 << x) != 0 { Tile::Garbage } else { Tile::Empty };
            self.set(Cell { x, y: y as i8 }, tile);
        }
    }

    /// As [`Board::raise`].
    pub(crate) fn raise(&mut self, hole: usize) -> bool {
        let fitted = self.board.raise(hole);
        self.tiles[..self.board.rows().len()].rotate_right(1);
        self.joins.raise(self.board.rows().len());
        self.set_garbage(0, self.board.rows()[0]);
        fitted
    }

    /// How many rows hold garbage.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let field = Field::parse(&rules, &[
    ///     "TTT.......",
    ///     "####.#####",
    /// ])?;
    /// assert_eq!(field.garbage_rows(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn garbage_rows(&self) -> usize {
        self.tiles[..self.board.height()].iter().filter(|row| row.contains(&Tile::Garbage)).count()
    }
}
