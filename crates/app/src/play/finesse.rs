//! Counts finesse faults as a game goes.

use linefall_bot::finesse;
use linefall_engine::replay::Timeline;

/// Whether each piece so far was a fault.
#[derive(Default)]
pub struct FinesseCount {
    is_fault: Vec<bool>,
}

impl FinesseCount {
    /// Judges the new pieces of `timeline`, and forgets any that have been taken back.
    pub fn follow(&mut self, timeline: &Timeline) {
        let pieces = timeline.placed().len();
        self.is_fault.truncate(pieces);
        for index in self.is_fault.len()..pieces {
            let verdict = finesse::judge(timeline, index);
            self.is_fault.push(verdict.is_some_and(|verdict| verdict.is_fault()));
        }
    }

    pub fn faults(&self) -> u64 {
        self.is_fault.iter().filter(|&&is_fault| is_fault).count() as u64
    }
}
