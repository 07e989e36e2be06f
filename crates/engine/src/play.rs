//! The state and the moves that every family shares.

use std::sync::Arc;

use crate::cheese::Cheese;
use crate::deal::{Dealer, Dealt};
use crate::family::Family;
use crate::family::console::Generator;
use crate::family::continuous::{Chain, Spin};
use crate::{
    Attempt, Board, Button, Buttons, Cell, Event, Field, Goal, Lock, Log, Offset, Outcome, Piece,
    Probe, RowSet, Rules, Setup, SetupError, Stats, Tile, Time, Turn, Turned, limits,
};

/// Full rows on their way out, in rulesets that stop play to show them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clearing {
    /// The field with the rows still in it.
    pub field: Arc<Field>,
    /// The full rows.
    pub rows: RowSet,
    /// The steps taken so far.
    pub step: u8,
    /// The steps in all.
    pub steps: u8,
}

/// A family decides when things happen. This is what happens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Play {
    pub rules: Rules,
    pub goal: Goal,
    pub in_turns: bool,
    pub now: Time,
    pub field: Field,
    pub dealer: Dealer,
    pub piece: Option<Piece>,
    pub clearing: Option<Clearing>,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub stats: Stats,
    pub outcome: Option<Outcome>,
    cheese: Cheese,
    /// The last lock, until its rows have been removed and counted.
    uncounted: Option<Lock>,
    /// The directions whose refusal has been reported, and need not be again.
    blocked: Buttons,
}

impl Play {
    pub fn new(rules: &Rules, setup: &Setup) -> Result<Self, SetupError> {
        if !setup.goal.suits(rules) {
            return Err(SetupError::Goal(setup.goal));
        }
        if setup.goal.lines().is_some_and(|target| u32::from(setup.lines) >= target) {
            return Err(SetupError::Lines(setup.lines));
        }
        let generator = Generator::new(setup, matches!(rules.family(), Family::Console(_)));
        let mut play = Self {
            rules: rules.clone(),
            goal: setup.goal,
            in_turns: setup.in_turns,
            now: Time::ZERO,
            field: Field::parse(rules, &setup.board)?,
            dealer: Dealer::new(rules, setup, setup.checked_queue(rules)?, generator),
            piece: None,
            clearing: None,
            score: 0,
            lines: 0,
            level: setup.checked_level(rules)?,
            stats: Stats::default(),
            outcome: None,
            cheese: Cheese::new(setup.seed, rules.columns()),
            uncounted: None,
            blocked: Buttons::NONE,
        };
        if let Goal::Dig(rows) = setup.goal {
            for _ in 0..rows {
                play.raise_garbage();
            }
        }
        play.top_up(0, &mut Log::new());
        Ok(play)
    }

    pub fn board(&self) -> &Board {
        self.field.board()
    }

    /// The collision test, written to the log when an inspector is watching.
    pub fn blocker(&self, piece: Piece, attempt: Attempt, log: &mut Log) -> Option<Cell> {
        let blocker = self.board().blocker(piece);
        if let Some(probes) = &mut log.probes {
            probes.push(Probe { attempt, piece, blocker });
        }
        blocker
    }

    pub fn fits(&self, piece: Piece, attempt: Attempt, log: &mut Log) -> bool {
        if log.probes.is_none() {
            // Nobody asks which cell is in the way, and this is quicker.
            return self.board().fits(piece);
        }
        self.blocker(piece, attempt, log).is_none()
    }

    /// Moves the piece `columns` to the right, if it fits there.
    pub fn shift(&mut self, columns: i8, log: &mut Log) -> bool {
        let moved = self.try_move((columns, 0), Attempt::Shift(columns), log);
        self.report_shift(columns, moved, log);
        moved
    }

    pub fn report_shift(&mut self, columns: i8, moved: bool, log: &mut Log) {
        let direction = if columns < 0 { Button::Left } else { Button::Right };
        if moved {
            self.blocked = Buttons::NONE;
            log.push(Event::Shifted);
        } else if self.piece.is_some() && !self.blocked.has(direction) {
            self.blocked = self.blocked.with(direction);
            log.push(Event::Blocked(columns));
        }
    }

    /// A fresh press is reported as blocked even if the last one was.
    pub fn note_press(&mut self, button: Button) {
        let direction = match button {
            Button::LeftWall => Button::Left,
            Button::RightWall => Button::Right,
            other => other,
        };
        self.blocked = self.blocked.without(direction);
    }

    /// Moves the piece down a row, if it fits there.
    pub fn fall(&mut self, log: &mut Log) -> bool {
        self.try_move((0, -1), Attempt::Fall, log)
    }

    /// Moves the piece down by up to `rows`, and returns how far it went.
    pub fn fall_by(&mut self, rows: u8, log: &mut Log) -> u8 {
        let mut fallen = 0;
        while fallen < rows && self.fall(log) {
            fallen += 1;
        }
        fallen
    }

    fn try_move(&mut self, offset: Offset, attempt: Attempt, log: &mut Log) -> bool {
        let Some(piece) = self.piece else { return false };
        let moved = piece.moved(offset);
        if !self.fits(moved, attempt, log) {
            return false;
        }
        self.piece = Some(moved);
        true
    }

    /// Rotates the piece, taking the first kick at which it fits.
    pub fn turn(&mut self, turn: Turn, log: &mut Log) -> Option<Turned> {
        let test = |piece, kick| self.blocker(piece, Attempt::Turn(turn, kick), log);
        let turned = self.rules.turn_with(self.piece?, turn, test)?;
        self.piece = Some(turned.piece);
        log.push(Event::Turned);
        Some(turned)
    }

    pub fn is_grounded(&self) -> bool {
        self.piece.is_some_and(|piece| self.board().supports(piece))
    }

    /// Takes the next piece from the queue, at its starting place.
    pub fn deal(&mut self) -> Piece {
        let Dealt { kind, rotation } = self.dealer.take(&self.rules);
        self.stats.count_deal(kind);
        self.rules.rotated(self.rules.spawn(kind), rotation)
    }

    /// Puts `piece` into play without testing it.
    pub fn enter(&mut self, piece: Piece, log: &mut Log) {
        if self.outcome.is_none() {
            self.piece = Some(piece);
            self.blocked = Buttons::NONE;
            log.push(Event::Spawned(piece));
        }
    }

    /// Puts `piece` into play, or loses the game if it overlaps the stack.
    pub fn enter_or_lose(&mut self, piece: Piece, log: &mut Log) {
        if self.fits(piece, Attempt::Spawn, log) {
            self.enter(piece, log);
        } else {
            self.end(Outcome::Lost, log);
        }
    }

    /// Writes the piece into the field. The caller completes the lock and reports it.
    pub fn write(&mut self) -> Option<Lock> {
        let piece = self.piece.take()?;
        self.field.place(piece, &self.rules);
        let rows = self.board().full_rows();
        let perfect = !rows.is_empty() && usize::from(rows.len()) == self.occupied_rows();
        Some(Lock {
            at: self.now,
            piece,
            rows,
            spin: Spin::None,
            perfect,
            chain: Chain::default(),
            attack: 0,
            points: 0,
            garbage_rows: 0,
        })
    }

    fn occupied_rows(&self) -> usize {
        self.board().rows().iter().filter(|&&row| row != 0).count()
    }

    /// Reports a lock, while the rows that it filled are still in the field.
    pub fn report(&mut self, mut lock: Lock, log: &mut Log) {
        for y in lock.rows.iter() {
            let tiles = self.field.stored_row(y);
            if tiles.contains(&Tile::Garbage) {
                lock.garbage_rows += 1;
            }
            log.push(Event::RowFilled { y: y as u8, tiles });
        }
        self.uncounted = Some(lock);
        self.stats.count_lock(&lock);
        log.push(Event::Locked(lock));
        if self.stats.pieces as usize >= limits::PIECES {
            self.end(Outcome::Limit, log);
        }
    }

    /// Keeps a picture of the full rows, to be shown for `steps` steps.
    pub fn show_clear(&mut self, rows: RowSet, steps: u8) {
        self.clearing = None;
        if !rows.is_empty() && steps > 0 {
            let field = Arc::new(self.field.clone());
            self.clearing = Some(Clearing { field, rows, step: 0, steps });
        }
    }

    /// Takes one step of showing full rows, and returns whether it was the last.
    pub fn step_clear(&mut self) -> bool {
        let Some(clearing) = &mut self.clearing else { return false };
        clearing.step += 1;
        if clearing.step < clearing.steps {
            return false;
        }
        self.clearing = None;
        true
    }

    /// Removes the full rows and counts them.
    pub fn clear(&mut self, log: &mut Log) {
        let rows = self.field.clear();
        self.count_lines(rows.len(), log);
    }

    /// Counts the rows that a piece has removed, if any. That may meet the goal, or bring garbage.
    pub fn count_lines(&mut self, lines: u8, log: &mut Log) {
        self.lines += u32::from(lines);
        self.stats.lines += u32::from(lines);
        if let Some(lock) = self.uncounted.take() {
            self.stats.count_clear(&lock, lines);
        }
        let is_dug = lines > 0 && self.garbage_left() == Some(0);
        let has_lines = self.goal.lines().is_some_and(|target| self.lines >= target);
        if is_dug || has_lines {
            self.end(Outcome::Won, log);
        } else {
            self.top_up(lines, log);
        }
    }

    pub fn garbage_left(&self) -> Option<u32> {
        match self.goal {
            Goal::Dig(_) | Goal::Cheese(_) => {
                Some(self.field.garbage_rows() as u32 + self.cheese.undealt(self.goal))
            }
            _ => None,
        }
    }

    /// Adds the garbage that the goal asks for after a piece that cleared `lines`.
    fn top_up(&mut self, lines: u8, log: &mut Log) {
        let rows = self.cheese.wanted(self.goal, &self.rules, &self.field, lines);
        if rows == 0 {
            return;
        }
        log.push(Event::Rose(rows));
        for _ in 0..rows {
            if !self.raise_garbage() {
                self.end(Outcome::Lost, log);
            }
        }
    }

    /// Adds a row of the goal's garbage. Returns whether the stack still fits.
    pub fn raise_garbage(&mut self) -> bool {
        self.cheese.raise(&mut self.field)
    }

    /// Adds the points that `lock` has earned.
    pub fn earn_for(&mut self, lock: &mut Lock, points: u64) {
        lock.points = u32::try_from(points).unwrap_or(u32::MAX);
        self.earn(points);
    }

    pub fn earn(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    pub fn set_level(&mut self, level: u32, log: &mut Log) {
        if level != self.level {
            self.level = level;
            log.push(Event::Level(level));
        }
    }

    /// Ends the game, unless it has already ended.
    pub fn end(&mut self, outcome: Outcome, log: &mut Log) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            self.piece = None;
            self.clearing = None;
            log.push(Event::Ended(outcome));
        }
    }
}
