//! What the learner is told about a position.

use std::ops::{Mul, Sub};

use crate::Aim;

/// The position after a move, and what the weights should have made of it.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub(super) aim: Aim,
    pub(super) played: Example,
    /// The same for a move that was not made. Both had the same luck, so the difference between
    /// them is far less noisy than either.
    pub(super) rival: Example,
}

/// A position, and what came of it.
#[derive(Clone, Debug)]
pub(super) struct Example {
    pub features: Box<[u16]>,
    pub outlook: Outlook,
}

/// What a position is worth.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    /// The gains to come, if the opponent sends nothing this turn.
    pub value: f32,
    /// What this turn's attack, if there is one, adds to that. It is seldom above zero.
    pub exposure: f32,
}

impl Sub for Outlook {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { value: self.value - other.value, exposure: self.exposure - other.exposure }
    }
}

impl Mul<f32> for Outlook {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { value: self.value * factor, exposure: self.exposure * factor }
    }
}
