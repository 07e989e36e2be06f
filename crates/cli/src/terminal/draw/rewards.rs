//! What one board's events look like: flashes, the fall of light, points and praise.
//!
//! None of it hides a block. Each effect has only a few steps, as each must be sent to the terminal.

use linefall_app::view::{BoardEvent, Clear, FieldView, Skin, Square, StageEvent, Tone};
use linefall_engine::{Rgb, Rng};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::area::Cut;
use super::canvas::{Canvas, Dot, Patch};
use super::colours::{AMBER, RED, TEAL, VIOLET, WHITE, ink, mix};
use super::look::Look;
use super::text;
use crate::terminal::animation::Moment;

/// How long each effect lasts, in milliseconds.
const FLASH: u32 = 90;
const FALL: u32 = 600;
const POINTS: u32 = 900;
const BURST: u32 = 900;
const KNOCK_OUT: u32 = 700;

/// One line of praise.
pub struct Praise {
    pub words: String,
    pub tone: Tone,
}

/// The events of one board that are being shown, oldest first.
pub struct BoardMoments<'a> {
    events: Vec<(&'a BoardEvent, Moment<'a>)>,
    skin: Skin,
    look: &'a Look,
}

impl<'a> BoardMoments<'a> {
    pub fn of(seat: usize, skin: Skin, all: &[Moment<'a>], look: &'a Look) -> Self {
        let mut events = Vec::new();
        for &moment in all {
            if let StageEvent::Board { seat: own, event } = moment.event
                && *own == seat
            {
                events.push((event, moment));
            }
        }
        Self { events, skin, look }
    }

    /// Whether our own moving effects are drawn. Other skins keep the looks of their originals.
    fn has_motion(&self) -> bool {
        self.skin.is_ours() && !self.look.reduced_motion
    }

    /// How far a knock-out has come, from 0 to 1.
    pub fn knock_out(&self) -> f32 {
        let found = self.events.iter().find(|(event, _)| **event == BoardEvent::KnockedOut);
        match found {
            Some((_, moment)) if self.has_motion() => moment.progress(KNOCK_OUT).unwrap_or(1.0),
            _ => 1.0,
        }
    }

    /// Words for the latest clear, and for what came with it. They do not move.
    pub fn praise(&self) -> Vec<Praise> {
        let mut lines = Vec::new();
        if !self.skin.is_ours() {
            return lines;
        }
        let latest_clear = self.events.iter().rev().find_map(|(event, _)| match event {
            BoardEvent::Cleared(clear) => Some(clear),
            _ => None,
        });
        if let Some(clear) = latest_clear {
            lines.extend(clear.name().map(|words| Praise { words, tone: Tone::Strong }));
            for words in [clear.back_to_back_text(), clear.combo_text()].into_iter().flatten() {
                lines.push(Praise { words, tone: Tone::Good });
            }
        }
        for (event, _) in &self.events {
            let words = match event {
                BoardEvent::Level(level) => format!("Level {level}"),
                BoardEvent::Cancelled(rows) => format!("Cancelled {rows}"),
                _ => continue,
            };
            lines.push(Praise { words, tone: Tone::Good });
        }
        lines
    }

    /// Paints the effects that lie over the stack. `cells` are the dots of the whole field.
    pub fn paint(&self, canvas: &mut Canvas, field: &FieldView, cells: Patch) {
        for (event, moment) in &self.events {
            match event {
                BoardEvent::Cleared(clear) if self.skin == Skin::Snow => {
                    if let Some(progress) = moment.progress(BURST)
                        && !self.look.reduced_motion
                    {
                        burst(canvas, clear, cells, progress);
                    }
                }
                _ if !self.has_motion() => {}
                BoardEvent::Dropped { squares, rows } if moment.age < FLASH => {
                    trail(canvas, squares, *rows);
                }
                BoardEvent::Locked(squares) if moment.age < FLASH => flash(canvas, squares),
                BoardEvent::Cleared(clear) => {
                    if let Some(progress) = moment.progress(FALL) {
                        fall_of_light(canvas, clear, cells, progress);
                    }
                    if let Some(progress) = moment.progress(POINTS) {
                        rising_points(canvas, clear, field, cells, progress);
                    }
                }
                _ => {}
            }
        }
    }

    /// A clear's light runs down the walls around `inside`, and pools on the floor.
    pub fn light_walls(&self, buffer: &mut Buffer, inside: Rect, scale: u16) {
        if !self.has_motion() {
            return;
        }
        let floor = Rect { y: inside.bottom(), height: 1, ..inside };
        for (event, moment) in &self.events {
            let Some(progress) = moment.progress(FALL) else { continue };
            match event {
                BoardEvent::Rose(_) => text::fill(buffer, floor, '▀', ink(RED)),
                BoardEvent::Finished => text::fill(buffer, floor, '▀', ink(AMBER)),
                BoardEvent::Cleared(clear) => {
                    let Some(&highest) = clear.rows.last() else { continue };
                    let style = ink(colour_of(clear)).bold();
                    let start = Canvas::size_of(0, highest + 1, scale).height;
                    // The light falls faster and faster.
                    let height = (f32::from(start) * (1.0 - progress * progress)).ceil() as u16;
                    let length = 1 + clear.rows.len() as u16 * scale / 2;
                    let lit = inside.below(inside.height.saturating_sub(height)).upper(length);
                    text::fill(buffer, Rect { x: inside.x - 1, width: 1, ..lit }, '▐', style);
                    text::fill(buffer, Rect { x: inside.right(), width: 1, ..lit }, '▌', style);
                    if lit.bottom() == inside.bottom() && clear.weight() > 0 {
                        text::fill(buffer, floor, '▀', style);
                    }
                }
                _ => {}
            }
        }
    }
}

/// The larger a clear's moment, the warmer its light.
fn colour_of(clear: &Clear) -> Rgb {
    match clear.weight() {
        0 => mix(TEAL, WHITE, 0.5),
        1 => TEAL,
        2 => mix(VIOLET, WHITE, 0.25),
        _ => AMBER,
    }
}

/// `dot`, lit by a `share` of `light`. A block stays a block.
fn lit(dot: Dot, light: Rgb, share: f32) -> Dot {
    Dot { colour: dot.colour.map(|colour| mix(colour, light, share)), ..dot }
}

fn flash(canvas: &mut Canvas, squares: &[Square]) {
    for square in squares {
        canvas.paint(canvas.cell(square.x, square.y), |dot, _, _| {
            if dot.solid { lit(dot, WHITE, 0.5) } else { dot }
        });
    }
}

/// A short streak above a piece that was dropped from `rows` higher.
fn trail(canvas: &mut Canvas, squares: &[Square], rows: u8) {
    let height = i32::from(rows).min(3) * canvas.scale;
    for square in squares {
        let is_covered = squares.iter().any(|other| other.x == square.x && other.y > square.y);
        if !is_covered {
            let above = canvas.cell(square.x, i32::from(square.y) + 1);
            canvas.paint(Patch { height, ..above }, |dot, _, _| {
                if dot.solid { dot } else { lit(dot, square.colour, 0.16) }
            });
        }
    }
}

/// The cleared rows flash. Then, unless it was a single, they pour down in streaks.
fn fall_of_light(canvas: &mut Canvas, clear: &Clear, cells: Patch, progress: f32) {
    let light = colour_of(clear);
    if progress < 0.15 {
        for &row in &clear.rows {
            let band = Patch { width: cells.width, ..canvas.cell(0, row) };
            canvas.paint(band, |dot, _, _| lit(dot, light, 0.6));
        }
        return;
    }
    let Some(&highest) = clear.rows.last() else { return };
    let start = if clear.perfect { cells.height } else { (i32::from(highest) + 1) * canvas.scale };
    let time = (progress * 8.0).floor() / 8.0;
    let mut rng = Rng::new(highest.into(), 0);
    for left in 0..cells.width {
        let speed = 1.0 + rng.below(100) as f32 / 100.0;
        // The larger the moment, the more columns have a streak.
        if rng.below(5) >= usize::from(clear.weight()) {
            continue;
        }
        let length = 2 * canvas.scale;
        let top = start - ((start + length) as f32 * time * time * speed) as i32;
        let streak = Patch { left, bottom: top - length, width: 1, height: length };
        canvas.paint(streak, |dot, _, y| {
            let share = if y < length / 2 { 0.6 } else { 0.3 };
            // The stack must stay easy to read.
            lit(dot, light, if dot.solid { share / 3.0 } else { share })
        });
    }
}

/// The points rise from the top of the stack.
fn rising_points(
    canvas: &mut Canvas,
    clear: &Clear,
    field: &FieldView,
    cells: Patch,
    progress: f32,
) {
    if clear.points == 0 {
        return;
    }
    let words = format!("+{}", clear.points);
    let left = (cells.width - words.len() as i32) / 2;
    let stack = field.stack.iter().map(|square| i32::from(square.y) + 1).max().unwrap_or(0);
    let y = (stack + 1) * canvas.scale + 2 * (progress * 3.0) as i32;
    let colour = mix(colour_of(clear), canvas.look.palette.text, 0.4);
    canvas.write(left, y.min(cells.height - 1), &words, colour);
}

/// Smooth's rows burst into fragments, which fly up and fall.
fn burst(canvas: &mut Canvas, clear: &Clear, cells: Patch, progress: f32) {
    let time = (progress * 12.0).floor() / 12.0;
    let scale = canvas.scale as f32;
    for &row in &clear.rows {
        let mut rng = Rng::new(row.into(), 0);
        let mut chance = || rng.below(1000) as f32 / 1000.0;
        for start in 0..cells.width {
            let sideways = 8.0 * (chance() - 0.5);
            let upward = 6.0 + 18.0 * chance();
            let life = 0.4 + 0.6 * chance();
            let x = start + (sideways * time * scale) as i32;
            let y = (f32::from(row) + 0.5 + upward * time - 20.0 * time * time) * scale;
            if let Some(dot) = canvas.dot(x, y.floor() as i32)
                && time < life
                && dot.colour.is_some()
            {
                *dot = Dot::solid(Skin::LAVENDER);
            }
        }
    }
}
