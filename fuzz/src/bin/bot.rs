//! A bot can follow any messages, and a move in one is off the board or can be named again.
#![no_main]

use linefall_bot::moves::Reach;
use linefall_bot::tbp::{Follower, FromBot, Move};

libfuzzer_sys::fuzz_target!(|lines: &str| {
    let mut follower = Follower::default();
    let rules = follower.rules().clone();
    for line in lines.lines() {
        if let Ok(message) = serde_json::from_str(line) {
            _ = follower.hear(message);
        }
        if let Ok(FromBot::Suggestion { moves, .. }) = serde_json::from_str(line) {
            for placement in moves.into_iter().filter_map(|named| named.placement(&rules)) {
                if rules.board().fits(placement.piece) {
                    assert_eq!(Move::of(&rules, placement).placement(&rules), Some(placement));
                }
            }
        }
    }
    if let Some(sight) = follower.sight() {
        assert!(!sight.choices(&rules, Reach::FREE).is_empty());
    }
});
