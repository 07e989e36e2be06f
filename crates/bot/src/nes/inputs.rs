//! What the network is told about a stack, and about the stage of the game.
//!
//! A stack is a short list of facts, such as "column 3 is 7 high". Each fact has its own input.

use arrayvec::ArrayVec;

use super::stack::{COLUMNS, Stack, ones};
use super::stages::{Change, Stage};

/// Heights from 0 up. The last stands for all that are greater, as in every group below.
const HEIGHTS: usize = 19;
/// A step from one column to the next is told apart up to this many rows, up or down.
const STEP: i32 = 3;
const STEPS: usize = 2 * STEP as usize + 1;
/// The sizes of the steps that are greater.
const CLIFFS: usize = 4;
/// The rows over a column's highest hole, and the rows of that hole, from 1.
const DEPTHS: usize = 3;
/// A hole is closed, or open to the left, or open to the right.
const SIDES: usize = 3;
/// How many columns wide the opening beside a hole is, from 0.
const OPENINGS: usize = 3;
/// The empty cells of a row that must be cleared to uncover a hole, from 1.
const GAPS: usize = 6;
const HOLED_ROWS: usize = 8;
/// How many of the four rows at the foot of the well are full but for the well.
const READY: usize = 5;
/// The cells that those four rows lack.
const LACKING: usize = 16;

/// The numbers at which a figure of the stage has an input. One between two is shared by both.
const ROWS_TO_WALL: [f32; 9] = [0.0, 3.0, 5.0, 6.7, 8.0, 10.0, 12.0, 15.0, 20.0];
const BLIND_ROWS: [f32; 5] = [0.0, 3.0, 6.0, 9.0, 18.0];
const STAKES: [f32; 8] = [0.0, 2.0, 5.0, 10.0, 18.0, 30.0, 48.0, 72.0];
const LINES_TO_CHANGE: [f32; 14] =
    [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 12.0, 13.0, 17.0, 26.0, 50.0];

// Where each group of inputs starts.
const HEIGHT: usize = 0;
const SURFACE: usize = HEIGHT + COLUMNS * HEIGHTS;
const CLIFF: usize = SURFACE + (COLUMNS - 2) * STEPS * STEPS;
const HOLE_PLACE: usize = CLIFF + (COLUMNS - 1) * 2 * CLIFFS;
const HOLE_SHAPE: usize = HOLE_PLACE + COLUMNS * SIDES * DEPTHS;
const DIG: usize = HOLE_SHAPE + OPENINGS * DEPTHS * DEPTHS;
const HOLED: usize = DIG + 3 * GAPS;
const WELL: usize = HOLED + HOLED_ROWS;
const LACK: usize = WELL + COLUMNS * READY;
const SPEED: usize = LACK + LACKING;
const BLIND: usize = SPEED + ROWS_TO_WALL.len();
const STAKE: usize = BLIND + BLIND_ROWS.len();
const CHANGE: usize = STAKE + STAKES.len();
pub const INPUTS: usize = CHANGE + 3 * LINES_TO_CHANGE.len();

/// Calls `fact` with each input that is true of `stack`.
#[inline(always)]
pub fn describe_stack(stack: &Stack, mut fact: impl FnMut(usize)) {
    let mut heights = [0; COLUMNS];
    let mut holed_rows = 0;
    for (x, &column) in stack.columns.iter().enumerate() {
        heights[x] = 32 - column.leading_zeros();
        holed_rows |= !column & below(heights[x]);
        fact(HEIGHT + x * HEIGHTS + (heights[x] as usize).min(HEIGHTS - 1));
    }
    describe_surface(&heights, &mut fact);
    describe_well(stack, &heights, &mut fact);
    if holed_rows != 0 {
        describe_holes(stack, &heights, holed_rows, &mut fact);
    }
}

/// The bits of the rows under `height`.
#[inline(always)]
fn below(height: u32) -> u32 {
    (1 << height) - 1
}

/// The shape of every three columns side by side, and the size of each cliff.
#[inline(always)]
fn describe_surface(heights: &[u32; COLUMNS], fact: &mut impl FnMut(usize)) {
    let mut steps = [0; COLUMNS - 1];
    let mut cliffs = 0;
    for x in 0..COLUMNS - 1 {
        let rise = heights[x + 1] as i32 - heights[x] as i32;
        steps[x] = (rise.clamp(-STEP, STEP) + STEP) as usize;
        cliffs |= u64::from(rise.abs() > STEP) << x;
    }
    for x in 0..COLUMNS - 2 {
        fact(SURFACE + (x * STEPS + steps[x]) * STEPS + steps[x + 1]);
    }
    for x in ones(cliffs) {
        let rises = usize::from(heights[x + 1] > heights[x]);
        let beyond = heights[x + 1].abs_diff(heights[x]) as usize - STEP as usize - 1;
        fact(CLIFF + (x * 2 + rises) * CLIFFS + (beyond / 2).min(CLIFFS - 1));
    }
}

/// How near the lowest column is to taking a quad.
#[inline(always)]
fn describe_well(stack: &Stack, heights: &[u32; COLUMNS], fact: &mut impl FnMut(usize)) {
    let mut well = 0;
    let mut foot = u32::MAX;
    for (x, &height) in heights.iter().enumerate() {
        if height <= foot {
            well = x;
            foot = height;
        }
    }
    let mut ready = 0;
    let mut lacking = 0;
    for y in foot as usize..foot as usize + 4 {
        let row = stack.rows.get(y).copied().unwrap_or(0);
        let lacks = (COLUMNS - 1).saturating_sub(row.count_ones() as usize);
        ready += usize::from(lacks == 0);
        lacking += lacks;
    }
    fact(WELL + well * READY + ready);
    fact(LACK + lacking.min(LACKING - 1));
}

/// Each column's highest hole, and the rows that must be cleared to uncover all the holes.
#[inline(always)]
fn describe_holes(
    stack: &Stack,
    heights: &[u32; COLUMNS],
    holed_rows: u32,
    fact: &mut impl FnMut(usize),
) {
    let mut covering_rows = 0;
    for (x, &column) in stack.columns.iter().enumerate() {
        let holes = !column & below(heights[x]);
        if holes == 0 {
            continue;
        }
        covering_rows |= column & !below(holes.trailing_zeros());
        let y = holes.ilog2();
        let cover = (heights[x] - y - 1) as usize;
        let size = (holes << (31 - y)).leading_ones() as usize;
        let is_open = |x: usize| heights.get(x).is_some_and(|&height| height <= y);
        let opening = |near, far| usize::from(is_open(near)) * (1 + usize::from(is_open(far)));
        let left = opening(x.wrapping_sub(1), x.wrapping_sub(2));
        let right = opening(x + 1, x + 2);
        let side = if right > left { 2 } else { usize::from(left > 0) };
        let cover = cover.min(DEPTHS) - 1;
        fact(HOLE_PLACE + (x * SIDES + side) * DEPTHS + cover);
        fact(HOLE_SHAPE + (left.max(right) * DEPTHS + cover) * DEPTHS + size.min(DEPTHS) - 1);
    }
    for y in ones((covering_rows | holed_rows).into()) {
        let role = 2 * ((covering_rows >> y) & 1) + ((holed_rows >> y) & 1) - 1;
        let gaps = COLUMNS - stack.rows[y].count_ones() as usize;
        fact(DIG + role as usize * GAPS + gaps.clamp(1, GAPS) - 1);
    }
    fact(HOLED + (holed_rows.count_ones() as usize).min(HOLED_ROWS) - 1);
}

/// An input that is only partly on.
#[derive(Clone, Copy)]
pub struct Share {
    pub input: usize,
    pub amount: f32,
}

/// The inputs that tell of `stage`.
#[inline(always)]
pub fn describe_stage(stage: &Stage) -> ArrayVec<Share, 8> {
    let change = match stage.change {
        Change::Faster => CHANGE,
        Change::TooFast => CHANGE + LINES_TO_CHANGE.len(),
        Change::End => CHANGE + 2 * LINES_TO_CHANGE.len(),
    };
    let mut shares = ArrayVec::new();
    shares.extend(share_out(SPEED, &ROWS_TO_WALL, stage.rows_to_wall));
    shares.extend(share_out(BLIND, &BLIND_ROWS, stage.blind_rows));
    shares.extend(share_out(STAKE, &STAKES, stage.stake));
    shares.extend(share_out(change, &LINES_TO_CHANGE, stage.lines_to_change as f32));
    shares
}

/// Shares `figure` between the two of `marks` that it lies between, whose inputs start at `first`.
#[inline(always)]
fn share_out(first: usize, marks: &[f32], figure: f32) -> [Share; 2] {
    let inner = &marks[1..marks.len() - 1];
    let lower = inner.iter().filter(|&&mark| mark <= figure).count();
    let amount = ((figure - marks[lower]) / (marks[lower + 1] - marks[lower])).clamp(0.0, 1.0);
    [
        Share { input: first + lower, amount: 1.0 - amount },
        Share { input: first + lower + 1, amount },
    ]
}
