//! Any weights that are read are written back the same, and choose a move.
#![no_main]

use linefall_bot::{Aim, Bot, Budget, Sight, Weights};
use linefall_engine::{Game, Setup};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Weights::from_bytes(bytes);
    // A fuzzer would never find the one length that is right, so its bytes are repeated to that.
    let mut file = Weights::builtin().to_bytes();
    for (weight, &byte) in file["linefall weights 2\n".len()..].iter_mut().zip(bytes.iter().cycle())
    {
        *weight = byte;
    }
    let weights = Weights::from_bytes(&file).expect("it has the header and the length");
    assert_eq!(weights.to_bytes(), file);
    let rules = linefall_fuzz::builtin(0);
    let game = Game::new(&rules, &Setup::default()).expect("the default suits any rules");
    let sight = Sight::of(&game).expect("a piece is falling");
    let bot = Bot::with_weights(&rules, weights.into());
    assert!(bot.think(&sight, Aim::Attack, Budget::Nodes(400)).best().is_some());
});
