//! A fumen that is read can be written, and reads back the same.
#![no_main]

use linefall_engine::fumen::{self, Page};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rules = linefall_fuzz::builtin(text.len());
    let Ok(pages) = fumen::read(text, &rules) else { return };
    let again = fumen::read(&fumen::write(&pages, &rules).unwrap(), &rules).unwrap();
    assert_eq!(again.len(), pages.len());
    let cells = |page: &Page| page.piece.map(|piece| piece.cells().collect::<Vec<_>>());
    for (first, second) in pages.iter().zip(&again) {
        assert_eq!((&first.field, cells(first)), (&second.field, cells(second)));
        assert!(first.comment.starts_with(&second.comment));
        assert!(!first.comment.contains(char::is_control));
    }
});
