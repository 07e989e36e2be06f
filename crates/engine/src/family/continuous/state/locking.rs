//! From one piece to the next: the lock, its score and attack, garbage, hold and the new piece.

use super::{ContinuousState, Timers};
use crate::family::continuous::survival::Rise;
use crate::family::continuous::{Attack, Clear, Spin};
use crate::play::Play;
use crate::{
    Attempt, Button, Event, Field, Garbage, Goal, Log, Outcome, Piece, Placing, Time, Turn, Turned,
};

impl ContinuousState {
    pub(super) fn hard_drop(&mut self, play: &mut Play, log: &mut Log) {
        let Some(from) = play.piece else { return };
        let rows = play.fall_by(u8::MAX, log);
        if rows > 0 {
            self.timers.last_turn = None;
        }
        play.earn(2 * u64::from(rows));
        log.push(Event::Dropped { from, rows });
        self.lock(play, log);
    }

    pub(super) fn lock_by_itself(&mut self, play: &mut Play, log: &mut Log) {
        self.hard_drop_from = play.now + Time::from_millis(self.rules.hard_drop_guard_ms.into());
        self.lock(play, log);
    }

    fn lock(&mut self, play: &mut Play, log: &mut Log) {
        // Rising garbage may have lifted the piece since it rotated.
        let mut spin = Spin::None;
        if let Some(turned) = self.timers.last_turn
            && let Some(piece) = play.piece
        {
            spin = self.rules.spins.grade(&play.rules, play.board(), Turned { piece, ..turned });
        }
        self.lock_as(spin, play, log);
    }

    /// Holds if `placing` says to, and locks the piece that is then in play as `piece`.
    pub fn take_turn(&mut self, placing: Placing, piece: Piece, play: &mut Play, log: &mut Log) {
        if placing.hold
            && let Some(falling) = play.piece
        {
            let incoming = self.swap_hold(falling, play, log);
            self.enter(incoming, play, log);
        }
        if play.piece.is_some() {
            play.piece = Some(piece);
            self.lock_as(placing.spin, play, log);
        }
        // Survival's garbage has waited for the piece.
        while play.outcome.is_none() && self.rise.is_some_and(|rise| rise.at <= play.now) {
            self.rise_garbage(play, log);
        }
    }

    fn lock_as(&mut self, spin: Spin, play: &mut Play, log: &mut Log) {
        let rules = &*self.rules;
        let Some(mut lock) = play.write() else { return };
        let clear = Clear { lines: lock.rows.len(), spin, perfect: lock.perfect };
        let attack = rules.attack(self.chain, clear, play.now);
        play.earn_for(&mut lock, rules.points(self.chain, clear, play.level));
        self.chain = rules.chain_after(self.chain, clear);
        self.pressure = self.pressure.after(attack.total());
        lock.spin = spin;
        lock.chain = self.chain;
        lock.attack = attack.total();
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
        if self.handling.fresh_soft_drop {
            self.soft_dropping = false;
        }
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

    /// Survival's garbage lifts the piece with it when it must.
    pub(super) fn rise_garbage(&mut self, play: &mut Play, log: &mut Log) {
        self.rise = self.rise.map(Rise::next);
        let fitted = play.raise_garbage();
        log.push(Event::Rose(1));
        if let Some(piece) = play.piece {
            let places = [piece, piece.moved((0, 1))];
            play.piece = places.into_iter().find(|&place| play.board().fits(place));
        }
        self.timers.lowest = self.timers.lowest.saturating_add(1);
        if !fitted || play.piece.is_none() {
            play.end(Outcome::Lost, log);
        }
    }

    pub(super) fn next_piece(&mut self, play: &mut Play, log: &mut Log) {
        self.can_hold = self.rules.hold;
        let mut piece = play.deal();
        if self.handling.initial_hold && self.down.has(Button::Hold) {
            piece = self.swap_hold(piece, play, log);
        }
        self.enter(piece, play, log);
        let held_turn = Turn::ALL.into_iter().find(|turn| self.down.has(turn.button()));
        if self.handling.initial_turn
            && let Some(turn) = held_turn
        {
            self.turn(turn, play, log);
        }
        self.settle(play, log);
    }

    /// Puts `piece` in hold, and returns the one that takes its place.
    pub(super) fn swap_hold(&mut self, piece: Piece, play: &mut Play, log: &mut Log) -> Piece {
        self.can_hold = false;
        log.push(Event::Held);
        match self.hold.replace(piece.kind()) {
            Some(kind) => play.rules.spawn(kind),
            None => play.deal(),
        }
    }

    pub(super) fn enter(&mut self, piece: Piece, play: &mut Play, log: &mut Log) {
        if !play.fits(piece, Attempt::Spawn, log) {
            top_out(play, log);
        }
        if let Some(piece) = self.rules.entry(piece, play.board()) {
            play.enter(piece, log);
            self.timers = Timers { lowest: piece.bottom(), ..Timers::default() };
            self.shift.cut(play.now);
        }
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
