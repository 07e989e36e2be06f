//! A page in the format's own terms, and how it maps to a ruleset's field and pieces.

use std::sync::LazyLock;

use super::Page;
use crate::rules::pictures;
use crate::{Cell, Field, Kind, Piece, Rules, Shape, Tile};

pub(super) const COLUMNS: usize = 10;
const ROWS: usize = 23;
/// The field and one more row, which waits under the floor.
pub(super) const CELLS: usize = (ROWS + 1) * COLUMNS;
const FLOOR: usize = ROWS * COLUMNS;

/// A colour is 0 for empty, then one for each of [`PIECES`], then grey.
pub(super) const GREY: u8 = 8;

/// The format's pieces, clockwise from the spawn state. The cell that it stores as a piece's
/// place is the second of the second row.
const PIECES: [(char, &str); 7] = [
    ('I', ".... .#..\n#### .#..\n.... .#..\n.... .#.."),
    ('L', "..# .#. ... ##.\n### .#. ### .#.\n... .## #.. .#."),
    ('O', "...\n.##\n.##"),
    ('Z', "... ..#\n##. .##\n.## .#."),
    ('T', ".#. .#. ... .#.\n### .## ### ##.\n... .#. .#. .#."),
    ('J', "#.. .## ... .#.\n### .#. ### .#.\n... .#. ..# ##."),
    ('S', "... #..\n.## ##.\n##. .#."),
];

static PICTURES: LazyLock<[Vec<Shape>; 7]> =
    LazyLock::new(|| PIECES.map(|(_, text)| pictures::parse(text).expect("well drawn").shapes));

/// Colours in reading order, from the top left.
pub(super) type Cells = [u8; CELLS];

/// A piece as the format stores it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mino {
    /// From 1 to 7.
    pub colour: u8,
    /// Clockwise rotations from the spawn state.
    pub turns: u8,
    /// An index into [`Cells`].
    pub place: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub cells: Cells,
    pub mino: Option<Mino>,
    pub locks: bool,
    pub rises: bool,
    pub mirrors: bool,
    pub comment: String,
}

fn cell_at(index: usize) -> Cell {
    Cell { x: (index % COLUMNS) as i8, y: ROWS as i8 - 1 - (index / COLUMNS) as i8 }
}

/// Where `cell` is stored, if it is in the field.
fn index_of(cell: Cell) -> Option<usize> {
    let x = cell.x as usize;
    let y = cell.y as usize;
    (x < COLUMNS && y < ROWS).then(|| (ROWS - 1 - y) * COLUMNS + x)
}

fn letter(colour: u8) -> Option<char> {
    PIECES.get(usize::from(colour).checked_sub(1)?).map(|&(letter, _)| letter)
}

fn colour(kind: Kind, rules: &Rules) -> u8 {
    (1..GREY).find(|&colour| letter(colour) == Some(rules.piece(kind).letter())).unwrap_or(GREY)
}

/// The same cells as `piece`, drawn with one of `pictures`. Its own rotation is tried first.
fn redrawn(piece: Piece, pictures: &[Shape]) -> Option<Piece> {
    let first = piece.cells().next()?;
    (piece.rotation..piece.rotation + 4).find_map(|rotation| {
        let shape = pictures[usize::from(rotation) % pictures.len()];
        let (column, row) = shape.cells().next()?;
        let origin = Cell { x: first.x - column, y: first.y + row };
        let drawn = Piece { shape, rotation: rotation % 4, origin, ..piece };
        drawn.cells().eq(piece.cells()).then_some(drawn)
    })
}

impl Mino {
    pub fn letter(self) -> Option<char> {
        letter(self.colour)
    }

    /// Its cells, as a piece whose kind means nothing yet.
    fn drawn(self) -> Piece {
        let pictures = &PICTURES[usize::from(self.colour - 1)];
        let shape = pictures[usize::from(self.turns) % pictures.len()];
        Piece { shape, kind: Kind(0), rotation: self.turns, origin: cell_at(self.place) }
            .moved((-1, 1))
    }

    /// Whether it is between the walls and above the floor. It may stick out of the top.
    pub fn is_inside(self) -> bool {
        self.drawn().cells().all(|cell| (0..COLUMNS as i8).contains(&cell.x) && cell.y >= 0)
    }

    fn to_piece(self, rules: &Rules) -> Option<Piece> {
        let kind = rules.kind(self.letter()?)?;
        let piece = redrawn(Piece { kind, ..self.drawn() }, rules.piece(kind).pictures())?;
        let piece = rules.rotated(piece, piece.rotation);
        rules.board().fits(piece).then_some(piece)
    }

    fn from_piece(piece: Piece, rules: &Rules) -> Option<Self> {
        let colour = colour(piece.kind, rules);
        let drawn = redrawn(piece, PICTURES.get(usize::from(colour - 1))?)?;
        let place = index_of(drawn.moved((1, -1)).origin)?;
        let mino = Self { colour, turns: drawn.rotation, place };
        mino.is_inside().then_some(mino)
    }
}

fn paint(cells: &mut Cells, piece: Piece, colour: u8) {
    for index in piece.cells().filter_map(index_of) {
        cells[index] = colour;
    }
}

impl Sheet {
    /// The cells from which the next page's are stored as differences.
    pub fn next_cells(&self) -> Cells {
        let mut cells = self.cells;
        if !self.locks {
            return cells;
        }
        if let Some(mino) = self.mino {
            paint(&mut cells, mino.drawn(), mino.colour);
        }
        for start in (0..FLOOR).step_by(COLUMNS) {
            if !cells[start..][..COLUMNS].contains(&0) {
                cells.copy_within(..start, COLUMNS);
                cells[..COLUMNS].fill(0);
            }
        }
        if self.rises {
            cells.copy_within(COLUMNS.., 0);
            cells[FLOOR..].fill(0);
        }
        if self.mirrors {
            cells[..FLOOR].chunks_mut(COLUMNS).for_each(<[u8]>::reverse);
        }
        cells
    }

    pub fn into_page(self, rules: &Rules) -> Option<Page> {
        let mut field = Field::new(rules);
        for (index, &colour) in self.cells[..FLOOR].iter().enumerate().filter(|&(_, &c)| c != 0) {
            let cell = cell_at(index);
            if !field.board().contains(cell) {
                return None;
            }
            let kind = letter(colour).and_then(|letter| rules.kind(letter));
            field.set(cell, kind.map_or(Tile::Garbage, Tile::Piece));
        }
        let piece = match self.mino {
            Some(mino) => Some(mino.to_piece(rules)?),
            None => None,
        };
        Some(Page { field, piece, locks: self.locks, comment: self.comment })
    }

    pub fn from_page(page: &Page, rules: &Rules) -> Self {
        let mut cells = std::array::from_fn(|index| {
            let Cell { x, y } = cell_at(index);
            match page.field.row(y as usize)[x as usize] {
                Tile::Empty => 0,
                Tile::Piece(kind) => colour(kind, rules),
                Tile::Garbage | Tile::Mixed(_) => GREY,
            }
        });
        let mino = page.piece.and_then(|piece| Mino::from_piece(piece, rules));
        if let (Some(piece), None) = (page.piece, mino) {
            paint(&mut cells, piece, colour(piece.kind, rules));
        }
        let comment = super::comment::plain(&page.comment);
        Self { cells, mino, locks: page.locks, rises: false, mirrors: false, comment }
    }
}
