//! The order of work at one instant: auto-repeat, fall, lock timer, then the inputs.

mod locking;

use std::sync::Arc;

use super::autoshift::AutoShift;
use super::survival::Rise;
use super::{Chain, Continuous, Pressure};
use crate::play::Play;
use crate::{
    Button, Buttons, Counter, Garbage, Goal, Handling, Input, Kind, Log, Piece, Setup, SetupError,
    SoftDrop, Time, Turn, Turned,
};

/// What starts afresh with each piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Timers {
    /// When it next falls, while it is in the air.
    fall_at: Option<Time>,
    /// When it locks, while it is on the ground.
    lock_at: Option<Time>,
    /// The lowest row that it has reached.
    lowest: i8,
    /// Whether it has been on the ground since then.
    touched: bool,
    resets: u8,
    /// Its last movement, if that was a rotation.
    last_turn: Option<Turned>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ContinuousState {
    rules: Arc<Continuous>,
    handling: Handling,
    first_level: u32,
    down: Buttons,
    shift: AutoShift,
    soft_dropping: bool,
    timers: Timers,
    hard_drop_from: Time,
    /// In survival only.
    rise: Option<Rise>,
    pub hold: Option<Kind>,
    pub can_hold: bool,
    pub chain: Chain,
    pub pressure: Pressure,
    pub garbage: Garbage,
}

impl ContinuousState {
    pub fn new(
        rules: &Arc<Continuous>,
        setup: &Setup,
        down: Buttons,
        play: &mut Play,
        log: &mut Log,
    ) -> Result<Self, SetupError> {
        let mut state = Self {
            rules: rules.clone(),
            handling: setup.handling,
            first_level: play.level,
            down,
            shift: AutoShift::new(setup.handling, down),
            soft_dropping: down.has(Button::SoftDrop),
            timers: Timers::default(),
            hard_drop_from: Time::ZERO,
            rise: (setup.goal == Goal::Survival).then_some(Rise::FIRST),
            hold: setup.hold.map(|letter| play.rules.checked_kind(letter)).transpose()?,
            can_hold: false,
            chain: Chain::default(),
            pressure: Pressure::default(),
            garbage: Garbage::new(setup.seed, play.rules.columns()),
        };
        state.next_piece(play, log);
        Ok(state)
    }

    /// Starts the timers afresh for `piece`, which has been put into play from outside.
    pub fn restart(&mut self, piece: Piece, play: &mut Play) {
        self.timers = Timers { lowest: piece.bottom(), ..Timers::default() };
        self.settle(play, &mut Log::new());
    }

    /// When the next timer is due, or `latest` if none is before that.
    #[inline]
    pub fn deadline(&self, latest: Time) -> Time {
        let rise_at = self.rise.map_or(latest, |rise| rise.at);
        let shift_at = self.shift.deadline().unwrap_or(latest);
        let fall_at = self.timers.fall_at.unwrap_or(latest);
        let lock_at = self.timers.lock_at.unwrap_or(latest);
        latest.min(rise_at).min(shift_at).min(fall_at).min(lock_at)
    }

    /// Runs the first thing that is due.
    pub fn run(&mut self, play: &mut Play, log: &mut Log) {
        self.shift.wake(play.now);
        let is_due = |deadline: Option<Time>| deadline.is_some_and(|due| due <= play.now);
        if is_due(self.shift.deadline()) {
            if let Some(columns) = self.shift.repeat(play.now) {
                self.shift.asleep = !self.shift_by(columns, 1, play, log);
            }
        } else if is_due(self.timers.fall_at) {
            self.timers.fall_at = None;
            self.fall_by(1, play, log);
        } else if is_due(self.timers.lock_at) {
            self.lock_by_itself(play, log);
            return;
        } else if is_due(self.rise.map(|rise| rise.at)) {
            self.rise_garbage(play, log);
        }
        self.settle(play, log);
    }

    pub fn apply(&mut self, input: Input, down: Buttons, play: &mut Play, log: &mut Log) {
        self.down = down;
        self.shift.wake(play.now);
        match input {
            Input::Press(Button::Left) => self.press_direction(-1, play, log),
            Input::Press(Button::Right) => self.press_direction(1, play, log),
            Input::Press(Button::LeftWall) => self.slide(-1, play, log),
            Input::Press(Button::RightWall) => self.slide(1, play, log),
            Input::Release(Button::Left) => self.shift.release(-1, play.now),
            Input::Release(Button::Right) => self.shift.release(1, play.now),
            Input::Press(Button::SoftDrop) => {
                self.soft_dropping = true;
                if self.handling.soft_drop != SoftDrop::Instant {
                    self.timers.fall_at = None;
                    self.fall_by(1, play, log);
                }
            }
            Input::Release(Button::SoftDrop) if self.soft_dropping => {
                self.soft_dropping = false;
                self.timers.fall_at = None;
            }
            Input::Press(Button::HardDrop) if play.now >= self.hard_drop_from => {
                self.hard_drop(play, log);
            }
            Input::Press(Button::Clockwise) => self.turn(Turn::Clockwise, play, log),
            Input::Press(Button::CounterClockwise) => self.turn(Turn::CounterClockwise, play, log),
            Input::Press(Button::Half) => self.turn(Turn::Half, play, log),
            Input::Press(Button::Hold) if self.can_hold => {
                if let Some(piece) = play.piece {
                    let incoming = self.swap_hold(piece, play, log);
                    self.enter(incoming, play, log);
                }
            }
            Input::Garbage(rows) => {
                let wait = Time::from_micros(self.rules.garbage.wait_us.into());
                self.garbage.receive(rows, play.now + wait);
            }
            Input::Press(_) | Input::Release(_) | Input::Place(_) => {}
        }
        self.settle(play, log);
    }

    fn press_direction(&mut self, columns: i8, play: &mut Play, log: &mut Log) {
        self.shift.press(columns, play.now);
        self.shift_by(columns, 1, play, log);
    }

    fn slide(&mut self, columns: i8, play: &mut Play, log: &mut Log) {
        self.shift_by(columns, usize::MAX, play, log);
    }

    /// Shifts up to `most` times, which uses one reset however far it goes.
    fn shift_by(&mut self, columns: i8, most: usize, play: &mut Play, log: &mut Log) -> bool {
        let mut moves = 0;
        while moves < most && play.shift(columns, log) {
            moves += 1;
        }
        self.shift.blocked = moves < most;
        if moves > 0 {
            self.moved(None, play);
        }
        moves > 0
    }

    fn turn(&mut self, turn: Turn, play: &mut Play, log: &mut Log) {
        if let Some(turned) = play.turn(turn, log) {
            self.moved(Some(turned), play);
            self.shift.cut(play.now);
        }
    }

    fn moved(&mut self, turned: Option<Turned>, play: &Play) {
        self.timers.last_turn = turned;
        if self.timers.touched {
            self.timers.resets = self.timers.resets.saturating_add(1);
            self.timers.lock_at = None;
        }
        self.note_depth(play);
    }

    fn fall_by(&mut self, most: u8, play: &mut Play, log: &mut Log) -> bool {
        let rows = play.fall_by(most, log);
        if rows > 0 {
            if self.soft_dropping {
                play.earn(rows.into());
            }
            self.timers.last_turn = None;
            self.timers.lock_at = None;
            self.note_depth(play);
        }
        rows > 0
    }

    /// A new lowest row restores the resets.
    fn note_depth(&mut self, play: &Play) {
        if let Some(piece) = play.piece
            && piece.bottom() < self.timers.lowest
        {
            self.timers.lowest = piece.bottom();
            self.timers.touched = false;
            self.timers.resets = 0;
        }
    }

    /// Follows every change: slides and instant drops until nothing moves, then the timers.
    fn settle(&mut self, play: &mut Play, log: &mut Log) {
        let instant = self.soft_dropping && self.handling.soft_drop == SoftDrop::Instant;
        loop {
            if let Some(columns) = self.shift.sliding(play.now) {
                self.slide(columns, play, log);
            }
            if !(instant && self.fall_by(u8::MAX, play, log)) {
                break;
            }
        }
        self.set_timers(play, log);
    }

    /// A piece in the air waits to fall, and one on the ground waits to lock.
    fn set_timers(&mut self, play: &mut Play, log: &mut Log) {
        let has_gravity = play.goal != Goal::Zen && !play.in_turns;
        if !play.is_grounded() {
            self.timers.lock_at = None;
            if has_gravity || self.soft_dropping {
                let fall_at = play.now + self.fall_interval(play);
                self.timers.fall_at.get_or_insert(fall_at);
            }
            return;
        }
        self.timers.fall_at = None;
        self.timers.touched = true;
        if !has_gravity {
            return;
        }
        if self.timers.resets >= self.rules.lock_resets {
            self.lock_by_itself(play, log);
        } else {
            let delay = Time::from_millis(self.rules.lock_delay_ms.into());
            self.timers.lock_at.get_or_insert(play.now + delay);
        }
    }

    fn fall_interval(&self, play: &Play) -> Time {
        let gravity = self.rules.gravity(play.level);
        match self.handling.soft_drop {
            SoftDrop::Factor(factor) if self.soft_dropping => {
                Time::from_micros((gravity.micros() / u64::from(factor.max(1))).max(1))
            }
            _ => gravity,
        }
    }

    pub fn counters(&self, play: &Play) -> Vec<Counter> {
        let timer = |name, due: Option<Time>, span: Time| {
            let elapsed = due.map_or(Time::ZERO, |due| span - (due - play.now));
            Counter::new(name, elapsed.millis() as i64, span.millis() as i64)
        };
        let das = Time::from_millis(self.handling.das_ms.into());
        let lock_delay = Time::from_millis(self.rules.lock_delay_ms.into());
        vec![
            timer("DAS, ms", self.shift.charged_at(), das),
            timer("Gravity, ms", self.timers.fall_at, self.fall_interval(play)),
            timer("Lock delay, ms", self.timers.lock_at, lock_delay),
            Counter::new("Resets used", self.timers.resets, self.rules.lock_resets),
        ]
    }
}
