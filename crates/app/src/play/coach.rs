//! Help during a game: undo and redo, hints, and the two drills.

use linefall_bot::moves::is_under_cover;
use linefall_bot::{Aim, Choice, Sight, Strength, finesse};
use linefall_engine::replay::Timeline;
use linefall_engine::{Button, Game, Input, Kind, Log, Piece, Time};

use crate::context::Context;
use crate::draw::Painter;
use crate::job::{CLEAR_ROWS, Job, Ticket};
use crate::modes::Help;
use crate::view::{Block, Role, Square};
use crate::{Cue, Effect};

pub struct Coach {
    pub help: Help,
    /// The game as it was before the first of a run of undos.
    future: Option<Timeline>,
    ticket: Option<Ticket>,
    /// Where to put the falling piece, then those after it. `None` until there is an answer.
    moves: Option<Vec<Choice>>,
    /// Whether the player asked for the solution of this perfect clear.
    solving: bool,
    /// A piece that was placed with too many keys, and what to say of it.
    fault: Option<(Piece, String)>,
    pub faults: u32,
}

impl Coach {
    pub fn new(help: Help) -> Self {
        Self {
            help,
            future: None,
            ticket: None,
            moves: None,
            solving: false,
            fault: None,
            faults: 0,
        }
    }

    /// Takes back the last piece. Returns whether there was one.
    pub fn undo(&mut self, timeline: &mut Timeline) -> bool {
        let Some(pieces) = timeline.placed().len().checked_sub(1) else { return false };
        self.future.get_or_insert_with(|| timeline.clone());
        timeline.rewind(timeline.after_pieces(pieces));
        self.fault = None;
        true
    }

    /// Puts back the piece that was taken back last. Returns whether there was one.
    pub fn redo(&mut self, timeline: &mut Timeline) -> bool {
        let pieces = timeline.placed().len() + 1;
        let Some(future) = self.future.as_ref().filter(|future| future.placed().len() >= pieces)
        else {
            return false;
        };
        *timeline = future.clone();
        timeline.rewind(future.after_pieces(pieces));
        true
    }

    /// Judges the piece that has just locked. Returns whether it was taken back.
    pub fn locked(&mut self, timeline: &mut Timeline, cx: &mut Context) -> bool {
        (self.future, self.fault) = (None, None);
        let Some(index) = timeline.placed().len().checked_sub(1) else { return false };
        let lock = timeline.placed()[index].lock;
        self.solving &= !lock.perfect;
        let drilled =
            (self.help == Help::Finesse).then(|| finesse::judge(timeline, index)).flatten();
        let Some(verdict) = drilled.filter(|verdict| verdict.is_fault()) else { return false };
        self.fault =
            Some((lock.piece, format!("{} keys. Try: {}.", verdict.keys, verdict.advice())));
        self.faults += 1;
        cx.effects.push(Effect::Sound(Cue::Fault));
        timeline.rewind(timeline.after_pieces(index));
        true
    }

    /// A piece has locked and stays. A solution that it was part of goes on, and is not sought again.
    pub fn placed(&mut self, timeline: &Timeline, cx: &mut Context) {
        let game = timeline.game();
        let pair = self.target(game).zip(timeline.placed().last());
        let followed =
            pair.is_some_and(|(target, last)| target.cells().eq(last.lock.piece.cells()));
        match &mut self.moves {
            Some(moves) if self.solving && followed => _ = moves.remove(0),
            _ => self.moved_on(game, cx),
        }
    }

    /// The position has changed, so any hint is stale. A solution that was asked for follows it.
    pub fn moved_on(&mut self, game: &Game, cx: &mut Context) {
        (self.ticket, self.moves) = (None, None);
        if self.solving {
            self.hint(game, Aim::Lines, cx);
        }
    }

    /// The player pressed hold, which a hint may have asked for.
    pub fn held(&mut self, game: &Game, cx: &mut Context) {
        match self.moves.as_mut().and_then(|moves| moves.first_mut()) {
            Some(choice) if choice.hold => choice.hold = false,
            _ => self.moved_on(game, cx),
        }
    }

    pub fn hint(&mut self, game: &Game, aim: Aim, cx: &mut Context) {
        let (Some(sight), rules) = (Sight::of(game), game.rules().into()) else { return };
        self.solving = self.help == Help::PerfectClear;
        self.ticket = Some(cx.work(&match self.solving {
            true => Job::Solve { rules, sight: Sight { previews: whole_queue(game), ..sight } },
            false => Job::Think { rules, sight, aim, strength: Strength::FULL, seed: 0 },
        }));
    }

    pub fn worked(&mut self, ticket: Ticket, moves: &[Choice]) {
        if self.ticket.take_if(|own| *own == ticket).is_some() {
            self.moves = Some(moves.into());
        }
    }

    /// The place to mark on the board.
    pub fn target(&self, game: &Game) -> Option<Piece> {
        let hinted = self.moves.iter().flatten().next().map(|it| it.placement(game.rules()).piece);
        self.fault.as_ref().map(|&(piece, _)| piece).or(hinted)
    }

    pub fn message(&self, game: &Game) -> Option<String> {
        let clearing = self.help == Help::PerfectClear;
        let tucked = |piece| is_under_cover(game.board(), piece);
        let words = match (&self.fault, self.moves.as_deref()) {
            (Some((_, advice)), _) => advice,
            _ if self.ticket.is_some() => "Thinking...",
            (_, Some([])) if clearing => "There is no perfect clear from here. Undo a piece.",
            (_, Some([])) => "The coach sees no good place.",
            (_, Some([choice, ..])) if choice.hold => "Press hold, then fill the marked cells.",
            (_, Some(_)) if self.target(game).is_some_and(tucked) => {
                "Soft drop, then slide or turn the piece into the marked cells."
            }
            (_, Some(_)) => "Fill the marked cells.",
            _ if clearing && game.board().height() > CLEAR_ROWS => {
                "That is above four rows. Undo a piece."
            }
            _ if clearing => "Empty the board within four rows. Hint shows how.",
            _ if self.help == Help::Finesse => "Drop each piece with as few keys as you can.",
            _ => return None,
        };
        Some(words.into())
    }

    /// The whole of a perfect clear's solution, in one picture.
    pub fn solution(&self, game: &Game, painter: &Painter) -> Option<Block> {
        let moves = self.moves.as_ref().filter(|moves| self.solving && !moves.is_empty())?;
        let stack = painter.field(game.field()).into_iter();
        let mut squares: Vec<_> =
            stack.map(|square| Square { role: Role::Faded, ..square }).collect();
        // Rows that go along the way keep their place in the picture.
        let (mut board, mut rows) = (*game.board(), Vec::from_iter(0..CLEAR_ROWS as i8));
        let mut order = String::new();
        for choice in moves {
            let piece = choice.placement(game.rules()).piece;
            for square in painter.piece(piece, Role::Block) {
                squares.push(Square { y: *rows.get(square.y as usize)?, ..square });
            }
            board.place(piece);
            for (gone, y) in board.clear().iter().enumerate() {
                rows.remove(y - gone);
            }
            order.push(game.rules().piece(piece.kind()).letter());
        }
        let picture = painter.board(squares, CLEAR_ROWS as u8, "The solution");
        Some(Block::Pictures(vec![(format!("In order: {order}"), picture)]))
    }
}

/// As many coming pieces as a perfect clear can use, found by playing ahead in a copy.
fn whole_queue(game: &Game) -> Vec<Kind> {
    let mut ahead = game.clone();
    let next = |_| {
        let at = ahead.now() + Time::from_millis(100);
        ahead.apply(at, Input::Release(Button::HardDrop), &mut Log::new());
        let kind = ahead.previews().next();
        ahead.apply(at, Input::Press(Button::HardDrop), &mut Log::new());
        kind
    };
    (0..game.rules().columns()).map_while(next).collect()
}
