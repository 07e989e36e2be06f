//! Draws boards and pieces on canvases, in whole device pixels.

mod canvas;
mod flourishes;
mod scenery;
mod squares;

pub use canvas::{Canvas, Grid, css_length, pixel_ratio};
use linefall_app::view::{Picture, Skin, Square, Well};
use linefall_engine::Rgb;
pub use scenery::backdrop;

const WHITE: Rgb = Rgb::new(0xFF_FF_FF);
const BLACK: Rgb = Rgb::new(0);
/// Shows on every theme's background.
const SLATE: Rgb = Rgb::new(0x80_88_AA);

/// What the stylesheet calls `skin`.
pub fn skin_name(skin: Skin) -> &'static str {
    match skin {
        Skin::Modern => "modern",
        Skin::Flat => "flat",
        Skin::Snow => "snow",
        Skin::Bench => "bench",
        Skin::Console => "console",
    }
}

pub fn picture(canvas: &Canvas, picture: &Picture, cell: u32) {
    let grid = Grid::of_picture(picture, cell);
    match picture.framed {
        true => backdrop(canvas, grid),
        false => canvas.start(grid),
    }
    squares::draw(canvas, grid, &picture.squares, 0.0);
}

/// `shown` is the stack that the canvas has now, if it can be drawn over.
pub fn stack(canvas: &Canvas, grid: Grid, well: &Well, shown: Option<&[Square]>) {
    // Most pieces clear nothing, and then only their own squares are new.
    if let Some(shown) = shown.filter(|_| well.row_counts.is_empty()) {
        let mut shown = shown.iter().peekable();
        let is_new = |square: &&Square| shown.next_if_eq(square).is_none();
        let new: Vec<_> = well.stack.iter().filter(is_new).copied().collect();
        if shown.peek().is_none() {
            return squares::draw(canvas, grid, &new, 0.0);
        }
    }
    canvas.start(grid);
    squares::draw(canvas, grid, &well.stack, 0.0);
    canvas.fill_with(SLATE, 1.0);
    for (y, count) in (0..).zip(&well.row_counts).filter(|&(_, &count)| count > 0) {
        canvas.write(
            &count.to_string(),
            grid.corner(f64::from(well.columns) + 1.5, f64::from(y) - 0.5),
            grid.height / 2.0,
        );
    }
}

/// Everything that can change from one frame to the next.
pub fn live(canvas: &Canvas, grid: Grid, well: &Well) {
    canvas.start(grid);
    squares::draw(canvas, grid, &well.guides, 0.0);
    squares::draw(canvas, grid, &well.piece, well.fall.into());
    canvas.fill(WHITE, 1.0, || well.bars.iter().for_each(|&y| canvas.rectangle(grid.row(y))));
    for (flourish, age) in &well.flourishes {
        flourishes::draw(canvas, grid, flourish, (*age).into());
    }
    squares::draw(canvas, grid, &well.probes, 0.0);
}
