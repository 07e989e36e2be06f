//! Offers storage to the tests, with requests and replies as short lines.

use js_sys::{Function, Uint8Array};
use linefall_app::store::{Change, Id, Progress, Reply, Request, Value};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Button, Dice, Input, Log, Rules, Setup, Time};
use linefall_web::Storage;
use wasm_bindgen::prelude::*;

/// A game of `pieces` hard drops, played at the time `seed`.
fn game(seed: u32, pieces: u32) -> Replay {
    let rules = Rules::builtin("modern").expect("it is built in");
    let setup = Setup { seed: seed.into(), ..Setup::default() };
    let mut timeline = Timeline::new(&rules, &setup).expect("any seed will do");
    for piece in 1..=u64::from(pieces) {
        for input in [Input::Press(Button::HardDrop), Input::Release(Button::HardDrop)] {
            timeline.apply(Time::from_millis(piece * 500), input, &mut Log::new());
        }
    }
    let note = Note { played_at: seed.into(), mode: "endless".into(), ..Note::default() };
    Replay::new(note, &[&timeline])
}

fn line(reply: Reply) -> String {
    let pieces = |replay: &Replay| replay.tracks[0].tally.pieces;
    match reply {
        Reply::Opened { settings, history, unfinished } => format!(
            "opened: {} settings, {} games, {} pieces unfinished",
            settings.len(),
            history.len(),
            unfinished.as_ref().map_or(0, pieces)
        ),
        Reply::Saved(game) => format!("saved: {}", game.played_at),
        Reply::Loaded(_, replay) => format!("loaded: {} pieces", pieces(&replay)),
        Reply::Notice(sentence) => format!("notice: {sentence}"),
        Reply::NotSaving(cause) => format!("not saving: {cause}"),
        _ => "another reply".into(),
    }
}

/// The name and bytes of a stored game, padded with noise to the size of a sprint.
#[wasm_bindgen]
pub fn stored_game(seed: u32) -> Vec<JsValue> {
    let (mut game, mut dice) = (game(seed, 1), Dice::new(seed.into(), 0));
    game.note.players = vec![(0..1500).map(|_| char::from(dice.below(128) as u8)).collect()];
    let name = format!("games/{}.linefall", Id::of(&game));
    vec![name.into(), Uint8Array::from(&game.to_bytes()[..]).into()]
}

#[wasm_bindgen]
pub struct StorageProbe(Storage);

#[wasm_bindgen]
impl StorageProbe {
    #[wasm_bindgen(constructor)]
    pub fn new(report: Function) -> Self {
        Self(Storage::start(move |reply| drop(report.call1(&JsValue::NULL, &line(reply).into()))))
    }

    pub fn open(&self) {
        self.0.send(Request::Open);
    }

    pub fn set(&self, key: String) {
        let change = Change { key, value: Value::Bool(true), help: String::new() };
        self.0.send(Request::Set(vec![change]));
    }

    pub fn play(&self, seed: u32, pieces: u32) {
        self.0.send(Request::Begin(game(seed, 0)));
        for inputs in game(seed, pieces).tracks[0].recording.inputs.chunks(2) {
            let board = Progress { inputs: inputs.into(), end: inputs[0].at() };
            self.0.send(Request::Progress(vec![board]));
        }
    }

    pub fn finish(&self, seed: u32, pieces: u32) {
        self.0.send(Request::Finish(game(seed, pieces)));
    }

    pub fn load(&self, seed: u32, pieces: u32) {
        self.0.send(Request::Load(Id::of(&game(seed, pieces))));
    }
}
