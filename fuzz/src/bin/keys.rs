//! Whatever a terminal has sent, and however it was split, Ctrl+C gets through after it.
#![no_main]

// The command line is not a library, so these modules are compiled here again.
#[path = "../../../crates/cli/src/terminal/input"]
#[allow(dead_code)]
mod input {
    pub mod decoder;
    mod kitty;
    mod names;
    mod report;

    pub use report::{KeyReport, Report};
}

use input::Report;
use input::decoder::Decoder;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut decoder = Decoder::default();
    for read in bytes.chunks(1 + bytes.len() % 7) {
        for report in decoder.feed(read) {
            if let Report::Key(key) = report {
                assert!(!key.text.is_some_and(char::is_control), "{key:?}");
            }
        }
    }
    assert_eq!(decoder.feed(b"\x03").last(), Some(&Report::Interrupt));
});
