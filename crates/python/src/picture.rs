//! A game as text and as pixels.

use linefall_engine::{Cell, Field, Game, Rgb};
use numpy::PyArrayDyn;
use pyo3::prelude::*;

use crate::grid::Grid;
use crate::observation::array;

/// The side of a cell, of which one pixel is the gap to the next.
const PIXELS: usize = 16;
const EMPTY: Rgb = Rgb([0x1B, 0x1F, 0x2B]);
const GAP: Rgb = Rgb([0x10, 0x13, 0x1B]);

/// The field with the falling piece in it.
fn field(game: &Game) -> Field {
    let mut field = game.field().clone();
    if let Some(piece) = game.piece() {
        field.place(piece, game.rules());
    }
    field
}

pub fn text(grid: Grid, game: &Game) -> String {
    let rules = game.rules();
    let letter = |kind| rules.piece(kind).letter();
    let mut rows = field(game).picture(rules);
    while rows.len() < grid.rows {
        rows.insert(0, ".".repeat(grid.columns));
    }
    let mut text = String::new();
    for row in rows {
        text += &format!("|{row}|\n");
    }
    let next: String = game.previews().map(letter).collect();
    text += &format!("hold {}, next {next}\n", game.hold().map_or('-', letter));
    text + &format!("lines {}, score {}", game.lines(), game.score())
}

/// Rows of red, green and blue, from the top.
pub fn image<'py>(py: Python<'py>, grid: Grid, game: &Game) -> Bound<'py, PyArrayDyn<u8>> {
    let field = field(game);
    let mut pixels = Vec::new();
    for y in (0..grid.rows * PIXELS).rev() {
        for x in 0..grid.columns * PIXELS {
            let cell = Cell { x: (x / PIXELS) as i8, y: (y / PIXELS) as i8 };
            let Rgb(colour) = if x % PIXELS == 0 || y % PIXELS == 0 {
                GAP
            } else {
                game.rules().colour(field.tile(cell)).unwrap_or(EMPTY)
            };
            pixels.extend(colour);
        }
    }
    array(py, &[grid.rows * PIXELS, grid.columns * PIXELS, 3], pixels)
}
