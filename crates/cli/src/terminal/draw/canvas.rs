//! A grid of dots, each one column wide and half a row tall, and so about square.

use linefall_engine::Rgb;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};

use super::colours::colour;
use super::look::Look;

/// A character in a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    pub colour: Rgb,
}

#[derive(Clone, Copy, Default)]
pub struct Dot {
    /// `None` lets the paper show.
    pub colour: Option<Rgb>,
    /// Whether it is part of a block, and so still shows without colour.
    pub solid: bool,
    /// Shown if the other dot of its cell has the same.
    pub glyph: Option<Glyph>,
}

impl Dot {
    pub fn solid(colour: Rgb) -> Self {
        Self { colour: Some(colour), solid: true, glyph: None }
    }

    /// The same dot, with a character on it.
    pub fn marked(self, symbol: char, colour: Rgb) -> Self {
        Self { glyph: Some(Glyph { symbol, colour }), ..self }
    }
}

/// A rectangle of dots.
#[derive(Clone, Copy)]
pub struct Patch {
    pub left: i32,
    pub bottom: i32,
    pub width: i32,
    pub height: i32,
}

/// Dots count from the bottom left, as a field's cells do.
pub struct Canvas<'a> {
    pub look: &'a Look,
    size: Size,
    dots: Vec<Dot>,
    /// The dots along one side of a field's cell.
    pub scale: i32,
    /// The dots that lie to the left of cell (0, 0), and as many below it.
    pub margin: i32,
}

impl<'a> Canvas<'a> {
    /// A clear canvas that covers `size` characters.
    pub fn new(look: &'a Look, size: Size, scale: u16) -> Self {
        let count = usize::from(size.width) * usize::from(size.height) * 2;
        Self { look, size, dots: vec![Dot::default(); count], scale: scale.into(), margin: 0 }
    }

    /// The characters that `columns` by `rows` cells cover.
    pub fn size_of(columns: u8, rows: u8, scale: u16) -> Size {
        Size::new(u16::from(columns) * scale, (u16::from(rows) * scale).div_ceil(2))
    }

    /// All its dots.
    pub fn whole(&self) -> Patch {
        Patch {
            left: -self.margin,
            bottom: -self.margin,
            width: self.size.width.into(),
            height: 2 * i32::from(self.size.height),
        }
    }

    /// The dots of one cell.
    pub fn cell(&self, x: impl Into<i32>, y: impl Into<i32>) -> Patch {
        let scale = self.scale;
        Patch { left: x.into() * scale, bottom: y.into() * scale, width: scale, height: scale }
    }

    /// The dot at this place, if the canvas reaches it.
    pub fn dot(&mut self, x: i32, y: i32) -> Option<&mut Dot> {
        let x = u16::try_from(x + self.margin).ok().filter(|&x| x < self.size.width)?;
        let y = usize::try_from(y + self.margin).ok()?;
        self.dots.get_mut(y * usize::from(self.size.width) + usize::from(x))
    }

    /// Replaces each dot of `patch` with what `brush` makes of it and of its place in the patch.
    pub fn paint(&mut self, patch: Patch, brush: impl Fn(Dot, i32, i32) -> Dot) {
        for y in 0..patch.height {
            for x in 0..patch.width {
                if let Some(dot) = self.dot(patch.left + x, patch.bottom + y) {
                    *dot = brush(*dot, x, y);
                }
            }
        }
    }

    pub fn fill(&mut self, patch: Patch, dot: Dot) {
        self.paint(patch, |_, _, _| dot);
    }

    /// Writes `words` from dot (`left`, `y`). They pass behind blocks, and so hide none.
    pub fn write(&mut self, left: i32, y: i32, words: &str, colour: Rgb) {
        // The lower dot of the character.
        let bottom = y - (y + self.margin).rem_euclid(2);
        for (left, symbol) in (left..).zip(words.chars()) {
            let character = Patch { left, bottom, width: 1, height: 2 };
            self.paint(
                character,
                |dot, _, _| if dot.solid { dot } else { dot.marked(symbol, colour) },
            );
        }
    }

    /// Puts the canvas in `buffer`, with its top left corner at that of `area`.
    pub fn show(&self, buffer: &mut Buffer, area: Rect) {
        let width = usize::from(self.size.width);
        let whole = Rect::from((area.as_position(), self.size));
        for at in whole.intersection(area).intersection(buffer.area).positions() {
            let rows_from_floor = usize::from(whole.bottom() - 1 - at.y);
            let index = 2 * rows_from_floor * width + usize::from(at.x - whole.x);
            let lower = self.dots[index];
            let upper = self.dots[index + width];
            if self.look.spells_squares() {
                spell(&mut buffer[at], upper, lower);
            } else {
                shade(&mut buffer[at], upper, lower);
            }
        }
    }
}

/// A block character in the colour of `dot`.
fn block(symbol: char, dot: Dot) -> Option<Glyph> {
    dot.colour.map(|colour| Glyph { symbol, colour })
}

/// Shows two dots by their colours.
fn shade(cell: &mut Cell, upper: Dot, lower: Dot) {
    if upper.glyph.is_some() && upper.glyph == lower.glyph {
        put(cell, upper.glyph, lower.colour);
    } else if upper.colour == lower.colour {
        put(cell, None, lower.colour);
    } else if upper.colour.is_some() {
        put(cell, block('▀', upper), lower.colour);
    } else {
        put(cell, block('▄', lower), None);
    }
}

/// Shows two dots by a character that can be read without its colours.
fn spell(cell: &mut Cell, upper: Dot, lower: Dot) {
    match (upper.solid, lower.solid) {
        (true, true) => put(cell, upper.glyph.or(block('█', upper)), upper.colour),
        (true, false) => put(cell, block('▀', upper), lower.colour),
        (false, true) => put(cell, block('▄', lower), upper.colour),
        (false, false) => put(cell, upper.glyph.or(lower.glyph), lower.colour),
    }
}

fn put(cell: &mut Cell, glyph: Option<Glyph>, ground: Option<Rgb>) {
    if let Some(ground) = ground {
        cell.reset();
        cell.set_bg(colour(ground));
    }
    if let Some(glyph) = glyph {
        cell.set_char(glyph.symbol).set_fg(colour(glyph.colour));
    }
}
