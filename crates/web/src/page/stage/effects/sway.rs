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
    /// A cell's share of the well, in percent.
    cell: Point,
    pushes: Vec<Push>,
}

impl Sway {
    pub fn new(well: HtmlElement, field: &FieldView) -> Self {
        let cell = point(100.0 / f64::from(field.columns), 100.0 / f64::from(field.rows));
        Self { well, cell, pushes: Vec::new() }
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
        let across = offset.x.clamp(-REACH, REACH) * self.cell.x;
        let down = offset.y.clamp(-REACH, REACH) * self.cell.y;
        set_style(&self.well, "translate", format!("{across:.2}% {down:.2}%"));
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
