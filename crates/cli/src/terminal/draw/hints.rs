//! Keys, each followed by what it does.

use linefall_app::view::{Control, KeyHint};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::area::Cut;
use super::colours::AMBER;
use super::look::Look;
use super::text;

/// The columns between two hints.
const GAP: u16 = 2;

#[derive(Clone)]
pub struct Hint {
    pub key: String,
    pub does: String,
    /// Whether the key is down, in a replay.
    pub down: bool,
}

impl Hint {
    pub fn new(key: &str, does: &str) -> Self {
        Self { key: key.into(), does: does.into(), down: false }
    }

    /// The shortcut of `control`, if it has one.
    pub fn of_control(control: &Control) -> Option<Self> {
        Some(Self::new(&control.shortcut.as_ref()?.label, &control.label))
    }

    pub fn of_keys(keys: &[KeyHint]) -> Vec<Self> {
        keys.iter()
            .map(|hint| Self { down: hint.down, ..Self::new(&hint.key, hint.does) })
            .collect()
    }

    pub fn width(&self) -> u16 {
        text::width(&self.key) + 1 + text::width(&self.does)
    }

    /// Writes it from the left of `area`, and returns the rest of `area`.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, look: &Look) -> Rect {
        let style = if self.down { look.lit(AMBER) } else { Style::new().bold() };
        let rest = text::left(buffer, area, &self.key, style);
        text::left(buffer, rest.after(1), &self.does, look.quiet())
    }
}

/// The columns that `hints` take on one line.
pub fn width(hints: &[Hint]) -> u16 {
    hints.iter().map(|hint| hint.width() + GAP).sum::<u16>().saturating_sub(GAP)
}

/// Writes `hints` on one line, from the left.
pub fn line(buffer: &mut Buffer, mut area: Rect, hints: &[Hint], look: &Look) {
    for hint in hints {
        area = hint.draw(buffer, area, look).after(GAP);
    }
}

/// Writes `hints` one above another at the foot of `area`, lined up if there is room.
pub fn column(buffer: &mut Buffer, area: Rect, hints: &[Hint], look: &Look) {
    let keys = text::widest(hints.iter().map(|hint| &hint.key));
    let meanings = text::widest(hints.iter().map(|hint| &hint.does));
    let keys = keys.min(area.width.saturating_sub(meanings + 1));
    let first = area.height.saturating_sub(hints.len() as u16);
    for (index, hint) in (first..).zip(hints) {
        let indent = keys.saturating_sub(text::width(&hint.key));
        hint.draw(buffer, area.row(index).after(indent), look);
    }
}
