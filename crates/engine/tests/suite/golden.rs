//! Replays that every later release must play the same, on every platform.
//!
//! Never change or remove one. If this fails, the change needs a new revision of the ruleset, or a
//! new version of the format. Each is some 30 lines of steady play and then random keys.

use linefall_engine::Rules;
use linefall_engine::replay::Replay;

/// Each file's name, with its lines, its score and its last checksum.
const GOLDEN: [(&str, u32, u64, u32); 7] = [
    ("modern", 34, 13_087, 0xff7b_1e38),
    ("modern-plus", 34, 18_412, 0xae5d_b586),
    ("nes", 32, 4321, 0xf656_426f),
    ("nes-pal", 33, 4074, 0x3775_7521),
    ("master", 32, 1896, 0xdc66_0e24),
    ("flash", 34, 0, 0xe524_7399),
    ("smooth", 32, 0, 0x3878_51d8),
];

#[test]
fn golden_replays_play_as_they_always_have() {
    for (name, lines, score, checksum) in GOLDEN {
        let path = format!("{}/tests/golden/{name}.linefall", env!("CARGO_MANIFEST_DIR"));
        let replay = Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap();
        let timeline = &replay.verify().expect(name)[0];
        let game = timeline.game();
        assert_eq!((game.rules().name(), game.lines(), game.score()), (Some(name), lines, score));
        assert_eq!(timeline.checksums().last(), Some(&checksum), "{name}");
    }
}

#[test]
fn every_ruleset_has_one() {
    assert!(Rules::names().all(|name| GOLDEN.iter().any(|golden| golden.0 == name)));
}
