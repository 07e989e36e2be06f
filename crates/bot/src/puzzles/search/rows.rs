//! Measures of a stack, taken from the bits of its rows.

use linefall_engine::Board;
use linefall_engine::limits::COLUMNS;

/// The work of something that has no place on the board.
pub const FAR: u32 = 1000;

/// A stack's rows, from the floor up to its highest block.
pub struct Rows<'a> {
    rows: &'a [u16],
    full: u16,
}

impl<'a> Rows<'a> {
    #[inline]
    pub fn of(board: &'a Board) -> Self {
        Self { rows: &board.rows()[..board.height()], full: board.full_row() }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The empty cells of row `y`, as bits.
    #[inline]
    pub fn gaps(&self, y: usize) -> u16 {
        self.rows.get(y).map_or(self.full, |row| self.full & !row)
    }

    pub fn blocks(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// How many rows have a block. A drawn board may have empty rows under others.
    pub fn occupied(&self) -> usize {
        self.rows.iter().filter(|&&row| row != 0).count()
    }

    /// How many empty cells have a block somewhere above them.
    pub fn covered(&self) -> u32 {
        let mut above = 0;
        let mut covered = 0;
        for &row in self.rows.iter().rev() {
            covered += (above & !row).count_ones();
            above |= row;
        }
        covered
    }

    /// Grows with covered cells, and with the steps between columns.
    pub fn untidiness(&self) -> u32 {
        let sides = |row: &u16| ((row ^ (row >> 1)) & (self.full >> 1)).count_ones();
        3 * self.covered() + self.rows.iter().map(sides).sum::<u32>()
    }

    /// The fewest cells that fill `lines` of the rows whose bits are in `among`, and of new rows.
    pub fn fewest_cells(&self, lines: usize, among: u64) -> usize {
        let mut rows_by_gaps = [0u8; COLUMNS + 1];
        for y in 0..self.height() {
            if among & (1 << y) != 0 {
                rows_by_gaps[self.gaps(y).count_ones() as usize] += 1;
            }
        }
        let mut cells = 0;
        let mut wanted = lines;
        for (gaps, &count) in rows_by_gaps.iter().enumerate() {
            let taken = wanted.min(count.into());
            cells += taken * gaps;
            wanted -= taken;
        }
        cells + wanted * self.full.count_ones() as usize
    }

    /// The cells that fill the rows whose bits are in `wanted`, and each row that is in their way.
    pub fn work(&self, wanted: u64) -> u32 {
        let top = self.height().max((u64::BITS - wanted.leading_zeros()) as usize);
        let mut columns = 0;
        let mut cells = 0;
        for y in wanted.trailing_zeros() as usize..top {
            let gaps = self.gaps(y);
            if wanted & (1 << y) != 0 || columns & !gaps != 0 {
                columns |= gaps;
                cells += gaps.count_ones();
            }
        }
        cells
    }

    /// The least [`work`](Self::work) of `lines` rows that lie together.
    pub fn work_for_lines(&self, lines: usize) -> u32 {
        let lines = lines.min(self.height() + 4);
        let lowest = 0..=self.height().saturating_sub(lines);
        lowest.map(|y| self.work(((1 << lines) - 1) << y)).min().unwrap_or(0)
    }

    /// The cells that fill every row that covers an empty cell.
    pub fn work_to_uncover(&self) -> u32 {
        let mut below = 0;
        let mut cells = 0;
        for y in 0..self.height() {
            if below & !self.gaps(y) != 0 {
                cells += self.gaps(y).count_ones();
            }
            below |= self.gaps(y);
        }
        cells
    }

    /// The least work of four rows that are open in one column, so that an I can fill them.
    pub fn work_for_quad(&self) -> u32 {
        let has_well = |&y: &usize| (y..y + 4).fold(self.full, |all, y| all & self.gaps(y)) != 0;
        (0..=self.height()).filter(has_well).map(|y| self.work(0b1111 << y)).min().unwrap_or(FAR)
    }
}
