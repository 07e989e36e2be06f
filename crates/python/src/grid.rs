//! The cells that an agent sees, and the numbers of placements in them.

use linefall_engine::{Button, Piece, Rules};

/// The cells that an agent sees, and in which it places pieces.
#[derive(Clone, Copy)]
pub struct Grid {
    /// The visible rows, and any above them in which pieces appear.
    pub rows: usize,
    pub columns: usize,
    has_hold: bool,
}

impl Grid {
    const ROTATIONS: usize = 4;

    pub fn new(rules: &Rules) -> Self {
        let tops = rules.kinds().map(|kind| rules.spawn(kind).top() as usize + 1);
        Self {
            rows: tops.fold(rules.rows(), usize::max),
            columns: rules.columns(),
            has_hold: rules.buttons().has(Button::Hold),
        }
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// How many numbers placements have.
    pub fn actions(self) -> usize {
        (1 + usize::from(self.has_hold)) * Self::ROTATIONS * self.cells()
    }

    /// The number of the placement of `piece`, unless it lies above the grid. Its digits are hold,
    /// the rotation, the piece's lowest row from the floor, and its leftmost column.
    #[inline]
    pub fn action(self, hold: bool, piece: Piece) -> Option<usize> {
        let row = piece.bottom() as usize;
        let plane = usize::from(hold) * Self::ROTATIONS + usize::from(piece.rotation());
        (row < self.rows).then(|| (plane * self.rows + row) * self.columns + piece.left() as usize)
    }
}
