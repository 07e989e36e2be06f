//! What each instrument sounds like. Its one note is worked out here, sample by sample, and the
//! mixer plays that faster or slower for other pitches.

use std::f32::consts::TAU;

use linefall_engine::Rng;

/// Samples a second.
pub const RATE: f32 = 48_000.0;
/// The points in one cycle of the sine table. Looking a sine up is several times quicker.
const SINE_POINTS: usize = 8192;
/// The seconds in which a drum falls most of the way to its pitch.
const FALL: f32 = 0.018;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    /// A short knock, like a marimba's.
    Wood,
    /// A clear tone that rings on.
    Bell,
    /// A soft electric piano.
    Keys,
    /// A bright string that dulls quickly.
    Pluck,
    /// A reedy tone that carries a melody.
    Reed,
    /// A slow swell, for chords.
    Swell,
    Bass,
    /// A drum that falls to its pitch.
    Drum,
    Snare,
    Shaker,
    /// A rush of air.
    Wind,
}

/// One sine wave of an instrument.
struct Overtone {
    /// As a multiple of the note's frequency.
    ratio: f32,
    level: f32,
    /// The seconds in which it fades to about a third.
    decay: f32,
}

const fn overtone(ratio: f32, level: f32, decay: f32) -> Overtone {
    Overtone { ratio, level, decay }
}

/// Hiss between two frequencies.
struct Noise {
    lowest_hertz: f32,
    highest_hertz: f32,
    level: f32,
    decay: f32,
}

/// How to make an instrument's note. Times are in seconds.
struct Recipe {
    /// The note's pitch, as MIDI counts: 60 is middle C.
    pitch: u8,
    /// How long it takes to rise. Anything under 2 ms would click.
    attack: f32,
    length: f32,
    /// How far above its pitch it starts, as a share of its frequency.
    starts_above: f32,
    overtones: &'static [Overtone],
    noise: Option<Noise>,
}

const STRUCK: Recipe = Recipe {
    pitch: 72,
    attack: 0.003,
    length: 1.0,
    starts_above: 0.0,
    overtones: &[],
    noise: None,
};

const WOOD: Recipe = Recipe {
    length: 0.16,
    overtones: &[overtone(1.0, 1.0, 0.03), overtone(4.0, 0.15, 0.01)],
    ..STRUCK
};
const BELL: Recipe = Recipe {
    pitch: 79,
    length: 1.1,
    overtones: &[overtone(1.0, 1.0, 0.26), overtone(2.0, 0.25, 0.14), overtone(5.4, 0.06, 0.04)],
    ..STRUCK
};
// Two waves that are a little out of tune beat slowly, which warms a long note.
const KEYS: Recipe = Recipe {
    pitch: 67,
    attack: 0.006,
    length: 1.7,
    overtones: &[
        overtone(1.0, 1.0, 0.55),
        overtone(1.004, 0.25, 0.7),
        overtone(2.0, 0.3, 0.3),
        overtone(3.0, 0.1, 0.12),
    ],
    ..STRUCK
};
const PLUCK: Recipe = Recipe {
    pitch: 67,
    length: 0.45,
    overtones: &[
        overtone(1.0, 1.0, 0.13),
        overtone(2.0, 0.55, 0.09),
        overtone(3.0, 0.35, 0.06),
        overtone(4.0, 0.22, 0.045),
        overtone(5.0, 0.15, 0.03),
        overtone(7.0, 0.08, 0.02),
    ],
    ..STRUCK
};
const REED: Recipe = Recipe {
    attack: 0.012,
    length: 0.55,
    overtones: &[
        overtone(1.0, 1.0, 0.35),
        overtone(1.007, 0.35, 0.35),
        overtone(2.0, 0.2, 0.25),
        overtone(3.0, 0.35, 0.22),
        overtone(5.0, 0.16, 0.15),
        overtone(7.0, 0.07, 0.1),
    ],
    ..STRUCK
};
const SWELL: Recipe = Recipe {
    pitch: 60,
    attack: 0.45,
    length: 2.6,
    overtones: &[overtone(1.0, 1.0, 2.5), overtone(1.004, 0.45, 2.5), overtone(2.003, 0.25, 1.5)],
    ..STRUCK
};
// A phone's speaker gives nothing of the lowest wave, so low instruments need their overtones.
const BASS: Recipe = Recipe {
    pitch: 43,
    attack: 0.006,
    length: 0.55,
    overtones: &[
        overtone(1.0, 1.0, 0.25),
        overtone(2.0, 0.6, 0.17),
        overtone(3.0, 0.35, 0.11),
        overtone(4.0, 0.2, 0.08),
        overtone(6.0, 0.08, 0.05),
    ],
    ..STRUCK
};
const DRUM: Recipe = Recipe {
    pitch: 36,
    attack: 0.002,
    length: 0.26,
    starts_above: 2.0,
    overtones: &[overtone(1.0, 1.0, 0.07), overtone(2.0, 0.3, 0.035), overtone(4.1, 0.14, 0.02)],
    ..STRUCK
};
const SNARE: Recipe = Recipe {
    pitch: 55,
    attack: 0.002,
    length: 0.2,
    starts_above: 0.5,
    overtones: &[overtone(1.0, 0.6, 0.03)],
    noise: Some(Noise { lowest_hertz: 1000.0, highest_hertz: 4500.0, level: 2.5, decay: 0.045 }),
};
const SHAKER: Recipe = Recipe {
    attack: 0.005,
    length: 0.09,
    noise: Some(Noise { lowest_hertz: 5000.0, highest_hertz: 8000.0, level: 1.0, decay: 0.02 }),
    ..STRUCK
};
const WIND: Recipe = Recipe {
    attack: 0.12,
    length: 0.7,
    noise: Some(Noise { lowest_hertz: 700.0, highest_hertz: 2500.0, level: 1.0, decay: 0.18 }),
    ..STRUCK
};

impl Instrument {
    /// In the order in which they are declared.
    pub const ALL: [Self; 11] = [
        Self::Wood,
        Self::Bell,
        Self::Keys,
        Self::Pluck,
        Self::Reed,
        Self::Swell,
        Self::Bass,
        Self::Drum,
        Self::Snare,
        Self::Shaker,
        Self::Wind,
    ];

    fn recipe(self) -> &'static Recipe {
        match self {
            Self::Wood => &WOOD,
            Self::Bell => &BELL,
            Self::Keys => &KEYS,
            Self::Pluck => &PLUCK,
            Self::Reed => &REED,
            Self::Swell => &SWELL,
            Self::Bass => &BASS,
            Self::Drum => &DRUM,
            Self::Snare => &SNARE,
            Self::Shaker => &SHAKER,
            Self::Wind => &WIND,
        }
    }

    /// The pitch of [`Instrument::samples`].
    pub fn pitch(self) -> u8 {
        self.recipe().pitch
    }

    /// Whether it should have an echo. The beat, and the sounds of every move, stay dry and crisp.
    pub fn rings(self) -> bool {
        matches!(
            self,
            Self::Bell | Self::Keys | Self::Pluck | Self::Reed | Self::Swell | Self::Wind
        )
    }

    /// Its note, which peaks at full scale, and starts and ends at silence.
    pub fn samples(self, sines: &Sines) -> Vec<f32> {
        let recipe = self.recipe();
        let mut samples = vec![0.0; (recipe.length * RATE) as usize];
        for overtone in recipe.overtones {
            add_overtone(&mut samples, recipe, overtone, sines);
        }
        if let Some(noise) = &recipe.noise {
            add_noise(&mut samples, noise);
        }
        let attack = recipe.attack * RATE;
        let release = samples.len() as f32 / 3.0;
        let last = samples.len() - 1;
        let mut peak: f32 = 0.0;
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample *=
                (index as f32 / attack).min(1.0) * ((last - index) as f32 / release).min(1.0);
            peak = peak.max(sample.abs());
        }
        for sample in &mut samples {
            *sample /= peak;
        }
        samples
    }
}

/// One cycle of a sine wave.
pub struct Sines(Vec<f32>);

impl Sines {
    pub fn new() -> Self {
        Self(
            (0..SINE_POINTS).map(|point| (TAU * point as f32 / SINE_POINTS as f32).sin()).collect(),
        )
    }
}

/// What to multiply a level by at each sample, so that it fades to about a third in `seconds`.
fn fade_per_sample(seconds: f32) -> f32 {
    (-1.0 / (seconds * RATE)).exp()
}

fn add_overtone(samples: &mut [f32], recipe: &Recipe, overtone: &Overtone, sines: &Sines) {
    let hertz = overtone.ratio * 440.0 * ((f32::from(recipe.pitch) - 69.0) / 12.0).exp2();
    let points_a_sample = hertz / RATE * SINE_POINTS as f32;
    let fade = fade_per_sample(overtone.decay);
    let fall = fade_per_sample(FALL);
    let mut level = overtone.level;
    let mut above = recipe.starts_above;
    let mut point = 0.0;
    for sample in samples {
        *sample += level * sines.0[point as usize];
        level *= fade;
        above *= fall;
        point += points_a_sample * (1.0 + above);
        if point >= SINE_POINTS as f32 {
            point -= SINE_POINTS as f32;
        }
    }
}

fn add_noise(samples: &mut [f32], noise: &Noise) {
    // A running average keeps what is below its frequency. Two in a row cut off more sharply.
    let share = |hertz: f32| 1.0 - (-TAU * hertz / RATE).exp();
    let high_share = share(noise.highest_hertz);
    let low_share = share(noise.lowest_hertz);
    let fade = fade_per_sample(noise.decay);
    let mut rng = Rng::new(1, 1);
    let mut level = noise.level;
    let mut smoothed = 0.0;
    let mut below_highest = 0.0;
    let mut below_lowest = 0.0;
    for sample in samples {
        let white = rng.below(2001) as f32 / 1000.0 - 1.0;
        smoothed += high_share * (white - smoothed);
        below_highest += high_share * (smoothed - below_highest);
        below_lowest += low_share * (below_highest - below_lowest);
        *sample += level * (below_highest - below_lowest);
        level *= fade;
    }
}
