//! The board of a puzzle, a lesson, an opener or an idea: a task, and the moves made in it.

use linefall_bot::Choice;
use linefall_bot::moves::Placement;
use linefall_engine::family::continuous::Spin;
use linefall_engine::replay::{Moment, Timeline};
use linefall_engine::task::{Standing, Task, TaskError};
use linefall_engine::{Button, Game, Kind, Rules, Time, limits};

use super::Sandbox;
use crate::draw::Painter;
use crate::host::Stroke;
use crate::keys::Command;
use crate::outbox::Outbox;
use crate::sound::Sound;
use crate::state::State;
use crate::view::{Role, Stage};

pub struct TaskBoard {
    task: Task,
    queue: Vec<Kind>,
    sandbox: Sandbox,
    start: Moment,
    played: Vec<Choice>,
    /// Whether hold has been used for the piece in play.
    has_held: bool,
    /// A solution, from the task's start. The player may have left it.
    plan: Vec<Choice>,
}

impl TaskBoard {
    pub fn new(
        rules: &Rules,
        task: Task,
        solution: Vec<Choice>,
        state: &State,
    ) -> Result<Self, TaskError> {
        let timeline = task.start(rules, state.settings.handling())?;
        Ok(Self {
            queue: rules.queue(&task.queue)?,
            task,
            start: timeline.end(),
            sandbox: Sandbox::of(timeline, state),
            played: Vec::new(),
            has_held: false,
            plan: solution,
        })
    }

    pub fn task(&self) -> &Task {
        &self.task
    }

    pub fn timeline(&self) -> &Timeline {
        self.sandbox.timeline()
    }

    pub fn game(&self) -> &Game {
        self.sandbox.game()
    }

    pub fn played(&self) -> &[Choice] {
        &self.played
    }

    pub fn standing(&self) -> Standing {
        self.task.judge(self.timeline())
    }

    pub fn is_open(&self) -> bool {
        self.standing() == Standing::Open
    }

    /// Whether nothing has been placed or held yet.
    pub fn is_untouched(&self) -> bool {
        self.played.is_empty() && !self.has_held
    }

    /// Whether every move so far, and any hold since, is the plan's.
    pub fn is_on_plan(&self) -> bool {
        let rules = self.game().rules();
        let is_same = |played: &Choice, planned: &Choice| {
            let cells = |choice: &Choice| choice.placement(rules).piece.cells();
            played.hold == planned.hold
                && cells(played).eq(cells(planned))
                && (played.spin == planned.spin || planned.spin == Spin::None)
        };
        let hold_is_planned = self.plan.get(self.played.len()).is_some_and(|next| next.hold);
        self.played.len() <= self.plan.len()
            && self.played.iter().zip(&self.plan).all(|(played, planned)| is_same(played, planned))
            && (!self.has_held || hold_is_planned)
    }

    /// The plan's next move, if the player has kept to it. It asks for hold until that is pressed.
    pub fn next_move(&self) -> Option<Choice> {
        if !self.is_on_plan() || !self.is_open() {
            return None;
        }
        let next = *self.plan.get(self.played.len())?;
        Some(Choice { hold: next.hold && !self.has_held, ..next })
    }

    /// Makes the plan go on from here with `moves`.
    pub fn plan_on(&mut self, moves: &[Choice]) {
        self.plan = [&self.played, moves].concat();
        if let Some(next) = self.plan.get_mut(self.played.len()) {
            next.hold |= self.has_held;
        }
    }

    /// Returns whether a piece was placed or held.
    pub fn advance(&mut self, state: &State, outbox: &mut Outbox) -> bool {
        if !self.is_open() {
            return false;
        }
        self.sandbox.advance(state, outbox);
        self.catch_up()
    }

    /// Returns whether a piece was placed or held.
    pub fn steer(
        &mut self,
        button: Button,
        stroke: Stroke,
        state: &State,
        outbox: &mut Outbox,
    ) -> bool {
        if !self.is_open() {
            return false;
        }
        if button == Button::Hold && !self.task.allows_hold() {
            if stroke != Stroke::Up {
                outbox.sound(Sound::Fault);
            }
            return false;
        }
        self.sandbox.steer(button, stroke, state, outbox);
        self.catch_up()
    }

    /// Brings `played` and `has_held` up to date, and returns whether either has changed.
    fn catch_up(&mut self) -> bool {
        let placed = self.sandbox.timeline().placed();
        let has_changed =
            placed.len() != self.played.len() || self.has_held == self.game().can_hold();
        self.played.truncate(placed.len());
        for placed in &placed[self.played.len()..] {
            let placement = Placement { piece: placed.lock.piece, spin: placed.lock.spin };
            self.played.push(Choice::new(self.has_held, placement));
        }
        self.has_held = !self.game().can_hold();
        has_changed
    }

    pub fn next_wake(&self) -> Option<Time> {
        if self.is_open() { self.sandbox.next_wake() } else { None }
    }

    /// Takes back a hold or, if there was none, the last piece.
    pub fn undo(&mut self, state: &State, outbox: &mut Outbox) {
        let pieces = self.played.len().saturating_sub(usize::from(!self.has_held));
        self.go_back_to(pieces, state, outbox);
    }

    /// Returns to the moment just after `pieces` pieces were placed.
    pub fn go_back_to(&mut self, pieces: usize, state: &State, outbox: &mut Outbox) {
        let mut timeline = self.timeline().clone();
        timeline.rewind(timeline.after_pieces(pieces).max(self.start));
        self.jump(timeline, state, outbox);
    }

    /// Returns to the end of `timeline`, which is an earlier part of this board's own.
    pub fn jump(&mut self, timeline: Timeline, state: &State, outbox: &mut Outbox) {
        self.sandbox.jump(timeline, state, outbox);
        self.catch_up();
    }

    /// The board, with the task's own pieces and no others.
    pub fn stage(&self, state: &State) -> Stage {
        let game = self.game();
        let painter = Painter::of(game, &state.settings);
        let mut stage = self.sandbox.stage(state);
        let seat = &mut stage.seats[0];

        // The first use of an empty hold takes one more piece from the queue.
        let has_filled_hold = self.task.hold.is_none() && game.hold().is_some();
        let dealt = self.played.len() + 1 + usize::from(has_filled_hold);
        let coming = self.queue.iter().skip(dealt);
        seat.next = coming.map(|&kind| painter.preview(kind, Role::Block)).collect();
        // The box keeps its size as it empties.
        seat.next.resize((self.queue.len() - 1).min(limits::PREVIEWS), painter.nothing());

        if self.task.incoming > 0 {
            seat.show_meter(game);
        }
        if !self.is_open() {
            seat.field.piece.clear();
            seat.field.guides.clear();
        }
        if !self.task.allows_hold() {
            seat.hold = None;
            stage.keys.retain(|hint| hint.does != Command::Game(Button::Hold).label());
            stage.touch.retain(|touch| touch.button != Button::Hold);
        }
        stage
    }
}
