//! Charts, in block characters.

use linefall_app::view::{Chart, Tone};
use linefall_engine::Rgb;
use ratatui::layout::Rect;

use super::Sheet;
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::colours::{VIOLET, ink, mix};
use crate::terminal::draw::text;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The width of a value that stands apart, with its gap.
const SLOT: usize = 5;
/// The columns between two charts.
const GAP: u16 = 3;

impl Sheet<'_> {
    /// Draws `charts` side by side.
    pub(super) fn charts(&mut self, charts: &[&Chart]) {
        let plot_rows = if self.has_boxes() { 5 } else { 3 };
        let rows = |chart: &&Chart| match chart.bars.len() {
            0 => plot_rows + u16::from(!chart.marks.is_empty()),
            bars => bars as u16,
        };
        let mut rest = self.grow(1 + charts.iter().map(rows).max().unwrap_or(0));
        let width = ((rest.width + GAP) / charts.len() as u16).saturating_sub(GAP);
        for chart in charts {
            let area = rest.first(width);
            text::left(&mut self.buffer, area, &chart.title, self.look.tone(Tone::Plain));
            if chart.bars.is_empty() {
                self.line_chart(area.below(1), plot_rows, chart);
            } else {
                self.bar_chart(area.below(1), chart);
            }
            rest = rest.after(width + GAP);
        }
    }

    /// Bars lie on their sides, so that each has room for its caption.
    fn bar_chart(&mut self, area: Rect, chart: &Chart) {
        let captions = text::widest(&chart.bars);
        for (line, (caption, value)) in area.rows().zip(chart.bars.iter().zip(&chart.values)) {
            text::left(&mut self.buffer, line, caption, self.look.quiet());
            let track = line.after(captions + 1);
            let length = (f32::from(track.width) * value.clamp(0.0, 1.0)).ceil() as u16;
            text::fill(&mut self.buffer, track.first(length), '▆', self.look.tone(Tone::Good));
        }
    }

    /// A filled line, `rows` tall, with its scale to the left and its marks below.
    fn line_chart(&mut self, area: Rect, rows: u16, chart: &Chart) {
        let axis = area.first(text::widest([&chart.top, &chart.bottom]));
        text::right(&mut self.buffer, axis.row(0), &chart.top, self.look.quiet());
        text::right(&mut self.buffer, axis.row(rows - 1), &chart.bottom, self.look.quiet());
        let count = chart.values.len();
        if count == 0 {
            return;
        }

        let plot = area.after(axis.width + 1);
        // A few values stand apart, instead of being stretched to fill the width.
        let stand_apart = count * SLOT <= plot.width.into();
        let width = if stand_apart { count * SLOT } else { plot.width.into() };
        for x in 0..width {
            if stand_apart && x % SLOT == SLOT - 1 {
                continue;
            }
            let first = x * count / width;
            let end = ((x + 1) * count / width).max(first + 1);
            let mean = chart.values[first..end].iter().sum::<f32>() / (end - first) as f32;
            self.chart_column(plot.upper(rows).after(x as u16).first(1), mean, VIOLET);
        }

        let mut marks: Vec<_> = chart.marks.iter().collect();
        marks.sort_by_key(|mark| mark.index);
        // A mark that would touch the one before is left out.
        let mut free_from = 0;
        for mark in marks {
            let caption = format!("▴{}", mark.label);
            let middle = ((2 * mark.index + 1) * width / (2 * count)) as u16;
            let x = middle.min(plot.width.saturating_sub(text::width(&caption)));
            if x >= free_from {
                text::left(&mut self.buffer, plot.row(rows).after(x), &caption, self.look.quiet());
                free_from = x + text::width(&caption) + 1;
            }
        }
    }

    /// Fills `column` from its foot, to a `height` from 0 to 1.
    pub(super) fn chart_column(&mut self, column: Rect, height: f32, colour: Rgb) {
        let rows = column.height;
        let eighths = ((height * f32::from(8 * rows)).round() as u16).max(1);
        for (up, cell) in (0..).zip(column.rows().rev()) {
            let symbol = EIGHTHS[usize::from(eighths.saturating_sub(8 * up).min(8))];
            // The fill fades toward the axis, so that its top edge is what strikes the eye.
            let depth = f32::from(rows - 1 - up) / f32::from(rows);
            let fade = if self.look.true_colour { 0.6 * depth } else { 0.0 };
            let colour = mix(colour, self.look.palette.field, fade);
            text::fill(&mut self.buffer, cell, symbol, ink(colour));
        }
    }
}
