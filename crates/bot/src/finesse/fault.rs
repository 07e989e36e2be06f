//! A finesse fault, in a form that can be stored or sent.

use linefall_engine::replay::Timeline;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::STEPS;
use crate::moves::Step;

/// A piece that took more keys than it needed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinesseFault {
    /// The keys that the player used on it.
    pub pressed: u8,
    /// The fewest steps to the same cells.
    #[serde(serialize_with = "write_steps", deserialize_with = "read_steps")]
    pub fewest: Vec<Step>,
}

impl FinesseFault {
    /// The fault of piece number `index`, if it has one.
    pub(crate) fn of(timeline: &Timeline, index: usize) -> Option<Self> {
        timeline.game().rules().continuous()?;
        let verdict = super::judge(timeline, index)?;
        if !verdict.is_fault() {
            return None;
        }
        Some(Self { pressed: verdict.keys.try_into().unwrap_or(u8::MAX), fewest: verdict.best })
    }

    /// The fewest steps in words, as [`Verdict::advice`](super::Verdict::advice) gives them.
    pub fn advice(&self) -> String {
        super::advice(&self.fewest)
    }
}

/// Writes each step as its place in [`STEPS`].
fn write_steps<S: Serializer>(steps: &[Step], serializer: S) -> Result<S::Ok, S::Error> {
    let place = |step| STEPS.iter().position(|known| known == step);
    let places: Option<Vec<usize>> = steps.iter().map(place).collect();
    places.ok_or_else(|| ser::Error::custom("finesse has no such step"))?.serialize(serializer)
}

fn read_steps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Step>, D::Error> {
    let places = Vec::<usize>::deserialize(deserializer)?;
    let steps: Option<Vec<Step>> = places.iter().map(|&place| STEPS.get(place).copied()).collect();
    steps.ok_or_else(|| de::Error::custom("finesse has no such step"))
}
