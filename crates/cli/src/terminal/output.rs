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
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

/// A frame of more cells than this could be shown half drawn, unless the terminal is told to wait.
const MANY_CELLS: usize = 100;

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourDepth {
    None,
    /// The 256 of xterm.
    Indexed,
    True,
}

impl ColourDepth {
    /// What `NO_COLOR`, `COLORTERM` and `TERM` say.
    pub fn from_environment() -> Self {
        if style::Colored::ansi_color_disabled() {
            Self::None
        } else if style::available_color_count() == u16::MAX {
            Self::True
        } else {
            Self::Indexed
        }
    }

    /// The nearest colour to `colour` that the terminal has.
    fn nearest(self, colour: Color) -> style::Color {
        let Color::Rgb(r, g, b) = colour else { return style::Color::Reset };
        match self {
            Self::None => style::Color::Reset,
            Self::Indexed => {
                style::Color::AnsiValue(anstyle_lossy::rgb_to_xterm((r, g, b).into()).index())
            }
            Self::True => style::Color::Rgb { r, g, b },
        }
    }
}

/// How the terminal writes a character. Cells are sorted by these fields, in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Pen {
    /// `None` is the colour that the terminal starts with.
    background: Option<style::Color>,
    /// `None` for a blank, on which it does not show.
    foreground: Option<style::Color>,
    bold: bool,
    reversed: bool,
    underlined: bool,
}

impl Pen {
    fn of(cell: &Cell, depth: ColourDepth) -> Self {
        let blank = cell.symbol() == " " && cell.modifier.is_empty();
        Self {
            background: Some(depth.nearest(cell.bg)),
            foreground: if blank { None } else { Some(depth.nearest(cell.fg)) },
            bold: cell.modifier.contains(Modifier::BOLD),
            reversed: cell.modifier.contains(Modifier::REVERSED),
            underlined: cell.modifier.contains(Modifier::UNDERLINED),
        }
    }

    /// Writes the codes that turn this pen into `wanted`.
    fn change_to(&mut self, wanted: Pen, bytes: &mut Vec<u8>) -> io::Result<()> {
        if let Some(colour) = wanted.background
            && colour != self.background.unwrap_or(style::Color::Reset)
        {
            queue!(bytes, SetBackgroundColor(colour))?;
        }
        if let Some(colour) = wanted.foreground
            && colour != self.foreground.unwrap_or(style::Color::Reset)
        {
            queue!(bytes, SetForegroundColor(colour))?;
        }
        if wanted.bold != self.bold {
            let code = if wanted.bold { Attribute::Bold } else { Attribute::NormalIntensity };
            queue!(bytes, SetAttribute(code))?;
        }
        if wanted.reversed != self.reversed {
            let code = if wanted.reversed { Attribute::Reverse } else { Attribute::NoReverse };
            queue!(bytes, SetAttribute(code))?;
        }
        if wanted.underlined != self.underlined {
            let code =
                if wanted.underlined { Attribute::Underlined } else { Attribute::NoUnderline };
            queue!(bytes, SetAttribute(code))?;
        }
        *self = Pen { foreground: wanted.foreground.or(self.foreground), ..wanted };
        Ok(())
    }
}

/// A cell that differs from what the terminal shows.
struct Change<'a> {
    at: Position,
    pen: Pen,
    symbol: &'a str,
}

/// What the terminal is showing, and what it will write with next.
pub struct Output {
    depth: ColourDepth,
    shown: Buffer,
    pen: Pen,
}

impl Output {
    pub fn new(depth: ColourDepth) -> Self {
        Self { depth, shown: Buffer::default(), pen: Pen::default() }
    }

    /// Makes the next frame start from a clear window.
    pub fn forget(&mut self) {
        self.shown = Buffer::default();
    }

    /// Sends what `frame` changes, in one write.
    pub fn show(&mut self, frame: Buffer, terminal: &mut impl Write) -> io::Result<()> {
        let afresh = self.shown.area != frame.area;
        if afresh {
            self.shown = Buffer::empty(frame.area);
            self.pen = Pen::default();
        }
        let mut changes = Vec::new();
        for (x, y, cell) in self.shown.diff(&frame) {
            let pen = Pen::of(cell, self.depth);
            changes.push(Change { at: Position { x, y }, pen, symbol: cell.symbol() });
        }
        changes.sort_by_key(|change| change.pen);

        let mut bytes = Vec::new();
        let synchronized = afresh || changes.len() > MANY_CELLS;
        if synchronized {
            queue!(bytes, BeginSynchronizedUpdate)?;
        }
        if afresh {
            queue!(bytes, SetAttribute(Attribute::Reset), Clear(ClearType::All))?;
        }
        self.write_changes(&changes, &mut bytes)?;
        if synchronized {
            queue!(bytes, EndSynchronizedUpdate)?;
        }
        self.shown = frame;
        terminal.write_all(&bytes)?;
        terminal.flush()
    }

    fn write_changes(&mut self, changes: &[Change], bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut cursor: Option<Position> = None;
        for &Change { at, pen, symbol } in changes {
            match cursor {
                Some(cursor) if cursor == at => {}
                Some(cursor) if cursor.y == at.y && cursor.x < at.x => {
                    queue!(bytes, cursor::MoveRight(at.x - cursor.x))?;
                }
                _ => queue!(bytes, cursor::MoveTo(at.x, at.y))?,
            }
            self.pen.change_to(pen, bytes)?;
            bytes.write_all(symbol.as_bytes())?;
            cursor = has_sure_width(symbol).then_some(Position { x: at.x + 1, ..at });
        }
        Ok(())
    }
}

/// Whether all terminals give `symbol` one column: Latin letters, arrows, lines and blocks.
fn has_sure_width(symbol: &str) -> bool {
    symbol
        .chars()
        .all(|it| it < '\u{300}' || ('←'..='⇿').contains(&it) || ('─'..='▟').contains(&it))
}
