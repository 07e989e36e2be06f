//! Placing and clearing for searches, which do it millions of times a second.
//!
//! Four rows of 16 bits fit in one 64-bit word, so nearly every piece is written, and its rows
//! tested, in a few instructions. The results are those of [`Board::blocker`], [`Board::place`] and
//! [`Board::clear`].

use super::{Board, RowSet};
use crate::Piece;
use crate::limits::ROWS;

/// The lowest bit of each row, in a word of four rows.
const EACH_ROW: u64 = 0x0001_0001_0001_0001;

/// Four rows of a board, with a piece written in.
#[derive(Clone, Copy)]
struct Word {
    /// The lowest of the rows.
    bottom: usize,
    bits: u64,
}

impl Board {
    /// Places `piece`, removes the rows that it fills, and returns where they were.
    ///
    /// It is faster than [`Self::place`] and [`Self::clear`], as it may miss a row that was
    /// already full.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let mut board = *Field::parse(&rules, &[
    ///     "#.........",
    ///     "###....###",
    /// ])?.board();
    /// let i = rules.spawn(rules.kind('I').ok_or("no I")?);
    /// assert_eq!(board.lock(i.moved((0, -20))).len(), 1);
    /// assert_eq!(board.picture(20), ["#........."]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn lock(&mut self, piece: Piece) -> RowSet {
        self.lock_by(self.word_with(piece), &piece)
    }

    /// Adds a board to `children` for each of `pieces`: this one, with the piece placed and then
    /// cleared.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
    /// let landed = rules.board().dropped(o);
    /// let mut children = Vec::new();
    /// rules.board().branch([landed, landed.moved((4, 0))].iter(), &mut children);
    /// assert_eq!(children[0].picture(1), ["....##...."]);
    /// assert_eq!(children[1].picture(1), ["........##"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
            for child in &mut children[first..] {
                child.clear();
            }
        }
    }

    /// `word` is what [`Self::word_with`] gave, for this board or for one like it.
    #[inline(always)]
    fn lock_by(&mut self, word: Option<Word>, piece: &Piece) -> RowSet {
        let Some(Word { bottom, bits }) = word else {
            return self.lock_by_cells(piece);
        };
        self.rows[bottom..bottom + 4].copy_from_slice(&bytemuck::cast::<_, [u16; 4]>(bits));
        // Adding one carries out of a row only if it is full.
        let mut carries = (bits + EACH_ROW) & (EACH_ROW << self.width);
        let mut removed = 0;
        while let Some(bit) = carries.checked_ilog2() {
            let y = bottom + bit as usize / 16;
            self.rows.copy_within(y + 1.., y);
            self.rows[ROWS - 1] = 0;
            carries ^= 1 << bit;
            removed |= 1 << y;
        }
        RowSet(removed)
    }

    #[cold]
    fn lock_by_cells(&mut self, piece: &Piece) -> RowSet {
        self.place(*piece);
        self.clear()
    }

    /// The four rows from the lowest of `piece` up, unless it or the board is too large.
    #[inline(always)]
    fn word_with(&self, piece: Piece) -> Option<Word> {
        let Word { bottom, bits } = self.word_under(piece)?;
        let cells = packed(piece)?;
        Some(Word { bottom, bits: bits | (cells & self.inside()) })
    }

    /// As [`Board::fits`], unless the piece or the board is too large for a word.
    #[inline(always)]
    pub(super) fn fits_by_word(&self, piece: Piece) -> Option<bool> {
        let blocks = self.word_under(piece)?.bits;
        Some(packed(piece)? & (blocks | !self.inside()) == 0)
    }

    /// The four rows from the bottom of `piece` up, if they are on the board and narrow enough.
    #[inline(always)]
    fn word_under(&self, piece: Piece) -> Option<Word> {
        let bottom = usize::from(piece.bottom() as u8);
        let is_usual = self.width <= 12 && bottom + 4 <= usize::from(self.lid).min(ROWS);
        if !is_usual || cfg!(target_endian = "big") {
            return None;
        }
        let rows = bytemuck::cast_slice(&self.rows[bottom..bottom + 4]);
        Some(Word { bottom, bits: bytemuck::pod_read_unaligned(rows) })
    }

    /// The bits of a word that are between the walls.
    #[inline(always)]
    fn inside(&self) -> u64 {
        u64::from(self.full_row()) * EACH_ROW
    }

    /// Most boards have none, and with no early exit this test is a few vector compares.
    #[inline(always)]
    fn has_full_row(&self) -> bool {
        self.rows.into_iter().fold(0, u16::max) == self.full_row()
    }
}

/// The cells of `piece` as four rows of 16 bits, lowest first, unless it is taller or far off the
/// board. Cells left of the wall land in columns 12 to 15.
#[inline]
fn packed(piece: Piece) -> Option<u64> {
    // A shape has a byte for each row, top first.
    let shape = piece.shape.bits();
    let rows = shape.swap_bytes() >> (shape.leading_zeros() & 56);
    let fits = rows >> 32 == 0 && (-4..12).contains(&piece.origin.x);
    // Spread the four bytes out to 16 bits each.
    let rows = (rows | rows << 16) & 0x0000_ffff_0000_ffff;
    let rows = (rows | rows << 8) & 0x00ff_00ff_00ff_00ff;
    fits.then_some(rows.rotate_left(piece.origin.x as u32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    fn assert_same_as_cell_by_cell(board: Board, piece: Piece) {
        assert_eq!(board.fits(piece), board.blocker(piece).is_none(), "{piece:?}");
        let mut expected = board;
        expected.place(piece);
        let cleared = expected.clear();

        let mut children = Vec::new();
        board.branch([piece].iter(), &mut children);
        assert_eq!(children, [expected], "{piece:?}");
        if !board.has_full_row() {
            let mut locked = board;
            assert_eq!((locked.lock(piece), locked), (cleared, expected), "{piece:?}");
        }
    }

    #[test]
    fn a_piece_fills_and_clears_the_same_cells_by_word_as_one_by_one() {
        let mut pieces = Vec::new();
        for rules in [Rules::builtin("modern").unwrap(), Rules::example("pentominoes").unwrap()] {
            for kind in rules.kinds() {
                pieces.extend((0..4).map(|rotation| rules.rotated(rules.spawn(kind), rotation)));
            }
        }
        for (width, lid) in [(4, 20), (10, 40), (12, 22), (13, 40), (16, 40)] {
            for rows in [[!0b110, !0b100, 0b1001, !0b100], [!0b1, !0, !0b11, !0b1]] {
                let board = Board::new(width, lid).with_rows(rows);
                for offset in (-12..16).flat_map(|x| (-26..24).map(move |y| (x, y))) {
                    for piece in &pieces {
                        assert_same_as_cell_by_cell(board, piece.moved(offset));
                    }
                }
            }
        }
    }
}
