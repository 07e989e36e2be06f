//! Reads a finger on the board. Distances are in cells, so the piece follows the finger.

use std::collections::VecDeque;

use linefall_engine::{Button, Time, limits};

use crate::host::Point;

/// A finger that stays within this many cells has tapped.
const TAP_CELLS: f32 = 0.6;
const TAP_TIME: Time = Time::from_millis(350);
/// A drag this far down is a soft drop, or this far up a hold.
const DRAG_CELLS: f32 = 1.5;
/// A finger that leaves the glass at this many cells a second is flicking.
const FLICK_SPEED: f32 = 22.0;
/// The stretch of time over which that speed is taken.
const FLICK_TIME: Time = Time::from_millis(100);

/// What a finger asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FingerMove {
    Tap(Button),
    StartSoftDrop,
    StopSoftDrop,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    at: Time,
    y: f32,
}

/// One touch, from when it lands until it lifts.
#[derive(Debug)]
pub struct Finger {
    landed_at: Time,
    start: Point,
    /// Where it was at the last step sideways.
    anchor: Point,
    /// Its recent heights, oldest first.
    trail: VecDeque<Sample>,
    has_moved: bool,
    is_dropping: bool,
    /// The piece that it was steering has locked, so it may not drop the next.
    is_spent: bool,
}

impl Finger {
    pub fn land(now: Time, at: Point) -> Self {
        Self {
            landed_at: now,
            start: at,
            anchor: at,
            trail: VecDeque::from([Sample { at: now, y: at.y }]),
            has_moved: false,
            is_dropping: false,
            is_spent: false,
        }
    }

    /// Notes that a piece has locked. Any soft drop must end.
    pub fn spend(&mut self) {
        self.is_spent = true;
        self.is_dropping = false;
    }

    pub fn follow(&mut self, now: Time, at: Point) -> Vec<FingerMove> {
        let distance = (at.x - self.start.x).abs().max((at.y - self.start.y).abs());
        self.has_moved |= distance > TAP_CELLS;
        while self.trail.len() > 1 && now - self.trail[0].at > FLICK_TIME {
            self.trail.pop_front();
        }
        self.trail.push_back(Sample { at: now, y: at.y });

        let mut moves = Vec::new();
        let across = at.x - self.anchor.x;
        let down = self.anchor.y - at.y;
        if self.speed(now, at).abs() > FLICK_SPEED / 2.0 && down.abs() > across.abs() {
            // A flick is never quite straight, and must not push the piece sideways.
            self.anchor.x = at.x;
        } else if across.abs() >= 1.0 {
            let button = if across < 0.0 { Button::Left } else { Button::Right };
            let steps = (across.abs() as usize).min(limits::COLUMNS);
            moves.resize(steps, FingerMove::Tap(button));
            self.anchor = Point { x: self.anchor.x + across.trunc(), y: at.y };
        }

        let should_drop = self.anchor.y - at.y > DRAG_CELLS && !self.is_spent;
        if should_drop != self.is_dropping {
            self.is_dropping = should_drop;
            moves.push(if should_drop {
                FingerMove::StartSoftDrop
            } else {
                FingerMove::StopSoftDrop
            });
        }
        moves
    }

    /// Ends the touch. If it was a tap, it presses `rotation`.
    pub fn lift(mut self, now: Time, at: Point, rotation: Button) -> Vec<FingerMove> {
        let mut moves = self.follow(now, at);
        if self.is_dropping {
            moves.push(FingerMove::StopSoftDrop);
        }
        let down = self.anchor.y - at.y;
        if !self.has_moved && now - self.landed_at < TAP_TIME {
            moves.push(FingerMove::Tap(rotation));
        } else if self.is_spent {
            return moves;
        } else if down > DRAG_CELLS && self.speed(now, at) > FLICK_SPEED {
            moves.push(FingerMove::Tap(Button::HardDrop));
        } else if down < -DRAG_CELLS {
            moves.push(FingerMove::Tap(Button::Hold));
        }
        moves
    }

    /// Cells a second, downwards.
    fn speed(&self, now: Time, at: Point) -> f32 {
        let oldest = self.trail[0];
        (oldest.y - at.y) * 1000.0 / (now - oldest.at).millis().max(1) as f32
    }
}
