//! Storage on real files, with many games stored.

#[allow(dead_code, unused_imports, reason = "only the back end is timed")]
#[path = "../src/disk/mod.rs"]
mod disk;

use std::fs;

use disk::Disk;
use divan::Bencher;
use linefall_app::store::{Id, Progress, Reply, Request, Store};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
use pollster::block_on;
use tempfile::TempDir;

fn main() {
    divan::main();
}

/// A game with 800 inputs, about as many as a sprint has.
fn game(seed: u64) -> Replay {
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

fn home_with(games: usize) -> TempDir {
    let (home, mut game) = (tempfile::tempdir().unwrap(), game(0));
    fs::create_dir(home.path().join("games")).unwrap();
    for _ in 0..games {
        game.note.played_at += 60_000;
        let name = format!("games/{}.linefall", Id::of(&game));
        fs::write(home.path().join(name), game.to_bytes()).unwrap();
    }
    open(&home, games);
    home
}

fn open(home: &TempDir, games: usize) -> Store<Disk> {
    let mut store = Store::new(Disk::at(home.path()));
    let replies = block_on(store.serve(Request::Open));
    assert!(matches!(&replies[..], [Reply::Opened { history, .. }] if history.len() == games));
    store
}

#[divan::bench(args = [1000, 10_000], sample_count = 30)]
fn start(bencher: Bencher, games: usize) {
    let home = home_with(games);
    bencher.bench_local(|| open(&home, games));
}

#[divan::bench(args = [10_000], sample_count = 3)]
fn start_with_no_index(bencher: Bencher, games: usize) {
    let home = home_with(games);
    bencher
        .with_inputs(|| fs::remove_file(home.path().join("history-1.index")).unwrap())
        .bench_local_values(|()| open(&home, games));
}

#[divan::bench(args = [10_000], sample_count = 30, sample_size = 1)]
fn finish(bencher: Bencher, games: usize) {
    let home = home_with(games);
    let (mut store, mut seeds) = (open(&home, games), 1..);
    bencher
        .with_inputs(|| Request::Finish(game(seeds.next().unwrap())))
        .bench_local_values(|request| block_on(store.serve(request)));
}

#[divan::bench]
fn journal_a_piece(bencher: Bencher) {
    let (home, game) = (home_with(0), game(0));
    let inputs = game.tracks[0].recording.inputs[..8].to_vec();
    let mut store = open(&home, 0);
    block_on(store.serve(Request::Begin(game)));
    let step = Request::Progress(vec![Progress { inputs, end: Time::ZERO }]);
    bencher.bench_local(|| block_on(store.serve(step.clone())));
}
