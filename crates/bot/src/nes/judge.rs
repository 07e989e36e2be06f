//! What each placement of a piece is worth, for each piece that could be in the next box.

use fearless_simd::{Level, Simd, dispatch};

use super::hands::Timing;
use super::network::{ByKind, Network};
use super::position::Falling;
use super::reach::{Reach, Start};
use super::stack::{KINDS, Landing, Shape, odds_after};
use super::stages::{Clear, Stages};

/// About how many pieces ahead count: anything counts one part in this many less for each piece
/// that it is away. That keeps learning steady.
pub const HORIZON: f32 = 60.0;

/// One placement, judged for each kind of piece that could follow it.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub landing: Landing,
    /// Whether no piece follows it.
    pub ends_game: bool,
    /// The points over par that it earns and leads to, in quads.
    pub points: ByKind,
    /// The share of the stake that it is expected to lose.
    pub risks: ByKind,
    /// The two together, until a search finds better figures.
    pub worths: ByKind,
}

/// A falling piece, and every place that the hands can take it to.
#[derive(Clone, Debug)]
pub struct Options {
    pub falling: Falling,
    pub reach: Reach,
    pub candidates: Vec<Candidate>,
}

/// The inputs that are made before the next box may be used.
#[derive(Clone, Debug)]
pub struct Commit {
    /// How the hands meet the piece.
    pub start: Start,
    /// How those inputs leave them.
    pub end: Start,
    /// The places in the list of the candidates that are then still in reach.
    pub open: Vec<usize>,
    /// The mean over the next piece of the best of those.
    pub worth: f32,
}

/// Judges the placements of one pair of hands in one game.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    network: &'a Network,
    stages: &'a Stages,
    timing: Timing,
    discount: f32,
}

impl<'a> Judge<'a> {
    pub fn new(network: &'a Network, stages: &'a Stages, timing: Timing, horizon: f32) -> Self {
        Self { network, stages, timing, discount: 1.0 - 1.0 / horizon }
    }

    /// Every placement in reach, and `extra` too, as the network sees them.
    pub fn options(&self, falling: Falling, extra: &[Landing]) -> Options {
        dispatch!(Level::new(), simd => self.find_options(simd, falling, extra))
    }

    #[inline(always)]
    fn find_options<S: Simd>(&self, simd: S, falling: Falling, extra: &[Landing]) -> Options {
        let shape = Shape::of(falling.kind);
        let reach = Reach::new(&falling.stack, shape, falling.fall, self.timing);
        let mut landings = reach.landings(&falling.starts);
        for &landing in extra {
            landings.add(landing);
        }
        let stage = self.stages.at(falling.cleared);
        let usual_context = self.network.context(simd, stage);
        let mut candidates = Vec::with_capacity(landings.count());
        for landing in landings.iter() {
            let locked = falling.stack.lock(shape, landing);
            let clear = self.stages.clear(falling.cleared, locked.lines);
            let ends_game = clear.after.is_end || locked.overflows;
            let mut points = ByKind::default();
            let mut risks = ByKind::default();
            if clear.after.is_end {
                points.fill(clear.gain);
            } else if locked.overflows {
                risks.fill(1.0);
            } else {
                let context = match locked.lines {
                    0 => usual_context,
                    _ => self.network.context(simd, clear.after),
                };
                let pass = self.network.pass(simd, context, &locked.stack);
                let stake_kept = self.discount * clear.scale * clear.after.stake / stage.stake;
                points = pass.points().map(|later| self.with_later(clear, later));
                risks = pass.risks().map(|risk| risk * stake_kept);
            }
            let worths = std::array::from_fn(|next| points[next] - stage.stake * risks[next]);
            candidates.push(Candidate { landing, ends_game, points, risks, worths });
        }
        Options { falling, reach, candidates }
    }

    /// The piece of kind `next`, after `falling` has locked at `landing`.
    pub fn after(&self, falling: &Falling, landing: Landing, next: usize) -> Falling {
        let locked = falling.stack.lock(Shape::of(falling.kind), landing);
        let cleared = falling.cleared + locked.lines;
        Falling::coming(locked.stack, next, cleared, self.stages.at(cleared).gravity, self.timing)
    }

    /// Judges a candidate again for one next piece, by playing that piece too. Each of `widths`
    /// looks one piece further, at that many placements for each kind that could come.
    pub fn deepen(&self, options: &mut Options, index: usize, next: usize, widths: &[usize]) {
        let falling = &options.falling;
        let candidate = &mut options.candidates[index];
        if candidate.ends_game {
            return;
        }
        let mut later = self.options(self.after(falling, candidate.landing, next), &[]);
        if let Some((&width, widths)) = widths.split_first() {
            self.deepen_each_next(&mut later, width, widths);
        }
        let cleared = later.falling.cleared;
        let lost = -self.stages.at(cleared).stake;
        let worth = later.best_commit().map_or(lost, |commit| commit.worth);
        let clear = self.stages.clear(falling.cleared, cleared - falling.cleared);
        candidate.worths[next] = self.with_later(clear, worth);
    }

    /// Deepens the best `width` candidates for each piece that could be next.
    pub fn deepen_each_next(&self, options: &mut Options, width: usize, widths: &[usize]) {
        for next in 0..KINDS {
            let mut order: Vec<usize> = (0..options.candidates.len()).collect();
            options.sort(&mut order, next);
            for &index in options.contenders(&order, next, width) {
                self.deepen(options, index, next, widths);
            }
        }
    }

    /// What `clear` gains, with the worth of the stack that it leaves.
    #[inline(always)]
    fn with_later(&self, clear: Clear, later: f32) -> f32 {
        clear.gain + self.discount * clear.scale * later
    }
}

/// The mean of `figures` over the pieces that can follow one of `kind`.
pub fn mean_after(kind: usize, figures: &ByKind) -> f32 {
    odds_after(kind).iter().zip(figures).map(|(odds, figure)| odds * figure).sum()
}

impl Options {
    /// Puts the places of some candidates in order, best first, for one next piece.
    pub fn sort(&self, order: &mut [usize], next: usize) {
        let worth = |index: usize| self.candidates[index].worths[next];
        order.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
    }

    /// The first `width` of a sorted `order`, without those that are too far behind to win.
    pub fn contenders<'a>(&self, order: &'a [usize], next: usize, width: usize) -> &'a [usize] {
        /// In quads. The network errs by more where things are going badly.
        const MARGIN: f32 = 0.3;
        let worth = |index: usize| self.candidates[index].worths[next];
        let Some(&best) = order.first() else { return order };
        let least = worth(best) - MARGIN * (1.0 + worth(best).abs());
        &order[..order.partition_point(|&index| worth(index) >= least).min(width)]
    }

    /// The mean over the next piece of the best of the candidates at `places`.
    fn worth_of(&self, places: &[usize]) -> f32 {
        let mut best = ByKind::default().map(|_| f32::MIN);
        for &index in places {
            for (best, &worth) in best.iter_mut().zip(&self.candidates[index].worths) {
                *best = if worth > *best { worth } else { *best };
            }
        }
        mean_after(self.falling.kind, &best)
    }

    /// The first inputs that leave the best choices open. `None` if the piece can lock nowhere.
    pub fn best_commit(&self) -> Option<Commit> {
        if self.candidates.is_empty() {
            return None;
        }
        let mut open: Vec<usize> = (0..self.candidates.len()).collect();
        let with_foresight = self.worth_of(&open);
        if let [start] = self.falling.starts[..]
            && self.reach.timing.reaction == 0
        {
            return Some(Commit { start, end: start, open, worth: with_foresight });
        }
        let mut best: Option<Commit> = None;
        for &start in &self.falling.starts {
            for end in self.reach.search(start).commits() {
                let landings = self.reach.search(end).landings;
                open.clear();
                for (index, candidate) in self.candidates.iter().enumerate() {
                    if landings.has(candidate.landing) {
                        open.push(index);
                    }
                }
                let worth = self.worth_of(&open);
                if !open.is_empty() && best.as_ref().is_none_or(|best| worth > best.worth) {
                    best = Some(Commit { start, end, open: open.clone(), worth });
                    if worth >= with_foresight {
                        return best;
                    }
                }
            }
        }
        best
    }
}
