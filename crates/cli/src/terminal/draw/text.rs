//! Putting words in a buffer. Everything here is clipped, and drops control characters.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Widget};

use super::area::Cut;

/// Wider than any window, and small enough that a few widths can be added.
const WIDEST: usize = 2000;

/// How many columns `text` takes.
pub fn width(text: &str) -> u16 {
    Span::raw(text).width().min(WIDEST) as u16
}

/// How many columns the widest of `texts` takes.
pub fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> u16 {
    texts.into_iter().map(|text| width(text.as_ref())).max().unwrap_or(0)
}

pub fn wrap(text: &str, columns: u16) -> Vec<String> {
    let text = text.replace(|it: char| it.is_control() && it != '\n', " ");
    textwrap::wrap(&text, usize::from(columns.max(1))).into_iter().map(String::from).collect()
}

/// Writes from the left of `area`, with an ellipsis if it must, and returns the rest of `area`.
pub fn left(buffer: &mut Buffer, area: Rect, text: &str, style: Style) -> Rect {
    let shown = area.intersection(buffer.area);
    if !shown.is_empty() {
        let is_cut = width(text) > shown.width;
        let room = if is_cut { shown.width - 1 } else { shown.width };
        let (end, _) = buffer.set_stringn(shown.x, shown.y, text, room.into(), style);
        if is_cut {
            buffer[(end, shown.y)].set_char('…').set_style(style);
        }
    }
    area.after(width(text))
}

/// Writes up to the right of `area`, and returns the rest of `area`.
pub fn right(buffer: &mut Buffer, area: Rect, text: &str, style: Style) -> Rect {
    let rest = area.width.saturating_sub(width(text));
    left(buffer, area.after(rest), text, style);
    area.first(rest)
}

pub fn centre(buffer: &mut Buffer, area: Rect, text: &str, style: Style) {
    left(buffer, area.middle(width(text)), text, style);
}

pub fn fill(buffer: &mut Buffer, area: Rect, symbol: char, style: Style) {
    for position in area.intersection(buffer.area).positions() {
        buffer[position].set_char(symbol).set_style(style);
    }
}

/// Draws a line around the inside of `area`.
pub fn outline(buffer: &mut Buffer, area: Rect, style: Style) {
    Block::bordered().border_type(BorderType::Rounded).border_style(style).render(area, buffer);
}

/// Replaces every character that is not ASCII with the nearest that is.
pub fn to_ascii(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let plain = match cell.symbol().chars().next().unwrap_or_default() {
            '←' | '‹' | '◂' | '«' | '≤' => '<',
            '→' | '›' | '▸' | '»' | '≥' => '>',
            '↑' | '▲' | '▴' => '^',
            '↓' | '▼' | '▾' => 'v',
            '─' | '–' | '—' | '−' | '▔' | '·' => '-',
            '━' | '▅' | '▆' => '=',
            '│' | '┃' | '▕' | '▏' => '|',
            '╭' | '╮' | '╰' | '╯' | '±' => '+',
            '█' | '▇' | '▓' | '▐' | '▌' => '#',
            '▒' => '%',
            '░' => ':',
            '▀' | '“' | '”' => '"',
            '‘' | '’' => '\'',
            '▄' | '○' | '°' => 'o',
            '▁' | '▂' => '_',
            '…' | '▃' | '☆' => '.',
            '●' | '•' | '★' | '◆' | '✓' => '*',
            '×' => 'x',
            '≈' => '~',
            '\u{a0}' => ' ',
            _ => '?',
        };
        cell.set_char(plain);
    }
}
