//! Cleans up keys, pads and fingers. [`crate::app`] decides whom each belongs to.

mod finger;
mod guard;
mod held;
mod pads;
mod taps;

pub use finger::{Finger, FingerMove};
pub use guard::Guard;
pub use held::{Held, Source};
pub use pads::Pads;
pub use taps::Taps;
