//! The lines at the foot of the window: warnings, messages, help and keys.

use linefall_app::view::Tone;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::area::Cut;
use super::hints::{self, Hint};
use super::look::Look;
use super::text;

/// Lines in the order of their importance, so that the last are left out first.
pub struct Footer {
    width: u16,
    lines: Vec<Line>,
}

enum Line {
    Words(String, Tone),
    Keys(Vec<Hint>),
}

impl Footer {
    /// Starts with the view's `warning`, which matters most.
    pub fn new(width: u16, warning: Option<&str>) -> Self {
        let mut footer = Self { width, lines: Vec::new() };
        footer.say(warning.unwrap_or_default(), Tone::Bad);
        footer
    }

    pub fn height(&self) -> u16 {
        self.lines.len() as u16
    }

    /// Adds `words`, if there are any.
    pub fn say(&mut self, words: &str, tone: Tone) {
        if !words.is_empty() {
            for line in text::wrap(words, self.width) {
                self.lines.push(Line::Words(line, tone));
            }
        }
    }

    /// Drops the lines past `height`. Words that are cut short end in an ellipsis.
    pub fn cut_to(&mut self, height: u16) {
        let dropped = self.lines.split_off(self.lines.len().min(height.into()));
        if let (Some(Line::Words(last, _)), Some(Line::Words(next, _))) =
            (self.lines.last_mut(), dropped.first())
        {
            *last = format!("{last} {next}");
        }
    }

    /// Adds `keys` on one line, even if they are then cut short.
    pub fn line_of_keys(&mut self, keys: Vec<Hint>) {
        self.lines.push(Line::Keys(keys));
    }

    /// Adds `keys` on as few lines as they need, and about as many on each.
    pub fn keys(&mut self, keys: &[Hint]) {
        for lines in 1..=keys.len() {
            let each = keys.len().div_ceil(lines);
            if each == 1 || keys.chunks(each).all(|line| hints::width(line) <= self.width) {
                self.lines.extend(keys.chunks(each).map(|line| Line::Keys(line.to_vec())));
                return;
            }
        }
    }

    /// Draws as many lines as `area` holds at its foot, and returns the rows above them.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, look: &Look) -> Rect {
        let spare = area.height.saturating_sub(self.height());
        for (index, line) in (spare..).zip(&self.lines) {
            let row = area.row(index);
            text::fill(buffer, row, ' ', look.paper());
            match line {
                Line::Words(words, tone) => text::centre(buffer, row, words, look.tone(*tone)),
                Line::Keys(keys) => hints::line(buffer, row.middle(hints::width(keys)), keys, look),
            }
        }
        area.upper(spare)
    }
}
