//! A beam search that can be widened for as long as there is time.
//!
//! Each depth keeps its unopened positions in a heap. A pass goes from the top down and opens the
//! best few at each depth, so every pass adds to the earlier ones and none is wasted.

pub(crate) mod compare;

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use linefall_engine::family::continuous::Pressure;
use rustc_hash::FxHashSet;

use super::position::{Position, Scene};
use super::survey::{Batch, LANES};
use super::weights::{EXPOSURE, Sum};
use super::{Aim, Bot, LOST, Ranked, WON, features};
use crate::Choice;
use crate::moves::Placement;

/// A position that has been opened.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// The discounted gains on the way here.
    gained: f32,
    /// The choice that the way began with.
    first: u16,
    /// The last move of the way, unless this is the start.
    link: Option<Link>,
}

/// A move from an opened position.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    choice: Choice,
}

/// A position that has been judged, kept only as the way to it.
#[derive(Clone, Copy)]
struct Waiting {
    score: i32,
    gained: f32,
    first: u16,
    link: Link,
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        self.score.cmp(&other.score)
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.score == other.score
    }
}

impl Eq for Waiting {}

/// Scores are whole numbers of this many to a unit of value, which makes them quick to order.
const SCALE: f32 = 1024.0;

/// A position in the batch.
struct Child {
    /// The weights of the features that are not on its board.
    sum: Sum,
    gained: f32,
    first: u16,
    link: Link,
}

/// How far a choice has been followed. A deeper one is greater, whatever its score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reached {
    depth: usize,
    score: i32,
}

#[derive(Default)]
struct Layer {
    waiting: BinaryHeap<Waiting>,
    best: Option<i32>,
}

pub(super) struct Beam<'a> {
    scene: &'a Scene<'a>,
    bot: &'a Bot,
    choices: &'a [Choice],
    opened: Vec<Node>,
    seen: FxHashSet<Position>,
    layers: Vec<Layer>,
    /// For each choice, the deepest layer that it has reached alive and its best score there.
    reached: Vec<Option<Reached>>,
    /// For each choice, the last move of the line that has that score.
    ends: Vec<Option<Link>>,
    /// The boards that wait to be judged together, and how each came about.
    batch: Batch,
    children: Vec<Child>,
    /// Whether a pass was cut short, so that the last layer may be empty for want of time.
    pub was_stopped: bool,
    /// How many positions have been judged.
    pub nodes: u64,
}

impl<'a> Beam<'a> {
    /// Judges each of `choices`, ready to look `depth` placements ahead.
    pub fn new(scene: &'a Scene<'a>, bot: &'a Bot, choices: &'a [Choice], depth: usize) -> Self {
        let mut beam = Self {
            scene,
            bot,
            choices,
            opened: vec![Node { position: scene.start, gained: 0.0, first: 0, link: None }],
            seen: FxHashSet::default(),
            layers: (0..depth).map(|_| Layer::default()).collect(),
            reached: vec![None; choices.len()],
            ends: vec![None; choices.len()],
            batch: Batch::new(scene.rules),
            children: Vec::with_capacity(LANES),
            was_stopped: false,
            nodes: 0,
        };
        for (first, choice) in (0..).zip(choices) {
            beam.opened[0].first = first;
            beam.add(0, 0, choice.hold, &[choice.placement(scene.rules)]);
        }
        beam.flush(0);
        beam
    }

    /// Opens up to `width` more positions at each depth, unless `stop` says not to. Returns
    /// whether another pass may follow.
    pub fn pass(&mut self, width: usize, stop: &mut dyn FnMut() -> bool) -> bool {
        let before = self.opened.len();
        for depth in 1..self.layers.len() {
            if stop() {
                self.was_stopped = true;
                return false;
            }
            let from = self.opened.len();
            self.open(depth - 1, width);
            self.expand(depth, from);
        }
        self.opened.len() > before
    }

    /// Takes the best `count` new positions that wait at `depth`.
    fn open(&mut self, depth: usize, count: usize) {
        let until = self.opened.len() + count;
        while self.opened.len() < until
            && let Some(waiting) = self.layers[depth].waiting.pop()
        {
            let Some(node) = self.node(waiting) else { continue };
            // The best way to a position comes first, and a little more pressure is no new one.
            if self.seen.insert(Position { pressure: Pressure::default(), ..node.position }) {
                self.opened.push(node);
            }
        }
    }

    /// The position that is `Waiting`.
    fn node(&self, Waiting { gained, first, link, .. }: Waiting) -> Option<Node> {
        let parent = self.opened[link.parent as usize].position;
        let (position, _) = self.scene.after(parent, link.choice)?;
        Some(Node { position, gained, first, link: Some(link) })
    }

    /// Judges every placement from the nodes from `from` on, a kind of piece at a time.
    fn expand(&mut self, depth: usize, from: usize) {
        let scene = self.scene;
        let generator = &self.bot.generator;
        let mut sources = Vec::new();
        let mut boards = Vec::new();
        for kind in scene.rules.kinds() {
            sources.clear();
            boards.clear();
            for (index, Node { position, .. }) in self.opened.iter().enumerate().skip(from) {
                let gives = |&hold: &bool| {
                    (!hold || scene.family.hold)
                        && scene.draw(position.hand, hold).is_some_and(|(drawn, _)| drawn == kind)
                };
                if let Some(hold) = [false, true].into_iter().find(gives) {
                    sources.push((index, hold));
                    boards.push(position.board);
                }
            }
            generator.each(&boards, kind, |board, placements| {
                let (parent, hold) = sources[board];
                self.add(depth, parent, hold, placements);
            });
        }
        self.flush(depth);
    }

    /// Plays each of `placements` from `parent`, and puts what comes of it in the batch.
    fn add(&mut self, depth: usize, parent: usize, hold: bool, placements: &[Placement]) {
        dispatch!(self.bot.level, simd => self.add_with(simd, depth, parent, hold, placements));
    }

    #[inline(always)]
    fn add_with<S: Simd>(
        &mut self,
        simd: S,
        depth: usize,
        parent: usize,
        hold: bool,
        placements: &[Placement],
    ) {
        let scene = self.scene;
        let weights = &*self.bot.weights;
        let Node { position: mut start, gained, first, .. } = self.opened[parent];
        let Some((_, hand)) = scene.draw(start.hand, hold) else { return };
        start.hand = hand;
        let mut shared = Sum::ZERO.load(simd);
        for feature in features::of_hand(scene, hand) {
            weights.add(simd, &mut shared, feature);
        }
        let discount = discount(scene.aim, depth);
        self.nodes += placements.len() as u64;
        for &placement in placements {
            let mut position = start;
            let played = scene.play(&mut position, placement);
            let gained = gained + discount * played.gain;
            let link = Link { parent: parent as u32, choice: Choice::new(hold, placement) };
            if position.left == Some(0) {
                let value = gained + discount * scene.aim.discount() * WON;
                self.note(self.layers.len() - 1, first, link, value);
            } else if !played.locks_out && !scene.is_blocked(&position) {
                let mut sum = shared;
                for feature in features::of_counts(scene, &position) {
                    weights.add(simd, &mut sum, feature);
                }
                self.batch.put(self.children.len(), &position);
                self.children.push(Child { sum: Sum::of(sum), gained, first, link });
                if self.children.len() == LANES {
                    self.flush(depth);
                }
            }
        }
    }

    /// Judges the batch.
    #[inline(never)]
    fn flush(&mut self, depth: usize) {
        self.batch.survey(self.bot.level);
        dispatch!(self.bot.level, simd => self.flush_with(simd, depth));
    }

    #[inline(always)]
    fn flush_with<S: Simd>(&mut self, simd: S, depth: usize) {
        let weights = &*self.bot.weights;
        let aim = self.scene.aim;
        let discount = discount(aim, depth + 1);
        for &(lane, feature) in &self.batch.rare {
            let child = &mut self.children[usize::from(lane)];
            let mut sum = child.sum.load(simd);
            weights.add(simd, &mut sum, feature as usize);
            child.sum = Sum::of(sum);
        }
        for lane in 0..self.children.len().min(LANES) {
            let Child { sum, mut gained, first, link } = self.children[lane];
            let mut sum = sum.load(simd);
            for features in &self.batch.common {
                weights.add(simd, &mut sum, features[lane] as usize);
            }
            if aim == Aim::Attack {
                // An attack may come at any piece of a line, and not only at its end.
                gained += discount * weights.output(simd, &sum, EXPOSURE);
            }
            let value = weights.output(simd, &sum, aim as usize);
            let score = self.note(depth, first, link, gained + discount * value);
            if depth + 1 < self.layers.len() {
                self.layers[depth].waiting.push(Waiting { score, gained, first, link });
            }
        }
        self.children.clear();
    }

    /// Notes that the choice `first` can come to `value` at `depth`, and returns that as a score.
    #[inline(always)]
    fn note(&mut self, depth: usize, first: u16, link: Link, value: f32) -> i32 {
        let score = (value * SCALE) as i32;
        let layer = &mut self.layers[depth];
        let reached = &mut self.reached[usize::from(first)];
        layer.best = layer.best.max(Some(score));
        if Some(Reached { depth, score }) > *reached {
            *reached = Some(Reached { depth, score });
            self.ends[usize::from(first)] = Some(link);
        }
        score
    }

    /// The choices, best first.
    ///
    /// Scores compare only within a layer, so a choice that was dropped early is valued by how far
    /// it fell short in the last layer that it reached.
    pub fn ranking(&self) -> Vec<Ranked> {
        let mut order: Vec<usize> = (0..self.choices.len()).collect();
        order.sort_by_key(|&index| Reverse(self.reached[index]));
        let top = self.reached.iter().flatten().max().map_or(0, |best| best.score);
        let is_doomed =
            !self.was_stopped && self.layers.last().is_some_and(|last| last.best.is_none());
        // No choice is valued above one that is ranked before it.
        let mut ceiling = if is_doomed { LOST } else { f32::MAX };
        let mut ranking = Vec::new();
        for index in order {
            let value = match self.reached[index] {
                Some(Reached { depth, score }) => {
                    let shortfall = self.layers[depth].best.unwrap_or(score) - score;
                    (top - shortfall) as f32 / SCALE
                }
                None => LOST,
            };
            ceiling = ceiling.min(value);
            ranking.push(Ranked { choice: self.choices[index], value: ceiling });
        }
        ranking
    }
}

/// What a gain `depth` pieces from now is worth. `powi` may differ between platforms.
fn discount(aim: Aim, depth: usize) -> f32 {
    (0..depth).map(|_| aim.discount()).product()
}
