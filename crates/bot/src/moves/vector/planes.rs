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
    /// A turn takes it there, if it fits. After grading: it can lock there as a mini.
    Turned,
    /// A kick that upgrades a mini takes it there. After grading: it can lock as a full spin.
    Upgraded,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slot([u16; MOST_LANES]);

/// Rows under the floor and above the top are stored too, and nothing ever fits there.
pub(super) struct Planes {
    empty: [Slot; 64 + 8],
    /// By row, then pose, then plane.
    sets: [Slot; SETS],
}

impl Default for Planes {
    fn default() -> Self {
        let slot = Slot([0; MOST_LANES]);
        Self { empty: [slot; 64 + 8], sets: [slot; SETS] }
    }
}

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
    fn read(&self, lanes: &[u16]) -> Lanes<S> {
        Lanes::read(self.simd, lanes)
    }

    /// The empty cells of row `y`.
    #[inline(always)]
    pub fn empty(&self, y: usize) -> Lanes<S> {
        self.read(&self.planes.empty[y % 64].0)
    }

    /// The positions in row `y` where `cells` are all empty.
    #[inline(always)]
    pub fn room(&self, cells: [(u32, usize); 4], y: usize) -> Lanes<S> {
        let mut room = self.splat(u16::MAX);
        for (column, row) in cells {
            room &= self.read(&self.planes.empty[y % 64 + row % 8].0) >> column;
        }
        room
    }

    #[inline(always)]
    fn set_empty(&mut self, y: usize, row: Lanes<S>) {
        row.write(&mut self.planes.empty[y % 64].0);
    }

    #[inline(always)]
    pub fn get(&self, plane: Plane, pose: usize, y: usize) -> Lanes<S> {
        self.read(&self.planes.sets[place(plane, pose, y)].0)
    }

    /// One board's part of a row.
    #[inline(always)]
    pub fn lane(&self, plane: Plane, pose: usize, y: usize, lane: usize) -> u16 {
        self.planes.sets[place(plane, pose, y)].0[lane]
    }

    #[inline(always)]
    pub fn set(&mut self, plane: Plane, pose: usize, y: usize, row: Lanes<S>) {
        let slot = &mut self.planes.sets[place(plane, pose, y)];
        row.write(&mut slot.0);
    }

    #[inline(always)]
    pub fn add(&mut self, plane: Plane, pose: usize, y: usize, row: Lanes<S>) {
        self.set(plane, pose, y, self.get(plane, pose, y) | row);
    }

    #[inline(always)]
    pub fn get_near(&self, y: usize, near: Near) -> Lanes<S> {
        self.read(&self.planes.sets[y % 64 * 16 + usize::from(near.0)].0)
    }

    #[inline(always)]
    pub fn add_near(&mut self, y: usize, near: Near, row: Lanes<S>) {
        let row = self.get_near(y, near) | row;
        row.write(&mut self.planes.sets[y % 64 * 16 + usize::from(near.0)].0);
    }

    /// Puts each of `boards` in a lane, and returns the height of the tallest.
    #[inline(always)]
    pub fn load(&mut self, boards: &[Board], full_row: u16) -> usize {
        let (mut low, mut high) = (u16x32::splat(self.simd, 0), u16x8::splat(self.simd, 0));
        for board in boards {
            low |= u16x32::from_slice(self.simd, &rows(board)[..32]);
            high |= u16x8::from_slice(self.simd, &rows(board)[32..]);
        }
        let used = low.simd_ne(0).to_bitmask() | high.simd_ne(0).to_bitmask() << 32;
        let height = (u64::BITS - used.leading_zeros()) as usize;
        let mut flat = [[0; BAND]; MOST_LANES];
        for band in 0..height.div_ceil(BAND) {
            for (lane, board) in flat.iter_mut().zip(boards) {
                *lane = rows(board).as_chunks().0[band];
            }
            let mut vectors = [self.splat(0); BAND];
            for (index, vector) in vectors.iter_mut().enumerate() {
                *vector = self.read(&flat.as_flattened()[index * Self::LANES..]);
            }
            // Three rounds of parting even from odd leave every eighth element together.
            for _ in 0..3 {
                let before = vectors;
                for pair in 0..BAND / 2 {
                    (vectors[pair], vectors[pair + BAND / 2]) =
                        before[2 * pair].deinterleave(before[2 * pair + 1]);
                }
            }
            for (y, vector) in vectors.into_iter().enumerate() {
                self.set_empty(band * BAND + y, vector ^ self.splat(full_row));
            }
        }
        // A piece on top of the stack reads a grid's height further.
        for y in height..height + linefall_engine::limits::GRID {
            self.set_empty(y, self.splat(if y < ROWS { full_row } else { 0 }));
        }
        height
    }

    /// Takes a band of rows out of the lanes, so that each board's are together.
    #[inline(always)]
    pub fn unload(mut vectors: [Lanes<S>; BAND]) -> [[u16; BAND]; MOST_LANES] {
        let mut lanes = [[0; BAND]; MOST_LANES];
        for _ in 0..3 {
            let before = vectors;
            for pair in 0..BAND / 2 {
                (vectors[2 * pair], vectors[2 * pair + 1]) =
                    before[pair].interleave(before[pair + BAND / 2]);
            }
        }
        for (index, vector) in vectors.into_iter().enumerate() {
            vector.write(&mut lanes.as_flattened_mut()[index * Self::LANES..]);
        }
        lanes
    }
}

#[inline(always)]
fn rows(board: &Board) -> &[u16; ROWS] {
    board.rows().try_into().expect("the board is of the generator's ruleset")
}

/// A band as one number, with its lowest row in the lowest bits.
#[inline(always)]
pub(super) fn pack(band: &[u16; BAND]) -> u128 {
    u128::from_le_bytes(bytemuck::cast(band.map(u16::to_le)))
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
