//! The empty cells that are left to fill, as one number, and the tests that rule them out.

use linefall_engine::{Board, Piece};

use super::PIECE;

/// Empty cells: bit `y * width + x`. A row with none has been cleared, so those above move down.
pub(crate) type Gaps = u64;

/// The masks for one size of puzzle.
pub(crate) struct Grid {
    width: u32,
    lines: u32,
    /// The cells of the lowest row.
    row: u64,
    /// The cells of the leftmost column.
    column: u64,
    /// The cells of every other column.
    stripes: u64,
}

impl Grid {
    pub fn new(width: usize, lines: usize) -> Self {
        let row = (1 << width) - 1;
        let column = (0..lines).fold(0, |column, y| column | 1 << (y * width));
        let stripes = (row & 0x5555) * column;
        Self { width: width as u32, lines: lines as u32, row, column, stripes }
    }

    pub fn gaps(&self, board: &Board) -> Gaps {
        let rows = board.rows()[..self.lines as usize].iter().rev();
        let open = rows.map(|&row| u64::from(row) ^ self.row).filter(|&row| row != 0);
        open.fold(0, |gaps, row| gaps << self.width | row)
    }

    #[inline]
    fn rows(&self, mut gaps: Gaps) -> impl Iterator<Item = u64> {
        (0..self.lines).map(move |_| {
            let row = gaps & self.row;
            gaps >>= self.width;
            row
        })
    }

    pub fn board(&self, empty: &Board, gaps: Gaps) -> Board {
        empty.with_rows(self.rows(gaps).take_while(|&row| row != 0).map(|row| !row as u16))
    }

    /// How many rows are left.
    pub fn height(&self, gaps: Gaps) -> i8 {
        (u64::BITS - gaps.leading_zeros()).div_ceil(self.width) as i8
    }

    /// What is left once `piece`, which is within the rows, has locked.
    #[inline]
    pub fn after(&self, gaps: Gaps, piece: Piece) -> Gaps {
        let bit = |x: i8, y: i8| 1 << (y as u32 * self.width + x as u32);
        let mut gaps = piece.cells().fold(gaps, |gaps, cell| gaps ^ bit(cell.x, cell.y));
        for y in (piece.bottom()..=piece.top()).rev() {
            let below = bit(0, y) - 1;
            if gaps & self.row << (y as u32 * self.width) == 0 {
                gaps = gaps & below | gaps >> self.width & !below;
            }
        }
        gaps
    }

    /// Whether a wall cuts off a number of cells that whole pieces cannot fill.
    ///
    /// Clears can join cells in a column, but never two columns that have no row open across.
    #[inline]
    pub fn is_split(&self, gaps: Gaps) -> bool {
        let open = self.rows(gaps & gaps >> 1).fold(0, |open, row| open | row);
        let mut walls = !open & self.row >> 1;
        while walls != 0 {
            let left = (walls ^ (walls - 1)) * self.column;
            if !((gaps & left).count_ones() as usize).is_multiple_of(PIECE) {
                return true;
            }
            walls &= walls - 1;
        }
        false
    }

    /// Half of the difference between the gaps in even and in odd columns. Clears keep it.
    #[inline]
    pub fn imbalance(&self, gaps: Gaps) -> u32 {
        (gaps & self.stripes).count_ones().abs_diff((gaps & !self.stripes).count_ones()) / 2
    }

    /// How hard the gaps look to fill: the length of their outline, and more for a roof.
    #[inline]
    pub fn roughness(&self, gaps: Gaps) -> u32 {
        let left_edges = (gaps & (!(gaps << 1) | self.column)).count_ones();
        let floors = (gaps & !(gaps << self.width)).count_ones();
        left_edges + floors
    }
}
