//! Gives cells their colours and patterns.

use linefall_engine::family::Family;
use linefall_engine::{Cell, Field, Kind, Look, Piece, Rgb, Rules, Tile};

use crate::settings::{PALETTE, PATTERNS, Settings};
use crate::view::{Picture, Role, Skin, Square, Well};

/// Palettes and patterns are in this order. Other pieces take them by their place in the rules.
const LETTERS: &str = "IJLOSTZ";
/// The first is Okabe and Ito's palette.
const PALETTES: [[u32; 7]; 2] = [
    [0x56B4E9, 0x0072B2, 0xE69F00, 0xF0E442, 0x009E73, 0xCC79A7, 0xD55E00],
    [0x7FE3E8, 0x2A6FA8, 0xF59A9A, 0xBDB5A6, 0x16917C, 0x9B3A88, 0xE0202C],
];
/// The console's two colours at each level, modulo 10.
const LEVELS: [[u32; 2]; 10] = [
    [0x2F5BF0, 0x4FB8FA],
    [0x1FA622, 0xA6DE2C],
    [0xC32BD0, 0xF581F5],
    [0x2F5BF0, 0x5FD860],
    [0xDB2468, 0x5CE8A0],
    [0x5CE8A0, 0x7291FA],
    [0xE8431C, 0x828282],
    [0x7443F2, 0xA3163A],
    [0x2F5BF0, 0xE8431C],
    [0xE8431C, 0xF7A345],
];
const FLAT_BORDER: Rgb = Rgb::new(0x000001);
pub const GREY: Rgb = Rgb::new(0x6B7085);

pub struct Painter<'a> {
    rules: &'a Rules,
    level: u32,
    palette: Option<&'static [u32; 7]>,
    patterns: bool,
}

impl<'a> Painter<'a> {
    pub fn new(rules: &'a Rules, level: u32, settings: &Settings) -> Self {
        let palette = PALETTES.get((settings.number(PALETTE) as usize).wrapping_sub(1));
        let palette = palette.filter(|_| rules.look() != Look::Snow);
        Self { rules, level, palette, patterns: settings.is_on(PATTERNS) }
    }

    pub fn skin(&self) -> Skin {
        match self.rules.look() {
            Look::Modern => Skin::Modern,
            Look::Flat => Skin::Flat,
            Look::Snow => Skin::Snow,
            Look::Console => Skin::Console,
        }
    }

    fn square(&self, tile: Tile, Cell { x, y }: Cell) -> Option<Square> {
        let mut square = Square { x, y, colour: self.rules.colour(tile)?, ..Square::default() };
        let Tile::Piece(kind) = tile else { return Some(square) };
        let letter = self.rules.piece(kind).letter();
        let place = LETTERS.find(letter).unwrap_or(kind.index() % LETTERS.len());
        square.pattern = self.patterns.then_some(place as u8);
        if let Some(palette) = self.palette {
            square.colour = Rgb::new(palette[place]);
        } else if self.skin() == Skin::Console {
            let pair = LEVELS[self.level as usize % LEVELS.len()];
            square.colour = Rgb::new(pair[usize::from("ZL".contains(letter))]);
            square.role = if "TOI".contains(letter) { Role::Hollow } else { Role::Block };
        }
        Some(square)
    }

    /// The squares of `piece`. Any `role` but a block's replaces theirs.
    pub fn piece(&self, piece: Piece, role: Role) -> Vec<Square> {
        let squares = piece.cells().filter_map(|cell| self.square(Tile::Piece(piece.kind()), cell));
        let cast = |square| if role == Role::Block { square } else { Square { role, ..square } };
        squares.map(cast).collect()
    }

    pub fn field(&self, field: &Field) -> Vec<Square> {
        let rows = (0..field.board().height()).flat_map(|y| {
            let cells = (0..).zip(field.row(y));
            cells.filter_map(move |(x, &tile)| self.square(tile, Cell { x, y: y as i8 }))
        });
        rows.collect()
    }

    /// A board that holds `field`, and no piece yet.
    pub fn well(&self, field: &Field) -> Well {
        let mut well = Well {
            skin: self.skin(),
            columns: self.rules.columns() as u8,
            rows: self.rules.rows() as u8,
            stack: self.field(field),
            ..Well::default()
        };
        if self.rules.continuous().is_some() {
            well.sky = self.spawn_rows().min(3);
        }
        if well.skin == Skin::Flat {
            self.add_border(&mut well);
        }
        well
    }

    /// How many rows above the field a new piece's grid reaches.
    pub fn spawn_rows(&self) -> u8 {
        let tops = self.rules.kinds().map(|kind| self.rules.spawn(kind).origin().y + 1);
        (tops.max().unwrap_or(0) - self.rules.rows() as i8).max(0) as u8
    }

    /// Draws the cells that count as filled around the field.
    pub fn add_border(&self, well: &mut Well) {
        if std::mem::replace(&mut well.border, true) {
            return;
        }
        let colour = if well.skin == Skin::Flat { FLAT_BORDER } else { GREY };
        let (board, top) = (self.rules.board(), (well.rows + well.sky) as i8);
        for y in -1..=top {
            let cells = (-1..=well.columns as i8).filter(|&x| board.is_filled(Cell { x, y }));
            well.stack.extend(cells.map(|x| Square {
                x,
                y,
                colour,
                role: Role::Border,
                pattern: None,
            }));
        }
    }

    /// How far a gliding piece is towards the next row.
    pub fn fall(&self, pixels: u8) -> f32 {
        match self.rules.family() {
            Family::Gliding(gliding) => f32::from(pixels) / f32::from(gliding.tile_height),
            _ => 0.0,
        }
    }

    /// A piece by itself, as it first appears.
    pub fn preview(&self, kind: Kind, role: Role) -> Picture {
        let piece = self.rules.spawn(kind);
        let left = piece.cells().map(|cell| cell.x).min().unwrap_or(0);
        let squares = self.piece(piece.moved((-left, -piece.bottom())), role);
        Picture {
            skin: self.skin(),
            columns: squares.iter().map(|square| square.x as u8 + 1).max().unwrap_or(0),
            rows: (piece.top() - piece.bottom() + 1) as u8,
            framed: false,
            squares,
            label: self.rules.piece(kind).name().into(),
        }
    }

    /// The lowest `rows` rows of a board that holds `squares`.
    pub fn board(&self, mut squares: Vec<Square>, rows: u8, label: &str) -> Picture {
        squares.retain(|square| square.y < rows as i8);
        let columns = self.rules.columns() as u8;
        Picture { skin: self.skin(), columns, rows, framed: true, squares, label: label.into() }
    }
}
