//! The evaluator for the console's rules.

use linefall_engine::Game;
use linefall_engine::replay::Timeline;

use super::evaluator::{Basis, Candidate, Evaluator};
use super::survival::Survival;
use crate::Choice;

#[derive(Debug)]
pub(super) struct Nes {
    survival: Survival,
}

impl Nes {
    pub fn new(timeline: &Timeline) -> Self {
        Self { survival: Survival::new(timeline.game().rules()) }
    }
}

impl Evaluator for Nes {
    fn basis(&self) -> Basis {
        self.survival.basis()
    }

    fn choices(&self, game: &Game) -> Vec<Choice> {
        self.survival.choices(game)
    }

    fn weigh(&self, game: &Game, choices: &[Choice]) -> Vec<Candidate> {
        self.survival.weigh(game, choices)
    }
}
