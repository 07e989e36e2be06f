//! The colours that are the same in every theme, and ways to blend them.

use linefall_app::view::Medal;
use linefall_engine::Rgb;
use ratatui::style::{Color, Style};

pub const NAVY: Rgb = Rgb::new(0x12_14_1F);
pub const AMBER: Rgb = Rgb::new(0xFF_B9_38);
pub const VIOLET: Rgb = Rgb::new(0x8B_7C_F6);
pub const TEAL: Rgb = Rgb::new(0x35_D0_BA);
pub const RED: Rgb = Rgb::new(0xF2_56_6A);
pub const GREY: Rgb = Rgb::new(0x6B_70_85);
pub const WHITE: Rgb = Rgb::new(0xFF_FF_FF);
pub const BLACK: Rgb = Rgb::new(0);

/// A medal's metal, dark enough to be read on white.
pub fn metal(medal: Medal) -> Rgb {
    match medal {
        Medal::Bronze => Rgb::new(0xC8_7B_45),
        Medal::Silver => Rgb::new(0x93_A0_B5),
        Medal::Gold => Rgb::new(0xD9_A4_14),
    }
}

/// The same colour, as ratatui has it.
pub fn colour(Rgb([red, green, blue]): Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

/// Words in this colour.
pub fn ink(rgb: Rgb) -> Style {
    Style::new().fg(colour(rgb))
}

/// The colour that is `share` of the way from `from` to `to`.
pub fn mix(Rgb(from): Rgb, Rgb(to): Rgb, share: f32) -> Rgb {
    Rgb(std::array::from_fn(|channel| {
        let mixed = f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share;
        mixed.round() as u8
    }))
}

/// Black or white, whichever shows better on `ground`.
pub fn contrast(Rgb([red, green, blue]): Rgb) -> Rgb {
    let brightness = 0.3 * f32::from(red) + 0.6 * f32::from(green) + 0.1 * f32::from(blue);
    if brightness > 110.0 { BLACK } else { WHITE }
}
