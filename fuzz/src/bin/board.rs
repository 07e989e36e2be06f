//! A board that is read prints as itself, and can be played on.
#![no_main]

use linefall_engine::{Field, Setup};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let board: Vec<String> = text.split('/').map(String::from).collect();
    let rules = linefall_fuzz::builtin(text.len());
    let Ok(field) = Field::parse(&rules, &board) else { return };
    assert_eq!(Field::parse(&rules, &field.picture(&rules)), Ok(field));
    let seed = linefall_engine::replay::checksum(0, text.as_bytes()).into();
    linefall_fuzz::play(&rules, &Setup { seed, board, ..Setup::default() });
});
