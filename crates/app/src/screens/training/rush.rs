//! The rush: as many puzzles as the player can solve in three minutes.

use linefall_bot::puzzles::{self, Puzzle};
use linefall_engine::Time;
use linefall_engine::task::Standing;

use super::drill::{Attempt, Drill, DrillScreen, keyed};
use super::puzzle::{board_of, near, pieces_left};
use crate::draw::Painter;
use crate::outbox::{Ask, Outbox};
use crate::route::Route;
use crate::sound::Sound;
use crate::state::State;
use crate::training::Event;
use crate::view::{
    self, Action, Amount, Block, Control, Figure, Icon, Rank, SeatView, StageEvent, Stat, Tone,
};
use crate::words;

const LENGTH: Time = Time::from_millis(3 * 60 * 1000);
const MISSES: usize = 3;
/// How long a finished puzzle stays in view.
const PAUSE: Time = Time::from_millis(500);
/// How often the clock is drawn.
const TICK: Time = Time::from_millis(100);
const FIRST_RATING: u16 = 600;
/// How much harder each puzzle is than the last that was solved.
const RATING_A_PUZZLE: u16 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Ready,
    Running { ends_at: Time },
    Over { left: Time },
}

struct Rush {
    phase: Phase,
    now: Time,
    /// When the next puzzle comes, if this one is finished.
    next_at: Option<Time>,
    seen: Vec<&'static Puzzle>,
    solved: u32,
    missed: usize,
    best_before: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    Start,
    GiveUp,
}

impl view::Message for Message {}

pub fn rush_screen(state: &State, outbox: &mut Outbox) -> DrillScreen {
    let mut rush = Rush {
        phase: Phase::Ready,
        now: state.now,
        next_at: None,
        seen: Vec::new(),
        solved: 0,
        missed: 0,
        best_before: state.training.best_rush(),
    };
    let attempt = rush.deal(state, outbox);
    DrillScreen::new(rush, attempt)
}

impl Rush {
    fn deal(&mut self, state: &State, outbox: &mut Outbox) -> Attempt {
        let is_new = |puzzle: &&Puzzle| self.seen.iter().all(|seen| seen.id != puzzle.id);
        let rating = FIRST_RATING + RATING_A_PUZZLE * self.solved as u16;
        let puzzle =
            near(rating, puzzles::all().iter().filter(is_new).collect(), outbox.new_seed());
        self.seen.push(puzzle);
        Attempt::new(board_of(puzzle, state))
    }

    fn finish_puzzle(&mut self, is_solved: bool, outbox: &mut Outbox) {
        self.next_at = Some(self.now + PAUSE);
        if is_solved {
            self.solved += 1;
            outbox.sound(Sound::Level);
            // It is logged at once, so that a reload cannot lose a record.
            if self.solved > self.best_before {
                outbox.log(Event::Rush { solved: self.solved });
            }
        } else {
            self.missed += 1;
            outbox.sound(Sound::Fault);
        }
    }

    fn end(&mut self, left: Time, outbox: &mut Outbox) {
        self.phase = Phase::Over { left };
        outbox.ask(Ask::GuardInput);
        if self.solved > self.best_before {
            outbox.sound(Sound::Record);
            outbox.animate(StageEvent::Record);
        } else {
            outbox.sound(Sound::Won);
        }
    }

    fn result(&self) -> Vec<Block> {
        let solved = words::plural(self.solved as usize, "1 puzzle solved", "{n} puzzles solved");
        let remark = if self.solved > self.best_before {
            Block::Text("That is your best.".into(), Tone::Good)
        } else {
            Block::text(format!("Your best is {}.", self.best_before))
        };
        let why = if self.missed >= MISSES { "That was the third miss." } else { "Time is up." };
        let again = Control::new("Again", Ask::Replace(Route::Rush)).icon(Icon::Restart);
        let buttons = Block::Buttons(vec![again.letter('R').primary()]);
        vec![Block::heading(solved), remark, Block::aside(why), buttons]
    }
}

impl Drill for Rush {
    fn route(&self) -> Route {
        Route::Rush
    }

    fn title(&self) -> String {
        "Puzzle rush".into()
    }

    fn panel(&self, Attempt { board, .. }: &Attempt, state: &State) -> Vec<Block> {
        match self.phase {
            Phase::Ready => vec![
                Block::heading("Three minutes"),
                Block::text("Solve as many as you can. Three misses end it, and there is no undo."),
                Block::Buttons(vec![
                    Control::new("Start", Message::Start).icon(Icon::Play).primary(),
                ]),
            ],
            Phase::Over { .. } => self.result(),
            Phase::Running { .. } => {
                let status = match board.standing() {
                    Standing::Solved => Block::Text("Solved.".into(), Tone::Good),
                    _ if self.next_at.is_some() => Block::Text("Missed.".into(), Tone::Bad),
                    _ => Block::text(pieces_left(board)),
                };
                let misses =
                    format!("Solved: {}. Missed: {} of {MISSES}.", self.solved, self.missed);
                vec![
                    Block::heading(board.task().objective.to_string()),
                    status,
                    Block::aside(misses),
                    Block::Buttons(vec![keyed(Control::new("Pass", Message::GiveUp), "N", state)]),
                ]
            }
        }
    }

    fn decorate(&self, seat: &mut SeatView, attempt: &Attempt, state: &State) {
        let left = match self.phase {
            Phase::Ready => LENGTH,
            Phase::Running { ends_at } => ends_at - state.now,
            Phase::Over { left } => left,
        };
        seat.figures = vec![Figure::new(Stat::TimeLeft, Amount::Clock(left)).rank(Rank::Main)];
        // With a box for the coming pieces in every puzzle, the board stands still.
        if seat.next.is_empty() {
            seat.next.push(Painter::of(attempt.board.game(), &state.settings).nothing());
        }
        // The first puzzle must not be studied before the clock runs.
        if self.phase == Phase::Ready {
            seat.field.stack.clear();
        }
        if !matches!(self.phase, Phase::Running { .. }) {
            seat.field.piece.clear();
            seat.field.guides.clear();
        }
    }

    fn moved(&mut self, attempt: &mut Attempt, _: &State, outbox: &mut Outbox) {
        let standing = attempt.board.standing();
        if standing != Standing::Open && self.next_at.is_none() {
            self.finish_puzzle(standing == Standing::Solved, outbox);
        }
    }

    fn update(&mut self, action: &Action, _: &mut Attempt, state: &State, outbox: &mut Outbox) {
        match (action.read(), self.phase) {
            (Some(Message::Start), Phase::Ready) => {
                self.phase = Phase::Running { ends_at: state.now + LENGTH };
                outbox.sound(Sound::Go);
            }
            (Some(Message::GiveUp), Phase::Running { .. }) if self.next_at.is_none() => {
                self.finish_puzzle(false, outbox);
            }
            _ => {}
        }
    }

    fn is_playing(&self, _: &Attempt) -> bool {
        matches!(self.phase, Phase::Running { .. })
    }

    fn allows_help(&self) -> bool {
        false
    }

    fn advance(&mut self, attempt: &mut Attempt, state: &State, outbox: &mut Outbox) {
        self.now = state.now;
        let Phase::Running { ends_at } = self.phase else { return };
        let is_next_due = self.next_at.take_if(|next_at| *next_at <= state.now).is_some();
        if state.now >= ends_at || (is_next_due && self.missed >= MISSES) {
            self.end(ends_at - state.now, outbox);
        } else if is_next_due {
            *attempt = self.deal(state, outbox);
            outbox.animate(StageEvent::Jumped);
        }
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.now + TICK)
    }
}
