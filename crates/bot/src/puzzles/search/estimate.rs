//! How far a position is from the objective: a guess that guides the search, and tests that prove
//! it out of reach.

use linefall_engine::task::Objective;

use super::problem::{Position, Problem};
use super::rows::{FAR, Rows};
use super::t_slot;
use crate::solver::MOST_CELLS;
use crate::solver::grid::Grid;

/// The cells of a piece.
const PIECE: usize = 4;
/// A cell that must still be filled weighs as much as this much untidiness.
const CELL: u32 = 4;
/// The work, in cells, that stands for a clear which is not yet begun.
const CLEAR: u32 = 30;
const ALL_ROWS: u64 = u64::MAX;

impl Problem<'_> {
    /// Whether `left` more pieces surely cannot meet the objective. `rows` are the position's.
    #[inline]
    pub fn is_hopeless(&self, position: &Position, rows: &Rows, left: usize) -> bool {
        // These tests count on the usual pieces, and on no more garbage.
        let can_count = self.rules.name().is_some() && position.incoming == 0;
        let cannot_fill =
            |lines, among| can_count && rows.fewest_cells(lines, among) > PIECE * left;
        let lacks = |letter| can_count && !self.has_piece(position, letter, left);
        match self.task.objective {
            Objective::TSpin(lines) => {
                lacks('T')
                    || cannot_fill(lines.into(), ALL_ROWS)
                    || (can_count && left == 1 && !t_slot::exists(rows, lines.into()))
            }
            Objective::PerfectClear => can_count && self.work_to_empty(position, rows, left) == FAR,
            Objective::Combo(clears) => {
                let wanted = short_of(clears, position.chain.combo);
                wanted > left || cannot_fill(wanted, ALL_ROWS)
            }
            Objective::Dig(lines) => cannot_fill(short_of(lines, position.tally), position.garbage),
            Objective::Lines(lines) => cannot_fill(short_of(lines, position.tally), ALL_ROWS),
            Objective::Quad => lacks('I') || cannot_fill(4, ALL_ROWS),
            Objective::BackToBack(clears) => {
                let wanted = short_of(clears, position.chain.difficult);
                wanted > left || cannot_fill(wanted, ALL_ROWS)
            }
            Objective::Stack(_) => usize::from(position.placed) + left < self.task.pieces,
            Objective::Build(_) => can_count && self.cannot_build(position, rows, left),
            Objective::Defend | Objective::Uncover | Objective::Place(_) => false,
        }
    }

    /// A guess at how far the objective is. Only the order of positions matters.
    #[inline]
    pub fn distance(&self, position: &Position, rows: &Rows, left: usize) -> u32 {
        let work = match self.task.objective {
            Objective::TSpin(lines) => {
                let lost = if self.has_piece(position, 'T', left) { 0 } else { FAR };
                lost + 2 * t_slot::work(rows, lines.into())
            }
            Objective::PerfectClear => return self.work_to_empty(position, rows, left),
            Objective::Combo(clears) => {
                let wanted = short_of(clears, position.chain.combo);
                CLEAR * wanted as u32 + rows.work_for_lines(1)
            }
            Objective::Dig(lines) => {
                rows.work(highest(position.garbage, short_of(lines, position.tally)))
            }
            Objective::Lines(lines) => {
                let wanted = short_of(lines, position.tally);
                rows.work_for_lines(wanted) + wanted as u32
            }
            Objective::Quad => {
                let lost = if self.has_piece(position, 'I', left) { 0 } else { FAR };
                lost + rows.work_for_quad()
            }
            Objective::BackToBack(clears) => {
                let wanted = short_of(clears, position.chain.difficult);
                CLEAR * wanted as u32 + self.work_for_difficult_clear(position, rows, left)
            }
            Objective::Defend => u32::from(position.incoming) + rows.work_for_lines(1),
            Objective::Stack(most) => {
                rows.work_to_uncover() + rows.height().saturating_sub(most.into()) as u32
            }
            Objective::Uncover => rows.work_to_uncover(),
            Objective::Build(_) => return self.work_to_build(position),
            Objective::Place(_) => 0,
        };
        CELL * work + rows.untidiness()
    }

    /// Whether the piece called `letter` can be one of the next `left` that are placed.
    fn has_piece(&self, position: &Position, letter: char, left: usize) -> bool {
        let is_it = |&kind| self.rules.piece(kind).letter() == letter;
        let mut coming = left;
        if self.allows_hold {
            match &position.hand.hold {
                Some(held) if is_it(held) => return true,
                Some(_) => {}
                None => coming += 1,
            }
        }
        self.queue[position.hand.next.into()..].iter().take(coming).any(is_it)
    }

    fn work_for_difficult_clear(&self, position: &Position, rows: &Rows, left: usize) -> u32 {
        let mut work = CLEAR;
        if self.has_piece(position, 'I', left) {
            work = work.min(rows.work_for_quad().saturating_sub(PIECE as u32));
        }
        if self.has_piece(position, 'T', left) {
            work = work.min(t_slot::work(rows, 1));
        }
        work
    }

    /// How hard a perfect clear looks, or [`FAR`] if `left` pieces of four cells cannot make one.
    fn work_to_empty(&self, position: &Position, rows: &Rows, left: usize) -> u32 {
        let width = position.board.width();
        let blocks = rows.blocks();
        let occupied = rows.occupied();
        let fewest_lines = occupied.max(1);
        for lines in fewest_lines..=(blocks + PIECE * left) / width {
            let cells = lines * width - blocks;
            if !cells.is_multiple_of(PIECE) {
                continue;
            }
            if lines * width > MOST_CELLS || occupied < rows.height() {
                return (cells as u32 + rows.untidiness()).min(FAR - 1);
            }
            let grid = Grid::new(width, lines);
            let gaps = grid.gaps(&position.board);
            if !grid.is_split(gaps) {
                return cells as u32 + 2 * grid.roughness(gaps) + rows.covered();
            }
        }
        FAR
    }

    /// Whether the pieces are too few, or a block is outside the shape and cannot be cleared.
    fn cannot_build(&self, position: &Position, rows: &Rows, left: usize) -> bool {
        let Some(spare) =
            (rows.blocks() + PIECE * left).checked_sub(Rows::of(&self.shape).blocks())
        else {
            return true;
        };
        let mut pairs = position.board.rows().iter().zip(self.shape.rows());
        spare < position.board.width() && pairs.any(|(row, shape)| row & !shape != 0)
    }

    /// Counts the blocks outside the shape, and the cells of it that are covered too soon.
    fn work_to_build(&self, position: &Position) -> u32 {
        let mut above = 0;
        let mut work = 0;
        for (row, shape) in position.board.rows().iter().zip(self.shape.rows()).rev() {
            let missing = shape & !row;
            work += CELL * (row & !shape).count_ones() + missing.count_ones();
            work += (missing & above).count_ones();
            above |= row;
        }
        work
    }
}

/// How many are still wanted.
fn short_of(wanted: u8, done: u16) -> usize {
    usize::from(wanted).saturating_sub(done.into())
}

/// The highest `count` of the bits in `rows`.
fn highest(mut rows: u64, count: usize) -> u64 {
    while rows.count_ones() as usize > count {
        rows &= rows - 1;
    }
    rows
}
