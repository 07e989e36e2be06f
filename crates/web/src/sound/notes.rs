//! Notes, and their names.

use super::instruments::Instrument;

/// One note of an effect or a tune.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub instrument: Instrument,
    /// In semitones, as MIDI counts: 60 is middle C.
    pub pitch: u8,
    /// Seconds after the moment that it belongs to.
    pub delay: f64,
    /// Its peak, as a share of full scale.
    pub level: f32,
}

impl Note {
    /// How fast to play its instrument's samples.
    pub fn speed(&self) -> f32 {
        ((f32::from(self.pitch) - f32::from(self.instrument.pitch())) / 12.0).exp2()
    }
}

/// The pitch of a name such as `C4`, which is middle C, `F#5` or `Bb2`.
///
/// # Panics
/// If it is no such name. The tests play every note that is written.
pub fn pitch(name: &str) -> u8 {
    let (letter, shift, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => panic!("{name} is not a note"),
    };
    let semitones = "C D EF G A B".find(char::from(letter)).expect("a note starts with A to G");
    (12 * (octave - b'0' + 1) + semitones as u8).saturating_add_signed(shift)
}
