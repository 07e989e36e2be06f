//! The colours of each time of day.

use std::f64::consts::PI;

use linefall_engine::Rgb;

use crate::stage::colour::{between, mix};

#[derive(Clone, Copy)]
pub struct Light {
    /// The top of the sky.
    pub zenith: Rgb,
    pub sky: Rgb,
    pub horizon: Rgb,
    /// The sun's colour, and that of whatever it shines on.
    pub sun: Rgb,
    /// The furthest land.
    pub far: Rgb,
    /// The nearest land.
    pub near: Rgb,
    /// How far down the picture the sun is.
    pub sun_y: f64,
    /// How clearly the stars show, from 0 to 1.
    pub stars: f64,
}

impl Light {
    /// The light at `time`, which runs from dawn at 0 to night at 1.
    pub fn at(time: f64) -> Self {
        let place = time.clamp(0.0, 1.0) * (DAY.len() - 1) as f64;
        let from = DAY[place.floor() as usize];
        let to = DAY[place.ceil() as usize];
        // Half way between two times the colours are dull, so that part passes quickly.
        let share = (1.0 - (place.fract() * PI).cos()) / 2.0;
        Self {
            zenith: mix(from.zenith, to.zenith, share),
            sky: mix(from.sky, to.sky, share),
            horizon: mix(from.horizon, to.horizon, share),
            sun: mix(from.sun, to.sun, share),
            far: mix(from.far, to.far, share),
            near: mix(from.near, to.near, share),
            sun_y: between(from.sun_y, to.sun_y, share),
            stars: between(from.stars, to.stars, share),
        }
    }

    /// The colour of land at `depth`, from 0 for the furthest to 1 for the nearest.
    pub fn land(&self, depth: f64) -> Rgb {
        mix(self.far, self.near, depth)
    }

    /// The same land, seen through the mist that lies in the valleys.
    pub fn mist(&self, depth: f64) -> Rgb {
        let haze = mix(self.horizon, self.sky, depth);
        mix(self.land(depth), haze, 0.62 - 0.5 * depth)
    }
}

const DAY: [Light; 7] = [DAWN, MORNING, NOON, AFTERNOON, SUNSET, DUSK, NIGHT];

const DAWN: Light = Light {
    zenith: Rgb::new(0x232A6B),
    sky: Rgb::new(0xA86CB0),
    horizon: Rgb::new(0xFFBE94),
    sun: Rgb::new(0xFFEBC4),
    far: Rgb::new(0x8F6BB0),
    near: Rgb::new(0x141238),
    sun_y: 455.0,
    stars: 0.4,
};

const MORNING: Light = Light {
    zenith: Rgb::new(0x346CD4),
    sky: Rgb::new(0x98C4F4),
    horizon: Rgb::new(0xFFE0C8),
    sun: Rgb::new(0xFFF8E0),
    far: Rgb::new(0x6490D8),
    near: Rgb::new(0x082444),
    sun_y: 290.0,
    stars: 0.0,
};

const NOON: Light = Light {
    zenith: Rgb::new(0x1C7CC4),
    sky: Rgb::new(0x6CC8DC),
    horizon: Rgb::new(0xE8F8DC),
    sun: Rgb::new(0xFFFFF0),
    far: Rgb::new(0x5CB498),
    near: Rgb::new(0x072C34),
    sun_y: 150.0,
    stars: 0.0,
};

const AFTERNOON: Light = Light {
    zenith: Rgb::new(0x2C7C9C),
    sky: Rgb::new(0xE0C49C),
    horizon: Rgb::new(0xFFD080),
    sun: Rgb::new(0xFFF4CC),
    far: Rgb::new(0xDC8458),
    near: Rgb::new(0x381224),
    sun_y: 320.0,
    stars: 0.0,
};

const SUNSET: Light = Light {
    zenith: Rgb::new(0x341C64),
    sky: Rgb::new(0xDC4C74),
    horizon: Rgb::new(0xFFAC54),
    sun: Rgb::new(0xFFE498),
    far: Rgb::new(0xA83C70),
    near: Rgb::new(0x1C0A2C),
    sun_y: 560.0,
    stars: 0.1,
};

const DUSK: Light = Light {
    zenith: Rgb::new(0x0E1040),
    sky: Rgb::new(0x44308C),
    horizon: Rgb::new(0xD474A4),
    sun: Rgb::new(0xFFC8C0),
    far: Rgb::new(0x4C3C8C),
    near: Rgb::new(0x0A0822),
    sun_y: 780.0,
    stars: 0.75,
};

const NIGHT: Light = Light {
    zenith: Rgb::new(0x040820),
    sky: Rgb::new(0x0C224C),
    horizon: Rgb::new(0x246484),
    sun: Rgb::new(0xC4E4FF),
    far: Rgb::new(0x244074),
    near: Rgb::new(0x030716),
    sun_y: 1100.0,
    stars: 1.0,
};
