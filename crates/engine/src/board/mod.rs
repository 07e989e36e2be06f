//! Which cells are filled, and the one collision test.

mod fast;
mod row_set;

pub use row_set::RowSet;

use crate::limits::ROWS;
use crate::{Cell, Piece};

/// Which cells are filled: one bit a cell, so that a search can copy it freely.
///
/// The walls and the floor count as filled cells, and so does the ceiling if there is one.
///
/// ```
/// use linefall_engine::{Field, Rules};
///
/// let rules = Rules::builtin("modern")?;
/// let mut board = *Field::parse(&rules, &["###....###"])?.board();
/// let i = rules.spawn(rules.kind('I').expect("modern has an I"));
/// board.place(board.dropped(i));
/// assert_eq!(board.clear().len(), 1);
/// assert!(board.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(32))] // Searches copy boards, and an aligned copy is quicker.
pub struct Board {
    rows: [u16; ROWS],
    width: u8,
    /// The lowest row that no piece may enter.
    lid: u8,
}

impl Board {
    pub(crate) fn new(width: u8, lid: u8) -> Self {
        Self { rows: [0; ROWS], width, lid }
    }

    /// The number of columns.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::builtin("smooth")?.board().width(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// Every row that a piece may enter, from the floor up. Bit `x` is column `x`.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "#.........",
    ///     "###......#",
    /// ])?.board();
    /// assert_eq!(board.rows()[..2], [0b10_0000_0111, 0b1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.lid.into()]
    }

    /// A board of the same size that holds `rows`, from the floor up.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let board = rules.board().with_rows([0b111, 0b1]);
    /// assert_eq!(board.picture(20), [
    ///     "#.........",
    ///     "###.......",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_rows(&self, rows: impl IntoIterator<Item = u16>) -> Self {
        let mut board = Self::new(self.width, self.lid);
        for (slot, row) in board.rows_mut().iter_mut().zip(rows) {
            *slot = row & self.full_row();
        }
        board
    }

    pub(crate) fn rows_mut(&mut self) -> &mut [u16] {
        &mut self.rows[..self.lid.into()]
    }

    /// The bits of a full row.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// assert_eq!(rules.board().full_row(), 0b11_1111_1111);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn full_row(&self) -> u16 {
        u16::MAX >> (16 - self.width)
    }

    /// The empty cells that have a block somewhere above them, a column at a time from the floor.
    ///
    /// ```
    /// # use linefall_engine::{Cell, Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     ".##.......",
    ///     "##........",
    /// ])?.board();
    /// assert!(board.covered().eq([Cell { x: 2, y: 0 }]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn covered(&self) -> impl Iterator<Item = Cell> {
        let rows = &self.rows[..self.height()];
        (0..self.width() as i8).flat_map(move |x| {
            let is_filled = move |row: &u16| row & (1 << x) != 0;
            let top = rows.iter().rposition(is_filled).unwrap_or(0);
            (0..top).filter(move |&y| !is_filled(&rows[y])).map(move |y| Cell { x, y: y as i8 })
        })
    }

    /// The number of rows up to the highest filled cell.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "..#.......",
    ///     "###.......",
    /// ])?.board();
    /// assert_eq!(board.height(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn height(&self) -> usize {
        match self.rows.iter().rposition(|&row| row != 0) {
            Some(highest) => highest + 1,
            None => 0,
        }
    }

    /// Whether no cell is filled.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let mut board = *Field::parse(&rules, &["##########"])?.board();
    /// assert!(!board.is_empty());
    /// board.clear();
    /// assert!(board.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_empty(&self) -> bool {
        self.rows == [0; ROWS]
    }

    /// Whether `cell` holds a block or is part of the border.
    ///
    /// ```
    /// # use linefall_engine::{Cell, Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &["#........."])?.board();
    /// assert!(board.is_filled(Cell { x: 0, y: 0 }));
    /// assert!(!board.is_filled(Cell { x: 1, y: 0 }));
    /// assert!(board.is_filled(Cell { x: 10, y: 0 })); // the wall
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_filled(&self, cell: Cell) -> bool {
        if !self.contains(cell) {
            return true;
        }
        let row = self.rows[cell.y as usize];
        row & (1 << cell.x) != 0
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (0..self.width as i8).contains(&cell.x) && (0..self.lid as i8).contains(&cell.y)
    }

    /// The first cell of `piece`, in reading order, that lies on a filled cell.
    ///
    /// This is the collision test. [`Self::fits`] gives the same answer faster, but names no cell.
    ///
    /// ```
    /// # use linefall_engine::{Cell, Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &["...#......"])?.board();
    /// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
    /// let o = board.dropped(o);
    /// assert_eq!(board.blocker(o.moved((-1, 0))), Some(Cell { x: 3, y: 0 }));
    /// assert_eq!(board.blocker(o.moved((1, 0))), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[expect(clippy::manual_find, reason = "the guide steps through this loop")]
    pub fn blocker(&self, piece: Piece) -> Option<Cell> {
        for cell in piece.cells() {
            if self.is_filled(cell) {
                return Some(cell);
            }
        }
        None
    }

    /// Whether `piece` overlaps nothing.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
    /// assert!(rules.board().fits(o.moved((4, 0))));
    /// assert!(!rules.board().fits(o.moved((5, 0)))); // in the wall
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn fits(&self, piece: Piece) -> bool {
        self.fits_by_word(piece).unwrap_or_else(|| self.blocker(piece).is_none())
    }

    /// Whether `piece` cannot move down.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
    /// let board = rules.board();
    /// assert!(!board.supports(o));
    /// assert!(board.supports(board.dropped(o)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn supports(&self, piece: Piece) -> bool {
        !self.fits(piece.moved((0, -1)))
    }

    /// `piece` after falling as far as it can.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "....#.....",
    ///     "....#.....",
    /// ])?.board();
    /// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
    /// assert_eq!(board.dropped(o).bottom(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dropped(&self, mut piece: Piece) -> Piece {
        while !self.supports(piece) {
            piece = piece.moved((0, -1));
        }
        piece
    }

    /// Fills the cells under `piece`.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let mut board = *Field::parse(&rules, &["###......."])?.board();
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// board.place(board.dropped(t));
    /// assert_eq!(board.picture(20), [
    ///     "....#.....",
    ///     "######....",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn place(&mut self, piece: Piece) {
        for cell in piece.cells() {
            if self.contains(cell) {
                self.rows[cell.y as usize] |= 1 << cell.x;
            }
        }
    }

    /// The rows that have no gap.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "##########",
    ///     "#########.",
    ///     "##########",
    /// ])?.board();
    /// assert!(board.full_rows().iter().eq([0, 2]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn full_rows(&self) -> RowSet {
        let mut full = RowSet::default();
        for y in 0..ROWS {
            if self.rows[y] == self.full_row() {
                full.add(y);
            }
        }
        full
    }

    /// Removes the full rows, and returns where they were.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let mut board = *Field::parse(&rules, &[
    ///     "#.........",
    ///     "##########",
    ///     "##........",
    /// ])?.board();
    /// board.clear();
    /// assert_eq!(board.picture(20), [
    ///     "#.........",
    ///     "##........",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clear(&mut self) -> RowSet {
        let full = self.full_rows();
        if !full.is_empty() {
            full.remove_from(&mut self.rows, 0);
        }
        full
    }

    /// Pushes the stack up with a row that is full but for column `hole`.
    ///
    /// Returns `false` if that pushed a block off the top.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let mut board = *Field::parse(&rules, &["##........"])?.board();
    /// assert!(board.raise(4));
    /// assert_eq!(board.picture(20), [
    ///     "##........",
    ///     "####.#####",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn raise(&mut self, hole: usize) -> bool {
        let garbage = self.full_row() & !(1 << (hole % self.width()));
        let rows = self.rows_mut();
        rows.rotate_right(1);
        let pushed_off = rows[0];
        rows[0] = garbage;
        pushed_off == 0
    }

    /// The lowest `rows` rows as `#` and `.`, from the highest that is not empty down.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "#.........",
    ///     "##........",
    /// ])?.board();
    /// assert_eq!(board.picture(1), ["##........"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn picture(&self, rows: usize) -> Vec<String> {
        let draw = |&row: &u16| {
            (0..self.width).map(|x| if row & (1 << x) != 0 { '#' } else { '.' }).collect()
        };
        let top_first = self.rows.iter().take(rows).rev();
        top_first.skip_while(|&&row| row == 0).map(draw).collect()
    }
}

/// The places of the set bits of `bits`, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}
