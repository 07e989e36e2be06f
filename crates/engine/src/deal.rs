//! Which piece comes next.

use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::family::console::Generator;
use crate::limits::{KINDS, PREVIEWS};
use crate::{Kind, Rng, Rules, Setup};

/// How a ruleset picks pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Randomizer {
    /// Every kind is as likely as any other, every time.
    Uniform,
    /// One of each kind in a random order, again and again.
    Bag,
    /// Rolls again, a few times, to avoid the last pieces dealt.
    History { start: Vec<Kind>, first: Vec<Kind>, rolls: u8 },
    /// The console's generator, which the player's timing stirs.
    Console { spawn_ids: [u8; 7] },
}

/// A piece in the queue, and the picture in which it will start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dealt {
    pub kind: Kind,
    pub rotation: u8,
}

/// The queue: first the pieces that the setup names, then the randomizer's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dealer {
    scripted: Arc<[Dealt]>,
    drawn: usize,
    previews: ArrayVec<Dealt, PREVIEWS>,
    rng: Rng,
    /// The kinds that are still in the bag, in the ruleset's order.
    bag: ArrayVec<Kind, KINDS>,
    history: ArrayVec<Kind, 8>,
    /// Whether `rng` stands in for the console's generator, so that timing does not matter.
    is_piece_set: bool,
    pub generator: Generator,
}

impl Dealer {
    pub fn new(rules: &Rules, setup: &Setup, scripted: Vec<Dealt>, generator: Generator) -> Self {
        let mut dealer = Self {
            scripted: scripted.into(),
            drawn: 0,
            previews: ArrayVec::new(),
            rng: Rng::new(setup.seed, 1),
            bag: ArrayVec::new(),
            history: ArrayVec::new(),
            is_piece_set: setup.piece_set,
            generator,
        };
        for _ in 0..rules.previews() {
            let dealt = dealer.draw(rules);
            dealer.previews.push(dealt);
        }
        dealer
    }

    /// Takes the front of the queue and draws a piece for its back.
    pub fn take(&mut self, rules: &Rules) -> Dealt {
        let drawn = self.draw(rules);
        if self.previews.is_empty() {
            return drawn;
        }
        let front = self.previews.remove(0);
        self.previews.push(drawn);
        front
    }

    pub fn previews(&self) -> impl ExactSizeIterator<Item = Kind> + '_ {
        self.previews.iter().map(|dealt| dealt.kind)
    }

    /// The kinds that can follow the last preview without a new bag.
    pub fn bag(&self) -> impl Iterator<Item = Kind> + use<> {
        self.bag.clone().into_iter()
    }

    fn draw(&mut self, rules: &Rules) -> Dealt {
        self.drawn += 1;
        if let Some(&dealt) = self.scripted.get(self.drawn - 1) {
            return dealt;
        }
        let kind = self.pick(rules);
        let pictures = rules.piece(kind).pictures().len();
        let rotation = if rules.random_rotation() { self.rng.below(pictures) as u8 } else { 0 };
        Dealt { kind, rotation }
    }

    fn pick(&mut self, rules: &Rules) -> Kind {
        let kinds = rules.kinds().len();
        match rules.randomizer() {
            Randomizer::Uniform => self.roll(kinds),
            Randomizer::Bag => self.take_from_bag(rules),
            Randomizer::History { start, first, rolls } => {
                let kind = if self.history.is_empty() {
                    self.history.extend(start.iter().copied());
                    first[self.rng.below(first.len())]
                } else {
                    self.roll_avoiding_history(kinds, *rolls)
                };
                self.history.remove(0);
                self.history.push(kind);
                kind
            }
            Randomizer::Console { spawn_ids } if self.is_piece_set => {
                self.generator.draw_from(&mut self.rng, spawn_ids)
            }
            Randomizer::Console { spawn_ids } => self.generator.draw(spawn_ids),
        }
    }

    fn take_from_bag(&mut self, rules: &Rules) -> Kind {
        if self.bag.is_empty() {
            self.bag.extend(rules.kinds());
        }
        let place = self.rng.below(self.bag.len());
        self.bag.remove(place)
    }

    fn roll(&mut self, kinds: usize) -> Kind {
        Kind(self.rng.below(kinds) as u8)
    }

    fn roll_avoiding_history(&mut self, kinds: usize, rolls: u8) -> Kind {
        for _ in 1..rolls {
            let kind = self.roll(kinds);
            if !self.history.contains(&kind) {
                return kind;
            }
        }
        self.roll(kinds)
    }
}
