//! Whatever any file imports can be backed up, and that backup imports whole.
#![no_main]

use linefall_app::store::{Memory, Reply, Request};
use linefall_fuzz::{open, with_checksums};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let first = Memory::default();
    let (mut store, _) = open(&first);
    store.serve_now(Request::Import(with_checksums(bytes)));
    let Some(Reply::Exported(Ok(backup))) = store.serve_now(Request::Export).pop() else {
        panic!("what was imported cannot be exported");
    };
    let second = Memory::default();
    open(&second).0.serve_now(Request::Import(backup.bytes));
    assert_eq!(open(&second).1, open(&first).1);
});
