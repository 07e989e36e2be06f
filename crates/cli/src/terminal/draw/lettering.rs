//! Large letters: the logo, and digits.

use linefall_engine::Rgb;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::area::Cut;
use super::canvas::{Canvas, Dot};
use super::colours::{AMBER, TEAL, VIOLET, mix};
use super::look::Look;
use super::text;

/// The last line falls away from the word.
const LOGO: [&str; 6] = [
    "#    ### #   # ####  ####  ##  #    #   ",
    "#     #  ##  # #     #    #  # #    #   ",
    "#     #  # # # ###   ###  #### #    #   ",
    "#     #  #  ## #     #    #  # #    #   ",
    "#### ### #   # ####  #    #  # #### #   ",
    "                                    ####",
];
/// The dots of the logo that spell "line".
const LINE_WIDTH: usize = 20;

/// The rows of one large character, top first.
fn shape(character: char) -> Option<[&'static str; 6]> {
    Some(match character {
        '0' => ["###", "# #", "# #", "# #", "###", "   "],
        '1' => [" # ", "## ", " # ", " # ", "###", "   "],
        '2' => ["###", "  #", "###", "#  ", "###", "   "],
        '3' => ["###", "  #", " ##", "  #", "###", "   "],
        '4' => ["# #", "# #", "###", "  #", "  #", "   "],
        '5' => ["###", "#  ", "###", "  #", "###", "   "],
        '6' => ["###", "#  ", "###", "# #", "###", "   "],
        '7' => ["###", "  #", "  #", "  #", "  #", "   "],
        '8' => ["###", "# #", "###", "# #", "###", "   "],
        '9' => ["###", "# #", "###", "  #", "###", "   "],
        ':' => [" ", "#", " ", "#", " ", " "],
        '.' => [" ", " ", " ", " ", "#", " "],
        ',' => [" ", " ", " ", " ", "#", "#"],
        '/' => ["  #", "  #", " # ", "#  ", "#  ", "   "],
        '-' => ["   ", "   ", "###", "   ", "   ", "   "],
        _ => return None,
    })
}

/// A picture in which `#` is a dot, with its top row first.
pub struct Lettering {
    rows: Vec<String>,
}

impl Lettering {
    /// `number` in large characters, if they all have a shape.
    pub fn number(number: &str) -> Option<Self> {
        let shapes: Vec<_> = number.chars().map(shape).collect::<Option<_>>()?;
        let row = |y: usize| shapes.iter().map(|shape| shape[y]).collect::<Vec<_>>().join(" ");
        Some(Self { rows: (0..6).map(row).collect() })
    }

    pub fn size(&self, scale: u16) -> Size {
        Size::new(text::widest(&self.rows) * scale, (self.rows.len() as u16 * scale).div_ceil(2))
    }

    /// Draws it from the top left of `area`. `ink` gives the colour of each column and row.
    pub fn draw(
        &self,
        buffer: &mut Buffer,
        area: Rect,
        scale: u16,
        look: &Look,
        ink: impl Fn(usize, usize) -> Rgb,
    ) {
        let mut canvas = Canvas::new(look, self.size(scale), scale);
        for (y, row) in self.rows.iter().enumerate() {
            for (x, _) in row.match_indices('#') {
                let cell = canvas.cell(x as i32, (self.rows.len() - 1 - y) as i32);
                canvas.fill(cell, Dot::solid(ink(x, y)));
            }
        }
        canvas.show(buffer, area);
    }
}

/// Draws the logo in the middle of `area`, as large as fits, and returns its place.
pub fn logo(buffer: &mut Buffer, area: Rect, look: &Look) -> Rect {
    let logo = Lettering { rows: LOGO.map(String::from).into() };
    let fits = |&scale: &u16| {
        let size = logo.size(scale);
        size.width <= area.width && size.height <= area.height && !look.ascii
    };
    let Some(scale) = [2, 1].into_iter().find(fits) else {
        let name = "L I N E F A L L";
        let line = area.row(area.height / 2).middle(text::width(name));
        text::left(buffer, line, name, look.accent().bold());
        return line;
    };
    let area = area.middle(logo.size(scale).width);
    logo.draw(buffer, area, scale, look, |x, y| {
        if x < LINE_WIDTH { AMBER } else { mix(VIOLET, TEAL, y as f32 / 5.0) }
    });
    area
}

/// Draws a beat of the countdown on `field`, whose cells are `scale` columns wide.
pub fn countdown(buffer: &mut Buffer, field: Rect, beat: u8, scale: u16, look: &Look) {
    let area = field.below(field.height / 3);
    match Lettering::number(&beat.to_string()) {
        Some(digit) if scale > 1 => {
            // An even scale keeps each dot to whole characters.
            let scale = scale / 2 * 2;
            digit.draw(buffer, area.middle(digit.size(scale).width), scale, look, |_, _| AMBER);
        }
        _ => text::centre(buffer, area, &format!(" {beat} "), look.lit(AMBER)),
    }
}
