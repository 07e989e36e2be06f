//! Help during a game: undo and redo, hints, and the two drills.
//!
//! The coach never changes a game. To go back, it returns the timeline that should replace it.

use linefall_bot::moves::is_under_cover;
use linefall_bot::{Aim, Choice, Sight, Strength, finesse};
use linefall_engine::replay::{Moment, Timeline};
use linefall_engine::{Button, Game, Input, Piece};

use crate::draw::Painter;
use crate::job::{CLEAR_ROWS, Job, JobId};
use crate::modes::Help;
use crate::outbox::Outbox;
use crate::view::{Captioned, Role, Square};

pub struct Coach {
    help: Help,
    /// The game as it was before the first of a run of undos.
    future: Option<Timeline>,
    hint: Hint,
    /// Whether the player has asked for the solution of this perfect clear.
    is_solving: bool,
    fault: Option<Fault>,
}

enum Hint {
    None,
    Awaited(JobId),
    /// Where to put the falling piece, and then those after it. It is empty if there is no way.
    Moves(Vec<Choice>),
}

/// A piece that was placed with too many keys.
struct Fault {
    piece: Piece,
    advice: String,
}

impl Coach {
    pub fn new(help: Help) -> Self {
        Self { help, future: None, hint: Hint::None, is_solving: false, fault: None }
    }

    /// The game without its last piece, if it has one.
    pub fn undo(&mut self, timeline: &Timeline) -> Option<Timeline> {
        let pieces = timeline.placed().len().checked_sub(1)?;
        self.future.get_or_insert_with(|| timeline.clone());
        self.fault = None;
        Some(rewound(timeline, timeline.after_pieces(pieces)))
    }

    /// The game with the piece that was taken back last, if there is one.
    pub fn redo(&self, timeline: &Timeline) -> Option<Timeline> {
        let future = self.future.as_ref()?;
        let pieces = timeline.placed().len() + 1;
        if future.placed().len() < pieces {
            return None;
        }
        Some(rewound(future, future.after_pieces(pieces)))
    }

    /// Judges the piece that has just locked. If it must be played again, returns the game before it.
    pub fn judge(&mut self, timeline: &Timeline, can_hold_keys: bool) -> Option<Timeline> {
        self.future = None;
        self.fault = None;
        let index = timeline.placed().len().checked_sub(1)?;
        if self.help != Help::Finesse {
            return None;
        }
        let verdict = finesse::judge(timeline, index)?;
        let start = start_of_steering(timeline, index);
        let keys = verdict.keys.saturating_sub(repeated_steps(timeline, start)) as usize;
        let advice = if can_hold_keys && verdict.is_fault() {
            format!("{} keys. Try: {}.", verdict.keys, verdict.advice())
        } else if keys > verdict.best.len() {
            "That was the long way. Rotate as little as you can, and move straight there.".into()
        } else {
            return None;
        };
        self.fault = Some(Fault { piece: timeline.placed()[index].lock.piece, advice });
        Some(rewound(timeline, start))
    }

    /// A piece has locked and stays. A solution that it was part of goes on.
    pub fn placed(&mut self, timeline: &Timeline, outbox: &mut Outbox) {
        let game = timeline.game();
        let Some(last) = timeline.placed().last() else { return };
        if last.lock.perfect {
            self.is_solving = false;
        }
        let was_followed =
            self.target(game).is_some_and(|it| it.cells().eq(last.lock.piece.cells()));
        match &mut self.hint {
            Hint::Moves(moves) if self.is_solving && was_followed => {
                moves.remove(0);
            }
            _ => self.position_changed(game, outbox),
        }
    }

    /// The player pressed hold, which a hint may have asked for.
    pub fn held(&mut self, game: &Game, outbox: &mut Outbox) {
        if let Hint::Moves(moves) = &mut self.hint
            && let Some(next) = moves.first_mut()
            && next.hold
        {
            next.hold = false;
        } else {
            // Advice on finesse was for the piece that is now in hold.
            self.fault = None;
            self.position_changed(game, outbox);
        }
    }

    /// Any hint is stale now. A solution that was asked for is sought again.
    pub fn position_changed(&mut self, game: &Game, outbox: &mut Outbox) {
        self.hint = Hint::None;
        if self.is_solving {
            self.ask_for_hint(game, Aim::Lines, outbox);
        }
    }

    pub fn ask_for_hint(&mut self, game: &Game, aim: Aim, outbox: &mut Outbox) {
        let Some(mut sight) = Sight::of(game) else { return };
        let rules = game.rules().into();
        self.is_solving = self.help == Help::PerfectClear;
        let job = if self.is_solving {
            // Four rows take a piece for each column, and hold allows one more.
            sight.previews = game.upcoming(game.rules().columns());
            Job::Solve { rules, sight }
        } else {
            Job::Think { rules, sight, aim, strength: Strength::FULL, seed: 0, by_program: false }
        };
        self.hint = Hint::Awaited(outbox.work(&job));
    }

    pub fn answer(&mut self, id: JobId, moves: &[Choice]) {
        if matches!(self.hint, Hint::Awaited(awaited) if awaited == id) {
            self.hint = Hint::Moves(moves.into());
        }
    }

    pub fn work_failed(&mut self) {
        if matches!(self.hint, Hint::Awaited(_)) {
            self.hint = Hint::None;
            self.is_solving = false;
        }
    }

    /// The place to mark on the board.
    pub fn target(&self, game: &Game) -> Option<Piece> {
        match (&self.fault, &self.hint) {
            (Some(fault), _) => Some(fault.piece),
            (None, Hint::Moves(moves)) => Some(moves.first()?.placement(game.rules()).piece),
            (None, _) => None,
        }
    }

    /// What the coach has to say now.
    pub fn message(&self, game: &Game) -> Option<&str> {
        if let Some(fault) = &self.fault {
            return Some(&fault.advice);
        }
        match (&self.hint, self.help) {
            (Hint::Awaited(_), _) => Some("Thinking..."),
            (Hint::Moves(moves), _) => Some(self.directions(moves, game)),
            (Hint::None, Help::PerfectClear) if game.board().height() > CLEAR_ROWS => {
                Some("That is above four rows. Undo a piece.")
            }
            (Hint::None, Help::PerfectClear) => {
                Some("Empty the board within four rows. Hint shows how.")
            }
            (Hint::None, Help::Finesse) => Some("Drop each piece with as few keys as you can."),
            (Hint::None, Help::Free) => None,
        }
    }

    fn directions(&self, moves: &[Choice], game: &Game) -> &'static str {
        let Some(next) = moves.first() else {
            if self.is_solving {
                return "There is no perfect clear from here. Undo a piece.";
            }
            return "The coach sees no good place.";
        };
        if next.hold {
            "Press hold, then fill the marked cells."
        } else if is_under_cover(game.board(), next.placement(game.rules()).piece) {
            "Soft drop, then slide or rotate the piece into the marked cells."
        } else {
            "Fill the marked cells."
        }
    }

    /// The whole of a perfect clear's solution, in one picture.
    pub fn solution(&self, game: &Game, painter: &Painter) -> Option<Captioned> {
        let Hint::Moves(moves) = &self.hint else { return None };
        if !self.is_solving || moves.is_empty() {
            return None;
        }
        let mut squares = painter.faded_stack(game.field());
        let mut board = *game.board();
        // The picture's row for each row of the board. Rows that go keep their place in it.
        let mut picture_rows: Vec<i8> = (0..CLEAR_ROWS as i8).collect();
        let mut order = String::new();
        for choice in moves {
            let piece = choice.placement(game.rules()).piece;
            for square in painter.piece(piece, Role::Block) {
                squares.push(Square { y: *picture_rows.get(square.y as usize)?, ..square });
            }
            board.place(piece);
            for (already_gone, y) in board.clear().iter().enumerate() {
                picture_rows.remove(y - already_gone);
            }
            order.push(game.rules().piece(piece.kind()).letter());
        }
        let picture = painter.board(squares, CLEAR_ROWS as u8, "The solution");
        Some(Captioned { caption: format!("In order: {order}"), picture })
    }
}

fn rewound(timeline: &Timeline, moment: Moment) -> Timeline {
    let mut timeline = timeline.clone();
    timeline.rewind(moment);
    timeline
}

/// When piece number `index` came under the player's keys: after any hold that brought it.
fn start_of_steering(timeline: &Timeline, index: usize) -> Moment {
    let from = timeline.after_pieces(index);
    let inputs = &timeline.recording().inputs[from.inputs..timeline.placed()[index].after.inputs];
    match inputs.iter().position(|stamped| stamped.input == Input::Press(Button::Hold)) {
        Some(place) => Moment { at: inputs[place].at(), inputs: from.inputs + place + 1 },
        None => from,
    }
}

/// The steps sideways since `start` that only repeat the one before, as a drag's do.
fn repeated_steps(timeline: &Timeline, start: Moment) -> u32 {
    let mut repeats = 0;
    let mut last = None;
    for stamped in &timeline.recording().inputs[start.inputs..] {
        if let Input::Press(button @ (Button::Left | Button::Right)) = stamped.input {
            if last == Some(button) {
                repeats += 1;
            }
            last = Some(button);
        }
    }
    repeats
}
