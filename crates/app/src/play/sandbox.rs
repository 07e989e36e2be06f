//! A board with no gravity and no end, which is not stored: for lessons, puzzles and the settings.

use linefall_engine::replay::Timeline;
use linefall_engine::{Button, Game, Goal, Setup, Time};

use super::{Clock, Session};
use crate::draw::{self, hints};
use crate::host::Stroke;
use crate::outbox::Outbox;
use crate::rulesets::default_rules;
use crate::state::State;
use crate::view::Stage;

pub struct Sandbox {
    session: Session,
    clock: Clock,
}

impl Sandbox {
    /// A board of the default rules that holds `rows`, and deals `queue` first.
    pub fn new(rows: &[impl AsRef<str>], queue: &str, state: &State) -> Self {
        let setup = Setup {
            goal: Goal::Zen,
            handling: state.settings.handling(),
            board: rows.iter().map(|row| row.as_ref().into()).collect(),
            queue: queue.into(),
            ..Setup::default()
        };
        let timeline =
            Timeline::new(&default_rules(), &setup).expect("the app's own boards are valid");
        Self::of(timeline, state)
    }

    /// Goes on from the end of `timeline`, whose goal is [`Goal::Zen`].
    pub fn of(timeline: Timeline, state: &State) -> Self {
        let clock = Clock::new(state.now, 0, timeline.end().at);
        Self { session: Session::unrecorded(timeline), clock }
    }

    pub fn timeline(&self) -> &Timeline {
        self.session.timeline()
    }

    /// Goes to another moment of its game.
    pub fn jump(&mut self, timeline: Timeline, state: &State, outbox: &mut Outbox) {
        self.clock = Clock::new(state.now, 0, timeline.end().at);
        self.session.jump(timeline, outbox);
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn advance(&mut self, state: &State, outbox: &mut Outbox) {
        self.session.run(self.clock.game_time(state.now), outbox);
        self.session.report(state, outbox);
    }

    pub fn steer(&mut self, button: Button, stroke: Stroke, state: &State, outbox: &mut Outbox) {
        self.session.steer(0, button, stroke);
        self.session.report(state, outbox);
    }

    /// When the piece next moves by itself, which it does only while a key is down.
    pub fn next_wake(&self) -> Option<Time> {
        self.game().buttons_down().iter().next()?;
        self.session.next_wake().map(|wake| self.clock.host_time(wake))
    }

    pub fn stage(&self, state: &State) -> Stage {
        let seats = vec![draw::seat(self.game(), state)];
        Stage { seats, ..hints::steering_stage(self.game().rules(), &[], state) }
    }
}
