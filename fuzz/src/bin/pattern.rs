//! A pattern that is read is within the limits, and has the queues that it says it has.
#![no_main]

use linefall_bot::solver::{MOST_PIECES, MOST_QUEUES, Pattern};

/// Listing more queues than this finds nothing new, and slows the search.
const MOST_LISTED: usize = 10_000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rules = linefall_fuzz::builtin(text.len());
    let Ok(pattern) = Pattern::parse(text, &rules) else { return };
    assert!((1..=MOST_PIECES).contains(&pattern.pieces()));
    assert!((1..=MOST_QUEUES).contains(&pattern.size()));
    if pattern.size() <= MOST_LISTED {
        let mut queues = 0;
        pattern.each_start(MOST_PIECES, |queue| {
            assert_eq!(queue.len(), pattern.pieces());
            queues += 1;
        });
        assert_eq!(queues, pattern.size());
    }
});
