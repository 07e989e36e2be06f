//! A depth-first search that takes the smoothest boards first, a batch at a time.
//!
//! It searches for many queues at once. Each position carries the queues that can reach it, and a
//! queue is dropped from all of them as soon as it is solved.

use linefall_engine::Kind;

use super::expand::{Node, Tree};
use super::queue_set::QueueSet;
use super::seen::Seen;
use super::{Puzzle, Solver, Stop};
use crate::moves::Placement;

/// How many boards of one depth are expanded together.
const BATCH: usize = 32;

struct Child<Q> {
    node: Node<Q>,
    /// Its parent's place in the batch.
    parent: usize,
    placement: Placement,
}

/// Why a search ended before it had tried everything.
pub(super) enum End {
    /// No queue is left, and this solved the last of them.
    Solved(Path),
    Stopped,
}

/// The way from one of a batch to a perfect clear.
#[derive(Default)]
pub(super) struct Path {
    /// Its place in the batch.
    start: usize,
    /// The placements, from the last to the first.
    backwards: Vec<Placement>,
}

impl Path {
    pub fn placements(mut self) -> Vec<Placement> {
        self.backwards.reverse();
        self.backwards
    }
}

/// What a search knows of a position that it has met.
#[derive(Clone, Copy)]
struct Met<Q> {
    /// The queues that it has been taken up for.
    queues: Q,
    /// Its place in the last list of children that it was put in.
    child: u32,
}

pub(super) struct Search<'a, Q> {
    tree: Tree<'a, Q>,
    seen: Seen<Met<Q>>,
    /// The queues that have no solution yet.
    pub open: Q,
}

impl<'a, Q: QueueSet> Search<'a, Q> {
    /// A search for `moves` moves on the board of `puzzle`, with `queues` in place of its pieces.
    pub fn new(solver: &'a Solver, puzzle: &Puzzle, moves: usize, queues: &[&[Kind]]) -> Self {
        let tree = Tree::new(solver, puzzle, moves, queues);
        Self { seen: Seen::new(tree.stages.len()), open: tree.root.queues, tree }
    }

    /// Returns `None` if it has proved that the queues still open have no solution.
    pub fn run(&mut self, stop: Stop) -> Option<End> {
        self.descend(&[self.tree.root], stop)
    }

    fn descend(&mut self, batch: &[Node<Q>], stop: Stop) -> Option<End> {
        if batch[0].gaps == 0 {
            self.open = batch.iter().fold(self.open, |open, node| open.without(node.queues));
            return self.open.is_empty().then(|| End::Solved(Path::default()));
        }
        if stop(batch.len()) {
            return Some(End::Stopped);
        }
        let children = self.expand(batch);
        let mut order: Vec<&Child<Q>> = children.iter().collect();
        order.sort_by_cached_key(|child| self.tree.grid.roughness(child.node.gaps));
        let mut waiting = order.into_iter();
        let mut chosen = Vec::new();
        let mut nodes = Vec::new();
        loop {
            chosen.clear();
            nodes.clear();
            while nodes.len() < BATCH
                && let Some(child) = waiting.next()
            {
                let queues = child.node.queues.and(self.open);
                if !queues.is_empty() {
                    chosen.push(child);
                    nodes.push(Node { queues, ..child.node });
                }
            }
            if nodes.is_empty() {
                return None;
            }
            match self.descend(&nodes, stop) {
                Some(End::Solved(mut path)) => {
                    let child = chosen[path.start];
                    path.backwards.push(child.placement);
                    path.start = child.parent;
                    return Some(End::Solved(path));
                }
                Some(End::Stopped) => return Some(End::Stopped),
                None => {}
            }
        }
    }

    /// The positions one move on from `batch`, each with the queues that are new to it.
    fn expand(&mut self, batch: &[Node<Q>]) -> Vec<Child<Q>> {
        let mut children: Vec<Child<Q>> = Vec::new();
        self.tree.expand(batch, |parent, placement, node| {
            let met = self.seen.entry(&node, Met { queues: Q::EMPTY, child: u32::MAX });
            let queues = node.queues.without(met.queues);
            if queues.is_empty() {
                return;
            }
            met.queues = met.queues.or(queues);
            match children.get_mut(met.child as usize) {
                Some(Child { node: twin, .. })
                    if twin.gaps == node.gaps && twin.stage == node.stage =>
                {
                    twin.queues = twin.queues.or(queues);
                }
                _ => {
                    met.child = children.len() as u32;
                    children.push(Child { node: Node { queues, ..node }, parent, placement });
                }
            }
        });
        children
    }
}
