//! A game that is offered from any journal can be resumed, and plays as recorded.
#![no_main]

use linefall_app::store::{Memory, Reply, Request};
use linefall_fuzz::{open, with_checksums};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let disk = Memory::default();
    disk.put("journals/1.journal", with_checksums(bytes));
    let (mut store, opened) = open(&disk);
    let Some(waiting) = opened.waiting else { return };
    let Some(Reply::Resumed(_, replay)) = store.serve_now(Request::Resume(waiting.id)).pop() else {
        panic!("the game that was offered cannot be resumed");
    };
    replay.verify().expect("a resumed game plays as recorded");
});
