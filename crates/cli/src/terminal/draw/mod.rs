//! Drawing a [`View`] in a buffer of any size.

mod canvas;
mod charts;
mod controls;
mod dialog;
mod footer;
mod lettering;
mod look;
mod seat;
mod sheet;
mod snow;
mod stage;
mod text;
mod well;

use linefall_app::view::{Block, Control, Input, KeyHint, Stage, Tone, View};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;

use self::footer::Footer;
use self::look::{Look, VIOLET, fg};
use self::sheet::Sheet;
use self::stage::Plan;
use super::focus::{Focus, Target};
use super::output::Depth;

/// The smallest window that shows anything.
const SMALLEST: Size = Size::new(30, 12);
/// The widest that a page grows.
const PAGE: u16 = 104;

/// Draws `view`, and returns whether it fits. If not, the buffer says what size is needed.
pub fn view(buffer: &mut Buffer, view: &View, focus: &mut Focus, depth: Depth) -> bool {
    let look = Look::new(view.style, depth);
    let window = buffer.area;
    buffer.set_style(window, look.page());
    focus.follow(view);

    let plan = view.stage.as_ref().map(|stage| Plan::new(stage, view, window.as_size(), &look));
    let least = plan.as_ref().and_then(|plan| plan.as_ref().err()).unwrap_or(&SMALLEST);
    let needed = Size::new(least.width.max(SMALLEST.width), least.height.max(SMALLEST.height));
    let fits = window.width >= needed.width && window.height >= needed.height;

    let mut screen = Screen { buffer, view, focus, look: &look };
    match (&view.stage, plan) {
        _ if !fits => screen.too_small(needed),
        _ if dialog::is_large(&view.dialog) => screen.large_dialog(),
        (Some(stage), Some(Ok(plan))) => screen.stage(stage, &plan),
        _ => screen.page(),
    }
    if fits {
        screen.notices();
    }
    if look.ascii {
        text::to_ascii(buffer);
    }
    fits
}

struct Screen<'a> {
    buffer: &'a mut Buffer,
    view: &'a View,
    focus: &'a mut Focus,
    look: &'a Look,
}

impl<'a> Screen<'a> {
    fn too_small(&mut self, needed: Size) {
        let window = self.buffer.area;
        let back = self.view.bar.iter().any(|control| control.key.as_deref() == Some("Esc"));
        let words = format!(
            "The window is too small.\nIt needs {}x{}, and is {}x{}.\n{}Ctrl+C quits.",
            needed.width,
            needed.height,
            window.width,
            window.height,
            if back && !self.view.playing { "Esc goes back. " } else { "" }
        );
        let lines = text::wrap(&words, window.width);
        for (index, line) in (window.height.saturating_sub(lines.len() as u16) / 2..).zip(&lines) {
            text::centre(self.buffer, text::row(window, index), line, Style::new());
        }
    }

    /// Draws the title, and the bar if that fits too. Returns the bar's keys if it does not.
    fn header(&mut self, line: Rect) -> Vec<KeyHint> {
        let bar: Vec<_> = self.view.bar.iter().filter_map(key_of).collect();
        let title = self.view.title.as_deref().unwrap_or_default();
        let rest = text::left(self.buffer, line, title, self.look.tone(Tone::Strong));
        match rest.width.checked_sub(text::hints_width(&bar)) {
            Some(gap @ 2..) => text::hints(self.buffer, text::after(rest, gap), &bar, self.look),
            _ => return bar,
        }
        Vec::new()
    }

    /// A sheet for the page or panel, which has the focus unless a dialog does.
    fn sheet(&self, area: Rect) -> Sheet<'a> {
        let focus = self.focus.index().filter(|_| self.view.dialog.is_empty());
        Sheet::new(&self.view.blocks, area, focus, self.look)
    }

    fn stage(&mut self, stage: &Stage, plan: &Plan) {
        let title = text::width(self.view.title.as_deref().unwrap_or_default());
        let mut keys = self.header(plan.header(title));
        let board = plan.draw(self.buffer, stage, self.look);
        let sheet = self.sheet(plan.panel);
        self.pane(&sheet, plan.panel, self.view.dialog.is_empty());
        if !self.view.dialog.is_empty() {
            return self.small_dialog(board);
        }

        let mut footer = Footer::new(plan.footer.width);
        footer.say(self.view.warning.as_deref(), Tone::Bad);
        footer.say(stage.message.as_deref(), Tone::Good);
        footer.say(Some(&sheet.help), Tone::Quiet);
        match plan.keys.is_empty() {
            true if self.view.playing => keys.extend_from_slice(&stage.keys),
            // These are a replay's keys, and not the player's.
            true => footer.keys(&stage.keys),
            false => {}
        }
        if !sheet.spots.is_empty() {
            keys.extend(self.focus_keys());
        }
        footer.keys(&keys);
        footer.draw(self.buffer, plan.footer, self.look);
    }

    fn page(&mut self) {
        let window = self.buffer.area;
        let page = window.centered_horizontally(Constraint::Length(PAGE.min(window.width - 4)));
        let mut footer = Footer::new(page.width);
        footer.say(self.view.warning.as_deref(), Tone::Bad);
        // Help has rows of its own, so that the page keeps still as the focus moves.
        let helped = self.view.blocks.iter().any(|block| matches!(block, Block::Field(_)));
        let below = (footer.height() + 2 + u16::from(helped)).min(page.height / 2);
        let home = self.view.title.is_none() && !self.view.blocks.is_empty();
        let above = match page.height {
            ..20 => 2,
            _ if !home => 2,
            20..40 => 4,
            _ => 8,
        };
        let mut body = Rect { y: above, height: page.height - above - below, ..page };
        let sheet = self.sheet(body);
        let bar = self.header(text::row(page, 0));
        if home {
            let lower = body.height.saturating_sub(sheet.height()) / 2;
            let mark = Rect { y: lower + u16::from(above > 2), height: above - 1, ..page };
            lettering::mark(self.buffer, mark, self.look);
            body = Rect { y: body.y + lower, height: body.height - lower, ..body };
        } else if self.view.title.is_some() {
            text::fill(self.buffer, text::row(page, 1), '─', fg(self.look.line));
        }
        self.pane(&sheet, body, self.view.dialog.is_empty());
        footer.say(Some(&sheet.help), Tone::Quiet);
        if footer.height() < below && !self.view.blocks.is_empty() {
            footer.keys(&[bar, self.focus_keys()].concat());
        }
        footer.draw(self.buffer, Rect { y: body.bottom(), height: below, ..page }, self.look);
        if !self.view.dialog.is_empty() {
            self.small_dialog(None);
        }
    }

    /// Notices lie over the top of the window until they are put away.
    fn notices(&mut self) {
        let window = self.buffer.area;
        let mut rows = 0..window.height / 2;
        for notice in &self.view.notices {
            let key = notice.key.as_ref().map(|key| format!("  [{key}]")).unwrap_or_default();
            let lines = text::wrap(&format!("{}{key}", notice.label), window.width - 2);
            for (words, index) in lines.iter().zip(&mut rows) {
                let (line, style) = (text::row(window, index), self.look.lit(VIOLET));
                text::fill(self.buffer, line, ' ', self.look.page().patch(style));
                text::centre(self.buffer, line, words, style);
            }
        }
    }

    /// Shows as much of `sheet` as `area` holds.
    fn pane(&mut self, sheet: &Sheet, area: Rect, focused: bool) {
        let (length, shown) = (sheet.height(), area.height);
        let scroll = if focused { self.focus.place(&sheet.spots, length, shown) } else { 0 };
        for row in 0..area.height.min(sheet.height()) {
            for x in 0..area.width {
                self.buffer[(area.x + x, area.y + row)] = sheet.buffer[(x, row + scroll)].clone();
            }
        }
        if length > shown && shown > 0 {
            let share =
                |rows: u16, of: u16| (u32::from(rows) * u32::from(of) / u32::from(length)) as u16;
            let thumb = share(shown, shown).max(1);
            let top = u32::from(scroll) * u32::from(shown - thumb) / u32::from(length - shown);
            let x = (area.right() + 1).min(self.buffer.area.right() - 1);
            let track = Rect { x, width: 1, height: shown, ..area };
            text::fill(self.buffer, track, '│', fg(self.look.line));
            let thumb = Rect { y: area.y + top as u16, height: thumb, ..track };
            text::fill(
                self.buffer,
                thumb,
                if self.look.ascii { '#' } else { '┃' },
                fg(self.look.accent),
            );
        }
    }

    /// What the keys do to the control that has the focus.
    fn focus_keys(&self) -> Vec<KeyHint> {
        let mut keys = match self.focus.target(self.view) {
            None if self.view.playing => vec![text::hint("Tab", "Controls")],
            None => Vec::new(),
            // The arrows are the game's.
            Some(_) if self.view.playing => {
                vec![text::hint("Tab", "Move"), text::hint("Enter", "Choose")]
            }
            Some(Target::Button(only)) if !self.focus.has_choice() && only.key.is_some() => {
                Vec::new()
            }
            Some(Target::Button(_)) => {
                vec![text::hint("↑↓←→", "Move"), text::hint("Enter", "Choose")]
            }
            Some(Target::Field(field)) => {
                let key = if matches!(field.input, Input::Switch(_)) { "Enter" } else { "←→" };
                vec![text::hint("↑↓", "Move"), text::hint(key, "Change")]
            }
        };
        if self.focus.scrolls() {
            keys.push(text::hint("PgUp PgDn", "Scroll"));
        }
        if self.view.stage.is_none() {
            keys.push(text::hint("Ctrl+C", "Quit"));
        }
        keys
    }
}

fn key_of(control: &Control) -> Option<KeyHint> {
    Some(text::hint(control.key.as_ref()?, &control.label))
}
