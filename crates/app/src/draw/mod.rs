//! Turns games into the fields, figures, hints and events of a view.

mod bench;
mod feedback;
pub mod figures;
pub mod hints;
mod painter;
mod scene;
mod seat;

pub use bench::{bench_field, bench_sample};
pub use feedback::{Audience, give_feedback};
pub use painter::Painter;
pub use scene::{journey, music};
pub use seat::{hold_picture, seat};
