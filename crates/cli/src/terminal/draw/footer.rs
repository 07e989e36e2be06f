//! The lines at the foot of the window: warnings, messages, help and keys.

use linefall_app::view::{KeyHint, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};

use super::look::Look;
use super::text;

/// Lines in the order of their importance, so that the last are left out first.
pub struct Footer {
    width: u16,
    lines: Vec<Line>,
}

enum Line {
    Words(String, Tone),
    Keys(Vec<KeyHint>),
}

impl Footer {
    pub fn new(width: u16) -> Self {
        Self { width, lines: Vec::new() }
    }

    pub fn height(&self) -> u16 {
        self.lines.len() as u16
    }

    pub fn say(&mut self, words: Option<&str>, tone: Tone) {
        let lines =
            words.filter(|words| !words.is_empty()).map(|words| text::wrap(words, self.width));
        self.lines.extend(lines.into_iter().flatten().map(|line| Line::Words(line, tone)));
    }

    /// Adds `keys` on as few lines as they need, and about as many on each.
    pub fn keys(&mut self, keys: &[KeyHint]) {
        let fits =
            |&count: &usize| keys.chunks(count).all(|it| text::hints_width(it) <= self.width);
        let mut counts = (1..=keys.len()).map(|lines| keys.len().div_ceil(lines));
        let lines = keys.chunks(counts.find(fits).unwrap_or(1));
        self.lines.extend(lines.map(|line| Line::Keys(line.to_vec())));
    }

    /// Draws as many lines as `area` holds, at its foot.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, look: &Look) {
        for (index, line) in (area.height.saturating_sub(self.height())..).zip(&self.lines) {
            let row = text::row(area, index);
            match line {
                Line::Words(words, tone) => text::centre(buffer, row, words, look.tone(*tone)),
                Line::Keys(keys) => {
                    let margin = row.width.saturating_sub(text::hints_width(keys)) / 2;
                    text::hints(buffer, row.inner(Margin::new(margin, 0)), keys, look);
                }
            }
        }
    }
}
