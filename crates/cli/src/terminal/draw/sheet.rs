//! Laying blocks out, one below another, on a sheet that may be taller than the window.

use linefall_app::view::{Block, Figure, Picture, Row, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{self, extent};
use super::look::{Look, fg};
use super::text;

/// The most rows of a sheet. Whatever comes after them is left out.
const ROWS: u16 = 10_000;

/// The least width at which things stand side by side.
pub const WIDE: u16 = 50;

pub struct Sheet<'a> {
    pub look: &'a Look,
    pub buffer: Buffer,
    /// Where each button and field is, in the order of the blocks.
    pub spots: Vec<Rect>,
    /// What explains the one that has the focus.
    pub help: String,
    /// Whether there is room for boxes and large pictures.
    pub boxed: bool,
    /// Whether there is room for blank lines.
    pub roomy: bool,
    /// Whether buttons stand in the middle.
    pub centred: bool,
    focus: Option<usize>,
}

impl<'a> Sheet<'a> {
    /// Lays `blocks` out as wide as `area`, and tightly if they would not otherwise fit in it.
    pub fn new(blocks: &[Block], area: Rect, focus: Option<usize>, look: &'a Look) -> Self {
        let lay_out = |boxed, roomy| {
            let mut sheet = Self {
                look,
                buffer: Buffer::empty(Rect::new(0, 0, area.width, 0)),
                spots: Vec::new(),
                help: String::new(),
                boxed,
                roomy,
                centred: blocks.iter().any(|block| matches!(block, Block::Hero(..))),
                focus,
            };
            sheet.blocks(blocks);
            sheet
        };
        let mut generous = [true, false].into_iter().map(|boxed| lay_out(boxed, true));
        generous
            .find(|sheet| sheet.height() <= area.height)
            .unwrap_or_else(|| lay_out(false, false))
    }

    pub fn width(&self) -> u16 {
        self.buffer.area.width
    }

    pub fn height(&self) -> u16 {
        self.buffer.area.height
    }

    /// Adds blank rows to the end, and returns their place.
    pub fn grow(&mut self, rows: u16) -> Rect {
        let added = Rect::new(0, self.height(), self.width(), rows.min(ROWS - self.height()));
        self.buffer.resize(self.buffer.area.union(added));
        self.buffer.set_style(added, self.look.page());
        added
    }

    /// Records where the next button or field is, and says whether it has the focus.
    pub fn spot(&mut self, area: Rect) -> bool {
        self.spots.push(area);
        self.focus == Some(self.spots.len() - 1)
    }

    fn blocks(&mut self, blocks: &[Block]) {
        let wide = self.width() >= WIDE;
        let pair = |a: &Block, b: &Block| {
            matches!(
                (a, b),
                (Block::Chart(_), Block::Chart(_)) | (Block::Hero(..), Block::Hero(..))
            )
        };
        let runs = blocks.chunk_by(pair).flat_map(|run| run.chunks(if wide { 2 } else { 1 }));
        let mut last = None;
        for run in runs {
            let block = &run[0];
            let gap = match (last, block) {
                (None | Some(&Block::Heading(_)), _) => false,
                (Some(Block::Field(_)), Block::Field(_))
                | (Some(Block::Progress(..)), Block::Progress(..)) => false,
                (_, Block::Heading(_)) | (Some(Block::Buttons(_)), Block::Buttons(_)) => true,
                (Some(Block::Figures(_)), _) | (Some(Block::Text(..)), Block::Buttons(_)) => {
                    wide || self.roomy
                }
                (Some(Block::Text(..)), _) | (_, Block::Text(..)) => self.roomy,
                _ => self.roomy || wide,
            };
            self.grow(gap.into());
            last = Some(block);
            match block {
                Block::Heading(words) => self.heading(words),
                Block::Text(words, tone) => self.paragraph(words, *tone),
                Block::Hero(..) => self.heroes(run),
                Block::Buttons(controls) => self.buttons(controls, false),
                Block::Tabs(controls) => self.buttons(controls, true),
                Block::Menu(controls) => self.menu(controls),
                Block::Cards(cards) => self.cards(cards),
                Block::Field(field) => self.field(field),
                Block::Figures(figures) if self.boxed => self.figures(figures),
                Block::Figures(figures) => self.figure_list(figures),
                Block::Chart(_) => self.charts(run),
                Block::Table(headings, rows) => self.table(headings, rows),
                Block::Pictures(pictures) => self.pictures(pictures),
                Block::Progress(label, done) => self.progress(label, *done),
            }
        }
    }

    fn heading(&mut self, words: &str) {
        let line = self.grow(1);
        let rest = text::left(&mut self.buffer, line, words, self.look.tone(Tone::Strong));
        text::fill(&mut self.buffer, text::after(rest, 1), '─', fg(self.look.line));
    }

    fn paragraph(&mut self, words: &str, tone: Tone) {
        for words in text::wrap(words, self.width()) {
            let (line, style) = (self.grow(1), self.look.tone(tone));
            text::left(&mut self.buffer, line, &words, style);
        }
    }

    /// Each figure stands beside its label, in as many columns as fit.
    fn figure_list(&mut self, figures: &[Figure]) {
        let widths = figures.iter().map(|it| text::width(&it.label) + text::width(&it.value));
        let across = ((self.width() + 4) / (widths.max().unwrap_or_default() + 6)).max(1);
        let width = ((self.width() + 4) / across).saturating_sub(4);
        let down = figures.len().div_ceil(across.into());
        let mut rest = self.grow(down as u16);
        for figures in figures.chunks(down.max(1)) {
            for (index, figure) in (0..).zip(figures) {
                let line = Rect { width, ..text::row(rest, index) };
                text::left(&mut self.buffer, line, &figure.label, fg(self.look.quiet));
                let style = self.look.tone(figure.tone).bold();
                text::right(&mut self.buffer, line, &figure.value, style);
            }
            rest = text::after(rest, width + 4);
        }
    }

    fn figures(&mut self, figures: &[Figure]) {
        let widths = figures.iter().flat_map(|figure| [&figure.label, &figure.value]);
        let width = widths.map(|words| text::width(words)).max().unwrap_or_default().max(8) + 2;
        let most = usize::from(self.width() + 2) / usize::from(width);
        let across = figures.len().div_ceil(figures.len().div_ceil(most.max(1)).max(1)).max(1);
        let width = ((self.width() + 2) / across as u16).min(width + 6);
        for (index, figures) in figures.chunks(across).enumerate() {
            self.grow((index > 0).into());
            let rows = self.grow(2);
            for (column, figure) in (0..).zip(figures) {
                let area = text::after(rows, column * width);
                text::left(&mut self.buffer, area, &figure.label, fg(self.look.quiet));
                let style = self.look.tone(figure.tone).bold();
                text::left(&mut self.buffer, text::row(area, 1), &figure.value, style);
            }
        }
    }

    fn table(&mut self, headings: &[&str], rows: &[Row]) {
        let headings = Row {
            cells: headings.iter().map(|&heading| heading.into()).collect(),
            tone: Tone::Quiet,
            controls: Vec::new(),
        };
        let titled = headings.cells.iter().any(|heading| !heading.is_empty());
        let rows: Vec<&Row> = titled.then_some(&headings).into_iter().chain(rows).collect();
        let columns = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
        let widest = |column: usize| {
            let cells = rows.iter().filter_map(|row| row.cells.get(column));
            cells.map(|cell| text::width(cell)).max().unwrap_or_default().min(self.width())
        };
        let mut widths: Vec<u16> = (0..columns).map(widest).collect();
        let buttons = rows.iter().map(|row| Self::buttons_width(&row.controls)).max();
        let room = self.width().saturating_sub(buttons.unwrap_or_default());
        let total = |widths: &[u16], gap| widths.iter().map(|width| width + gap).sum::<u16>();
        let gap = [3, 2].into_iter().find(|&gap| total(&widths, gap) <= room).unwrap_or(1);
        // The widest columns give way, and wrap.
        while total(&widths, gap) > room + u16::from(room == self.width()) {
            let Some(width) = widths.iter_mut().max().filter(|width| **width > 3) else { break };
            *width -= 1;
        }
        for row in rows {
            let cells: Vec<_> = row
                .cells
                .iter()
                .zip(&widths)
                .map(|(cell, &width)| text::wrap(cell, width))
                .collect();
            let area = self.grow(cells.iter().map(Vec::len).max().unwrap_or(1) as u16);
            let end = text::after(text::row(area, 0), total(&widths, gap).min(room));
            let focused = self.button_row(end, &row.controls, false);
            let style = self.look.tone(row.tone);
            let style = if focused { style.bold() } else { style };
            let mut area = Rect { width: room, ..area };
            for (lines, &width) in cells.iter().zip(&widths) {
                for (index, line) in (0..).zip(lines) {
                    text::left(&mut self.buffer, text::row(area, index), line, style);
                }
                area = text::after(area, width + gap);
            }
        }
    }

    fn pictures(&mut self, pictures: &[(String, Picture)]) {
        let columns = pictures.iter().map(|(_, picture)| picture.columns).max().unwrap_or_default();
        let rows = pictures.iter().map(|(_, picture)| picture.rows).max().unwrap_or_default();
        let one_row = usize::from(2 * u16::from(columns) + 2) * pictures.len();
        let large = one_row <= usize::from(self.width() + 2) && (self.boxed || rows <= 12);
        let scale = if large { 2 } else { 1 };
        let size = extent(columns, rows, scale);
        let longest = pictures.iter().map(|(caption, _)| text::width(caption)).max();
        let share = ((self.width() + 1) / pictures.len().max(1) as u16).saturating_sub(1);
        let width = longest.unwrap_or_default().min(share).max(size.width).max(1);
        let gap = if width < share { 2 } else { 1 };
        for pictures in pictures.chunks(usize::from((self.width() + gap) / (width + gap)).max(1)) {
            let captions: Vec<_> =
                pictures.iter().map(|(words, _)| text::wrap(words, width)).collect();
            let lines = captions.iter().map(Vec::len).max().unwrap_or_default() as u16;
            let mut rest = self.grow(size.height + lines);
            for ((_, picture), caption) in pictures.iter().zip(&captions) {
                let area = Rect { width, ..rest };
                canvas::picture(&mut self.buffer, area, picture, scale, self.look);
                for (index, line) in (size.height..).zip(caption) {
                    text::centre(
                        &mut self.buffer,
                        text::row(area, index),
                        line,
                        fg(self.look.quiet),
                    );
                }
                rest = text::after(rest, width + gap);
            }
        }
    }

    fn progress(&mut self, label: &str, done: f32) {
        let line = self.grow(1);
        let rest = text::left(&mut self.buffer, line, label, Style::new());
        let track = text::after(line, (rest.x + 1).max(line.width * 2 / 3));
        let width = (f32::from(track.width) * done.clamp(0.0, 1.0)) as u16;
        text::fill(&mut self.buffer, track, '─', fg(self.look.line));
        text::fill(&mut self.buffer, Rect { width, ..track }, '━', fg(self.look.good));
    }
}
