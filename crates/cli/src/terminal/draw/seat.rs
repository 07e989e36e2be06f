//! One player's board, with the hold box, the coming pieces and the figures beside it.

use linefall_app::view::{Figure, Picture, Seat, Skin, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::canvas::{self, extent};
use super::look::{Look, fg};
use super::{text, well};

/// The width of a column of figures.
const FIGURES: u16 = 12;
/// The width of one in which figures stand beside their labels.
const WIDE_FIGURES: u16 = 20;
/// The rows that are kept for praise.
const PRAISE: u16 = 3;

/// How much room there is beside a board.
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
pub struct Form {
    /// The columns that a square takes.
    pub scale: u16,
    pub breadth: Breadth,
}

impl Form {
    /// The widths to the left and right of the board.
    pub fn sides(self, seat: &Seat) -> (u16, u16) {
        let pieces = 4 * self.scale.max(2) + 1;
        let right = if seat.next.is_empty() && seat.dealt.is_empty() { 0 } else { pieces };
        match self.breadth {
            _ if right == 0 && seat.hold.is_none() && seat.figures.is_empty() => (0, 0),
            Breadth::Wide => (pieces.max(WIDE_FIGURES + 2), right),
            Breadth::Narrow => (pieces.max(FIGURES + 1), right),
            Breadth::Slim => (0, FIGURES),
            Breadth::Bare => (0, 0),
        }
    }

    pub fn size(self, seat: &Seat) -> Size {
        let ((left, right), board) = (self.sides(seat), well::size(&seat.well, self.scale));
        Size::new(left + board.width + right, board.height)
    }
}

/// Draws `seat` in `area`, which has its size. Returns the field's place.
pub fn draw(buffer: &mut Buffer, area: Rect, seat: &Seat, form: Form, look: &Look) -> Rect {
    let (left, right) = form.sides(seat);
    let middle = Rect { x: area.x + left, width: area.width - left - right, ..area };
    let field = board(buffer, middle, seat, form.scale, look);
    if left + right == 0 {
        return field;
    }
    let beside = |x, width: u16| Rect { x, width: width.saturating_sub(1), ..field };
    let mut after = Column { buffer, look, area: beside(middle.right() + 1, right), flush: false };
    if form.breadth == Breadth::Slim {
        after.slim(seat);
        return field;
    }
    after.pieces("Next", &seat.next, form.scale);
    after.dealt(&seat.dealt);
    let margin = u16::from(form.breadth == Breadth::Wide);
    let mut before =
        Column { area: text::after(beside(area.x, left), margin), flush: true, ..after };
    before.pieces("Hold", seat.hold.as_slice(), form.scale);
    before.figures(seat);
    field
}

/// Draws the board alone, with its player's name in the floor. Returns the field's place.
pub fn board(buffer: &mut Buffer, area: Rect, seat: &Seat, scale: u16, look: &Look) -> Rect {
    let field = well::draw(buffer, area, &seat.well, scale, look);
    if let Some(name) = &seat.name {
        let floor = text::row(area, area.height - 1);
        text::centre(buffer, floor, &format!(" {name} "), look.page().bold());
    }
    field
}

/// Room beside a board, which is used up from the top.
struct Column<'a> {
    buffer: &'a mut Buffer,
    look: &'a Look,
    area: Rect,
    /// Whether its words stand to the right.
    flush: bool,
}

impl Column<'_> {
    fn take(&mut self, rows: u16) -> Rect {
        let taken = Rect { height: rows.min(self.area.height), ..self.area };
        self.area = Rect { y: taken.bottom(), height: self.area.height - taken.height, ..taken };
        taken
    }

    fn line(&mut self, words: &str, tone: Tone) {
        let (line, style) = (self.take(1), self.look.tone(tone));
        let style = if tone == Tone::Quiet { style } else { style.bold() };
        match self.flush {
            true => text::right(self.buffer, line, words, style),
            false => _ = text::left(self.buffer, line, words, style),
        }
    }

    /// Each piece has a slot of one height, so that nothing jumps as they move up.
    fn pieces(&mut self, title: &str, pieces: &[Picture], scale: u16) {
        if pieces.is_empty() {
            return;
        }
        let slot = Size::new((4 * scale).min(self.area.width), scale + 1);
        let indent = if self.flush { self.area.width - slot.width } else { 0 };
        let heading = Rect { width: slot.width, ..text::after(self.take(1), indent) };
        let rest = text::left(self.buffer, heading, title, fg(self.look.quiet));
        text::fill(self.buffer, text::after(rest, 1), '─', fg(self.look.line));
        self.take((scale > 1).into());
        for piece in pieces {
            if self.area.height < scale {
                break;
            }
            let fits = |&scale: &u16| {
                let size = extent(piece.columns, piece.rows, scale);
                size.width <= slot.width && size.height <= slot.height
            };
            let scale = [scale, 2].into_iter().find(fits).unwrap_or(1);
            let area = Rect { width: slot.width, ..text::after(self.take(slot.height), indent) };
            canvas::picture(self.buffer, area, piece, scale, self.look);
        }
    }

    fn dealt(&mut self, dealt: &[(Picture, u32)]) {
        let rows = (self.area.height / dealt.len().max(1) as u16).clamp(1, 2);
        self.take(self.area.height.saturating_sub(rows * dealt.len() as u16).saturating_add(1));
        for (piece, count) in dealt {
            let area = Rect { width: 8, ..self.take(rows) };
            canvas::picture(self.buffer, Rect { width: 4, ..area }, piece, 1, self.look);
            text::right(self.buffer, text::after(area, 4), &count.to_string(), fg(self.look.quiet));
        }
    }

    /// The figures stand on the floor, and praise has the room above them.
    fn figures(&mut self, seat: &Seat) {
        let wide = self.area.width >= WIDE_FIGURES;
        let praised = seat.well.skin == Skin::Modern && self.area.height > 3 * PRAISE;
        let room = self.area.height - if praised { PRAISE } else { 0 };
        let each = if wide { 1 } else { 2 };
        let main = |figure: &Figure| figure.tone != Tone::Quiet;
        // A gap follows each main figure if there is room, or else the last of them alone.
        let gaps = |figures: &[Figure], airy: bool| -> Vec<u16> {
            let gap = |pair: &[Figure]| main(&pair[0]) && (airy || wide && !main(&pair[1]));
            figures.windows(2).map(gap).chain([false]).map(u16::from).collect()
        };
        let rows = |figures: &[Figure], airy| {
            each * figures.len() as u16 + gaps(figures, airy).iter().sum::<u16>()
        };
        // Splits come during a game, and should not upset the spacing.
        let airy = rows(&seat.figures, true) + 4 * each <= room;
        let mut figures = &seat.figures[..];
        while rows(figures, airy) > room {
            figures = &figures[..figures.len() - 1];
        }
        let above = self.take(self.area.height - rows(figures, airy));
        for (figure, gap) in figures.iter().zip(gaps(figures, airy)) {
            if wide {
                let room = self.area.width.saturating_sub(text::width(&figure.value) + 1);
                let label = Rect { width: room, ..self.area };
                text::left(self.buffer, label, &figure.label, fg(self.look.quiet));
            } else {
                self.line(&figure.label, Tone::Quiet);
            }
            self.line(&figure.value, figure.tone);
            self.take(gap);
        }
        self.area = above;
        for (index, words) in seat.callout.iter().flat_map(|callout| &callout.lines).enumerate() {
            for line in text::wrap(words, above.width) {
                self.line(&line, if index == 0 { Tone::Strong } else { Tone::Good });
            }
        }
    }

    fn slim(&mut self, seat: &Seat) {
        let whole = self.area;
        let height = (whole.height / 2).min(1 + 2 * seat.next.len().max(1) as u16).max(3);
        let mut used = 0;
        for (x, title, pieces) in [(0, "Next", &seat.next[..]), (6, "Hold", seat.hold.as_slice())] {
            self.area = Rect { height, width: 5, ..text::after(whole, x) };
            self.pieces(title, pieces, 1);
            used = used.max(height - self.area.height);
        }
        self.area = whole;
        self.take(used);
        self.figures(seat);
    }
}
