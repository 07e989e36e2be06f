//! A screen without boards, and the editor of a file, which takes the whole window.

use linefall_app::view::{Entry, Page, Tone, Widget};
use ratatui::layout::Rect;
use ratatui::widgets::Widget as _;

use super::area::Cut;
use super::colours::RED;
use super::footer::Footer;
use super::hints::Hint;
use super::sheet::Sheet;
use super::{Frame, landscape, lettering, text};
use crate::terminal::focus::Item;

/// The widest that a page grows.
const WIDEST: u16 = 104;

impl<'a> Frame<'a> {
    /// Lays out the view's page for `area`. It has the focus unless a dialog does.
    pub fn page_sheet(&self, area: Rect) -> Sheet<'a> {
        let focus = if self.view.dialog.is_some() { None } else { self.scene.place.index };
        let view = self.view;
        Sheet::fitted(area.as_size(), focus, self.scene.editor, self.look, |sheet| {
            sheet.page(&view.page);
            // The other controls of the bar are shown as keys.
            let keyless: Vec<_> =
                view.bar.iter().filter(|it| it.shortcut.is_none()).cloned().collect();
            if !keyless.is_empty() && view.page != Page::None {
                sheet.gap();
                sheet.buttons(&keyless);
            }
        })
    }

    pub fn show_page(&mut self, sheet: &Sheet, area: Rect) {
        if self.view.dialog.is_some() {
            self.show_sheet(sheet, area, 0);
        } else {
            self.show_focused(sheet, area);
        }
    }

    pub fn page(&mut self) {
        let window = self.buffer.area;
        let page = window.middle(WIDEST.min(window.width - 4));
        let is_home = matches!(self.view.page, Page::Home(_));
        let mut footer = Footer::new(page.width, self.view.warning.as_deref());
        // Help has rows of its own, so that the page keeps still as the focus moves.
        let help_rows = if is_home || page.height < 16 { 1 } else { 2 };
        let foot_rows = (footer.height() + help_rows + 1).min(page.height / 2);
        let head_rows = match page.height {
            20..36 if is_home => 4,
            36.. if is_home => 8,
            _ => 2,
        };
        let mut body = page.upper(page.height - foot_rows).below(head_rows);
        let sheet = self.page_sheet(body);

        let mut keys = Vec::new();
        if is_home {
            let spare = body.height.saturating_sub(sheet.height());
            self.masthead(page.below(spare / 3).upper(head_rows));
            body = body.below(spare / 3);
            keys.extend(self.view.bar.iter().filter_map(Hint::of_control));
        } else if !self.view.title.is_empty() {
            keys = self.header(page.row(0));
            text::fill(self.buffer, page.row(1), '─', self.look.line());
        }
        self.show_page(&sheet, body);

        if self.view.dialog.is_none() && self.view.page != Page::None {
            let last = footer.height() + help_rows;
            footer.say(&sheet.help.words, sheet.help.tone);
            footer.cut_to(last);
            keys.extend(self.focus_keys());
            keys.push(Hint::new("Ctrl+C", "Quit"));
            footer.keys(&keys);
        }
        footer.draw(self.buffer, page.below(page.height - foot_rows), self.look);
        self.dialog(None);
    }

    /// The logo, with the landscape at dawn on each side.
    fn masthead(&mut self, area: Rect) {
        let margin = u16::from(area.height > 2);
        let lettering =
            area.below(margin).upper(area.height.saturating_sub(2).max(3).min(area.height - 1));
        let logo = lettering::logo(self.buffer, lettering, self.look);
        let band = area.upper(lettering.bottom() - area.y);
        let left = band.first((logo.x - area.x).saturating_sub(2));
        let right = band.after(logo.right() - area.x + 2);
        landscape::draw(self.buffer, left, 0.0, self.look);
        landscape::draw(self.buffer, right, 1.0, self.look);
    }

    /// Draws the file that is being edited, if one is, over everything else.
    pub fn file_editor(&mut self) {
        let Some(editor) = self.scene.editor else { return };
        let Some(Item::Entry(entry)) = self.focused_item().cloned() else { return };
        let Entry { label, error, widget: Widget::Code { wrong_line, .. }, .. } = entry else {
            return;
        };
        let window = self.buffer.area;
        text::fill(self.buffer, window, ' ', self.look.paper());
        let heading = format!(" {label} ");
        text::fill(self.buffer, window.row(0), '─', self.look.line());
        text::left(self.buffer, window.row(0).after(1), &heading, self.look.tone(Tone::Strong));

        // The error has rows of its own, so that it stays in view and the text keeps still.
        let foot = window.below(window.height - 3);
        let mut footer = Footer::new(window.width, None);
        match &error {
            Some(error) => footer.say(error, Tone::Bad),
            None => footer.say("No errors.", Tone::Good),
        }
        footer.keys(&[
            Hint::new("Esc", "Done"),
            Hint::new("Ctrl+Z", "Undo"),
            Hint::new("Ctrl+Y", "Redo"),
        ]);
        footer.draw(self.buffer, foot, self.look);

        let body = window.upper(foot.y).below(1);
        let text_area = editor.text_area();
        text_area.render(body, self.buffer);
        let (top_line, left_column) = text_area.scroll_offset();
        let numbers = body.first(text_area.line_number_width().saturating_sub(left_column));
        self.buffer.set_style(numbers, self.look.quiet());
        if let Some(row) = wrong_line.and_then(|line| line.checked_sub(usize::from(top_line) + 1)) {
            let row = row.try_into().unwrap_or(u16::MAX);
            self.buffer.set_style(numbers.row(row), self.look.lit(RED));
        }
    }
}
