//! A dialog, in a box over the rest.

use linefall_app::view::{Block, Dialog, DialogKind, Tone};
use ratatui::layout::{Margin, Rect};

use super::area::Cut;
use super::colours::{VIOLET, ink};
use super::footer::Footer;
use super::sheet::{self, Sheet};
use super::{Frame, text};

/// The least width of a dialog that is a menu, which is about that of a usual field.
const MENU: u16 = 24;
/// The width of one with words over a game, and of any other.
const OVER_GAME: u16 = 46;
const QUESTION: u16 = 64;

fn width(dialog: &Dialog) -> u16 {
    match &dialog.blocks[..] {
        [Block::Menu(controls)] | [Block::Menu(controls), Block::Text(..)] => {
            let content = sheet::menu_width(controls).max(text::width(&dialog.title) + 2);
            (content + 4).max(MENU)
        }
        _ if dialog.kind == DialogKind::Question => QUESTION,
        _ => OVER_GAME,
    }
}

impl Frame<'_> {
    /// Draws the view's dialog, if it has one, over `field` or else in the middle of the window.
    pub fn dialog(&mut self, field: Option<Rect>) {
        let Some(dialog) = &self.view.dialog else { return };
        let window = self.buffer.area;
        let mut footer = Footer::new(window.width, self.view.warning.as_deref());
        let foot_rows = footer.height().clamp(1, 2);
        let room = window.upper(window.height - foot_rows);

        let width = width(dialog).min(room.width);
        let over = if dialog.kind == DialogKind::Question { room } else { field.unwrap_or(room) };
        let left = (over.x + over.width / 2).saturating_sub(width / 2).min(room.width - width);
        let column = room.after(left).first(width);
        let most = column.inner(Margin::new(2, 1));
        let focus = self.scene.place.index;
        let sheet = Sheet::fitted(most.as_size(), focus, self.scene.editor, self.look, |sheet| {
            sheet.blocks(&dialog.blocks);
        });
        // A game that waits to start keeps as much of its board in view as it can.
        let is_padded = sheet.height() + 2 <= most.height && dialog.kind != DialogKind::Ready;
        let border = if is_padded { 2 } else { 1 };
        let height = sheet.height().min(most.height) + 2 * border;
        let area = column.below((room.height - height).div_ceil(4)).upper(height);

        text::fill(self.buffer, area, ' ', self.look.paper());
        text::outline(self.buffer, area, ink(VIOLET));
        let title = format!(" {} ", dialog.title);
        text::centre(
            self.buffer,
            area.inner(Margin::new(1, 0)),
            &title,
            self.look.tone(Tone::Strong),
        );
        self.show_focused(&sheet, area.inner(Margin::new(2, border)));

        footer.say(&sheet.help.words, sheet.help.tone);
        footer.keys(&self.focus_keys());
        footer.draw(self.buffer, window.below(room.height), self.look);
    }
}
