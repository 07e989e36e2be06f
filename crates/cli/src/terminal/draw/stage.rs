//! Fitting the boards, and the panel beside them, into the window.

use linefall_app::view::{KeyHint, Stage, View};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::look::Look;
use super::seat::Breadth::{self, Bare, Narrow, Slim, Wide};
use super::seat::{self, Form};
use super::{lettering, text, well};

/// The least and the most width of a panel, with the gap before it.
const PANEL: (u16, u16) = (32, 58);
const PANEL_ROWS: u16 = 21;
/// The room for the first seat and for the others, best first.
const BREADTHS: [(Breadth, Breadth); 5] =
    [(Wide, Wide), (Narrow, Narrow), (Narrow, Slim), (Slim, Slim), (Bare, Bare)];

/// Where everything on a stage goes.
pub struct Plan {
    seats: Vec<(Rect, Form)>,
    /// The column where the first board starts, if its sky can reach the top row.
    boards: Option<u16>,
    /// Empty if there is no panel.
    pub panel: Rect,
    /// A column for the keys. It is empty if they must go below.
    pub keys: Rect,
    /// The rows below the boards.
    pub footer: Rect,
}

impl Plan {
    /// The largest layout that fits `window`, or else the size that the smallest needs.
    pub fn new(stage: &Stage, view: &View, window: Size, look: &Look) -> Result<Self, Size> {
        let (seats, panel) = (stage.seats.len(), !view.blocks.is_empty());
        // Only a board that is being watched can do without its coming pieces.
        let breadths = BREADTHS.len() - usize::from(view.playing || !panel);
        let scales = (1..=8).rev().filter(|scale| *scale == 1 || scale % 2 == 0 || !look.spelt());
        let mut needed = Size::default();
        for scale in scales {
            // Larger squares are not worth the loss of the hold box and the figures.
            for &(first, others) in &BREADTHS[..if scale > 2 { 2 } else { breadths }] {
                let form = |seat| Form { scale, breadth: if seat == 0 { first } else { others } };
                let forms: Vec<_> = (0..seats).map(form).collect();
                let sizes = stage.seats.iter().zip(&forms).map(|(seat, form)| form.size(seat));
                let boards = sizes.fold(Size::ZERO, |all, size| {
                    Size::new(all.width + size.width, all.height.max(size.height))
                });
                // A board with a ceiling has no sky, and shares its top row with the heading.
                let header =
                    u16::from(!stage.seats.iter().all(|seat| well::has_ceiling(&seat.well)));
                let footer = if scale == 2 { 1 } else { 2 };
                let width = boards.width + if panel { PANEL.0 } else { 0 };
                needed = Size::new(width, header + boards.height + footer);
                if needed.width <= window.width && needed.height <= window.height {
                    return Ok(Self::place(stage, &forms, boards, header, panel, window));
                }
            }
        }
        Err(needed)
    }

    fn place(
        stage: &Stage,
        forms: &[Form],
        boards: Size,
        header: u16,
        panel: bool,
        window: Size,
    ) -> Self {
        // A panel beside a small board is as tall as one beside a usual board, if it can be.
        let tall = if panel { PANEL_ROWS.min(window.height.saturating_sub(header + 2)) } else { 0 };
        let boards = Size { height: boards.height.max(tall), ..boards };
        let top = header + (window.height - header - boards.height).saturating_sub(1) / 2;
        let spare = window.width - boards.width;
        let panel = if panel { spare.min(PANEL.1) } else { 0 };
        let gap = if forms.len() > 1 { ((spare - panel) / 3).min(6) } else { 0 };
        let mut x = (spare - panel - gap) / 2;
        if let ([seat], [form], 0) = (&stage.seats[..], forms, panel) {
            // The board itself goes in the middle.
            let (left, right) = form.sides(seat);
            x = ((spare + right).saturating_sub(left) / 2).min(spare);
        }
        let mut seats = Vec::new();
        for (seat, &form) in stage.seats.iter().zip(forms) {
            let size = form.size(seat);
            seats.push((Rect::new(x, top, size.width, size.height), form));
            x += size.width + gap;
        }
        let x = x - gap;
        let beside = |width| text::after(Rect::new(x, top, width, boards.height), 2);
        let column = beside(window.width - x);
        let widest = stage.keys.chunks(1).map(text::hints_width).max().unwrap_or_default();
        let fits = panel == 0 && widest <= column.width && stage.keys.len() < column.height.into();
        let bottom = top + boards.height;
        let panel = beside(panel.saturating_sub(1));
        Self {
            boards: seats
                .first()
                .filter(|(_, form)| top <= 2 * form.scale)
                .map(|(area, form)| area.x + form.sides(&stage.seats[0]).0),
            seats,
            panel: Rect { y: top.max(2), height: bottom - top.max(2), ..panel },
            keys: if fits { column } else { Rect::ZERO },
            footer: Rect::new(0, bottom, window.width, window.height - bottom),
        }
    }

    /// The row for a title of this width, and the bar. It keeps clear of a piece above the board.
    pub fn header(&self, title: u16) -> Rect {
        let row = Rect::new(1, 0, self.footer.width - 2, 1);
        let crossed = self.boards.is_some_and(|boards| boards <= 1 + title);
        if crossed && !self.panel.is_empty() { text::after(row, self.panel.x - 1) } else { row }
    }

    /// Returns the place of the first field.
    pub fn draw(&self, buffer: &mut Buffer, stage: &Stage, look: &Look) -> Option<Rect> {
        let mut first = None;
        for (seat, &(area, form)) in stage.seats.iter().zip(&self.seats) {
            let field = seat::draw(buffer, area, seat, form, look);
            if let (None, Some(words)) = (first, &stage.banner) {
                lettering::banner(buffer, field, words, form.scale, look);
            }
            first.get_or_insert(field);
        }
        self.draw_keys(buffer, &stage.keys, look);
        first
    }

    /// The keys stand on the floor, with their meanings lined up if there is room.
    fn draw_keys(&self, buffer: &mut Buffer, keys: &[KeyHint], look: &Look) {
        let first = self.keys.height.saturating_sub(keys.len() as u16 + 1);
        let longest = keys.iter().map(|hint| text::width(&hint.does)).max().unwrap_or_default();
        let widest = keys.iter().map(|hint| text::width(&hint.key)).max().unwrap_or_default();
        let column = widest.min(self.keys.width.saturating_sub(longest + 1));
        for (index, hint) in (first..).zip(keys.chunks(1)) {
            let indent = column.saturating_sub(text::width(&hint[0].key));
            text::hints(buffer, text::after(text::row(self.keys, index), indent), hint, look);
        }
    }
}
