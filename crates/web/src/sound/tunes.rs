//! The three tunes. [`Part::bars`] explains how they are written.

use linefall_app::view::Tune;

use super::instruments::Instrument::{
    self, Bass, Bell, Drum, Keys, Pluck, Reed, Shaker, Snare, Swell, Wind, Wood,
};
use super::score::Layer::{self, Always, Danger, Progress};
use super::score::{Part, Score};

pub fn score(tune: Tune) -> &'static Score {
    match tune {
        Tune::Daybreak => &DAYBREAK,
        Tune::Rapids => &RAPIDS,
        Tune::Nightfall => &NIGHTFALL,
    }
}

const fn part(layer: Layer, instrument: Instrument, level: f32, bars: &'static [&str]) -> Part {
    Part { layer, instrument, level, octaves_up: 0, bars }
}

impl Part {
    const fn up(self, octaves_up: u8) -> Self {
        Self { octaves_up, ..self }
    }
}

/// A walk in D major. The melody rests for eight bars of every 24, so that a long game can bear it.
#[rustfmt::skip]
const DAYBREAK: Score = Score {
    beats_a_minute: 108.0,
    key: 2,
    swing: 0.0,
    chords: &[
        "D2 A3 D4 F#4", "C#2 A3 C#4 E4", "B1 B3 D4 F#4", "G2 B3 D4 G4",
        "D2 A3 D4 F#4", "F#2 A3 C#4 F#4", "G2 B3 D4 G4", "A2 A3 C#4 E4",
        "B1 B3 D4 F#4", "G2 B3 D4 G4", "D2 A3 D4 F#4", "A2 A3 C#4 E4",
        "E2 B3 E4 G4", "G2 B3 D4 G4", "A2 A3 D4 E4", "D2 A3 D4 F#4",
        "G2 B3 D4 F#4", "F#2 A3 D4 E4", "G2 B3 D4 F#4", "B1 A3 D4 F#4",
        "E2 B3 D4 G4", "F#2 A3 D4 F#4", "G2 B3 D4 G4", "A2 A3 C#4 E4",
    ],
    parts: &[
        part(Always, Keys, 0.085, DAYBREAK_MELODY),
        part(Always, Swell, 0.022, &["*"]),
        part(Always, Bass, 0.1, &["0 . . 0 . . 0^ .", "0 . . 0 . 0 0^ ."]),
        part(Always, Drum, 0.13, &["x . . . x . . .", "x . . . x . . o"]),
        part(Always, Shaker, 0.03, &[". x . x . x . x"]),
        part(Progress(1), Snare, 0.095, &[". x . x", ". x . x", ". x . x", ". . x . . . x o"]),
        part(Progress(1), Pluck, 0.035, &[". * . . . * . ."]),
        part(Progress(2), Pluck, 0.055, &["1 . 2 3 . 2 1^ . 1 . 2 3 . 2 3 ."]).up(1),
        part(Progress(2), Shaker, 0.035, &[". o . x . o . x . o . x . o . x"]),
        part(Progress(3), Bell, 0.055, DAYBREAK_MELODY).up(1),
        part(Progress(3), Drum, 0.15, &[". x . x"]),
        part(Danger, Drum, 0.09, &[". . A2 G2 . . A2 G2 . . A2 G2 . B2 A2 G2"]),
        part(Danger, Wood, 0.04, &["A5 B5 A5 B5 A5 B5 A5 B5"]),
    ],
};

#[rustfmt::skip]
const DAYBREAK_MELODY: &[&str] = &[
    "F#4 .  A4  D5  .   E5  F#5 .", "E5  .   .   A4 .  .  C#5 .",
    "D5  .  B4  D5  .   E5  F#5 .", "B4  .   .   .  .  .  A4  G4",
    "F#4 .  A4  D5  .   E5  F#5 .", "A5  .   .   F#5 . E5 C#5 .",
    "D5  .  B4  G5  .   F#5 D5  .", "E5  .   .   .  .  .  .   .",
    "F#5 .  .   B5  .   A5  F#5 .", "G5  .   F#5 D5 .  .  B4  .",
    "A4  .  D5  A5  .   F#5 D5  .", "E5  .   F#5 E5 .  .  C#5 .",
    "B4  .  E5  G5  .   F#5 E5  .", "D5  .   B4  D5 .  G5 .   F#5",
    "E5  .  .   A4  .   D5  E5  .", "D5  .   .   .  .  .  .   .",
    ".", ". . A4 D5", "B4 . . .", ".", ".", ". . F#5 A5", "D5 . . .", ". . . E4",
];

/// A chase in A minor, with a bass that never stops and a melody that pushes ahead of the beat.
#[rustfmt::skip]
const RAPIDS: Score = Score {
    beats_a_minute: 148.0,
    key: 0,
    swing: 0.0,
    chords: &[
        "A2 A3 C4 E4", "A2 A3 C4 E4", "F2 A3 C4 F4", "G2 B3 D4 G4",
        "A2 A3 C4 E4", "C3 G3 C4 E4", "F2 A3 C4 F4", "E2 G3 B3 E4",
        "D2 A3 D4 F4", "F2 A3 C4 F4", "A2 A3 C4 E4", "G2 B3 D4 G4",
        "D2 A3 D4 F4", "F2 A3 C4 F4", "G2 B3 D4 G4", "E2 G3 B3 E4",
        "A2 A3 C4 E4", "A2 G3 B3 D4", "A2 A3 C4 E4", "A2 A3 D4 F4",
        "F2 A3 C4 E4", "F2 A3 C4 F4", "G2 B3 D4 G4", "G2 B3 D4 E4",
    ],
    parts: &[
        part(Always, Reed, 0.07, RAPIDS_MELODY),
        part(Always, Bass, 0.075, &["0 0^ 0 0^ 0 0^ 0 0^"]),
        part(Always, Drum, 0.14, &["x x x x"]),
        part(Always, Pluck, 0.028, &["* . . * . . * ."]),
        part(Always, Shaker, 0.035, &[". x . x . x . x"]),
        part(Progress(1), Snare, 0.115, &[
            ". x . x", ". x . x", ". x . x", ". . . . x . . . . . o . x . o x",
        ]),
        part(Progress(1), Swell, 0.025, &["*"]).up(1),
        part(Progress(2), Pluck, 0.045, &["1 2 3 1^ 3 2 1 2 3 1^ 3 2 1 2 3 2"]).up(1),
        part(Progress(3), Bell, 0.055, RAPIDS_MELODY).up(1),
        part(Progress(3), Shaker, 0.04, &["o o . x o o . x o o . x o o . x"]),
        part(Progress(3), Wind, 0.07, &[".", ".", ".", ". . . x"]),
        part(Danger, Drum, 0.09, &[". . A2 A2 . . G2 G2 . . A2 A2 . C3 A2 G2"]),
        part(Danger, Reed, 0.03, &["E6 . D6 . E6 . D6 ."]),
    ],
};

#[rustfmt::skip]
const RAPIDS_MELODY: &[&str] = &[
    "A4 .  A4 E5 .  D5 E5 .",  ".  G5 .  E5 .  D5 C5 D5",
    ".  C5 .  A4 .  .  C5 D5", ".  .  B4 .  G4 .  .  .",
    "A4 .  A4 E5 .  D5 E5 .",  ".  G5 .  E5 .  G5 A5 C6",
    ".  A5 .  F5 .  .  A5 G5", ".  .  E5 .  .  .  .  .",
    "F5 .  .  A5 .  .  D5 .",  "F5 .  E5 F5 .  A5 .  .",
    "E5 .  .  A5 .  .  C5 .",  "D5 .  C5 D5 .  G5 .  .",
    "F5 .  .  A5 .  .  D6 .",  "C6 .  A5 C6 .  A5 .  G5",
    ".  .  D5 G5 .  A5 B5 .",  "B5 .  G5 E5 .  D5 B4 .",
    "A4 . . .", ".", ". . . . . E5 G5 A5", ".", ".", ". . . . . C5 E5 F5", "G5 . . .", ".",
];

/// A lullaby in B flat, with a lazy swing, over chords that step slowly down.
#[rustfmt::skip]
const NIGHTFALL: Score = Score {
    beats_a_minute: 72.0,
    key: -2,
    swing: 0.55,
    chords: &[
        "Eb2 G3 Bb3 D4", "D2 F3 A3 C4", "C2 G3 Bb3 Eb4", "Bb1 F3 A3 D4",
        "Eb2 G3 Bb3 D4", "D2 F3 A3 C4", "G2 F3 Bb3 D4", "F2 F3 Bb3 C4",
        "G2 F3 Bb3 D4", "Eb2 G3 Bb3 D4", "Bb1 F3 Bb3 D4", "F2 F3 A3 C4",
        "C2 G3 Bb3 Eb4", "D2 F3 Bb3 D4", "F2 G3 Bb3 Eb4", "Bb1 F3 C4 D4",
    ],
    parts: &[
        part(Always, Bell, 0.065, NIGHTFALL_MELODY),
        part(Always, Keys, 0.035, &["* . . * . . . .", "* . . . . * . ."]),
        part(Always, Bass, 0.1, &["0 . . . . 0 . .", "0 . . 0 . . 0^ ."]),
        part(Always, Drum, 0.1, &["x . . . o . . .", "x . . o x . . ."]),
        part(Progress(1), Shaker, 0.04, &["x o x o x o x o"]),
        part(Progress(1), Wood, 0.07, &[". F5 . F5"]),
        part(Progress(2), Swell, 0.025, &["* *"]).up(1),
        part(Progress(3), Pluck, 0.045, &[". 1 2 3 1^ 3 2 3"]).up(1),
        part(Progress(3), Wind, 0.035, &[".", ". . . x"]),
        part(Danger, Drum, 0.11, &["G2 F2 . . G2 F2 . . G2 F2 . . G2 F2 . ."]),
        part(Danger, Wood, 0.035, &["C6 D6 C6 D6 C6 D6 C6 D6"]),
    ],
};

#[rustfmt::skip]
const NIGHTFALL_MELODY: &[&str] = &[
    ".  .  G5  Bb5 D5 .  .   .",  ".  .  F5 A5 C5  .  .  .",
    ".  .  Eb5 G5  Bb4 . C5  .",  "D5 .  .  .  .   .  .  .",
    ".  .  G5  Bb5 D6 .  .   C6", "A5 .  .  F5 .   .  D5 .",
    "F5 .  G5  D5  .  .  Bb4 .",  "C5 .  .  .  .   .  .  .",
    ".  D5 G5  A5  Bb5 . .   .",  ".  G5 F5 G5 Bb4 .  .  .",
    ".  D5 F5  G5  F5 .  D5  .",  "C5 .  .  A4 .   .  .  .",
    ".  .  G5  Bb5 Eb5 . .   .",  ".  .  F5 Bb5 D5 .  .  .",
    "C5 .  .   Eb5 .  D5 C5  .",  "Bb4 . .  .  .   .  .  .",
];
