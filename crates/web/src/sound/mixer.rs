//! Brings notes to the speakers.
//!
//! ```text
//! dry effects ─────────────────────┬─ effects volume ─┐
//! ringing effects ── with an echo ─┘                  ├─ soft limit ─ speakers
//! music ──────────── with an echo ─── music volume ───┘
//! ```

use std::mem::{Discriminant, discriminant};

use linefall_app::Cue;
use wasm_bindgen::JsValue;
use web_sys::{AudioNode, BaseAudioContext, GainNode};

use super::score::{self, BAR, BEAT};
use super::voice::gain;

/// A cue that comes again within this many seconds is dropped: a piece that crosses the board in
/// an instant makes one tick, not nine on top of each other.
const REPEAT_GAP: f64 = 0.03;

/// How many times full scale the soft limit can round off.
const LIMIT_RANGE: f32 = 4.0;

/// The audio graph. Times are seconds on its context's clock, which may be an offline one.
pub struct Mixer {
    context: BaseAudioContext,
    effects_volume: GainNode,
    music_volume: GainNode,
    ringing: GainNode,
    music_input: GainNode,
    music: Option<Music>,
    last_played: Vec<(Discriminant<Cue>, f64)>,
}

/// One hearing of the loop, with a fader of its own, so that notes set ahead can be silenced.
struct Music {
    fader: GainNode,
    next_bar: usize,
    next_at: f64,
}

impl Mixer {
    /// Connects a mixer, at full volume, to the output of `context`.
    pub fn new(context: &BaseAudioContext) -> Result<Self, JsValue> {
        let output = soft_limit(context, &context.destination())?;
        let (effects_volume, music_volume) = (gain(1.0, &output)?, gain(1.0, &output)?);
        Ok(Self {
            context: context.clone(),
            ringing: echo(BEAT / 4.0, 0.22, &effects_volume)?,
            music_input: echo(BEAT * 0.75, 0.4, &music_volume)?,
            effects_volume,
            music_volume,
            music: None,
            last_played: Vec::new(),
        })
    }

    /// Glides to these volumes, each from 0 to 100.
    pub fn set_volumes(&self, effects: u8, music: u8) -> Result<(), JsValue> {
        for (node, volume) in [(&self.effects_volume, effects), (&self.music_volume, music)] {
            // Squared, so that equal steps sound about equal.
            let level = (f32::from(volume.min(100)) / 100.0).powi(2);
            node.gain().set_target_at_time(level, self.context.current_time(), 0.01)?;
        }
        Ok(())
    }

    /// Plays `cue` at the time `at`.
    pub fn play(&mut self, cue: Cue, at: f64) -> Result<(), JsValue> {
        self.last_played.retain(|&(_, then)| at - then < REPEAT_GAP);
        if self.last_played.iter().any(|&(kind, _)| kind == discriminant(&cue)) {
            return Ok(());
        }
        self.last_played.push((discriminant(&cue), at));
        score::effect(cue).iter().try_for_each(|note| {
            note.play(at, if note.rings() { &self.ringing } else { &self.effects_volume })
        })
    }

    /// Sets the bars of the loop that begin before `until`. A stopped loop starts at `from`.
    pub fn play_music(&mut self, from: f64, until: f64) -> Result<(), JsValue> {
        let music = match &mut self.music {
            Some(music) => music,
            none => none.insert(Music {
                fader: gain(1.0, &self.music_input)?,
                next_bar: 0,
                next_at: from,
            }),
        };
        music.next_at = music.next_at.max(from);
        while music.next_at < until {
            for note in score::bar(music.next_bar) {
                note.play(music.next_at, &music.fader)?;
            }
            music.next_bar += 1;
            music.next_at += BAR;
        }
        Ok(())
    }

    /// Fades the loop out.
    pub fn stop_music(&mut self) -> Result<(), JsValue> {
        if let Some(music) = self.music.take() {
            music.fader.gain().set_target_at_time(0.0, self.context.current_time(), 0.15)?;
        }
        Ok(())
    }
}

/// An input that reaches `to` at once, and again every `period`, duller and `share` as loud.
fn echo(period: f64, share: f32, to: &AudioNode) -> Result<GainNode, JsValue> {
    let context = to.context();
    let (input, repeat) = (gain(1.0, to)?, gain(share, to)?);
    let (delay, dull) = (context.create_delay()?, context.create_biquad_filter()?);
    delay.delay_time().set_value(period as f32);
    dull.frequency().set_value(1800.0);
    input
        .connect_with_audio_node(&delay)?
        .connect_with_audio_node(&dull)?
        .connect_with_audio_node(&repeat)?
        .connect_with_audio_node(&delay)?;
    Ok(input)
}

/// An input that rounds off what would clip. Unlike a compressor, it adds no delay.
fn soft_limit(context: &BaseAudioContext, to: &AudioNode) -> Result<GainNode, JsValue> {
    let round_off = |level: f32| level / (1.0 + level.powi(4)).sqrt().sqrt();
    let points = (-512..=512_i16).map(|point| f32::from(point) / 512.0 * LIMIT_RANGE);
    let shaper = context.create_wave_shaper()?;
    shaper.set_curve_opt_f32_slice(Some(&mut points.map(round_off).collect::<Vec<_>>()));
    shaper.connect_with_audio_node(to)?;
    gain(1.0 / LIMIT_RANGE, &shaper)
}
