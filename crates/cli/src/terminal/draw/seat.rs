//! One player's field, with the hold box, the coming pieces and the figures beside it.

use linefall_app::view::{Dealt, Figure, Picture, Rank, SeatView, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::area::Cut;
use super::canvas::Canvas;
use super::colours::RED;
use super::field::{self, FieldDrawing};
use super::look::Look;
use super::rewards::Praise;
use super::{figures, squares, text};

/// The width of a column in which each figure stands under its label.
const FIGURES: u16 = 12;
/// The width of one in which it stands beside its label.
const WIDE_FIGURES: u16 = 20;
/// The rows that are kept for praise.
const PRAISE: u16 = 3;
/// The cells across the widest piece that rules can have.
const WIDEST_PIECE: u16 = 5;

/// How much room there is beside a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// Enough for every figure.
    Wide,
    /// A column on each side.
    Narrow,
    /// One column for everything.
    Slim,
    /// None.
    Bare,
}

/// How large a seat is drawn.
#[derive(Clone, Copy)]
pub struct SeatSize {
    /// The columns that a cell takes.
    pub scale: u16,
    pub breadth: Breadth,
}

impl SeatSize {
    fn pieces_width(self) -> u16 {
        4 * self.scale.max(2) + 1
    }

    /// The columns to the left of the field.
    pub fn left(self, seat: &SeatView) -> u16 {
        match self.breadth {
            Breadth::Slim | Breadth::Bare => 0,
            _ if seat.figures.is_empty() && seat.hold.is_none() => 0,
            _ if seat.figures.is_empty() => self.pieces_width(),
            Breadth::Wide => self.pieces_width().max(WIDE_FIGURES + 2),
            Breadth::Narrow => self.pieces_width().max(FIGURES + 1),
        }
    }

    /// The columns to the right of the field.
    pub fn right(self, seat: &SeatView) -> u16 {
        let has_pieces = !seat.next.is_empty() || !seat.dealt.is_empty();
        match self.breadth {
            Breadth::Wide | Breadth::Narrow if has_pieces => self.pieces_width(),
            Breadth::Slim if has_pieces || seat.hold.is_some() || !seat.figures.is_empty() => {
                FIGURES + 1
            }
            _ => 0,
        }
    }

    pub fn of(self, seat: &SeatView) -> Size {
        let field = field::size(&seat.field, self.scale);
        Size::new(self.left(seat) + field.width + self.right(seat), field.height)
    }
}

/// Draws `seat` around `field` in `area`, which has its `size`. Returns the inside of the field.
pub fn draw(
    buffer: &mut Buffer,
    area: Rect,
    seat: &SeatView,
    size: SeatSize,
    field: &FieldDrawing,
) -> Rect {
    let look = field.look;
    let middle = area.after(size.left(seat)).first(field::size(&seat.field, size.scale).width);
    let inside = field.draw(buffer, middle);
    if let Some(name) = &seat.name {
        let floor = middle.row(middle.height - 1);
        text::centre(buffer, floor, &format!(" {name} "), look.paper().bold());
    }
    if field.out {
        text::centre(buffer, inside.below(inside.height / 3), " K.O. ", look.lit(RED));
    }

    let beside = area.upper(inside.height);
    let praise = field.moments.praise();
    let after = beside.after(middle.right() - area.x + 1);
    let mut right = Column { buffer, look, area: after, flush_right: false };
    match size.breadth {
        Breadth::Bare => {}
        Breadth::Slim => right.everything(seat, &praise),
        Breadth::Wide | Breadth::Narrow => {
            right.pieces("Next", &seat.next, size.scale);
            right.dealt(&seat.dealt);
            let margin = u16::from(size.breadth == Breadth::Wide && !seat.figures.is_empty());
            let before = beside.first(size.left(seat).saturating_sub(1)).after(margin);
            let mut left = Column { buffer, look, area: before, flush_right: true };
            left.pieces("Hold", seat.hold.as_slice(), size.scale);
            left.figures(seat, &praise);
        }
    }
    inside
}

/// Room beside a field, which is used up from the top.
struct Column<'a> {
    buffer: &'a mut Buffer,
    look: &'a Look,
    area: Rect,
    flush_right: bool,
}

impl Column<'_> {
    /// A column of its own in `area`.
    fn part(&mut self, area: Rect) -> Column<'_> {
        Column { buffer: self.buffer, look: self.look, area, flush_right: self.flush_right }
    }

    fn take(&mut self, rows: u16) -> Rect {
        let taken = self.area.upper(rows);
        self.area = self.area.below(rows);
        taken
    }

    fn line(&mut self, words: &str, tone: Tone) {
        let line = self.take(1);
        let mut style = self.look.tone(tone);
        if tone != Tone::Quiet {
            style = style.bold();
        }
        if self.flush_right {
            text::right(self.buffer, line, words, style);
        } else {
            text::left(self.buffer, line, words, style);
        }
    }

    /// Each piece has a slot of one height, so that nothing jumps as they move up.
    fn pieces(&mut self, title: &str, pieces: &[Picture], scale: u16) {
        if pieces.is_empty() {
            return;
        }
        let slot = Size::new((4 * scale).max(WIDEST_PIECE).min(self.area.width), scale + 1);
        let indent = if self.flush_right { self.area.width - slot.width } else { 0 };
        let heading = self.take(1).after(indent).first(slot.width);
        let rest = text::left(self.buffer, heading, title, self.look.quiet());
        text::fill(self.buffer, rest.after(1), '─', self.look.line());
        if scale > 1 {
            self.take(1);
        }
        for piece in pieces {
            if self.area.height < scale {
                break;
            }
            let fits = |&scale: &u16| {
                let size = Canvas::size_of(piece.columns, piece.rows, scale);
                size.width <= slot.width && size.height <= slot.height
            };
            let scale = [scale, 2].into_iter().find(fits).unwrap_or(1);
            // A piece that fills its slot gets a row more, so that it does not touch the next.
            let rows = slot.height.max(u16::from(piece.rows) * scale / 2 + 1);
            let area = self.take(rows).after(indent).first(slot.width);
            squares::picture(self.buffer, area, piece, scale, self.look);
        }
    }

    /// The count of each piece stands on the floor.
    fn dealt(&mut self, dealt: &[Dealt]) {
        let count = dealt.len() as u16;
        let rows = if 2 * count <= self.area.height { 2 } else { 1 };
        self.take((self.area.height + rows - 1).saturating_sub(rows * count));
        for dealt in dealt {
            let area = self.take(rows).first(8);
            squares::picture(self.buffer, area.first(4), &dealt.picture, 1, self.look);
            text::right(self.buffer, area.after(4), &dealt.count.to_string(), self.look.quiet());
        }
    }

    /// The figures stand on the floor, and praise has the room above them.
    fn figures(&mut self, seat: &SeatView, praise: &[Praise]) {
        let is_praised = seat.field.skin.is_ours() && self.area.height > 3 * PRAISE;
        let room = if is_praised { self.area.height - PRAISE } else { self.area.height };
        let is_wide = self.area.width >= WIDE_FIGURES;
        let rows_each = if is_wide { 1 } else { 2 };
        // The least important come last, and are left out first.
        let shown = &seat.figures[..seat.figures.len().min((room / rows_each).into())];
        let count = shown.len() as u16;
        let gap = u16::from((rows_each + 1) * count <= room);

        let height = ((rows_each + gap) * count).saturating_sub(gap);
        let spare = self.take(self.area.height - height);
        self.part(spare).praise(praise);
        for figure in shown {
            self.figure(figure, is_wide);
            self.take(gap);
        }
    }

    fn figure(&mut self, figure: &Figure, is_wide: bool) {
        if is_wide {
            let line = self.take(1);
            figures::line(self.buffer, line, figure, self.look);
            return;
        }
        self.line(figure.stat.label(), Tone::Quiet);
        let is_main = figure.rank == Rank::Main && figure.tone == Tone::Plain;
        self.line(&figures::amount(figure), if is_main { Tone::Strong } else { figure.tone });
    }

    fn praise(&mut self, praise: &[Praise]) {
        for praise in praise {
            for line in text::wrap(&praise.words, self.area.width) {
                self.line(&line, praise.tone);
            }
        }
    }

    /// Small pieces side by side, above the figures.
    fn everything(&mut self, seat: &SeatView, praise: &[Praise]) {
        let wanted = 1 + 2 * seat.next.len().max(1) as u16;
        let top = self.area.upper(wanted.min(self.area.height / 2).max(3));
        self.part(top.first(5)).pieces("Next", &seat.next, 1);
        self.part(top.after(6).first(5)).pieces("Hold", seat.hold.as_slice(), 1);
        if !seat.next.is_empty() || seat.hold.is_some() {
            self.take(top.height);
        }
        self.figures(seat, praise);
    }
}
