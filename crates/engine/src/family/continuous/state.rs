//! The order of work at one instant: auto-repeat, fall, lock timer, then the inputs.

use std::sync::Arc;

use super::autoshift::AutoShift;
use super::{Attack, Chain, Clear, Continuous, Spin};
use crate::play::Play;
use crate::{
    Attempt, Button, Buttons, Counter, Event, Field, Garbage, Goal, Handling, Input, Kind, Log,
    Outcome, Piece, Setup, SetupError, SoftDrop, Time, Turn, Turned,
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
    /// Its last movement, if that was a turn.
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
    /// In survival: when the next junk row rises, and the wait before it.
    rise: Option<(Time, Time)>,
    pub hold: Option<Kind>,
    pub can_hold: bool,
    pub chain: Chain,
    pub garbage: Garbage,
}

/// Survival's first wait, and its shortest. Each wait is 3% shorter than the last.
const RISE: (Time, Time) = (Time::from_millis(5000), Time::from_millis(500));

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
            rise: (setup.goal == Goal::Survival).then_some((RISE.0, RISE.0)),
            hold: setup.hold.map(|letter| play.rules.checked_kind(letter)).transpose()?,
            can_hold: false,
            chain: Chain::default(),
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

    pub fn deadline(&self) -> Option<Time> {
        let rise_at = self.rise.map(|(at, _)| at);
        let all = [self.shift.deadline(), self.timers.fall_at, self.timers.lock_at, rise_at];
        all.into_iter().flatten().min()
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
            return self.lock_by_itself(play, log);
        } else if is_due(self.rise.map(|(at, _)| at)) {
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
            Input::Press(_) | Input::Release(_) => {}
        }
        self.settle(play, log);
    }

    fn press_direction(&mut self, columns: i8, play: &mut Play, log: &mut Log) {
        self.shift.press(columns, play.now);
        self.shift_by(columns, 1, play, log);
    }

    /// Shifts up to `most` times, which uses one reset however far it goes.
    fn shift_by(&mut self, columns: i8, most: usize, play: &mut Play, log: &mut Log) -> bool {
        let moves = (0..most).take_while(|_| play.shift(columns, log)).count();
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
            play.earn(if self.soft_dropping { rows.into() } else { 0 });
            (self.timers.last_turn, self.timers.lock_at) = (None, None);
            self.note_depth(play);
        }
        rows > 0
    }

    /// A new lowest row restores the resets.
    fn note_depth(&mut self, play: &Play) {
        let timers = &mut self.timers;
        if let Some(bottom) = play.piece.map(Piece::bottom).filter(|&y| y < timers.lowest) {
            (timers.lowest, timers.touched, timers.resets) = (bottom, false, 0);
        }
    }

    /// Follows every change: slides and instant drops until nothing moves, then the timers.
    fn settle(&mut self, play: &mut Play, log: &mut Log) {
        let instant = self.soft_dropping && self.handling.soft_drop == SoftDrop::Instant;
        loop {
            if let Some(columns) = self.shift.sliding(play.now) {
                self.shift_by(columns, usize::MAX, play, log);
            }
            if !(instant && self.fall_by(u8::MAX, play, log)) {
                break;
            }
        }
        let has_gravity = play.goal != Goal::Zen;
        if !play.is_grounded() {
            self.timers.lock_at = None;
            if has_gravity || self.soft_dropping {
                let fall_at = play.now + self.fall_interval(play);
                self.timers.fall_at.get_or_insert(fall_at);
            }
            return;
        }
        (self.timers.fall_at, self.timers.touched) = (None, true);
        if has_gravity && self.timers.resets >= self.rules.lock_resets {
            self.lock_by_itself(play, log);
        } else if has_gravity {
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

    fn hard_drop(&mut self, play: &mut Play, log: &mut Log) {
        let Some(from) = play.piece else { return };
        let rows = play.fall_by(u8::MAX, log);
        if rows > 0 {
            self.timers.last_turn = None;
        }
        play.earn(2 * u64::from(rows));
        log.push(Event::Dropped { from, rows });
        self.lock(play, log);
    }

    fn lock_by_itself(&mut self, play: &mut Play, log: &mut Log) {
        self.hard_drop_from = play.now + Time::from_millis(self.rules.hard_drop_guard_ms.into());
        self.lock(play, log);
    }

    fn lock(&mut self, play: &mut Play, log: &mut Log) {
        // Rising junk may have lifted the piece since it turned.
        let spin = self.timers.last_turn.zip(play.piece).map_or(Spin::None, |(turned, piece)| {
            self.rules.spins.grade(&play.rules, play.board(), Turned { piece, ..turned })
        });
        self.lock_as(spin, play, log);
    }

    pub fn lock_as(&mut self, spin: Spin, play: &mut Play, log: &mut Log) {
        let rules = &*self.rules;
        let Some(mut lock) = play.write() else { return };
        let clear = Clear { lines: lock.rows.len(), spin, perfect: lock.perfect };
        let attack = rules.attack(self.chain, clear, play.now);
        play.earn_for(&mut lock, rules.points(self.chain, clear, play.level));
        self.chain = rules.chain_after(self.chain, clear);
        (lock.spin, lock.chain, lock.attack) = (spin, self.chain, attack.total());
        play.report(lock, log);
        send(attack, &mut self.garbage, log);
        play.clear(log);
        if !matches!(play.goal, Goal::Zen | Goal::Sprint(_)) {
            play.set_level(self.first_level + play.lines / u32::from(rules.lines_a_level), log);
        }
        if rules.locks_out(lock.piece, play.rules.rows()) {
            top_out(play, log);
        } else if clear.lines == 0 {
            self.take_garbage(play, log);
        }
        self.soft_dropping &= !self.handling.fresh_soft_drop;
        if play.outcome.is_none() {
            self.next_piece(play, log);
        }
    }

    fn take_garbage(&mut self, play: &mut Play, log: &mut Log) {
        let mut rows = 0;
        while rows < self.rules.garbage.rows_a_piece
            && let Some(hole) = self.garbage.enter(play.now)
        {
            rows += 1;
            if !play.field.raise(hole) {
                top_out(play, log);
            }
        }
        if rows > 0 {
            log.push(Event::Rose(rows));
        }
    }

    /// Survival's junk lifts the piece with it when it must.
    fn rise_garbage(&mut self, play: &mut Play, log: &mut Log) {
        self.rise = self.rise.map(|(at, wait)| {
            let wait = RISE.1.max(Time::from_micros(wait.micros() * 97 / 100));
            (at + wait, wait)
        });
        let fitted = play.raise_garbage();
        log.push(Event::Rose(1));
        let mut places = play.piece.into_iter().flat_map(|piece| [piece, piece.moved((0, 1))]);
        play.piece = places.find(|&piece| play.board().fits(piece));
        self.timers.lowest = self.timers.lowest.saturating_add(1);
        if !fitted || play.piece.is_none() {
            play.end(Outcome::Lost, log);
        }
    }

    fn next_piece(&mut self, play: &mut Play, log: &mut Log) {
        self.can_hold = self.rules.hold;
        let mut piece = play.deal();
        if self.handling.initial_hold && self.down.has(Button::Hold) {
            piece = self.swap_hold(piece, play, log);
        }
        self.enter(piece, play, log);
        let held_turn = Turn::ALL.into_iter().find(|turn| self.down.has(turn.button()));
        if let Some(turn) = held_turn.filter(|_| self.handling.initial_turn) {
            self.turn(turn, play, log);
        }
        self.settle(play, log);
    }

    /// Puts `piece` in hold, and returns the one that takes its place.
    fn swap_hold(&mut self, piece: Piece, play: &mut Play, log: &mut Log) -> Piece {
        self.can_hold = false;
        log.push(Event::Held);
        match self.hold.replace(piece.kind()) {
            Some(kind) => play.rules.spawn(kind),
            None => play.deal(),
        }
    }

    fn enter(&mut self, piece: Piece, play: &mut Play, log: &mut Log) {
        if !play.fits(piece, Attempt::Spawn, log) {
            top_out(play, log);
        }
        if let Some(piece) = self.rules.entry(piece, play.board()) {
            play.enter(piece, log);
            self.timers = Timers { lowest: piece.bottom(), ..Timers::default() };
            self.shift.cut(play.now);
        }
    }

    pub fn counters(&self, play: &Play) -> Vec<Counter> {
        let millis = |name, (value, limit): (Time, Time)| {
            Counter::new(name, value.millis() as i64, limit.millis() as i64)
        };
        let elapsed = |due: Option<Time>, span: Time| {
            (due.map_or(Time::ZERO, |due| span - (due - play.now)), span)
        };
        let lock_delay = Time::from_millis(self.rules.lock_delay_ms.into());
        vec![
            millis("DAS, ms", self.shift.charge(play.now)),
            millis("Gravity, ms", elapsed(self.timers.fall_at, self.fall_interval(play))),
            millis("Lock delay, ms", elapsed(self.timers.lock_at, lock_delay)),
            Counter::new("Resets used", self.timers.resets, self.rules.lock_resets),
        ]
    }
}

/// An attack first cancels the `waiting` garbage. What is left of it goes to the opponent.
fn send(attack: Attack, waiting: &mut Garbage, log: &mut Log) {
    let cancelled = waiting.rows().min(attack.total().into());
    if cancelled > 0 {
        log.push(Event::Cancelled(u8::try_from(cancelled).unwrap_or(u8::MAX)));
    }
    for packet in attack.packets() {
        let rows = waiting.cancel(packet);
        if rows > 0 {
            log.push(Event::Sent(rows));
        }
    }
}

/// Loses the game, or in zen sweeps the board clean.
fn top_out(play: &mut Play, log: &mut Log) {
    if play.goal == Goal::Zen {
        play.field = Field::new(&play.rules);
    } else {
        play.end(Outcome::Lost, log);
    }
}
