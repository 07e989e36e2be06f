//! The empty cells that are left to fill, as one number, and the tests that rule them out.

use linefall_engine::{Board, Piece, Rules, Shape};

use super::PIECE;

/// Empty cells: bit `y * width + x`. A row with none has been cleared, so those above move down.
pub(crate) type Gaps = u128;

/// The masks for one size of puzzle.
pub(crate) struct Grid {
    width: u32,
    lines: u32,
    /// The cells of the lowest row.
    row: Gaps,
    /// The cells of the leftmost column.
    column: Gaps,
    /// The cells of every other column.
    stripes: Gaps,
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
        let open = rows.map(|&row| Gaps::from(row) ^ self.row).filter(|&row| row != 0);
        open.fold(0, |gaps, row| gaps << self.width | row)
    }

    pub fn board(&self, empty: &Board, mut gaps: Gaps) -> Board {
        empty.with_rows(std::iter::from_fn(|| {
            let row = gaps & self.row;
            gaps >>= self.width;
            (row != 0).then_some(!row as u16)
        }))
    }

    /// How many rows are left.
    pub fn height(&self, gaps: Gaps) -> i8 {
        (Gaps::BITS - gaps.leading_zeros()).div_ceil(self.width) as i8
    }

    /// What is left once `piece`, which is within the rows, has locked. `stamp` is its picture.
    #[inline]
    pub fn after(&self, gaps: Gaps, piece: Piece, stamp: Stamp) -> Gaps {
        let bottom = piece.bottom() as u32 * self.width;
        let left = (piece.origin().x + stamp.left) as u32;
        let mut gaps = gaps ^ (Gaps::from(stamp.cells) << (bottom + left));
        // Clears are rare, so they are looked for in the piece's rows alone, which fit in 64 bits.
        let around = (gaps >> bottom) as u64;
        for row in (0..stamp.rows).rev() {
            if (around >> (row * self.width)) & self.row as u64 == 0 {
                let below = (1 << (bottom + row * self.width)) - 1;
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
        // Fold the rows onto the lowest, twice as many each time.
        let mut open = gaps & gaps >> 1;
        let mut folded = 1;
        while folded < self.lines {
            open |= open >> (folded * self.width);
            folded *= 2;
        }
        let mut walls = (!open & self.row >> 1) as u64;
        while walls != 0 {
            let left = Gaps::from(walls ^ (walls - 1)) * self.column;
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

/// One picture of a piece, in the bottom left corner of a grid.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    cells: u64,
    rows: u32,
    /// The empty columns on the left of the picture.
    left: i8,
}

impl Stamp {
    /// The stamps of `rules`, by kind and then by rotation.
    pub fn all(rules: &Rules) -> Vec<Vec<Self>> {
        let stamp = |&shape: &Shape| Self::new(shape, rules.columns());
        rules.kinds().map(|kind| rules.piece(kind).pictures().iter().map(stamp).collect()).collect()
    }

    fn new(shape: Shape, width: usize) -> Self {
        // A picture's rows count down from its top.
        let left = shape.cells().map(|(column, _)| column).min().unwrap_or(0);
        let lowest = shape.cells().map(|(_, row)| row).max().unwrap_or(0);
        let mut stamp = Self { cells: 0, rows: 0, left };
        for (column, row) in shape.cells() {
            let y = (lowest - row) as u32;
            stamp.cells |= 1 << (y * width as u32 + (column - left) as u32);
            stamp.rows = stamp.rows.max(y + 1);
        }
        stamp
    }
}
