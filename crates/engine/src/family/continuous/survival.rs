//! The clock by which garbage rises in survival.

use crate::Time;

const FIRST_WAIT: Time = Time::from_millis(5000);
const SHORTEST_WAIT: Time = Time::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rise {
    /// When the next row rises.
    pub at: Time,
    /// The wait that ends then.
    wait: Time,
}

impl Rise {
    pub const FIRST: Self = Self { at: FIRST_WAIT, wait: FIRST_WAIT };

    /// Each wait is 3% shorter than the last.
    pub fn next(self) -> Self {
        let wait = SHORTEST_WAIT.max(Time::from_micros(self.wait.micros() * 97 / 100));
        Self { at: self.at + wait, wait }
    }
}
