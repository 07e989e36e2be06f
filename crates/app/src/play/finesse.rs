//! Counts finesse faults as a game goes.

use linefall_bot::finesse;
use linefall_engine::replay::{Note, Timeline};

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

/// The option that counts the pieces which the drill took back, since the recording lacks them.
const TAKEN_BACK_OPTION: &str = "taken_back";

/// How many pieces the drill took back in the game of `note`.
pub fn taken_back(note: &Note) -> u64 {
    note.options.get(TAKEN_BACK_OPTION).and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// Counts one more of them.
pub fn note_taken_back(note: &mut Note) {
    let count = taken_back(note).saturating_add(1);
    note.options.insert(TAKEN_BACK_OPTION.into(), count.to_string());
}
