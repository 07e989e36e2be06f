//! The notes of every effect, and how it vibrates.
//!
//! Effects are written in the pentatonic scale of C, and are moved to the key of the tune. That
//! scale has no semitones, so they agree with each other and with whichever bar is playing. The
//! commoner a sound, the softer and shorter it is.

use linefall_app::Sound;

use super::instruments::Instrument::{
    self, Bass, Bell, Drum, Keys, Pluck, Reed, Swell, Wind, Wood,
};
use super::notes::{Note, pitch};

/// A combo climbs these, and stays on the last.
const LADDER: [&str; 9] = ["G4", "A4", "C5", "D5", "E5", "G5", "A5", "C6", "D6"];

/// Notes of one instrument, one after another.
#[derive(Clone, Copy)]
struct Run {
    instrument: Instrument,
    names: &'static str,
    level: f32,
    /// Seconds before the first note.
    delay: f64,
    /// Seconds between notes.
    gap: f64,
}

/// Notes that sound together.
fn play(instrument: Instrument, names: &'static str, level: f32) -> Run {
    Run { instrument, names, level, delay: 0.0, gap: 0.0 }
}

impl Run {
    fn apart(self, gap: f64) -> Self {
        Self { gap, ..self }
    }

    fn after(self, delay: f64) -> Self {
        Self { delay, ..self }
    }
}

fn runs(sound: Sound) -> Vec<Run> {
    match sound {
        Sound::Move => vec![play(Wood, "G5", 0.07)],
        Sound::Rotate => vec![play(Wood, "D5", 0.1)],
        Sound::Land => vec![play(Drum, "G2", 0.16)],
        Sound::Drop => vec![play(Drum, "C2", 0.3), play(Wood, "C4", 0.09)],
        Sound::Hold => vec![play(Wood, "A4 E4", 0.11).apart(0.05)],
        Sound::Clear(0 | 1) => vec![play(Bell, "C5", 0.13)],
        Sound::Clear(2) => vec![play(Bell, "C5 E5", 0.13).apart(0.06)],
        Sound::Clear(3) => vec![play(Bell, "C5 E5 G5", 0.13).apart(0.055)],
        Sound::Clear(_) => vec![
            play(Bell, "C5 E5 G5 C6 E6", 0.13).apart(0.05),
            play(Bass, "C2 G2", 0.12),
            play(Wind, "C5", 0.1),
        ],
        Sound::Spin => vec![play(Pluck, "A4 D5 A5 D5 A5", 0.14).apart(0.035)],
        Sound::Combo(length) => {
            let rung = usize::from(length.saturating_sub(2)).min(LADDER.len() - 1);
            vec![play(Pluck, LADDER[rung], 0.13 + 0.02 * rung as f32).after(0.12)]
        }
        Sound::BackToBack => vec![play(Reed, "G5 C6", 0.1).apart(0.08).after(0.26)],
        Sound::Perfect => vec![
            play(Swell, "C4 G4 E5", 0.08),
            play(Bell, "C5 D5 E5 G5 A5 C6 G6", 0.13).apart(0.07).after(0.3),
        ],
        Sound::Level => vec![play(Keys, "G4 D5 G5", 0.1).apart(0.11).after(0.2)],
        Sound::Attack => vec![play(Wind, "G5", 0.18)],
        Sound::Incoming => vec![play(Reed, "A3 A3", 0.09).apart(0.13)],
        Sound::Garbage => vec![play(Drum, "E2 A1", 0.22).apart(0.07), play(Bass, "A1", 0.12)],
        Sound::Count => vec![play(Pluck, "G4", 0.18)],
        Sound::Go => vec![play(Pluck, "C5 G5", 0.13), play(Bell, "C6", 0.07)],
        Sound::Won => vec![
            play(Reed, "G4 C5 E5 G5", 0.12).apart(0.12),
            play(Keys, "C4 G4 E5 C6", 0.09).apart(0.02).after(0.52),
        ],
        Sound::Lost => {
            vec![play(Keys, "E5 D5 C5 A4", 0.11).apart(0.19), play(Swell, "A3 E4", 0.06).after(0.4)]
        }
        Sound::Record => vec![
            play(Reed, "G4 G4 C5 E5 G5 C6", 0.13).apart(0.11),
            play(Keys, "C4 G4 E5", 0.12).after(0.55),
            play(Bell, "G5 C6 E6 G6 C7", 0.11).apart(0.09).after(0.75),
        ],
        Sound::Fault => vec![play(Wood, "D4 A3", 0.16).apart(0.08)],
        Sound::Focus => vec![play(Wood, "E5", 0.05)],
        Sound::Select => vec![play(Wood, "G4 C5", 0.11).apart(0.045)],
    }
}

/// The notes of `sound`, in the key that is `semitones` above C.
pub fn notes(sound: Sound, semitones: i8) -> Vec<Note> {
    let mut notes = Vec::new();
    for Run { instrument, names, level, mut delay, gap } in runs(sound) {
        for name in names.split(' ') {
            let pitch = pitch(name).saturating_add_signed(semitones);
            notes.push(Note { instrument, pitch, delay, level });
            delay += gap;
        }
    }
    notes
}

/// Milliseconds of vibration and of rest, by turns. Most sounds have none.
pub fn vibration(sound: Sound) -> &'static [u32] {
    match sound {
        Sound::Drop => &[8],
        Sound::Clear(0..=3) => &[18],
        Sound::Clear(_) | Sound::Spin => &[25, 40, 45],
        Sound::Perfect | Sound::Won => &[30, 50, 30, 50, 90],
        Sound::Record => &[30, 50, 30, 50, 30, 50, 140],
        Sound::Garbage => &[45],
        Sound::Lost => &[160],
        _ => &[],
    }
}
