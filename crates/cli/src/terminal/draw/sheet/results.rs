//! What came of a game: the one number, how it compares, and the next thing to do.

use std::ops::Range;

use linefall_app::view::{Comparison, Figure, Mood, Results, Side, Tone};
use linefall_engine::Rgb;

use super::Sheet;
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::colours::{AMBER, ink};
use crate::terminal::draw::lettering::Lettering;
use crate::terminal::draw::{figures, text};

/// The least height of a pane in which the one number is large.
const LARGE_NUMBER: u16 = 16;
/// The rows of a match's table that come before the buttons.
const LEADING_ROWS: usize = 4;

/// One line of a player's column.
struct Cell {
    label: &'static str,
    amount: String,
    tone: Tone,
}

/// The `rows` of a player's column, which has the rounds won and then the figures.
fn cells(side: &Side, rows: &Range<usize>) -> Vec<Cell> {
    let tone = if side.won { Tone::Strong } else { Tone::Plain };
    let mut cells = vec![Cell { label: "Rounds", amount: side.wins.to_string(), tone }];
    for Figure { stat, amount, tone, .. } in &side.figures {
        cells.push(Cell { label: stat.label(), amount: amount.to_string(), tone: *tone });
    }
    cells.into_iter().take(rows.end).skip(rows.start).collect()
}

impl Sheet<'_> {
    pub(super) fn results(&mut self, results: &Results) {
        let palette = self.look.palette;
        let colour = match results.mood {
            Mood::Record => palette.accent,
            Mood::Won => palette.good,
            Mood::Neutral => palette.quiet,
            Mood::Lost => palette.bad,
        };
        let line = self.grow(1);
        if results.mood == Mood::Record {
            let words = format!(" ★ {} ★ ", results.heading);
            text::left(&mut self.buffer, line, &words, self.look.lit(AMBER));
        } else {
            text::left(&mut self.buffer, line, &results.heading, ink(colour).bold());
        }
        let is_tall = self.pane_height >= LARGE_NUMBER;
        if is_tall {
            self.gap();
        }
        if let Some(headline) = &results.headline {
            let colour = if results.mood == Mood::Won { palette.good } else { palette.accent };
            self.headline(headline, colour, is_tall);
        }
        self.sides(&results.sides, 0..LEADING_ROWS);

        for remark in &results.remarks {
            self.paragraph(&remark.text, remark.tone);
        }
        self.comparisons(&results.comparisons);
        if let Some(marks) = &results.marks {
            self.marks(marks, results.new_medal);
        }
        self.achievements(&results.new_achievements);

        self.gap();
        self.buttons(&results.next);
        if !results.more.is_empty() {
            self.gap();
            self.buttons(&results.more);
        }
        if results.sides.iter().any(|side| side.figures.len() >= LEADING_ROWS) {
            self.gap();
            self.sides(&results.sides, LEADING_ROWS..usize::MAX);
        }
        if !results.detail.is_empty() {
            self.gap();
            self.blocks(&results.detail);
        }
    }

    /// The one number, in large digits if they fit, with its label beside it.
    fn headline(&mut self, figure: &Figure, colour: Rgb, is_tall: bool) {
        let amount = figure.amount.to_string();
        let mut digits = Lettering::number(&amount);
        digits.take_if(|it| !is_tall || self.look.ascii || it.size(1).width > self.width());
        if let Some(digits) = digits {
            let size = digits.size(1);
            let area = self.grow(size.height);
            digits.draw(&mut self.buffer, area, 1, self.look, |_, _| colour);
            // In plain characters too, for a screen reader and for copying.
            let beside = area.after(size.width + 2);
            text::left(&mut self.buffer, beside.row(0), figure.stat.label(), self.look.quiet());
            text::left(&mut self.buffer, beside.row(1), &amount, self.look.quiet());
        } else {
            let line = self.grow(1);
            let rest = text::left(&mut self.buffer, line, figure.stat.label(), self.look.quiet());
            text::left(&mut self.buffer, rest.after(1), &amount, ink(colour).bold());
        }
    }

    fn comparisons(&mut self, comparisons: &[Comparison]) {
        let width = comparisons.iter().map(|it| figures::width(&it.other)).max().unwrap_or(0);
        for comparison in comparisons {
            let line = self.grow(1);
            figures::line(&mut self.buffer, line.first(width), &comparison.other, self.look);
            if let Some(gap) = &comparison.gap {
                let style = self.look.tone(gap.tone);
                text::left(&mut self.buffer, line.after(width + 2), &gap.amount.to_string(), style);
            }
        }
    }

    /// Some `rows` of a column for each player of a match, in as many tables as the width needs.
    fn sides(&mut self, sides: &[Side], rows: Range<usize>) {
        let Some(first) = sides.first() else { return };
        let labels = text::widest(cells(first, &(0..usize::MAX)).iter().map(|cell| cell.label));
        let room = self.width().saturating_sub(labels);
        let width = (text::widest(sides.iter().map(|side| &side.name)) + 4).max(10);
        let width = width.min(room / 2).max(1);
        for sides in sides.chunks((room / width).max(1).into()) {
            let table = self.grow(1 + cells(first, &rows).len() as u16);
            for (row, cell) in table.below(1).rows().zip(cells(first, &rows)) {
                text::left(&mut self.buffer, row, cell.label, self.look.quiet());
            }
            for (index, side) in (0..).zip(sides) {
                let column = table.after(labels + index * width).first(width).after(1);
                if side.won {
                    let name = format!("★ {}", side.name);
                    text::right(&mut self.buffer, column, &name, self.look.tone(Tone::Strong));
                } else {
                    text::right(&mut self.buffer, column, &side.name, self.look.paper().bold());
                }
                for (row, cell) in column.below(1).rows().zip(cells(side, &rows)) {
                    text::right(&mut self.buffer, row, &cell.amount, self.look.tone(cell.tone));
                }
            }
        }
    }
}
