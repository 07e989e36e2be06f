//! Drawing a [`View`] in a buffer of any size.
//!
//! A *frame* is one whole drawing of the window. Boards are painted on a [`canvas`] of dots. A page
//! or a dialog is laid out on a [`sheet`], which may be longer than the *pane* that shows it.

mod area;
mod canvas;
mod colours;
mod dialog;
mod field;
mod figures;
mod footer;
mod hints;
mod landscape;
mod layout;
mod lettering;
mod look;
mod page;
mod rewards;
mod seat;
mod sheet;
mod snow;
mod squares;
mod stage;
#[cfg(test)]
pub mod tests;
mod text;

use linefall_app::view::{Page, Tone, View, Widget};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use self::area::Cut;
use self::colours::{RED, TEAL, VIOLET};
use self::hints::Hint;
use self::layout::StageLayout;
use self::look::Look;
use self::sheet::Sheet;
use super::animation::Moment;
use super::editor::Editor;
use super::focus::{Item, Pane, Place};
use super::output::ColourDepth;

/// The smallest window that shows anything.
const SMALLEST: Size = Size::new(30, 12);

/// The app's view, with all that the terminal adds to it.
pub struct Scene<'a> {
    pub view: &'a View,
    pub place: Place,
    pub editor: Option<&'a Editor>,
    pub moments: Vec<Moment<'a>>,
}

/// Draws `scene`, and returns the pane that has the focus.
///
/// If the window is too small there is none, and the buffer says what size is needed.
pub fn scene(buffer: &mut Buffer, scene: &Scene, depth: ColourDepth) -> Option<Pane> {
    let look = Look::new(scene.view.style, depth);
    buffer.set_style(buffer.area, look.paper());
    let mut frame = Frame { buffer, scene, view: scene.view, look: &look, pane: Pane::default() };
    let pane = match frame.draw() {
        Ok(()) => Some(frame.pane),
        Err(needed) => {
            frame.too_small(needed);
            None
        }
    };
    if look.ascii {
        text::to_ascii(buffer);
    }
    pane
}

/// One drawing of the window, while it is being made.
struct Frame<'a> {
    buffer: &'a mut Buffer,
    scene: &'a Scene<'a>,
    view: &'a View,
    look: &'a Look,
    /// The pane that has the focus, once it has been drawn.
    pane: Pane,
}

impl Frame<'_> {
    /// Draws everything, or else gives the size of window that would do.
    fn draw(&mut self) -> Result<(), Size> {
        let window = self.buffer.area.as_size();
        let at_least = |needed: Size| {
            Size::new(needed.width.max(SMALLEST.width), needed.height.max(SMALLEST.height))
        };
        let mut boards = None;
        if let Some(stage) = &self.view.stage {
            match StageLayout::new(stage, self.view, window, self.look) {
                Ok(layout) => boards = Some((stage, layout)),
                // Results can do without their boards.
                Err(_) if matches!(self.view.page, Page::Results(_)) => {}
                Err(needed) => return Err(at_least(needed)),
            }
        }
        if at_least(window) != window {
            return Err(SMALLEST);
        }
        match boards {
            Some((stage, layout)) => self.stage(stage, &layout),
            None => self.page(),
        }
        self.file_editor();
        self.notices();
        Ok(())
    }

    fn too_small(&mut self, needed: Size) {
        let window = self.buffer.area;
        let way_out = if self.view.dialog.is_none() && !self.view.playing {
            "Esc goes back. Ctrl+C quits."
        } else {
            "Ctrl+C quits."
        };
        let words = format!(
            "The window is too small.\nIt needs {}x{}, and is {}x{}.\n{way_out}",
            needed.width, needed.height, window.width, window.height,
        );
        let lines = text::wrap(&words, window.width);
        let first = window.height.saturating_sub(lines.len() as u16) / 2;
        for (index, line) in (first..).zip(&lines) {
            text::centre(self.buffer, window.row(index), line, Style::new());
        }
    }

    /// Draws the title, and the bar if that fits too. Returns the bar's keys if it does not.
    fn header(&mut self, line: Rect) -> Vec<Hint> {
        let rest = text::left(self.buffer, line, &self.view.title, self.look.tone(Tone::Strong));
        // Nothing behind a dialog can be pressed.
        if self.view.dialog.is_some() {
            return Vec::new();
        }
        let bar: Vec<_> = self.view.bar.iter().filter_map(Hint::of_control).collect();
        let width = hints::width(&bar);
        if width + 2 > rest.width {
            return bar;
        }
        hints::line(self.buffer, rest.after(rest.width - width), &bar, self.look);
        Vec::new()
    }

    /// Notices lie over the top of the window or, in play, over its foot, where no piece appears.
    fn notices(&mut self) {
        let window = self.buffer.area;
        let mut lines = Vec::new();
        for notice in &self.view.notices {
            let mut words = notice.text.clone();
            for hint in notice.offer.iter().chain([&notice.dismiss]).filter_map(Hint::of_control) {
                // A space that does not break keeps a key with its meaning.
                words += "  ";
                words += &format!("[{} {}]", hint.key, hint.does).replace(' ', "\u{a0}");
            }
            let style = self.look.lit(match notice.tone {
                Tone::Good => TEAL,
                Tone::Bad => RED,
                _ => VIOLET,
            });
            for line in text::wrap(&words, window.width - 2) {
                lines.push((line.replace('\u{a0}', " "), style));
            }
        }
        lines.truncate(usize::from(window.height / 2));
        let top = if self.view.playing { window.height - lines.len() as u16 } else { 0 };
        for (row, (line, style)) in window.below(top).rows().zip(lines) {
            text::fill(self.buffer, row, ' ', self.look.paper().patch(style));
            text::centre(self.buffer, row, &line, style);
        }
    }

    /// Shows as much of `sheet` as `area` holds, from row `scroll`.
    fn show_sheet(&mut self, sheet: &Sheet, area: Rect, scroll: u16) {
        let length = sheet.height();
        let last_scroll = length.saturating_sub(area.height);
        let scroll = scroll.min(last_scroll);
        for y in 0..area.height.min(length) {
            for x in 0..area.width {
                self.buffer[(area.x + x, area.y + y)] = sheet.buffer[(x, scroll + y)].clone();
            }
        }
        if last_scroll == 0 || area.is_empty() {
            return;
        }
        let x = (area.right() + 1).min(self.buffer.area.right() - 1);
        let track = Rect { x, width: 1, ..area };
        let rows = u32::from(area.height);
        let thumb = (rows * rows / u32::from(length)).max(1);
        let top = (rows - thumb) * u32::from(scroll) / u32::from(last_scroll);
        let symbol = if self.look.ascii { '#' } else { '┃' };
        text::fill(self.buffer, track, '│', self.look.line());
        let thumb = track.below(top as u16).upper(thumb as u16);
        text::fill(self.buffer, thumb, symbol, self.look.accent());
    }

    /// Shows `sheet` as the pane that has the focus.
    fn show_focused(&mut self, sheet: &Sheet, area: Rect) {
        self.show_sheet(sheet, area, self.scene.place.scroll);
        let targets = sheet.targets.clone();
        self.pane = Pane { targets, length: sheet.height(), height: area.height };
    }

    fn focused_item(&self) -> Option<&Item> {
        Some(&self.pane.targets.get(self.scene.place.index?)?.item)
    }

    /// What the keys do to the control that has the focus.
    fn focus_keys(&self) -> Vec<Hint> {
        if self.scene.editor.is_some() {
            return vec![Hint::new("Enter", "Done"), Hint::new("Ctrl+Z", "Undo")];
        }
        // While keys steer a piece, the arrows are the game's.
        let moves = match self.view.page {
            _ if self.view.playing => "Tab",
            // There, left and right step through the game.
            Page::Analysis(_) => "↑↓ Tab",
            _ => "↑↓←→",
        };
        let mut keys = match self.focused_item() {
            None if self.view.playing => vec![Hint::new("Tab", "Controls")],
            None => Vec::new(),
            Some(Item::Entry(entry)) => {
                let change = match entry.widget {
                    Widget::Switch { .. } => Hint::new("Enter", "Change"),
                    Widget::Slider(_) | Widget::List(_) if self.view.playing => {
                        Hint::new("H L", "Change")
                    }
                    Widget::Slider(_) | Widget::List(_) => Hint::new("←→", "Change"),
                    Widget::Line { .. } | Widget::Code { .. } => Hint::new("Enter", "Edit"),
                };
                vec![Hint::new(if self.view.playing { "Tab" } else { "↑↓" }, "Move"), change]
            }
            Some(_) if self.pane.targets.len() == 1 => vec![Hint::new("Enter", "Choose")],
            Some(_) => vec![Hint::new(moves, "Move"), Hint::new("Enter", "Choose")],
        };
        if self.pane.last_scroll() > 0 {
            keys.push(Hint::new("PgUp PgDn", "Scroll"));
        }
        keys
    }
}
