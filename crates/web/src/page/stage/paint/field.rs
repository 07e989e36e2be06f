//! Keeps a field's three canvases up to date, and draws only what has changed.

use linefall_app::view::{FieldView, Role, Square};

use super::sprites::{self, Sprite};
use super::{Canvas, Grid, backdrop, outline};
use crate::stage::colour::WHITE;

/// From back to front.
pub struct Layers {
    /// Changes only with the field's size.
    pub backdrop: Canvas,
    /// Changes when a piece locks.
    pub stack: Canvas,
    /// All that can change in any frame.
    pub piece: Canvas,
}

pub struct FieldPainter {
    layers: Layers,
    grid: Grid,
    /// The squares on the stack's canvas, and how each is drawn.
    shown: Vec<Square>,
    stack: Vec<Sprite>,
}

impl FieldPainter {
    pub fn new(layers: Layers, grid: Grid) -> Self {
        for layer in [&layers.backdrop, &layers.stack, &layers.piece] {
            layer.reset(grid.width(), grid.height());
        }
        backdrop::draw(&layers.backdrop, grid);
        Self { layers, grid, shown: Vec::new(), stack: Vec::new() }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn show(&mut self, field: &FieldView) {
        if field.stack != self.shown {
            self.draw_stack(field);
            self.shown.clone_from(&field.stack);
        }
        self.draw_piece(field);
    }

    fn draw_stack(&mut self, field: &FieldView) {
        let canvas = &self.layers.stack;
        let stack = sprites::of(&field.stack, field.skin);
        if let Some(added) = added(&self.stack, &stack) {
            sprites::draw(canvas, self.grid, &added, 0.0);
        } else {
            canvas.reset(self.grid.width(), self.grid.height());
            sprites::draw(canvas, self.grid, &stack, 0.0);
        }
        self.stack = stack;
    }

    fn draw_piece(&self, field: &FieldView) {
        let canvas = &self.layers.piece;
        let grid = self.grid;
        canvas.reset(grid.width(), grid.height());
        let (ghost, guides): (Vec<Square>, Vec<Square>) =
            field.guides.iter().partition(|square| square.role == Role::Ghost);
        outline::draw_ghost(canvas, grid, &ghost);
        sprites::draw(canvas, grid, &sprites::of(&guides, field.skin), 0.0);
        sprites::draw(canvas, grid, &sprites::of(&field.piece, field.skin), field.fall.into());
        for &y in &field.bars {
            canvas.colour(WHITE, 1.0);
            canvas.rectangle(grid.row(y));
        }
        sprites::draw(canvas, grid, &sprites::of(&field.probes, field.skin), 0.0);
        if !field.row_counts.is_empty() {
            self.write_row_counts(&field.row_counts);
        }
    }

    fn write_row_counts(&self, counts: &[u8]) {
        let canvas = &self.layers.piece;
        let column = self.grid.columns + self.grid.margins.right - 1.0;
        canvas.colour(WHITE, 1.0);
        canvas.pen.set_font(&format!("{}px Linefall", self.grid.cell_height / 2.0));
        canvas.pen.set_text_align("center");
        canvas.pen.set_text_baseline("middle");
        for (y, &count) in counts.iter().enumerate() {
            if count > 0 {
                let place = self.grid.cell(column, y as f64).centre();
                _ = canvas.pen.fill_text(&count.to_string(), place.x, place.y);
            }
        }
    }
}

/// The sprites of `after` that are new, if it keeps all those of `before`, in their order. Most
/// pieces clear nothing, and then only their own squares need drawing.
fn added(before: &[Sprite], after: &[Sprite]) -> Option<Vec<Sprite>> {
    let mut kept = 0;
    let mut added = Vec::new();
    for sprite in after {
        if before.get(kept) == Some(sprite) {
            kept += 1;
        } else {
            added.push(*sprite);
        }
    }
    (kept == before.len()).then_some(added)
}
