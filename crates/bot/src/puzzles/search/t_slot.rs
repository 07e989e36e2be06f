//! Slots for a T-spin: whether a stack has one, and how much work one would be to build.

use arrayvec::ArrayVec;
use linefall_engine::limits::ROWS;

use super::rows::{FAR, Rows};

/// The most rows of a [`Pattern`].
const HEIGHT: usize = 5;
/// The work, in cells, that stands for a gap which is covered, or a block in the T's way.
const OBSTACLE: u32 = 3;

/// A T in each rotation, with the four corners of its grid.
const ROTATIONS: [Pattern; 4] = [
    Pattern::new(&["#T#", "TTT", "#?#"]),
    Pattern::new(&["#T#", "?TT", "#T#"]),
    Pattern::new(&["#?#", "TTT", "#T#"]),
    Pattern::new(&["#T#", "TT?", "#T#"]),
];
/// The slots that players build, each with its way in: the double and the triple, both ways round.
const USUAL: [Pattern; 4] = [
    Pattern::new(&["#..", "TTT", "#T#"]),
    Pattern::new(&["..#", "TTT", "#T#"]),
    Pattern::new(&["?#..", "#...", "#T#?", "#TT?", "#T#?"]),
    Pattern::new(&["..#?", "...#", "?#T#", "?TT#", "?#T#"]),
];

/// Whether a T fits somewhere with three corners, and fills `lines` rows. It may have no way in.
pub fn exists(rows: &Rows, lines: usize) -> bool {
    has_slot(&survey(rows), lines)
}

/// A guess at the cells to add before a T-spin clears `lines` rows.
pub fn work(rows: &Rows, lines: usize) -> u32 {
    let survey = survey(rows);
    let mut least = if has_slot(&survey, lines) { OBSTACLE } else { FAR };
    for window in survey[1..].windows(HEIGHT) {
        for slot in &USUAL {
            if slot.cells_for_lines(lines, |y| slot.left_open(window, y)) >= least {
                continue;
            }
            for x in slot.places(window) {
                least = least.min(slot.work_at(window, x, lines));
            }
        }
    }
    least
}

fn has_slot(survey: &[Row], lines: usize) -> bool {
    survey.windows(HEIGHT).any(|window| {
        ROTATIONS.iter().any(|t| {
            t.cells_for_lines(lines, |y| t.left_open(window, y)) == 0
                && t.places(window).any(|x| t.missing_blocks(window, x) <= 1)
        })
    })
}

/// A row of the stack. Bit 0 is the left wall, so that a pattern can overlap it.
#[derive(Clone, Copy, Default)]
struct Row {
    gaps: u32,
    gap_count: u32,
    /// The columns that have a block above this row.
    covered: u32,
}

/// The floor as a full row, then the stack, and then empty rows for a pattern to lie in.
fn survey(rows: &Rows) -> ArrayVec<Row, { 1 + ROWS + HEIGHT }> {
    let mut survey = ArrayVec::new();
    let mut covered = 0;
    for y in (0..rows.height() + HEIGHT).rev() {
        let gaps = u32::from(rows.gaps(y)) << 1;
        survey.push(Row { gaps, gap_count: gaps.count_ones(), covered });
        covered |= !gaps;
    }
    survey.push(Row::default());
    survey.reverse();
    survey
}

/// A T and the cells around it, as the bits of each row, lowest first.
struct Pattern {
    height: usize,
    t: [u32; HEIGHT],
    /// How many of the T's cells are in each row.
    t_count: [u32; HEIGHT],
    /// The cells that must be empty, the T's among them.
    open: [u32; HEIGHT],
    blocks: [u32; HEIGHT],
}

impl Pattern {
    /// In `picture`, which is top first, `#` is a block, `.` is empty and `?` is either.
    const fn new(picture: &[&str]) -> Self {
        let height = picture.len();
        let none = [0; HEIGHT];
        let mut pattern = Self { height, t: none, t_count: none, open: none, blocks: none };
        // A constant cannot be built with `for`.
        let mut row = 0;
        while row < height {
            let cells = picture[height - 1 - row].as_bytes();
            let mut x = 0;
            while x < cells.len() {
                match cells[x] {
                    b'T' => pattern.t[row] |= 1 << x,
                    b'.' => pattern.open[row] |= 1 << x,
                    b'#' => pattern.blocks[row] |= 1 << x,
                    _ => {}
                }
                x += 1;
            }
            pattern.open[row] |= pattern.t[row];
            pattern.t_count[row] = pattern.t[row].count_ones();
            row += 1;
        }
        pattern
    }

    /// How far along the rows of `window` it can lie, with its open cells empty.
    #[inline]
    fn places(&self, window: &[Row]) -> impl Iterator<Item = u32> + use<> {
        let mut places = u32::MAX;
        for (&open, row) in self.open.iter().zip(window) {
            for x in bits(open) {
                places &= row.gaps >> x;
            }
        }
        bits(places)
    }

    #[inline]
    fn missing_blocks(&self, window: &[Row], x: u32) -> u32 {
        let rows = self.blocks.iter().zip(window);
        rows.map(|(blocks, row)| ((blocks << x) & row.gaps).count_ones()).sum()
    }

    /// How many gaps of row `y` the T does not fill.
    #[inline]
    fn left_open(&self, window: &[Row], y: usize) -> u32 {
        window[y].gap_count.saturating_sub(self.t_count[y])
    }

    /// The least sum of `cells` over `lines` of the T's rows.
    #[inline]
    fn cells_for_lines(&self, lines: usize, cells: impl Fn(usize) -> u32) -> u32 {
        let [a, b, c] = [0, 1, 2].map(|y| if self.t[y] == 0 { FAR } else { cells(y) });
        match lines {
            0 => 0,
            1 => a.min(b).min(c),
            2 => (a + b).min(a + c).min(b + c),
            3 => a + b + c,
            _ => FAR,
        }
    }

    /// The work of building it `x` columns along `window`, with `lines` rows ready to clear.
    fn work_at(&self, window: &[Row], x: u32, lines: usize) -> u32 {
        let rest_of_row = |y: usize| {
            let rest = window[y].gaps & !((self.t[y] | self.blocks[y]) << x);
            rest.count_ones() + OBSTACLE * (rest & window[y].covered).count_ones()
        };
        let top = self.height - 1;
        let in_the_way = (self.open[top] << x) & window[top].covered;
        self.missing_blocks(window, x)
            + self.cells_for_lines(lines, rest_of_row)
            + OBSTACLE * in_the_way.count_ones()
    }
}

/// The places of the set bits, lowest first.
#[inline]
fn bits(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros();
        set &= set - 1;
        Some(lowest)
    })
}
