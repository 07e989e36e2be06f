//! The four layers of a picture, painted in the order that the reader chooses.

use linefall_engine::{Cell, Rgb, Rules};

use super::{Demo, Key, KeyButton, field, small, spawn};
use crate::guide::diagram::row;
use crate::guide::live::Step;
use crate::view::{Diagram, Paint};

/// The colour of a canvas that nothing has been painted on.
const BARE: Rgb = Rgb::new(0x8F_9B_C4);
const GREY: Rgb = Rgb::new(0xDD_DD_DD);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Background,
    Board,
    Piece,
    Bars,
}

pub struct Layers {
    rules: Rules,
    /// Back to front.
    pub painted: Vec<Layer>,
}

impl Layers {
    pub fn new() -> Self {
        Self { rules: small("flash", 6, 7), painted: Vec::new() }
    }

    fn diagram(&self) -> Diagram {
        let rules = &self.rules;
        let mut diagram = Diagram::blank(rules, Cell { x: -1, y: -1 }, Cell { x: 6, y: 7 });
        diagram.background = BARE;
        for layer in &self.painted {
            diagram = match layer {
                Layer::Background => {
                    let everywhere = (-1..=7).flat_map(|y| (-1..=6).map(move |x| Cell { x, y }));
                    diagram.cells(everywhere, Paint::Empty(GREY))
                }
                Layer::Board => {
                    diagram.field(rules, &field(rules, &["J...SS", "JJJSSL", ".ZZLLL"]))
                }
                Layer::Piece => diagram.piece(rules, spawn(rules, 'T')),
                Layer::Bars => diagram.cells(row(rules, 1), Paint::Bar),
            };
        }
        diagram
    }
}

impl Demo for Layers {
    fn buttons(&self) -> Vec<KeyButton> {
        KeyButton::all(
            &[Layer::Bars, Layer::Background, Layer::Piece, Layer::Board].map(Key::Paint),
        )
    }

    fn opening(&self) -> Step {
        Step::new(self.diagram(), "Nothing has been painted yet.")
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        if let Key::Paint(layer) = key {
            // Painting a layer again hides all of its earlier coat.
            self.painted.retain(|&other| other != layer);
            self.painted.push(layer);
        }
        let names: Vec<String> = self.painted.iter().map(|layer| format!("{layer:?}")).collect();
        vec![Step::new(self.diagram(), format!("From back to front: {}.", names.join(", ")))]
    }
}
