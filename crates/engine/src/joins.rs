//! Which blocks belong together, so that a piece can be drawn as one shape.

use crate::limits::ROWS;
use crate::{Cell, Piece, RowSet};

/// The neighbours of a block that belong to the same piece.
///
/// ```
/// use linefall_engine::{Cell, Joins, Rules};
///
/// let rules = Rules::builtin("modern")?;
/// let t = rules.board().dropped(rules.spawn(rules.kind('T').expect("modern has a T")));
/// // . . . . # .
/// // . . . # # #
/// let middle = t.joins(Cell { x: 4, y: 0 });
/// assert_eq!(middle, Joins { left: true, right: true, up: true, down: false });
/// # Ok::<(), linefall_engine::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Joins {
    /// The block to its left.
    pub left: bool,
    /// The block to its right.
    pub right: bool,
    /// The block above it.
    pub up: bool,
    /// The block below it.
    pub down: bool,
}

impl Piece {
    /// The neighbours of `cell` that this piece covers. A cell outside the piece has none.
    ///
    /// ```
    /// # use linefall_engine::{Joins, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
    /// assert_eq!(o.joins(o.origin()), Joins { right: true, down: true, ..Joins::default() });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn joins(self, cell: Cell) -> Joins {
        let origin = self.origin();
        let covers =
            |x: i8, y: i8| self.shape().has(x.wrapping_sub(origin.x), origin.y.wrapping_sub(y));
        let Cell { x, y } = cell;
        if !covers(x, y) {
            return Joins::default();
        }
        Joins {
            left: covers(x - 1, y),
            right: covers(x + 1, y),
            up: covers(x, y + 1),
            down: covers(x, y - 1),
        }
    }
}

/// The joins of every placed block. Bit `x` of a row is column `x`.
///
/// A join is stored once, in the left or the lower of its two cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct JoinGrid {
    right: [u16; ROWS],
    up: [u16; ROWS],
}

impl JoinGrid {
    pub const EMPTY: Self = Self { right: [0; ROWS], up: [0; ROWS] };

    pub fn at(&self, x: usize, y: usize) -> Joins {
        let has = |row: u16, x: usize| row & (1 << x) != 0;
        Joins {
            left: x > 0 && has(self.right[y], x - 1),
            right: has(self.right[y], x),
            up: has(self.up[y], x),
            down: y > 0 && has(self.up[y - 1], x),
        }
    }

    pub fn add(&mut self, x: usize, y: usize, joins: Joins) {
        self.right[y] |= u16::from(joins.right) << x;
        self.up[y] |= u16::from(joins.up) << x;
    }

    /// Parts a cell from its four neighbours.
    pub fn cut_cell(&mut self, x: usize, y: usize) {
        let own = 1 << x;
        let left = own >> 1;
        self.right[y] &= !(own | left);
        self.up[y] &= !own;
        if y > 0 {
            self.up[y - 1] &= !own;
        }
    }

    /// Removes `rows`, and moves down those below `top`. A piece is cut where a row was.
    pub fn remove(&mut self, rows: RowSet, top: usize) {
        for y in rows.iter().chain([top]) {
            if y > 0 {
                self.up[y - 1] = 0;
            }
        }
        rows.remove_from(&mut self.right[..top], 0);
        rows.remove_from(&mut self.up[..top], 0);
    }

    /// Moves the rows below `top` up by one. The highest of them is lost.
    pub fn raise(&mut self, top: usize) {
        for rows in [&mut self.right, &mut self.up] {
            rows[..top].rotate_right(1);
            rows[0] = 0;
        }
        self.up[top - 1] = 0;
    }
}
