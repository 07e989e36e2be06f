//! A page or a dialog, laid out from top to bottom on a sheet as long as it needs.

mod analysis;
mod art;
mod buttons;
mod cards;
mod charts;
mod entries;
mod guide;
mod home;
mod marks;
mod pictures;
mod results;
mod room;
mod tables;

use linefall_app::view::{Block, Page, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

pub use self::buttons::menu_width;
use super::area::Cut;
use super::look::Look;
use super::text;
use crate::terminal::editor::Editor;
use crate::terminal::focus::{Item, Target};

/// The most rows of a sheet.
const LONGEST: u16 = 2000;
/// From this width, things can stand side by side.
const WIDE: u16 = 50;

/// How freely a sheet spends its rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Spacing {
    /// Lists, with few gaps.
    Tight,
    /// Lists, with a gap between any two blocks.
    Loose,
    /// Boxes and pictures, with few gaps.
    Boxed,
    /// Boxes and pictures, with gaps.
    Roomy,
}

/// Words about the thing that has the focus, for the footer.
#[derive(Default)]
pub struct Help {
    pub words: String,
    pub tone: Tone,
}

pub struct Sheet<'a> {
    pub buffer: Buffer,
    /// What can have the focus, in the order of drawing.
    pub targets: Vec<Target>,
    pub help: Help,
    /// The place among the targets of the one that has the focus.
    focus: Option<usize>,
    editor: Option<&'a Editor>,
    look: &'a Look,
    spacing: Spacing,
    /// The rows of the pane that will show it.
    pane_height: u16,
}

impl<'a> Sheet<'a> {
    /// What `lay_out` draws, with the most room that lets it fit in `pane`, or else with the least.
    pub fn fitted(
        pane: Size,
        focus: Option<usize>,
        editor: Option<&'a Editor>,
        look: &'a Look,
        lay_out: impl Fn(&mut Self),
    ) -> Self {
        let with = |spacing| {
            let mut sheet = Self {
                buffer: Buffer::empty(Rect::new(0, 0, pane.width, 0)),
                targets: Vec::new(),
                help: Help::default(),
                focus,
                editor,
                look,
                spacing,
                pane_height: pane.height,
            };
            lay_out(&mut sheet);
            sheet
        };
        let tight = with(Spacing::Tight);
        if tight.height() > pane.height {
            return tight;
        }
        let mut roomier = [Spacing::Roomy, Spacing::Boxed, Spacing::Loose].into_iter().map(with);
        roomier.find(|sheet| sheet.height() <= pane.height).unwrap_or(tight)
    }

    pub fn height(&self) -> u16 {
        self.buffer.area.height
    }

    fn width(&self) -> u16 {
        self.buffer.area.width
    }

    fn is_wide(&self) -> bool {
        self.width() >= WIDE
    }

    fn has_boxes(&self) -> bool {
        self.spacing >= Spacing::Boxed
    }

    fn has_gaps(&self) -> bool {
        matches!(self.spacing, Spacing::Loose | Spacing::Roomy)
    }

    /// Adds blank rows to the end, and returns their place.
    fn grow(&mut self, rows: u16) -> Rect {
        let added = Rect::new(0, self.height(), self.width(), rows.min(LONGEST - self.height()));
        self.buffer.resize(Rect { height: added.bottom(), ..self.buffer.area });
        self.buffer.set_style(added, self.look.paper());
        added
    }

    /// Adds a blank row, unless it would be the first.
    pub fn gap(&mut self) {
        if self.height() > 0 {
            self.grow(1);
        }
    }

    /// Adds a blank row if the spacing allows.
    fn spare_gap(&mut self) {
        if self.has_gaps() {
            self.gap();
        }
    }

    /// Records where `item` is, and says whether it has the focus.
    fn target(&mut self, area: Rect, item: Item) -> bool {
        self.targets.push(Target { area, item });
        self.focus == Some(self.targets.len() - 1)
    }

    fn explain(&mut self, words: impl Into<String>) {
        self.help = Help { words: words.into(), tone: Tone::Quiet };
    }

    pub fn page(&mut self, page: &Page) {
        match page {
            Page::None => {}
            Page::Blocks(blocks) => self.blocks(blocks),
            Page::Home(home) => self.home(home),
            Page::Results(results) => self.results(results),
            Page::Guide(guide) => self.guide(guide),
            Page::Analysis(analysis) => self.analysis(analysis),
            Page::Room(room) => self.room(room),
        }
    }

    pub fn blocks(&mut self, blocks: &[Block]) {
        let mut before = None;
        let mut rest = blocks;
        while let [block, after @ ..] = rest {
            rest = after;
            if before.is_some_and(|before| self.has_gap_between(before, block)) {
                self.gap();
            }
            before = Some(block);
            match (block, after) {
                (Block::Chart(left), [Block::Chart(right), after @ ..]) if self.is_wide() => {
                    self.charts(&[left, right]);
                    rest = after;
                }
                _ => self.block(block),
            }
        }
    }

    fn has_gap_between(&self, above: &Block, below: &Block) -> bool {
        match (above, below) {
            (Block::Heading(_), _) => false,
            (Block::Entry(_), Block::Entry(_)) | (Block::Meter(_), Block::Meter(_)) => false,
            (_, Block::Heading(_)) => true,
            // Buttons that touch would look like one.
            (Block::Buttons(_) | Block::Tabs(_), Block::Buttons(_) | Block::Tabs(_)) => true,
            (Block::Text(..), Block::Buttons(_)) => self.has_gaps() || self.is_wide(),
            (Block::Text(..), _) | (_, Block::Text(..)) => self.has_gaps(),
            _ => self.has_gaps() || self.is_wide(),
        }
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Heading(words) => self.heading(words),
            Block::Text(words, tone) => self.paragraph(words, *tone),
            Block::Selectable(words) => self.paragraph(words, Tone::Plain),
            Block::Listing(listing) => self.listing(listing),
            Block::Buttons(controls) => self.buttons(controls),
            Block::Menu(controls) => self.menu(controls),
            Block::Tabs(controls) => self.tabs(controls),
            Block::Cards(cards) => self.cards(cards),
            Block::Entry(entry) => self.entry(entry),
            Block::Grid(grid) => self.cell_grid(grid),
            Block::Figures(figures) => self.figures(figures),
            Block::Chart(chart) => self.charts(&[chart]),
            Block::Table(table) => self.table(table),
            Block::Pictures(pictures) => self.pictures(pictures),
            Block::Meter(meter) => self.meter(&meter.label, meter.done),
            Block::Achievements(achievements) => self.achievements(achievements),
            // A terminal has no touch screen.
            Block::Gestures(_) => {}
        }
    }

    fn heading(&mut self, words: &str) {
        let line = self.grow(1);
        let rest = text::left(&mut self.buffer, line, words, self.look.tone(Tone::Strong));
        text::fill(&mut self.buffer, rest.after(1), '─', self.look.line());
    }

    fn paragraph(&mut self, words: &str, tone: Tone) {
        let lines = text::wrap(words, self.width());
        let area = self.grow(lines.len().min(LONGEST.into()) as u16);
        for (row, line) in area.rows().zip(&lines) {
            text::left(&mut self.buffer, row, line, self.look.tone(tone));
        }
    }

    /// A label, and a bar that is filled as far as `done`.
    fn meter(&mut self, label: &str, done: f32) {
        let line = self.grow(1);
        text::left(&mut self.buffer, line, label, self.look.tone(Tone::Plain));
        let track = line.after((text::width(label) + 1).max(line.width * 2 / 3));
        self.bar(track, done);
    }

    fn bar(&mut self, track: Rect, done: f32) {
        let filled = (f32::from(track.width) * done.clamp(0.0, 1.0)) as u16;
        text::fill(&mut self.buffer, track, '─', self.look.line());
        text::fill(&mut self.buffer, track.first(filled), '━', self.look.tone(Tone::Good));
    }
}
