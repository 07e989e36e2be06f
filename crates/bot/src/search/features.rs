//! What the bot notices about a position.
//!
//! A position is described by a few dozen features, each one case out of a group, such as "a row
//! with two gaps, both open to the sky". None tells left from right, so a board and its mirror
//! image are learned as one.

use arrayvec::ArrayVec;
use fearless_simd::i16x32;
use fearless_simd::prelude::*;
use linefall_engine::{Kind, Rules};

use super::Aim;
use super::position::{Hand, Position, Scene};
use super::weights::NOTHING;

/// A run of features, one for each mix of some small counts.
#[derive(Clone, Copy)]
pub(crate) struct Group<const N: usize> {
    start: usize,
    sizes: [usize; N],
}

impl<const N: usize> Group<N> {
    const fn end(self) -> usize {
        let mut count = 1;
        let mut index = 0;
        while index < N {
            count *= self.sizes[index];
            index += 1;
        }
        self.start + count
    }

    const fn then<const M: usize>(self, sizes: [usize; M]) -> Group<M> {
        Group { start: self.end(), sizes }
    }

    /// The feature for `counts`. One that is out of range counts as the nearest that is not.
    #[inline(always)]
    pub fn at(self, counts: [i32; N]) -> usize {
        let mut index = 0;
        for (i, &size) in self.sizes.iter().enumerate() {
            index = index * size + counts[i].min(size as i32 - 1).max(0) as usize;
        }
        self.start + index
    }

    /// As [`Group::at`], in each lane.
    #[inline(always)]
    pub fn lanes<S: Simd>(self, simd: S, counts: [i16x32<S>; N]) -> i16x32<S> {
        let mut index = i16x32::splat(simd, 0);
        for (i, &size) in self.sizes.iter().enumerate() {
            index = index * size as i16 + counts[i].min(size as i16 - 1).max(0);
        }
        index + self.start as i16
    }
}

/// A row: how its gaps are covered, how many there are, and in how many runs.
pub(super) const ROW: Group<3> = Group { start: 0, sizes: [5, 8, 3] };
/// Three columns: where they are, and the two steps between them.
pub(super) const SKYLINE: Group<3> = ROW.then([4, 9, 9]);
/// A gap under a block: its place among such gaps, the depth of its cover, and the rows below that
/// lack only this column.
pub(super) const HOLE: Group<3> = SKYLINE.then([4, 6, 5]);
/// Such a gap that is open at the side: which of seven cells around it are filled.
pub(super) const LEDGE: Group<1> = HOLE.then([128]);
/// A slot for a flat T-spin: the cells that each of its rows still lacks.
pub(super) const FLAT_SLOT: Group<2> = LEDGE.then([5, 5]);
/// A slot for an upright T-spin: the rows that it would clear, and the cells still lacking.
pub(super) const UPRIGHT_SLOT: Group<2> = FLAT_SLOT.then([4, 6]);
/// The lowest column: its distance from a wall, and the rows that lack only it.
pub(super) const WELL: Group<2> = UPRIGHT_SLOT.then([5, 6]);
/// The gaps in the two rows at the foot of the well.
pub(super) const WELL_FOOT: Group<2> = WELL.then([6, 6]);
/// The rows beneath the well.
pub(super) const BURIED: Group<1> = WELL_FOOT.then([16]);
/// The rows above the stack, and above its middle, where pieces enter.
pub(super) const ROOM: Group<1> = BURIED.then([21]);
pub(super) const MIDDLE_ROOM: Group<1> = ROOM.then([13]);
/// Half the filled cells, if they are few and even enough for a perfect clear.
pub(super) const CELLS: Group<1> = MIDDLE_ROOM.then([21]);
/// Back-to-back, and the combo.
const CHAIN: Group<2> = CELLS.then([2, 13]);
/// The rows of garbage that are known to come.
const THREAT: Group<1> = CHAIN.then([13]);
/// When digging: the garbage rows, and the rows over them.
const GARBAGE: Group<1> = THREAT.then([7]);
const OVER_GARBAGE: Group<1> = GARBAGE.then([9]);
const AIM: Group<1> = OVER_GARBAGE.then([5]);
/// The held and the next piece, if known.
const HELD: Group<1> = AIM.then([8]);
const NEXT: Group<1> = HELD.then([8]);
/// How long until a piece that spins, and until the longest piece.
const WAIT: Group<2> = NEXT.then([2, 12]);
/// How long until each kind of piece. A ruleset's kinds after the seventh are not noticed.
const SOON: Group<2> = WAIT.then([KINDS, 12]);
/// A gap under a block: its place among such gaps, the cells to fill before it is uncovered, and
/// whether two or more rows from there down lack only this column.
pub(super) const BURIAL: Group<3> = SOON.then([4, 24, 2]);
/// A row: its height over the foot of the well, its gaps, and how the next row's lie over them.
pub(super) const LAYER: Group<3> = BURIAL.then([14, 8, 3]);
/// The pressure of recent attacks, in rows.
const PRESSURE: Group<1> = LAYER.then([20]);

/// How many features there are. New ones go at the end, so that older weights keep their meaning.
pub(crate) const COUNT: usize = PRESSURE.end();

/// The kinds of piece in the usual set.
const KINDS: usize = 7;

/// The features that all placements of one piece share.
pub(crate) fn of_hand(scene: &Scene, hand: Hand) -> ArrayVec<usize, { 5 + KINDS }> {
    let coming = scene.queue.get(hand.next.into()..).unwrap_or_default();
    let number = |kind: Option<Kind>| kind.map_or(0, |kind| 1 + kind.index() as i32);
    let wait = |kind: Kind| match coming.iter().position(|&next| next == kind) {
        Some(place) => place.min(4) as i32,
        None => {
            let bag = scene.bag.len();
            let kinds = scene.rules.kinds().len();
            let twice_the_mean = if scene.bag.contains(&kind) { bag } else { 2 * bag + kinds };
            5 + (2 * coming.len() + twice_the_mean) as i32 / 3
        }
    };
    let mut features = ArrayVec::from_iter([
        AIM.at([scene.aim as i32]),
        HELD.at([number(hand.hold)]),
        NEXT.at([number(coming.first().copied())]),
        WAIT.at([0, wait(scene.prized.spinner)]),
        WAIT.at([1, wait(scene.prized.longest)]),
    ]);
    for kind in scene.rules.kinds().take(KINDS) {
        features.push(SOON.at([kind.index() as i32, wait(kind)]));
    }
    features
}

/// The pieces that are worth keeping.
#[derive(Clone, Copy)]
pub(crate) struct Prized {
    /// The piece that spins: T in the usual set.
    pub spinner: Kind,
    /// The piece with the largest grid: I in the usual set.
    pub longest: Kind,
}

impl Prized {
    pub fn of(rules: &Rules) -> Option<Self> {
        Some(Self {
            spinner: rules.kinds().max_by_key(|&kind| rules.piece(kind).corner_spins())?,
            longest: rules.kinds().max_by_key(|&kind| rules.piece(kind).size())?,
        })
    }
}

/// The features of a position's counts. Those of its board are found by a survey.
#[inline(always)]
pub(crate) fn of_counts(scene: &Scene, position: &Position) -> [usize; 4] {
    let Position { chain, pressure, height, incoming, risen, left, .. } = *position;
    let nothing = NOTHING as usize;
    let [first, second] = match (scene.aim, left.map(i32::from)) {
        (Aim::Attack, _) => [PRESSURE.at([pressure.rows() as i32]), nothing],
        (Aim::Dig, Some(garbage)) => {
            [GARBAGE.at([garbage]), OVER_GARBAGE.at([i32::from(height) - garbage])]
        }
        _ => [nothing, nothing],
    };
    [
        CHAIN.at([chain.difficult.into(), chain.combo.into()]),
        THREAT.at([i32::from(incoming) + i32::from(risen)]),
        first,
        second,
    ]
}
