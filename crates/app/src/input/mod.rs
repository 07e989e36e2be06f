//! Turns keys, pads and fingers into commands.

mod bindings;
mod gestures;
mod names;
mod pads;
mod taps;

pub use bindings::{Binding, Command, Group};
pub use gestures::{Gesture, Gestures};
use linefall_engine::{Button, Buttons};
pub use names::{Labels, canonical, pad_code};
pub use pads::Debouncer;
pub use taps::Taps;

/// What is holding each game button down. Several keys may hold the same one.
#[derive(Debug, Default)]
pub struct Held(Vec<Hold>);

#[derive(Debug)]
struct Hold {
    source: String,
    seat: usize,
    button: Button,
}

impl Held {
    pub fn press(&mut self, source: &str, seat: usize, button: Button) {
        self.release(source);
        self.0.push(Hold { source: source.into(), seat, button });
    }

    /// Lets go of `source`, and returns its seat and button if nothing else holds that.
    pub fn release(&mut self, source: &str) -> Option<(usize, Button)> {
        let place = self.0.iter().position(|hold| hold.source == source)?;
        let Hold { seat, button, .. } = self.0.remove(place);
        (!self.buttons(seat).has(button)).then_some((seat, button))
    }

    pub fn sources(&self) -> Vec<String> {
        self.0.iter().map(|hold| hold.source.clone()).collect()
    }

    pub fn has(&self, source: &str) -> bool {
        self.0.iter().any(|hold| hold.source == source)
    }

    pub fn buttons(&self, seat: usize) -> Buttons {
        self.0.iter().filter(|hold| hold.seat == seat).map(|hold| hold.button).collect()
    }
}
