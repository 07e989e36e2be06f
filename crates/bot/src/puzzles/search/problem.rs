//! A task as the search sees it: small positions, and what a move does to them.

use linefall_engine::family::continuous::{Chain, Clear, Continuous, Spin};
use linefall_engine::replay::Timeline;
use linefall_engine::task::{Objective, Task};
use linefall_engine::{Board, Cell, Field, Game, Kind, RowSet, Rules, Tile, Time};

use super::rows::Rows;
use crate::Choice;
use crate::moves::{self, Generator, Placement};
use crate::puzzles::taps::hard_dropped;
use crate::search::position::Hand;

/// The state between two pieces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub board: Board,
    pub hand: Hand,
    pub chain: Chain,
    /// Bit `y` is set if row `y` holds garbage.
    pub garbage: u64,
    /// The rows of garbage that still wait.
    pub incoming: u8,
    /// The pieces placed since the task began.
    pub placed: u8,
    /// The lines, garbage rows or attack so far, if the objective counts one of them.
    pub tally: u16,
}

/// What a move leads to.
pub enum After {
    Solved(Position),
    Open(Position),
    /// The stack has topped out, or the objective's one chance has gone.
    Failed,
}

/// What stays the same throughout a search.
pub struct Problem<'a> {
    pub task: &'a Task,
    pub rules: &'a Rules,
    pub generator: &'a Generator,
    family: &'a Continuous,
    /// The falling piece, and those after it.
    pub queue: Vec<Kind>,
    pub allows_hold: bool,
    /// The shape to build, if that is the objective.
    pub shape: Board,
    /// The column in which incoming garbage has its hole.
    hole: usize,
    now: Time,
    pub start: Position,
    /// The first moves. They are not the generator's, as the piece may have moved or been held.
    pub first_moves: Vec<Choice>,
}

impl<'a> Problem<'a> {
    /// There is none unless the rules are continuous, a piece is falling and the task makes sense.
    pub fn new(task: &'a Task, timeline: &'a Timeline, generator: &'a Generator) -> Option<Self> {
        let game = timeline.game();
        let rules = game.rules();
        let placed = timeline.placed();
        let mut queue = vec![game.piece()?.kind()];
        queue.extend(game.upcoming(task.pieces.checked_sub(placed.len())? + 1));
        let tally = match task.objective {
            Objective::Lines(_) => game.lines(),
            Objective::Dig(_) => game.stats().garbage_cleared,
            Objective::Defend => game.stats().attack,
            _ => 0,
        };
        let shape = match &task.objective {
            Objective::Build(rows) => *Field::parse(rules, rows).ok()?.board(),
            _ => rules.board(),
        };
        let is_lost = match task.objective {
            Objective::Defend => placed.iter().any(|placed| placed.lock.rows.is_empty()),
            Objective::Place(_) => !placed.is_empty(),
            _ => false,
        };
        let mut waiting = game.garbage()?.clone();
        let start = Position {
            board: *game.board(),
            hand: Hand { hold: game.hold(), next: 0 },
            chain: game.chain(),
            garbage: garbage_rows(game.field()),
            incoming: u8::try_from(waiting.rows()).ok()?,
            placed: placed.len() as u8,
            tally: tally as u16,
        };
        Some(Self {
            task,
            rules,
            generator,
            family: rules.continuous()?,
            queue,
            allows_hold: task.allows_hold() && rules.continuous()?.hold,
            shape,
            // A task's garbage is one packet, so all its rows have the same hole.
            hole: waiting.enter(game.now()).unwrap_or(0),
            now: game.now(),
            start,
            first_moves: if is_lost { Vec::new() } else { first_moves(task, game, generator)? },
        })
    }

    /// How many more pieces may be placed.
    pub fn pieces_left(&self) -> usize {
        self.task.pieces - usize::from(self.start.placed)
    }

    /// The kind that is placed after pressing hold or not, and the hand that is left.
    #[inline]
    pub fn draw(&self, hand: Hand, hold: bool) -> (Kind, Hand) {
        let falling = self.queue[usize::from(hand.next)];
        let rest = Hand { next: hand.next + 1, ..hand };
        if !hold {
            return (falling, rest);
        }
        let swapped = Hand { hold: Some(falling), ..rest };
        match hand.hold {
            Some(held) => (held, swapped),
            None => self.draw(swapped, false),
        }
    }

    /// The position after `choice`.
    #[inline]
    pub fn after(&self, before: &Position, choice: Choice) -> After {
        let (_, hand) = self.draw(before.hand, choice.hold);
        let placement = choice.placement(self.rules);
        let mut position = Position { hand, placed: before.placed + 1, ..*before };
        let rows = if before.placed == 0 {
            // A drawn board may have full rows, which the quicker `lock` can miss.
            position.board.place(placement.piece);
            position.board.clear()
        } else {
            position.board.lock(placement.piece)
        };
        let perfect = !rows.is_empty() && position.board.is_empty();
        let clear = Clear { lines: rows.len(), spin: choice.spin, perfect };
        position.chain = self.family.chain_after(before.chain, clear);
        let has_room = if rows.is_empty() {
            self.take_garbage(&mut position)
        } else {
            self.count_clear(&mut position, rows, self.attack(before, clear));
            true
        };
        let next = self.rules.spawn(self.queue[usize::from(hand.next)]);
        let locks_out = self.family.locks_out(placement.piece, self.rules.rows());
        if !has_room || locks_out || !position.board.fits(next) {
            return After::Failed;
        }
        if self.is_met(&position, placement, clear) {
            return After::Solved(position);
        }
        match self.task.objective {
            Objective::Place(_) => After::Failed,
            Objective::Defend if rows.is_empty() => After::Failed,
            _ => After::Open(position),
        }
    }

    fn attack(&self, before: &Position, clear: Clear) -> u16 {
        self.family.attack(before.chain, clear, self.now).total()
    }

    /// Returns `false` if the garbage pushes a block off the top.
    fn take_garbage(&self, position: &mut Position) -> bool {
        let entering = position.incoming.min(self.family.garbage.rows_a_piece);
        position.incoming -= entering;
        for _ in 0..entering {
            position.garbage = (position.garbage << 1) | 1;
            if !position.board.raise(self.hole) {
                return false;
            }
        }
        true
    }

    fn count_clear(&self, position: &mut Position, rows: RowSet, attack: u16) {
        let mut garbage_cleared = 0;
        for (removed, y) in rows.iter().enumerate() {
            let row = 1 << (y - removed);
            if position.garbage & row != 0 {
                garbage_cleared += 1;
            }
            let below = row - 1;
            position.garbage = (position.garbage & below) | ((position.garbage >> 1) & !below);
        }
        position.incoming = u16::from(position.incoming).saturating_sub(attack) as u8;
        position.tally += match self.task.objective {
            Objective::Lines(_) => rows.len().into(),
            Objective::Dig(_) => garbage_cleared,
            Objective::Defend => attack,
            _ => 0,
        };
    }

    /// As the engine's judge, which needs a whole game and so is too slow to search with.
    #[inline]
    fn is_met(&self, position: &Position, placement: Placement, clear: Clear) -> bool {
        let Position { board, chain, tally, .. } = position;
        match &self.task.objective {
            Objective::TSpin(lines) => clear.spin == Spin::Full && clear.lines >= *lines,
            Objective::PerfectClear => clear.perfect,
            Objective::Combo(clears) => chain.combo >= u16::from(*clears),
            Objective::Dig(rows) | Objective::Lines(rows) => *tally >= u16::from(*rows),
            Objective::Quad => clear.lines >= 4,
            Objective::BackToBack(clears) => chain.difficult >= u16::from(*clears),
            Objective::Defend => clear.lines > 0 && *tally >= u16::from(self.task.incoming),
            Objective::Stack(rows) => {
                usize::from(position.placed) == self.task.pieces
                    && board.height() <= usize::from(*rows)
                    && Rows::of(board).covered() == 0
            }
            Objective::Uncover => Rows::of(board).covered() == 0,
            Objective::Build(_) => *board == self.shape,
            Objective::Place(places) => places
                .iter()
                .any(|cells| placement.piece.cells().all(|Cell { x, y }| cells.contains(&[x, y]))),
        }
    }
}

fn garbage_rows(field: &Field) -> u64 {
    let rows = (0..field.board().height()).filter(|&y| field.row(y).contains(&Tile::Garbage));
    rows.map(|y| 1 << y).sum()
}

fn first_moves(task: &Task, game: &Game, generator: &Generator) -> Option<Vec<Choice>> {
    let rules = game.rules();
    let piece = game.piece()?;
    let mut found = Vec::new();
    if Some(piece) == moves::entry(rules, game.board(), piece.kind()) {
        generator.placements(game.board(), piece.kind(), &mut found);
    } else {
        found = moves::placements(rules, game.board(), piece);
        found.extend(hard_dropped(game));
    }
    let mut choices: Vec<Choice> = found.iter().map(|&it| Choice::new(false, it)).collect();
    if task.allows_hold() && game.can_hold() {
        let kind = game.hold().unwrap_or(game.upcoming(1)[0]);
        generator.placements(game.board(), kind, &mut found);
        choices.extend(found.iter().map(|&it| Choice::new(true, it)));
    }
    Some(choices)
}
