//! The fall of light: cleared rows melt into threads, which pour off the board.

use linefall_app::view::{Clear, FieldView, Square};
use linefall_engine::Rgb;

use super::cells::{BELOW, cell_area};
use crate::stage::colour::{GOLD, WHITE};
use crate::stage::geometry::{Point, point};
use crate::stage::paint::Canvas;
use crate::stage::scatter::Scatter;

/// In cells a second, each second.
const GRAVITY: f64 = 46.0;
/// A thread shows the way that its head has come in this time.
const TAIL_TIME: f64 = 0.3;
/// Threads have faded out by this depth below the floor.
const END: f64 = BELOW - 0.1;

/// A drop of light that is thrown, and falls.
struct Thread {
    start: Point,
    /// In cells a second.
    speed: Point,
    /// How long it waits before it starts.
    delay: f64,
}

impl Thread {
    fn place(&self, time: f64) -> Point {
        let fallen = self.speed.y * time + GRAVITY * time * time / 2.0;
        point(self.start.x + self.speed.x * time, self.start.y + fallen)
    }

    fn is_showing(&self, age: f64, tail: f64) -> bool {
        age > self.delay && self.place((age - self.delay - tail).max(0.0)).y < END
    }

    /// Adds to the path the way that it has come in the last `tail` seconds.
    fn trace(&self, canvas: &Canvas, age: f64, tail: f64) {
        if !self.is_showing(age, tail) {
            return;
        }
        let head_time = age - self.delay;
        let tail_time = (head_time - tail).max(0.0);
        let from = self.place(tail_time);
        // A quadratic curve is a parabola, if its control point lies along the starting speed.
        let half = (head_time - tail_time) / 2.0;
        let speed_down = self.speed.y + GRAVITY * tail_time;
        let control = point(from.x + self.speed.x * half, from.y + speed_down * half);
        let to = self.place(head_time);
        canvas.pen.move_to(from.x, from.y);
        canvas.pen.quadratic_curve_to(control.x, control.y, to.x, to.y);
    }
}

/// Threads of one colour, which are drawn together.
struct Stream {
    colour: Rgb,
    threads: Vec<Thread>,
}

pub struct Fall {
    streams: Vec<Stream>,
    /// How long it takes for the last thread to go.
    pub time: f64,
    columns: f64,
    scatter: Scatter,
}

impl Fall {
    fn new(field: &FieldView) -> Self {
        let scatter = Scatter::new(field.stack.len() as u64);
        Self { streams: Vec::new(), time: 0.0, columns: field.columns.into(), scatter }
    }

    /// The rows melt, and spill over both walls. A greater clear pours further and for longer.
    pub fn from_clear(clear: &Clear, field: &FieldView) -> Self {
        // Half of the squares are enough, and leave the stack easy to read.
        let mut melting = clear.squares.clone();
        melting.retain(|square| clear.rows.len() == 1 || (square.x + square.y) % 2 == 0);
        let mut fall = Self::from_squares(&melting, field);

        let strength = f64::from(clear.weight()) + f64::from(clear.combo.min(8)) / 4.0;
        let count = (5.0 + 7.0 * strength) as usize;
        let sources = clear.squares.iter().cycle().step_by(7);
        for (place, square) in sources.take(2 * count).enumerate() {
            let is_left = place % 2 == 0;
            let wall = if is_left { 0.0 } else { fall.columns };
            let way = if is_left { -1.0 } else { 1.0 };
            let scatter = &mut fall.scatter;
            let outwards = way * scatter.between(1.0, 3.6 + 0.7 * strength);
            let thread = Thread {
                start: point(wall, cell_area(square).top + scatter.between(0.0, 1.0)),
                speed: point(outwards, scatter.between(-3.0, 1.0)),
                delay: scatter.between(0.0, 0.14 + 0.16 * strength),
            };
            fall.add(if place % 3 == 0 { square.colour } else { GOLD }, thread);
        }
        fall
    }

    /// Each square becomes a thread of its own colour, from the middle outwards.
    pub fn from_squares(squares: &[Square], field: &FieldView) -> Self {
        let mut fall = Self::new(field);
        for square in squares {
            let cell = cell_area(square);
            let from_middle = (cell.centre().x - fall.columns / 2.0).abs();
            let scatter = &mut fall.scatter;
            let thread = Thread {
                start: cell.at(scatter.between(0.1, 0.9), scatter.between(0.0, 1.0)),
                speed: point(0.0, scatter.between(2.0, 9.0)),
                delay: 0.015 * from_middle + scatter.between(0.0, 0.08),
            };
            fall.add(square.colour, thread);
        }
        fall
    }

    /// Gold that pours down the whole field.
    pub fn curtain(field: &FieldView) -> Self {
        let mut fall = Self::new(field);
        for _ in 0..60 {
            let scatter = &mut fall.scatter;
            let thread = Thread {
                start: point(scatter.between(0.0, field.columns.into()), -f64::from(field.rows)),
                speed: point(0.0, scatter.between(2.0, 12.0)),
                delay: scatter.between(0.0, 0.8),
            };
            fall.add(GOLD, thread);
        }
        fall
    }

    fn add(&mut self, colour: Rgb, thread: Thread) {
        // The time that it takes to fall to the end, from the formula for a quadratic.
        let speed = thread.speed.y;
        let height = END - thread.start.y;
        let falling = ((speed * speed + 2.0 * GRAVITY * height).sqrt() - speed) / GRAVITY;
        self.time = self.time.max(thread.delay + falling + TAIL_TIME);

        match self.streams.iter_mut().find(|stream| stream.colour == colour) {
            Some(stream) => stream.threads.push(thread),
            None => self.streams.push(Stream { colour, threads: vec![thread] }),
        }
    }

    /// `age` is in seconds.
    pub fn draw(&self, canvas: &Canvas, age: f64) {
        // Where threads cross, their light adds up.
        _ = canvas.pen.set_global_composite_operation("lighter");
        for stream in &self.streams {
            if !stream.threads.iter().any(|thread| thread.is_showing(age, TAIL_TIME)) {
                continue;
            }
            canvas.pen.begin_path();
            for thread in &stream.threads {
                thread.trace(canvas, age, TAIL_TIME);
            }
            canvas.stroke(stream.colour, 0.22, 0.42);
            canvas.stroke_again(0.85, 0.09);
        }
        canvas.pen.begin_path();
        for thread in self.streams.iter().flat_map(|stream| &stream.threads) {
            thread.trace(canvas, age, TAIL_TIME / 5.0);
        }
        canvas.stroke(WHITE, 0.9, 0.09);
        _ = canvas.pen.set_global_composite_operation("source-over");
    }
}
