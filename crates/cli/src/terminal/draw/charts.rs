//! Charts, as columns of block characters.

use linefall_app::view::{Block, Chart};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::look::{VIOLET, fg};
use super::sheet::Sheet;
use super::text;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

impl Sheet<'_> {
    /// Draws the charts among `blocks` side by side.
    pub fn charts(&mut self, blocks: &[Block]) {
        let charts: Vec<&Chart> = blocks
            .iter()
            .filter_map(|block| if let Block::Chart(chart) = block { Some(chart) } else { None })
            .collect();
        let captioned = charts.iter().any(|chart| chart.bars.len() + chart.marks.len() > 0);
        let rows = if self.roomy { 5 } else { 3 };
        let mut rest = self.grow(1 + rows + u16::from(captioned));
        let width = ((rest.width + 3) / charts.len() as u16).saturating_sub(3);
        for chart in charts {
            self.chart(Rect { width, ..rest }, rows, chart);
            rest = text::after(rest, width + 3);
        }
    }

    fn chart(&mut self, area: Rect, rows: u16, chart: &Chart) {
        let (buffer, quiet) = (&mut self.buffer, fg(self.look.quiet));
        text::left(buffer, area, &chart.title, Style::new());
        let [low, high] = &chart.scale;
        let axis = Rect { width: text::width(low).max(text::width(high)).min(area.width), ..area };
        text::right(buffer, text::row(axis, 1), high, quiet);
        text::right(buffer, text::row(axis, rows), low, quiet);

        let plot = text::after(area, axis.width + 1);
        let (count, width) = (chart.values.len(), usize::from(plot.width));
        if count == 0 {
            return;
        }
        // Bars have one width, and a gap between them if there is room.
        let slot = if chart.bars.is_empty() { 0 } else { (width / count).min(12) };
        let width = if slot > 0 { slot * count } else { width };
        for x in (0..width).filter(|x| slot < 2 || x % slot != slot - 1) {
            let first = x * count / width;
            let values = &chart.values[first..((x + 1) * count / width).max(first + 1)];
            let height = values.iter().sum::<f32>() / values.len() as f32;
            let eighths = ((height * f32::from(8 * rows)).round() as u16).max(1);
            let tint = match chart.bars.is_empty() {
                _ if height <= 0.0 => self.look.line,
                true => VIOLET,
                false => self.look.good,
            };
            for up in 0..rows {
                let cell = Rect { width: 1, ..text::row(text::after(plot, x as u16), rows - up) };
                let symbol = EIGHTHS[usize::from(eighths.saturating_sub(8 * up).min(8))];
                text::fill(buffer, cell, symbol, fg(tint));
            }
        }

        let marks = chart.marks.iter().map(|(place, label)| (*place, format!("▴{label}")));
        let mut free = 0;
        for (place, caption) in chart.bars.iter().cloned().enumerate().chain(marks) {
            let x = (place * width / count) as u16;
            let x = x.min(plot.width.saturating_sub(text::width(&caption)));
            if x >= free {
                text::left(buffer, text::after(text::row(plot, rows + 1), x), &caption, quiet);
                free = x + text::width(&caption) + 1;
            }
        }
    }
}
