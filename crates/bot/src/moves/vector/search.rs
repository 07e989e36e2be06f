//! The search over sets of positions.
//!
//! Every position that fits is found first, and those open to the sky are reached by one sweep
//! down. Kicks are then tried only from rows that are near one with a position still unreached.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::planes::Plane::{Fits, Reached, Turned, Upgraded};
use super::planes::{View, upward};
use super::tables::{BIAS, Kick, Tables, Turning};

/// A search of one batch of boards. Sets of rows are masks, one for each pose.
pub(super) struct Search<'a, S> {
    pub view: View<'a, S>,
    pub tables: &'a Tables,
    /// The height of the tallest board. Nothing locks above this row.
    pub height: usize,
    /// For each pose, a row under which it fits nowhere.
    pub floors: [usize; 4],
    /// The lowest row that the planes do not hold yet.
    top: usize,
    /// Whether every pose can reach every position just above the stacks.
    pub is_open: bool,
    /// The rows where some board has a position that fits and is not reached.
    missing: [u64; 4],
    /// The rows with reached positions that have not yet been rotated.
    fresh: [u64; 4],
    /// The rows where some board has a position that would be a spin.
    pub spinning: [u64; 4],
}

/// Every position of `fits` that a slide from one of `from` reaches.
#[inline(always)]
fn slide<S: Simd>(from: Lanes<S>, fits: Lanes<S>) -> Lanes<S> {
    // A carry runs to the right end of a gap. The way left takes doubling strides.
    let rightward = ((fits + from) ^ fits) & fits;
    let mut reached = from;
    let mut clear = fits;
    for stride in [1u32, 2] {
        reached |= clear & (reached >> stride);
        clear &= clear >> stride;
    }
    // That makes 11 columns, the most that a row of 12 needs.
    for _ in 0..2 {
        reached |= clear & (reached >> 4u32);
    }
    reached | rightward
}

/// The rows from `floor` up to, but not including, `top`.
fn rows(floor: usize, top: usize) -> u64 {
    (1 << top) - (1 << floor)
}

impl<'a, S: Simd> Search<'a, S> {
    /// Fills the `Fits` and `Reached` planes, and the others wherever a spin is possible.
    #[inline(always)]
    pub fn run(view: View<'a, S>, tables: &'a Tables, height: usize) -> Self {
        let is_open = height < tables.open_below;
        let top = if is_open { height } else { height.max(tables.spawn.1) } + 1;
        let (floors, missing, fresh, spinning) = Default::default();
        let mut search =
            Self { view, tables, height, floors, top, is_open, missing, fresh, spinning };
        search.find_floors();
        if is_open {
            search.sweep()
        } else {
            search.sweep_from_spawn()
        }
        search.find_spins();
        let can_turn = tables.poses.iter().any(|pose| !pose.turnings.is_empty());
        if can_turn && search.missing != [0; 4] || search.spinning != [0; 4] {
            search.turn_until_done();
        }
        search
    }

    /// Rules out the rows at the bottom that have no gap two cells wide, as garbage has not.
    #[inline(always)]
    fn find_floors(&mut self) {
        let mut wide = 0;
        while wide < self.height && !(self.view.empty(wide) & self.view.empty(wide) >> 1u32).any() {
            wide += 1;
        }
        for (index, pose) in self.tables.poses.iter().enumerate() {
            self.floors[index % 4] = pose.pair.map_or(0, |row| wide.saturating_sub(row));
            for y in 0..self.floors[index % 4] {
                self.view.set(Fits, index, y, self.view.splat(0));
                self.view.set(Reached, index, y, self.view.splat(0));
            }
        }
    }

    /// Finds what fits in the stack, and what falls and slides reach from an open sky.
    #[inline(always)]
    fn sweep(&mut self) {
        for (index, pose) in self.tables.poses.iter().enumerate() {
            let cells = pose.cells;
            let floor = self.floors[index % 4];
            let mut reached = self.view.splat(pose.open);
            let mut missing = 0;
            self.view.set(Fits, index, self.height, reached);
            self.view.set(Reached, index, self.height, reached);
            if pose.twin == index {
                let mut lowest = self.height;
                while lowest > floor {
                    let fits = self.view.room(cells, lowest - 1);
                    if !(reached & fits).any() {
                        break;
                    }
                    lowest -= 1;
                    reached = slide(reached & fits, fits);
                    self.view.set(Fits, index, lowest, fits);
                    self.view.set(Reached, index, lowest, reached);
                    missing = missing << 1 | u64::from((fits ^ reached).any());
                }
                // From here down, every board is roofed over.
                for y in (floor..lowest).rev() {
                    let fits = self.view.room(cells, y);
                    self.view.set(Fits, index, y, fits);
                    self.view.set(Reached, index, y, self.view.splat(0));
                    missing = missing << 1 | u64::from(fits.any());
                }
                self.missing[index % 4] = missing << floor;
                self.fresh[index % 4] = rows(lowest, self.height + self.tables.dip + 1);
            } else {
                for y in floor..self.height {
                    self.view.set(Fits, index, y, self.view.get(Fits, pose.twin, y));
                    self.view.set(Reached, index, y, self.view.get(Reached, pose.twin, y));
                }
                self.missing[index % 4] = self.missing[pose.twin % 4];
                self.fresh[index % 4] = self.fresh[pose.twin % 4];
            }
        }
    }

    /// As `sweep`, for a stack that may be in the way of a new piece. Each pose starts from where
    /// the first kick takes the one before.
    #[inline(always)]
    fn sweep_from_spawn(&mut self) {
        for (index, pose) in self.tables.poses.iter().enumerate() {
            let cells = pose.cells;
            let floor = self.floors[index % 4];
            for y in floor..self.height {
                self.view.set(Fits, index, y, self.view.room(cells, y));
            }
            for y in self.height..self.top {
                self.view.set(Fits, index, y, self.view.splat(pose.sky(y)));
            }
            let before = self.tables.poses[..index].last().and_then(|it| it.turnings.first());
            let kick = before.filter(|turning| turning.to == index).and_then(|it| it.kicks.first());
            let mut reached = self.view.splat(0);
            let mut missing = 0;
            let mut fresh = 0;
            for y in (floor..self.top).rev() {
                let source = kick.map(|kick| (y.wrapping_add_signed(-kick.up), kick.shift));
                if let Some((source, shift)) = source.filter(|&(source, _)| source < self.top) {
                    reached |= self.view.get(Reached, index - 1, source) << BIAS >> shift;
                } else if index == 0 {
                    reached |= self.entered(y);
                }
                let fits = self.view.get(Fits, index, y);
                reached = slide(reached & fits, fits);
                self.view.set(Reached, index, y, reached);
                missing = missing << 1 | u64::from((fits ^ reached).any());
                fresh = fresh << 1 | u64::from(reached.any());
            }
            self.missing[index % 4] = missing << floor;
            self.fresh[index % 4] = fresh << floor;
        }
    }

    /// Adds empty rows to the planes, as far as row `highest`.
    #[inline(always)]
    fn extend(&mut self, highest: usize) {
        while self.top <= highest {
            let y = self.top;
            for (index, pose) in self.tables.poses.iter().enumerate() {
                let fits = self.view.splat(pose.sky(y));
                self.view.set(Fits, index, y, fits);
                if self.is_open {
                    self.view.set(Reached, index, y, fits);
                } else {
                    for plane in [Reached, Turned, Upgraded] {
                        self.view.set(plane, index, y, self.view.splat(0));
                    }
                    self.missing[index % 4] |= 1 << y;
                }
            }
            self.top += 1;
        }
    }

    /// Rotates, slides and falls again and again, until nothing new is reached.
    #[inline(always)]
    fn turn_until_done(&mut self) {
        let tables = self.tables;
        for index in 0..tables.poses.len() {
            for y in upward(self.missing[index % 4] | self.spinning[index % 4]) {
                self.view.set(Turned, index, y, self.view.splat(0));
                self.view.set(Upgraded, index, y, self.view.splat(0));
            }
        }
        self.extend(self.top);
        let mut turned_into = [0; 4];
        while self.fresh.iter().chain(&turned_into).any(|&rows| rows != 0) {
            for (index, pose) in tables.poses.iter().enumerate() {
                self.settle(index, std::mem::take(&mut turned_into[index % 4]));
                let fresh = std::mem::take(&mut self.fresh[index % 4]);
                if let Some(highest) = fresh.checked_ilog2() {
                    // One row more, as what a kick reaches is settled from the row above.
                    self.extend(highest as usize + tables.climb + 1);
                    for turning in &pose.turnings {
                        turned_into[turning.to % 4] |= self.turn(turning, fresh);
                    }
                }
            }
        }
    }

    /// The position of the new piece, on the boards where it comes into play in row `y`.
    #[inline(always)]
    pub fn entered(&self, y: usize) -> Lanes<S> {
        let (column, row) = self.tables.spawn;
        if y != row && y + 1 != row {
            return self.view.splat(0);
        }
        let spawned = self.view.get(Fits, 0, row) & self.view.splat(1 << column);
        let below = self.view.get(Fits, 0, row.wrapping_sub(1));
        let dropped = spawned & if self.tables.drops { below } else { self.view.splat(0) };
        if y == row { spawned ^ dropped } else { dropped }
    }

    /// Rotates every reached position in `rows`, and returns the rows that may have gained.
    #[inline(always)]
    fn turn(&mut self, turning: &Turning, rows: u64) -> u64 {
        // A list of known length is unrolled, with its offsets in registers.
        match <[Kick; 5]>::try_from(turning.kicks.as_slice()) {
            Ok(kicks) => self.kick(turning, &kicks, rows),
            Err(_) => self.kick(turning, &turning.kicks, rows),
        }
    }

    #[inline(always)]
    fn kick(&mut self, &Turning { from, to, .. }: &Turning, kicks: &[Kick], rows: u64) -> u64 {
        let wanted = self.missing[to % 4] | self.spinning[to % 4];
        let near = kicks.iter().fold(0, |near, kick| near | wanted.rotate_right(kick.up as u32));
        let sources = near & rows;
        for y in upward(sources) {
            let mut unserved = self.view.get_near(y, from) << BIAS;
            for kick in kicks {
                self.view.add_near(y, kick.arrival, unserved >> kick.shift);
                unserved &= !(self.view.get_near(y, kick.fits) << kick.shift);
            }
        }
        kicks.iter().fold(0, |targets, kick| targets | sources.rotate_left(kick.up as u32))
    }

    /// Adds what rotations have reached in `rows`, and all that slides and falls from there.
    #[inline(always)]
    fn settle(&mut self, pose: usize, rows: u64) {
        let view = &mut self.view;
        let missing = self.missing[pose % 4];
        let mut rows = rows & missing;
        let mut grown = 0;
        let mut complete = 0;
        while let Some(bit) = rows.checked_ilog2() {
            let y = bit as usize;
            rows ^= 1 << y;
            let fits = view.get(Fits, pose, y);
            let before = view.get(Reached, pose, y);
            let turned = view.get(Turned, pose, y) | view.get(Upgraded, pose, y);
            let new = (turned | view.get(Reached, pose, y + 1)) & fits & !before;
            if new.any() {
                let reached = before | slide(new, fits);
                view.set(Reached, pose, y, reached);
                grown |= 1 << y;
                complete |= u64::from(!(fits ^ reached).any()) << y;
                rows |= 1 << y >> 1 & missing;
            }
        }
        self.fresh[pose % 4] |= grown;
        self.missing[pose % 4] ^= complete;
    }
}
