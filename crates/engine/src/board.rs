//! Which cells are filled, and the one collision test.

use crate::limits::ROWS;
use crate::{Cell, Piece};

/// The lowest bit of each row, in a word of four rows.
const EACH_ROW: u64 = 0x0001_0001_0001_0001;

/// The places of the set bits of `bits`, lowest first.
#[inline]
pub(crate) fn ones(bits: u64) -> impl Iterator<Item = usize> + Clone {
    let rest = |&bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
    std::iter::successors(Some(bits).filter(|&bits| bits != 0), rest)
        .map(|bits| bits.trailing_zeros() as usize)
}

/// A set of rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RowSet(u64);

impl RowSet {
    /// How many rows it holds.
    #[inline]
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds row `y`.
    #[inline]
    pub fn has(self, y: usize) -> bool {
        y < ROWS && self.0 >> y & 1 == 1
    }

    /// The rows, lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        ones(self.0)
    }

    /// Takes these rows out of `rows` and moves those above them down.
    ///
    /// It reads each row from the floor up, and writes only those that stay.
    pub(crate) fn remove_from<T: Copy>(self, rows: &mut [T], empty: T) {
        let Some(lowest) = self.iter().next() else { return };
        let mut write = lowest;
        for read in lowest..rows.len() {
            if !self.has(read) {
                rows[write] = rows[read];
                write += 1;
            }
        }
        rows[write..].fill(empty);
    }
}

impl FromIterator<usize> for RowSet {
    fn from_iter<I: IntoIterator<Item = usize>>(rows: I) -> Self {
        Self(rows.into_iter().filter(|&y| y < ROWS).fold(0, |set, y| set | 1 << y))
    }
}

/// Why a picture of a board was refused. Rows count from 1 at the top, as they are written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// There are more rows than the board holds.
    #[error("the board has {found} rows, and the limit is {limit}")]
    TooTall {
        /// The rows given.
        found: usize,
        /// The rows that fit.
        limit: usize,
    },
    /// A row is not as wide as the board.
    #[error("row {row} of the board has {found} cells, but the field is {width} wide")]
    Width {
        /// The row.
        row: usize,
        /// Its cells.
        found: usize,
        /// The board's columns.
        width: usize,
    },
    /// A row holds a character that means nothing.
    #[error("row {row} of the board has {found:?}; a cell is `.`, `#` or a piece's letter")]
    Character {
        /// The row.
        row: usize,
        /// The character.
        found: char,
    },
}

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
#[repr(align(32))] // A copy is then three vector moves that cross no cache line.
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
    #[inline]
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// Every row that a piece may enter, from the floor up. Bit `x` is column `x`.
    #[inline]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.lid.into()]
    }

    /// A board of the same size that holds `rows`, from the floor up.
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
    #[inline]
    pub fn full_row(&self) -> u16 {
        u16::MAX >> (16 - self.width)
    }

    /// The number of rows up to the highest filled cell.
    pub fn height(&self) -> usize {
        self.rows.iter().rposition(|&row| row != 0).map_or(0, |y| y + 1)
    }

    /// Whether no cell is filled.
    pub fn is_empty(&self) -> bool {
        self.rows == [0; ROWS]
    }

    /// Whether `cell` holds a block or is part of the border.
    #[inline]
    pub fn is_filled(&self, cell: Cell) -> bool {
        !self.contains(cell) || self.rows[cell.y as usize] >> cell.x & 1 == 1
    }

    #[inline]
    pub(crate) fn contains(&self, Cell { x, y }: Cell) -> bool {
        (0..self.width as i8).contains(&x) && (0..self.lid as i8).contains(&y)
    }

    /// The first cell of `piece`, in reading order, that lies on a filled cell.
    ///
    /// This is the collision test. Every move, turn and fall of every ruleset comes here.
    #[inline]
    pub fn blocker(&self, piece: Piece) -> Option<Cell> {
        piece.cells().find(|&cell| self.is_filled(cell))
    }

    /// Whether `piece` overlaps nothing.
    #[inline]
    pub fn fits(&self, piece: Piece) -> bool {
        self.blocker(piece).is_none()
    }

    /// Whether `piece` cannot move down.
    #[inline]
    pub fn supports(&self, piece: Piece) -> bool {
        !self.fits(piece.moved((0, -1)))
    }

    /// `piece` after falling as far as it can.
    pub fn dropped(&self, mut piece: Piece) -> Piece {
        while !self.supports(piece) {
            piece = piece.moved((0, -1));
        }
        piece
    }

    /// Fills the cells under `piece`.
    #[inline(always)]
    pub fn place(&mut self, piece: Piece) {
        match self.word_with(piece) {
            Some((bottom, word)) => self.set_word(bottom, word),
            None => self.place_by_cells(&piece),
        }
    }

    /// Places `piece`, removes the rows that it fills, and returns where they were.
    ///
    /// It is faster than [`Self::place`] and [`Self::clear`], as it may miss a row that was
    /// already full.
    #[inline(always)]
    pub fn lock(&mut self, piece: Piece) -> RowSet {
        self.lock_by(self.word_with(piece), &piece)
    }

    /// `found` is what [`Self::word_with`] gave, for this board or for one like it.
    #[inline(always)]
    fn lock_by(&mut self, found: Option<(usize, u64)>, piece: &Piece) -> RowSet {
        let Some((bottom, word)) = found else {
            self.place_by_cells(piece);
            return self.remove_full_rows();
        };
        self.set_word(bottom, word);
        // Adding one carries out of a row only if it is full.
        let (mut full, mut rows) = ((word + EACH_ROW) & EACH_ROW << self.width, 0);
        while let Some(bit) = full.checked_ilog2() {
            let y = bottom + bit as usize / 16;
            self.rows.copy_within(y + 1.., y);
            self.rows[ROWS - 1] = 0;
            (full, rows) = (full ^ 1 << bit, rows | 1 << y);
        }
        RowSet(rows)
    }

    /// Adds a board to `children` for each of `pieces`: this one, with the piece placed and then
    /// cleared.
    #[inline(always)]
    pub fn branch<'a>(
        self,
        pieces: impl ExactSizeIterator<Item = &'a Piece>,
        children: &mut Vec<Self>,
    ) {
        let first = children.len();
        children.extend((0..pieces.len()).map(|_| self));
        for (child, piece) in children[first..].iter_mut().zip(pieces) {
            child.lock_by(self.word_with(*piece), piece);
        }
        if self.has_full_row() {
            children[first..].iter_mut().for_each(|child| _ = child.remove_full_rows());
        }
    }

    /// The lowest row of `piece`, and the four rows from there as one word with the piece in it.
    /// Searches place millions of pieces, and nearly all can be written this way.
    #[inline(always)]
    fn word_with(&self, piece: Piece) -> Option<(usize, u64)> {
        let bottom = usize::from(piece.bottom() as u8);
        let is_usual = self.width <= 12 && bottom + 4 <= usize::from(self.lid).min(ROWS);
        let cells = piece.packed().filter(|_| is_usual && cfg!(target_endian = "little"))?;
        let rows = bytemuck::cast_slice(&self.rows[bottom..bottom + 4]);
        let inside = u64::from(self.full_row()) * EACH_ROW;
        Some((bottom, bytemuck::pod_read_unaligned::<u64>(rows) | cells & inside))
    }

    #[inline(always)]
    fn set_word(&mut self, bottom: usize, word: u64) {
        self.rows[bottom..bottom + 4].copy_from_slice(&bytemuck::cast::<_, [u16; 4]>(word));
    }

    #[cold]
    fn place_by_cells(&mut self, piece: &Piece) {
        for cell in piece.cells() {
            if self.contains(cell) {
                self.rows[cell.y as usize] |= 1 << cell.x;
            }
        }
    }

    /// The rows that have no gap.
    pub fn full_rows(&self) -> RowSet {
        (0..ROWS).filter(|&y| self.rows[y] == self.full_row()).collect()
    }

    /// Removes the full rows, and returns where they were.
    #[inline(always)]
    pub fn clear(&mut self) -> RowSet {
        if self.has_full_row() { self.remove_full_rows() } else { RowSet::default() }
    }

    /// Most boards have none, and with no early exit this test is a few vector compares.
    #[inline(always)]
    fn has_full_row(&self) -> bool {
        self.rows.into_iter().fold(0, u16::max) == self.full_row()
    }

    fn remove_full_rows(&mut self) -> RowSet {
        let full = self.full_rows();
        full.remove_from(&mut self.rows, 0);
        full
    }

    /// Pushes the stack up with a row that is full but for column `hole`.
    ///
    /// Returns `false` if that pushed a block off the top.
    pub fn raise(&mut self, hole: usize) -> bool {
        let junk = self.full_row() & !(1 << (hole % self.width()));
        let rows = self.rows_mut();
        rows.rotate_right(1);
        std::mem::replace(&mut rows[0], junk) == 0
    }

    /// The lowest `rows` rows as `#` and `.`, from the highest that is not empty down.
    pub fn picture(&self, rows: usize) -> Vec<String> {
        let draw = |&row: &u16| {
            (0..self.width).map(|x| if row >> x & 1 == 1 { '#' } else { '.' }).collect()
        };
        self.rows.iter().take(rows).rev().skip_while(|&&row| row == 0).map(draw).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn a_piece_fills_and_clears_the_same_cells_by_word_as_one_by_one() {
        let rules = Rules::builtin("modern").unwrap();
        let poses = rules.kinds().flat_map(|kind| [0, 1, 2, 3].map(|turns| (kind, turns)));
        for piece in poses.map(|(kind, turns)| rules.rotated(rules.spawn(kind), turns)) {
            for (width, lid) in [(4, 20), (10, 40), (12, 22), (13, 40), (16, 40)] {
                for offset in (-12..16).flat_map(|x| (-26..24).map(move |y| (x, y))) {
                    let piece = piece.moved(offset);
                    for rows in [[!0b110, !0b100, 0b1001, !0b100], [!0b1, !0, !0b11, !0b1]] {
                        let board = Board::new(width, lid).with_rows(rows);
                        let (mut by_word, mut by_cells, mut children) = (board, board, Vec::new());
                        by_word.place(piece);
                        by_cells.place_by_cells(&piece);
                        assert_eq!(by_word, by_cells, "{piece:?}");
                        board.branch([piece].iter(), &mut children);
                        let cleared = by_cells.clear();
                        assert_eq!(children, [by_cells], "{piece:?}");
                        assert!(board.has_full_row() || { board }.lock(piece) == cleared);
                    }
                }
            }
        }
    }
}
