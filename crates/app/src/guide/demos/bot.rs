//! A bot that looks at one piece, and everything that it tries.

use linefall_bot::classic::{Weights, best_landing, judge};
use linefall_bot::moves;
use linefall_engine::{Field, Piece, Rules};

use super::{Demo, Key, KeyButton, field, kind_after, small, spawn};
use crate::guide::live::Step;
use crate::view::{Diagram, Paint};

pub const WEIGHTS: Weights = Weights::DELLACHERIE;

pub struct Chooser {
    rules: Rules,
    field: Field,
    piece: Piece,
}

impl Chooser {
    pub fn new() -> Self {
        let rules = small("modern", 6, 8);
        Self { field: field(&rules, &["#....#", "##.#.#"]), piece: spawn(&rules, 'J'), rules }
    }

    fn with(&self, piece: Piece) -> Diagram {
        Diagram::of(&self.rules, &self.field).piece(&self.rules, piece)
    }
}

impl Demo for Chooser {
    fn buttons(&self) -> Vec<KeyButton> {
        KeyButton::all(&[Key::Choose])
    }

    fn opening(&self) -> Step {
        Step::new(self.with(self.piece), "The bot is waiting.")
    }

    fn press(&mut self, _: Key) -> Vec<Step> {
        let board = *self.field.board();
        let Some(chosen) = best_landing(&self.rules, &board, self.piece, &WEIGHTS) else {
            return vec![Step::new(self.with(self.piece), "There is no room. Start again.")];
        };
        let placements = moves::placements(&self.rules, &board, self.piece);
        let mut steps = Vec::new();
        let mut best = None;
        let mut best_worth = f64::NEG_INFINITY;
        for placement in &placements {
            let judgement = judge(&self.rules, &board, placement.piece, &WEIGHTS);
            let worth = judgement.worth();
            let [holes] = judgement.features.holes;
            let (says, line) = if worth > best_worth {
                best = Some(placement.piece);
                best_worth = worth;
                ("This is the best so far.", "best = Some(")
            } else {
                ("This is no better.", "worth > best_worth")
            };
            let diagram = self
                .with(placement.piece)
                .cells(best.into_iter().flat_map(Piece::cells), Paint::Target);
            let values = format!("holes = {holes}, worth = {worth}, best_worth = {best_worth}");
            steps.push(Step::new(diagram, says).at("best_landing", line).values(values));
        }
        let says = format!("Of {} places, this was worth the most.", placements.len());
        let diagram = self.with(chosen).cells(chosen.cells(), Paint::Target);
        steps.push(
            Step::new(diagram, says)
                .at("best_landing", "best = Some(")
                .values(format!("best_worth = {best_worth}")),
        );

        self.field.place(chosen, &self.rules);
        self.field.clear();
        self.piece = self.rules.spawn(kind_after(&self.rules, chosen.kind()));
        steps
    }
}
