//! Offers the browser's services to `tests/services/`, with no game around them.

#![expect(missing_docs, reason = "each export only passes a call on to the library")]

#[path = "probe/storage.rs"]
mod storage;

use js_sys::Function;
use linefall_app::Cue;
use linefall_web::sound::Mixer;
use linefall_web::{Pads, Sound, Updates, Workers, worker};
use wasm_bindgen::prelude::*;
use web_sys::BaseAudioContext;

#[rustfmt::skip]
const CUES: [Cue; 23] = [
    Cue::Move, Cue::Turn, Cue::Land, Cue::Drop, Cue::Hold,
    Cue::Clear(1), Cue::Clear(2), Cue::Clear(3), Cue::Clear(4),
    Cue::Spin, Cue::Combo(1), Cue::Combo(2), Cue::Combo(u8::MAX), Cue::Perfect,
    Cue::Level, Cue::Garbage, Cue::Count, Cue::Go, Cue::Won, Cue::Lost,
    Cue::Fault, Cue::Focus, Cue::Select,
];

fn main() {
    if worker::is_inside() {
        worker::serve(|job, reply| match job {
            b"panic" => panic!("the job asked for it"),
            b"for ever" => loop {
                reply(b"still here".to_vec());
                let pause = js_sys::Date::now() + 5.0;
                while js_sys::Date::now() < pause {}
            },
            _ => job.split(|&byte| byte == b' ').for_each(|word| reply(word.to_vec())),
        });
    }
}

#[wasm_bindgen]
pub struct Probe {
    pads: Pads,
    sound: Sound,
    updates: Updates,
    workers: Workers,
}

#[wasm_bindgen]
impl Probe {
    /// `report` is given a line for each callback.
    #[wasm_bindgen(constructor)]
    pub fn new(report: Function) -> Self {
        let say = move |line: &str| drop(report.call1(&JsValue::NULL, &line.into()));
        let (on_connect, on_failure) = (say.clone(), say.clone());
        Self {
            pads: Pads::new(move || on_connect("connected")),
            sound: Sound::new(),
            updates: Updates::new(),
            workers: Workers::new(move |reply| say(&String::from_utf8_lossy(&reply)))
                .on_failure(move || on_failure("failed")),
        }
    }

    pub fn any_pad(&self) -> bool {
        self.pads.any()
    }

    /// Changes such as `0+12`, for a press of button 12 on pad 0.
    pub fn poll(&mut self) -> Vec<String> {
        let show = |(pad, button, down)| format!("{pad}{}{button}", if down { '+' } else { '-' });
        self.pads.poll().into_iter().map(show).collect()
    }

    pub fn unlock(&self) {
        self.sound.unlock();
    }

    pub fn set_volumes(&self, effects: u8, music: u8) {
        self.sound.set_volumes(effects, music);
    }

    pub fn set_music(&self, on: bool) {
        self.sound.set_music(on);
    }

    pub fn play(&self, name: &str) {
        self.sound.play(cue(name));
    }

    pub fn take_update(&self) {
        self.updates.take_if_ready();
    }

    pub fn send(&self, job: String) {
        self.workers.send(job.into());
    }

    pub fn cancel(&self) {
        self.workers.cancel();
    }
}

#[wasm_bindgen]
pub fn cue_names() -> Vec<String> {
    CUES.iter().map(|cue| format!("{cue:?}")).collect()
}

/// Sets these cues to play together at the time `at`, over so many seconds of music.
#[wasm_bindgen]
pub fn compose(
    context: &BaseAudioContext,
    names: Vec<String>,
    at: f64,
    music: f64,
    volume: u8,
) -> Result<(), JsValue> {
    let mut mixer = Mixer::new(context)?;
    mixer.set_volumes(volume, volume)?;
    mixer.play_music(0.0, music)?;
    names.iter().try_for_each(|name| mixer.play(cue(name), at))
}

fn cue(name: &str) -> Cue {
    CUES.into_iter().find(|cue| format!("{cue:?}") == name).expect("a cue's name")
}
