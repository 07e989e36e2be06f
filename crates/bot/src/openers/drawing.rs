//! A picture of where the pieces of one bag go.

use linefall_engine::{Board, BoardError, Cell, Field, Kind, Piece, Rules, Tile};

/// Why a picture is not one of whole pieces.
#[derive(Debug, thiserror::Error)]
pub enum DrawingError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("the cells marked {0} are not one {0} piece")]
    Piece(char),
}

/// Pieces, at most one of each kind, on the stack that was there before them.
pub struct Drawing {
    before: Board,
    pieces: Vec<Piece>,
    after: Board,
}

impl Drawing {
    /// Reads `rows`, in which `#` is the earlier stack.
    pub fn parse(rules: &Rules, rows: &[String]) -> Result<Self, DrawingError> {
        let mut field = Field::parse(rules, rows)?;
        let after = *field.board();
        let mut pieces = Vec::new();
        for kind in rules.kinds() {
            let cells = cells_of(&field, kind);
            if cells.is_empty() {
                continue;
            }
            let letter = rules.piece(kind).letter();
            pieces.push(piece_on(rules, kind, &cells).ok_or(DrawingError::Piece(letter))?);
            for cell in cells {
                field.set(cell, Tile::Empty);
            }
        }
        Ok(Self { before: *field.board(), pieces, after })
    }

    /// Whether `board` has every piece.
    pub fn is_built(&self, board: &Board) -> bool {
        self.after == *board
    }

    /// Whether `piece` is one of the drawing's, and `board` has nothing but others of them.
    pub fn wants(&self, board: &Board, piece: Piece) -> bool {
        if !self.pieces.iter().any(|drawn| drawn.cells().eq(piece.cells())) {
            return false;
        }
        let mut so_far = self.before;
        for &drawn in &self.pieces {
            if !board.fits(drawn) {
                so_far.place(drawn);
            }
        }
        so_far == *board
    }
}

/// The mirror image of a picture, in which J and L change places, as do S and Z.
pub fn mirror(rows: &[String]) -> Vec<String> {
    let mirrored = |letter| match letter {
        'J' => 'L',
        'L' => 'J',
        'S' => 'Z',
        'Z' => 'S',
        other => other,
    };
    rows.iter().map(|row| row.chars().rev().map(mirrored).collect()).collect()
}

fn cells_of(field: &Field, kind: Kind) -> Vec<Cell> {
    let mut cells = Vec::new();
    for y in 0..field.board().height() {
        for (x, &tile) in (0..).zip(field.row(y)) {
            if tile == Tile::Piece(kind) {
                cells.push(Cell { x, y: y as i8 });
            }
        }
    }
    cells
}

/// The piece of `kind` that covers exactly `cells`.
fn piece_on(rules: &Rules, kind: Kind, cells: &[Cell]) -> Option<Piece> {
    let corner = cells.iter().min()?;
    for rotation in 0..rules.piece(kind).pictures().len() {
        let piece = rules.rotated(rules.spawn(kind), rotation as u8);
        let own_corner = piece.cells().min()?;
        let piece = piece.moved((corner.x - own_corner.x, corner.y - own_corner.y));
        if piece.cells().count() == cells.len() && piece.cells().all(|cell| cells.contains(&cell)) {
            return Some(piece);
        }
    }
    None
}
