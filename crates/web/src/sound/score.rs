//! The notes of every effect, and of the music.
//!
//! All is in C major. The effects keep to its pentatonic scale, which has no semitones, so they
//! agree with each other and with whichever bar is playing. The commoner a sound, the softer.

use linefall_app::Cue;

use super::voice::Note;
use super::voice::Voice::{self, Bell, Drum, Swell, Wood};

/// In seconds.
pub const BEAT: f64 = 60.0 / 72.0;
pub const BAR: f64 = 4.0 * BEAT;

// The notes of the octave from middle C, and the step to the same note an octave away.
const C: u8 = 60;
const D: u8 = 62;
const E: u8 = 64;
const F: u8 = 65;
const G: u8 = 67;
const A: u8 = 69;
const B: u8 = 71;
const UP: u8 = 12;
const DOWN: u8 = 12;

/// A combo climbs these, and stays on the last.
const LADDER: [u8; 9] = [G, A, C + UP, D + UP, E + UP, G + UP, A + UP, C + 2 * UP, D + 2 * UP];

/// Notes of one voice, `step` seconds apart, each of this `length` and `level`.
fn run(voice: Voice, pitches: &[u8], step: f64, length: f64, level: f32) -> Vec<Note> {
    let note =
        |(place, &pitch)| Note { voice, pitch, start: f64::from(place) * step, length, level };
    (0_u8..).zip(pitches).map(note).collect()
}

fn one(voice: Voice, pitch: u8, length: f64, level: f32) -> Vec<Note> {
    run(voice, &[pitch], 0.0, length, level)
}

fn after(delay: f64, mut notes: Vec<Note>) -> Vec<Note> {
    notes.iter_mut().for_each(|note| note.start += delay);
    notes
}

pub fn effect(cue: Cue) -> Vec<Note> {
    match cue {
        Cue::Move => one(Wood, G, 0.05, 0.09),
        Cue::Turn => one(Wood, D + UP, 0.08, 0.1),
        Cue::Land => one(Drum, C - DOWN, 0.12, 0.17),
        Cue::Drop => [one(Drum, G - 2 * DOWN, 0.2, 0.3), one(Wood, C, 0.07, 0.1)].concat(),
        Cue::Hold => run(Wood, &[A, E], 0.05, 0.11, 0.11),
        Cue::Clear(0 | 1) => one(Bell, C + UP, 0.5, 0.2),
        Cue::Clear(2) => run(Bell, &[C + UP, E + UP], 0.06, 0.55, 0.18),
        Cue::Clear(3) => run(Bell, &[C + UP, E + UP, G + UP], 0.055, 0.65, 0.17),
        Cue::Clear(_) => [
            run(Bell, &[C + UP, E + UP, G + UP, C + 2 * UP], 0.05, 0.95, 0.15),
            run(Bell, &[C - DOWN, G - DOWN], 0.02, 1.1, 0.11),
        ]
        .concat(),
        Cue::Spin => run(Bell, &[A, D + UP, A + UP, D + UP, A + UP], 0.032, 0.22, 0.1),
        Cue::Combo(length) => {
            let rung = usize::from(length.saturating_sub(1)).min(LADDER.len() - 1);
            after(0.12, one(Bell, LADDER[rung], 0.35, 0.13))
        }
        Cue::Perfect => [
            run(Swell, &[C, G, E + UP], 0.0, 1.6, 0.05),
            after(0.22, run(Bell, &LADDER[2..8], 0.07, 0.9, 0.1)),
        ]
        .concat(),
        Cue::Level => after(0.2, run(Bell, &[G, D + UP, G + UP], 0.11, 0.7, 0.13)),
        Cue::Garbage => run(Drum, &[E - 2 * DOWN, A - 2 * DOWN], 0.07, 0.24, 0.24),
        Cue::Count => one(Wood, G, 0.28, 0.2),
        Cue::Go => run(Bell, &[C + UP, G + UP], 0.0, 0.6, 0.13),
        Cue::Won => [
            run(Bell, &[G, C + UP, E + UP, G + UP], 0.12, 0.6, 0.15),
            after(0.55, run(Bell, &[C, G, E + UP, C + 2 * UP], 0.02, 1.8, 0.1)),
        ]
        .concat(),
        Cue::Lost => [
            run(Bell, &[E + UP, D + UP, C + UP, A], 0.19, 0.9, 0.13),
            after(0.5, run(Swell, &[A - DOWN, E], 0.0, 1.7, 0.06)),
        ]
        .concat(),
        Cue::Fault => run(Wood, &[D, A - DOWN], 0.08, 0.16, 0.16),
        Cue::Focus => one(Wood, E + UP, 0.05, 0.05),
        Cue::Select => run(Wood, &[G, C + UP], 0.045, 0.14, 0.12),
    }
}

/// Each chord lasts two bars: its bass, then three notes above.
const CHORDS: [[u8; 4]; 8] = [
    [A - 2 * DOWN, G - DOWN, C, E],
    [F - 2 * DOWN, A - DOWN, C, E],
    [C - DOWN, G - DOWN, D, E],
    [G - 2 * DOWN, G - DOWN, B - DOWN, D],
    [A - 2 * DOWN, A - DOWN, C, G],
    [D - DOWN, A - DOWN, C, F],
    [F - 2 * DOWN, A - DOWN, C, G],
    [G - 2 * DOWN, G - DOWN, C, D],
];

/// A rest.
const R: u8 = 0;

/// A bar to a line, in half beats. Seven bars against the chords' sixteen, so that the same
/// notes come over the same chord only every six minutes.
const TUNE: [[u8; 8]; 7] = [
    [R, R, E + UP, R, R, D + UP, R, R],
    [A, R, R, R, R, R, G, R],
    [R, R, R, A, C + UP, R, D + UP, R],
    [R, R, R, R, R, R, R, R],
    [G + UP, R, R, E + UP, R, R, D + UP, R],
    [R, R, A, R, R, R, R, R],
    [R, R, R, R, E, R, G, R],
];

/// The notes of the loop's bar `number`, counting from 0 for ever.
pub fn bar(number: usize) -> Vec<Note> {
    let mut notes = run(Bell, &TUNE[number % TUNE.len()], BEAT / 2.0, 2.4, 0.05);
    notes.retain(|note| note.pitch != R);
    if number.is_multiple_of(2) {
        notes.extend(run(Swell, &CHORDS[number / 2 % CHORDS.len()], 0.15, 2.6 * BAR, 0.028));
    }
    notes
}
