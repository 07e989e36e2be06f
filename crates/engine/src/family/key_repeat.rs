//! Key repeat as both articles have it: one move, a short wait, then a move on every frame.

use super::Pad;
use crate::{Button, Buttons, Counter};

/// Counts the frames for which one key has been held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct KeyRepeat {
    key: Button,
    count: u8,
    repeat_from: u8,
}

impl KeyRepeat {
    /// A key that is already `down` starts charged.
    pub fn new(key: Button, repeat_from: u8, down: Buttons) -> Self {
        let count = if down.has(key) { repeat_from } else { 0 };
        Self { key, count, repeat_from }
    }

    /// Counts a frame, and returns whether the key acts on it.
    pub fn acts(&mut self, pad: Pad) -> bool {
        if !pad.held.has(self.key) {
            self.count = 0;
            return false;
        }
        if self.count < self.repeat_from {
            self.count += 1;
        }
        self.count == 1 || self.count == self.repeat_from
    }

    pub fn counter(&self, name: &'static str) -> Counter {
        Counter::new(name, self.count, self.repeat_from)
    }
}
