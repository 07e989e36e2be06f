//! Each kind of light, and how it is drawn.

use std::f64::consts::{PI, TAU};

use linefall_app::view::{Skin, Square};

use super::cells::cell_area;
use super::fall::Fall;
use crate::stage::colour::{GOLD, WHITE, lighter};
use crate::stage::geometry::{Area, Point, point};
use crate::stage::paint::Canvas;
use crate::stage::scatter::Scatter;

pub enum Light {
    /// Behind a piece that has been dropped so many rows.
    Trail {
        squares: Vec<Square>,
        rows: u8,
    },
    /// On a piece that has locked.
    Glint(Vec<Square>),
    /// Where rows were.
    Rows(Vec<u8>),
    Fall(Fall),
    /// Under the board, where a fall lands. Its strength runs from 0 to 1.
    Pool(f64),
    /// Around a piece that has spun.
    Whirl(Vec<Square>),
    /// Where garbage was cancelled.
    Sparks(Point),
    /// Up the field, for a new level.
    Sweep,
    /// Smooth's rows, which burst into fragments.
    Burst(Vec<Square>),
}

impl Light {
    /// How long it shows.
    pub fn time(&self) -> f64 {
        match self {
            Self::Trail { .. } => 0.26,
            Self::Glint(_) => 0.2,
            Self::Rows(_) => 0.42,
            Self::Fall(fall) => fall.time,
            Self::Pool(_) => 1.3,
            Self::Whirl(_) | Self::Sparks(_) => 0.55,
            Self::Sweep => 0.8,
            Self::Burst(_) => 1.5,
        }
    }

    pub fn leaves_the_field(&self) -> bool {
        !matches!(self, Self::Trail { .. } | Self::Glint(_) | Self::Sweep)
    }

    /// `age` runs from 0 to 1.
    pub fn draw(&self, canvas: &Canvas, field: Area, age: f64) {
        match self {
            Self::Trail { squares, rows } => trail(canvas, squares, *rows, age),
            Self::Glint(squares) => glint(canvas, squares, age),
            Self::Rows(rows) => closing_rows(canvas, field, rows, age),
            Self::Fall(fall) => fall.draw(canvas, age * fall.time),
            Self::Pool(strength) => pool(canvas, field, *strength, age),
            Self::Whirl(squares) => whirl(canvas, squares, age),
            Self::Sparks(place) => sparks(canvas, *place, age),
            Self::Sweep => sweep(canvas, field, age),
            Self::Burst(squares) => burst(canvas, squares, age),
        }
    }
}

/// Runs from 0 to 1 as `age` does, quickly at first.
fn ease_out(age: f64) -> f64 {
    1.0 - (1.0 - age).powi(3)
}

fn trail(canvas: &Canvas, squares: &[Square], rows: u8, age: f64) {
    let Some(top) = squares.iter().map(cell_area).map(|cell| cell.top).reduce(f64::min) else {
        return;
    };
    let end = top - f64::from(rows.min(10)) * (1.0 - age);
    let fade = canvas.fade(point(0.0, end), point(0.0, top + 1.0), squares[0].colour);
    canvas.pen.set_fill_style_canvas_gradient(&fade);
    canvas.pen.set_global_alpha(0.4 * (1.0 - age));
    for square in squares {
        let is_covered = squares.iter().any(|other| other.x == square.x && other.y > square.y);
        if !is_covered {
            let cell = cell_area(square);
            canvas.rectangle(Area { top: end, height: cell.top - end, ..cell });
        }
    }
}

fn glint(canvas: &Canvas, squares: &[Square], age: f64) {
    canvas.colour(WHITE, 0.45 * (1.0 - age));
    for square in squares {
        canvas.rectangle(cell_area(square).inset(0.04));
    }
}

/// The rows are a band of light, which closes to a line. A veil of gold sinks from it.
fn closing_rows(canvas: &Canvas, field: Area, rows: &[u8], age: f64) {
    let Some(&highest) = rows.last() else { return };
    let top = -f64::from(highest) - 1.0 + 3.0 * age * age;
    let hem = top + rows.len() as f64 + 5.0 * ease_out(age);
    let veil = canvas.fade(point(0.0, hem), point(0.0, top), GOLD);
    canvas.pen.set_fill_style_canvas_gradient(&veil);
    canvas.pen.set_global_alpha(0.55 * (1.0 - age));
    canvas.rectangle(Area { top, height: hem - top, ..field });

    let openness = (1.0 - age).powi(5);
    canvas.colour(WHITE, 0.75 * (1.0 - age));
    for &row in rows {
        let middle = point(field.centre().x, -f64::from(row) - 0.5);
        canvas.rectangle(Area::around(middle, field.width, openness));
    }
}

/// A glow that swells at the foot of each wall.
fn pool(canvas: &Canvas, field: Area, strength: f64, age: f64) {
    let radius = 2.0 + strength;
    for x in [field.left - 1.0, field.right() + 1.0] {
        let Ok(glow) = canvas.pen.create_radial_gradient(x, 0.0, 0.0, x, 0.0, radius) else {
            return;
        };
        _ = glow.add_color_stop(0.0, &GOLD.to_string());
        _ = glow.add_color_stop(0.4, &format!("{GOLD}60"));
        _ = glow.add_color_stop(1.0, &format!("{GOLD}00"));
        canvas.pen.set_fill_style_canvas_gradient(&glow);
        canvas.pen.set_global_alpha(strength * (age * PI).sin().powi(2));
        canvas.rectangle(Area::around(point(x, 0.0), 2.0 * radius, 2.0 * radius));
    }
}

fn whirl(canvas: &Canvas, squares: &[Square], age: f64) {
    let Some(first) = squares.first() else { return };
    let mut centre = point(0.0, 0.0);
    for square in squares {
        let middle = cell_area(square).centre();
        centre.x += middle.x / squares.len() as f64;
        centre.y += middle.y / squares.len() as f64;
    }
    let radius = 1.0 + 2.4 * ease_out(age);
    for arm in 0..3 {
        let from = TAU * (f64::from(arm) / 3.0 + 0.6 * ease_out(age));
        canvas.pen.begin_path();
        _ = canvas.pen.arc(centre.x, centre.y, radius, from, from + TAU / 4.5);
        canvas.stroke(first.colour, 0.4 * (1.0 - age), 0.4);
        canvas.stroke(lighter(first.colour, 0.7), 1.0 - age, 0.12);
    }
}

fn sparks(canvas: &Canvas, centre: Point, age: f64) {
    let mut scatter = Scatter::new(5);
    canvas.pen.begin_path();
    for _ in 0..18 {
        let angle = scatter.between(0.0, TAU);
        let reach = scatter.between(1.0, 2.8);
        let along = |share: f64| {
            point(centre.x + angle.cos() * reach * share, centre.y + angle.sin() * reach * share)
        };
        canvas.trace_line(&[along(age), along(ease_out(age))]);
    }
    canvas.stroke(GOLD, 0.4, 0.24);
    canvas.stroke(WHITE, 1.0, 0.08);
}

fn sweep(canvas: &Canvas, field: Area, age: f64) {
    let top = field.top * ease_out(age);
    let height = f64::min(3.0, -top);
    let fade = canvas.fade(point(0.0, top + 3.0), point(0.0, top), GOLD);
    canvas.pen.set_fill_style_canvas_gradient(&fade);
    canvas.pen.set_global_alpha(0.35 * (1.0 - age));
    canvas.rectangle(Area { top, height, ..field });
}

/// Each square breaks into four fragments, which are thrown up and fall.
fn burst(canvas: &Canvas, squares: &[Square], age: f64) {
    let mut scatter = Scatter::new(9);
    let size = 0.5 - 0.25 * age;
    canvas.colour(Skin::LAVENDER, 1.0 - age * age);
    for square in squares {
        for start in cell_area(square).inset(0.25).corners() {
            let x = start.x + scatter.within(3.5) * age;
            let y = start.y - (scatter.between(4.0, 20.0) - 15.0 * age) * age;
            canvas.rectangle(Area::around(point(x, y), size, size));
        }
    }
}
