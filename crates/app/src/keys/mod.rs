//! What keys are called, what they can do, and what they do by default.

mod command;
mod groups;
mod names;

pub use command::Command;
pub use groups::{Binding, KEY_PRESETS, KeyGroup};
pub use names::{Labels, code_named, pad_code, typed_letter};
