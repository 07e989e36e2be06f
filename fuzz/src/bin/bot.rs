//! A move in a message of the bot protocol is off the board, or can be placed and named again.
#![no_main]

// The command line is not a library, and only its reading of messages is used here.
#[allow(dead_code)]
#[path = "../../../crates/cli/src/tbp/message.rs"]
mod message;

use linefall_engine::Rules;
use message::{FromBot, Move, ToBot};

libfuzzer_sys::fuzz_target!(|line: &str| {
    let moves = match (serde_json::from_str(line), serde_json::from_str(line)) {
        (Ok(ToBot::Play { r#move }), _) => vec![r#move],
        (_, Ok(FromBot::Suggestion { moves, .. })) => moves,
        _ => return,
    };
    let rules = Rules::builtin("modern").expect("it is built in");
    for placement in moves.into_iter().filter_map(|named| named.placement(&rules)) {
        let mut board = rules.board();
        if board.fits(placement.piece) {
            assert_eq!(Move::of(&rules, placement).placement(&rules), Some(placement));
        }
        board.place(placement.piece);
    }
});
