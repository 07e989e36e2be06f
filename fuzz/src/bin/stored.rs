//! Whatever a stored file holds, the screens that use it open, and it is not deleted.
#![no_main]

use linefall_app::store::Memory;

/// The files that are a player's own work, and the screens that read each.
const OWN: [(&str, &[&str]); 3] = [
    ("training.txt", &["#/learn", "#/puzzles", "#/blunders", "#/habits", "#/openers"]),
    ("lab-draft.txt", &["#/lab"]),
    ("variants/mine.toml", &["#/rulesets", "#/variant?name=mine"]),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (name, screens) in OWN {
        let disk = Memory::default();
        disk.put(name, bytes);
        linefall_fuzz::visit(&disk, screens);
        assert!(disk.files().values().any(|file| file == bytes), "{name} was lost");
    }
    let disk = Memory::default();
    disk.put("profile", bytes);
    disk.put("history-2.index", linefall_fuzz::with_checksums(bytes));
    linefall_fuzz::visit(&disk, &["#/records"]);
});
