//! Every effect and every layer of every tune, mixed here without echo or limit. The browser
//! tests listen to the real mixer.

use std::sync::LazyLock;

use linefall_app::Sound;
use linefall_app::view::{Music, Tune};

use super::instruments::{Instrument, RATE, Sines};
use super::notes::{Note, pitch};
use super::score::{STEPS_A_BAR, Score};
use super::{effects, tunes};

const TUNES: [Tune; 3] = [Tune::Daybreak, Tune::Rapids, Tune::Nightfall];
const MAJOR_SCALE: [i16; 7] = [0, 2, 4, 5, 7, 9, 11];
const PENTATONIC_SCALE: [i16; 5] = [0, 2, 4, 7, 9];

/// From the least reward to the greatest.
const REWARDS: [Sound; 6] = [
    Sound::Clear(1),
    Sound::Clear(2),
    Sound::Clear(3),
    Sound::Clear(4),
    Sound::Perfect,
    Sound::Record,
];
const OTHER_SOUNDS: [Sound; 20] = [
    Sound::Move,
    Sound::Rotate,
    Sound::Land,
    Sound::Drop,
    Sound::Hold,
    Sound::Spin,
    Sound::Combo(2),
    Sound::Combo(255),
    Sound::BackToBack,
    Sound::Level,
    Sound::Attack,
    Sound::Incoming,
    Sound::Garbage,
    Sound::Count,
    Sound::Go,
    Sound::Won,
    Sound::Lost,
    Sound::Fault,
    Sound::Focus,
    Sound::Select,
];

static SAMPLES: LazyLock<[Vec<f32>; 11]> = LazyLock::new(|| {
    let sines = Sines::new();
    Instrument::ALL.map(|instrument| instrument.samples(&sines))
});

/// Mixes at a quarter of the rate, which is quicker and close enough for levels.
fn mix(notes: &[Note]) -> Vec<f32> {
    let mut wave = Vec::new();
    for note in notes {
        let samples = &SAMPLES[note.instrument as usize];
        let start = (note.delay * f64::from(RATE) / 4.0) as usize;
        let stride = 4.0 * note.speed();
        let length = ((samples.len() - 1) as f32 / stride) as usize;
        wave.resize(wave.len().max(start + length), 0.0);
        for index in 0..length {
            wave[start + index] += note.level * samples[(index as f32 * stride) as usize];
        }
    }
    wave
}

fn peak(wave: &[f32]) -> f32 {
    wave.iter().map(|sample| sample.abs()).fold(0.0, f32::max)
}

fn energy(wave: &[f32]) -> f32 {
    wave.iter().map(|sample| sample * sample).sum()
}

fn first_bars(score: &Score, bars: usize, music: Music) -> Vec<Note> {
    let mut notes = Vec::new();
    for step in 0..bars * STEPS_A_BAR {
        for note in score.notes(step, music) {
            notes.push(Note { delay: note.delay + step as f64 * score.seconds_a_step(), ..note });
        }
    }
    notes
}

fn is_in(scale: &[i16], key: i8, note: &Note) -> bool {
    scale.contains(&(i16::from(note.pitch) - i16::from(key)).rem_euclid(12))
}

#[test]
fn notes_have_their_midi_numbers() {
    assert_eq!(["C4", "A4", "F#5", "Bb1", "B3"].map(pitch), [60, 69, 78, 34, 59]);
}

#[test]
fn each_instrument_starts_and_ends_in_silence() {
    for (index, instrument) in Instrument::ALL.into_iter().enumerate() {
        let samples = &SAMPLES[index];
        assert_eq!(instrument as usize, index);
        assert_eq!([samples[0], peak(samples), samples[samples.len() - 1]], [0.0, 1.0, 0.0]);
    }
}

#[test]
fn each_tune_fills_its_bars_keeps_to_its_key_and_leaves_room_for_effects() {
    for tune in TUNES {
        let score = tunes::score(tune);
        for part in score.parts {
            assert!(score.chords.len().is_multiple_of(part.bars.len()), "{tune:?}");
            for bar in part.bars {
                assert!(STEPS_A_BAR.is_multiple_of(bar.split_whitespace().count()), "{bar}");
            }
        }
        let notes = first_bars(score, score.chords.len(), Music { tune, layers: 3, danger: true });
        for note in notes.iter().filter(|note| note.instrument.rings()) {
            assert!(is_in(&MAJOR_SCALE, score.key, note), "{tune:?}: {note:?}");
        }
        let peak = peak(&mix(&notes));
        assert!((0.2..0.6).contains(&peak), "{tune:?} peaks at {peak}");
    }
}

#[test]
fn each_layer_and_danger_add_to_what_was_playing() {
    for tune in TUNES {
        let mut before: Vec<Note> = Vec::new();
        for (layers, danger) in [(0, false), (1, false), (2, false), (3, false), (3, true)] {
            let notes = first_bars(tunes::score(tune), 2, Music { tune, layers, danger });
            assert!(notes.len() >= before.len() + 8, "{tune:?} with {layers} layers");
            assert!(before.iter().all(|note| notes.contains(note)));
            before = notes;
        }
    }
}

#[test]
fn each_effect_is_audible_short_and_in_the_key_of_each_tune() {
    for key in TUNES.map(|tune| tunes::score(tune).key) {
        for sound in REWARDS.into_iter().chain(OTHER_SOUNDS) {
            let notes = effects::notes(sound, key);
            assert!(notes.iter().all(|note| is_in(&PENTATONIC_SCALE, key, note)), "{sound:?}");
            let wave = mix(&notes);
            assert!((0.04..0.6).contains(&peak(&wave)), "{sound:?} peaks at {}", peak(&wave));
            assert!(wave.len() < 4 * RATE as usize / 4, "{sound:?} lasts too long");
        }
    }
}

#[test]
fn a_greater_reward_has_a_greater_sound() {
    let energy_of = |sound| energy(&mix(&effects::notes(sound, 0)));
    for sounds in [&REWARDS[..], &[Sound::Combo(2), Sound::Combo(6), Sound::Combo(10)]] {
        let energies: Vec<f32> = sounds.iter().copied().map(energy_of).collect();
        assert!(energies.is_sorted_by(|less, more| less < more), "{energies:?}");
    }
}
