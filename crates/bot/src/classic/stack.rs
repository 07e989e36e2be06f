//! The benchmark's board, and the straight drops that can be made on it.

use std::sync::LazyLock;

/// The board's width.
pub const COLUMNS: usize = 10;
/// The kinds of piece.
pub const KINDS: usize = 7;

/// The pieces and their pictures, in the order that the published test vectors assume.
const PICTURES: [&str; KINDS] = [
    "#/#/#/# ####",
    "##/##",
    "#./##/#. .#./### .#/##/.# ###/.#.",
    ".#/##/#. ##./.##",
    "#./##/.# .##/##.",
    "#../### .#/.#/## ###/..# ##/#./#.",
    "###/#.. #./#./## ..#/### ##/.#/.#",
];

static SHAPES: LazyLock<[Vec<Shape>; KINDS]> =
    LazyLock::new(|| PICTURES.map(|pictures| pictures.split(' ').map(Shape::parse).collect()));

/// One picture of a piece, as columns with bit 0 for its lowest row.
#[derive(Debug)]
pub struct Shape {
    columns: [u32; 4],
    width: usize,
    height: u32,
}

impl Shape {
    /// The pictures of piece number `kind`.
    #[inline]
    pub fn of(kind: usize) -> &'static [Self] {
        &SHAPES[kind]
    }

    fn parse(picture: &str) -> Self {
        let mut shape = Self { columns: [0; 4], width: 0, height: 0 };
        for row in picture.rsplit('/') {
            for (column, cell) in shape.columns.iter_mut().zip(row.chars()) {
                *column |= u32::from(cell == '#') << shape.height;
            }
            (shape.width, shape.height) = (row.len(), shape.height + 1);
        }
        shape
    }

    /// The columns at which its left edge can be.
    #[inline]
    pub fn places(&self) -> std::ops::RangeInclusive<usize> {
        0..=COLUMNS - self.width
    }
}

/// The filled cells, a column to a word. Bit 0 is the floor row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stack(pub [u32; COLUMNS]);

/// A piece that has been dropped, and what it left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Landing {
    /// The board once full rows are gone.
    pub stack: Stack,
    /// The piece's lowest row plus its highest.
    pub twice_height: u32,
    /// The rows that it cleared.
    pub lines: u32,
    /// Its own cells in those rows.
    pub cells_cleared: u32,
}

/// The number of rows up to a column's highest cell.
#[inline(always)]
pub fn height(column: u32) -> u32 {
    u32::BITS - column.leading_zeros()
}

/// A column's empty cells that are under a filled one.
#[inline(always)]
pub fn holes(column: u32) -> u32 {
    ((1u64 << height(column)) - 1) as u32 & !column
}

/// A column's filled cells that are over a hole.
#[inline(always)]
pub fn covers(column: u32) -> u32 {
    column & column.wrapping_add(1)
}

impl Stack {
    /// Drops `shape` with its left edge at `x`, unless it would rest above the top of `rows` rows.
    #[inline(always)]
    pub fn drop(&self, shape: &Shape, x: usize, rows: u32) -> Option<Landing> {
        // Spare columns let every shape be handled as four wide, with no branch on its width.
        let mut columns = [0; COLUMNS + 3];
        columns[..COLUMNS].copy_from_slice(&self.0);
        let under = &mut columns[x..x + 4];
        let rests = |i: usize| height(under[i]).saturating_sub(shape.columns[i].trailing_zeros());
        let y = rests(0).max(rests(1)).max(rests(2)).max(rests(3));
        if y + shape.height > rows {
            return None;
        }
        under.iter_mut().zip(shape.columns).for_each(|(column, cells)| *column |= cells << y);
        let mut stack = Self(std::array::from_fn(|x| columns[x]));
        let mut full = stack.0.iter().fold(u32::MAX, |full, column| full & column);
        let (lines, mut cells_cleared) = (full.count_ones(), 0);
        while full != 0 {
            let row = full.ilog2();
            let below = (1 << row) - 1;
            full &= below;
            cells_cleared += shape.columns.iter().map(|cells| cells >> (row - y) & 1).sum::<u32>();
            stack.0.iter_mut().for_each(|column| *column = *column & below | *column >> 1 & !below);
        }
        Some(Landing { stack, twice_height: 2 * y + shape.height - 1, lines, cells_cleared })
    }

    /// The same board, left for right.
    pub fn mirrored(mut self) -> Self {
        self.0.reverse();
        self
    }
}
