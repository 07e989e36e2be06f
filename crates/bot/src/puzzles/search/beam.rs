//! One beam search: a layer of positions for each piece, of which only the most promising go on.

use std::collections::hash_map::Entry;

use linefall_engine::Board;
use linefall_engine::family::continuous::Spin;
use rustc_hash::FxHashMap;

use super::problem::{After, Position, Problem};
use super::rows::Rows;
use crate::Choice;
use crate::moves::is_under_cover;

/// How many boards go to the generator at once.
const BATCH: usize = 256;

/// Decides which moves a search considers, and which positions it likes.
pub trait Judge {
    /// Whether `choice` is noticed at all.
    fn notices(&mut self, problem: &Problem, board: &Board, choice: Choice) -> bool;

    /// How far `position` looks from the objective, or `None` to give it up, with `left` pieces
    /// still to place.
    fn distance(&mut self, problem: &Problem, position: &Position, left: usize) -> Option<u32>;
}

/// Notices every move, and gives up only what cannot be solved.
pub struct Exact;

impl Judge for Exact {
    fn notices(&mut self, _: &Problem, _: &Board, _: Choice) -> bool {
        true
    }

    fn distance(&mut self, problem: &Problem, position: &Position, left: usize) -> Option<u32> {
        let rows = Rows::of(&position.board);
        if problem.is_hopeless(position, &rows, left) {
            return None;
        }
        Some(problem.distance(position, &rows, left))
    }
}

/// The result of one search.
pub enum Found {
    Solution(Solution),
    /// Every position that the judge allows was tried.
    Proof,
    /// No solution, but some positions were left out.
    Nothing,
}

/// The plainest of the shortest solutions that a search found.
pub struct Solution {
    pub moves: Vec<Choice>,
    /// How many of that length it found.
    pub ways: u32,
}

/// The size of a search.
#[derive(Clone, Copy)]
pub struct Beam {
    /// The most positions in a layer.
    pub width: usize,
    /// The most pieces to place.
    pub pieces: usize,
}

/// A move from a position of the layer before.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    choice: Choice,
    /// The tucks, spins and holds from the start to here.
    effort: u16,
    distance: u32,
}

struct Node {
    position: Position,
    effort: u16,
    /// How many lines of play lead here.
    ways: u32,
}

/// The moves from one layer.
#[derive(Default)]
struct Children {
    open: Vec<Link>,
    solved: Vec<Link>,
}

impl Beam {
    /// Searches, and takes each position that it looks at from `positions`.
    pub fn run(self, problem: &Problem, judge: &mut impl Judge, positions: &mut u64) -> Found {
        let mut layer = vec![Node { position: problem.start, effort: 0, ways: 1 }];
        let mut history: Vec<Vec<Link>> = Vec::new();
        let mut is_complete = true;
        for left in (0..self.pieces).rev() {
            let mut step = Step { problem, judge, layer: &layer, left, positions };
            let mut children = Children::default();
            if history.is_empty() {
                for &choice in &problem.first_moves {
                    step.try_move(0, choice, &mut children);
                }
            } else {
                step.try_every_move(&mut children);
            }
            let solved = children.solved.iter();
            if let Some(&last) = solved.clone().min_by_key(|link| (link.effort, link.distance)) {
                let ways = solved.map(|link| layer[link.parent as usize].ways);
                let ways = ways.fold(0, u32::saturating_add);
                return Found::Solution(Solution { moves: moves_to(last, &history), ways });
            }
            if *positions == 0 {
                return Found::Nothing;
            }
            let kept = self.keep_best(problem, &layer, children.open);
            is_complete &= kept.is_everything;
            layer = kept.nodes;
            history.push(kept.links);
        }
        if is_complete { Found::Proof } else { Found::Nothing }
    }

    /// The next layer. A position that several moves lead to is kept once, by the plainest.
    fn keep_best(self, problem: &Problem, layer: &[Node], mut open: Vec<Link>) -> Kept {
        open.sort_by_key(|link| link.distance + u32::from(link.effort));
        let mut kept = Kept { nodes: Vec::new(), links: Vec::new(), is_everything: true };
        let mut places: FxHashMap<Position, usize> = FxHashMap::default();
        for link in open {
            let parent = &layer[link.parent as usize];
            let After::Open(position) = problem.after(&parent.position, link.choice) else {
                continue;
            };
            match places.entry(position) {
                Entry::Occupied(place) => {
                    let node = &mut kept.nodes[*place.get()];
                    node.ways = node.ways.saturating_add(parent.ways);
                }
                Entry::Vacant(_) if kept.nodes.len() == self.width => {
                    kept.is_everything = false;
                    break;
                }
                Entry::Vacant(place) => {
                    place.insert(kept.nodes.len());
                    kept.nodes.push(Node { position, effort: link.effort, ways: parent.ways });
                    kept.links.push(link);
                }
            }
        }
        kept
    }
}

struct Kept {
    nodes: Vec<Node>,
    /// How each node was reached.
    links: Vec<Link>,
    is_everything: bool,
}

/// The placing of one more piece in each position of a layer.
struct Step<'a, J> {
    problem: &'a Problem<'a>,
    judge: &'a mut J,
    layer: &'a [Node],
    /// The pieces that may be placed after this one.
    left: usize,
    positions: &'a mut u64,
}

impl<J: Judge> Step<'_, J> {
    fn try_every_move(&mut self, children: &mut Children) {
        let problem = self.problem;
        let layer = self.layer;
        let holds: &[bool] = if problem.allows_hold { &[false, true] } else { &[false] };
        for &hold in holds {
            for kind in problem.rules.kinds() {
                let parents: Vec<usize> = (0..layer.len())
                    .filter(|&parent| problem.draw(layer[parent].position.hand, hold).0 == kind)
                    .collect();
                for batch in parents.chunks(BATCH) {
                    if *self.positions == 0 {
                        return;
                    }
                    let boards: Vec<Board> =
                        batch.iter().map(|&parent| layer[parent].position.board).collect();
                    problem.generator.each(&boards, kind, |index, placements| {
                        for &placement in placements {
                            self.try_move(batch[index], Choice::new(hold, placement), children);
                        }
                    });
                }
            }
        }
    }

    #[inline]
    fn try_move(&mut self, parent: usize, choice: Choice, children: &mut Children) {
        let problem = self.problem;
        let node = &self.layer[parent];
        *self.positions = self.positions.saturating_sub(1);
        if !self.judge.notices(problem, &node.position.board, choice) {
            return;
        }
        let link = |distance| {
            let effort = node.effort + effort(problem, &node.position.board, choice);
            Link { parent: parent as u32, choice, effort, distance }
        };
        match problem.after(&node.position, choice) {
            After::Solved(end) => children.solved.push(link(Rows::of(&end.board).untidiness())),
            After::Open(position) if self.left > 0 => {
                if let Some(distance) = self.judge.distance(problem, &position, self.left) {
                    children.open.push(link(distance));
                }
            }
            After::Open(_) | After::Failed => {}
        }
    }
}

/// How much harder than a plain drop `choice` is to play.
fn effort(problem: &Problem, board: &Board, choice: Choice) -> u16 {
    let is_tuck = is_under_cover(board, choice.pose.piece(problem.rules));
    u16::from(choice.hold) + 2 * u16::from(is_tuck) + u16::from(choice.spin != Spin::None)
}

fn moves_to(mut link: Link, history: &[Vec<Link>]) -> Vec<Choice> {
    let mut moves = vec![link.choice];
    for links in history.iter().rev() {
        link = links[link.parent as usize];
        moves.push(link.choice);
    }
    moves.reverse();
    moves
}
