//! The opener trainer: one bag, the openers that it can build, and less of a guide each time.

use linefall_bot::openers::{self, Build, Opener};
use linefall_engine::task::{Standing, Task};
use linefall_engine::{Game, Kind, Setup};

use super::drill::{Attempt, Drill, DrillError, DrillScreen, Help, keyed};
use super::hint::{Hint, Shown};
use crate::draw::Painter;
use crate::outbox::{Ask, Outbox};
use crate::play::TaskBoard;
use crate::route::Route;
use crate::rulesets::default_rules;
use crate::sound::Sound;
use crate::state::State;
use crate::training::{Event, Guidance, Mark};
use crate::view::{Block, Control, Icon, Role, SeatView, Square, Tone};

/// No opener takes more than three bags.
const PIECES: usize = 21;
/// How many bags are dealt in search of one that suits.
const MOST_DEALS: usize = 100;

/// An opener that this bag can build.
struct Offer {
    opener: &'static Opener,
    is_mirrored: bool,
}

struct OpenerDrill {
    /// Whether the player came for this opener, and not for whichever a bag can build.
    is_chosen: bool,
    opener: &'static Opener,
    seed: u64,
    queue: Vec<Kind>,
    offers: Vec<Offer>,
    guidance: Guidance,
    /// What is left to do.
    build: Build,
    /// Whether the last move spoilt the opener, and was taken back.
    was_corrected: bool,
    has_missed: bool,
    is_logged: bool,
}

pub fn opener_screen(
    id: Option<&str>,
    seed: Option<u64>,
    state: &State,
    outbox: &mut Outbox,
) -> Result<DrillScreen, DrillError> {
    let all = openers::openers();
    let wanted: Vec<&Opener> = all.iter().filter(|it| id.is_none_or(|id| it.id == id)).collect();
    let mut next_seed = seed;
    for _ in 0..MOST_DEALS {
        let dealt = next_seed.take().unwrap_or_else(|| outbox.new_seed());
        let queue = queue_of(dealt);
        for opener in &wanted {
            let Some(build) = openers::build(&opener.id, &queue) else { continue };
            let drill = OpenerDrill {
                is_chosen: id.is_some() && seed.is_none(),
                opener,
                seed: dealt,
                offers: offers(&queue),
                queue,
                guidance: state.training.guidance(&opener.id),
                build,
                was_corrected: false,
                has_missed: false,
                is_logged: false,
            };
            let attempt = drill.attempt(state)?;
            return Ok(DrillScreen::new(drill, attempt));
        }
    }
    Err(DrillError::Unknown("opener"))
}

/// The pieces that a real game of this seed deals, with one to spare for hold.
fn queue_of(seed: u64) -> Vec<Kind> {
    let setup = Setup { seed, ..Setup::default() };
    let game = Game::new(&default_rules(), &setup).expect("a plain start is valid");
    let mut queue = Vec::from_iter(game.piece().map(|piece| piece.kind()));
    queue.extend(game.upcoming(PIECES));
    queue
}

fn offers(queue: &[Kind]) -> Vec<Offer> {
    let mut offers = Vec::new();
    for opener in openers::openers() {
        if openers::can_build(&opener.id, queue, false) {
            offers.push(Offer { opener, is_mirrored: false });
        } else if openers::can_build(&opener.id, queue, true) {
            offers.push(Offer { opener, is_mirrored: true });
        }
    }
    offers
}

impl OpenerDrill {
    fn attempt(&self, state: &State) -> Result<Attempt, DrillError> {
        let rules = default_rules();
        let queue: String = self.queue.iter().map(|&kind| rules.piece(kind).letter()).collect();
        let task = Task { pieces: PIECES, ..Task::new(&[], &queue, self.build.payoff.clone()) };
        let mut attempt = Attempt::new(TaskBoard::new(&rules, task, Vec::new(), state)?);
        self.guide(&mut attempt);
        Ok(attempt)
    }

    /// Gives the board the moves that are left, and shows as much of the next as is due.
    fn guide(&self, attempt: &mut Attempt) {
        attempt.board.plan_on(&[&self.build.moves[..], &self.build.follow_up].concat());
        let is_shown = self.guidance == Guidance::Pieces || self.was_corrected;
        let least = if is_shown { Shown::Place } else { Shown::Nothing };
        attempt.hint = Hint::showing(attempt.hint.shown.max(least), &attempt.board);
    }

    /// Works out what is left after the moves on `board`. Returns whether the opener still stands.
    fn follow(&mut self, board: &TaskBoard) -> bool {
        let Some(build) = openers::go_on(&self.opener.id, &self.queue, board.played()) else {
            return false;
        };
        self.build = build;
        true
    }

    fn is_done(&self, board: &TaskBoard) -> bool {
        let is_built = self.build.moves.is_empty() && self.build.follow_up.is_empty();
        is_built || board.standing() == Standing::Solved
    }

    /// The next step, in words.
    fn status(&self, Attempt { board, hint, .. }: &Attempt, state: &State) -> Block {
        if self.is_done(board) {
            let words = if board.standing() == Standing::Solved {
                "Built, and it has paid off."
            } else {
                "Built. These next pieces do not allow the usual follow-up."
            };
            return Block::Text(words.into(), Tone::Good);
        }
        match hint.words(board, state) {
            Some(Block::Text(words, _)) if self.was_corrected => {
                Block::Text(format!("That would spoil it. {words}"), Tone::Bad)
            }
            Some(words) => words,
            None if self.guidance == Guidance::Shape => Block::text("Fill the shape."),
            None => Block::text("Build it from memory."),
        }
    }

    /// The openers that this bag can build, to choose from.
    fn choices(&self) -> Block {
        let mut controls = Vec::new();
        for Offer { opener, is_mirrored } in &self.offers {
            let is_current = opener.id == self.opener.id;
            let is_mirrored = if is_current { self.build.mirrored } else { *is_mirrored };
            let route = Route::Opener { id: Some(opener.id.clone()), seed: Some(self.seed) };
            let control = Control::new(name(opener, is_mirrored), Ask::Replace(route));
            controls.push(control.chosen(is_current));
        }
        Block::Buttons(controls)
    }
}

fn name(opener: &Opener, is_mirrored: bool) -> String {
    if is_mirrored { format!("{}, mirrored", opener.title) } else { opener.title.clone() }
}

impl Drill for OpenerDrill {
    fn route(&self) -> Route {
        Route::Opener { id: Some(self.opener.id.clone()), seed: Some(self.seed) }
    }

    fn title(&self) -> String {
        name(self.opener, self.build.mirrored)
    }

    fn panel(&self, attempt: &Attempt, state: &State) -> Vec<Block> {
        let board = &attempt.board;
        let heading = if self.build.moves.is_empty() && !self.is_done(board) {
            self.build.payoff.to_string()
        } else {
            "Stack the first bag".into()
        };
        let mut blocks = vec![Block::heading(heading), self.status(attempt, state)];

        let id = self.is_chosen.then(|| self.opener.id.clone());
        let new_bag = Control::new("New bag", Ask::Replace(Route::Opener { id, seed: None }));
        let new_bag = keyed(new_bag.icon(Icon::Next), "N", state);
        if self.is_done(board) {
            blocks[0] = Block::heading("Done");
            blocks.push(Block::Buttons(vec![new_bag.primary(), Help::Restart.control(state)]));
        } else if board.is_untouched() {
            blocks[0] = Block::heading("This bag can build");
            blocks.insert(1, self.choices());
            blocks.push(Block::Buttons(vec![Help::Hint.control(state), new_bag]));
        } else {
            let buttons = vec![Help::Hint.control(state), Help::Undo.control(state), new_bag];
            blocks.push(Block::Buttons(buttons));
        }
        blocks
    }

    fn decorate(&self, seat: &mut SeatView, Attempt { board, .. }: &Attempt, state: &State) {
        if self.is_done(board) {
            seat.field.piece.clear();
            seat.field.guides.clear();
            return;
        }
        if self.guidance == Guidance::Nothing {
            return;
        }
        // The rest of the shape, as far as the next clear moves the rows.
        let game = board.game();
        let painter = Painter::of(game, &state.settings);
        let moves =
            if self.build.moves.is_empty() { &self.build.follow_up } else { &self.build.moves };
        let mut built = *game.board();
        let mut shape: Vec<Square> = Vec::new();
        for choice in moves {
            let piece = choice.placement(game.rules()).piece;
            shape.extend(painter.piece(piece, Role::Faded));
            built.place(piece);
            if !built.full_rows().is_empty() {
                break;
            }
        }
        seat.field.guides.splice(..0, shape);
    }

    fn moved(&mut self, attempt: &mut Attempt, state: &State, outbox: &mut Outbox) {
        let board = &mut attempt.board;
        let has_held = !board.game().can_hold();
        if has_held {
            // A hold spoils nothing yet, and Undo takes it back.
            return;
        }
        self.was_corrected = board.standing() != Standing::Solved && !self.follow(board);
        if self.was_corrected {
            self.has_missed = true;
            board.undo(state, outbox);
            outbox.sound(Sound::Fault);
        }
        self.guide(attempt);
        if !self.is_done(&attempt.board) {
            return;
        }
        outbox.sound(Sound::Won);
        let mark = match (self.has_missed, attempt.was_helped) {
            (true, _) => Mark::Failed,
            (false, true) => Mark::Helped,
            (false, false) => Mark::Solved,
        };
        if !std::mem::replace(&mut self.is_logged, true) {
            outbox.log(Event::Opener { id: self.opener.id.clone(), mark });
        }
    }

    fn went_back(&mut self, attempt: &mut Attempt) {
        self.was_corrected = false;
        self.follow(&attempt.board);
        self.guide(attempt);
    }

    fn is_playing(&self, attempt: &Attempt) -> bool {
        attempt.board.is_open() && !self.is_done(&attempt.board)
    }
}
