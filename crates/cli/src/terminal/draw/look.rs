//! The player's theme, and what the terminal can show.

use linefall_app::view::{self, Theme, Tone};
use linefall_engine::Rgb;
use ratatui::style::Style;

use super::colours::{AMBER, NAVY, colour, ink};
use crate::terminal::output::ColourDepth;

/// The colours of one theme.
#[derive(Clone, Copy)]
pub struct Palette {
    /// Behind everything. `None` is the terminal's own background, which may be dark or light.
    pub paper: Option<Rgb>,
    /// Words on a button or a field, and on the paper if there is one.
    pub text: Rgb,
    pub quiet: Rgb,
    /// Rules, walls and outlines.
    pub line: Rgb,
    pub button: Rgb,
    /// Behind a field's squares.
    pub field: Rgb,
    pub accent: Rgb,
    pub good: Rgb,
    pub bad: Rgb,
}

/// Words in these middle tones can be read on black and on white.
const AUTO: Palette = Palette {
    paper: None,
    text: Rgb::new(0xE8EAF4),
    quiet: Rgb::new(0x8188A6),
    line: Rgb::new(0x565C80),
    button: Rgb::new(0x2A2E46),
    field: Rgb::new(0x171A29),
    accent: Rgb::new(0xE39B12),
    good: Rgb::new(0x1FAF9B),
    bad: Rgb::new(0xF2566A),
};

const DARK: Palette = Palette {
    paper: Some(NAVY),
    text: Rgb::new(0xE8EAF4),
    quiet: Rgb::new(0x939AB8),
    line: Rgb::new(0x4A5072),
    button: Rgb::new(0x2A2E46),
    field: Rgb::new(0x1A1D2E),
    accent: Rgb::new(0xFFB938),
    good: Rgb::new(0x35D0BA),
    bad: Rgb::new(0xFF7385),
};

const LIGHT: Palette = Palette {
    paper: Some(Rgb::new(0xF6F3EC)),
    text: Rgb::new(0x1D2030),
    quiet: Rgb::new(0x62677D),
    line: Rgb::new(0xAAA7A8),
    button: Rgb::new(0xE1DDD4),
    field: Rgb::new(0xFFFEFB),
    accent: Rgb::new(0x9A5B00),
    good: Rgb::new(0x0B7A6B),
    bad: Rgb::new(0xC22840),
};

const EMBER: Palette = Palette {
    paper: Some(Rgb::new(0x1F1510)),
    text: Rgb::new(0xF7E8D4),
    quiet: Rgb::new(0xB39A82),
    line: Rgb::new(0x6B503C),
    button: Rgb::new(0x402D20),
    field: Rgb::new(0x2A1D15),
    accent: Rgb::new(0xFFB938),
    good: Rgb::new(0x8FD08A),
    bad: Rgb::new(0xFF7A66),
};

/// How everything in one frame is drawn.
#[derive(Clone, Copy)]
pub struct Look {
    pub palette: Palette,
    /// Whether there is no colour, so that characters must carry all meaning.
    pub no_colour: bool,
    /// Whether slight shades show as such. Of 256 colours, the nearest is often of another hue.
    pub true_colour: bool,
    pub ascii: bool,
    pub reduced_motion: bool,
}

impl Look {
    pub fn new(style: view::Style, depth: ColourDepth) -> Self {
        Self {
            palette: match style.theme {
                Theme::Auto => AUTO,
                Theme::Dark => DARK,
                Theme::Light => LIGHT,
                Theme::Ember => EMBER,
            },
            no_colour: depth == ColourDepth::None,
            true_colour: depth == ColourDepth::True,
            ascii: style.ascii,
            reduced_motion: style.reduced_motion,
        }
    }

    /// Whether squares are spelt with characters, and not painted with coloured half blocks.
    pub fn spells_squares(&self) -> bool {
        self.no_colour || self.ascii
    }

    /// Plain words on the paper. It replaces whatever style a cell had.
    pub fn paper(&self) -> Style {
        match self.palette.paper {
            Some(paper) => Style::reset().fg(colour(self.palette.text)).bg(colour(paper)),
            None => Style::reset(),
        }
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Quiet => self.quiet(),
            Tone::Strong => ink(self.palette.accent).bold(),
            Tone::Good => ink(self.palette.good),
            Tone::Bad => ink(self.palette.bad),
        }
    }

    pub fn quiet(&self) -> Style {
        ink(self.palette.quiet)
    }

    pub fn line(&self) -> Style {
        ink(self.palette.line)
    }

    pub fn accent(&self) -> Style {
        ink(self.palette.accent)
    }

    /// Dark words on a bright colour.
    pub fn lit(&self, ground: Rgb) -> Style {
        let style = ink(NAVY).bg(colour(ground)).bold();
        if self.no_colour { style.reversed() } else { style }
    }

    pub fn button(&self, focused: bool) -> Style {
        if focused {
            self.lit(AMBER)
        } else {
            ink(self.palette.text).bg(colour(self.palette.button))
        }
    }
}
