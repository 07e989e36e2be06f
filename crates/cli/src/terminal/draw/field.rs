//! A field: its background, squares and walls.

use linefall_app::view::{FieldView, Role, Skin, Square, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::area::Cut;
use super::canvas::{Canvas, Dot, Patch};
use super::colours::{AMBER, GREY, RED, WHITE, contrast, ink, mix};
use super::look::Look;
use super::rewards::BoardMoments;
use super::{landscape, snow, squares, text};

/// The columns that the numbers beside the rows take.
const ROW_COUNTS: u16 = 3;

/// Whether the border runs above the field too.
pub fn has_ceiling(field: &FieldView) -> bool {
    let is_above = |square: &Square| square.x == 0 && square.y == field.rows as i8;
    field.border && field.stack.iter().any(|it| it.role == Role::Border && is_above(it))
}

/// The characters inside the walls. A field with a border of squares has that in their place.
fn inner_size(field: &FieldView, scale: u16) -> Size {
    let border = u8::from(field.border);
    let rows = field.rows + border + u8::from(has_ceiling(field));
    Canvas::size_of(field.columns + 2 * border, rows, scale)
}

/// The characters that `field` takes with its walls and floor, but without its sky.
pub fn size(field: &FieldView, scale: u16) -> Size {
    let inner = inner_size(field, scale);
    let wall = u16::from(!field.border);
    let counts = if field.row_counts.is_empty() { 0 } else { ROW_COUNTS };
    Size::new(inner.width + 2 * wall + counts, inner.height + wall)
}

/// A field, and how to draw it.
pub struct FieldDrawing<'a> {
    pub field: &'a FieldView,
    pub scale: u16,
    /// Whether its player has been knocked out of a match.
    pub out: bool,
    pub journey: Option<f32>,
    pub moments: &'a BoardMoments<'a>,
    pub look: &'a Look,
}

impl FieldDrawing<'_> {
    /// Draws in `area`, which has the field's [`size`], and its sky above. Returns the inside.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect) -> Rect {
        let field = self.field;
        let wall = u16::from(!field.border);
        let inside = Rect::from((area.after(wall).as_position(), inner_size(field, self.scale)));
        let sky = Canvas::size_of(0, field.sky, self.scale).height.min(area.y);
        let with_sky = Rect { y: inside.y - sky, height: inside.height + sky, ..inside };
        self.paint(with_sky.as_size()).show(buffer, with_sky);

        if !field.border {
            self.draw_walls(buffer, inside);
        }
        self.draw_row_counts(
            buffer,
            area.after(area.width.saturating_sub(ROW_COUNTS)).upper(inside.height),
        );
        inside
    }

    fn paint(&self, size: Size) -> Canvas<'_> {
        let field = self.field;
        let mut canvas = Canvas::new(self.look, size, self.scale);
        let scale = canvas.scale;
        if field.border {
            canvas.margin = scale;
        }
        let width = i32::from(field.columns) * scale;
        let cells = Patch { left: 0, bottom: 0, width, height: i32::from(field.rows) * scale };
        canvas.paint(cells, |_, x, y| self.background(cells, x, y));

        squares::draw(&mut canvas, &field.stack, field.skin, 0);
        if self.out {
            self.turn_grey(&mut canvas);
        }
        squares::draw(&mut canvas, &field.guides, field.skin, 0);
        self.moments.paint(&mut canvas, field, cells);
        let mut sunk = (field.fall * scale as f32) as i32;
        if self.look.ascii {
            // A character cannot be cut in half.
            sunk -= sunk % 2;
        }
        squares::draw(&mut canvas, &field.piece, field.skin, sunk);

        let mut bar = Dot::solid(WHITE);
        if self.look.spells_squares() {
            bar = bar.marked('━', contrast(WHITE));
        }
        for &row in &field.bars {
            canvas.fill(Patch { width, ..canvas.cell(0, row) }, bar);
        }
        squares::draw(&mut canvas, &field.probes, field.skin, 0);
        canvas
    }

    fn background(&self, cells: Patch, x: i32, y: i32) -> Dot {
        let palette = self.look.palette;
        let scale = i32::from(self.scale);
        let colour = if let Some(plain) = self.field.skin.background() {
            plain
        } else if self.field.skin == Skin::Snow {
            snow::scenery(x, y, cells.width, cells.height)
        } else if self.look.true_colour && scale > 1 && x / scale % 2 == 1 {
            mix(palette.field, palette.text, 0.025)
        } else {
            palette.field
        };
        let dot = Dot { colour: Some(colour), ..Dot::default() };
        // Without colour, a full stop in the corner of each cell shows the columns.
        let is_corner = scale > 1 && x % scale == scale - 1 && y % scale < 2;
        if self.look.no_colour && is_corner { dot.marked('.', palette.line) } else { dot }
    }

    /// The stack of a player who is out loses its colour, from the floor up.
    fn turn_grey(&self, canvas: &mut Canvas) {
        let grey_rows = self.moments.knock_out() * f32::from(self.field.rows + self.field.sky);
        let grey = |square: &Square| Square { colour: GREY, ..*square };
        let reached = self.field.stack.iter().filter(|it| f32::from(it.y) < grey_rows);
        let reached: Vec<_> = reached.filter(|it| it.role != Role::Border).map(grey).collect();
        squares::draw(canvas, &reached, self.field.skin, 0);
    }

    fn draw_walls(&self, buffer: &mut Buffer, inside: Rect) {
        let palette = self.look.palette;
        let style = match self.journey {
            _ if self.field.danger => ink(palette.bad).bold(),
            Some(journey) if self.field.skin.is_ours() => {
                ink(mix(palette.line, landscape::light(journey), 0.5))
            }
            _ => self.look.line(),
        };
        let left = Rect { x: inside.x - 1, width: 1, ..inside };
        let right = Rect { x: inside.right(), ..left };
        let floor = Rect { y: inside.bottom(), height: 1, ..inside };
        text::fill(buffer, left, '▕', style);
        text::fill(buffer, right, '▏', style);
        text::fill(buffer, floor, '▔', style);
        self.moments.light_walls(buffer, inside, self.scale);

        // The left wall thickens to show the garbage that waits, and most for what may enter now.
        let Some(incoming) = self.field.incoming else { return };
        let meter = |rows: u32| {
            let rows = rows.min(self.field.rows.into()) as u8;
            left.below(left.height - Canvas::size_of(0, rows, self.scale).height)
        };
        let thin = if self.look.ascii { '!' } else { '▐' };
        text::fill(buffer, meter(incoming.rows), thin, ink(AMBER));
        text::fill(buffer, meter(incoming.ready), '█', ink(RED));
    }

    fn draw_row_counts(&self, buffer: &mut Buffer, column: Rect) {
        // Two rows share a line at the smallest scale, and their numbers would hide one another.
        if self.scale == 1 {
            return;
        }
        let floor = u16::from(self.field.border) * self.scale;
        for (row, count) in (0..).zip(&self.field.row_counts) {
            let lines_up = (floor + row * self.scale + self.scale / 2) / 2;
            let Some(line) = column.height.checked_sub(lines_up + 1) else { break };
            let tone = if *count == 0 { Tone::Quiet } else { Tone::Plain };
            text::right(buffer, column.row(line), &count.to_string(), self.look.tone(tone));
        }
    }
}
