//! A grid of dots, each one column wide and half a row tall, and so about square.

use std::collections::HashMap;

use linefall_app::view::{Picture, Role, Skin, Square};
use linefall_engine::Rgb;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};

use super::look::{AMBER, BLACK, Look, RED, TEAL, WHITE, colour, contrast, mix};

/// The left, middle and right characters of a square that carries each pattern.
const PATTERNS: [[char; 3]; 7] =
    [['='; 3], ['/'; 3], ['\\'; 3], ['o'; 3], ['+'; 3], ['^'; 3], ['x'; 3]];

#[derive(Clone, Copy, Default)]
pub struct Dot {
    /// `None` lets the page show.
    pub colour: Option<Rgb>,
    /// Whether it is part of a block, and so still shows without colour.
    pub solid: bool,
    /// A character and its colour, shown if the other dot of its cell has the same.
    pub glyph: Option<(char, Rgb)>,
}

impl Dot {
    pub fn solid(colour: Rgb) -> Self {
        Self { colour: Some(colour), solid: true, glyph: None }
    }
}

/// Dots count from the bottom left, as a board's squares do.
pub struct Canvas<'a> {
    look: &'a Look,
    size: Size,
    dots: Vec<Dot>,
    /// The dots along one side of a square.
    pub scale: i32,
    /// The dot at the bottom left of square (0, 0).
    pub origin: (i32, i32),
    pub skin: Skin,
}

impl<'a> Canvas<'a> {
    /// A clear canvas that covers `size` characters.
    pub fn new(look: &'a Look, size: Size, scale: u16, skin: Skin) -> Self {
        let dots = vec![Dot::default(); usize::from(size.width) * usize::from(size.height) * 2];
        Self { look, size, dots, scale: scale.into(), origin: (0, 0), skin }
    }

    /// The dot at this distance from the origin, if the canvas reaches it.
    pub fn dot(&mut self, x: i32, y: i32) -> Option<&mut Dot> {
        let x = u16::try_from(x + self.origin.0).ok().filter(|&x| x < self.size.width)?;
        let y = usize::try_from(y + self.origin.1).ok()?;
        self.dots.get_mut(y * usize::from(self.size.width) + usize::from(x))
    }

    /// Calls `paint` for each dot of a rectangle, with its place within the rectangle.
    pub fn each(&mut self, at: (i32, i32), size: (i32, i32), paint: impl Fn(&mut Dot, i32, i32)) {
        for y in 0..size.1 {
            for x in 0..size.0 {
                if let Some(dot) = self.dot(at.0 + x, at.1 + y) {
                    paint(dot, x, y);
                }
            }
        }
    }

    /// Draws `squares`, `drop` dots below their rows.
    pub fn squares(&mut self, squares: &[Square], drop: i32) {
        let (look, skin, scale) = (self.look, self.skin, self.scale);
        let colours: HashMap<_, _> = squares.iter().map(|it| ((it.x, it.y), it.colour)).collect();
        for square in squares {
            let joined = colours.get(&(square.x, square.y.wrapping_sub(1))) == Some(&square.colour);
            let at = (i32::from(square.x) * scale, i32::from(square.y) * scale - drop);
            self.each(at, (scale, scale), |dot, x, y| {
                *dot = Tile { look, skin, scale, square, joined }.over(*dot, x, y);
            });
        }
    }

    /// Puts the canvas in `buffer`, with its top left corner at that of `area`.
    pub fn show(&self, buffer: &mut Buffer, area: Rect) {
        let width = usize::from(self.size.width);
        let whole = Rect::from((area.as_position(), self.size));
        for at in whole.intersection(area).intersection(buffer.area).positions() {
            let from_floor = usize::from(whole.bottom() - 1 - at.y);
            let lower = from_floor * 2 * width + usize::from(at.x - whole.x);
            let (top, bottom) = (self.dots[lower + width], self.dots[lower]);
            match self.look.spelt() {
                true => spell(&mut buffer[at], top, bottom),
                false => shade(&mut buffer[at], top, bottom),
            }
        }
    }
}

/// Shows two dots by their colours.
fn shade(cell: &mut Cell, top: Dot, bottom: Dot) {
    let glyph = top.glyph.filter(|_| top.glyph == bottom.glyph);
    let (glyph, ground) = match (top.colour, bottom.colour) {
        (above, below) if above == below || glyph.is_some() => (glyph, below),
        (Some(above), below) => (Some(('▀', above)), below),
        (None, below) => (below.map(|below| ('▄', below)), None),
    };
    put(cell, glyph, ground);
}

/// Shows two dots by a character that can be read without its colours.
fn spell(cell: &mut Cell, top: Dot, bottom: Dot) {
    let block = |symbol, dot: Dot| dot.colour.map(|colour| (symbol, colour));
    match (top.solid, bottom.solid) {
        (true, true) => put(cell, top.glyph.or(block('█', top)), top.colour),
        (true, false) => put(cell, block('▀', top), bottom.colour),
        (false, true) => put(cell, block('▄', bottom), top.colour),
        (false, false) => put(cell, top.glyph.or(bottom.glyph), bottom.colour),
    }
}

fn put(cell: &mut Cell, glyph: Option<(char, Rgb)>, ground: Option<Rgb>) {
    if let Some(ground) = ground {
        cell.reset();
        cell.set_bg(colour(ground));
    }
    if let Some((symbol, ink)) = glyph {
        cell.set_char(symbol).set_fg(colour(ink));
    }
}

/// One square, and how to draw it.
struct Tile<'a> {
    look: &'a Look,
    skin: Skin,
    scale: i32,
    square: &'a Square,
    /// Whether the square below has the same colour.
    joined: bool,
}

impl Tile<'_> {
    /// The dot at (`x`, `y`) within the square, where `under` was.
    fn over(&self, under: Dot, x: i32, y: i32) -> Dot {
        let Self { look, scale, square, .. } = *self;
        let ground = under.colour.or(look.paper).unwrap_or(look.well);
        let tint = |toward, share| Some(mix(ground, toward, share));
        let side = if x == 0 { 0 } else { 1 + usize::from(x == scale - 1) };
        let sign = |symbols: [char; 3], ink| {
            (scale > 1 || look.spelt() && !under.solid).then_some((symbols[side], ink))
        };
        let spelt = |symbols, ink| sign(symbols, ink).filter(|_| look.spelt());
        let mark = |symbols, toward, share| {
            let colour = mix(ground, toward, share);
            Dot { colour: Some(colour), glyph: sign(symbols, contrast(colour)), ..under }
        };
        match square.role {
            Role::Block | Role::Hollow => self.block(x, y, side),
            Role::Faded => Dot {
                glyph: spelt(['▒'; 3], square.colour).filter(|_| scale > 1),
                ..Dot::solid(mix(ground, square.colour, 0.5))
            },
            Role::Border => {
                Dot { glyph: spelt(['▓'; 3], look.quiet), ..Dot::solid(square.colour) }
            }
            Role::Ghost => Dot {
                colour: tint(square.colour, 0.3),
                solid: false,
                glyph: spelt(['░'; 3], square.colour),
            },
            Role::Hint => Dot {
                colour: tint(TEAL, 0.2),
                solid: false,
                glyph: sign(['(', ' ', ')'], mix(TEAL, contrast(ground), 0.5)),
            },
            Role::Grid if under.solid => under,
            Role::Grid => mark([' ', ' ', '·'], look.quiet, 0.25),
            Role::Tested => mark(['<', ' ', '>'], AMBER, 0.5),
            Role::Blocker => mark(['>', 'X', '<'], RED, 0.9),
        }
    }

    fn block(&self, x: i32, y: i32, side: usize) -> Dot {
        let Self { look, skin, scale, square, joined } = *self;
        let (hollow, last) = (square.role == Role::Hollow, scale - 1);
        let base = if hollow { mix(square.colour, WHITE, 0.8) } else { square.colour };
        let symbols = match square.pattern {
            _ if scale == 1 => return Dot::solid(square.colour),
            Some(pattern) => Some(PATTERNS[usize::from(pattern) % PATTERNS.len()]),
            None if look.ascii => Some(['[', '#', ']']),
            None if look.mono => return Dot::solid(base),
            None if hollow && scale < 4 => Some(['[', ' ', ']']),
            None => None,
        };
        if let Some(symbols) = symbols {
            let ink = if hollow { square.colour } else { mix(base, contrast(base), 0.65) };
            return Dot { glyph: Some((symbols[side], ink)), ..Dot::solid(base) };
        }
        // Too small for a bevel, squares are told apart by a faint chequer, and pieces by a lip.
        let odd = look.fine && (square.x ^ square.y) & 1 == 1;
        let chequered = |share| if odd { mix(base, BLACK, share) } else { base };
        let signed = |symbol, ink, ground| Dot { glyph: Some((symbol, ink)), ..Dot::solid(ground) };
        match skin {
            Skin::Modern if scale == 2 && !joined => {
                return signed('▂', mix(base, BLACK, 0.27), chequered(0.05));
            }
            Skin::Console if scale == 2 && x == 0 => {
                return signed('▘', mix(base, WHITE, 0.7), base);
            }
            _ => {}
        }
        let (lit_edge, dark_edge) = (x == 0 || y == last, x == last || y == 0);
        Dot::solid(match skin {
            Skin::Flat => base,
            Skin::Console if scale > 2 && (x, y) == (0, last) => mix(base, WHITE, 0.6),
            Skin::Console if lit_edge || dark_edge => square.colour,
            Skin::Console => base,
            Skin::Modern if scale < 4 => chequered(0.05 * f32::from(scale as u8 - 1)),
            _ if scale < 4 => chequered(0.1),
            _ if dark_edge => mix(base, BLACK, 0.14),
            _ if lit_edge => mix(base, WHITE, 0.16),
            _ => base,
        })
    }
}

/// The characters that `columns` by `rows` squares cover.
pub fn extent(columns: u8, rows: u8, scale: u16) -> Size {
    Size::new(u16::from(columns) * scale, (u16::from(rows) * scale).div_ceil(2))
}

/// Draws `picture` at the top of `area`, in the middle.
pub fn picture(buffer: &mut Buffer, area: Rect, picture: &Picture, scale: u16, look: &Look) {
    let size = extent(picture.columns, picture.rows, scale);
    let mut canvas = Canvas::new(look, size, scale, picture.skin);
    if picture.framed {
        let colour = Some(picture.skin.background().unwrap_or(look.well));
        canvas.each((0, 0), (size.width.into(), i32::from(size.height) * 2), |dot, _, _| {
            dot.colour = colour;
        });
    }
    canvas.squares(&picture.squares, 0);
    canvas.show(buffer, super::text::after(area, area.width.saturating_sub(size.width) / 2));
}
