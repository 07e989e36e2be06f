//! A board as a player would describe it.

use linefall_engine::family::continuous::Spin;
use linefall_engine::{Board, Cell, Kind, Rules};

use crate::moves::{Generator, Placement, is_under_cover};

pub(super) struct Stack {
    board: Board,
    heights: Vec<i8>,
}

impl Stack {
    pub fn new(board: Board) -> Self {
        let height = |x: usize| {
            board.rows().iter().rposition(|&row| row & (1 << x) != 0).map_or(0, |y| y as i8 + 1)
        };
        Self { board, heights: (0..board.width()).map(height).collect() }
    }

    /// The height of the highest column.
    pub fn top(&self) -> usize {
        self.board.height()
    }

    /// The height of column `x`. The walls have no top.
    fn height(&self, x: i8) -> i8 {
        self.heights.get(x as usize).copied().unwrap_or(i8::MAX)
    }

    fn columns(&self) -> impl Iterator<Item = i8> + use<> {
        0..self.heights.len() as i8
    }

    /// The empty cells that have a block somewhere above them.
    pub fn covered(&self) -> impl Iterator<Item = Cell> {
        self.board.covered()
    }

    /// The covered cells that no piece can slide into: along their row, none is open to the sky.
    pub fn holes(&self) -> impl Iterator<Item = Cell> {
        self.covered().filter(|&Cell { x, y }| {
            let is_open = |side: i8| {
                let along = (1..).map(|step| x + side * step);
                let mut empty = along.take_while(|&x| !self.board.is_filled(Cell { x, y }));
                empty.any(|x| self.height(x) <= y)
            };
            !is_open(-1) && !is_open(1)
        })
    }

    /// How many blocks lie over the highest hole of column `x`.
    pub fn cover(&self, x: i8) -> i8 {
        let hole = self.holes().filter(|hole| hole.x == x).last();
        hole.map_or(0, |hole| self.height(x) - hole.y - 1)
    }

    /// How far column `x` lies below both its neighbours.
    fn depth(&self, x: i8) -> i8 {
        self.height(x - 1).min(self.height(x + 1)) - self.height(x)
    }

    /// How many columns are so deep that only an upright I fills them cleanly.
    pub fn pits(&self) -> usize {
        self.columns().filter(|&x| self.depth(x) >= 3).count()
    }

    /// The open column at whose foot two rows or more lack nothing else.
    pub fn well(&self) -> Option<i8> {
        self.columns().find(|&x| {
            let rows = self.board.rows().iter().skip(self.height(x) as usize);
            rows.take_while(|&&row| row | (1 << x) == self.board.full_row()).count() >= 2
        })
    }

    /// Whether column `x` has a block over a cell that was open to the sky `before`.
    pub fn is_capped(&self, x: i8, before: &Self) -> bool {
        self.covered().any(|cell| cell.x == x && cell.y >= before.height(x))
    }

    /// The sum of the steps between columns, leaving out the lowest, which may be a well.
    pub fn roughness(&self) -> u32 {
        let mut heights = self.heights.clone();
        heights.remove((0..heights.len()).min_by_key(|&x| heights[x]).unwrap_or(0));
        heights.windows(2).map(|pair| u32::from(pair[0].abs_diff(pair[1]))).sum()
    }

    /// The stack after `placement`.
    pub fn after(&self, placement: Placement) -> Self {
        let mut board = self.board;
        board.place(placement.piece);
        board.clear();
        Self::new(board)
    }

    /// The lines that `placement` clears.
    fn lines(&self, placement: Placement) -> u8 {
        let mut board = self.board;
        board.place(placement.piece);
        board.full_rows().len()
    }

    fn placements(&self, generator: &Generator, kind: Kind) -> Vec<Placement> {
        let mut found = Vec::new();
        generator.placements(&self.board, kind, &mut found);
        found
    }

    /// The most lines that a full spin clears here, if there is a slot for one.
    pub fn slot(&self, rules: &Rules, generator: &Generator) -> Option<u8> {
        let spinners = rules.kinds().filter(|&kind| rules.piece(kind).corner_spins());
        let all = spinners.flat_map(|kind| self.placements(generator, kind));
        all.filter(|at| at.spin == Spin::Full).map(|at| self.lines(at)).max()
    }

    /// Whether `kind` can be placed without covering a cell.
    pub fn takes(&self, generator: &Generator, kind: Kind) -> bool {
        let covered = self.covered().count();
        self.placements(generator, kind)
            .into_iter()
            .any(|at| self.after(at).covered().count() <= covered)
    }

    /// Whether `placement` needs more than a plain drop.
    pub fn needs_tuck(&self, placement: Placement) -> bool {
        is_under_cover(&self.board, placement.piece)
    }
}
