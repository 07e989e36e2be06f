//! The search over sets of positions.
//!
//! Every position that fits is found first, and those open to the sky are reached by one sweep
//! down. Kicks are then tried only from rows that are near one with a position still unreached.

use fearless_simd::prelude::*;

use super::ROWS;
use super::planes::Plane::{Fits, Reached, Turned, Upgraded};
use super::planes::{Lanes, View, any, downward};
use super::tables::{BIAS, Pose, Tables, Turning};

/// A search of one batch of boards. Sets of rows are masks, one for each pose.
pub(super) struct Search<'a, S> {
    pub view: View<'a, S>,
    pub tables: &'a Tables,
    /// The height of the tallest board. Nothing locks above this row.
    pub height: usize,
    /// The rows where some board has a position that fits and is not reached.
    missing: [u64; 4],
    /// The rows with reached positions that have not yet been turned.
    fresh: [u64; 4],
    /// The rows where some board has a position that would be a spin.
    pub spinning: [u64; 4],
}

/// Every position of `fits` that a slide from one of `from` reaches.
#[inline(always)]
fn slide<S: Simd>(from: Lanes<S>, fits: Lanes<S>) -> Lanes<S> {
    // A carry runs to the right end of a gap. The way back takes doubling strides.
    let mut reached = from | ((fits + from) ^ fits) & fits;
    let mut clear = fits;
    for stride in [1u32, 2, 4, 8] {
        reached |= clear & (reached >> stride);
        clear &= clear >> stride;
    }
    reached
}

/// The rows from the floor up to `top`.
fn up_to(top: usize) -> u64 {
    (2 << top) - 1
}

impl<'a, S: Simd> Search<'a, S> {
    /// Fills the `Fits` and `Reached` planes, and the others wherever a spin is possible.
    #[inline(always)]
    pub fn run(view: View<'a, S>, tables: &'a Tables, height: usize) -> Self {
        let (missing, fresh, spinning) = ([0; 4], [0; 4], [0; 4]);
        let mut search = Self { view, tables, height, missing, fresh, spinning };
        let is_open = height < tables.open_below;
        search.sweep(is_open);
        search.find_spins();
        if is_open && search.missing.iter().chain(&search.spinning).all(|&rows| rows == 0) {
            return search;
        }
        search.prepare(is_open);
        let mut turned_into = [if is_open { 0 } else { u64::MAX }; 4];
        while search.fresh.iter().chain(&turned_into).any(|&rows| rows != 0) {
            for (index, pose) in tables.poses.iter().enumerate() {
                search.settle(index, std::mem::take(&mut turned_into[index]));
                let fresh = std::mem::take(&mut search.fresh[index]);
                if fresh != 0 {
                    for turning in &pose.turnings {
                        turned_into[turning.to] |= search.turn(index, turning, fresh);
                    }
                }
            }
            turned_into[tables.poses.len()..].fill(0);
        }
        search
    }

    /// Finds what fits in the stack, and what falls and slides reach from an open sky.
    #[inline(always)]
    fn sweep(&mut self, is_open: bool) {
        let poses = &self.tables.poses;
        for (index, pose) in poses.iter().enumerate() {
            self.fill_sky(index, pose, self.height, is_open);
        }
        // Poses are the inner loop so that the processor can overlap their slides.
        for y in (0..self.height).rev() {
            for (index, pose) in poses.iter().enumerate() {
                let mut fits = self.view.splat(u16::MAX);
                for (column, row) in pose.cells {
                    fits &= self.view.empty(y + row) >> column;
                }
                let reached = slide::<S>(self.view.get(Reached, index, y + 1) & fits, fits);
                self.view.set(Fits, index, y, fits);
                self.view.set(Reached, index, y, reached);
                self.missing[index % 4] |= u64::from(any::<S>(fits ^ reached)) << y;
            }
        }
    }

    #[inline(always)]
    fn fill_sky(&mut self, index: usize, pose: &Pose, y: usize, is_open: bool) {
        let fits = if y + pose.height <= ROWS { pose.open } else { 0 };
        self.view.set(Fits, index, y, self.view.splat(fits));
        self.view.set(Reached, index, y, self.view.splat(if is_open { fits } else { 0 }));
        self.missing[index % 4] |= u64::from(!is_open && fits != 0) << y;
    }

    /// Readies the rows that kicks use, and places the new piece if the sky is not open.
    #[inline(always)]
    fn prepare(&mut self, is_open: bool) {
        let tables = self.tables;
        let highest = if is_open { self.height + tables.dip } else { ROWS };
        for (index, pose) in tables.poses.iter().enumerate() {
            for y in self.height + 1..=highest + tables.climb.max(1) {
                self.fill_sky(index, pose, y, is_open);
            }
            for y in downward(self.missing[index] | self.spinning[index]) {
                self.view.set(Turned, index, y, self.view.splat(0));
                self.view.set(Upgraded, index, y, self.view.splat(0));
            }
            self.fresh[index] = if is_open { up_to(highest) } else { 0 };
        }
        if !is_open {
            for y in tables.spawn.1.saturating_sub(1)..=tables.spawn.1 {
                let reached = slide::<S>(self.entered(y), self.view.get(Fits, 0, y));
                self.view.set(Reached, 0, y, reached);
                self.fresh[0] |= 1 << y;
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
        let spawned = self.view.get(Fits, 0, row) & (1 << column);
        let below = self.view.get(Fits, 0, row.wrapping_sub(1));
        let dropped = spawned & if self.tables.drops { below } else { self.view.splat(0) };
        if y == row { spawned ^ dropped } else { dropped }
    }

    /// Turns every reached position in `rows`, and returns the rows that may have gained.
    #[inline(always)]
    fn turn(&mut self, from: usize, turning: &Turning, rows: u64) -> u64 {
        let to = turning.to;
        let wanted = self.missing[to % 4] | self.spinning[to % 4];
        let mut sources = 0;
        for kick in &turning.kicks {
            sources |= wanted.rotate_right(kick.up as u32);
        }
        let sources = sources & rows;
        for y in downward(sources) {
            let mut unserved = self.view.get(Reached, from, y) << BIAS;
            for kick in &turning.kicks {
                let target = y.wrapping_add_signed(kick.up);
                let served = unserved & (self.view.get(Fits, to, target) << kick.shift);
                unserved ^= served;
                let plane = if kick.upgrades { Upgraded } else { Turned };
                self.view.add(plane, to, target, served >> kick.shift);
            }
        }
        if sources == 0 { 0 } else { self.missing[to % 4] }
    }

    /// Adds what turns have reached in `rows`, and all that slides and falls from there.
    #[inline(always)]
    fn settle(&mut self, pose: usize, rows: u64) {
        for y in downward(rows & self.missing[pose % 4]) {
            let view = &mut self.view;
            let (fits, before) = (view.get(Fits, pose, y), view.get(Reached, pose, y));
            let turned = view.get(Turned, pose, y) | view.get(Upgraded, pose, y);
            let new = (turned | view.get(Reached, pose, y + 1)) & fits & !before;
            if any::<S>(new) {
                let reached = before | slide::<S>(new, fits);
                view.set(Reached, pose, y, reached);
                self.fresh[pose % 4] |= 1 << y;
                self.missing[pose % 4] &= !(u64::from(!any::<S>(fits ^ reached)) << y);
            }
        }
    }
}
