//! Smooth's backdrop: a snowy peak under a violet sky. It is dusk, so that white tiles stand out.

use linefall_engine::Rgb;

use super::colours::mix;
use super::landscape::zigzag;

const ZENITH: Rgb = Rgb::new(0x24_17_52);
const HORIZON: Rgb = Rgb::new(0x8A_55_B8);
const LIT_SNOW: Rgb = Rgb::new(0xB4_A8_E6);
const SHADED_SNOW: Rgb = Rgb::new(0x7F_74_C2);
const LIT_ROCK: Rgb = Rgb::new(0x4E_40_8C);
const SHADED_ROCK: Rgb = Rgb::new(0x38_2D_6E);
const FOOTHILLS: Rgb = Rgb::new(0x23_1B_4C);

/// The colour of dot (`x`, `y`), from the bottom left of a picture of `width` by `height` dots.
pub fn scenery(x: i32, y: i32, width: i32, height: i32) -> Rgb {
    let across = (x as f32 + 0.5) / width as f32;
    let up = (y as f32 + 0.5) / height as f32;
    let foothills = 0.07 + 0.07 * zigzag(across * 1.6 + 0.2);
    let peak = 0.62 - (across - 0.58).abs() * 0.72;
    let shoulder = 0.42 - (across - 0.14).abs() * 0.6;
    if up < foothills {
        return FOOTHILLS;
    }
    if up < peak.max(shoulder) {
        let snowy = up > 0.34 + 0.08 * zigzag(across * 4.0);
        let shaded = across > 0.53 + 0.09 * zigzag(up * 5.0 + 0.45);
        return match (snowy, shaded) {
            (true, false) => LIT_SNOW,
            (true, true) => SHADED_SNOW,
            (false, false) => LIT_ROCK,
            (false, true) => SHADED_ROCK,
        };
    }
    // Both dots of a character share a colour, which takes fewer bytes to send.
    let band = (y / 2 * 2) as f32 / height as f32;
    mix(HORIZON, ZENITH, ((band - 0.3) / 0.7).clamp(0.0, 1.0))
}
