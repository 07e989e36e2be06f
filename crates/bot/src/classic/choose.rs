//! How each controller picks a drop.

use arrayvec::ArrayVec;

use super::inputs::{ROWS, facts};
use super::stack::{Landing, Shape, Stack};
use super::{Features, Network, Weights};

/// The network looks at no more drops than this,
const SHORTLIST: usize = 6;
/// and at none that the published weights put further than this behind their best.
const MARGIN: f64 = 24.0;

/// A drop that does not end the game.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub landing: Landing,
    features: Features,
    score: f64,
}

pub type Candidates = ArrayVec<Candidate, 34>;

impl Candidate {
    #[inline(always)]
    pub fn danger(&self, network: &Network) -> f32 {
        network.pass(&facts(&self.landing.stack, &self.features)).danger
    }
}

/// Every drop of `kind` that does not end the game, in the benchmark's order.
#[inline(always)]
pub fn candidates(stack: &Stack, kind: usize, rows: u32, weights: &Weights) -> Candidates {
    let mut found = Candidates::new();
    for shape in Shape::of(kind) {
        for x in shape.places() {
            if let Some(landing) = stack.drop(shape, x, rows) {
                let features = Features::of(&landing.stack.0, rows);
                let eroded = landing.lines * landing.cells_cleared;
                let score = weights.score(landing.twice_height, eroded, &features);
                found.push(Candidate { landing, features, score });
            }
        }
    }
    found
}

/// The first of the drops with the highest score.
#[inline(always)]
pub fn best(candidates: &[Candidate]) -> Option<&Candidate> {
    candidates.iter().reduce(|best, other| if other.score > best.score { other } else { best })
}

/// Keeps the few drops that are worth the network's time, best first.
#[inline(always)]
pub fn shortlist(stack: &Stack, kind: usize) -> Candidates {
    let mut all = candidates(stack, kind, ROWS, &Weights::DT10);
    let least = best(&all).map_or(0.0, |best| best.score - MARGIN);
    all.retain(|candidate| candidate.score >= least);
    all.sort_by(|a, b| b.score.total_cmp(&a.score));
    all.truncate(SHORTLIST);
    all
}

/// The drop that `network` finds least dangerous, and that danger.
#[inline(always)]
pub fn safest(candidates: &[Candidate], network: &Network) -> Option<(Landing, f32)> {
    let mut safest: Option<(Landing, f32)> = None;
    for candidate in candidates {
        let danger = candidate.danger(network);
        if safest.is_none_or(|(_, least)| danger < least) {
            safest = Some((candidate.landing, danger));
        }
    }
    safest
}
