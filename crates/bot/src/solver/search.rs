//! A depth-first search that takes the smoothest boards first, a batch at a time.
//!
//! With hold, every move is a choice between two pieces: a spare one and the next in the queue.
//! Which of them is in hold matters only to the keys.

use linefall_engine::{Kind, Rules};
use rustc_hash::FxHashSet;

use super::grid::{Gaps, Grid};
use super::{Puzzle, Solver};
use crate::moves::{Placement, is_under_cover};

/// How many boards of one depth are expanded together.
const BATCH: usize = 32;
/// Past this many, the positions already met are forgotten. They take about 70 MB.
const MOST_SEEN: usize = 3_500_000;

#[derive(Clone, Copy)]
struct Node {
    gaps: Gaps,
    spare: Option<Kind>,
}

struct Child {
    node: Node,
    roughness: u32,
    /// Its parent's place in the batch.
    parent: usize,
    placement: Placement,
}

struct Search<'a> {
    solver: &'a Solver,
    grid: Grid,
    /// The first spare piece, and the rest in order.
    pieces: Vec<Kind>,
    /// How many moves a solution has.
    moves: usize,
    /// The only piece that the first move may play.
    first: Option<Kind>,
    plain_drops: bool,
    seen: FxHashSet<(Gaps, Option<Kind>, u8)>,
}

pub(super) fn run(solver: &Solver, puzzle: &Puzzle) -> Option<Vec<Placement>> {
    let moves = puzzle.pieces_for(puzzle.lines)?;
    if moves == 0 {
        return Some(Vec::new());
    }
    let held = if solver.has_hold() { puzzle.hold } else { None };
    let pieces: Vec<Kind> = held.iter().chain(&puzzle.queue).copied().take(moves + 1).collect();
    let first = if puzzle.can_hold { None } else { Some(*puzzle.queue.first()?) };
    let grid = Grid::new(puzzle.board.width(), puzzle.lines);
    let root = Node { gaps: grid.gaps(&puzzle.board), spare: pieces.first().copied() };
    let plain_drops = puzzle.plain_drops;
    let seen = FxHashSet::default();
    let mut search = Search { solver, grid, pieces, moves, first, plain_drops, seen };
    let (_, mut placements) = search.descend(0, &[root])?;
    placements.reverse();
    Some(placements)
}

impl Search<'_> {
    /// Returns which of `batch` has a solution, and its placements from the last to the first.
    fn descend(&mut self, depth: usize, batch: &[Node]) -> Option<(usize, Vec<Placement>)> {
        if depth == self.moves {
            return Some((0, Vec::new()));
        }
        let mut children = self.expand(depth, batch);
        children.sort_by_key(|child| child.roughness);
        children.chunks(BATCH).find_map(|chunk| {
            let nodes: Vec<Node> = chunk.iter().map(|child| child.node).collect();
            let (index, mut placements) = self.descend(depth + 1, &nodes)?;
            placements.push(chunk[index].placement);
            Some((chunk[index].parent, placements))
        })
    }

    /// The positions one move on from `batch` that are new and may yet be solved.
    fn expand(&mut self, depth: usize, batch: &[Node]) -> Vec<Child> {
        if self.seen.len() > MOST_SEEN {
            self.seen.clear();
        }
        let Solver { rules, generator } = self.solver;
        let grid = &self.grid;
        let next = self.pieces.get(depth + 1).copied();
        let later = self.pieces.get(depth + 2..).unwrap_or_default();
        let balances = Balances::new(rules, later, self.moves - depth - 1);
        let mut children = Vec::new();
        let mut parents = Vec::new();
        let mut boards = Vec::new();
        for kind in rules.kinds() {
            if depth == 0 && self.first.is_some_and(|first| first != kind) {
                continue;
            }
            parents.clear();
            boards.clear();
            for (index, node) in batch.iter().enumerate() {
                let spare = match node.spare {
                    spare if spare == Some(kind) => next,
                    spare if next == Some(kind) && self.solver.has_hold() => spare,
                    _ => continue,
                };
                parents.push((index, spare));
                boards.push(grid.board(&rules.board(), node.gaps));
            }
            generator.each(&boards, kind, |board, placements| {
                let (parent, spare) = parents[board];
                let before = batch[parent].gaps;
                let height = grid.height(before);
                let balances = balances.with(spare);
                for &placement in placements.iter().filter(|it| it.piece.top() < height) {
                    let gaps = grid.after(before, placement.piece);
                    if (balances >> grid.imbalance(gaps)) & 1 == 1
                        && !grid.is_split(gaps)
                        && !(self.plain_drops && is_under_cover(&boards[board], placement.piece))
                        && self.seen.insert((gaps, spare, depth as u8))
                    {
                        let node = Node { gaps, spare };
                        let roughness = grid.roughness(gaps);
                        children.push(Child { node, roughness, parent, placement });
                    }
                }
            });
        }
        children
    }
}

/// The values of [`Grid::imbalance`] that the pieces still to come can make up, as sets of bits.
struct Balances {
    /// With the spare piece left unplayed.
    without: u64,
    /// With the spare piece played, by its kind.
    with: Vec<u64>,
}

impl Balances {
    /// For `moves` moves, with a spare piece and the `later` ones, of which there are no more.
    fn new(rules: &Rules, later: &[Kind], moves: usize) -> Self {
        let add = |sums: u128, kind: Kind| {
            let shifts = rules.piece(kind).pictures().iter().map(|shape| {
                shape.cells().map(|(x, _)| 1 - x % 2 * 2).sum::<i8>().unsigned_abs() / 2
            });
            shifts.fold(0, |all, shift| all | sums << shift | sums >> shift)
        };
        // Bit 64 is a sum of zero.
        let mut all = 1 << 64;
        let mut all_but_one = 0;
        for &kind in later {
            all_but_one = add(all_but_one, kind) | all;
            all = add(all, kind);
        }
        let (without, rest) = if later.len() == moves { (all, all_but_one) } else { (0, all) };
        let with = rules.kinds().map(|kind| (add(rest, kind) >> 64) as u64).collect();
        Self { without: (without >> 64) as u64, with }
    }

    fn with(&self, spare: Option<Kind>) -> u64 {
        self.without | spare.map_or(0, |kind| self.with[kind.index()])
    }
}
