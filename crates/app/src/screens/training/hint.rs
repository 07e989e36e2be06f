//! Hints by steps: one cell, then the whole place, and then the way there.

use linefall_bot::Choice;
use linefall_bot::puzzles::{self, Outcome};
use linefall_engine::{Button, Game, Input, Log};

use crate::draw::Painter;
use crate::job::{Answer, Job, JobId, SentGame};
use crate::outbox::Outbox;
use crate::play::TaskBoard;
use crate::state::State;
use crate::view::{Block, Role, SeatView, Square, Tone};

/// How much of the next move is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    #[default]
    Nothing,
    OneCell,
    Place,
    Way,
}

/// The search for a solution from a position that the board's plan does not cover.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Search {
    #[default]
    None,
    Awaited(JobId),
    Impossible,
    GaveUp,
}

#[derive(Default)]
pub struct Hint {
    pub shown: Shown,
    search: Search,
    /// How many pieces had been placed when it was last brought up to date.
    pieces: usize,
}

impl Hint {
    /// A hint that already shows so much, for the board as it is.
    pub fn showing(shown: Shown, board: &TaskBoard) -> Self {
        Self { shown, search: Search::None, pieces: board.played().len() }
    }

    pub fn show_more(&mut self, board: &TaskBoard, outbox: &mut Outbox) {
        self.pieces = board.played().len();
        if board.next_move().is_some() {
            self.shown = match self.shown {
                Shown::Nothing => Shown::OneCell,
                Shown::OneCell => Shown::Place,
                Shown::Place | Shown::Way => Shown::Way,
            };
        } else if self.search == Search::None {
            self.shown = Shown::OneCell;
            self.seek(board, outbox);
        }
    }

    /// Looks for a solution from here, and says so if there is none.
    pub fn seek(&mut self, board: &TaskBoard, outbox: &mut Outbox) {
        let job = Job::Task { game: SentGame::of(board.timeline()), task: board.task().clone() };
        self.search = Search::Awaited(outbox.work(&job));
    }

    /// A hint lasts through the hold that it asked for, and no longer.
    pub fn position_changed(&mut self, board: &TaskBoard) {
        if self.pieces != board.played().len() || board.next_move().is_none() {
            *self = Self::default();
        }
    }

    pub fn answer(&mut self, id: JobId, answer: &Answer, board: &mut TaskBoard) {
        let Answer::Task(outcome) = answer else { return };
        if self.search != Search::Awaited(id) {
            return;
        }
        self.search = match outcome {
            Outcome::Solved(moves) => {
                board.plan_on(moves);
                Search::None
            }
            Outcome::Impossible => Search::Impossible,
            Outcome::Unknown => Search::GaveUp,
        };
    }

    pub fn draw(&self, seat: &mut SeatView, board: &TaskBoard, state: &State) {
        let Some(next) = board.next_move() else { return };
        let piece = next.placement(board.game().rules()).piece;
        match self.shown {
            Shown::Nothing => {}
            Shown::OneCell => {
                seat.field.probes.extend(piece.cells().min_by_key(|it| it.y).map(Square::tested));
            }
            Shown::Place | Shown::Way => {
                let painter = Painter::of(board.game(), &state.settings);
                seat.field.guides.extend(painter.piece(piece, Role::Hint));
            }
        }
    }

    /// What it has to say, if anything.
    pub fn words(&self, board: &TaskBoard, state: &State) -> Option<Block> {
        let (text, tone) = match self.search {
            Search::Impossible if board.is_untouched() => {
                ("This cannot be done with these pieces.".into(), Tone::Bad)
            }
            Search::Impossible => ("It cannot be done from here. Undo.".into(), Tone::Bad),
            _ if self.shown == Shown::Nothing => return None,
            Search::Awaited(_) => ("Thinking...".into(), Tone::Quiet),
            Search::GaveUp => ("The coach sees no way from here.".into(), Tone::Bad),
            Search::None => (self.directions(board.next_move()?, board.game(), state), Tone::Good),
        };
        Some(Block::Text(text, tone))
    }

    fn directions(&self, next: Choice, game: &Game, state: &State) -> String {
        let name = game.rules().piece(next.pose.kind).name();
        match (self.shown, next.hold) {
            (Shown::OneCell, true) => format!("Use hold. The {name} then covers the marked cell."),
            (Shown::OneCell, false) => format!("The {name} covers the marked cell."),
            (Shown::Way, true) => "Use hold. The way to the outline then follows.".into(),
            (_, true) => format!("Use hold, and put the {name} in the outline."),
            (Shown::Way, false) => way(next, game, state.uses_gestures()),
            (_, false) => format!("Put the {name} in the outline."),
        }
    }
}

/// The steps from where the piece is now to `choice`, for keys or for a finger.
fn way(choice: Choice, game: &Game, by_gestures: bool) -> String {
    let Some(buttons) = puzzles::buttons(game, choice) else {
        return "The piece has gone past it. Undo.".into();
    };
    let mut game = game.clone();
    let mut steps = Vec::new();
    // The last button is the drop.
    for run in buttons[..buttons.len() - 1].chunk_by(|a, b| a == b) {
        for &button in run {
            game.apply(game.now(), Input::Release(button), &mut Log::new());
            game.apply(game.now(), Input::Press(button), &mut Log::new());
            game.apply(game.now(), Input::Release(button), &mut Log::new());
        }
        let has_landed = game.piece().is_some_and(|piece| game.board().supports(piece));
        if run[0] == Button::SoftDrop && has_landed {
            steps.push(if by_gestures { "drag to the bottom" } else { "soft drop" }.into());
        } else if run.len() == 1 {
            steps.push(step_words(run[0], by_gestures).into());
        } else {
            steps.push(format!("{} ×{}", step_words(run[0], by_gestures), run.len()));
        }
    }
    if steps.is_empty() {
        return "Drop it.".into();
    }
    format!("From here: {}, and drop.", steps.join(", "))
}

fn step_words(button: Button, by_gestures: bool) -> &'static str {
    match button {
        Button::Left => "move left",
        Button::Right => "move right",
        Button::Clockwise if by_gestures => "tap the right side",
        Button::CounterClockwise if by_gestures => "tap the left side",
        Button::Clockwise => "rotate clockwise",
        Button::CounterClockwise => "rotate counter-clockwise",
        _ => "down a row",
    }
}
