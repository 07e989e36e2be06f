//! The guide: its text, which `build/` makes from the Markdown in `guide/`, and the live boards in it.

mod demos;
mod diagram;
#[cfg(test)]
mod excerpt;
mod explain;
mod live;
#[cfg(test)]
mod tests;
mod text;

pub use demos::Key;
pub use explain::explain;
pub use live::{Live, Verdict};
pub use text::{CHAPTERS, Chapter, ENTRY, Part, Run};
