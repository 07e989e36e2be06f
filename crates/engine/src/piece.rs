//! Pieces: a picture and where it is.

use crate::Button;

/// A place on the board: `x` from the left and `y` from the floor.
///
/// ```
/// # use linefall_engine::{Cell, Field, Rules};
/// let rules = Rules::builtin("modern")?;
/// let board = *Field::parse(&rules, &[
///     "..#.......",
///     "..........",
/// ])?.board();
/// assert!(board.is_filled(Cell { x: 2, y: 1 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: i8,
    /// The row.
    pub y: i8,
}

/// A step of `(columns to the right, rows up)`.
pub type Offset = (i8, i8);

/// A kind of piece: its place in its ruleset's list.
///
/// ```
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let t = rules.kind('T').ok_or("no T")?;
/// assert_eq!(rules.piece(t).letter(), 'T');
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Kind(pub(crate) u8);

impl Kind {
    /// The place in the ruleset's list, from 0.
    ///
    /// ```
    /// # use linefall_engine::{Kind, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// assert_eq!(rules.kind('J').map(Kind::index), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Which way to rotate.
///
/// ```
/// # use linefall_engine::{Rules, Turn};
/// let rules = Rules::builtin("modern")?;
/// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
/// assert_eq!(Turn::ALL.map(|turn| rules.turned(t, turn).rotation()), [1, 2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// To the next picture.
    Clockwise,
    /// Two pictures on.
    Half,
    /// To the previous picture.
    CounterClockwise,
}

impl Turn {
    /// Every rotation.
    pub const ALL: [Self; 3] = [Self::Clockwise, Self::Half, Self::CounterClockwise];

    /// The button that asks for this rotation.
    ///
    /// ```
    /// # use linefall_engine::{Button, Turn};
    /// assert_eq!(Turn::Half.button(), Button::Half);
    /// ```
    pub fn button(self) -> Button {
        match self {
            Self::Clockwise => Button::Clockwise,
            Self::Half => Button::Half,
            Self::CounterClockwise => Button::CounterClockwise,
        }
    }

    #[inline]
    pub(crate) fn quarters(self) -> u8 {
        match self {
            Self::Clockwise => 1,
            Self::Half => 2,
            Self::CounterClockwise => 3,
        }
    }
}

/// One picture of a piece: the filled cells of its square grid.
///
/// ```
/// # use linefall_engine::{Rules, Turn};
/// let rules = Rules::builtin("modern")?;
/// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
/// assert_ne!(t.shape(), rules.turned(t, Turn::Half).shape());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape(u64);

impl Shape {
    pub(crate) fn with(self, column: usize, row: usize) -> Self {
        Self(self.0 | (1 << (row * 8 + column)))
    }

    /// A byte for each row, top first. Bit `x` of a byte is column `x`.
    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    /// The filled cells as `(column, row)` from the grid's top left, in reading order.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// // . # .
    /// // # # #
    /// assert!(t.shape().cells().eq([(1, 0), (0, 1), (1, 1), (2, 1)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = (i8, i8)> + Clone {
        crate::board::ones(self.0).map(|bit| ((bit % 8) as i8, (bit / 8) as i8))
    }

    /// Whether the cell so far right of the grid's top left corner, and so far down, is filled.
    #[inline]
    pub(crate) fn has(self, right: i8, down: i8) -> bool {
        (0..8).contains(&right) && (0..8).contains(&down) && self.0 >> (8 * down + right) & 1 == 1
    }
}

/// A piece somewhere on a board. [`Rules::spawn`](crate::Rules::spawn) makes one.
///
/// ```
/// use linefall_engine::Rules;
///
/// let rules = Rules::builtin("modern")?;
/// let t = rules.spawn(rules.kind('T').expect("modern has a T")).moved((0, -20));
/// // . . . . # .
/// // . . . # # #
/// let cells: Vec<_> = t.cells().map(|cell| (cell.x, cell.y)).collect();
/// assert_eq!(cells, [(4, 1), (3, 0), (4, 0), (5, 0)]);
/// # Ok::<(), linefall_engine::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub(crate) shape: Shape,
    pub(crate) kind: Kind,
    pub(crate) rotation: u8,
    pub(crate) origin: Cell,
}

impl Piece {
    /// Which kind it is.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.kind('T').ok_or("no T")?;
    /// assert_eq!(rules.spawn(t).kind(), t);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// Which of its pictures it shows, from 0.
    ///
    /// ```
    /// # use linefall_engine::{Rules, Turn};
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(rules.turned(t, Turn::CounterClockwise).rotation(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn rotation(self) -> u8 {
        self.rotation
    }

    /// The picture that it shows.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(t.shape(), rules.piece(t.kind()).pictures()[0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// Where the top-left cell of its grid is.
    ///
    /// ```
    /// # use linefall_engine::{Cell, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(t.origin(), Cell { x: 3, y: 21 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn origin(self) -> Cell {
        self.origin
    }

    /// The same piece, moved. Nothing is tested.
    ///
    /// ```
    /// # use linefall_engine::{Cell, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(t.moved((-1, -2)).origin(), Cell { x: 2, y: 19 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn moved(self, (right, up): Offset) -> Self {
        let origin = Cell { x: self.origin.x + right, y: self.origin.y + up };
        Self { origin, ..self }
    }

    /// The cells that it covers, in reading order.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let i = rules.spawn(rules.kind('I').ok_or("no I")?);
    /// assert!(i.cells().map(|cell| cell.x).eq([3, 4, 5, 6]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Cell { x, y } = self.origin;
        self.shape.cells().map(move |(column, row)| Cell { x: x + column, y: y - row })
    }

    /// The row of its lowest cell.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(rules.board().dropped(t).bottom(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn bottom(self) -> i8 {
        self.origin.y - (self.shape.0.ilog2() / 8) as i8
    }

    /// The column of its leftmost cell.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// assert_eq!(rules.spawn(rules.kind('O').ok_or("no O")?).left(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn left(self) -> i8 {
        let columns = self.shape.0.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        self.origin.x + columns.trailing_zeros() as i8
    }

    /// The row of its highest cell.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(rules.board().dropped(t).top(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn top(self) -> i8 {
        self.origin.y - (self.shape.0.trailing_zeros() / 8) as i8
    }
}
