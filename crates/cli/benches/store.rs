//! Storage on real files, with many games stored.

#[allow(dead_code, unused_imports, reason = "only the back end is timed")]
#[path = "../src/disk/mod.rs"]
mod disk;
mod games;

use std::fs;

use disk::Disk;
use divan::Bencher;
use games::game;
use linefall_app::store::{BoardProgress, Progress, Reply, Request, Store};
use linefall_engine::Time;
use linefall_engine::replay::PlayerId;
use pollster::block_on;
use tempfile::TempDir;

fn main() {
    divan::main();
}

fn home_with(games: usize) -> TempDir {
    let home = games::folder(games);
    open(&home, games);
    home
}

/// Opens the store, and reads any games that its index lacks.
fn open(home: &TempDir, games: usize) -> Store<Disk> {
    let mut store = Store::new(Disk::at(home.path()));
    let mut replies = block_on(store.serve(Request::Open { new_id: PlayerId(1) }));
    if let [Reply::Opened(opened)] = &replies[..] {
        assert_eq!(opened.history.len(), games);
    }
    while let Some(Reply::Indexing { left: 1.. }) = replies.last() {
        replies = block_on(store.serve(Request::Index));
    }
    store
}

#[divan::bench(args = [1000, 10_000], sample_count = 30)]
fn start(bencher: Bencher, games: usize) {
    let home = home_with(games);
    bencher.bench_local(|| open(&home, games));
}

#[divan::bench(args = [10_000], sample_count = 10, sample_size = 1)]
fn start_with_no_index(bencher: Bencher, games: usize) {
    let home = home_with(games);
    let open = Request::Open { new_id: PlayerId(1) };
    bencher
        .with_inputs(|| fs::remove_file(home.path().join("history-2.index")).unwrap())
        .bench_local_values(|()| block_on(Store::new(Disk::at(home.path())).serve(open.clone())));
}

#[divan::bench(args = [10_000], sample_count = 3)]
fn rebuild_the_index(bencher: Bencher, games: usize) {
    let home = home_with(games);
    bencher
        .with_inputs(|| fs::remove_file(home.path().join("history-2.index")).unwrap())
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
    let boards = vec![BoardProgress { inputs, end: Time::ZERO }];
    let step = Request::Progress(Progress { boards, attacks: Vec::new() });
    bencher.bench_local(|| block_on(store.serve(step.clone())));
}
