//! Turns games into the boards and figures of a view.

mod feedback;
mod figures;
mod painter;
mod seat;

pub use feedback::Feedback;
pub use figures::{clears, live_pace_figures, pace_figures};
pub use painter::Painter;
pub use seat::seat;
