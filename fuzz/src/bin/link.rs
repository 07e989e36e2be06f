//! A link that is read holds a replay that can be linked again.
#![no_main]

use linefall_app::link;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(replay) = link::decode(text) {
        assert_eq!(link::decode(&link::encode(&replay)), Ok(replay));
    }
});
