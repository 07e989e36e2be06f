//! What a note sounds like: a few sine waves, each of which swells and dies away.

use wasm_bindgen::JsValue;
use web_sys::{AudioNode, GainNode};

/// An instrument.
#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    /// A short knock, like a marimba's.
    Wood,
    /// A clear tone that rings on.
    Bell,
    /// A soft drum, which falls an octave to its pitch.
    Drum,
    /// A slow swell, for chords.
    Swell,
}

/// One sine wave of a voice. Its pitch, level and length are multiples of the note's.
struct Overtone {
    pitch: f32,
    level: f32,
    length: f64,
}

const fn overtone(pitch: f32, level: f32, length: f64) -> Overtone {
    Overtone { pitch, level, length }
}

const WOOD: [Overtone; 2] = [overtone(1.0, 1.0, 1.0), overtone(4.0, 0.12, 0.3)];
const BELL: [Overtone; 3] =
    [overtone(1.0, 1.0, 1.0), overtone(2.0, 0.22, 0.6), overtone(3.0, 0.06, 0.3)];
// A phone's speaker gives nothing of the lowest wave.
const DRUM: [Overtone; 3] =
    [overtone(1.0, 1.0, 1.0), overtone(2.0, 0.35, 0.6), overtone(4.0, 0.15, 0.35)];
// The second wave is a little out of tune, so that the two beat slowly.
const SWELL: [Overtone; 3] =
    [overtone(1.0, 1.0, 1.0), overtone(1.003, 0.4, 1.0), overtone(2.0, 0.15, 0.9)];

/// Seconds that a struck note takes to rise. Any quicker would click.
const STRIKE: f64 = 0.004;

/// A note of a sound effect, or of a bar.
#[derive(Clone, Copy)]
pub struct Note {
    pub voice: Voice,
    /// In semitones, as MIDI counts: 60 is middle C.
    pub pitch: u8,
    /// Seconds from the start of the effect or bar.
    pub start: f64,
    /// In seconds.
    pub length: f64,
    /// As a share of full scale.
    pub level: f32,
}

impl Note {
    /// Whether the note should have an echo. The sounds of every move stay dry, to stay crisp.
    pub fn rings(&self) -> bool {
        matches!(self.voice, Voice::Bell | Voice::Swell)
    }

    /// Plays the note into `to`, as part of an effect or bar that begins at `origin`.
    pub fn play(&self, origin: f64, to: &AudioNode) -> Result<(), JsValue> {
        let overtones: &[Overtone] = match self.voice {
            Voice::Wood => &WOOD,
            Voice::Bell => &BELL,
            Voice::Drum => &DRUM,
            Voice::Swell => &SWELL,
        };
        overtones.iter().try_for_each(|overtone| self.wave(overtone, origin + self.start, to))
    }

    fn wave(&self, overtone: &Overtone, start: f64, to: &AudioNode) -> Result<(), JsValue> {
        let hertz = overtone.pitch * 440.0 * ((f32::from(self.pitch) - 69.0) / 12.0).exp2();
        let (level, length) = (self.level * overtone.level, self.length * overtone.length);
        let end = start + length;

        let envelope = gain(0.0, to)?;
        let shape = envelope.gain();
        shape.set_value_at_time(0.0, start)?;
        if self.voice == Voice::Swell {
            shape.linear_ramp_to_value_at_time(level, start + length * 0.3)?;
        } else {
            shape.linear_ramp_to_value_at_time(level, start + STRIKE)?;
            shape.exponential_ramp_to_value_at_time(level / 100.0, end - length * 0.1)?;
        }
        shape.linear_ramp_to_value_at_time(0.0, end)?;

        let wave = to.context().create_oscillator()?;
        wave.frequency().set_value(hertz);
        if self.voice == Voice::Drum {
            wave.frequency().set_value_at_time(hertz * 2.0, start)?;
            wave.frequency().exponential_ramp_to_value_at_time(hertz, start + 0.04)?;
        }
        wave.connect_with_audio_node(&envelope)?;
        wave.start_with_when(start)?;
        wave.stop_with_when(end)
    }
}

/// A new input that passes sound on to `to`, scaled by `level`.
pub fn gain(level: f32, to: &AudioNode) -> Result<GainNode, JsValue> {
    let node = to.context().create_gain()?;
    node.gain().set_value(level);
    node.connect_with_audio_node(to)?;
    Ok(node)
}
