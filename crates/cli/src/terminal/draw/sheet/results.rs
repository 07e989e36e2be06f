//! What came of a game: the one number, how it compares, and the next thing to do.

use linefall_app::view::{Comparison, Figure, Mood, Results, Side, Tone};
use linefall_engine::Rgb;

use super::Sheet;
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::colours::{AMBER, ink};
use crate::terminal::draw::lettering::Lettering;
use crate::terminal::draw::{figures, text};

/// The least height of a pane in which the one number is large.
const LARGE_NUMBER: u16 = 16;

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
        self.sides(&results.sides);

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

    /// A column for each player of a match, in as many tables as the width needs.
    fn sides(&mut self, sides: &[Side]) {
        let Some(first) = sides.first() else { return };
        let labels = text::widest(first.figures.iter().map(|figure| figure.stat.label())).max(6);
        let room = self.width().saturating_sub(labels);
        let width = (text::widest(sides.iter().map(|side| &side.name)) + 4).max(10);
        let width = width.min(room / 2).max(1);
        for sides in sides.chunks((room / width).max(1).into()) {
            let table = self.grow(2 + first.figures.len() as u16);
            text::left(&mut self.buffer, table.row(1), "Rounds", self.look.quiet());
            for (row, figure) in table.below(2).rows().zip(&first.figures) {
                text::left(&mut self.buffer, row, figure.stat.label(), self.look.quiet());
            }
            for (index, side) in (0..).zip(sides) {
                let column = table.after(labels + index * width).first(width).after(1);
                let style =
                    self.look.tone(if side.won { Tone::Strong } else { Tone::Plain }).bold();
                let name = if side.won { format!("★ {}", side.name) } else { side.name.clone() };
                text::right(&mut self.buffer, column.row(0), &name, style);
                text::right(&mut self.buffer, column.row(1), &side.wins.to_string(), style);
                for (row, figure) in column.below(2).rows().zip(&side.figures) {
                    let style = self.look.tone(figure.tone);
                    text::right(&mut self.buffer, row, &figure.amount.to_string(), style);
                }
            }
        }
    }
}
