//! A snowy peak under a violet sky. It is dusk, so that white tiles stand out.

use linefall_engine::Rgb;

use super::look::mix;

const ZENITH: Rgb = Rgb::new(0x24_17_52);
const HORIZON: Rgb = Rgb::new(0x8A_55_B8);
const SNOW: [Rgb; 2] = [Rgb::new(0xB4_A8_E6), Rgb::new(0x7F_74_C2)];
const ROCK: [Rgb; 2] = [Rgb::new(0x4E_40_8C), Rgb::new(0x38_2D_6E)];
const FOOTHILLS: Rgb = Rgb::new(0x23_1B_4C);

/// The colour of dot (`x`, `y`), from the bottom left of a picture of `size` dots.
pub fn scenery(x: i32, y: i32, size: (i32, i32)) -> Rgb {
    let (across, up) = ((x as f32 + 0.5) / size.0 as f32, (y as f32 + 0.5) / size.1 as f32);
    let zigzag = |phase: f32| (phase.rem_euclid(1.0) - 0.5).abs() * 2.0;
    let peak = 0.62 - (across - 0.58).abs() * 0.72;
    let shoulder = 0.42 - (across - 0.14).abs() * 0.6;
    if up < 0.07 + 0.07 * zigzag(across * 1.6 + 0.2) {
        FOOTHILLS
    } else if up < peak.max(shoulder) {
        let shaded = usize::from(across > 0.53 + 0.09 * zigzag(up * 5.0 + 0.45));
        if up > 0.34 + 0.08 * zigzag(across * 4.0) { SNOW[shaded] } else { ROCK[shaded] }
    } else {
        // Both dots of a character share a colour, which takes fewer bytes to send.
        let band = (y / 2 * 2) as f32 / size.1 as f32;
        mix(HORIZON, ZENITH, ((band - 0.3) / 0.7).clamp(0.0, 1.0))
    }
}
