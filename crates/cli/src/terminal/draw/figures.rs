//! A figure on one line.

use linefall_app::view::{Figure, Rank, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::area::Cut;
use super::look::Look;
use super::text;

/// The style of a figure's amount.
pub fn style(figure: &Figure, look: &Look) -> Style {
    match (figure.tone, figure.rank) {
        (Tone::Plain, Rank::Main) => look.tone(Tone::Strong),
        (Tone::Plain, Rank::Expert) => Style::new(),
        (tone, _) => look.tone(tone).bold(),
    }
}

/// The columns that [`line`] needs.
pub fn width(figure: &Figure) -> u16 {
    text::width(figure.stat.label()) + 2 + text::width(&figure.amount.to_string())
}

/// Writes the label at the left of `area`, and the amount at the right.
pub fn line(buffer: &mut Buffer, area: Rect, figure: &Figure, look: &Look) {
    let rest = text::right(buffer, area, &figure.amount.to_string(), style(figure, look));
    text::left(buffer, rest.first(rest.width.saturating_sub(1)), figure.stat.label(), look.quiet());
}
