//! Scoring every drop of a piece, and picking among them.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::inputs::{Facts, ROWS, describe};
use super::stack::{Actions, COLUMNS, LANES, Landings, Stack, each};
use super::{Features, Network, Weights};

/// The network looks at no more drops than this,
const SHORTLIST: usize = 6;
/// and at none that the weights put further than this behind their best.
const MARGIN: f64 = 24.0;
/// The most [`Actions`] that a piece has.
const BATCHES: usize = 3;
const FATAL: f64 = f64::NEG_INFINITY;

/// Every drop of one piece. A drop is named by its place in the benchmark's order.
#[derive(Debug)]
pub struct Drops<S> {
    simd: S,
    batches: ArrayVec<(Landings, Features<LANES>), BATCHES>,
    scores: ArrayVec<[f64; LANES], BATCHES>,
    rows: u32,
}

impl<S: Simd> Drops<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, batches: ArrayVec::new(), scores: ArrayVec::new(), rows: 0 }
    }

    /// Makes and scores the drops of `kind` on a board of `rows` rows, in place of the last ones.
    #[inline(always)]
    pub fn make(&mut self, stack: &Stack, kind: usize, rows: u32, weights: &Weights) {
        self.batches.clear();
        self.scores.clear();
        self.rows = rows;
        for actions in Actions::of(kind) {
            let landings = stack.drop(self.simd, actions);
            let simd = self.simd;
            let columns = &landings.columns;
            let wide = |x: usize| u32x16::load_array_ref(simd, &columns[x]);
            // Twice as many narrow lanes fit a vector, and only fatal drops lose cells by them.
            let features = if rows < u16::BITS {
                let narrow = |x| wide(x).split().0.narrow(wide(x).split().1);
                Features::of_lanes(simd, COLUMNS, narrow, rows)
            } else {
                Features::of_lanes(simd, COLUMNS, wide, rows)
            };
            let moves = each(|i| weights.of_move(landings.twice_height[i], landings.eroded[i]));
            let scores = weights.with_boards(moves, &features);
            self.scores.push(each(|i| if landings.reach[i] > rows { FATAL } else { scores[i] }));
            self.batches.push((landings, features));
        }
    }

    /// The board that `drop` leaves.
    #[inline(always)]
    pub fn stack(&self, drop: usize) -> Stack {
        Stack(each(|x| self.batches[drop / LANES].0.columns[x][drop % LANES]))
    }

    /// The rows that `drop` clears.
    #[inline(always)]
    pub fn lines(&self, drop: usize) -> u32 {
        self.batches[drop / LANES].0.lines[drop % LANES]
    }

    /// Whether `drop` leaves a board that is low enough for the network.
    #[inline(always)]
    pub fn is_known(&self, drop: usize) -> bool {
        self.rows <= ROWS || self.stack(drop).0.iter().all(|column| column >> ROWS == 0)
    }

    /// The first of the drops with the highest score, unless all end the game.
    #[inline(always)]
    pub fn best(&self) -> Option<usize> {
        let near = self.within(0.0);
        (near != 0).then(|| near.trailing_zeros() as usize)
    }

    /// A bit for each drop that is safe, and at most `margin` behind the best.
    #[inline(always)]
    fn within(&self, margin: f64) -> u64 {
        let higher = |a: f64, b: f64| if a > b { a } else { b };
        let mut tops = [f64::MIN; LANES];
        for scores in &self.scores {
            tops = each(|i| higher(tops[i], scores[i]));
        }
        let least = tops.into_iter().fold(f64::MIN, higher) - margin;
        let mut near = 0;
        for (batch, scores) in self.scores.iter().enumerate() {
            let bits = (0..LANES).fold(0, |bits, i| bits | u64::from(scores[i] >= least) << i);
            near |= bits << (batch * LANES);
        }
        near
    }

    /// The few drops that are worth the network's time.
    #[inline(always)]
    pub fn shortlist(&self) -> ArrayVec<usize, SHORTLIST> {
        let mut margin = MARGIN;
        let mut near = self.within(margin);
        while near.count_ones() as usize > SHORTLIST && margin > 0.0 {
            margin -= MARGIN / 8.0;
            near = self.within(margin);
        }
        let mut shortlist = ArrayVec::new();
        while near != 0 && !shortlist.is_full() {
            shortlist.push(near.trailing_zeros() as usize);
            near &= near - 1;
        }
        shortlist
    }

    /// Which of `among` the network finds least dangerous, and that danger.
    #[inline(always)]
    pub fn safest(&self, among: &[usize], network: &Network) -> Option<(usize, f32)> {
        let mut safest: Option<(usize, f32)> = None;
        let mut facts = Facts::new();
        for &drop in among {
            let features = &self.batches[drop / LANES].1;
            describe(&self.stack(drop), features, drop % LANES, self.rows, &mut facts);
            let danger = network.pass(self.simd, &facts).danger;
            if safest.is_none_or(|(_, least)| danger < least) {
                safest = Some((drop, danger));
            }
        }
        safest
    }
}
