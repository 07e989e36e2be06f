//! Finds the moves of one opener for one queue, depth first.

use linefall_engine::family::continuous::Spin;
use linefall_engine::{Board, Cell, Kind, Piece};
use rustc_hash::FxHashSet;

use super::Build;
use super::book::{Book, Plan, Stage};
use super::drawing::Drawing;
use crate::Choice;
use crate::moves::{self, Placement, Step, is_under_cover};
use crate::solver::Puzzle;

/// The first bag is stage 0 of every plan, and the follow-up begins here.
const FOLLOW_UP: usize = 1;

/// How far an opener has come.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    board: Board,
    hold: Option<Kind>,
    /// The place in the queue of the piece in play.
    in_play: usize,
    /// The stage that is being played.
    stage: usize,
    /// Which of that stage's drawings is being built, once one has been chosen.
    drawing: Option<usize>,
    /// The lines that have been cleared in that stage.
    lines: u8,
}

/// One plan, and the queue to play it with.
pub struct Search<'a> {
    book: &'a Book,
    plan: &'a Plan,
    queue: &'a [Kind],
}

impl<'a> Search<'a> {
    pub fn new(book: &'a Book, plan: &'a Plan, queue: &'a [Kind]) -> Self {
        Self { book, plan, queue }
    }

    /// Whether the first bag can be built.
    pub fn has_first_bag(&self) -> bool {
        self.moves(self.start(), FOLLOW_UP, &mut FxHashSet::default()).is_some()
    }

    /// See [`go_on`](super::go_on).
    pub fn go_on(&self, played: &[Choice]) -> Option<Build> {
        let mut position = self.start();
        let mut is_following_up = false;
        for &choice in played {
            is_following_up = position.stage >= FOLLOW_UP;
            position = self.after_played(position, choice)?;
        }
        let choices = match self.moves(position, self.plan.stages.len(), &mut FxHashSet::default())
        {
            Some(choices) => choices,
            None if is_following_up => return None,
            None => self.moves(position, FOLLOW_UP, &mut FxHashSet::default())?,
        };
        let mut moves = Vec::new();
        let mut follow_up = Vec::new();
        for choice in choices {
            if position.stage < FOLLOW_UP {
                moves.push(choice);
            } else {
                follow_up.push(choice);
            }
            position = self.after(position, choice);
        }
        let payoff = self.plan.payoff.clone();
        Some(Build { mirrored: self.plan.mirrored, moves, follow_up, payoff })
    }

    fn start(&self) -> Position {
        Position {
            board: self.book.rules.board(),
            hold: None,
            in_play: 0,
            stage: 0,
            drawing: None,
            lines: 0,
        }
    }

    /// The moves from `position` to the beginning of stage `goal`.
    fn moves(
        &self,
        position: Position,
        goal: usize,
        tried: &mut FxHashSet<Position>,
    ) -> Option<Vec<Choice>> {
        if position.stage >= goal {
            return Some(Vec::new());
        }
        if !tried.insert(position) {
            return None;
        }
        let choices = match &self.plan.stages[position.stage] {
            Stage::Stack(drawings) => {
                let Some(index) = position.drawing else {
                    // The usual drawing is the first, and a learner should see it when it works.
                    return (0..drawings.len()).find_map(|index| {
                        self.moves(Position { drawing: Some(index), ..position }, goal, tried)
                    });
                };
                self.drawn_choices(&position, &drawings[index])
            }
            Stage::TSpin(_) => Vec::from_iter(self.spin_or_wait(position)),
            Stage::PerfectClear(lines) => return self.perfect_clear(&position, *lines),
        };
        for choice in choices {
            if let Some(mut moves) = self.moves(self.after(position, choice), goal, tried) {
                moves.insert(0, choice);
                return Some(moves);
            }
        }
        None
    }

    /// The moves that add a piece of `drawing`. Tucks and spins come last, as they are harder.
    fn drawn_choices(&self, position: &Position, drawing: &Drawing) -> Vec<Choice> {
        let board = &position.board;
        let mut choices = self.choices(position);
        choices.retain(|&choice| {
            drawing.wants(board, self.piece(choice)) && !self.stops_halfway(board, choice)
        });
        choices.sort_by_key(|&choice| (is_under_cover(board, self.piece(choice)), choice.spin));
        choices
    }

    /// Whether `choice` needs a soft drop that stops in the air. That is hard with a finger, and
    /// impossible with an instant soft drop.
    fn stops_halfway(&self, board: &Board, choice: Choice) -> bool {
        let rules = &self.book.rules;
        let to = choice.placement(rules);
        if !is_under_cover(board, to.piece) {
            return false;
        }
        let keys = moves::keys(rules, board, rules.spawn(to.piece.kind()), to);
        keys.is_none_or(|keys| keys.contains(&Step::Down))
    }

    /// The T-spin if a T is at hand, or else the tidiest move that keeps the slot.
    fn spin_or_wait(&self, position: Position) -> Option<Choice> {
        let mut choices = self.choices(&position);
        choices.sort_by_key(|&choice| {
            let piece = self.piece(choice);
            let has_spun = self.after(position, choice).stage > position.stage;
            (!has_spun, gaps_under(&position.board, piece), piece.top(), piece.bottom())
        });
        choices.into_iter().find(|&choice| {
            let next = self.after(position, choice);
            self.has_slots(&next.board, next.stage)
        })
    }

    /// Whether Ts alone could make the T-spins that come in a row from `stage` on.
    fn has_slots(&self, board: &Board, stage: usize) -> bool {
        let Some(&Stage::TSpin(lines)) = self.plan.stages.get(stage) else { return true };
        let t = self.book.rules.kind('T').expect("modern has a T");
        self.placements(board, t).into_iter().any(|Placement { piece, spin }| {
            let mut board = *board;
            board.place(piece);
            spin == Spin::Full && board.clear().len() == lines && self.has_slots(&board, stage + 1)
        })
    }

    fn perfect_clear(&self, position: &Position, lines: u8) -> Option<Vec<Choice>> {
        let queue = self.queue.get(position.in_play..)?.to_vec();
        let lines_left = lines.checked_sub(position.lines)?;
        let puzzle =
            Puzzle { hold: position.hold, ..Puzzle::new(position.board, queue, lines_left.into()) };
        let solve = |puzzle| self.book.solver.solve(puzzle).ok()?;
        let plain = Puzzle { plain_drops: true, ..puzzle.clone() };
        let moves = solve(&plain).or_else(|| solve(&puzzle))?;
        Some(moves.into_iter().map(|step| Choice::new(step.hold, step.placement)).collect())
    }

    /// Every move from `position`, those without hold first.
    fn choices(&self, position: &Position) -> Vec<Choice> {
        let mut choices = Vec::new();
        for hold in [false, true] {
            let Some(kind) = self.at_hand(position, hold) else { continue };
            let placements = self.placements(&position.board, kind);
            choices.extend(placements.into_iter().map(|placement| Choice::new(hold, placement)));
        }
        choices
    }

    /// The position after a player's move, unless that is impossible or leaves the drawings.
    fn after_played(&self, position: Position, choice: Choice) -> Option<Position> {
        let piece = self.piece(choice);
        if self.at_hand(&position, choice.hold) != Some(piece.kind()) || !position.board.fits(piece)
        {
            return None;
        }
        let next = self.after(position, choice);
        if let Some(Stage::Stack(drawings)) = self.plan.stages.get(position.stage)
            && next.stage == position.stage
            && !drawings.iter().any(|drawing| drawing.wants(&position.board, piece))
        {
            return None;
        }
        Some(next)
    }

    /// The piece that is placed after pressing hold or not.
    fn at_hand(&self, position: &Position, hold: bool) -> Option<Kind> {
        let in_play = *self.queue.get(position.in_play)?;
        if !hold {
            return Some(in_play);
        }
        position.hold.or(self.queue.get(position.in_play + 1).copied())
    }

    fn after(&self, mut position: Position, choice: Choice) -> Position {
        if choice.hold && position.hold.replace(self.queue[position.in_play]).is_none() {
            // Hold was empty, so the piece that is placed is the next of the queue.
            position.in_play += 1;
        }
        position.in_play += 1;
        position.board.place(self.piece(choice));
        let lines = position.board.clear().len();
        position.lines += lines;
        if let Some(stage) = self.finished_stage(&position, choice.spin, lines) {
            position.stage = stage + 1;
            position.drawing = None;
            position.lines = 0;
        }
        position
    }

    /// The stage that was finished by the move that led to `position`, if one was.
    fn finished_stage(&self, position: &Position, spin: Spin, lines: u8) -> Option<usize> {
        let is_finished = |stage: usize| match self.plan.stages.get(stage) {
            Some(Stage::Stack(drawings)) => {
                drawings.iter().any(|drawing| drawing.is_built(&position.board))
            }
            Some(Stage::TSpin(wanted)) => spin == Spin::Full && lines == *wanted,
            Some(Stage::PerfectClear(_)) => position.board.is_empty(),
            None => false,
        };
        // A player may spin the T before placing a piece that the slot does not need.
        [position.stage, position.stage + 1].into_iter().find(|&stage| is_finished(stage))
    }

    fn placements(&self, board: &Board, kind: Kind) -> Vec<Placement> {
        let mut placements = Vec::new();
        self.book.generator.placements(board, kind, &mut placements);
        placements
    }

    fn piece(&self, choice: Choice) -> Piece {
        choice.pose.piece(&self.book.rules)
    }
}

/// How many blocks of `piece` would have an empty cell right under them.
fn gaps_under(board: &Board, piece: Piece) -> usize {
    let mut board = *board;
    board.place(piece);
    piece.cells().filter(|&Cell { x, y }| !board.is_filled(Cell { x, y: y - 1 })).count()
}
