//! Timed presses that lock a piece, found by trying them on copies of the game.
//!
//! The engine itself plays each try, so gravity, key repeat and lock delay are exact under any
//! rules, and nothing here knows how they work.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use linefall_engine::family::continuous::Spin;
use linefall_engine::{Button, Event, Game, Input, Log, Piece, Time, Turn};
use rustc_hash::FxHashMap;

use super::strength::Skill;
use crate::moves::{Placement, Step};

/// No wait is longer than this, whatever the rules.
const PATIENCE: Time = Time::from_millis(600_000);
/// A pause lets the piece fall one row for each this much of its length.
const PAUSE_MS_A_ROW: u64 = 200;
const STEPS: [Step; 8] = [
    Step::Turn(Turn::Clockwise),
    Step::Turn(Turn::CounterClockwise),
    Step::Turn(Turn::Half),
    Step::Left,
    Step::Right,
    Step::SlideLeft,
    Step::SlideRight,
    Step::SoftDrop,
];

/// One input of a route, or the end of a wait.
#[derive(Clone, Copy, Debug)]
pub struct TimedInput {
    pub at: Time,
    pub input: Option<Input>,
    /// Where the piece should be just before it.
    pub piece: Option<Piece>,
}

/// A copy of a game, and the inputs tried on it.
#[derive(Clone)]
pub struct Trial<'a> {
    skill: &'a Skill,
    game: Game,
    pub inputs: Vec<TimedInput>,
    /// The rows by which garbage has lifted the stack since the start.
    risen: i8,
    /// What is left of a pause that gravity cut short. It is spent before the hard drop.
    owed: Time,
    locked: Option<Placement>,
}

impl<'a> Trial<'a> {
    pub fn new(game: &Game, skill: &'a Skill) -> Self {
        Self {
            skill,
            game: game.clone(),
            inputs: Vec::new(),
            risen: 0,
            owed: Time::ZERO,
            locked: None,
        }
    }

    /// Waits until `to`, unless the piece is falling too fast to be left that long.
    pub fn pause(&mut self, to: Time) {
        let rows = ((to - self.game.now()).millis() / PAUSE_MS_A_ROW) as i8;
        let lowest = self.game.piece().map_or(0, |piece| piece.bottom() - rows);
        while self.game.now() < to {
            let mut later = self.clone();
            later.advance(self.next_change().min(to));
            let is_safe =
                |piece: Piece| piece.bottom() >= lowest && !later.game.board().supports(piece);
            if !later.falling().is_some_and(is_safe) {
                break;
            }
            *self = later;
        }
        self.owed = to - self.game.now();
    }

    /// Presses hold.
    pub fn hold(&mut self) {
        self.key(Button::Hold, |_| true);
    }

    /// The inputs that lock the piece as `to` soonest.
    pub fn route(self, to: Placement) -> Option<Vec<TimedInput>> {
        self.search(|trial, landing, _| {
            if landing.cells().eq(to.piece.cells())
                && let Some(inputs) = trial.finish(to)
            {
                return ControlFlow::Break(inputs);
            }
            ControlFlow::Continue(())
        })
    }

    /// Makes `input` at `at`, or now if that is later.
    pub fn input_at(&mut self, at: Time, input: Input) {
        self.advance(at);
        self.apply(input);
    }

    /// The inputs so far and then a drop, if that locks the piece as `to`.
    pub fn finish(&self, to: Placement) -> Option<Vec<TimedInput>> {
        let done = self.dropped();
        done.locked.is_some_and(|locked| locked.matches(to)).then_some(done.inputs)
    }

    /// Every placement that the keys reach in time, quickest first.
    pub fn placements(self) -> Vec<Placement> {
        let mut found: Vec<Placement> = Vec::new();
        self.search(|trial, landing, may_spin| {
            let plain = Placement { piece: landing, spin: Spin::None };
            if (may_spin || !found.iter().any(|known| known.matches(plain)))
                && let Some(locked) = trial.dropped().locked
                && !found.iter().any(|known| known.matches(locked))
            {
                found.push(locked);
            }
            ControlFlow::<()>::Continue(())
        });
        found
    }

    /// Visits each position of the piece at the earliest time that it can be there, with where a
    /// drop would land it, and whether it came to rest by a rotation.
    fn search<T>(self, mut visit: impl FnMut(&Self, Piece, bool) -> ControlFlow<T>) -> Option<T> {
        let steps: Vec<Step> = STEPS.into_iter().filter(|&step| self.can(step)).collect();
        let has_spins = self.game.rules().continuous().is_some();
        let mut earliest = FxHashMap::default();
        // The queue gives the place in `waiting` of the soonest trial, and of equals the first.
        let mut queue = BinaryHeap::from([Reverse((self.game.now(), 0))]);
        let mut waiting = vec![Some((Box::new(self), false))];
        while let Some(Reverse((_, index))) = queue.pop() {
            let (trial, may_spin) = waiting[index].take()?;
            let landing = trial.game.board().dropped(trial.falling()?).moved((0, -trial.risen));
            if let ControlFlow::Break(found) = visit(&trial, landing, may_spin) {
                return Some(found);
            }
            for &step in &steps {
                let mut next = Trial::clone(&trial);
                next.step(step);
                let Some(piece) = next.falling() else { continue };
                let is_turn = has_spins && matches!(step, Step::Turn(_));
                let may_spin = is_turn && next.game.board().supports(piece);
                // A spin's grade depends on its kick, and so on where it came from.
                let from = if may_spin { trial.falling().map(Piece::rotation) } else { None };
                let place = (piece.rotation(), piece.origin(), from);
                let now = next.game.now();
                if earliest.get(&place).is_none_or(|&known| now < known) {
                    earliest.insert(place, now);
                    queue.push(Reverse((now, waiting.len())));
                    waiting.push(Some((Box::new(next), may_spin)));
                }
            }
        }
        None
    }

    fn can(&self, step: Step) -> bool {
        let rules = self.game.rules();
        match step {
            // Where the rules fix the key repeat, tapping is quicker than waiting for it.
            Step::SlideLeft | Step::SlideRight => rules.continuous().is_some(),
            Step::SoftDrop => self.skill.knows_tricks,
            step => rules.buttons().has(step.button()),
        }
    }

    fn step(&mut self, step: Step) {
        let held_until_blocked = match step {
            Step::SlideLeft => Some((-1, 0)),
            Step::SlideRight => Some((1, 0)),
            Step::SoftDrop => Some((0, -1)),
            _ => None,
        };
        self.key(step.button(), |game| {
            let further = game.piece().zip(held_until_blocked).map(|(piece, by)| piece.moved(by));
            further.is_none_or(|further| !game.board().fits(further))
        });
    }

    /// Presses `button` for as long as a tap or until `is_done`, then waits for the next key.
    fn key(&mut self, button: Button, is_done: impl Fn(&Game) -> bool) {
        let at = self.press(button, is_done);
        let seen = self.game.rules().frame_rate().map(|rate| rate.time_of(rate.frame_at(at) + 1));
        let free = at + Time::from_millis(self.skill.key_ms.into());
        self.advance(free.max(seen.unwrap_or(at)).ceil_millis());
    }

    /// Presses `button` as soon as that would count, and releases it. Returns when it went down.
    fn press(&mut self, button: Button, is_done: impl Fn(&Game) -> bool) -> Time {
        self.wait_until(PATIENCE, |game| !game.would_merge(button));
        let at = self.game.now();
        self.apply(Input::Press(button));
        if self.locked.is_none() {
            self.advance(at + Time::from_millis(self.skill.tap_ms().into()));
        }
        self.wait_until(PATIENCE, is_done);
        self.apply(Input::Release(button));
        at
    }

    /// This trial, once the piece has been dropped and has locked.
    pub fn dropped(&self) -> Self {
        let mut trial = self.clone();
        if !self.game.rules().buttons().has(Button::HardDrop) {
            trial.press(Button::SoftDrop, |_| false);
            return trial;
        }
        trial.wait_until(self.owed, |_| false);
        if trial.falling().is_none() {
            // It locked by itself. The route must still last until then.
            trial.inputs.push(TimedInput {
                at: trial.game.now(),
                input: None,
                piece: trial.game.piece(),
            });
        }
        // Hard drop is ignored for a moment after a piece has locked by itself.
        while trial.falling().is_some() && trial.game.now() < self.game.now() + PATIENCE {
            trial.press(Button::HardDrop, |_| true);
        }
        trial
    }

    /// The piece that is being steered, until it locks.
    fn falling(&self) -> Option<Piece> {
        if self.locked.is_some() { None } else { self.game.piece() }
    }

    fn next_change(&self) -> Time {
        self.game.next_deadline().unwrap_or(self.game.now()).ceil_millis()
    }

    /// Waits for at most `span`, and never beyond the piece's lock.
    pub fn wait_until(&mut self, span: Time, is_done: impl Fn(&Game) -> bool) {
        let limit = self.game.now() + span;
        while self.falling().is_some() && !is_done(&self.game) && self.game.now() < limit {
            self.advance(self.next_change().min(limit));
        }
    }

    fn advance(&mut self, to: Time) {
        let mut log = Log::new();
        self.game.advance(to, &mut log);
        self.note(&log);
    }

    fn apply(&mut self, input: Input) {
        let at = self.game.now();
        let mut log = Log::new();
        self.inputs.push(TimedInput { at, input: Some(input), piece: self.game.piece() });
        self.game.apply(at, input, &mut log);
        self.note(&log);
    }

    fn note(&mut self, log: &Log) {
        for event in &log.events {
            if self.locked.is_some() {
                return;
            }
            match *event {
                Event::Rose(rows) => self.risen += rows as i8,
                Event::Locked(lock) => {
                    let piece = lock.piece.moved((0, -self.risen));
                    self.locked = Some(Placement { piece, spin: lock.spin });
                }
                _ => {}
            }
        }
    }
}
