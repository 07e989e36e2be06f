//! A piece's four pictures, and which of them it shows.

use linefall_engine::{Cell, Piece, Rules, Turn};

use super::{Demo, Key, KeyButton, kind_after, letter, small, spawn};
use crate::guide::live::Step;
use crate::view::{Diagram, Paint};

/// The top-left cell of each picture's grid, clockwise round the diagram.
const CORNERS: [Cell; 4] =
    [Cell { x: 0, y: 9 }, Cell { x: 5, y: 9 }, Cell { x: 5, y: 3 }, Cell { x: 0, y: 3 }];

pub struct Pictures {
    rules: Rules,
    piece: Piece,
}

impl Pictures {
    pub fn new() -> Self {
        let rules = small("flash", 6, 6);
        Self { piece: spawn(&rules, 'T'), rules }
    }

    fn step(&self, says: impl Into<String>) -> Step {
        let rules = &self.rules;
        let colour = rules.piece(self.piece.kind()).colour();
        let origin = self.piece.origin();
        let mut diagram = Diagram::blank(rules, Cell { x: -1, y: -1 }, Cell { x: 9, y: 10 });
        for (rotation, corner) in (0..).zip(CORNERS) {
            let picture = rules
                .rotated(self.piece, rotation)
                .moved((corner.x - origin.x, corner.y - origin.y));
            let is_shown = rotation == self.piece.rotation();
            let paint = if is_shown { Paint::Piece(colour) } else { Paint::Faded(colour) };
            diagram = diagram.grid(rules, picture).cells(picture.cells(), paint);
            diagram = diagram.label(Cell { x: corner.x, y: corner.y + 1 }, rotation.to_string());
        }
        Step::new(diagram, says).values(format!("rotation = {}", self.piece.rotation()))
    }
}

impl Demo for Pictures {
    fn buttons(&self) -> Vec<KeyButton> {
        KeyButton::all(&[Key::Rotate, Key::RotateBack, Key::NextPiece])
    }

    fn opening(&self) -> Step {
        self.step(format!("The {} shows picture 0.", letter(&self.rules, self.piece)))
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        let (turn, added) = match key {
            Key::Rotate => (Turn::Clockwise, 1),
            Key::RotateBack => (Turn::CounterClockwise, 3),
            _ => {
                self.piece = self.rules.spawn(kind_after(&self.rules, self.piece.kind()));
                return vec![self.opening()];
            }
        };
        let from = self.piece.rotation();
        let sum = from + added;
        let rotated = self.rules.turned(self.piece, turn);
        let to = rotated.rotation();
        let mut steps = vec![
            self.step(format!("Add {added}: {from} + {added} is {sum}."))
                .at("turned", "self.rotated("),
            self.step(format!("Wrap it round: {sum} & 3 is {to}.")).at("rotated", "let rotation"),
        ];
        self.piece = rotated;
        steps.push(
            self.step(format!("The piece now shows picture {to}.")).at("rotated", "Piece { shape"),
        );
        steps
    }
}
