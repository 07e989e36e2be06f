//! The training log: every puzzle, lesson and opener that was tried, and what analysis found.
//!
//! It only grows, and each line stands alone. So two logs merge by taking the lines of both, and
//! ratings and progress, which are worked out from the lines, come out the same on each machine.

mod entry;
mod standing;

use std::cell::OnceCell;
use std::collections::BTreeSet;

pub use entry::{Blunder, Entry, Event, HabitCost, Mark};
pub use standing::{GameReport, Guidance};

/// The entries of the log, oldest first.
#[derive(Debug, Default)]
pub struct Training {
    entries: BTreeSet<Entry>,
    /// Worked out when they are first wanted after a change.
    ratings: OnceCell<Vec<u16>>,
}

impl Training {
    /// Takes in the lines of a file. Those that it cannot read stay in the file, unused.
    pub fn read(&mut self, text: &str) {
        self.entries.extend(text.lines().filter_map(Entry::parse));
        self.ratings.take();
    }

    pub fn add(&mut self, entry: Entry) {
        self.entries.insert(entry);
        self.ratings.take();
    }

    /// The whole log, as its file holds it.
    pub fn text(&self) -> String {
        self.entries.iter().map(|entry| format!("{entry}\n")).collect()
    }

    fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.entries.iter().map(|entry| &entry.event)
    }
}
