//! The canvas of light that lies over a board's stack, and under its falling piece.

use linefall_app::view::FieldView;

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
    lit: Vec<Lit>,
}

impl Lights {
    pub fn new(canvas: Canvas) -> Self {
        Self { canvas, field: Area::new(0.0, 0.0, 0.0, 0.0), lit: Vec::new() }
    }

    pub fn add(&mut self, light: Light, field: &FieldView, now: f64) {
        let rows = f64::from(field.rows);
        self.field = Area::new(0.0, -rows, field.columns.into(), rows);
        self.lit.push(Lit { light, since: now });
        self.canvas.element.set_hidden(false);
    }

    pub fn draw(&mut self, now: f64) {
        if self.lit.is_empty() {
            return;
        }
        self.lit.retain(|lit| now - lit.since < lit.light.time());
        let canvas = &self.canvas;
        // A hidden canvas costs the browser nothing.
        canvas.element.set_hidden(self.lit.is_empty());

        let width = self.field.width + 2.0 * BESIDE;
        canvas.reset(width * SCALE, (ABOVE + self.field.height + BELOW) * SCALE);
        canvas.pen.save();
        _ = canvas.pen.scale(SCALE, SCALE);
        _ = canvas.pen.translate(BESIDE, ABOVE + self.field.height);
        canvas.pen.set_line_cap("round");
        for Lit { light, since } in &self.lit {
            light.draw(canvas, self.field, (now - since) / light.time());
        }

        // Below the floor the light fades away.
        let fade = canvas.fade(point(0.0, 0.5), point(0.0, BELOW - 0.2), BLACK);
        canvas.pen.set_global_alpha(1.0);
        canvas.pen.set_fill_style_canvas_gradient(&fade);
        canvas.rub_out(|| canvas.rectangle(Area::new(-BESIDE, 0.5, width, BELOW)));
        canvas.pen.restore();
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
