//! Stored games, for the benchmarks that need many.

use std::fs;

use linefall_app::store::GameId;
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
use tempfile::TempDir;

/// A game with 800 inputs, about as many as a sprint has.
pub fn game(seed: u64) -> Replay {
    let rules = Rules::builtin("modern").unwrap();
    let mut timeline = Timeline::new(&rules, &Setup { seed, ..Setup::default() }).unwrap();
    for tap in 0..400 {
        let button = [Button::Left, Button::Right, Button::Clockwise][(tap * tap + tap / 7) % 3];
        let at = Time::from_millis((tap * 150 + tap * tap % 97) as u64);
        timeline.apply(at, Input::Press(button), &mut Log::new());
        timeline.apply(at + Time::from_millis(40), Input::Release(button), &mut Log::new());
    }
    let note =
        Note { played_at: 1_800_000_000_000 + seed, mode: "sprint".into(), ..Note::default() };
    Replay::new(note, &[&timeline])
}

/// A player's folder with this many games, and no index yet.
pub fn folder(games: usize) -> TempDir {
    let (home, mut game) = (tempfile::tempdir().unwrap(), game(0));
    fs::create_dir(home.path().join("games")).unwrap();
    for _ in 0..games {
        game.note.played_at += 60_000;
        let name = format!("games/{}.linefall", GameId::of(&game));
        fs::write(home.path().join(name), game.to_bytes()).unwrap();
    }
    home
}
