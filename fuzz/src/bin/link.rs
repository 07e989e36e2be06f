//! Any link can be opened and drawn, and a replay in one can be linked again.
#![no_main]

use linefall_app::link;
use linefall_app::store::Memory;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(replay) = link::decode(text) {
        assert_eq!(link::decode(&link::encode(&replay)), Ok(replay));
    }
    linefall_fuzz::visit(&Memory::default(), &[text]);
});
