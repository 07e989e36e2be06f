//! Figures and tables.

use linefall_app::view::{Figure, Row, Table, Tone};

use super::{Sheet, buttons};
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::{figures, text};

/// The columns between two lists of figures.
const FIGURE_GAP: u16 = 4;

/// The widths of a table's columns, and the gap after each.
struct Columns {
    widths: Vec<u16>,
    gap: u16,
}

impl Columns {
    /// Columns for `rows`, as near to `room` as they can come without breaking a word.
    fn new(rows: &[&Row], room: u16) -> Self {
        let count = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mut columns = Self { widths: Vec::new(), gap: 3 };
        let mut longest_words = Vec::new();
        for column in 0..count {
            let cells = rows.iter().filter_map(|row| row.cells.get(column));
            columns.widths.push(text::widest(cells.clone()).min(room));
            longest_words.push(text::widest(cells.flat_map(|cell| cell.split(' '))).min(room / 2));
        }
        while columns.total() > room && columns.gap > 1 {
            columns.gap -= 1;
        }
        // The widest give way first, and wrap.
        for _ in room..columns.total() {
            let can_shrink = (0..count).filter(|&it| columns.widths[it] > longest_words[it]);
            let Some(widest) = can_shrink.max_by_key(|&it| columns.widths[it]) else { break };
            columns.widths[widest] -= 1;
        }
        columns
    }

    fn total(&self) -> u16 {
        self.widths.iter().map(|width| width + self.gap).sum::<u16>().saturating_sub(self.gap)
    }
}

impl Sheet<'_> {
    /// Each figure stands beside its label, in as many lists as fit.
    pub(super) fn figures(&mut self, all: &[Figure]) {
        let Some(widest) = all.iter().map(figures::width).max() else { return };
        let across = ((self.width() + FIGURE_GAP) / (widest + FIGURE_GAP)).max(1);
        let width = ((self.width() + FIGURE_GAP) / across).saturating_sub(FIGURE_GAP);
        let down = all.len().div_ceil(across.into());
        let mut rest = self.grow(down as u16);
        for list in all.chunks(down) {
            for (row, figure) in rest.first(width).rows().zip(list) {
                figures::line(&mut self.buffer, row, figure, self.look);
            }
            rest = rest.after(width + FIGURE_GAP);
        }
    }

    pub(super) fn table(&mut self, table: &Table) {
        let cells = table.columns.iter().map(|&heading| heading.into()).collect();
        let headings = Row { cells, tone: Tone::Quiet, controls: Vec::new() };
        let mut rows = Vec::new();
        if table.columns.iter().any(|heading| !heading.is_empty()) {
            rows.push(&headings);
        }
        rows.extend(&table.rows);

        let buttons = rows.iter().map(|row| buttons::row_width(&row.controls)).max().unwrap_or(0);
        let beside_buttons = self.width().saturating_sub(buttons + 1);
        // Buttons that would squeeze the words too far get a line of their own.
        let buttons_below = buttons > self.width() * 3 / 5
            || Columns::new(&rows, beside_buttons).total() > beside_buttons;
        let room = if buttons == 0 || buttons_below { self.width() } else { beside_buttons };
        let columns = Columns::new(&rows, room);
        for row in rows {
            let mut cells = Vec::new();
            for (cell, &width) in row.cells.iter().zip(&columns.widths) {
                cells.push(text::wrap(cell, width));
            }
            let area = self.grow(cells.iter().map(Vec::len).max().unwrap_or(1) as u16);
            let mut style = self.look.tone(row.tone);
            if buttons_below {
                self.buttons(&row.controls);
            } else {
                let end = area.row(0).after((columns.total() + columns.gap).min(room + 1));
                if self.button_row(end, &row.controls) {
                    style = style.bold();
                }
            }
            let mut rest = area.first(room);
            for (lines, &width) in cells.iter().zip(&columns.widths) {
                for (line_area, line) in rest.rows().zip(lines) {
                    text::left(&mut self.buffer, line_area.first(width), line, style);
                }
                rest = rest.after(width + columns.gap);
            }
        }
    }
}
