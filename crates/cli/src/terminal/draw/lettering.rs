//! Large letters: the game's mark, and the digits of the countdown.

use linefall_app::view::Skin;
use linefall_engine::Rgb;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::canvas::{Canvas, Dot};
use super::look::{AMBER, Look, TEAL, VIOLET, colour, fg, mix};
use super::text;

/// The last line falls away from the word.
const MARK: [&str; 6] = [
    "#    ### #   # ####  ####  ##  #    #   ",
    "#     #  ##  # #     #    #  # #    #   ",
    "#     #  # # # ###   ###  #### #    #   ",
    "#     #  #  ## #     #    #  # #    #   ",
    "#### ### #   # ####  #    #  # #### #   ",
    "                                    ####",
];

const DIGITS: [[&str; 5]; 3] = [
    [" # ", "## ", " # ", " # ", "###"],
    ["###", "  #", "###", "#  ", "###"],
    ["###", "  #", " ##", "  #", "###"],
];

/// Draws the mark in the middle of `area`: large if it has three rows and the width.
pub fn mark(buffer: &mut Buffer, area: Rect, look: &Look) {
    let width = MARK[0].len() as u16;
    if look.ascii || area.height < 3 || area.width < width {
        let line = text::row(area, area.height / 2);
        return text::centre(buffer, line, "L I N E F A L L", fg(look.accent).bold());
    }
    let scale = if area.height >= 6 && area.width >= 2 * width { 2 } else { 1 };
    letters(buffer, area, &MARK, scale, look, |x, y| match x {
        ..20 => AMBER,
        _ => mix(VIOLET, TEAL, y as f32 / 5.0),
    });
}

/// Draws `words` across `field`: a digit of the countdown large, and anything else on a band.
pub fn banner(buffer: &mut Buffer, field: Rect, words: &str, scale: u16, look: &Look) {
    let top = field.y + field.height / 3;
    let digit = words.parse().ok().and_then(|digit: usize| DIGITS.get(digit.checked_sub(1)?));
    if let Some(digit) = digit.filter(|_| scale > 1) {
        return letters(buffer, Rect { y: top, ..field }, digit, scale / 2 * 2, look, |_, _| AMBER);
    }
    let lines = text::wrap(words, field.width.saturating_sub(2));
    let band = Rect { y: top, height: lines.len() as u16 + 2, ..field };
    let style = look.page().patch(fg(look.accent)).bg(colour(look.paper.unwrap_or(look.well)));
    text::fill(buffer, band, ' ', style);
    for (index, line) in (1..).zip(&lines) {
        text::centre(buffer, text::row(band, index), line, style.bold());
    }
}

fn letters(
    buffer: &mut Buffer,
    area: Rect,
    rows: &[&str],
    scale: u16,
    look: &Look,
    ink: impl Fn(i32, i32) -> Rgb,
) {
    let size = Size::new(rows[0].len() as u16 * scale, (rows.len() as u16 * scale).div_ceil(2));
    let mut canvas = Canvas::new(look, size, scale, Skin::Flat);
    let scale = canvas.scale;
    for (y, row) in (0..).zip(rows) {
        for (x, _) in (0..).zip(row.bytes()).filter(|&(_, byte)| byte == b'#') {
            let at = (x * scale, (rows.len() as i32 - 1 - y) * scale);
            canvas.each(at, (scale, scale), |dot, _, _| *dot = Dot::solid(ink(x, y)));
        }
    }
    canvas.show(buffer, text::after(area, area.width.saturating_sub(size.width) / 2));
}
