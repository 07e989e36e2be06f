//! Squares in each skin, and pictures made of them.

use linefall_app::view::{Picture, Role, Skin, Square};
use linefall_engine::Rgb;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::area::Cut;
use super::canvas::{Canvas, Dot, Patch};
use super::colours::{AMBER, BLACK, RED, TEAL, WHITE, contrast, mix};
use super::look::Look;
use super::snow;

/// The character of each pattern.
const PATTERNS: [char; 7] = ['=', '/', '\\', 'o', '+', '^', 'x'];

/// Draws `squares`, `sunk` dots below their rows.
pub fn draw(canvas: &mut Canvas, squares: &[Square], skin: Skin, sunk: i32) {
    let look = canvas.look;
    let scale = canvas.scale;
    for square in squares {
        let cell = canvas.cell(square.x, square.y);
        canvas.paint(Patch { bottom: cell.bottom - sunk, ..cell }, |under, x, y| {
            SquareDot { look, skin, scale, square, x, y }.over(under)
        });
    }
}

/// Draws `picture` at the top of `area`, in the middle.
pub fn picture(buffer: &mut Buffer, area: Rect, picture: &Picture, scale: u16, look: &Look) {
    let size = Canvas::size_of(picture.columns, picture.rows, scale);
    let mut canvas = Canvas::new(look, size, scale);
    if picture.framed {
        let colour = picture.skin.background().unwrap_or(look.palette.field);
        let mut ground = Dot { colour: Some(colour), ..Dot::default() };
        if look.no_colour {
            ground = ground.marked('.', look.palette.line);
        }
        let whole = canvas.whole();
        canvas.paint(whole, |_, x, y| match picture.skin {
            Skin::Snow => {
                Dot { colour: Some(snow::scenery(x, y, whole.width, whole.height)), ..ground }
            }
            _ => ground,
        });
    }
    draw(&mut canvas, &picture.squares, picture.skin, 0);
    canvas.show(buffer, area.middle(size.width));
}

/// One dot of a square.
struct SquareDot<'a> {
    look: &'a Look,
    skin: Skin,
    scale: i32,
    square: &'a Square,
    /// Its place within the square.
    x: i32,
    y: i32,
}

impl SquareDot<'_> {
    /// What is drawn where `under` was.
    fn over(&self, under: Dot) -> Dot {
        let palette = self.look.palette;
        let colour = self.square.colour;
        let ground = under.colour.or(palette.paper).unwrap_or(palette.field);
        let tint =
            |toward, share| Dot { colour: Some(mix(ground, toward, share)), ..Dot::default() };
        match self.square.role {
            Role::Block | Role::Hollow => self.block(),
            Role::Faded if self.scale == 1 => Dot::solid(mix(ground, colour, 0.5)),
            Role::Faded => self.spelt(Dot::solid(mix(ground, colour, 0.5)), '▒', colour),
            Role::Border => self.spelt(Dot::solid(colour), '▓', palette.quiet),
            Role::Ghost => self.spelt(tint(colour, 0.3), '░', colour),
            Role::Hint => {
                self.signed(tint(TEAL, 0.2), ['(', ' ', ')'], mix(TEAL, contrast(ground), 0.5))
            }
            Role::Grid if under.solid => under,
            Role::Grid => self.probe(under, [' ', ' ', '·'], mix(ground, palette.quiet, 0.25)),
            Role::Tested => self.probe(under, ['<', ' ', '>'], mix(ground, AMBER, 0.5)),
            Role::Blocker => self.probe(under, ['>', 'X', '<'], mix(ground, RED, 0.9)),
        }
    }

    /// Adds `symbol` if squares are spelt, since colour alone would then not tell.
    fn spelt(&self, dot: Dot, symbol: char, ink: Rgb) -> Dot {
        if self.look.spells_squares() { dot.marked(symbol, ink) } else { dot }
    }

    /// Adds the square's left, middle or right symbol. A square of one dot has no room for them.
    fn signed(&self, dot: Dot, [left, middle, right]: [char; 3], ink: Rgb) -> Dot {
        if self.scale == 1 && !self.look.spells_squares() {
            dot
        } else if self.x == 0 {
            dot.marked(left, ink)
        } else if self.x == self.scale - 1 {
            dot.marked(right, ink)
        } else {
            dot.marked(middle, ink)
        }
    }

    /// A mark that lies over whatever is there.
    fn probe(&self, under: Dot, symbols: [char; 3], colour: Rgb) -> Dot {
        self.signed(Dot { colour: Some(colour), ..under }, symbols, contrast(colour))
    }

    fn block(&self) -> Dot {
        let colour = self.square.colour;
        if self.scale == 1 {
            return Dot::solid(colour);
        }
        let hollow = self.square.role == Role::Hollow;
        let face = if hollow { mix(colour, WHITE, 0.8) } else { colour };
        let ink = if hollow { colour } else { mix(face, contrast(face), 0.65) };
        if let Some(pattern) = self.square.pattern {
            Dot::solid(face).marked(PATTERNS[usize::from(pattern) % PATTERNS.len()], ink)
        } else if self.look.ascii {
            self.signed(Dot::solid(face), ['[', '#', ']'], ink)
        } else if self.look.no_colour || self.skin == Skin::Flat {
            Dot::solid(face)
        } else if hollow && self.scale < 4 {
            self.signed(Dot::solid(face), ['[', ' ', ']'], ink)
        } else if self.scale == 2 {
            self.small_block(face)
        } else {
            Dot::solid(self.large_block(face))
        }
    }

    /// Every other square is a little darker, which tells them apart where a bevel does not fit.
    fn chequered(&self, face: Rgb, share: f32) -> Rgb {
        let is_odd = (self.square.x ^ self.square.y) & 1 == 1;
        if is_odd && self.look.true_colour { mix(face, BLACK, share) } else { face }
    }

    /// A square of two characters, whose skin is a lip or a glint.
    fn small_block(&self, face: Rgb) -> Dot {
        let lip = mix(face, BLACK, 0.27);
        let is_underside = !self.square.joins.down;
        match self.skin {
            Skin::Soft if is_underside => Dot::solid(self.chequered(face, 0.05)).marked('▂', lip),
            Skin::Soft => Dot::solid(self.chequered(face, 0.05)),
            Skin::Joined if is_underside => Dot::solid(face).marked('▂', lip),
            Skin::Gem if self.x == 0 => Dot::solid(face).marked('▀', mix(face, WHITE, 0.3)),
            Skin::Gem => Dot::solid(face).marked('▄', mix(face, BLACK, 0.2)),
            Skin::Arcade => Dot::solid(self.chequered(face, 0.1)).marked('▂', lip),
            Skin::Console if self.x == 0 => Dot::solid(face).marked('▘', mix(face, WHITE, 0.7)),
            Skin::Snow | Skin::Bench => Dot::solid(self.chequered(face, 0.1)),
            Skin::Joined | Skin::Console | Skin::Flat => Dot::solid(face),
        }
    }

    /// A square of three dots a side or more, which has edges.
    fn large_block(&self, face: Rgb) -> Rgb {
        let last = self.scale - 1;
        let joins = self.square.joins;
        // A joined piece has edges only around its outside.
        let is_edge = |joined: bool| !(joined && self.skin == Skin::Joined);
        let lit = (self.x == 0 && is_edge(joins.left)) || (self.y == last && is_edge(joins.up));
        let dark = (self.x == last && is_edge(joins.right)) || (self.y == 0 && is_edge(joins.down));
        match self.skin {
            Skin::Console if self.x == 0 && self.y == last => mix(face, WHITE, 0.6),
            Skin::Console if lit || dark => self.square.colour,
            Skin::Console => face,
            Skin::Gem if self.x + (last - self.y) < last => mix(face, WHITE, 0.2),
            Skin::Gem if self.x + (last - self.y) > last => mix(face, BLACK, 0.15),
            Skin::Gem => face,
            Skin::Soft if self.scale < 4 && self.y == 0 && !joins.down => mix(face, BLACK, 0.2),
            Skin::Soft if self.scale < 4 => self.chequered(face, 0.06),
            Skin::Snow | Skin::Bench if self.scale < 4 => self.chequered(face, 0.1),
            _ if dark => mix(face, BLACK, 0.14),
            _ if lit => mix(face, WHITE, 0.16),
            _ => face,
        }
    }
}
