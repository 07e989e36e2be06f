//! What the families that run in frames share: the frame count and the buttons that a frame sees.

use std::sync::Arc;

use super::arcade::{Arcade, ArcadeState, Progress};
use super::console::{Console, ConsoleState, Readout};
use super::gliding::{Gliding, GlidingState};
use super::stepped::{Stepped, SteppedState};
use crate::play::Play;
use crate::{Button, Buttons, Counter, FrameRate, Input, Log, Piece, Setup, Time};

/// The buttons as one frame sees them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pad {
    /// Down on this frame.
    pub held: Buttons,
    /// Down on this frame and up on the last.
    pub pressed: Buttons,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum State {
    Stepped(SteppedState),
    Gliding(GlidingState),
    Console(ConsoleState),
    Arcade(ArcadeState),
}

/// Runs a family's frame at each tick of its rate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Framed {
    state: State,
    rate: FrameRate,
    /// The number of the next frame.
    frame: u64,
    /// When that frame runs.
    due: Time,
    /// What the last frame saw.
    seen: Buttons,
    /// Pressed since the last frame. A tap between two frames counts as held for the next.
    tapped: Buttons,
}

impl Framed {
    pub fn stepped(rules: &Stepped, down: Buttons, play: &mut Play) -> Self {
        Self::new(State::Stepped(SteppedState::new(*rules, down, play)), rules.rate, down)
    }

    pub fn gliding(rules: &Gliding, down: Buttons, play: &mut Play) -> Self {
        Self::new(State::Gliding(GlidingState::new(*rules, down, play)), rules.rate, down)
    }

    pub fn console(rules: &Arc<Console>, down: Buttons, setup: &Setup, play: &mut Play) -> Self {
        Self::new(State::Console(ConsoleState::new(rules, setup, play)), rules.rate, down)
    }

    pub fn arcade(rules: &Arc<Arcade>, down: Buttons, play: &Play) -> Self {
        Self::new(State::Arcade(ArcadeState::new(rules, down, play)), rules.rate, down)
    }

    fn new(state: State, rate: FrameRate, seen: Buttons) -> Self {
        Self { state, rate, frame: 1, due: rate.time_of(1), seen, tapped: Buttons::NONE }
    }

    pub fn skip_opening(&mut self) {
        if let State::Console(state) = &mut self.state {
            state.skip_opening();
        }
    }

    pub fn deadline(&self) -> Time {
        self.due
    }

    pub fn notice(&mut self, input: Input) {
        if let Input::Press(button) = input {
            self.tapped = self.tapped.with(button);
        }
    }

    pub fn would_merge(&self, button: Button) -> bool {
        self.seen.union(self.tapped).has(button)
    }

    /// Runs the next frame, if it is due.
    pub fn run(&mut self, down: Buttons, play: &mut Play, log: &mut Log) {
        if play.now < self.due {
            return;
        }
        self.frame += 1;
        self.due = self.rate.time_of(self.frame);
        let held = down.union(self.tapped);
        self.tapped = Buttons::NONE;
        let pad = Pad { held, pressed: held.minus(self.seen) };
        self.seen = held;
        match &mut self.state {
            State::Stepped(state) => state.frame(pad, play, log),
            State::Gliding(state) => state.tick(pad, play, log),
            State::Console(state) => state.frame(pad, play, log),
            State::Arcade(state) => state.frame(pad, play, log),
        }
    }

    /// Lands the piece in play as `piece`. The frames go on from now.
    pub fn take_turn(&mut self, piece: Piece, play: &mut Play, log: &mut Log) {
        self.frame = self.rate.frame_at(play.now) + 1;
        self.due = self.rate.time_of(self.frame);
        play.piece = Some(piece);
        match &mut self.state {
            State::Stepped(state) => state.land(play, log),
            State::Gliding(state) => state.land(play, log),
            State::Console(state) => state.land(play),
            State::Arcade(state) => state.land(play, log),
        }
    }

    /// Whether the piece has landed, and only waits to be written into the field.
    pub fn is_locking(&self) -> bool {
        matches!(&self.state, State::Console(state) if state.is_locking())
    }

    pub fn pixels_down(&self) -> u8 {
        match &self.state {
            State::Gliding(state) => state.glider.pixels_down,
            _ => 0,
        }
    }

    pub fn progress(&self, play: &Play) -> Option<Progress<'_>> {
        match &self.state {
            State::Arcade(state) => Some(state.progress(play)),
            _ => None,
        }
    }

    pub fn readout(&self) -> Option<Readout> {
        match &self.state {
            State::Console(state) => Some(state.readout()),
            _ => None,
        }
    }

    pub fn counters(&self, play: &Play) -> Vec<Counter> {
        match &self.state {
            State::Stepped(state) => state.counters(play),
            State::Gliding(state) => state.counters(),
            State::Console(state) => state.counters(play),
            State::Arcade(state) => state.counters(),
        }
    }
}
