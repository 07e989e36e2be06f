//! The parts of a form.

use linefall_app::view::{CellGrid, Entry, Slider, Tone, Widget};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget as _;

use super::{Help, Sheet};
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::colours::{AMBER, VIOLET, colour, contrast, ink};
use crate::terminal::draw::text;
use crate::terminal::focus::Item;

/// The least width of the column of labels, where values stand beside them.
const LABELS: u16 = 22;
/// The most lines of a file that show until it is opened.
const FILE_LINES: u16 = 8;

impl Sheet<'_> {
    pub(super) fn entry(&mut self, entry: &Entry) {
        match &entry.widget {
            Widget::Switch { on: true, .. } => self.short_entry(entry, "● On", Tone::Good),
            Widget::Switch { on: false, .. } => self.short_entry(entry, "○ Off", Tone::Quiet),
            Widget::List(choices) => {
                let chosen = choices.iter().find(|choice| choice.chosen);
                let label = chosen.map_or("", |choice| &choice.label);
                self.short_entry(entry, &format!("‹ {label} ›"), Tone::Plain);
            }
            Widget::Slider(slider) => self.slider_entry(entry, slider),
            Widget::Line { text, .. } => self.line_entry(entry, text),
            Widget::Code { text, wrong_line, .. } => self.file_entry(entry, text, *wrong_line),
        }
        if let Some(error) = &entry.error {
            self.paragraph(error, Tone::Bad);
        }
    }

    /// Makes `area` the target of `entry`, draws its label, and says whether it has the focus.
    fn label(&mut self, area: Rect, entry: &Entry) -> bool {
        let focused = self.target(area, Item::Entry(entry.clone()));
        if focused {
            self.help = match &entry.error {
                // Its own line may be below the fold.
                Some(error) => Help { words: error.clone(), tone: Tone::Bad },
                None => Help { words: entry.help.clone(), tone: Tone::Quiet },
            };
        }
        self.name(area.row(0), &entry.label, focused, Style::new());
        focused
    }

    /// The part of `line` that is to the right of an entry's label.
    fn beside_label(&self, line: Rect, entry: &Entry) -> Rect {
        let label = text::width(&entry.label) + 2;
        let least = if self.is_wide() { LABELS } else { 0 };
        line.after(label.max(least).max(line.width / 4))
    }

    /// An entry whose value is a few words. They go below the label if they must.
    fn short_entry(&mut self, entry: &Entry, value: &str, tone: Tone) {
        let is_crowded = text::width(&entry.label) + 2 + text::width(value) > self.width();
        let area = self.grow(if is_crowded { 2 } else { 1 });
        let focused = self.label(area, entry);
        let style = self.look.tone(if focused { Tone::Strong } else { tone });
        let beside = self.beside_label(area, entry);
        if self.is_wide() && text::width(value) <= beside.width {
            text::left(&mut self.buffer, beside, value, style);
        } else {
            text::right(&mut self.buffer, area.below(u16::from(is_crowded)), value, style);
        }
    }

    fn slider_entry(&mut self, entry: &Entry, slider: &Slider) {
        let area = self.grow(if self.is_wide() { 1 } else { 2 });
        let focused = self.label(area, entry);
        let style = self.look.tone(if focused { Tone::Strong } else { Tone::Plain });
        let beside = self.beside_label(area.row(0), entry);
        let track = if self.is_wide() {
            let track = beside.first(beside.width / 2);
            text::left(&mut self.buffer, beside.after(track.width + 2), &slider.text, style);
            track
        } else {
            // The value matters more than the end of a long label.
            text::right(&mut self.buffer, area, &format!(" {}", slider.text), style);
            area.row(1).after(1)
        };

        let column = |value: i64| {
            let share = (value - slider.least) as f64 / (slider.most - slider.least).max(1) as f64;
            (share.clamp(0.0, 1.0) * f64::from(track.width.saturating_sub(1))).round() as u16
        };
        let look = self.look;
        let lit = if focused { look.accent() } else { ink(VIOLET) };
        text::fill(&mut self.buffer, track, '─', look.line());
        text::fill(&mut self.buffer, track.first(column(slider.value)), '━', lit);
        for tick in &slider.ticks {
            let symbol = if tick.weight > 2 { "◆" } else { "•" };
            text::left(
                &mut self.buffer,
                track.after(column(tick.at)),
                symbol,
                look.tone(Tone::Good),
            );
        }
        let knob = if look.ascii { "O" } else { "●" };
        text::left(&mut self.buffer, track.after(column(slider.value)), knob, lit);
    }

    fn line_entry(&mut self, entry: &Entry, words: &str) {
        let line = self.grow(1);
        let focused = self.label(line, entry);
        let text_box = self.beside_label(line, entry);
        // The line parts two boxes that touch, and shows one that has no colour.
        let style = self.look.button(false).underlined();
        text::fill(&mut self.buffer, text_box, ' ', style);
        match self.editor {
            Some(editor) if focused => editor.text_area().render(text_box, &mut self.buffer),
            _ => _ = text::left(&mut self.buffer, text_box, words, style),
        }
    }

    /// A few lines of a file, from just before its error if it has one.
    fn file_entry(&mut self, entry: &Entry, file: &str, wrong_line: Option<usize>) {
        let area = self.grow(1 + FILE_LINES.min(self.pane_height / 3));
        self.label(area, entry);
        let lines = area.below(1).after(1);
        text::fill(&mut self.buffer, lines, ' ', self.look.button(false));
        let skipped = wrong_line.map_or(0, |line| line.saturating_sub(2));
        for (row, (number, line)) in lines.rows().zip((1..).zip(file.lines()).skip(skipped)) {
            let tone = if wrong_line == Some(number) { Tone::Bad } else { Tone::Quiet };
            let rest =
                text::left(&mut self.buffer, row, &format!("{number:3} "), self.look.tone(tone));
            text::left(&mut self.buffer, rest, line, Style::new());
        }
    }

    /// Cells to switch on and off. Each is a target, so the arrows move over them.
    pub(super) fn cell_grid(&mut self, grid: &CellGrid) {
        self.paragraph(&grid.label, Tone::Quiet);
        for row in &grid.rows {
            let mut rest = self.grow(1).after(1);
            for cell in row {
                let area = rest.first(2);
                rest = rest.after(2);
                let item = Item::Button { action: cell.toggle.clone(), primary: false };
                let focused = self.target(area, item);
                let ground = if cell.filled { grid.colour } else { self.look.palette.button };
                let (symbols, pen) = match (focused, cell.filled) {
                    (true, true) => ("><", contrast(ground)),
                    (true, false) => ("<>", AMBER),
                    (false, true) => ("██", ground),
                    (false, false) => (" ·", self.look.palette.quiet),
                };
                text::left(&mut self.buffer, area, symbols, ink(pen).bg(colour(ground)).bold());
            }
        }
    }
}
