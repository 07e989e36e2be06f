//! From reached positions to placements: which are at rest, and which are spins.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::planes::Plane::{Fits, Reached, Turned, Upgraded};
use super::planes::upward;
use super::search::Search;

/// The positions of one row that a rotation would make a spin.
struct Snug<S: Simd> {
    /// Three corners are filled.
    cornered: Lanes<S>,
    /// The two corners that the piece points between are filled.
    facing: Lanes<S>,
    /// Any spin at all.
    spin: Lanes<S>,
}

impl<S: Simd> Search<'_, S> {
    #[inline(always)]
    fn resting(&self, pose: usize, y: usize) -> Lanes<S> {
        self.view.get(Fits, pose, y) & !self.view.get(Fits, pose, y.wrapping_sub(1))
    }

    #[inline(always)]
    fn snug(&self, pose: usize, y: usize) -> Snug<S> {
        let none = self.view.splat(0);
        let mut snug = Snug { cornered: none, facing: none, spin: none };
        if self.tables.corner_spins {
            let origin = self.tables.poses[pose].piece.origin();
            let top = y.wrapping_add_signed(origin.y.into());
            // A grid may start two columns to the left of its cells.
            let above = self.view.empty(top) << 2u32;
            let below = self.view.empty(top.wrapping_sub(2)) << 2u32;
            let left = (origin.x + 2) as u32;
            let right = (origin.x + 4) as u32;
            // Clockwise from the top left, as the engine counts them.
            let filled = [!(above >> left), !(above >> right), !(below >> right), !(below >> left)];
            let [a, b, c, d] = filled;
            snug.cornered = a & b & (c | d) | c & d & (a | b);
            snug.facing = filled[pose % 4] & filled[(pose + 1) % 4];
            snug.spin = snug.cornered;
        }
        // Nothing above the stack is covered.
        if self.tables.immobile_spins && y < self.height {
            let fits = self.view.get(Fits, pose, y);
            snug.spin |= !(fits << 1u32 | fits >> 1u32 | self.view.get(Fits, pose, y + 1));
        }
        snug.spin &= self.resting(pose, y);
        snug
    }

    /// Notes the rows where a rotation could be a spin, as every way into those counts.
    #[inline(always)]
    pub fn find_spins(&mut self) {
        if self.tables.corner_spins || self.tables.immobile_spins {
            for pose in 0..self.tables.poses.len() {
                for y in self.rows(pose) {
                    let is_snug = self.snug(pose, y).spin.any();
                    self.spinning[pose % 4] |= u64::from(is_snug) << y;
                }
            }
        }
    }

    /// The rows that can hold a placement of `pose`.
    #[inline(always)]
    pub fn rows(&self, pose: usize) -> std::ops::Range<usize> {
        self.floors[pose % 4]..(self.height + 1).min(self.tables.limit)
    }

    /// The placements in row `y` that are no spin, once graded.
    #[inline(always)]
    pub fn plain(&self, pose: usize, y: usize) -> Lanes<S> {
        self.view.get(Reached, pose, y) & !self.view.get(Fits, pose, y.wrapping_sub(1))
    }

    /// Leaves the placements of each grade in the planes of the first pose with their cells.
    #[inline(always)]
    pub fn grade(&mut self) {
        for (index, pose) in self.tables.poses.iter().enumerate() {
            let twin = pose.twin;
            for y in upward(self.spinning[index % 4]) {
                let Snug { cornered, facing, spin } = self.snug(index, y);
                let reached = self.view.get(Reached, index, y);
                let mut moved = reached << 1u32 | reached >> 1u32;
                moved |= self.view.get(Reached, index, y + 1);
                if index == 0 && !self.is_open {
                    moved |= self.entered(y);
                }
                self.view.set(Reached, index, y, reached & (!spin | moved));

                let turned = self.view.get(Turned, index, y) & spin;
                let upgraded = self.view.get(Upgraded, index, y) & spin;
                let mut mini = turned & !(cornered & facing) | upgraded & !cornered;
                let mut full = cornered & (turned & facing | upgraded);
                if twin != index && self.spinning[twin % 4] >> y & 1 == 1 {
                    mini |= self.view.get(Turned, twin, y);
                    full |= self.view.get(Upgraded, twin, y);
                }
                self.spinning[twin % 4] |= 1 << y;
                self.view.set(Turned, twin, y, mini);
                self.view.set(Upgraded, twin, y, full);
            }
            if twin != index {
                for y in self.rows(index) {
                    self.view.add(Reached, twin, y, self.view.get(Reached, index, y));
                }
            }
        }
    }
}
