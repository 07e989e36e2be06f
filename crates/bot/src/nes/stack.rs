//! The console's board and pieces as bits, small enough to copy for every placement.

use std::sync::LazyLock;

use linefall_engine::{Board, Game, Kind, Piece, Rules, Setup};

pub const COLUMNS: usize = 10;
/// The visible rows.
pub const ROWS: usize = 20;
pub const KINDS: usize = 7;
/// The row of a new piece's origin, which is the highest that a piece can touch.
pub const SPAWN_ROW: usize = 21;
/// The most rows that one piece clears.
pub const MOST_LINES: usize = 4;
/// The side of a piece's grid.
const GRID: usize = 4;
/// How far a grid can stick out beyond the left wall.
const MARGIN: usize = 2;
/// The bits of [`Spots`] that each rotation has.
const LANE: usize = 16;
/// The first bit of every rotation.
const LANES: u64 = 0x0001_0001_0001_0001;
/// The bits of a rotation that stand for a column.
const IN_LANE: u64 = 0x07FF;
const WALLS: u64 = 0xF003;

/// A set of [`Spot`]s, with a bit for each.
pub type Spots = u64;

/// A piece's rotation and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(u8);

impl Spot {
    pub fn of(piece: Piece) -> Self {
        Self(piece.rotation() * LANE as u8 + (piece.origin().x + MARGIN as i8) as u8)
    }

    /// The members of `spots`.
    #[inline(always)]
    pub fn each(spots: Spots) -> impl Iterator<Item = Self> {
        ones(spots).map(|bit| Self(bit as u8))
    }

    /// The set of this spot alone.
    #[inline(always)]
    pub fn alone(self) -> Spots {
        1 << self.0
    }

    #[inline(always)]
    fn rotation(self) -> usize {
        usize::from(self.0) / LANE
    }

    /// The column of the grid's left edge.
    #[inline(always)]
    fn x(self) -> isize {
        (usize::from(self.0) % LANE) as isize - MARGIN as isize
    }
}

/// The places of the set bits of `bits`, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// `spots` after a clockwise rotation. A piece of two pictures gets back by the other way round.
#[inline(always)]
pub fn clockwise(spots: Spots) -> Spots {
    spots.rotate_left(LANE as u32)
}

#[inline(always)]
pub fn counter_clockwise(spots: Spots) -> Spots {
    spots.rotate_right(LANE as u32)
}

/// Where a piece locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    pub spot: Spot,
    /// The row of the grid's top edge.
    pub row: u8,
}

impl Landing {
    pub fn of(piece: Piece) -> Self {
        Self { spot: Spot::of(piece), row: piece.origin().y as u8 }
    }

    pub fn piece(self, rules: &Rules, kind: Kind) -> Piece {
        let piece = rules.rotated(rules.spawn(kind), self.spot.rotation() as u8);
        let origin = piece.origin();
        piece.moved((self.spot.x() as i8 - origin.x, self.row as i8 - origin.y))
    }
}

/// A set of [`Landing`]s: the spots on each row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Landings(pub [Spots; SPAWN_ROW + 1]);

impl Landings {
    /// From the floor up.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Landing> {
        let rows = (0..).zip(&self.0);
        rows.flat_map(|(row, &spots)| Spot::each(spots).map(move |spot| Landing { spot, row }))
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.iter().map(|spots| spots.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn has(&self, landing: Landing) -> bool {
        self.0[usize::from(landing.row)] & landing.spot.alone() != 0
    }

    pub fn add(&mut self, landing: Landing) {
        self.0[usize::from(landing.row)] |= landing.spot.alone();
    }
}

/// The pictures of one kind of piece.
#[derive(Debug)]
pub struct Shape {
    pub spawn: Spot,
    /// The cells of each rotation, as columns right of and rows below the grid's corner.
    cells: [[(u8, u8); 4]; 4],
    /// For each row and column of the grid, the spots whose picture fills that cell.
    covers: [[Spots; GRID]; GRID],
    /// Every spot of the rotations that it has.
    spots: Spots,
}

fn nes() -> Rules {
    Rules::builtin("nes").expect("it is built in")
}

impl Shape {
    /// The console's piece at place `kind` of its list.
    pub fn of(kind: usize) -> &'static Self {
        static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| {
            let rules = nes();
            rules.kinds().map(|kind| Shape::new(&rules, kind)).collect()
        });
        &SHAPES[kind]
    }

    fn new(rules: &Rules, kind: Kind) -> Self {
        let spawn = Spot::of(rules.spawn(kind));
        let mut shape =
            Self { spawn, cells: Default::default(), covers: Default::default(), spots: 0 };
        for (rotation, picture) in rules.piece(kind).pictures().iter().enumerate() {
            let spots = IN_LANE << (rotation * LANE);
            shape.spots |= spots;
            for (index, (right, down)) in picture.cells().enumerate() {
                shape.cells[rotation][index] = (right as u8, down as u8);
                shape.covers[down as usize][right as usize] |= spots;
            }
        }
        shape
    }
}

/// Whether `rules` have the console's own field and pieces, with no kicks.
pub fn is_standard(rules: &Rules) -> bool {
    let nes = nes();
    let is_same = |kind| {
        let spawn = rules.spawn(kind);
        let has_kicks = (0..4).any(|rotation| {
            let piece = rules.rotated(spawn, rotation);
            linefall_engine::Turn::ALL
                .iter()
                .any(|&turn| rules.kicks(piece, turn).iter().any(|&kick| kick != (0, 0)))
        });
        spawn == nes.spawn(kind)
            && rules.piece(kind).pictures() == nes.piece(kind).pictures()
            && !has_kicks
    };
    rules.board() == nes.board()
        && rules.rows() == ROWS
        && rules.kinds().len() == KINDS
        && rules.kinds().all(is_same)
}

/// The chance of each kind following `kind`, counted in a long piece set.
pub fn odds_after(kind: usize) -> &'static [f32; KINDS] {
    const DEALT: usize = 200_000;
    static ODDS: LazyLock<[[f32; KINDS]; KINDS]> = LazyLock::new(|| {
        let setup = Setup { piece_set: true, ..Setup::default() };
        let game = Game::new(&nes(), &setup).expect("the console has piece sets");
        let mut counts = [[0.0_f32; KINDS]; KINDS];
        for pair in game.upcoming(DEALT).windows(2) {
            counts[pair[0].index()][pair[1].index()] += 1.0;
        }
        counts.map(|row| row.map(|count| count / row.iter().sum::<f32>()))
    });
    &ODDS[kind]
}

/// The filled cells, both by row and by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    /// From the floor up. Bit `x` is column `x`.
    pub rows: [u16; SPAWN_ROW + 1],
    /// The visible rows only. Bit `y` is row `y`.
    pub columns: [u32; COLUMNS],
}

/// A stack after a piece has locked.
pub struct Locked {
    pub stack: Stack,
    pub lines: usize,
    /// Whether the piece is partly above the field. The console goes on, but seldom for long.
    pub overflows: bool,
}

impl Stack {
    pub fn of(board: &Board) -> Self {
        let mut stack = Self::default();
        for (y, &row) in board.rows()[..=SPAWN_ROW].iter().enumerate() {
            stack.rows[y] = row;
            if y < ROWS {
                for x in ones(row.into()) {
                    stack.columns[x] |= 1 << y;
                }
            }
        }
        stack
    }

    /// For each row, the spots at which `shape` fits with its grid's top edge on that row.
    #[inline(always)]
    pub fn fits(&self, shape: &Shape) -> [Spots; SPAWN_ROW + 1] {
        // Each row with its walls, once for each rotation, over a floor as deep as a grid.
        let mut filled = [u64::MAX; SPAWN_ROW + GRID];
        for (slot, &row) in filled[GRID - 1..].iter_mut().zip(&self.rows) {
            *slot = ((u64::from(row) << MARGIN) | WALLS) * LANES;
        }
        let mut fits = [shape.spots; SPAWN_ROW + 1];
        for (down, covers) in shape.covers.iter().enumerate() {
            for (right, &covers) in covers.iter().enumerate() {
                for (fits, filled) in fits.iter_mut().zip(&filled[GRID - 1 - down..]) {
                    *fits &= !((filled >> right) & covers);
                }
            }
        }
        fits
    }

    /// Locks `shape` at `landing`, and removes the rows that it fills.
    #[inline(always)]
    pub fn lock(&self, shape: &Shape, landing: Landing) -> Locked {
        let mut stack = *self;
        let mut overflows = false;
        for (right, down) in shape.cells[landing.spot.rotation()] {
            let x = (landing.spot.x() + isize::from(right)) as usize;
            let y = usize::from(landing.row - down);
            stack.rows[y] |= 1 << x;
            if y < ROWS {
                stack.columns[x] |= 1 << y;
            } else {
                overflows = true;
            }
        }
        let mut full = stack.columns.iter().fold(u32::MAX, |full, column| full & column);
        // A board that was set up with full rows can have more.
        let lines = (full.count_ones() as usize).min(MOST_LINES);
        while full != 0 {
            let y = full.ilog2() as usize;
            full ^= 1 << y;
            stack.remove_row(y);
        }
        Locked { stack, lines, overflows }
    }

    #[inline(always)]
    fn remove_row(&mut self, y: usize) {
        self.rows.copy_within(y + 1..ROWS, y);
        self.rows[ROWS - 1] = 0;
        let below = (1 << y) - 1;
        for column in &mut self.columns {
            *column = (*column & below) | ((*column >> 1) & !below);
        }
    }
}
