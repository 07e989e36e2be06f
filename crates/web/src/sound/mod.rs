//! Sound effects and music, all made in code with Web Audio.
//!
//! `score` says which notes there are, `voice` what a note sounds like, and [`Mixer`] brings them
//! to the speakers. [`Sound`] decides when anything may be heard.

mod mixer;
mod score;
mod voice;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use gloo_utils::document;
use linefall_app::Cue;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState};

use self::mixer::Mixer;

/// A note is set this many seconds ahead, since a late one loses its attack and clicks.
const LEAD: f64 = 0.005;

/// Music is set further ahead than the timer's period, so that a busy page leaves no gap.
const MUSIC_PERIOD_MS: u32 = 1000;
const MUSIC_AHEAD: f64 = 2.5;

/// The page's sound. If the browser refuses any of it, the game is only quieter.
pub struct Sound {
    state: Rc<RefCell<State>>,
    _visibility: EventListener,
}

struct State {
    effects_volume: u8,
    music_volume: u8,
    wants_music: bool,
    output: Option<(AudioContext, Mixer)>,
    music_timer: Option<Interval>,
    this: Weak<RefCell<State>>,
}

impl Sound {
    /// Silent until [`unlock`](Self::unlock), with both volumes full and the music off.
    pub fn new() -> Self {
        let state = Rc::new_cyclic(|this| {
            RefCell::new(State {
                effects_volume: 100,
                music_volume: 100,
                wants_music: false,
                output: None,
                music_timer: None,
                this: this.clone(),
            })
        });
        let visibility = EventListener::new(&document(), "visibilitychange", {
            let state = state.clone();
            move |_| state.borrow_mut().settle()
        });
        Self { state, _visibility: visibility }
    }

    /// Lets sound start. Browsers allow that only during a press, and may stop it again, as for a
    /// phone call, so call this on every press.
    pub fn unlock(&self) {
        let mut state = self.state.borrow_mut();
        if state.output.is_none() && !state.is_muted() {
            state.output = open().ok();
            state.settle();
        } else if state.running().is_none() {
            state.settle();
        }
    }

    /// Sets the two volumes, each from 0 to 100.
    pub fn set_volumes(&self, effects: u8, music: u8) {
        let mut state = self.state.borrow_mut();
        if (state.effects_volume, state.music_volume) != (effects, music) {
            (state.effects_volume, state.music_volume) = (effects, music);
            state.settle();
        }
    }

    /// Starts the ambient loop, or fades it out.
    pub fn set_music(&self, on: bool) {
        let mut state = self.state.borrow_mut();
        if state.wants_music != on {
            state.wants_music = on;
            state.settle();
        }
    }

    /// Plays the sound of `cue` now.
    pub fn play(&self, cue: Cue) {
        let mut state = self.state.borrow_mut();
        if state.effects_volume > 0
            && let Some((now, mixer)) = state.running()
        {
            let _ = mixer.play(cue, now + LEAD);
        }
    }
}

impl Default for Sound {
    fn default() -> Self {
        Self::new()
    }
}

impl State {
    fn is_muted(&self) -> bool {
        self.effects_volume == 0 && self.music_volume == 0
    }

    /// The time and the mixer, if sound is flowing. Notes set while it is not would all come at once.
    fn running(&mut self) -> Option<(f64, &mut Mixer)> {
        let (context, mixer) = self.output.as_mut()?;
        (context.state() == AudioContextState::Running).then(|| (context.current_time(), mixer))
    }

    /// Brings the output into line with the settings and the page's visibility.
    fn settle(&mut self) {
        let is_audible = !document().hidden() && !self.is_muted();
        let Some((context, mixer)) = &mut self.output else { return };
        let _ = if is_audible { context.resume() } else { context.suspend() };
        let _ = mixer.set_volumes(self.effects_volume, self.music_volume);

        if !(is_audible && self.wants_music && self.music_volume > 0) {
            self.music_timer = None;
            let _ = mixer.stop_music();
        } else if self.music_timer.is_none() {
            let this = self.this.clone();
            self.music_timer = Some(Interval::new(MUSIC_PERIOD_MS, move || {
                if let Some(state) = this.upgrade() {
                    state.borrow_mut().extend_music();
                }
            }));
            self.extend_music();
        }
    }

    fn extend_music(&mut self) {
        if let Some((now, mixer)) = self.running() {
            let _ = mixer.play_music(now + LEAD, now + MUSIC_AHEAD);
        }
    }
}

fn open() -> Result<(AudioContext, Mixer), JsValue> {
    let context = AudioContext::new()?;
    let mixer = Mixer::new(&context)?;
    Ok((context, mixer))
}
