//! The benchmark's board, and the straight drops that can be made on it.
//!
//! Drops are made sixteen at a time, each in its own lane of a vector.

use std::sync::LazyLock;

use fearless_simd::{Simd, SimdBase, SimdInt, SimdMask, u32x16};

/// The board's width.
pub const COLUMNS: usize = 10;
/// The kinds of piece.
pub const KINDS: usize = 7;
/// The drops that are made together.
pub const LANES: usize = 16;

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

static ACTIONS: LazyLock<[Vec<Actions>; KINDS]> = LazyLock::new(|| PICTURES.map(Actions::parse));

type Lanes = [u32; LANES];

/// Some ways to drop one piece. Each lane has a picture in one place, lying on the floor.
#[derive(Clone, Copy, Debug)]
pub struct Actions {
    cells: [Lanes; COLUMNS],
    /// The row of its lowest cell in each column; past any height where it has none.
    bottoms: [Lanes; COLUMNS],
    /// A lane that is not in use is too high for any board.
    heights: Lanes,
}

impl Actions {
    const NONE: Self = Self {
        cells: [[0; LANES]; COLUMNS],
        bottoms: [[u32::BITS; LANES]; COLUMNS],
        heights: [u32::BITS; LANES],
    };

    /// Every way to drop piece number `kind`: picture by picture, and from left to right.
    #[inline]
    pub fn of(kind: usize) -> &'static [Self] {
        &ACTIONS[kind]
    }

    fn parse(pictures: &str) -> Vec<Self> {
        let pictures = pictures.split(' ').map(|picture| picture.rsplit('/').collect::<Vec<_>>());
        let places = pictures
            .flat_map(|rows| (0..=COLUMNS - rows[0].len()).map(move |left| (rows.clone(), left)));
        let mut all = Vec::new();
        for (index, (rows, left)) in places.enumerate() {
            all.resize(index / LANES + 1, Self::NONE);
            let actions = &mut all[index / LANES];
            let lane = index % LANES;
            actions.heights[lane] = rows.len() as u32;
            for (y, row) in (0..).zip(rows) {
                for (x, _) in row.match_indices('#') {
                    actions.cells[left + x][lane] |= 1 << y;
                    actions.bottoms[left + x][lane] = actions.bottoms[left + x][lane].min(y);
                }
            }
        }
        all
    }
}

/// The filled cells, a column to a word. Bit 0 is the floor row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stack(pub [u32; COLUMNS]);

/// What came of some [`Actions`].
#[derive(Clone, Copy, Debug)]
pub struct Landings {
    /// The board once full rows are gone.
    pub columns: [Lanes; COLUMNS],
    /// The rows up to the piece's highest cell, before that.
    pub reach: Lanes,
    /// The piece's lowest row plus its highest.
    pub twice_height: Lanes,
    /// The rows that it cleared.
    pub lines: Lanes,
    /// Those, times its own cells in them.
    pub eroded: Lanes,
}

/// A value for each lane.
#[inline(always)]
pub fn each<T: Copy + Default, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let mut lanes = [T::default(); N];
    for (index, lane) in lanes.iter_mut().enumerate() {
        *lane = value(index);
    }
    lanes
}

/// The number of rows up to a column's highest cell.
#[inline(always)]
pub fn height(column: u32) -> u32 {
    u32::BITS - column.leading_zeros()
}

/// A column's empty cells that are under a filled one.
#[inline(always)]
pub fn holes(column: u32) -> u32 {
    u32::MAX.unbounded_shr(column.leading_zeros()) & !column
}

/// A column's filled cells that are over a hole.
#[inline(always)]
pub fn covers(column: u32) -> u32 {
    column & column.wrapping_add(1)
}

impl Stack {
    /// Makes each of `actions` on a copy of this board, which is at most 28 rows high.
    #[inline(always)]
    pub fn drop<S: Simd>(&self, simd: S, actions: &Actions) -> Landings {
        let zero = u32x16::splat(simd, 0);
        let mut y = zero;
        for (&column, bottoms) in self.0.iter().zip(&actions.bottoms) {
            y = y.max((zero + height(column)).saturating_sub(*bottoms));
        }
        let (mut cells, mut columns, mut full) = ([zero; COLUMNS], [zero; COLUMNS], !zero);
        for x in 0..COLUMNS {
            cells[x] = u32x16::load_array_ref(simd, &actions.cells[x]) << y;
            columns[x] = cells[x] | self.0[x];
            full &= columns[x];
        }
        let lines = full.count_ones();
        let mut own = zero;
        for cells in cells {
            own += (cells & full).count_ones();
        }
        while full.simd_ne(0).any_true() {
            // The rows under the lowest full one stay put. In a lane with none, that is every row.
            let stay = !full & (full - 1);
            for column in &mut columns {
                *column = *column & stay | *column >> 1 & !stay;
            }
            full = full >> 1 & !stay;
        }
        let reach = y + u32x16::load_array_ref(simd, &actions.heights);
        Landings {
            columns: each(|x| columns[x].to_array()),
            reach: reach.to_array(),
            twice_height: (y + reach - 1).to_array(),
            lines: lines.to_array(),
            eroded: (own * lines).to_array(),
        }
    }

    /// The same board, left for right.
    pub fn mirrored(mut self) -> Self {
        self.0.reverse();
        self
    }
}
