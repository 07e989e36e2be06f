//! Draws fields and pieces on canvases.

mod backdrop;
mod canvas;
mod field;
mod grid;
mod outline;
mod sprites;
mod squares;

pub use canvas::Canvas;
pub use field::{FieldPainter, Layers};
pub use grid::{Grid, Margins};
use linefall_app::view::Picture;
use linefall_engine::Rgb;

const SLATE: Rgb = Rgb::new(0x9098C8);
/// The dark behind a board. The stylesheet's `--well` is the same.
const WELL: Rgb = Rgb::new(0x0A0B1C);
/// A picture is drawn with cells of this height, and the stylesheet shrinks it to fit.
const PICTURE_CELL: f64 = 48.0;

pub fn picture(canvas: &Canvas, picture: &Picture) {
    let grid = Grid::of_picture(picture, PICTURE_CELL);
    canvas.reset(grid.width(), grid.height());
    if picture.framed {
        canvas.colour(WELL, 1.0);
        canvas.rectangle(grid.field());
        backdrop::draw(canvas, grid);
    }
    sprites::draw(canvas, grid, &sprites::of(&picture.squares, picture.skin), 0.0);
}

/// Draws `pieces` one under another, each in the middle of a place of its own.
pub fn tray(canvas: &Canvas, pieces: &[Picture]) {
    // A place has the same size whichever of the usual pieces is in it.
    let mut place_width = 4.0 * PICTURE_CELL;
    let mut place_height = 2.75 * PICTURE_CELL;
    for piece in pieces {
        let grid = Grid::of_picture(piece, PICTURE_CELL);
        place_width = place_width.max(grid.width());
        place_height = place_height.max(grid.height() + PICTURE_CELL / 2.0);
    }
    canvas.reset(place_width, place_height * pieces.len() as f64);

    for (place, piece) in pieces.iter().enumerate() {
        let mut grid = Grid::of_picture(piece, PICTURE_CELL);
        let middle = (place as f64 + 0.5) * place_height;
        grid.margins.left = (place_width / grid.cell_width - grid.columns) / 2.0;
        grid.margins.top = middle / grid.cell_height - grid.rows / 2.0;
        sprites::draw(canvas, grid, &sprites::of(&piece.squares, piece.skin), 0.0);
    }
}
