//! Reads a finger on the board. Distances are in cells, so the piece follows the finger.

use linefall_engine::{Button, Time};

use crate::Contact;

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
pub enum Gesture {
    Tap(Button),
    SoftDrop(bool),
}

#[derive(Debug)]
struct Finger {
    since: Time,
    start: (f32, f32),
    /// Where it was at the last step sideways.
    anchor: (f32, f32),
    /// Its recent heights, oldest first.
    trail: Vec<(Time, f32)>,
    moved: bool,
    dropping: bool,
    /// The piece that it was steering has locked, so it may not drop the next.
    spent: bool,
}

/// Follows one finger at a time.
#[derive(Debug, Default)]
pub struct Gestures(Option<Finger>);

impl Gestures {
    /// Notes that a piece has locked. Returns whether a soft drop must end.
    pub fn piece_locked(&mut self) -> bool {
        self.0.as_mut().is_some_and(|finger| {
            finger.spent = true;
            std::mem::take(&mut finger.dropping)
        })
    }

    /// A tap left of column `middle` turns back, and any other turns clockwise.
    pub fn read(
        &mut self,
        now: Time,
        contact: Contact,
        at: (f32, f32),
        middle: f32,
    ) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        if contact == Contact::Down {
            let (trail, moved, dropping, spent) = (vec![(now, at.1)], false, false, false);
            self.0 =
                Some(Finger { since: now, start: at, anchor: at, trail, moved, dropping, spent });
        }
        let Some(finger) = &mut self.0 else { return gestures };
        finger.follow(now, at, &mut gestures);
        if let Some(finger) = self.0.take_if(|_| contact == Contact::Up) {
            gestures.extend(finger.dropping.then_some(Gesture::SoftDrop(false)));
            gestures.extend(finger.last_word(now, at, middle).map(Gesture::Tap));
        }
        gestures
    }
}

impl Finger {
    fn follow(&mut self, now: Time, (x, y): (f32, f32), gestures: &mut Vec<Gesture>) {
        self.moved |= (x - self.start.0).abs().max((y - self.start.1).abs()) > TAP_CELLS;
        while self.trail.len() > 1 && now - self.trail[0].0 > FLICK_TIME {
            self.trail.remove(0);
        }
        self.trail.push((now, y));
        let (across, down) = (x - self.anchor.0, self.anchor.1 - y);
        // A flick is never quite straight, and must not push the piece sideways.
        if self.speed(now, y).abs() > FLICK_SPEED / 2.0 && down.abs() > across.abs() {
            self.anchor.0 = x;
        } else if across.abs() >= 1.0 {
            let button = if across < 0.0 { Button::Left } else { Button::Right };
            gestures.extend((0..(across.abs() as u8).min(16)).map(|_| Gesture::Tap(button)));
            self.anchor = (self.anchor.0 + across.trunc(), y);
        }
        let dropping = self.anchor.1 - y > DRAG_CELLS && !self.spent;
        if dropping != std::mem::replace(&mut self.dropping, dropping) {
            gestures.push(Gesture::SoftDrop(dropping));
        }
    }

    /// Cells a second, downwards.
    fn speed(&self, now: Time, y: f32) -> f32 {
        let (then, from) = self.trail[0];
        (from - y) * 1000.0 / (now - then).millis().max(1) as f32
    }

    fn last_word(&self, now: Time, (x, y): (f32, f32), middle: f32) -> Option<Button> {
        let down = self.anchor.1 - y;
        if !self.moved && now - self.since < TAP_TIME {
            Some(if x < middle { Button::CounterClockwise } else { Button::Clockwise })
        } else if self.spent {
            None
        } else if down > DRAG_CELLS && self.speed(now, y) > FLICK_SPEED {
            Some(Button::HardDrop)
        } else {
            (down < -DRAG_CELLS).then_some(Button::Hold)
        }
    }
}
