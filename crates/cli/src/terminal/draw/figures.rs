//! A figure on one line.

use linefall_app::view::{Amount, Figure, Rank, Tone};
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

/// The columns of a meter's bar.
const BAR: u8 = 8;

/// A figure's amount, with a bar for a meter.
pub fn amount(figure: &Figure) -> String {
    let Amount::Meter { value, most } = figure.amount else { return figure.amount.to_string() };
    let full = usize::from(value.min(most)) * usize::from(BAR) / usize::from(most.max(1));
    format!("{}{} {value:2}", "█".repeat(full), "·".repeat(usize::from(BAR) - full))
}

/// The columns that [`line`] needs.
pub fn width(figure: &Figure) -> u16 {
    text::width(figure.stat.label()) + 2 + text::width(&amount(figure))
}

/// Writes the label at the left of `area`, and the amount at the right.
pub fn line(buffer: &mut Buffer, area: Rect, figure: &Figure, look: &Look) {
    let rest = text::right(buffer, area, &amount(figure), style(figure, look));
    text::left(buffer, rest.first(rest.width.saturating_sub(1)), figure.stat.label(), look.quiet());
}
