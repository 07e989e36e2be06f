//! What the network is told about a board: a few dozen facts that hold, out of many that could.

use arrayvec::ArrayVec;

use super::Features;
use super::stack::{COLUMNS, Stack, covers, each, height, holes};

/// The height of the boards that the network knows.
pub const ROWS: u32 = 10;

/// Each kind of fact has a run of inputs, which starts here.
const HEIGHT: u32 = 0;
const STEPS: u32 = HEIGHT + 10 * 11;
const ROW: u32 = STEPS + 8 * 7 * 7;
const GAP: u32 = ROW + 10 * 10 * 3 * 2;
const HOLE: u32 = GAP + 10 * 5;
const TOTALS: u32 = HOLE + 10 * 9;
/// A larger total counts as the last.
const TOTAL_VALUES: u32 = 24;
/// The number of inputs.
pub const INPUTS: usize = (TOTALS + 6 * TOTAL_VALUES) as usize;

/// The inputs that are on.
pub type Facts = ArrayVec<u16, 176>;

/// Moves bit `y` of a column to nibble `y`, so that a sum of columns counts every row at once.
static NIBBLES: [u64; 1 << ROWS] = {
    let mut table = [0; 1 << ROWS];
    let mut column = 1;
    while column < table.len() {
        table[column] = table[column >> 1] << 4 | column as u64 & 1;
        column += 1;
    }
    table
};

/// Sets `facts` to those of `stack`, which is at most [`ROWS`] high. It is `lane` of `features`,
/// which were measured on a board of `rows` rows.
#[inline(always)]
pub fn describe<const N: usize>(
    stack: &Stack,
    features: &Features<N>,
    lane: usize,
    rows: u32,
    facts: &mut Facts,
) {
    facts.clear();
    let mut note = |fact: u32| facts.push(fact as u16);
    let heights = each::<_, COLUMNS>(|x| height(stack.0[x]));
    let step = |x: usize| (heights[x + 1] + 3).saturating_sub(heights[x]).min(6);
    for x in 0..COLUMNS - 2 {
        note(STEPS + (x as u32 * 7 + step(x)) * 7 + step(x + 1));
    }
    let mut filled = 0;
    let mut holed = 0;
    let mut covering = 0;
    let mut any = 0;
    for (x, column) in (0..).zip(stack.0) {
        note(HEIGHT + x * 11 + height(column));
        filled += NIBBLES[column as usize];
        holed += NIBBLES[holes(column) as usize];
        covering |= covers(column);
        any |= column;
        let mut rest = holes(column);
        while rest != 0 {
            let y = rest.trailing_zeros();
            rest &= rest - 1;
            note(HOLE + x * 9 + y);
            if column >> (y + 1) & 1 == 1 {
                note(GAP + x * 5 + ((column >> y).count_ones() - 1).min(4));
            }
        }
    }
    for y in 0..height(any) {
        let count = |nibbles: u64| (nibbles >> (4 * y)) as u32 & 15;
        note(ROW + ((y * 10 + count(filled)) * 3 + count(holed).min(2)) * 2 + (covering >> y & 1));
    }
    let totals = [
        (features.row_transitions[lane] / 2).saturating_sub(rows),
        (features.column_transitions[lane] - COLUMNS as u32) / 2,
        features.wells[lane],
        features.hole_depth[lane],
        features.rows_with_holes[lane],
        features.diversity[lane],
    ];
    for (which, total) in (0..).zip(totals) {
        note(TOTALS + which * TOTAL_VALUES + total.min(TOTAL_VALUES - 1));
    }
}
