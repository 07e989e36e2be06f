//! Finding the features of many boards at once, with one board to each vector lane.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, mask16x32};
use linefall_engine::Rules;
use linefall_engine::limits::{COLUMNS, ROWS};

use super::features::{self, *};
use super::position::{Position, Scene};
use super::weights::NOTHING;

/// How many boards a batch holds.
pub(super) const LANES: usize = 32;
/// How far the survey looks below a row, and above it.
const BELOW: usize = 3;
const ABOVE: usize = 6;

type Lanes = [i16; LANES];

/// Boards, and the features found on them.
pub(super) struct Batch {
    width: usize,
    full: i16,
    visible: i16,
    /// Each row of all the boards, from the floor up.
    rows: [Lanes; ROWS],
    tallest: usize,
    risen: Lanes,
    /// The features that every board has one of.
    pub common: Vec<Lanes>,
    /// The others, each with its lane.
    pub rare: Vec<(u8, i16)>,
}

/// The rows of a batch, with some of floor below and some of sky above.
struct Scan<S: Simd> {
    /// The empty cells.
    gaps: [i16x32<S>; BELOW + ROWS + ABOVE],
    /// The columns that reach this row or higher.
    reached: [i16x32<S>; BELOW + ROWS + ABOVE],
}

impl Batch {
    pub fn new(rules: &Rules) -> Self {
        Self {
            width: rules.columns(),
            full: rules.board().full_row() as i16,
            visible: rules.rows() as i16,
            rows: [[0; LANES]; ROWS],
            tallest: 0,
            risen: [0; LANES],
            common: Vec::with_capacity(2 * ROWS + COLUMNS),
            rare: Vec::with_capacity(8 * LANES),
        }
    }

    /// Puts the board of `position` in `lane`, which is empty.
    #[inline(always)]
    pub fn put(&mut self, lane: usize, position: &Position) {
        let lane = lane % LANES;
        let height = usize::from(position.height).min(ROWS);
        for (y, &row) in position.board.rows()[..height].iter().enumerate() {
            self.rows[y][lane] = row as i16;
        }
        self.tallest = self.tallest.max(height);
        self.risen[lane] = position.risen.into();
    }

    /// Finds the features of the boards, and empties every lane.
    #[inline(never)]
    pub fn survey(&mut self, level: Level) {
        self.common.clear();
        self.rare.clear();
        dispatch!(level, simd => self.survey_with(simd));
    }

    #[inline(always)]
    fn survey_with<S: Simd>(&mut self, simd: S) {
        let zero = i16x32::splat(simd, 0);
        let mut scan = Scan { gaps: [zero; _], reached: [zero; _] };
        scan.gaps[BELOW..].fill(zero | self.full);
        let heights = self.rows(simd, &mut scan);
        self.skyline(simd, &scan, &heights[..self.width]);
        self.holes(simd, &scan);
        self.tallest = 0;
    }

    /// Fills in `scan` from the top down, notices each row, and returns the columns' heights.
    #[inline(always)]
    fn rows<S: Simd>(&mut self, simd: S, scan: &mut Scan<S>) -> [i16x32<S>; COLUMNS] {
        let zero = i16x32::splat(simd, 0);
        let (mut heights, mut height, mut cells) = ([zero; COLUMNS], zero, zero);
        let mut above = zero;
        let mut last = zero;
        for y in (0..self.tallest).rev() {
            let row = i16x32::load_array(simd, std::mem::replace(&mut self.rows[y], [0; LANES]));
            let gaps = !row & self.full;
            let is_shut = count(!any(gaps & !above));
            let cover = count(any(gaps & above)) + count(any(gaps & last)) + is_shut + is_shut;
            let runs = (gaps & !(gaps << 1)).count_ones();
            let feature = ROW.lanes(simd, [cover, gaps.count_ones() - 1, runs - 1]);
            above |= row;
            last = row;
            self.common.push(any(above).select(feature, zero | NOTHING).to_array());
            scan.gaps[BELOW + y] = gaps;
            scan.reached[BELOW + y] = above;
            height += count(any(above));
            cells += row.count_ones();
            for (x, height) in heights[..self.width].iter_mut().enumerate() {
                *height += count(any(above & (1 << x)));
            }
        }
        let risen = i16x32::load_array(simd, self.risen);
        let mut middle = zero;
        for &height in &heights[self.width / 2 - 2..self.width / 2 + 2] {
            middle = middle.max(height);
        }
        let is_clearable = height.simd_le(4) & !any(cells & 1 | risen);
        self.common.push(ROOM.lanes(simd, [self.visible - risen - height]).to_array());
        self.common.push(MIDDLE_ROOM.lanes(simd, [self.visible - risen - middle]).to_array());
        self.common
            .push(CELLS.lanes(simd, [is_clearable.select((cells >> 1) + 1, zero)]).to_array());
        heights
    }

    #[inline(always)]
    fn skyline<S: Simd>(&mut self, simd: S, scan: &Scan<S>, heights: &[i16x32<S>]) {
        let zero = i16x32::splat(simd, 0);
        let last = self.width as i16 - 1;
        let mut well = zero;
        let mut column = zero + 1;
        let mut foot = heights[0];
        for (x, &height) in heights.iter().enumerate() {
            let is_lower = height.simd_lt(foot);
            well = is_lower.select(zero + x as i16, well);
            column = is_lower.select(zero + (1 << x), column);
            foot = foot.min(height);
        }
        for (index, three) in heights.windows(3).enumerate() {
            let x = index as i16 + 1;
            let left = three[0] - three[1];
            let right = three[2] - three[1];
            // Each three is read towards its wall, or else away from the well.
            let (place, rightwards) = if x == 1 || x == last - 1 {
                (zero + 3, any(zero + x - 1))
            } else {
                ((well - x).abs().min(2), well.simd_lt(x + i16::from(2 * x > last)))
            };
            let behind = rightwards.select(left, right);
            let ahead = rightwards.select(right, left);
            self.common.push(SKYLINE.lanes(simd, [place, behind + 4, ahead + 4]).to_array());
        }
        let mut ready = zero;
        let mut first = zero;
        let mut second = zero;
        for y in 0..self.tallest + 2 {
            let gaps = scan.gaps[BELOW + y];
            let up = y as i16 - foot;
            ready += count(up.simd_eq(ready) & gaps.simd_eq(column));
            first = up.simd_eq(0).select(gaps, first);
            second = up.simd_eq(1).select(gaps, second);
        }
        let foot_gaps = [first.count_ones() - 1, second.count_ones() - 1];
        self.common.push(WELL.lanes(simd, [well.min(last - well), ready]).to_array());
        self.common.push(WELL_FOOT.lanes(simd, foot_gaps).to_array());
        self.common.push(BURIED.lanes(simd, [foot]).to_array());
        self.layers(simd, scan, foot);
    }

    /// Notices each row by its height over `foot`, the top of the lowest column.
    #[inline(always)]
    fn layers<S: Simd>(&mut self, simd: S, scan: &Scan<S>, foot: i16x32<S>) {
        let nothing = i16x32::splat(simd, NOTHING);
        for y in 0..self.tallest {
            let gaps = scan.gaps[BELOW + y];
            let over = scan.gaps[BELOW + y + 1];
            // 0 if the next row is the same, 1 if it leaves these gaps open, and 2 if not.
            let lie = count(any(gaps ^ over)) + count(any(gaps & !over));
            let feature = LAYER.lanes(simd, [y as i16 + 7 - foot, gaps.count_ones() - 1, lie]);
            self.common.push(any(scan.reached[BELOW + y]).select(feature, nothing).to_array());
        }
    }

    /// Notices each gap that has a block right above it, from the top down.
    #[inline(always)]
    fn holes<S: Simd>(&mut self, simd: S, scan: &Scan<S>) {
        let zero = i16x32::splat(simd, 0);
        let mut closed = zero;
        for y in (BELOW..BELOW + self.tallest).rev() {
            let mut roofed = scan.gaps[y] & !scan.gaps[y + 1];
            while any(roofed).any_true() {
                let gap = roofed & -roofed;
                roofed ^= gap;
                let mut cover = zero;
                let mut ready = zero;
                for up in 2..=ABOVE {
                    cover += count(any(scan.reached[y + up] & gap));
                }
                let mut to_fill = zero;
                for up in 1..=ABOVE {
                    let gaps = scan.gaps[y + up];
                    to_fill += any(!gaps & gap).select(gaps.count_ones(), zero);
                }
                for down in 0..=BELOW {
                    ready += count(ready.simd_eq(down as i16) & scan.gaps[y - down].simd_eq(gap));
                }
                let sky = !scan.reached[y] & self.full;
                let is_open = any(sky & (gap << 1 | to_left(gap)));
                let place = is_open.select(zero + 3, closed.min(2));
                closed += count(any(gap) & !is_open);
                self.notice(any(gap), HOLE.lanes(simd, [place, cover, ready]));
                self.notice(any(gap), BURIAL.lanes(simd, [place, to_fill, ready >> 1]));
                if is_open.any_true() {
                    self.ledge(simd, scan, y, is_open.select(gap, zero));
                }
            }
        }
    }

    /// Notices the cells around `gap`, which has a block above it and the sky on one side.
    #[inline(always)]
    fn ledge<S: Simd>(&mut self, simd: S, scan: &Scan<S>, y: usize, gap: i16x32<S>) {
        let sky = !scan.reached[y] & self.full;
        let left = to_left(gap);
        let right = gap << 1;
        let rightwards = any(sky & right);
        let behind = rightwards.select(left, right);
        let near = rightwards.select(right, left);
        let far = rightwards.select(right << 1, to_left(left));
        let [third, second, under, level, over] = [0, 1, 2, 3, 4].map(|up| scan.gaps[y - 3 + up]);
        let cells = [
            under & gap,
            under & near,
            under & far,
            level & far,
            over & far,
            second & near,
            level & behind,
        ];
        let mut around = i16x32::splat(simd, 0);
        for &cell in &cells {
            around = around + around + count(!any(cell));
        }
        self.notice(any(gap), LEDGE.lanes(simd, [around]));
        // # . .
        // . . .
        // # . #
        let is_slot = any(over & level & far) & (under & (gap | near | far)).simd_eq(near);
        let lacking = [level.count_ones() - 3, under.count_ones() - 1];
        self.notice(is_slot, FLAT_SLOT.lanes(simd, lacking));
        //   # . .
        //   . . .
        // # . #
        // # . .
        // # .
        let is_shaft = any(sky & far)
            & any(under & second & third & gap)
            & any(second & !under & near)
            & !any((under | second | third) & behind);
        if is_shaft.any_true() {
            let lacking = [under.count_ones() - 1, second.count_ones() - 2, third.count_ones() - 1];
            let cleared =
                count(!any(lacking[0])) + count(!any(lacking[1])) + count(!any(lacking[2]));
            let lacking = lacking[0] + lacking[1] + lacking[2];
            self.notice(is_shaft, UPRIGHT_SLOT.lanes(simd, [cleared, lacking]));
        }
    }

    #[inline(always)]
    fn notice<S: Simd>(&mut self, present: mask16x32<S>, features: i16x32<S>) {
        let mut lanes = present.to_bitmask();
        let features = features.to_array();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            self.rare.push((lane as u8, features[lane]));
            lanes &= lanes - 1;
        }
    }
}

/// The lanes in which any bit is set.
#[inline(always)]
fn any<S: Simd>(bits: i16x32<S>) -> mask16x32<S> {
    bits.simd_ne(0)
}

/// 1 in the lanes of `mask`, and 0 in the others.
#[inline(always)]
fn count<S: Simd>(mask: mask16x32<S>) -> i16x32<S> {
    -mask.to_vector()
}

/// The cells one column to the left.
#[inline(always)]
fn to_left<S: Simd>(cells: i16x32<S>) -> i16x32<S> {
    (cells.cast_unsigned() >> 1).cast_signed()
}

/// Every feature of one position.
pub(crate) fn all_features(scene: &Scene, position: &Position) -> Box<[u16]> {
    let mut batch = Batch::new(scene.rules);
    batch.put(0, position);
    batch.survey(Level::new());
    let common = batch.common.iter().map(|lanes| lanes[0]);
    let on_board = common.chain(batch.rare.iter().map(|&(_, feature)| feature));
    let others = features::of_hand(scene, position.hand)
        .into_iter()
        .chain(features::of_counts(scene, position));
    let all = on_board.map(|feature| feature as u16).chain(others.map(|feature| feature as u16));
    all.filter(|&feature| feature != NOTHING as u16).collect()
}
