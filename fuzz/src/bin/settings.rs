//! A change to any settings file reads back and alters no other key, or leaves the file untouched.
#![no_main]

use std::collections::BTreeMap;

use linefall_app::store::{Change, Memory, Request, Value};
use linefall_fuzz::open;

const FILE: &str = "settings.toml";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let keys = Value::List(vec!["KeyC".into()]);
    for (key, value) in [("handling.das", None), ("keys.modern.hold", Some(keys))] {
        let disk = Memory::default();
        disk.put(FILE, bytes);
        let (mut store, opened) = open(&disk);
        let change = Change { key: key.into(), value: value.clone(), help: "Help.".into() };
        store.serve_now(Request::Set(vec![change]));
        if disk.files()[FILE] == bytes {
            continue;
        }
        let mut expected = BTreeMap::from_iter(opened.settings);
        match value {
            Some(value) => expected.insert(key.into(), value),
            None => expected.remove(key),
        };
        assert_eq!(BTreeMap::from_iter(open(&disk).1.settings), expected);
    }
});
