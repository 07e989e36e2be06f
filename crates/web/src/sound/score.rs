//! How a tune is written down, and which of its notes fall on each step.

use linefall_app::view::Music;

use super::instruments::Instrument;
use super::notes::{Note, pitch};

/// A step is a sixteenth note.
pub const STEPS_A_BAR: usize = 16;
const STEPS_A_BEAT: usize = 4;
const OCTAVE: u8 = 12;

/// A tune, which repeats for ever.
pub struct Score {
    pub beats_a_minute: f64,
    /// How many semitones its major key is above C. A minor tune gives its relative major.
    pub key: i8,
    /// How late the second half of each beat comes, as a share of a step.
    pub swing: f64,
    /// One for each bar: a bass note, and then three notes above it.
    pub chords: &'static [&'static str],
    pub parts: &'static [Part],
}

/// When a part plays.
#[derive(Clone, Copy)]
pub enum Layer {
    Always,
    /// Once the game's progress has added this many layers.
    Progress(u8),
    /// While the stack is near the top.
    Danger,
}

/// What one instrument plays.
pub struct Part {
    pub layer: Layer,
    pub instrument: Instrument,
    pub level: f32,
    /// How many octaves higher than written it sounds.
    pub octaves_up: u8,
    /// These repeat. A bar has 1, 2, 4, 8 or 16 words, which share its time equally:
    ///
    /// - `.` is a rest, and `F#5` is that note;
    /// - `0` to `3` are the notes of the bar's chord, and `0^` is an octave higher;
    /// - `*` is the chord without its bass note;
    /// - `x` is a stroke at the instrument's own pitch, and `o` a soft one.
    pub bars: &'static [&'static str],
}

impl Score {
    pub fn seconds_a_beat(&self) -> f64 {
        60.0 / self.beats_a_minute
    }

    pub fn seconds_a_step(&self) -> f64 {
        self.seconds_a_beat() / STEPS_A_BEAT as f64
    }

    /// The notes that start on `step`, counting from 0, in the layers that `music` asks for.
    pub fn notes(&self, step: usize, music: Music) -> Vec<Note> {
        let bar = step / STEPS_A_BAR;
        let chord = self.chords[bar % self.chords.len()];
        let is_off_beat = step % STEPS_A_BEAT == STEPS_A_BEAT / 2;
        let delay = if is_off_beat { self.swing * self.seconds_a_step() } else { 0.0 };

        let mut notes = Vec::new();
        for part in self.parts.iter().filter(|part| part.plays_in(music)) {
            let word = part.word_at(step);
            let level = if word == "o" { part.level / 2.0 } else { part.level };
            for pitch in part.pitches(word, chord) {
                let pitch = pitch + OCTAVE * part.octaves_up;
                notes.push(Note { instrument: part.instrument, pitch, delay, level });
            }
        }
        notes
    }
}

impl Part {
    fn plays_in(&self, music: Music) -> bool {
        match self.layer {
            Layer::Always => true,
            Layer::Progress(layers) => music.layers >= layers,
            Layer::Danger => music.danger,
        }
    }

    /// The word that starts on `step`, or a rest.
    fn word_at(&self, step: usize) -> &'static str {
        let bar = self.bars[step / STEPS_A_BAR % self.bars.len()];
        let steps_a_word = STEPS_A_BAR / bar.split_ascii_whitespace().count();
        let step = step % STEPS_A_BAR;
        if !step.is_multiple_of(steps_a_word) {
            return ".";
        }
        bar.split_ascii_whitespace().nth(step / steps_a_word).unwrap_or(".")
    }

    fn pitches(&self, word: &str, chord: &str) -> Vec<u8> {
        let chord_note = |digit: u8| {
            pitch(chord.split(' ').nth(usize::from(digit - b'0')).expect("a chord has four notes"))
        };
        match *word.as_bytes() {
            [b'.'] => Vec::new(),
            [b'x' | b'o'] => vec![self.instrument.pitch()],
            [b'*'] => chord.split(' ').skip(1).map(pitch).collect(),
            [digit @ b'0'..=b'3'] => vec![chord_note(digit)],
            [digit @ b'0'..=b'3', b'^'] => vec![chord_note(digit) + OCTAVE],
            _ => vec![pitch(word)],
        }
    }
}
