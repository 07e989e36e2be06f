//! Mixing colours.

use linefall_engine::Rgb;

pub const WHITE: Rgb = Rgb::new(0xFFFFFF);
pub const BLACK: Rgb = Rgb::new(0x000000);
/// The colour of light, and of whatever asks for attention.
pub const GOLD: Rgb = Rgb::new(0xFFD06B);

/// The number that is `share` of the way from `from` to `to`.
pub fn between(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// The colour that is `share` of the way from `from` to `to`.
pub fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    let channel = |index: usize| {
        between(f64::from(from.0[index]), f64::from(to.0[index]), share).round() as u8
    };
    Rgb([channel(0), channel(1), channel(2)])
}

pub fn lighter(colour: Rgb, share: f64) -> Rgb {
    mix(colour, WHITE, share)
}

pub fn darker(colour: Rgb, share: f64) -> Rgb {
    mix(colour, BLACK, share)
}
