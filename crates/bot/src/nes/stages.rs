//! What the rest of a game looks like from each line count: the speed, and what there is to lose.
//!
//! Points are counted in quads at the current level, and against par. Par is a fixed share of
//! perfect play for every line until the game ends or gets too fast for the hands. So a quad gains
//! a little, a burn loses, and topping out loses the par of all the lines that were left.

use linefall_engine::family::console::{Console, level_after};

use super::hands::Timing;
use super::stack::MOST_LINES;

/// The par of one line, in quads.
const PAR: f32 = 0.85 / 4.0;
/// The most lines that are looked at. A longer game is played as if it ended there.
const FURTHEST_LINE: usize = 300;
/// A game is too fast to score in once a piece falls this many rows on its way to the wall.
const TOO_FAST: f32 = 16.0;
/// Topping out always costs something, and never so much that nothing else counts.
const STAKES: std::ops::RangeInclusive<f32> = 0.1..=72.0;

/// What next changes how the game must be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Faster,
    TooFast,
    End,
}

/// The game at one line count.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// Frames a row.
    pub gravity: usize,
    /// The rows that a piece falls on its way to the wall.
    pub rows_to_wall: f32,
    /// The rows that it falls before the next box may be used.
    pub blind_rows: f32,
    /// What topping out costs, in quads.
    pub stake: f32,
    pub change: Change,
    pub lines_to_change: usize,
    /// What the level multiplies points by.
    pub multiplier: f32,
    /// The par of all the lines that are left, in quads at level 0.
    par_left: f32,
    pub is_end: bool,
}

/// The stages of a game, by the lines cleared from now on.
#[derive(Clone, Debug)]
pub struct Stages {
    stages: Vec<Stage>,
    /// The points of each size of clear, in quads.
    clears: [f32; MOST_LINES + 1],
}

/// What clearing some lines does to the figures of the stage that it is cleared in.
#[derive(Clone, Copy)]
pub struct Clear<'a> {
    pub after: &'a Stage,
    /// Its points less their par.
    pub gain: f32,
    /// A quad after it, in quads before it.
    pub scale: f32,
}

/// How far a game has come, and how it ends.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub level: u32,
    pub lines: u32,
    /// The lines still to clear, if lines end the game.
    pub lines_left: Option<u32>,
}

impl Stages {
    pub fn new(console: &Console, timing: Timing, progress: Progress) -> Self {
        let end = progress
            .lines_left
            .map_or(FURTHEST_LINE, |left| FURTHEST_LINE.min(left as usize))
            .max(1);
        let mut level = progress.level;
        let mut stages = Vec::new();
        for cleared in 0..end + MOST_LINES {
            if cleared > 0 {
                level = level_after(level, progress.lines.saturating_add(cleared as u32));
            }
            let gravity = console.gravity_frames.at(level as usize).max(1);
            stages.push(Stage {
                gravity: gravity.into(),
                rows_to_wall: timing.frames_to_wall() as f32 / f32::from(gravity),
                blind_rows: timing.reaction as f32 / f32::from(gravity),
                stake: 0.0,
                change: Change::End,
                lines_to_change: 0,
                multiplier: level as f32 + 1.0,
                par_left: 0.0,
                is_end: cleared >= end,
            });
        }
        for cleared in (0..end).rev() {
            let next = stages[cleared + 1];
            stages[cleared].look_ahead(&next);
        }
        let quad = f32::from(console.points.at(MOST_LINES).max(1));
        let clears = std::array::from_fn(|lines| f32::from(console.points.at(lines)) / quad);
        Self { stages, clears }
    }

    #[inline(always)]
    pub fn at(&self, cleared: usize) -> &Stage {
        &self.stages[cleared]
    }

    /// A clear of `lines` that is made after `cleared` lines.
    #[inline(always)]
    pub fn clear(&self, cleared: usize, lines: usize) -> Clear<'_> {
        let before = &self.stages[cleared];
        let after = &self.stages[cleared + lines];
        let scale = after.multiplier / before.multiplier;
        let par = (before.par_left - after.par_left) / before.multiplier;
        Clear { after, gain: self.clears[lines] * scale - par, scale }
    }
}

impl Stage {
    fn is_too_fast(&self) -> bool {
        self.rows_to_wall >= TOO_FAST
    }

    /// Fills in what depends on the rest of the game, from the stage of one line later.
    fn look_ahead(&mut self, next: &Self) {
        if !self.is_too_fast() {
            self.par_left = next.par_left + PAR * next.multiplier;
        }
        self.stake = (self.par_left / self.multiplier).clamp(*STAKES.start(), *STAKES.end());
        self.lines_to_change = 1;
        if next.is_end {
            self.change = Change::End;
        } else if next.gravity >= self.gravity {
            self.change = next.change;
            self.lines_to_change += next.lines_to_change;
        } else if next.is_too_fast() {
            self.change = Change::TooFast;
        } else {
            self.change = Change::Faster;
        }
    }
}
