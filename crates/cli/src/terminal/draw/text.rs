//! Putting words in a buffer. Everything here is clipped, and drops control characters.

use linefall_app::view::KeyHint;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::look::{AMBER, Look, fg};

/// How many columns `text` takes.
pub fn width(text: &str) -> u16 {
    Span::raw(text).width().min(10_000) as u16
}

pub fn wrap(text: &str, columns: u16) -> Vec<String> {
    let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
    textwrap::wrap(&text, usize::from(columns.max(1))).into_iter().map(Into::into).collect()
}

/// As many whole clauses of `text` as fit in `columns`, or all of it if not even one does.
pub fn clauses(text: &str, columns: u16) -> String {
    let ends = [". ", ", ", ": "].into_iter().flat_map(|end| text.match_indices(end));
    match ends.map(|(at, _)| at).filter(|&at| width(&text[..at]) < columns).max() {
        Some(at) if width(text) > columns => format!("{}.", &text[..at]),
        _ => text.into(),
    }
}

/// One row of `area`, or nothing if it has not so many.
pub fn row(area: Rect, index: u16) -> Rect {
    Rect { y: area.y.saturating_add(index), height: (index < area.height).into(), ..area }
}

/// What is left of `area` after its first `columns`.
pub fn after(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// Writes from the left of `area`, with an ellipsis if it must, and returns the rest of `area`.
pub fn left(buffer: &mut Buffer, area: Rect, text: &str, style: Style) -> Rect {
    let shown = area.intersection(buffer.area);
    if !shown.is_empty() {
        let cut = width(text) > shown.width;
        let room = shown.width - u16::from(cut);
        let (end, _) = buffer.set_stringn(shown.x, shown.y, text, room.into(), style);
        if cut {
            buffer[(end, shown.y)].set_char('…').set_style(style);
        }
    }
    after(area, width(text))
}

pub fn right(buffer: &mut Buffer, area: Rect, text: &str, style: Style) {
    left(buffer, after(area, area.width.saturating_sub(width(text))), text, style);
}

pub fn centre(buffer: &mut Buffer, area: Rect, text: &str, style: Style) {
    left(buffer, after(area, area.width.saturating_sub(width(text)) / 2), text, style);
}

pub fn fill(buffer: &mut Buffer, area: Rect, symbol: char, style: Style) {
    for position in area.intersection(buffer.area).positions() {
        buffer[position].set_char(symbol).set_style(style);
    }
}

pub fn hint(key: &str, does: &str) -> KeyHint {
    KeyHint { key: key.into(), does: does.into(), down: false }
}

/// The columns that `hints` take on one line.
pub fn hints_width(hints: &[KeyHint]) -> u16 {
    let each = hints.iter().map(|hint| width(&hint.key) + width(&hint.does) + 3);
    each.sum::<u16>().saturating_sub(2)
}

/// Writes `hints` on one line, from the left.
pub fn hints(buffer: &mut Buffer, mut area: Rect, hints: &[KeyHint], look: &Look) {
    for hint in hints {
        let key = if hint.down { look.lit(AMBER) } else { Style::new().bold() };
        area = after(left(buffer, area, &hint.key, key), 1);
        area = after(left(buffer, area, &hint.does, fg(look.quiet)), 2);
    }
}

/// Replaces every character that is not ASCII with the nearest that is.
pub fn to_ascii(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let plain = match cell.symbol().chars().next().unwrap_or_default() {
            '←' | '‹' | '◂' | '≤' => '<',
            '→' | '›' | '▸' | '≥' => '>',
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
            '…' | '▃' => '.',
            '●' | '•' | '★' | '◆' | '✓' => '*',
            '×' => 'x',
            '≈' => '~',
            '\u{a0}' => ' ',
            _ => '?',
        };
        cell.set_char(plain);
    }
}
