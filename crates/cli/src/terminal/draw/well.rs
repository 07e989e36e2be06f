//! A board: its background, squares, effects and walls.

use linefall_app::view::{Flourish, Role, Skin, Square, Tone, Well};
use linefall_engine::Rng;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::canvas::{Canvas, Dot, extent};
use super::look::{AMBER, Look, RED, WHITE, contrast, fg, mix};
use super::{snow, text};

/// The columns that the numbers beside the rows take.
const COUNTS: u16 = 3;

/// Whether the border runs above the field too.
pub fn has_ceiling(well: &Well) -> bool {
    let above = |square: &Square| square.role == Role::Border && square.y == well.rows as i8;
    well.border && well.stack.iter().any(|square| square.x == 0 && above(square))
}

/// The characters that `well` takes with its walls and floor, but without its sky.
pub fn size(well: &Well, scale: u16) -> Size {
    let counts = if well.row_counts.is_empty() { 0 } else { COUNTS };
    let (ring, walls) = (u8::from(well.border), u16::from(!well.border));
    let rows = well.rows + ring + u8::from(has_ceiling(well));
    let inside = extent(well.columns + 2 * ring, rows, scale);
    Size::new(inside.width + 2 * walls + counts, inside.height + walls)
}

/// Draws `well` in `area`, which has its [`size`], and its sky above. Returns the field's place.
pub fn draw(buffer: &mut Buffer, area: Rect, well: &Well, scale: u16, look: &Look) -> Rect {
    let counts = if well.row_counts.is_empty() { 0 } else { COUNTS };
    let walls = u16::from(!well.border);
    let (width, height) = (area.width - 2 * walls - counts, area.height - walls);
    let field = Rect::new(area.x + walls, area.y, width, height);
    let sky = extent(0, well.sky, scale).height.min(area.y);
    let drawn = Rect { y: field.y - sky, height: height + sky, ..field };

    let mut canvas = Canvas::new(look, drawn.as_size(), scale, well.skin);
    let scale = canvas.scale;
    if well.border {
        canvas.origin = (scale, scale);
    }
    let dots = (i32::from(well.columns) * scale, i32::from(well.rows) * scale);
    background(&mut canvas, dots, look);
    canvas.squares(&well.stack, 0);
    for (flourish, progress) in &well.flourishes {
        effect(&mut canvas, flourish, *progress, dots.0, look);
    }
    canvas.squares(&well.guides, 0);
    let drop = (well.fall * scale as f32) as i32;
    canvas.squares(&well.piece, if look.ascii { drop / 2 * 2 } else { drop });
    for &row in &well.bars {
        let glyph = look.spelt().then_some(('━', contrast(WHITE)));
        let bar = Dot { glyph, ..Dot::solid(WHITE) };
        canvas.each((0, i32::from(row) * scale), (dots.0, scale), |dot, _, _| *dot = bar);
    }
    canvas.squares(&well.probes, 0);
    canvas.show(buffer, drawn);

    if !well.border {
        draw_walls(buffer, field, well, scale as u16, look);
    }
    // Two rows share a line at the smallest scale, and their numbers would hide one another.
    for (row, count) in (0..).zip(&well.row_counts).filter(|_| scale > 1) {
        let up = ((canvas.origin.1 + row * scale + scale / 2) / 2) as u16;
        let line = text::row(text::after(area, area.width - COUNTS), height.wrapping_sub(up + 1));
        let tone = if *count == 0 { Tone::Quiet } else { Tone::Plain };
        text::right(buffer, line, &count.to_string(), look.tone(tone));
    }
    field
}

fn background(canvas: &mut Canvas, dots: (i32, i32), look: &Look) {
    let (skin, scale) = (canvas.skin, canvas.scale);
    let stripe = mix(look.well, look.ink, 0.025);
    canvas.each((0, 0), dots, |dot, x, y| {
        dot.colour = Some(match skin.background() {
            Some(plain) => plain,
            None if skin == Skin::Snow => snow::scenery(x, y, dots),
            None if look.fine && scale > 1 && x / scale % 2 == 1 => stripe,
            None => look.well,
        });
        if look.mono && scale > 1 && x % scale == scale - 1 && y % scale < 2 {
            dot.glyph = Some(('.', look.line));
        }
    });
}

/// Each effect has only a few steps, since every step must be sent to the terminal.
fn effect(canvas: &mut Canvas, flourish: &Flourish, progress: f32, width: i32, look: &Look) {
    let scale = canvas.scale;
    let corner = |square: &Square| (i32::from(square.x) * scale, i32::from(square.y) * scale);
    match flourish {
        Flourish::Lock(squares) if progress < 0.5 => {
            for square in squares {
                let flash = Some(mix(square.colour, WHITE, 0.55));
                canvas.each(corner(square), (scale, scale), |dot, _, _| {
                    if dot.solid {
                        dot.colour = flash;
                    }
                });
            }
        }
        Flourish::Trail(squares, rows) if progress < 0.5 => {
            for square in squares {
                let (x, y) = corner(square);
                let streak = Some(mix(look.well, square.colour, 0.16));
                canvas.each(
                    (x, y + scale),
                    (scale, i32::from(*rows).min(3) * scale),
                    |dot, _, _| {
                        if !dot.solid && dot.colour.is_some() {
                            dot.colour = streak;
                        }
                    },
                );
            }
        }
        Flourish::Clear(rows) => {
            // A bright band that draws back to both walls.
            let reach = (width as f32 / 2.0 * (1.0 - (progress * 4.0).floor() / 4.0)) as i32;
            let band = Dot { glyph: look.mono.then_some(('━', WHITE)), ..Dot::solid(look.ink) };
            for (&row, x) in rows.iter().flat_map(|row| [(row, 0), (row, width - reach)]) {
                canvas.each((x, i32::from(row) * scale), (reach, scale), |dot, _, _| *dot = band);
            }
        }
        Flourish::Burst(rows) => {
            let time = (progress * 12.0).floor() / 12.0;
            for &row in rows {
                let mut rng = Rng::new(row.into(), 0);
                for x in 0..width {
                    let mut chance = || rng.below(1000) as f32 / 1000.0;
                    let (sideways, upward, life) = (chance() - 0.5, chance(), 0.4 + 0.6 * chance());
                    let height = f32::from(row) + 0.5 + (6.0 + 18.0 * upward - 20.0 * time) * time;
                    let x = x + (sideways * time * 8.0 * scale as f32) as i32;
                    let dot = canvas.dot(x, (height * scale as f32).floor() as i32);
                    if let Some(dot) = dot.filter(|dot| time < life && dot.colour.is_some()) {
                        *dot = Dot::solid(Skin::LAVENDER);
                    }
                }
            }
        }
        Flourish::Lock(_) | Flourish::Trail(..) => {}
    }
}

/// The left wall thickens to show the junk that waits, and most for what may enter now.
fn draw_walls(buffer: &mut Buffer, field: Rect, well: &Well, scale: u16, look: &Look) {
    let style = if well.danger { fg(look.bad).bold() } else { fg(look.line) };
    let left = Rect { x: field.x - 1, width: 1, ..field };
    text::fill(buffer, left, '▕', style);
    text::fill(buffer, Rect { x: field.right(), ..left }, '▏', style);
    text::fill(buffer, Rect { y: field.bottom(), height: 1, ..field }, '▔', style);
    let (waiting, ready) = well.incoming.unwrap_or_default();
    let thin = if look.ascii { '!' } else { '▐' };
    for (rows, symbol, colour) in [(waiting, thin, AMBER), (ready, '█', RED)] {
        let height = extent(0, rows.min(well.rows.into()) as u8, scale).height;
        text::fill(buffer, Rect { y: left.bottom() - height, height, ..left }, symbol, fg(colour));
    }
}
