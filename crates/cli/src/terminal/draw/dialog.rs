//! Dialogs: a small one lies over the board, and a large one stands beside it.

use linefall_app::view::{Block, Seat, Tone};
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::widgets::{self, BorderType, Widget};

use super::footer::Footer;
use super::look::{VIOLET, fg};
use super::sheet::Sheet;
use super::{Screen, seat, text, well};

/// The least and the most width of a large dialog.
const LARGE: (u16, u16) = (54, 80);
/// The width of a dialog of words, and the least of one that is only a menu.
const WORDS: u16 = 46;
const MENU: u16 = 22;

/// Whether a dialog needs the room of everything but the boards.
pub fn is_large(dialog: &[Block]) -> bool {
    dialog.iter().any(|block| {
        matches!(block, Block::Chart(_) | Block::Table(..) | Block::Cards(_) | Block::Figures(_))
    })
}

impl Screen<'_> {
    /// Draws the dialog over `board`, or else in the middle of the window.
    pub fn small_dialog(&mut self, board: Option<Rect>) {
        let room = self.room();
        let width = match &self.view.dialog[..] {
            [_, Block::Menu(controls)] => {
                let widths = controls.chunks(1).map(Sheet::buttons_width);
                (widths.max().unwrap_or_default() + 4).max(MENU)
            }
            _ => WORDS,
        };
        let (width, board) = (width.min(room.width), board.unwrap_or(room));
        let x = (board.x + board.width / 2).saturating_sub(width / 2).min(room.width - width);
        self.dialog(Rect { x, width, ..room }, 4);
    }

    /// Draws the dialog, and as many boards as fit beside it.
    pub fn large_dialog(&mut self) {
        let room = self.room();
        let seats = self.view.stage.as_ref().map_or(&[][..], |stage| &stage.seats);
        let size = |seat: &Seat, scale| well::size(&seat.well, scale);
        let width = |seats: &[Seat], scale| -> u16 {
            seats.iter().map(|seat| size(seat, scale).width + 1).sum()
        };
        let choices =
            (1..=seats.len()).rev().flat_map(|n| [4, 2].map(|scale| (&seats[..n], scale)));
        let mut choices = choices.filter(|&(seats, scale)| {
            width(seats, scale) + LARGE.0 <= room.width
                && seats.iter().all(|seat| size(seat, scale).height < room.height)
        });
        let (seats, scale) = choices.next().unwrap_or_default();
        let all = Constraint::Length(width(seats, scale) + LARGE.1);
        let mut rest = room.centered_horizontally(all);
        for seat in seats {
            let size = size(seat, scale);
            let y = (room.height - size.height).div_ceil(2);
            let area = Rect::new(rest.x, y, size.width, size.height);
            seat::board(self.buffer, area, seat, scale, self.look);
            rest = text::after(rest, size.width + 1);
        }
        self.dialog(rest, 2);
    }

    /// The window, but for its last row.
    fn room(&self) -> Rect {
        Rect { height: self.buffer.area.height - 1, ..self.buffer.area }
    }

    /// Draws the dialog as wide as `room`, with one part in `parts` of the spare rows above it.
    fn dialog(&mut self, room: Rect, parts: u16) {
        let (look, window) = (self.look, self.buffer.area);
        let (title, blocks) = match &self.view.dialog[..] {
            [Block::Heading(title), blocks @ ..] => (title.as_str(), blocks),
            blocks => ("", blocks),
        };
        let inside = room.inner(Margin::new(2, 1));
        let sheet = Sheet::new(blocks, inside, self.focus.index(), look);
        let padding = u16::from(sheet.height() + 2 <= inside.height);
        let height = sheet.height().min(inside.height) + 2 + 2 * padding;
        let area = Rect { y: (room.height - height).div_ceil(parts), height, ..room };

        text::fill(self.buffer, area, ' ', look.page());
        let outline = widgets::Block::bordered().border_type(BorderType::Rounded);
        outline.border_style(fg(VIOLET)).render(area, self.buffer);
        let top = area.inner(Margin::new(2, 0));
        text::centre(self.buffer, top, &format!(" {title} "), look.tone(Tone::Strong));
        self.pane(&sheet, area.inner(Margin::new(2, 1 + padding)), true);

        let mut footer = Footer::new(window.width);
        footer.say(self.view.warning.as_deref(), Tone::Bad);
        footer.say(Some(&sheet.help), Tone::Quiet);
        footer.keys(&self.focus_keys());
        let foot = text::row(window, room.height);
        text::fill(self.buffer, foot, ' ', look.page());
        footer.draw(self.buffer, foot, look);
    }
}
