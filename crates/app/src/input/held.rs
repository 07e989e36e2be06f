//! Which game buttons are down, and what is holding each.

use std::collections::BTreeMap;

use linefall_engine::{Button, Buttons};

/// Something that can hold a game button down.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// The key with this code.
    Key(String),
    Pad {
        pad: u8,
        button: u8,
    },
    TouchButton(Button),
    /// A finger that is dragging down.
    Finger,
    /// A stream of taps, in a terminal that reports no releases.
    Taps,
}

/// One player's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatButton {
    pub seat: usize,
    pub button: Button,
}

/// Several sources may hold the same button, which stays down until the last lets go.
#[derive(Debug, Default)]
pub struct Held {
    by_source: BTreeMap<Source, SeatButton>,
}

impl Held {
    pub fn press(&mut self, source: Source, seat: usize, button: Button) {
        self.by_source.insert(source, SeatButton { seat, button });
    }

    /// Lets go of `source`, and returns its button if nothing else holds that.
    pub fn release(&mut self, source: &Source) -> Option<SeatButton> {
        let released = self.by_source.remove(source)?;
        if self.buttons(released.seat).has(released.button) {
            return None;
        }
        Some(released)
    }

    pub fn sources(&self) -> Vec<Source> {
        self.by_source.keys().cloned().collect()
    }

    pub fn has_key(&self, code: &str) -> bool {
        self.by_source.contains_key(&Source::Key(code.into()))
    }

    pub fn buttons(&self, seat: usize) -> Buttons {
        let own = self.by_source.values().filter(|held| held.seat == seat);
        own.map(|held| held.button).collect()
    }
}
