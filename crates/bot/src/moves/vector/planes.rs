//! The search's memory: sets of positions, a row at a time, with one board to each lane.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x32};
use linefall_engine::Board;

use super::ROWS;
use super::lanes::Lanes;

/// The most lanes of any processor.
pub(super) const MOST_LANES: usize = 64;
/// Boards enter and leave their lanes this many rows at a time.
pub(super) const BAND: usize = 8;

/// A set of positions that each pose has.
#[derive(Clone, Copy)]
pub(super) enum Plane {
    /// It overlaps nothing.
    Fits,
    /// It can get there. After grading: it can do so without a spin.
    Reached,
    /// A rotation takes it there, if it fits. After grading: it can lock there as a mini.
    Turned,
    /// A kick that upgrades a mini takes it there. After grading: it can lock as a full spin.
    Upgraded,
}

/// Rows of as many lanes as the processor has, end to end so that they share the cache evenly.
/// Rows under the floor and above the top are stored too, and nothing ever fits there.
#[repr(C, align(64))]
pub(super) struct Planes {
    empty: [u16; EMPTIES * MOST_LANES],
    /// By row, then pose, then plane.
    sets: [u16; SETS * MOST_LANES],
    lanes: usize,
}

impl Default for Planes {
    fn default() -> Self {
        Self { empty: [0; _], sets: [0; _], lanes: 0 }
    }
}

impl Planes {
    /// Gets ready for rows of `lanes` lanes. Rows of another length would lie under the floor.
    #[inline(always)]
    pub fn arrange(&mut self, lanes: usize) {
        if std::mem::replace(&mut self.lanes, lanes) != lanes {
            self.empty.fill(0);
            self.sets.fill(0);
        }
    }
}

/// Room for a piece in any of 64 rows.
const EMPTIES: usize = 64 + 8;
/// Room for any [`Near`] of 64 rows.
const SETS: usize = 64 * 16 + 256;
/// How many rows under the floor have sets.
const CELLAR: usize = 8;

#[inline(always)]
fn place(plane: Plane, pose: usize, y: usize) -> usize {
    y.wrapping_add(CELLAR) % 64 * 16 + pose % 4 * 4 + plane as usize
}

/// A row of a set, some way above or below another. One byte needs no bounds check.
#[derive(Clone, Copy, Debug)]
pub(super) struct Near(u8);

impl Near {
    /// `None` if it is too far.
    pub fn new(plane: Plane, pose: usize, up: isize) -> Option<Self> {
        place(plane, pose, up as usize).try_into().ok().map(Self)
    }
}

/// [`Planes`], read and written as one processor's vectors.
pub(super) struct View<'a, S> {
    pub simd: S,
    pub planes: &'a mut Planes,
}

impl<S: Simd> View<'_, S> {
    pub const LANES: usize = Lanes::<S>::LEN;

    #[inline(always)]
    pub fn splat(&self, row: u16) -> Lanes<S> {
        Lanes::<S>::splat(self.simd, row)
    }

    #[inline(always)]
    fn read(&self, rows: &[u16], index: usize) -> Lanes<S> {
        Lanes::read(self.simd, &rows[index * Self::LANES..])
    }

    /// The empty cells of row `y`.
    #[inline(always)]
    pub fn empty(&self, y: usize) -> Lanes<S> {
        self.read(&self.planes.empty, y % 64)
    }

    /// The positions in row `y` where `cells` are all empty.
    #[inline(always)]
    pub fn room(&self, cells: [(u32, usize); 4], y: usize) -> Lanes<S> {
        let mut room = self.splat(u16::MAX);
        for (column, row) in cells {
            room &= self.read(&self.planes.empty[row % 8 * Self::LANES..], y % 64) >> column;
        }
        room
    }

    #[inline(always)]
    pub fn get(&self, plane: Plane, pose: usize, y: usize) -> Lanes<S> {
        self.read(&self.planes.sets, place(plane, pose, y))
    }

    /// One board's part of a row.
    #[inline(always)]
    pub fn lane(&self, plane: Plane, pose: usize, y: usize, lane: usize) -> u16 {
        self.planes.sets[place(plane, pose, y) * Self::LANES + lane]
    }

    #[inline(always)]
    pub fn set(&mut self, plane: Plane, pose: usize, y: usize, row: Lanes<S>) {
        row.write(&mut self.planes.sets[place(plane, pose, y) * Self::LANES..]);
    }

    #[inline(always)]
    pub fn add(&mut self, plane: Plane, pose: usize, y: usize, row: Lanes<S>) {
        self.set(plane, pose, y, self.get(plane, pose, y) | row);
    }

    #[inline(always)]
    pub fn get_near(&self, y: usize, near: Near) -> Lanes<S> {
        self.read(&self.planes.sets[usize::from(near.0) * Self::LANES..], y % 64 * 16)
    }

    #[inline(always)]
    pub fn add_near(&mut self, y: usize, near: Near, row: Lanes<S>) {
        let row = self.get_near(y, near) | row;
        let sets = &mut self.planes.sets[usize::from(near.0) * Self::LANES..];
        row.write(&mut sets[y % 64 * 16 * Self::LANES..]);
    }

    /// Puts each of `boards` in a lane, and returns the height of the tallest. Any lanes left
    /// over get the first board.
    #[inline(always)]
    pub fn load(&mut self, boards: &[Board], full_row: u16) -> usize {
        let simd = self.simd;
        let mut low = u16x32::splat(simd, 0);
        let mut high = u16x8::splat(simd, 0);
        let mut lanes = [rows(&boards[0]); MOST_LANES];
        for (lane, board) in lanes.iter_mut().zip(boards) {
            *lane = rows(board);
            low |= u16x32::from_slice(simd, &lane[..32]);
            high |= u16x8::from_slice(simd, &lane[32..]);
        }
        let used = low.simd_ne(0).to_bitmask() | high.simd_ne(0).to_bitmask() << 32;
        let height = (u64::BITS - used.leading_zeros()) as usize;
        for base in (0..height.min(ROWS)).step_by(BAND) {
            for first in (0..Self::LANES).step_by(BAND) {
                let square = transposed(simd, |lane| &lanes[first + lane][base..]);
                for (y, row) in (base..).zip(square) {
                    let to = &mut self.planes.empty[y * Self::LANES + first..];
                    (row ^ full_row).store_slice(&mut to[..BAND]);
                }
            }
        }
        // A piece on top of the stack reads a grid's height further.
        for y in height..height + linefall_engine::limits::GRID {
            let row = self.splat(if y < ROWS { full_row } else { 0 });
            row.write(&mut self.planes.empty[y % 64 * Self::LANES..]);
        }
        height
    }
}

/// Swaps the rows and columns of a square, which is the start of each of eight slices.
#[inline(always)]
pub(super) fn transposed<'a, S: Simd>(
    simd: S,
    row: impl Fn(usize) -> &'a [u16],
) -> [u16x8<S>; BAND] {
    let mut square = [u16x8::splat(simd, 0); BAND];
    for (index, vector) in square.iter_mut().enumerate() {
        *vector = u16x8::from_slice(simd, &row(index)[..BAND]);
    }
    // Three perfect shuffles leave every eighth element together.
    for _ in 0..3 {
        let before = square;
        for pair in 0..BAND / 2 {
            (square[2 * pair], square[2 * pair + 1]) =
                before[pair].interleave(before[pair + BAND / 2]);
        }
    }
    square
}

#[inline(always)]
fn rows(board: &Board) -> &[u16; ROWS] {
    board.rows().try_into().expect("the board is of the generator's ruleset")
}

/// The rows in a set of them, lowest first.
#[inline(always)]
pub(super) fn upward(mut rows: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let y = std::num::NonZero::new(rows)?.trailing_zeros();
        rows &= rows - 1;
        Some(y as usize)
    })
}
