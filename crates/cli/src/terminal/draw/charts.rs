//! Charts, in block characters.

use linefall_app::view::{Block, Chart};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::look::{VIOLET, fg, mix};
use super::sheet::Sheet;
use super::text;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The width of a column that stands apart, with its gap.
const SLOT: usize = 5;

impl Sheet<'_> {
    /// Draws the charts among `blocks` side by side.
    pub fn charts(&mut self, blocks: &[Block]) {
        let charts: Vec<&Chart> = blocks
            .iter()
            .filter_map(|block| if let Block::Chart(chart) = block { Some(chart) } else { None })
            .collect();
        let rows = if self.boxed { 5 } else { 3 };
        let height = |chart: &&Chart| match chart.bars.len() {
            0 => rows + u16::from(!chart.marks.is_empty()),
            bars => bars as u16,
        };
        let mut rest = self.grow(1 + charts.iter().map(height).max().unwrap_or_default());
        let width = ((rest.width + 3) / charts.len() as u16).saturating_sub(3);
        for chart in charts {
            let area = Rect { width, ..rest };
            text::left(&mut self.buffer, area, &chart.title, Style::new());
            match chart.bars.is_empty() {
                true => {
                    self.columns(area, area.height - 1 - u16::from(!chart.marks.is_empty()), chart)
                }
                false => self.bars(area, chart),
            }
            rest = text::after(rest, width + 3);
        }
    }

    /// Bars lie on their sides, so that each has room for its caption.
    fn bars(&mut self, area: Rect, chart: &Chart) {
        let captions = chart.bars.iter().map(|caption| text::width(caption)).max();
        for (index, (caption, value)) in (1..).zip(chart.bars.iter().zip(&chart.values)) {
            let line = text::row(area, index);
            text::left(&mut self.buffer, line, caption, fg(self.look.quiet));
            let track = text::after(line, captions.unwrap_or_default() + 1);
            let width = (f32::from(track.width) * value.clamp(0.0, 1.0)).ceil() as u16;
            text::fill(&mut self.buffer, Rect { width, ..track }, '▆', fg(self.look.good));
        }
    }

    fn columns(&mut self, area: Rect, rows: u16, chart: &Chart) {
        let (buffer, quiet) = (&mut self.buffer, fg(self.look.quiet));
        let [low, high] = &chart.scale;
        let axis = Rect { width: text::width(low).max(text::width(high)).min(area.width), ..area };
        text::right(buffer, text::row(axis, 1), high, quiet);
        text::right(buffer, text::row(axis, rows), low, quiet);

        let plot = text::after(area, axis.width + 1);
        let (count, width) = (chart.values.len(), usize::from(plot.width));
        if count == 0 {
            return;
        }
        // A few values stand apart, instead of being stretched to fill the width.
        let slot = if count * SLOT <= width { SLOT } else { 0 };
        let width = if slot > 0 { slot * count } else { width };
        for x in (0..width).filter(|x| slot == 0 || x % slot != slot - 1) {
            let first = x * count / width;
            let values = &chart.values[first..((x + 1) * count / width).max(first + 1)];
            let height = values.iter().sum::<f32>() / values.len() as f32;
            let eighths = ((height * f32::from(8 * rows)).round() as u16).max(1);
            for up in 0..rows {
                let cell = Rect { width: 1, ..text::row(text::after(plot, x as u16), rows - up) };
                let symbol = EIGHTHS[usize::from(eighths.saturating_sub(8 * up).min(8))];
                // The fill fades toward the axis, so that its top edge is what strikes the eye.
                let depth = f32::from(rows - 1 - up) / f32::from(rows);
                let fade = if self.look.fine { 0.6 * depth } else { 0.0 };
                text::fill(buffer, cell, symbol, fg(mix(VIOLET, self.look.well, fade)));
            }
        }

        let marks = chart.marks.iter().map(|(place, label)| (*place, format!("▴{label}")));
        let mut marks: Vec<_> = marks.collect();
        marks.sort();
        let mut free = 0;
        for (place, caption) in marks {
            let x = ((2 * place + 1) * width / (2 * count)) as u16;
            let x = x.min(plot.width.saturating_sub(text::width(&caption)));
            if x >= free {
                text::left(buffer, text::after(text::row(plot, rows + 1), x), &caption, quiet);
                free = x + text::width(&caption) + 1;
            }
        }
    }
}
