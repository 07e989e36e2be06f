//! The themes, and what the terminal can show.

use linefall_app::view::{self, Theme, Tone};
use linefall_engine::Rgb;
use ratatui::style::{Color, Style};

use crate::terminal::output::Depth;

pub const INK: Rgb = Rgb::new(0x12_14_1F);
pub const AMBER: Rgb = Rgb::new(0xFF_B9_38);
pub const VIOLET: Rgb = Rgb::new(0x8B_7C_F6);
pub const TEAL: Rgb = Rgb::new(0x35_D0_BA);
pub const RED: Rgb = Rgb::new(0xF2_56_6A);
pub const WHITE: Rgb = Rgb::new(0xFF_FF_FF);
pub const BLACK: Rgb = Rgb::new(0);

/// The colours of one theme, and the limits of the terminal.
#[derive(Clone, Copy)]
pub struct Look {
    /// Whether there is no colour, so that characters must carry all meaning.
    pub mono: bool,
    pub ascii: bool,
    /// Whether slight shades show as such. Of 256 colours, the nearest is often of another hue.
    pub fine: bool,
    /// The page. `None` is the terminal's own background, which may be dark or light.
    pub paper: Option<Rgb>,
    /// Words on a button or a board.
    pub ink: Rgb,
    pub quiet: Rgb,
    pub line: Rgb,
    pub raised: Rgb,
    pub well: Rgb,
    pub accent: Rgb,
    pub good: Rgb,
    pub bad: Rgb,
}

impl Look {
    pub fn new(style: view::Style, depth: Depth) -> Self {
        let [paper, ink, quiet, line, raised, well, accent, good, bad] = match style.theme {
            // Words in these middle tones can be read on black and on white.
            Theme::Auto => {
                [0, 0xE8EAF4, 0x8188A6, 0x565C80, 0x2A2E46, 0x171A29, 0xE39B12, 0x1FAF9B, 0xF2566A]
            }
            Theme::Dark => [
                0x12141F, 0xE8EAF4, 0x939AB8, 0x4A5072, 0x2A2E46, 0x1A1D2E, 0xFFB938, 0x35D0BA,
                0xFF7385,
            ],
            Theme::Light => [
                0xF6F3EC, 0x1D2030, 0x62677D, 0xAAA7A8, 0xE1DDD4, 0xFFFEFB, 0x9A5B00, 0x0B7A6B,
                0xC22840,
            ],
            Theme::Ember => [
                0x1F1510, 0xF7E8D4, 0xB39A82, 0x6B503C, 0x402D20, 0x2A1D15, 0xFFB938, 0x8FD08A,
                0xFF7A66,
            ],
        }
        .map(Rgb::new);
        let paper = (style.theme != Theme::Auto).then_some(paper);
        let (mono, fine, ascii) = (depth == Depth::None, depth == Depth::True, style.ascii);
        Self { mono, ascii, fine, paper, ink, quiet, line, raised, well, accent, good, bad }
    }

    /// Whether squares are spelt with characters, which cannot be cut in half.
    pub fn spelt(&self) -> bool {
        self.mono || self.ascii
    }

    pub fn page(&self) -> Style {
        let (fg, bg) = self.paper.map(|paper| (colour(self.ink), colour(paper))).unzip();
        Style::reset().fg(fg.unwrap_or_default()).bg(bg.unwrap_or_default())
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Quiet => fg(self.quiet),
            Tone::Strong => fg(self.accent).bold(),
            Tone::Good => fg(self.good),
            Tone::Bad => fg(self.bad),
        }
    }

    /// Dark words on a bright colour.
    pub fn lit(&self, ground: Rgb) -> Style {
        let style = fg(INK).bg(colour(ground)).bold();
        if self.mono { style.reversed() } else { style }
    }

    pub fn button(&self, focused: bool) -> Style {
        if focused { self.lit(AMBER) } else { fg(self.ink).bg(colour(self.raised)) }
    }
}

pub fn colour(Rgb([red, green, blue]): Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

pub fn fg(rgb: Rgb) -> Style {
    Style::new().fg(colour(rgb))
}

/// The colour that is `share` of the way from `from` to `to`.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let channel = |i: usize| f32::from(from.0[i]) * (1.0 - share) + f32::from(to.0[i]) * share;
    Rgb(std::array::from_fn(|i| channel(i).round() as u8))
}

/// Black or white, whichever shows better on `ground`.
pub fn contrast(Rgb([red, green, blue]): Rgb) -> Rgb {
    let light = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue);
    if light > 1100 { BLACK } else { WHITE }
}
