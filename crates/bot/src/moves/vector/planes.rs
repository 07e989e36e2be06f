//! The search's memory: sets of positions, a row at a time, with one board to each lane.

use fearless_simd::prelude::*;
use linefall_engine::Board;

use super::ROWS;

/// One row of as many boards as the processor's vectors hold. Bit `x` is column `x`.
pub(super) type Lanes<S> = <S as Simd>::u16s;

/// The most lanes of any processor.
pub(super) const MOST_LANES: usize = 32;
/// Boards enter and leave their lanes this many rows at a time.
pub(super) const BAND: usize = 8;

/// A set of positions that each pose has.
#[derive(Clone, Copy)]
pub(super) enum Plane {
    /// It overlaps nothing.
    Fits,
    /// It can get there. After grading: it can lock there with no spin.
    Reached,
    /// A turn takes it there. After grading: it can lock there as a mini.
    Turned,
    /// A kick that upgrades a mini takes it there. After grading: it can lock as a full spin.
    Upgraded,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slot([u16; MOST_LANES]);

#[derive(Clone, Copy)]
struct Row {
    empty: Slot,
    poses: [[Slot; 4]; 4],
}

/// Row numbers wrap, so rows under the floor are the last ones here. Nothing ever fits there.
pub(super) struct Planes([Row; 64]);

impl Default for Planes {
    fn default() -> Self {
        let slot = Slot([0; MOST_LANES]);
        Self([Row { empty: slot, poses: [[slot; 4]; 4] }; 64])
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
        Lanes::<S>::from_slice(self.simd, &lanes[..Self::LANES])
    }

    /// The empty cells of row `y`.
    #[inline(always)]
    pub fn empty(&self, y: usize) -> Lanes<S> {
        self.read(&self.planes.0[y % 64].empty.0)
    }

    #[inline(always)]
    fn set_empty(&mut self, y: usize, row: Lanes<S>) {
        row.store_slice(&mut self.planes.0[y % 64].empty.0[..Self::LANES]);
    }

    #[inline(always)]
    pub fn get(&self, plane: Plane, pose: usize, y: usize) -> Lanes<S> {
        self.read(&self.planes.0[y % 64].poses[pose % 4][plane as usize].0)
    }

    /// One board's part of a row.
    #[inline(always)]
    pub fn lane(&self, plane: Plane, pose: usize, y: usize, lane: usize) -> u16 {
        self.planes.0[y % 64].poses[pose % 4][plane as usize].0[lane]
    }

    #[inline(always)]
    pub fn set(&mut self, plane: Plane, pose: usize, y: usize, row: Lanes<S>) {
        let slot = &mut self.planes.0[y % 64].poses[pose % 4][plane as usize];
        row.store_slice(&mut slot.0[..Self::LANES]);
    }

    #[inline(always)]
    pub fn add(&mut self, plane: Plane, pose: usize, y: usize, row: Lanes<S>) {
        self.set(plane, pose, y, self.get(plane, pose, y) | row);
    }

    /// Puts each of `boards` in a lane, and returns the height of the tallest.
    #[inline(always)]
    pub fn load(&mut self, boards: &[Board], full_row: u16) -> usize {
        let mut all = [0; ROWS];
        for board in boards {
            for (all, row) in all.iter_mut().zip(rows(board)) {
                *all |= row;
            }
        }
        let mut height = 0;
        for (base, band) in (0..).step_by(BAND).zip(all.as_chunks::<BAND>().0) {
            if let Some(bit) = pack(band).checked_ilog2() {
                height = base + bit as usize / 16 + 1;
            }
        }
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
                self.set_empty(band * BAND + y, vector ^ full_row);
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
            vector.store_slice(&mut lanes.as_flattened_mut()[index * Self::LANES..][..Self::LANES]);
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
    band.iter().rev().fold(0, |packed, &row| packed << 16 | u128::from(row))
}

/// Whether any board has a position in `row`.
#[inline(always)]
pub(super) fn any<S: Simd>(row: Lanes<S>) -> bool {
    row.simd_ne(0).any_true()
}

/// The rows in a set of them, highest first.
#[inline(always)]
pub(super) fn downward(mut rows: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let y = rows.checked_ilog2()?;
        rows ^= 1 << y;
        Some(y as usize)
    })
}
