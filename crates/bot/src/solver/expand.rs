//! The moves from a batch of positions, less those that are plainly hopeless.

use linefall_engine::Kind;

use super::grid::{Gaps, Grid, Stamp};
use super::queue_set::QueueSet;
use super::stages::{StageId, Stages};
use super::{Puzzle, Solver};
use crate::moves::{Placement, is_under_cover};

/// A board, what was played to make it, and the queues that it is searched for.
#[derive(Clone, Copy)]
pub(super) struct Node<Q> {
    pub gaps: Gaps,
    pub stage: StageId,
    pub queues: Q,
}

/// The tree of moves for one board and some queues.
pub(super) struct Tree<'a, Q> {
    solver: &'a Solver,
    stamps: Vec<Vec<Stamp>>,
    plain_drops: bool,
    pub grid: Grid,
    pub stages: Stages<Q>,
    pub root: Node<Q>,
}

impl<'a, Q: QueueSet> Tree<'a, Q> {
    /// The tree of `moves` moves on the board of `puzzle`, with `queues` in place of its pieces.
    pub fn new(solver: &'a Solver, puzzle: &Puzzle, moves: usize, queues: &[&[Kind]]) -> Self {
        let grid = Grid::new(puzzle.board.width(), puzzle.lines);
        let stages = Stages::<Q>::new(solver, puzzle, moves, queues);
        let stage = Stages::<Q>::START;
        let root = Node { gaps: grid.gaps(&puzzle.board), stage, queues: stages.get(stage).queues };
        let stamps = Stamp::all(&solver.rules);
        Self { solver, stamps, plain_drops: puzzle.plain_drops, grid, stages, root }
    }

    /// Calls `visit` with each move from `batch`: its parent's place, the move and its result.
    #[inline]
    pub fn expand(&self, batch: &[Node<Q>], mut visit: impl FnMut(usize, Placement, Node<Q>)) {
        let Solver { rules, generator, .. } = self.solver;
        let grid = &self.grid;
        let mut parents = Vec::with_capacity(batch.len());
        let mut boards = Vec::with_capacity(batch.len());
        for kind in rules.kinds() {
            parents.clear();
            boards.clear();
            for (index, node) in batch.iter().enumerate() {
                if let Some(stage) = self.stages.get(node.stage).after(kind)
                    && !node.queues.and(self.stages.get(stage).queues).is_empty()
                {
                    parents.push((index, stage));
                    boards.push(grid.board(&rules.board(), node.gaps));
                }
            }
            let stamps = &self.stamps[kind.index()];
            generator.each(&boards, kind, |board, placements| {
                let (parent, stage) = parents[board];
                let before = &batch[parent];
                let height = grid.height(before.gaps);
                for &placement in placements.iter().filter(|it| it.piece.top() < height) {
                    let piece = placement.piece;
                    let gaps =
                        grid.after(before.gaps, piece, stamps[usize::from(piece.rotation())]);
                    let balancing = self.stages.get(stage).balancing(grid.imbalance(gaps));
                    let Some(&balancing) = balancing else { continue };
                    let queues = before.queues.and(balancing);
                    let is_barred = queues.is_empty()
                        || grid.is_split(gaps)
                        || (self.plain_drops && is_under_cover(&boards[board], piece));
                    if !is_barred {
                        visit(parent, placement, Node { gaps, stage, queues });
                    }
                }
            });
        }
    }
}
