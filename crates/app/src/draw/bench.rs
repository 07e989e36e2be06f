//! The JavaScript article's test bench, as it looked.

use linefall_engine::{Bench, Cell, Rgb};

use super::Painter;
use crate::settings::Settings;
use crate::view::{FieldView, Picture, Role, Skin, Square};

/// Green, yellow, orange and red, so that each tile can be followed through a rotation.
const TILES: [Rgb; 4] =
    [Rgb::new(0x2DB84D), Rgb::new(0xFFE033), Rgb::new(0xFF9A1F), Rgb::new(0xEE2F35)];

pub fn bench_field(bench: &Bench, settings: &Settings) -> FieldView {
    let painter = Painter::new(bench.rules(), settings);
    let mut field = painter.field(bench.field());
    field.skin = Skin::Bench;
    field.sky = painter.sky();
    field.fall = painter.fall(bench.pixels_down());
    if let Some(piece) = bench.piece() {
        let tiles = painter.piece(piece, Role::Block).into_iter().zip(TILES);
        field.piece = tiles.map(|(tile, colour)| Square { colour, ..tile }).collect();
    }
    field
}

/// A T on the bench, to stand for it.
pub fn bench_sample() -> Picture {
    let cells =
        [Cell { x: 2, y: 3 }, Cell { x: 1, y: 2 }, Cell { x: 2, y: 2 }, Cell { x: 3, y: 2 }];
    let tiles = cells.into_iter().zip(TILES);
    Picture {
        skin: Skin::Bench,
        columns: 6,
        rows: 5,
        cell_width: 77,
        framed: true,
        squares: tiles.map(|(cell, colour)| Square::new(cell, colour, Role::Block)).collect(),
        label: String::new(),
    }
}
