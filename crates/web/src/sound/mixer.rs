//! Brings notes to the speakers. A note costs two nodes, as its samples are made beforehand.
//!
//! ```text
//! effects ─ channel ─┐
//!                    ├─ soft limit ─ speakers
//! music ─── channel ─┘
//!
//! A channel:  dry notes ─────────────────────────────┐
//!                                                    ├─ volume ─
//!             ringing notes ─ an echo on either side ┘
//! ```

use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, AudioNode, BaseAudioContext, GainNode};

use super::instruments::{Instrument, RATE, Sines};
use super::notes::Note;

/// How many times full scale the soft limit can round off.
const LIMIT_RANGE: f32 = 4.0;
/// Each echo is this share as loud as the last.
const ECHO_SHARE: f32 = 0.25;

/// The audio graph. Times are seconds on its context's clock.
pub struct Mixer {
    /// Each instrument's note, in the order of [`Instrument::ALL`].
    samples: Vec<AudioBuffer>,
    pub effects: Channel,
    pub music: Channel,
}

impl Mixer {
    /// Connects a mixer, with both volumes at 0, to the output of `context`.
    pub fn new(context: &BaseAudioContext) -> Result<Self, JsValue> {
        let sines = Sines::new();
        let mut samples = Vec::new();
        for instrument in Instrument::ALL {
            let wave = instrument.samples(&sines);
            let buffer = context.create_buffer(1, wave.len() as u32, RATE)?;
            buffer.copy_to_channel(&wave, 0)?;
            samples.push(buffer);
        }
        let output = soft_limit(&context.destination())?;
        Ok(Self { samples, effects: Channel::new(&output)?, music: Channel::new(&output)? })
    }

    /// Plays `note` on `channel`, counting its delay from the time `at`.
    pub fn play(&self, channel: &Channel, note: &Note, at: f64) -> Result<(), JsValue> {
        let input = if note.instrument.rings() { &channel.ringing } else { &channel.volume };
        let source = input.context().create_buffer_source()?;
        source.set_buffer(Some(&self.samples[note.instrument as usize]));
        source.playback_rate().set_value(note.speed());
        let level = gain(note.level, input)?;
        source.connect_with_audio_node(&level)?;
        source.start_with_when(at + note.delay)
    }
}

/// Sounds that share a volume.
pub struct Channel {
    volume: GainNode,
    ringing: GainNode,
}

impl Channel {
    fn new(to: &AudioNode) -> Result<Self, JsValue> {
        let volume = gain(0.0, to)?;
        let ringing = gain(1.0, &volume)?;
        // Echoes that never fall together sound like a room, whatever the tune's tempo.
        add_echo(&ringing, 0.137, -0.7, &volume)?;
        add_echo(&ringing, 0.211, 0.7, &volume)?;
        Ok(Self { volume, ringing })
    }

    /// Glides to a volume from 0 to 100, going most of the way in `seconds`.
    pub fn set_volume(&self, volume: u8, seconds: f64) -> Result<(), JsValue> {
        // Squared, so that equal steps sound about equal.
        let level = (f32::from(volume.min(100)) / 100.0).powi(2);
        let now = self.volume.context().current_time();
        self.volume.gain().set_target_at_time(level, now, seconds)?;
        Ok(())
    }
}

/// Sends `from` to `to` again every `period`, each time duller and softer. `side` is -1 for left.
fn add_echo(from: &AudioNode, period: f32, side: f32, to: &AudioNode) -> Result<(), JsValue> {
    let context = to.context();
    let panner = context.create_stereo_panner()?;
    panner.pan().set_value(side);
    panner.connect_with_audio_node(to)?;
    let delay = context.create_delay()?;
    delay.delay_time().set_value(period);
    let dull = context.create_biquad_filter()?;
    dull.frequency().set_value(2400.0);
    let soften = gain(ECHO_SHARE, &panner)?;

    from.connect_with_audio_node(&delay)?;
    delay.connect_with_audio_node(&dull)?;
    dull.connect_with_audio_node(&soften)?;
    soften.connect_with_audio_node(&delay)?;
    Ok(())
}

/// An input that rounds off what would clip. Unlike a compressor, it adds no delay.
fn soft_limit(to: &AudioNode) -> Result<GainNode, JsValue> {
    let mut curve = Vec::new();
    for point in -512..=512_i16 {
        let level = f32::from(point) / 512.0 * LIMIT_RANGE;
        curve.push(level / (1.0 + level.powi(4)).sqrt().sqrt());
    }
    let shaper = to.context().create_wave_shaper()?;
    shaper.set_curve_opt_f32_slice(Some(&mut curve));
    shaper.connect_with_audio_node(to)?;
    gain(1.0 / LIMIT_RANGE, &shaper)
}

/// A new input that passes sound on to `to`, scaled by `level`.
fn gain(level: f32, to: &AudioNode) -> Result<GainNode, JsValue> {
    let node = to.context().create_gain()?;
    node.gain().set_value(level);
    node.connect_with_audio_node(to)?;
    Ok(node)
}
