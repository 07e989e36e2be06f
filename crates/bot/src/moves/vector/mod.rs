//! The vector search: one board to each 16-bit lane, and two vectors to each row.
//!
//! A step sideways is a shift, and a step up or down is the next vector. So a kick is tried for
//! every column of up to 64 boards at once.

mod grade;
mod lanes;
mod planes;
mod search;
mod tables;

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use linefall_engine::family::continuous::Spin;
use linefall_engine::limits::ROWS;
use linefall_engine::{Board, Kind, Rules};
use planes::{BAND, MOST_LANES, Plane, Planes, View, transposed, upward};
use search::Search;
use tables::Tables;

use super::{Options, Placement};

/// Takes the index of a board and its placements.
pub(super) type Visit<'a> = &'a mut dyn FnMut(usize, &[Placement]);

/// The placements of one pose in one band of rows, by board.
struct Band {
    pose: usize,
    base: usize,
    lanes: [[u16; BAND]; MOST_LANES],
}

#[derive(Default)]
struct Scratch {
    planes: Box<Planes>,
    bands: Vec<Band>,
    found: Vec<Placement>,
}

thread_local! {
    /// Kept between calls, as clearing one would take longer than a search. There are several, as
    /// a visitor may search too.
    static SCRATCH: RefCell<Vec<Scratch>> = const { RefCell::new(Vec::new()) };
}

/// The vector search for one kind of piece.
#[derive(Clone, Debug)]
pub(super) struct Vector {
    tables: Tables,
    full_row: u16,
    level: Level,
}

impl Vector {
    /// `None` if the ruleset or the piece does not suit it.
    pub fn new(rules: &Rules, kind: Kind, options: Options, level: Level) -> Option<Self> {
        let tables = Tables::new(rules, kind, options)?;
        Some(Self { tables, full_row: rules.board().full_row(), level })
    }

    /// Hands each board's placements to `visit`. Without one, returns how many there are in all.
    pub fn run(&self, boards: &[Board], visit: Option<Visit>) -> u64 {
        let mut scratch = SCRATCH.with_borrow_mut(Vec::pop).unwrap_or_else(new_scratch);
        let count = dispatch!(self.level, simd => self.batches(simd, boards, &mut scratch, visit));
        SCRATCH.with_borrow_mut(|spare| spare.push(scratch));
        count
    }

    #[inline(always)]
    fn batches<S: Simd>(
        &self,
        simd: S,
        boards: &[Board],
        Scratch { planes, bands, found }: &mut Scratch,
        mut visit: Option<Visit>,
    ) -> u64 {
        let mut count = 0;
        let lanes = View::<S>::LANES;
        planes.arrange(lanes);
        for (first, batch) in (0..).step_by(lanes).zip(boards.chunks(lanes)) {
            let mut view = View { simd, planes };
            let height = view.load(batch, self.full_row);
            let mut search = Search::run(view, &self.tables, height);
            search.grade();
            let Some(visit) = &mut visit else {
                count += search.count(batch.len());
                continue;
            };
            search.unload(batch.len(), bands);
            for lane in 0..batch.len() {
                search.list(bands, lane, found);
                visit(first + lane, found);
            }
        }
        count
    }
}

/// Apart, so that searches do not pay for the room that it takes on the stack.
#[cold]
#[inline(never)]
fn new_scratch() -> Scratch {
    Scratch::default()
}

/// Reading the placements out of a graded search.
impl<S: Simd> Search<'_, S> {
    /// The poses whose planes hold placements.
    #[inline(always)]
    fn distinct(&self) -> impl Iterator<Item = usize> {
        let poses = self.tables.poses.iter().enumerate();
        poses.filter(|&(index, pose)| pose.twin == index).map(|(index, _)| index)
    }

    #[inline(always)]
    fn count(&self, boards: usize) -> u64 {
        let mut counts = self.view.splat(0);
        for pose in self.distinct() {
            // A position at rest has none under it, so two rows can be counted as one.
            let std::ops::Range { start: mut y, end } = self.rows(pose);
            while y + 1 < end {
                counts = counts + (self.plain(pose, y) | self.plain(pose, y + 1)).count_ones();
                y += 2;
            }
            if y < end {
                counts = counts + self.plain(pose, y).count_ones();
            }
            for y in upward(self.spinning[pose % 4]) {
                counts = counts + self.view.get(Plane::Turned, pose, y).count_ones();
                counts = counts + self.view.get(Plane::Upgraded, pose, y).count_ones();
            }
        }
        let mut lanes = [0; MOST_LANES];
        counts.write(&mut lanes);
        lanes[..boards].iter().map(|&count| u64::from(count)).sum()
    }

    #[inline(always)]
    fn unload(&self, boards: usize, bands: &mut Vec<Band>) {
        bands.clear();
        for pose in self.distinct() {
            let end = self.rows(pose).end;
            for base in self.rows(pose).step_by(BAND) {
                let (mut rows, mut all) = ([[0; MOST_LANES]; BAND], self.view.splat(0));
                for (y, row) in (base..end).zip(&mut rows) {
                    self.plain(pose, y).write(row);
                    all |= self.plain(pose, y);
                }
                if all.any() {
                    let mut lanes = [[0; BAND]; MOST_LANES];
                    for first in (0..boards).step_by(BAND) {
                        let square = transposed(self.view.simd, |y| &rows[y][first..]);
                        for (lane, column) in lanes[first..].iter_mut().zip(square) {
                            *lane = column.to_array();
                        }
                    }
                    bands.push(Band { pose, base, lanes });
                }
            }
        }
    }

    #[inline(always)]
    fn list(&self, bands: &[Band], lane: usize, found: &mut Vec<Placement>) {
        found.clear();
        for band in bands {
            let piece = self.tables.poses[band.pose].piece.moved((0, band.base as i8));
            let [low, high] = bytemuck::cast::<_, [[u8; 8]; 2]>(band.lanes[lane].map(u16::to_le));
            spread(Placement { piece, spin: Spin::None }, u64::from_le_bytes(low), found);
            let piece = piece.moved((0, 4));
            spread(Placement { piece, spin: Spin::None }, u64::from_le_bytes(high), found);
        }
        for pose in self.distinct() {
            for y in upward(self.spinning[pose % 4]) {
                let piece = self.tables.poses[pose].piece.moved((0, y as i8));
                for (plane, spin) in [(Plane::Turned, Spin::Mini), (Plane::Upgraded, Spin::Full)] {
                    spread(
                        Placement { piece, spin },
                        self.view.lane(plane, pose, y, lane).into(),
                        found,
                    );
                }
            }
        }
    }
}

/// Adds a copy of `corner` for each of `positions`, which are rows of 16 bits.
#[inline(always)]
fn spread(corner: Placement, mut positions: u64, found: &mut Vec<Placement>) {
    found.extend((0..positions.count_ones()).map(|_| {
        let bit = positions.trailing_zeros();
        positions &= positions - 1;
        Placement { piece: corner.piece.moved(((bit % 16) as i8, (bit / 16) as i8)), ..corner }
    }));
}
