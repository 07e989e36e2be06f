//! How hard a player has been attacking.

use serde::{Deserialize, Serialize};

/// The rows of a player's recent attacks, each counting an eighth less with every piece since.
///
/// No rule depends on it. It tells a bot how full the opponent's board is likely to be.
///
/// ```
/// # use linefall_engine::family::continuous::Pressure;
/// let after_a_quad = Pressure::default().after(4);
/// assert_eq!(after_a_quad.rows(), 3.5);
/// assert!(after_a_quad.after(0) < after_a_quad);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Pressure {
    eighths: u8,
}

impl Pressure {
    /// The pressure after a piece that attacks with so many `rows`, which may be none.
    #[inline]
    #[must_use]
    pub fn after(self, rows: u16) -> Self {
        let eighths = (u32::from(self.eighths) + 8 * u32::from(rows)) * 7 / 8;
        Self { eighths: u8::try_from(eighths).unwrap_or(u8::MAX) }
    }

    /// How many rows it comes to.
    #[inline]
    pub fn rows(self) -> f32 {
        f32::from(self.eighths) / 8.0
    }
}
