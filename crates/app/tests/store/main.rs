//! The store, over files in memory.

mod faults;
mod games;
mod journals;
mod links;
mod settings;
mod transfer;

use linefall_app::store::{Change, Memory, Progress, Reply, Request, Store, Summary, Value};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Button, Input, Log, Rules, Setup, Time};

/// A game of `pieces` hard drops. A few more of them continue the same game.
fn game(seed: u64, pieces: u64) -> Replay {
    let rules = Rules::builtin("modern").unwrap();
    let mut timeline = Timeline::new(&rules, &Setup { seed, ..Setup::default() }).unwrap();
    for piece in 1..=pieces {
        for input in [Input::Press(Button::HardDrop), Input::Release(Button::HardDrop)] {
            timeline.apply(Time::from_millis(piece * 500), input, &mut Log::new());
        }
    }
    Replay::new(Note { played_at: seed, mode: "endless".into(), ..Note::default() }, &[&timeline])
}

/// The step that takes a journal from `before` to `after`.
fn progress(before: &Replay, after: &Replay) -> Request {
    let boards = before.tracks.iter().zip(&after.tracks).map(|(before, after)| Progress {
        inputs: after.recording.inputs[before.recording.inputs.len()..].to_vec(),
        end: after.recording.end,
    });
    Request::Progress(boards.collect())
}

/// What a front end sends while it plays `game(seed, pieces)`.
fn playing(seed: u64, pieces: u64) -> Vec<Request> {
    let steps = (0..pieces).map(|piece| progress(&game(seed, piece), &game(seed, piece + 1)));
    [Request::Begin(game(seed, 0))].into_iter().chain(steps).collect()
}

fn set(key: &str, value: Value) -> Request {
    Request::Set(vec![Change { key: key.into(), value, help: "Help.".into() }])
}

fn serve_all(store: &mut Store<Memory>, requests: impl IntoIterator<Item = Request>) -> Vec<Reply> {
    requests.into_iter().flat_map(|request| store.serve_now(request)).collect()
}

/// Serves `requests` as a writer that is then killed.
fn run(disk: &Memory, requests: impl IntoIterator<Item = Request>) -> Vec<Reply> {
    serve_all(&mut Store::new(disk.clone()), requests)
}

fn summaries(games: &[Replay]) -> Vec<Summary> {
    games.iter().map(Summary::of).collect()
}

fn file_of(game: &Replay) -> String {
    format!("games/{}.linefall", Summary::of(game).id)
}

fn notices(replies: &[Reply]) -> Vec<String> {
    let notice = |reply: &Reply| match reply {
        Reply::Notice(sentence) => Some(sentence.clone()),
        _ => None,
    };
    replies.iter().filter_map(notice).collect()
}

#[derive(Debug, Default, PartialEq)]
struct Opened {
    settings: Vec<(String, Value)>,
    history: Vec<Summary>,
    unfinished: Option<Replay>,
    notices: Vec<String>,
}

/// What a new writer finds.
fn open(disk: &Memory) -> Opened {
    let mut replies = run(disk, [Request::Open]);
    let Some(Reply::Opened { settings, history, unfinished }) = replies.pop() else {
        panic!("Open was not answered");
    };
    assert_eq!(notices(&replies).len(), replies.len(), "{replies:?}");
    Opened { settings, history, unfinished, notices: notices(&replies) }
}
