//! Listing the distinct solutions of a board.
//!
//! Two solutions are the same if their pieces fill the same cells, in whatever order. Cells are
//! those of the board as it was given, so a piece that is played after a clear may be in two parts.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use linefall_engine::{Board, Cell, Field, Kind, Piece, Tile};
use rustc_hash::FxHashMap;

use super::expand::{Node, Tree};
use super::queue_set::{Many, QueueSet};
use super::seen::Seen;
use super::{Count, PIECE, Stop};

/// The most solutions in a list.
pub const MOST_SOLUTIONS: usize = 10_000;
/// Past this many, the parts of solutions that have been met are forgotten.
const MOST_PARTS: usize = 250_000;

/// A piece, where it is on the board as it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Laid {
    cells: [Cell; PIECE],
    kind: Kind,
}

/// One way to fill the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pieces: Vec<Laid>,
    /// How many of the queues can play it.
    pub queues: usize,
}

impl Solution {
    /// Draws its pieces into `field`.
    pub fn draw(&self, field: &mut Field) {
        for piece in &self.pieces {
            for cell in piece.cells {
                field.set(cell, Tile::Piece(piece.kind));
            }
        }
    }
}

/// The answer of [`Count::solutions`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions {
    /// Those that the most queues can play come first.
    pub list: Vec<Solution>,
    /// If not, the search was stopped or found more than [`MOST_SOLUTIONS`]. There may then be
    /// other solutions, and more queues for each of these.
    pub is_complete: bool,
}

impl Count<'_> {
    /// Every solution that one of the queues can play.
    ///
    /// ```
    /// # use linefall_bot::solver::{Pattern, Puzzle, Solver};
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let mut field = Field::parse(&rules, &["######....", "######...."])?;
    /// let puzzle = Puzzle::new(*field.board(), Vec::new(), 2);
    /// let solver = Solver::new(&rules)?;
    /// let count = solver.count(&puzzle, &Pattern::parse("J,*", &rules)?)?;
    /// let solutions = count.solutions(&mut |_| false);
    /// solutions.list[0].draw(&mut field);
    /// assert_eq!(field.picture(&rules), ["######JJJJ", "######JJJJ"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(&self, stop: Stop) -> Solutions {
        let Some(moves) = self.moves else {
            return Solutions { list: Vec::new(), is_complete: true };
        };
        let mut counts: BTreeMap<Vec<Laid>, usize> = BTreeMap::new();
        let mut is_complete = true;
        for share in self.shares(1) {
            let tree = Tree::new(self.solver, &self.puzzle, moves, &share.queues());
            let mut walk = Walk {
                tree: &tree,
                failed: Seen::new(tree.stages.len()),
                parts: FxHashMap::default(),
                found: FxHashMap::default(),
                stop,
            };
            let end = walk.visit(tree.root, &self.puzzle.board, Vec::new());
            for (pieces, queues) in walk.found {
                *counts.entry(pieces).or_default() += share.weigh(|queue| queues.contains(queue));
            }
            if end.is_break() || counts.len() > MOST_SOLUTIONS {
                is_complete = false;
                break;
            }
        }
        let mut list: Vec<Solution> =
            counts.into_iter().map(|(pieces, queues)| Solution { pieces, queues }).collect();
        list.sort_by_key(|solution| std::cmp::Reverse(solution.queues));
        list.truncate(MOST_SOLUTIONS);
        Solutions { list, is_complete }
    }
}

/// A search that does not stop at a queue's first solution.
struct Walk<'a> {
    tree: &'a Tree<'a, Many>,
    /// The queues that are known to fail from each position.
    failed: Seen<Many>,
    /// Parts of solutions, with the queues whose every way on from there has been found.
    parts: FxHashMap<Vec<Laid>, Many>,
    /// Whole solutions, with the queues that can play them.
    found: FxHashMap<Vec<Laid>, Many>,
    stop: Stop<'a>,
}

impl Walk<'_> {
    /// Returns the queues of `node` that can finish from it. It was reached by `pieces`, which are
    /// sorted, and `board` has them all with no row cleared.
    fn visit(
        &mut self,
        node: Node<Many>,
        board: &Board,
        pieces: Vec<Laid>,
    ) -> ControlFlow<(), Many> {
        if node.gaps == 0 {
            let queues = self.found.entry(pieces).or_insert(Many::EMPTY);
            *queues = queues.or(node.queues);
            if self.found.len() > MOST_SOLUTIONS {
                return ControlFlow::Break(());
            }
            return ControlFlow::Continue(node.queues);
        }
        let done = self.parts.get(&pieces).copied().unwrap_or(Many::EMPTY);
        let failed = *self.failed.entry(&node, Many::EMPTY);
        let queues = node.queues.without(done).without(failed);
        let mut finishing = node.queues.and(done);
        if queues.is_empty() {
            return ControlFlow::Continue(finishing);
        }
        if (self.stop)(1) {
            return ControlFlow::Break(());
        }
        let mut children = Vec::new();
        self.tree.expand(&[Node { queues, ..node }], |_, placement, child| {
            children.push((placement.piece, child));
        });
        children.sort_by_cached_key(|(_, child)| self.tree.grid.roughness(child.gaps));
        for (piece, child) in children {
            let (laid, board) = lay(board, piece);
            let mut pieces = pieces.clone();
            pieces.insert(pieces.partition_point(|other| *other < laid), laid);
            finishing = finishing.or(self.visit(child, &board, pieces)?);
        }
        *self.failed.entry(&node, Many::EMPTY) = failed.or(queues.without(finishing));
        if !finishing.is_empty() {
            if self.parts.len() == MOST_PARTS {
                self.parts.clear();
            }
            self.parts.insert(pieces, done.or(finishing));
        }
        ControlFlow::Continue(finishing)
    }
}

/// Puts `piece` on `board`, whose full rows were not there when it was played.
fn lay(board: &Board, piece: Piece) -> (Laid, Board) {
    let mut rows = board.rows().to_vec();
    let mut cells = [Cell { x: 0, y: 0 }; PIECE];
    for (laid, cell) in cells.iter_mut().zip(piece.cells()) {
        let mut open_rows = (0..rows.len()).filter(|&y| board.rows()[y] != board.full_row());
        let y = open_rows.nth(cell.y as usize).expect("the piece is within the lines");
        rows[y] |= 1 << cell.x;
        *laid = Cell { x: cell.x, y: y as i8 };
    }
    (Laid { cells, kind: piece.kind() }, board.with_rows(rows))
}
