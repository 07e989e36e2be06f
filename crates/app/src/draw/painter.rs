//! Gives cells their colours and patterns.

use linefall_engine::family::Family;
use linefall_engine::{Cell, Field, Game, Kind, Look, Piece, Rgb, Rules, Tile};
use serde::Deserialize;

use crate::settings::{PALETTE, PATTERNS, SKIN, Settings};
use crate::view::{Captioned, FieldView, Picture, Role, Skin, Square};

/// Palettes and patterns are in this order. Other pieces take them by their place in the rules.
const LETTERS: &str = "IJLOSTZ";
/// From Okabe and Ito's palette.
const RED_GREEN_SAFE: [u32; 7] =
    [0x56B4E9, 0x0072B2, 0xE69F00, 0xF0E442, 0x009E73, 0xCC79A7, 0xD55E00];
const BLUE_YELLOW_SAFE: [u32; 7] =
    [0x7FE3E8, 0x2A6FA8, 0xF59A9A, 0xBDB5A6, 0x16917C, 0x9B3A88, 0xE0202C];
/// The console's two colours at each level, modulo 10.
const CONSOLE_COLOURS: [[u32; 2]; 10] = [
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
/// The Flash article's border holds 1s, and so is very nearly black.
const FLAT_BORDER: Rgb = Rgb::new(0x000001);
const BORDER: Rgb = Rgb::new(0x6B7085);
/// The most rows that are shown above a field.
const SKY_ROWS: u8 = 3;

/// The palettes that replace a ruleset's own colours.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Palette {
    RedGreen,
    BlueYellow,
}

/// Draws under one ruleset, with the player's choices of look.
pub struct Painter<'a> {
    rules: &'a Rules,
    level: u32,
    skin: Skin,
    palette: Option<Palette>,
    patterns: bool,
}

impl<'a> Painter<'a> {
    pub fn new(rules: &'a Rules, settings: &Settings) -> Self {
        let skin = match (rules.look(), rules.family()) {
            (Look::Modern, Family::Arcade(_)) => Skin::Arcade,
            (Look::Modern, _) => settings.choice(SKIN).unwrap_or_default(),
            (Look::Flat, _) => Skin::Flat,
            (Look::Snow, _) => Skin::Snow,
            (Look::Console, _) => Skin::Console,
        };
        // Snow's tiles are all white, so there are no colours to tell apart.
        let palette = if skin == Skin::Snow { None } else { settings.choice(PALETTE) };
        Self { rules, level: 0, skin, palette, patterns: settings.is_on(PATTERNS) }
    }

    pub fn of(game: &'a Game, settings: &Settings) -> Self {
        Self { level: game.level(), ..Self::new(game.rules(), settings) }
    }

    pub fn square(&self, tile: Tile, cell: Cell) -> Option<Square> {
        let mut square = Square::new(cell, self.rules.colour(tile)?, Role::Block);
        let Tile::Piece(kind) = tile else { return Some(square) };
        let letter = self.rules.piece(kind).letter();
        let place = LETTERS.find(letter).unwrap_or(kind.index() % LETTERS.len());
        square.piece = Some(kind);
        if self.patterns {
            square.pattern = Some(place as u8);
        }
        match self.palette {
            Some(Palette::RedGreen) => square.colour = Rgb::new(RED_GREEN_SAFE[place]),
            Some(Palette::BlueYellow) => square.colour = Rgb::new(BLUE_YELLOW_SAFE[place]),
            None if self.skin == Skin::Console => {
                let [first, second] = CONSOLE_COLOURS[self.level as usize % CONSOLE_COLOURS.len()];
                square.colour = Rgb::new(if "ZL".contains(letter) { second } else { first });
                if "TOI".contains(letter) {
                    square.role = Role::Hollow;
                }
            }
            None => {}
        }
        Some(square)
    }

    /// The squares of `piece`. Any `role` but a block's replaces theirs.
    pub fn piece(&self, piece: Piece, role: Role) -> Vec<Square> {
        let mut squares = Vec::new();
        for cell in piece.cells() {
            let Some(mut square) = self.square(Tile::Piece(piece.kind()), cell) else { continue };
            square.joins = piece.joins(cell);
            if role != Role::Block {
                square.role = role;
            }
            squares.push(square);
        }
        squares
    }

    /// The squares of `field`, from the floor up.
    pub fn stack(&self, field: &Field) -> Vec<Square> {
        let mut squares = Vec::new();
        for y in 0..field.board().height() {
            for (x, &tile) in field.row(y).iter().enumerate() {
                let cell = Cell { x: x as i8, y: y as i8 };
                if let Some(square) = self.square(tile, cell) {
                    squares.push(Square { joins: field.joins(cell), ..square });
                }
            }
        }
        squares
    }

    /// The squares of `field`, as a background for others.
    pub fn faded_stack(&self, field: &Field) -> Vec<Square> {
        let squares = self.stack(field).into_iter();
        squares.map(|square| Square { role: Role::Faded, ..square }).collect()
    }

    /// `field` on the stage, with no piece yet.
    pub fn field(&self, field: &Field) -> FieldView {
        let mut view = FieldView {
            skin: self.skin,
            columns: self.rules.columns() as u8,
            rows: self.rules.rows() as u8,
            cell_width: self.cell_width(),
            stack: self.stack(field),
            ..FieldView::default()
        };
        if self.rules.continuous().is_some() {
            view.sky = self.sky();
        }
        if self.skin == Skin::Flat {
            self.add_border(&mut view);
        }
        view
    }

    /// How many rows above the field to show, so that a new piece can be seen.
    pub fn sky(&self) -> u8 {
        let tops = self.rules.kinds().map(|kind| self.rules.spawn(kind).origin().y + 1);
        let above = tops.max().unwrap_or(0) - self.rules.rows() as i8;
        (above.max(0) as u8).min(SKY_ROWS)
    }

    /// Draws the cells that count as filled around the field.
    pub fn add_border(&self, view: &mut FieldView) {
        view.border = true;
        let colour = if self.skin == Skin::Flat { FLAT_BORDER } else { BORDER };
        let empty = self.rules.board();
        for y in -1..=(view.rows + view.sky) as i8 {
            for x in -1..=view.columns as i8 {
                if empty.is_filled(Cell { x, y }) {
                    view.stack.push(Square::new(Cell { x, y }, colour, Role::Border));
                }
            }
        }
    }

    /// How far a gliding piece is towards the next row.
    pub fn fall(&self, pixels: u8) -> f32 {
        match self.rules.gliding() {
            Some(gliding) => f32::from(pixels) / f32::from(gliding.tile_height),
            None => 0.0,
        }
    }

    fn cell_width(&self) -> u16 {
        match self.rules.gliding() {
            Some(gliding) => (100.0 * f32::from(gliding.tile_width)
                / f32::from(gliding.tile_height))
            .round() as u16,
            None => 100,
        }
    }

    /// A piece by itself, as it first appears.
    pub fn preview(&self, kind: Kind, role: Role) -> Picture {
        let piece = self.rules.spawn(kind);
        let left = piece.cells().map(|cell| cell.x).min().unwrap_or(0);
        let squares = self.piece(piece.moved((-left, -piece.bottom())), role);
        Picture {
            columns: squares.iter().map(|square| square.x as u8 + 1).max().unwrap_or(0),
            rows: (piece.top() - piece.bottom() + 1) as u8,
            squares,
            label: self.rules.piece(kind).name().into(),
            ..self.nothing()
        }
    }

    /// A piece's squares, over the empty cells of its grid.
    pub fn piece_in_grid(&self, piece: Piece) -> Vec<Square> {
        let size = self.rules.piece(piece.kind()).size() as i8;
        let blocks = self.piece(piece, Role::Block);
        let mut squares = Vec::new();
        for row in 0..size {
            for column in 0..size {
                let cell = Cell { x: piece.origin().x + column, y: piece.origin().y - row };
                if piece.cells().all(|filled| filled != cell) {
                    squares.push(Square::new(cell, blocks[0].colour, Role::Grid));
                }
            }
        }
        squares.extend(blocks);
        squares
    }

    /// Each picture of `kind` in its grid. The caption of the `current` one says so.
    pub fn rotations(&self, kind: Kind, current: Option<u8>) -> Vec<Captioned> {
        let own = self.rules.piece(kind);
        let size = own.size();
        let piece = self.rules.spawn(kind);
        let in_corner = piece.moved((-piece.origin().x, size as i8 - 1 - piece.origin().y));
        let mut pictures = Vec::new();
        for rotation in 0..own.pictures().len() as u8 {
            let label = format!("{}, picture {rotation}", own.name());
            let squares = self.piece_in_grid(self.rules.rotated(in_corner, rotation));
            let is_current = Some(rotation) == current;
            pictures.push(Captioned {
                caption: if is_current {
                    format!("{rotation} (now)")
                } else {
                    rotation.to_string()
                },
                picture: Picture { columns: size, ..self.board(squares, size, &label) },
            });
        }
        pictures
    }

    /// The picture in an empty hold box.
    pub fn nothing(&self) -> Picture {
        let label = "nothing".into();
        Picture { skin: self.skin, cell_width: self.cell_width(), label, ..Picture::default() }
    }

    /// The lowest `rows` rows of a board that holds `squares`.
    pub fn board(&self, mut squares: Vec<Square>, rows: u8, label: &str) -> Picture {
        squares.retain(|square| square.y < rows as i8);
        Picture {
            columns: self.rules.columns() as u8,
            rows,
            framed: true,
            squares,
            label: label.into(),
            ..self.nothing()
        }
    }

    /// A corner of a game, to stand for the ruleset: its first pieces, dropped side by side.
    pub fn sample(&self) -> Picture {
        const COLUMNS: i8 = 6;
        const ROWS: i8 = 5;
        let columns = COLUMNS.min(self.rules.columns() as i8);
        let mut field = Field::new(self.rules);
        for kind in self.rules.kinds().cycle().skip(1).take(5) {
            let spawned = self.rules.spawn(kind);
            let places = (-16..16).map(|right| spawned.moved((right, 0)));
            let inside = places.filter(|&piece| {
                field.board().fits(piece) && piece.cells().all(|cell| cell.x < columns)
            });
            let lowest = inside.map(|piece| field.board().dropped(piece)).min_by_key(|it| it.top());
            if let Some(piece) = lowest.filter(|piece| piece.top() < ROWS) {
                field.place(piece, self.rules);
            }
        }
        Picture { columns: columns as u8, ..self.board(self.stack(&field), ROWS as u8, "") }
    }
}
