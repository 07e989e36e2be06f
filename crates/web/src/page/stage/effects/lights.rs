//! The canvas of light that lies over a board's stack, and under its falling piece.

use linefall_app::view::FieldView;
use web_sys::CanvasGradient;

use super::cells::{ABOVE, BELOW, BESIDE};
use super::light::Light;
use crate::stage::colour::BLACK;
use crate::stage::geometry::{Area, point};
use crate::stage::paint::Canvas;

/// The canvas's pixels to a cell, on any screen. Light need not be sharp, and fewer are quicker.
const SCALE: f64 = 32.0;

struct Lit {
    light: Light,
    since: f64,
}

pub struct Lights {
    canvas: Canvas,
    field: Area,
    /// All of the canvas.
    whole: Area,
    /// Grows solid below the floor, where light fades away.
    depths: CanvasGradient,
    lit: Vec<Lit>,
}

impl Lights {
    pub fn new(canvas: Canvas, field: &FieldView) -> Self {
        let columns = f64::from(field.columns);
        let rows = f64::from(field.rows);
        let field = Area::new(0.0, -rows, columns, rows);
        let whole = Area::new(-BESIDE, -rows - ABOVE, columns + 2.0 * BESIDE, ABOVE + rows + BELOW);
        canvas.reset(whole.width * SCALE, whole.height * SCALE);
        _ = canvas.pen.set_transform(
            SCALE,
            0.0,
            0.0,
            SCALE,
            -whole.left * SCALE,
            -whole.top * SCALE,
        );
        canvas.pen.set_line_cap("round");
        let depths = canvas.fade(point(0.0, 0.5), point(0.0, BELOW - 0.2), BLACK);
        Self { canvas, field, whole, depths, lit: Vec::new() }
    }

    pub fn add(&mut self, light: Light, now: f64) {
        if self.lit.is_empty() {
            self.canvas.element.set_hidden(false);
        }
        self.lit.push(Lit { light, since: now });
    }

    pub fn draw(&mut self, now: f64) {
        if self.lit.is_empty() {
            return;
        }
        let canvas = &self.canvas;
        self.lit.retain(|lit| now - lit.since < lit.light.time());
        if self.lit.is_empty() {
            // A hidden canvas costs the browser nothing.
            canvas.element.set_hidden(true);
            return;
        }

        canvas.erase(self.whole);
        for Lit { light, since } in &self.lit {
            light.draw(canvas, self.field, (now - since) / light.time());
        }
        if self.lit.iter().any(|lit| lit.light.leaves_the_field()) {
            canvas.pen.set_global_alpha(1.0);
            canvas.pen.set_fill_style_canvas_gradient(&self.depths);
            canvas.rub_out(|| canvas.rectangle(Area { top: 0.5, height: BELOW, ..self.whole }));
        }
    }

    pub fn is_showing(&self) -> bool {
        !self.lit.is_empty()
    }
}

impl Drop for Lights {
    fn drop(&mut self) {
        self.canvas.element.set_hidden(true);
    }
}
