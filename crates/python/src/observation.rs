//! What an agent sees of a game, as three arrays of bytes.

use linefall_engine::{Board, Game, Kind, Piece, Rules};
use numpy::ndarray::{ArrayD, IxDyn};
use numpy::{Element, IntoPyArray, PyArrayDyn};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::grid::Grid;

pub const BLOCK: u8 = 1;
const FALLING: u8 = 2;
/// How many numbers [`state`] gives.
pub const STATE: usize = 5;

/// The eight cells of each byte of a row.
const CELLS: [[u8; 8]; 256] = {
    let mut cells = [[0; 8]; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        if (bit / 8) >> (bit % 8) & 1 == 1 {
            cells[bit / 8][bit % 8] = BLOCK;
        }
        bit += 1;
    }
    cells
};

/// The falling piece, the held one, and the previews.
pub fn pieces_seen(rules: &Rules) -> usize {
    2 + rules.previews()
}

/// Writes the blocks of `board` in `cells`, top row first.
#[inline]
pub fn write_stack(grid: Grid, board: &Board, cells: &mut [u8]) {
    for (line, &row) in cells.rchunks_exact_mut(grid.columns).zip(board.rows()) {
        let low = CELLS[usize::from(row as u8)];
        // Copies of a fixed length are the quickest. These two overlap.
        if let Some(last) = grid.columns.checked_sub(8) {
            line[..8].copy_from_slice(&low);
            line[last..].copy_from_slice(&CELLS[usize::from((row >> last) as u8)]);
        } else {
            line.copy_from_slice(&low[..grid.columns]);
        }
    }
}

/// Draws the falling `piece` over a stack.
#[inline]
pub fn write_piece(grid: Grid, piece: Option<Piece>, cells: &mut [u8]) {
    let Some(piece) = piece else { return };
    for cell in piece.cells() {
        if let Some(line) = (grid.rows - 1).checked_sub(cell.y as usize) {
            cells[line * grid.columns + cell.x as usize] = FALLING;
        }
    }
}

/// Writes 0 for no piece, or else a kind's place in the ruleset, from 1.
#[inline]
pub fn write_pieces(game: &Game, pieces: &mut [u8]) {
    let number = |kind: Kind| 1 + kind.index() as u8;
    pieces[0] = game.piece().map_or(0, |piece| number(piece.kind()));
    pieces[1] = game.hold().map_or(0, number);
    for (slot, kind) in pieces[2..].iter_mut().zip(game.previews()) {
        *slot = number(kind);
    }
}

/// Whether hold may be used, the combo, back-to-back, the incoming rows and the level.
#[inline]
pub fn state(game: &Game) -> [u8; STATE] {
    let chain = game.chain();
    let incoming = game.garbage().map_or(0, |garbage| garbage.rows());
    let counts = [
        game.can_hold().into(),
        chain.combo.into(),
        chain.difficult.into(),
        incoming,
        game.level(),
    ];
    counts.map(|count: u32| count.min(u8::MAX.into()) as u8)
}

/// The observations of some games, one after another.
pub struct Observations {
    pub board: Vec<u8>,
    pub pieces: Vec<u8>,
    pub state: Vec<u8>,
}

impl Observations {
    pub fn zeros(grid: Grid, rules: &Rules, games: usize) -> Self {
        Self {
            board: vec![0; games * grid.cells()],
            pieces: vec![0; games * pieces_seen(rules)],
            state: vec![0; games * STATE],
        }
    }

    pub fn of(grid: Grid, game: &Game) -> Self {
        let mut seen = Self::zeros(grid, game.rules(), 1);
        write_stack(grid, game.board(), &mut seen.board);
        write_piece(grid, game.piece(), &mut seen.board);
        write_pieces(game, &mut seen.pieces);
        seen.state.copy_from_slice(&state(game));
        seen
    }

    /// A dictionary of arrays, whose shapes begin with `games` if there is a number of them.
    pub fn into_dict(
        self,
        py: Python,
        grid: Grid,
        games: Option<usize>,
    ) -> PyResult<Bound<PyDict>> {
        let shape = |rest: &[usize]| games.iter().chain(rest).copied().collect::<Vec<_>>();
        let pieces = self.pieces.len() / games.unwrap_or(1);
        let dict = PyDict::new(py);
        dict.set_item(
            intern!(py, "board"),
            array(py, &shape(&[grid.rows, grid.columns]), self.board),
        )?;
        dict.set_item(intern!(py, "pieces"), array(py, &shape(&[pieces]), self.pieces))?;
        dict.set_item(intern!(py, "state"), array(py, &shape(&[STATE]), self.state))?;
        Ok(dict)
    }
}

/// Hands `items` to NumPy, which takes over their memory without a copy.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    items: Vec<T>,
) -> Bound<'py, PyArrayDyn<T>> {
    ArrayD::from_shape_vec(IxDyn(shape), items).expect("the items fill the shape").into_pyarray(py)
}

/// The blocks of each of `boards`, one after another.
pub fn stacks(grid: Grid, boards: &[Board]) -> Vec<u8> {
    let mut cells = vec![0; boards.len() * grid.cells()];
    for (cells, board) in cells.chunks_exact_mut(grid.cells()).zip(boards) {
        write_stack(grid, board, cells);
    }
    cells
}
