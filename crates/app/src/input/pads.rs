//! Cleans up what pads report.

use std::collections::{BTreeMap, BTreeSet};

use linefall_engine::Time;

use crate::host::PadChange;

const UP: u8 = 12;
const DOWN: u8 = 13;
const LEFT: u8 = 14;
const RIGHT: u8 = 15;
/// A press this soon after the same button's release is its contacts bouncing.
const BOUNCE: Time = Time::from_millis(35);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PadButton {
    pad: u8,
    button: u8,
}

/// Drops bounces, and any press of Up that is part of a diagonal.
#[derive(Debug, Default)]
pub struct Pads {
    /// The pads' numbers, in the order in which they were first used.
    order: Vec<u8>,
    down: BTreeSet<PadButton>,
    released_at: BTreeMap<PadButton, Time>,
}

impl Pads {
    /// The changes of one poll that count.
    pub fn clean(&mut self, now: Time, mut changes: Vec<PadChange>) -> Vec<PadChange> {
        self.released_at.retain(|_, at| now - *at < BOUNCE);
        // Up is judged last, so that a diagonal which arrives in one poll is seen as one.
        changes.sort_by_key(|change| change.button == UP);
        changes.retain(|&change| self.counts(now, change));
        changes
    }

    /// Whose `pad` is, among `people`. The first pad is the second player's, so that one pad and a
    /// keyboard make two.
    pub fn seat(&self, pad: u8, people: usize) -> usize {
        let place = self.order.iter().position(|&known| known == pad).unwrap_or(0);
        (place + 1) % people.max(1)
    }

    fn counts(&mut self, now: Time, PadChange { pad, button, down }: PadChange) -> bool {
        if !self.order.contains(&pad) {
            self.order.push(pad);
        }
        let this = PadButton { pad, button };
        if !down {
            self.down.remove(&this);
            self.released_at.insert(this, now);
            return true;
        }
        self.down.insert(this);
        match button {
            // Ignoring these would strand a direction that is really held.
            DOWN | LEFT | RIGHT => true,
            UP if self.is_near(pad, LEFT) || self.is_near(pad, RIGHT) => false,
            _ => !self.released_at.contains_key(&this),
        }
    }

    /// Whether the thumb is on `button`, or has only just left it.
    fn is_near(&self, pad: u8, button: u8) -> bool {
        let side = PadButton { pad, button };
        self.down.contains(&side) || self.released_at.contains_key(&side)
    }
}
