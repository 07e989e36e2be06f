//! Sending a frame to the terminal in few bytes.
//!
//! ratatui finds the cells that changed. Its own back end would then write both colours at every
//! change of either, and a reset after every frame, even an empty one. Here the cells are sorted
//! by colour, so that each is named once, and an unchanged frame writes nothing.

use std::io::{self, Write};

use crossterm::style::{self, Attribute, SetAttribute, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{cursor, queue};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

const ATTRIBUTES: [(Modifier, Attribute, Attribute); 3] = [
    (Modifier::BOLD, Attribute::Bold, Attribute::NormalIntensity),
    (Modifier::REVERSED, Attribute::Reverse, Attribute::NoReverse),
    (Modifier::UNDERLINED, Attribute::Underlined, Attribute::NoUnderline),
];

/// A frame of more cells than this could be shown half drawn, unless the terminal is told to wait.
const LARGE: usize = 100;

/// How many colours the terminal has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    None,
    Indexed,
    True,
}

/// A colour as it is sent. `None` is the terminal's own.
type Paint = Option<[u8; 3]>;

impl Depth {
    pub fn from_environment() -> Self {
        match style::available_color_count() {
            _ if style::Colored::ansi_color_disabled() => Self::None,
            u16::MAX => Self::True,
            _ => Self::Indexed,
        }
    }

    fn paint(self, colour: Color) -> Paint {
        match colour {
            Color::Rgb(red, green, blue) if self != Self::None => Some([red, green, blue]),
            _ => None,
        }
    }

    fn colour(self, paint: Paint) -> style::Color {
        match paint {
            None => style::Color::Reset,
            Some([r, g, b]) if self == Self::True => style::Color::Rgb { r, g, b },
            Some([r, g, b]) => {
                style::Color::AnsiValue(anstyle_lossy::rgb_to_xterm((r, g, b).into()).0)
            }
        }
    }
}

/// What the terminal is showing, and what it will write with next.
pub struct Output {
    depth: Depth,
    shown: Buffer,
    fg: Paint,
    bg: Paint,
    modifier: Modifier,
}

impl Output {
    pub fn new(depth: Depth) -> Self {
        Self { depth, shown: Buffer::default(), fg: None, bg: None, modifier: Modifier::empty() }
    }

    /// Makes the next frame start from a clear screen.
    pub fn forget(&mut self) {
        self.shown = Buffer::default();
    }

    /// Sends what `frame` changes, in one write.
    pub fn show(&mut self, frame: Buffer, terminal: &mut impl Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        let afresh = self.shown.area != frame.area;
        if afresh {
            *self = Self { shown: Buffer::empty(frame.area), ..Self::new(self.depth) };
        }
        let depth = self.depth;
        let looks = |cell: &Cell| {
            let blank = cell.symbol() == " " && cell.modifier.is_empty();
            (depth.paint(cell.bg), depth.paint(cell.fg).filter(|_| !blank), cell.modifier.bits())
        };
        let mut changes = self.shown.diff(&frame);
        changes.sort_by_key(|&(_, _, cell)| looks(cell));
        let large = afresh || changes.len() > LARGE;
        if large {
            queue!(bytes, BeginSynchronizedUpdate)?;
        }
        if afresh {
            queue!(bytes, SetAttribute(Attribute::Reset), Clear(ClearType::All))?;
        }
        let mut cursor = None;
        for (x, y, cell) in changes {
            match cursor {
                Some(at) if at == (x, y) => {}
                Some((from, row)) if row == y && from < x => {
                    queue!(bytes, cursor::MoveRight(x - from))?
                }
                _ => queue!(bytes, cursor::MoveTo(x, y))?,
            }
            self.write(cell, &mut bytes)?;
            // Terminals disagree about the width of anything beyond the block characters.
            let narrow = cell.symbol().chars().all(|c| c < '\u{300}' || ('←'..='▟').contains(&c));
            cursor = narrow.then_some((x + 1, y));
        }
        if large {
            queue!(bytes, EndSynchronizedUpdate)?;
        }
        self.shown = frame;
        terminal.write_all(&bytes)?;
        terminal.flush()
    }

    fn write(&mut self, cell: &Cell, bytes: &mut Vec<u8>) -> io::Result<()> {
        let (fg, bg) = (self.depth.paint(cell.fg), self.depth.paint(cell.bg));
        if bg != self.bg {
            self.bg = bg;
            queue!(bytes, SetBackgroundColor(self.depth.colour(bg)))?;
        }
        if fg != self.fg && (cell.symbol() != " " || !cell.modifier.is_empty()) {
            self.fg = fg;
            queue!(bytes, SetForegroundColor(self.depth.colour(fg)))?;
        }
        for (modifier, on, off) in ATTRIBUTES {
            if (cell.modifier ^ self.modifier).contains(modifier) {
                queue!(
                    bytes,
                    SetAttribute(if cell.modifier.contains(modifier) { on } else { off })
                )?;
            }
        }
        self.modifier = cell.modifier;
        bytes.write_all(cell.symbol().as_bytes())
    }
}
