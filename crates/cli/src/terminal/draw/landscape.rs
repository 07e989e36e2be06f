//! A hint of the landscape, for room that nothing else needs: two ridges, and the sun or the moon.

use linefall_engine::Rgb;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::area::Cut;
use super::canvas::{Canvas, Dot, Patch};
use super::colours::{NAVY, WHITE, mix};
use super::look::Look;

/// The light from dawn, through noon and sunset, to night.
const LIGHT: [Rgb; 7] = [
    Rgb::new(0xE0_8A_9B),
    Rgb::new(0x9C_93_E8),
    Rgb::new(0x5F_B4_D9),
    Rgb::new(0x58_C4_9A),
    Rgb::new(0xF0_9A_4B),
    Rgb::new(0xC2_5C_A8),
    Rgb::new(0x5A_62_C9),
];
/// The journey is shown in this many steps, so that the terminal is seldom sent a new picture.
const STEPS: f32 = 12.0;
const MOST_ROWS: u16 = 7;

/// A wave that falls from 1 to 0 and climbs back, once for each whole number.
pub fn zigzag(phase: f32) -> f32 {
    (phase.rem_euclid(1.0) - 0.5).abs() * 2.0
}

fn stepped(journey: f32) -> f32 {
    (journey.clamp(0.0, 1.0) * STEPS).round() / STEPS
}

/// The colour of the light, from 0 at dawn to 1 at night.
pub fn light(journey: f32) -> Rgb {
    let place = stepped(journey) * (LIGHT.len() - 1) as f32;
    let before = (place as usize).min(LIGHT.len() - 2);
    mix(LIGHT[before], LIGHT[before + 1], place - before as f32)
}

/// Draws at the foot of `area`, if that has room. The land sinks toward both ends.
pub fn draw(buffer: &mut Buffer, area: Rect, journey: f32, look: &Look) {
    if look.spells_squares() || area.height < 3 || area.width < 12 {
        return;
    }
    let area = area.below(area.height.saturating_sub(MOST_ROWS));
    let mut canvas = Canvas::new(look, area.as_size(), 1);
    let Patch { width, height, .. } = canvas.whole();
    let light = light(journey);
    let ground = look.palette.paper.unwrap_or(NAVY);

    if height >= 8 {
        let left = (width as f32 * (0.12 + 0.74 * stepped(journey))) as i32;
        canvas.write(left, height - 1, "●", mix(light, WHITE, 0.4));
    }
    let far = Dot::solid(mix(ground, light, 0.42));
    let near = Dot::solid(mix(ground, light, 0.22));
    for left in 0..width {
        // The land moves past as the journey goes on. Its shape keeps to the ridges' height.
        let along = (i32::from(area.x) + left) as f32 / height as f32 + 6.0 * stepped(journey);
        let from_end = left.min(width - 1 - left) + 1;
        let most = (from_end as f32 * 0.8).min(height as f32);
        let peaks = 0.15 + 0.5 * zigzag(along / 2.3) + 0.3 * zigzag(along / 5.9 + 0.3);
        let hills = 0.28 + 0.16 * (along * 1.7).sin();
        for (share, dot) in [(peaks, far), (hills, near)] {
            let height = (share * height as f32).min(most).round() as i32;
            canvas.fill(Patch { left, bottom: 0, width: 1, height }, dot);
        }
    }
    canvas.show(buffer, area);
}
