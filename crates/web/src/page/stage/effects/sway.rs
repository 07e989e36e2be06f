//! A board on a spring: it gives when it is pushed, and settles.

use linefall_app::view::FieldView;
use web_sys::HtmlElement;

use crate::stage::dom::set_style;
use crate::stage::geometry::{Point, point};

/// How long a push takes to die away.
const SETTLING_TIME: f64 = 0.36;
/// The furthest that the board moves, in cells, however many pushes add up.
const REACH: f64 = 0.4;

struct Push {
    /// In cells, to the right and down.
    distance: Point,
    since: f64,
}

pub struct Sway {
    well: HtmlElement,
    /// About how many pixels a cell is high.
    cell: f64,
    /// How far the well has been moved, in pixels.
    shown: Point,
    pushes: Vec<Push>,
}

impl Sway {
    pub fn new(well: HtmlElement, field: &FieldView) -> Self {
        let cell = f64::from(well.offset_height()) / f64::from(field.rows + field.sky);
        Self { well, cell, shown: point(0.0, 0.0), pushes: Vec::new() }
    }

    pub fn push(&mut self, distance: Point, now: f64) {
        self.pushes.push(Push { distance, since: now });
    }

    pub fn draw(&mut self, now: f64) {
        if self.pushes.is_empty() {
            return;
        }
        self.pushes.retain(|push| now - push.since < SETTLING_TIME);
        let mut offset = point(0.0, 0.0);
        for push in &self.pushes {
            let share = spring((now - push.since) / SETTLING_TIME);
            offset.x += push.distance.x * share;
            offset.y += push.distance.y * share;
        }
        // Whole pixels keep the squares sharp, and are quicker to draw.
        let pixels = |cells: f64| (cells.clamp(-REACH, REACH) * self.cell).round();
        let place = point(pixels(offset.x), pixels(offset.y));
        if place != self.shown {
            self.shown = place;
            set_style(
                &self.well,
                "translate",
                format!("{}px {}px", place.x as i32, place.y as i32),
            );
        }
    }

    pub fn is_showing(&self) -> bool {
        !self.pushes.is_empty()
    }
}

impl Drop for Sway {
    fn drop(&mut self) {
        set_style(&self.well, "translate", "");
    }
}

/// How much of a push shows as `age` runs from 0 to 1: all of it early on, then a little the
/// other way, then none.
fn spring(age: f64) -> f64 {
    1.9 * (age * std::f64::consts::TAU).sin() * (1.0 - age).powi(3)
}
