//! The store, over files in memory.

mod backups;
mod faults;
mod games;
mod journals;
mod links;
mod released;
mod settings;
mod writers;

use std::collections::BTreeMap;

use linefall_app::store::{
    BoardProgress, Change, GameId, Imported, Memory, Opened, Progress, Reply, Request, Store,
    Summary, UserFile, Value,
};
use linefall_engine::replay::{Note, Player, PlayerId, Replay, Seat, Timeline};
use linefall_engine::{Button, Input, Log, Rules, Setup, Time};

const ME: PlayerId = PlayerId(7);
const OPEN: Request = Request::Open { new_id: ME };
const INDEX: &str = "history-2.index";

/// A game of `pieces` hard drops. The same seed with more pieces is a longer copy of that game.
fn game(seed: u64, pieces: u64) -> Replay {
    let rules = Rules::builtin("modern").unwrap();
    let mut timeline = Timeline::new(&rules, &Setup { seed, ..Setup::default() }).unwrap();
    for piece in 1..=pieces {
        for input in [Input::Press(Button::HardDrop), Input::Release(Button::HardDrop)] {
            timeline.apply(Time::from_millis(piece * 500), input, &mut Log::new());
        }
    }
    let note = Note {
        played_at: seed,
        id: seed + 1000,
        mode: "endless".into(),
        seats: vec![Seat { name: String::new(), player: Player::Person(ME) }],
        ..Note::default()
    };
    Replay::new(note, &[&timeline])
}

/// A game that was played until it topped out.
fn lost_game(seed: u64) -> Replay {
    game(seed, 40)
}

fn played_by(player: Player, mut game: Replay) -> Replay {
    game.note.seats[0].player = player;
    game
}

fn id(seed: u64) -> GameId {
    GameId::of(&game(seed, 0))
}

fn summary(game: &Replay) -> Summary {
    Summary::of(game, &game.verify().unwrap())
}

fn summaries(games: &[Replay]) -> Vec<Summary> {
    games.iter().map(summary).collect()
}

fn file_of(seed: u64) -> String {
    format!("games/{}.linefall", id(seed))
}

/// The step that takes a journal from `before` to `after`.
fn progress(before: &Replay, after: &Replay) -> Request {
    let mut boards = Vec::new();
    for (before, after) in before.tracks.iter().zip(&after.tracks) {
        let inputs = after.recording.inputs[before.recording.inputs.len()..].to_vec();
        boards.push(BoardProgress { inputs, end: after.recording.end });
    }
    let known = before.round.attacks.iter().flatten().count();
    let attacks = after.round.attacks.iter().flatten().skip(known).copied().collect();
    Request::Progress(Progress { boards, attacks })
}

/// What the app sends while it plays `game(seed, pieces)`.
fn playing(seed: u64, pieces: u64) -> Vec<Request> {
    let mut requests = vec![Request::Begin(game(seed, 1))];
    for piece in 1..pieces {
        requests.push(progress(&game(seed, piece), &game(seed, piece + 1)));
    }
    requests
}

fn set(key: &str, value: Value) -> Request {
    Request::Set(vec![Change { key: key.into(), value: Some(value), help: "Help.".into() }])
}

fn number(key: &str, number: i64) -> (String, Value) {
    (key.into(), Value::Number(number))
}

fn serve_all(store: &mut Store<Memory>, requests: impl IntoIterator<Item = Request>) -> Vec<Reply> {
    requests.into_iter().flat_map(|request| store.serve_now(request)).collect()
}

/// Serves `requests` as a writer that is then killed.
fn run(disk: &Memory, requests: impl IntoIterator<Item = Request>) -> Vec<Reply> {
    serve_all(&mut Store::new(disk.clone()), requests)
}

/// A writer that has opened `disk`.
fn writer(disk: &Memory) -> Store<Memory> {
    let mut store = Store::new(disk.clone());
    store.serve_now(OPEN);
    store
}

/// The same files, on a disk of their own.
fn copy(disk: &Memory) -> Memory {
    let copy = Memory::default();
    for (name, bytes) in disk.files() {
        copy.put(&name, bytes);
    }
    copy
}

fn notices(replies: &[Reply]) -> Vec<String> {
    let mut notices = Vec::new();
    for reply in replies {
        if let Reply::Notice(sentence) = reply {
            notices.push(sentence.clone());
        }
    }
    notices
}

/// What a new writer finds once it has read every game, and what it is told on the way.
fn open_with_notices(disk: &Memory) -> (Opened, Vec<String>) {
    let mut store = Store::new(disk.clone());
    let mut replies = store.serve_now(OPEN);
    for _ in 0..100 {
        if matches!(replies.last(), Some(Reply::Indexing { left: 1.. })) {
            replies.extend(store.serve_now(Request::Index));
        }
    }
    assert!(!replies.iter().any(|reply| matches!(reply, Reply::NotSaving(_))), "{replies:?}");
    let opened = replies.iter().find_map(|reply| match reply {
        Reply::Opened(opened) => Some(Opened { history: store.history(), ..opened.clone() }),
        _ => None,
    });
    (opened.expect("Open is answered"), notices(&replies))
}

/// What a new writer finds, where nothing is wrong.
fn open(disk: &Memory) -> Opened {
    let (opened, notices) = open_with_notices(disk);
    assert_eq!(notices, [""; 0]);
    opened
}

fn export(store: &mut Store<Memory>) -> Vec<u8> {
    match store.serve_now(Request::Export).pop() {
        Some(Reply::Exported(Ok(backup))) => backup.bytes,
        other => panic!("no backup: {other:?}"),
    }
}

fn import(store: &mut Store<Memory>, bytes: &[u8]) -> Imported {
    let replies = store.serve_now(Request::Import(bytes.into()));
    let imported = replies.into_iter().find_map(|reply| match reply {
        Reply::Imported(imported) => Some(imported),
        _ => None,
    });
    imported.expect("Import is answered")
}

/// The same cases at every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
