//! Sound effects, music and vibration, all made in code.
//!
//! `effects` and `tunes` say which notes there are, `instruments` what a note sounds like, and
//! `mixer` brings them to the speakers. [`Speaker`] decides when anything is heard.

mod effects;
mod instruments;
mod mixer;
mod notes;
mod score;
#[cfg(test)]
mod tests;
mod tunes;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use gloo_utils::document;
use linefall_app::Sound;
use linefall_app::view::{Music, Style, Tune};
use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, AudioContextState};

use self::mixer::Mixer;
use self::score::STEPS_A_BAR;

/// A note is set this many seconds ahead, since a late one loses its attack and clicks.
const LEAD: f64 = 0.005;
/// A sound that comes again within this many seconds is dropped. A piece that crosses the board
/// in an instant then makes one tick, not nine on top of each other.
const REPEAT_GAP: f64 = 0.03;
/// Music is set a few notes at a time, so that no frame pays for many.
const MUSIC_PERIOD_MILLIS: u32 = 100;
/// It is set this many seconds ahead, so that a busy page leaves no gap.
const MUSIC_AHEAD: f64 = 0.4;
/// Seconds in which a volume changes, and in which the music dies away.
const GLIDE: f64 = 0.01;
const FADE_OUT: f64 = 0.12;

// Safari and Firefox have no vibration, so this call can throw.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = navigator)]
    fn vibrate(pattern: Vec<JsValue>) -> Result<bool, JsValue>;
}

/// The page's sound. If the browser refuses any of it, the game is only quieter.
pub struct Speaker {
    state: Rc<RefCell<State>>,
    _visibility: EventListener,
}

#[derive(Default)]
struct State {
    effects_volume: u8,
    music_volume: u8,
    may_vibrate: bool,
    /// Whether the player has pressed anything. Until then a browser allows neither sound nor
    /// vibration.
    is_unlocked: bool,
    output: Option<Output>,
    /// When each effect was last played.
    last_played: HashMap<Sound, f64>,
    /// What should be playing.
    music: Option<Music>,
    /// The tune that played last, whose key the effects are in.
    tune: Tune,
    next_step: usize,
    /// When that step falls.
    next_step_at: f64,
    music_timer: Option<Interval>,
}

struct Output {
    context: AudioContext,
    mixer: Mixer,
}

impl Speaker {
    /// Silent until it has been given a style and [unlocked](Self::unlock).
    pub fn new() -> Self {
        let state = Rc::default();
        let watched = Rc::clone(&state);
        let visibility =
            EventListener::new(&document(), "visibilitychange", move |_| update(&watched));
        Self { state, _visibility: visibility }
    }

    /// Lets sound start. Browsers allow that only during a press, and may stop it again, as for a
    /// phone call, so call this on every press.
    pub fn unlock(&self) {
        let mut state = self.state.borrow_mut();
        state.is_unlocked = true;
        if state.is_muted() || state.output.as_ref().is_some_and(Output::is_running) {
            return;
        }
        if state.output.is_none() {
            state.output = Output::open().ok();
        }
        drop(state);
        update(&self.state);
    }

    /// Takes the two volumes, and whether to vibrate.
    pub fn set_style(&self, style: &Style) {
        let mut state = self.state.borrow_mut();
        state.may_vibrate = style.vibration;
        if state.effects_volume != style.effects_volume || state.music_volume != style.music_volume
        {
            state.effects_volume = style.effects_volume;
            state.music_volume = style.music_volume;
            drop(state);
            update(&self.state);
        }
    }

    /// Starts a tune, changes its layers, or with `None` fades it out.
    pub fn set_music(&self, music: Option<Music>) {
        let mut state = self.state.borrow_mut();
        let was_on = state.music.is_some();
        state.music = music;
        if let Some(music) = music
            && music.tune != state.tune
        {
            state.tune = music.tune;
            state.next_step = 0;
        }
        drop(state);
        if music.is_some() != was_on {
            update(&self.state);
        }
    }

    /// Plays `sound` now, and vibrates with it.
    pub fn play(&self, sound: Sound) {
        let mut state = self.state.borrow_mut();
        let _ = state.play(sound);
        let pattern = effects::vibration(sound);
        if state.may_vibrate && state.is_unlocked && !pattern.is_empty() {
            let _ = vibrate(pattern.iter().map(|&millis| millis.into()).collect());
        }
    }
}

impl Default for Speaker {
    fn default() -> Self {
        Self::new()
    }
}

/// Brings the output into line with the settings, the music and the page's visibility.
fn update(shared: &Rc<RefCell<State>>) {
    let state = &mut *shared.borrow_mut();
    let is_audible = !document().hidden() && !state.is_muted();
    let Some(Output { context, mixer }) = &state.output else { return };
    let _ = if is_audible { context.resume() } else { context.suspend() };
    let _ = mixer.effects.set_volume(state.effects_volume, GLIDE);

    if !is_audible || state.music.is_none() || state.music_volume == 0 {
        state.music_timer = None;
        let _ = mixer.music.set_volume(0, FADE_OUT);
        return;
    }
    let _ = mixer.music.set_volume(state.music_volume, GLIDE);
    if state.music_timer.is_none() {
        // After a pause the tune goes on from the start of its bar.
        state.next_step -= state.next_step % STEPS_A_BAR;
        let weak = Rc::downgrade(shared);
        state.music_timer = Some(Interval::new(MUSIC_PERIOD_MILLIS, move || {
            if let Some(shared) = weak.upgrade() {
                let _ = shared.borrow_mut().extend_music();
            }
        }));
    }
}

impl State {
    fn is_muted(&self) -> bool {
        self.effects_volume == 0 && self.music_volume == 0
    }

    fn play(&mut self, sound: Sound) -> Result<(), JsValue> {
        let Some(output) = &self.output else { return Ok(()) };
        if self.effects_volume == 0 || !output.is_running() {
            return Ok(());
        }
        let at = output.context.current_time() + LEAD;
        if self.last_played.get(&sound).is_some_and(|&last| at - last < REPEAT_GAP) {
            return Ok(());
        }
        self.last_played.insert(sound, at);
        for note in effects::notes(sound, tunes::score(self.tune).key) {
            output.mixer.play(&output.mixer.effects, &note, at)?;
        }
        Ok(())
    }

    /// Sets the steps of the tune that fall within [`MUSIC_AHEAD`].
    fn extend_music(&mut self) -> Result<(), JsValue> {
        let (Some(output), Some(music)) = (&self.output, self.music) else { return Ok(()) };
        if !output.is_running() {
            return Ok(());
        }
        let now = output.context.current_time();
        if self.next_step_at < now + LEAD {
            // The tune is starting. Its first steps are spread over several ticks of the timer.
            self.next_step_at = now + MUSIC_AHEAD / 2.0;
        }
        let score = tunes::score(music.tune);
        while self.next_step_at < now + MUSIC_AHEAD {
            for note in score.notes(self.next_step, music) {
                output.mixer.play(&output.mixer.music, &note, self.next_step_at)?;
            }
            self.next_step += 1;
            self.next_step_at += score.seconds_a_step();
        }
        Ok(())
    }
}

impl Output {
    fn open() -> Result<Self, JsValue> {
        let context = AudioContext::new()?;
        let mixer = Mixer::new(&context)?;
        Ok(Self { context, mixer })
    }

    /// Whether sound is flowing. Notes that are set while it is not would all come at once.
    fn is_running(&self) -> bool {
        self.context.state() == AudioContextState::Running
    }
}
