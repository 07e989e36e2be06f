//! A page of the guide, in plain rows of text.

use linefall_app::view::{
    ChapterLink, Diagram, Guide, GuidePart, Listing, LiveBoard, Paint, Span, SpanStyle, Tone,
};
use linefall_engine::{Cell, Rgb};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Sheet;
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::colours::{AMBER, RED, TEAL, WHITE, colour, contrast, ink, mix};
use crate::terminal::draw::text;

/// The least room for the words beside a diagram.
const BESIDE: u16 = 28;
/// The rows that those words take when they must go under it.
const UNDER: u16 = 6;

impl Sheet<'_> {
    pub(super) fn guide(&mut self, guide: &Guide) {
        if let Some(place) = &guide.place {
            self.paragraph(place, Tone::Quiet);
        }
        for part in &guide.parts {
            self.gap();
            match part {
                GuidePart::Heading(words) => self.heading(words),
                GuidePart::Paragraph(spans) => self.paragraph(&words(spans), Tone::Plain),
                GuidePart::List { is_numbered, items } => {
                    for (number, item) in (1..).zip(items) {
                        let mark = if *is_numbered { format!("{number}.") } else { "-".into() };
                        self.point(&mark, &words(item));
                    }
                }
                GuidePart::Table(rows) => self.word_table(rows),
                GuidePart::Listing(listing) => self.listing(listing),
                GuidePart::Contents(chapters) => self.contents(chapters),
                GuidePart::Live(board) => self.live_board(board),
            }
        }
        self.gap();
        self.buttons(&guide.onward);
    }

    /// Words that hang beside a mark.
    fn point(&mut self, mark: &str, words: &str) {
        let style = self.look.paper();
        let lines = text::wrap(words, self.width().saturating_sub(3));
        let area = self.grow(lines.len() as u16);
        text::left(&mut self.buffer, area.row(0), mark, style);
        self.lines(area.after(3), &lines, style);
    }

    fn lines(&mut self, area: Rect, lines: &[String], style: Style) {
        for (row, line) in area.rows().zip(lines) {
            text::left(&mut self.buffer, row, line, style);
        }
    }

    /// Each column is as wide as its words, up to its share of the room that is left.
    fn word_table(&mut self, rows: &[Vec<Vec<Span>>]) {
        let rows: Vec<Vec<String>> =
            rows.iter().map(|row| row.iter().map(|cell| words(cell)).collect()).collect();
        let columns = rows[0].len();
        let mut widths = Vec::new();
        let mut room = self.width();
        for column in 0..columns {
            let share = room / (columns - column) as u16;
            let width = share.min(text::widest(rows.iter().map(|row| &row[column])) + 2);
            widths.push(width);
            room -= width;
        }
        for (index, row) in rows.iter().enumerate() {
            let style = if index == 0 { self.look.quiet() } else { self.look.paper() };
            let wrap = |(cell, width): (&String, &u16)| text::wrap(cell, width.saturating_sub(2));
            let cells: Vec<Vec<String>> = row.iter().zip(&widths).map(wrap).collect();
            let mut area = self.grow(cells.iter().map(Vec::len).max().unwrap_or(0) as u16);
            for (lines, &width) in cells.iter().zip(&widths) {
                self.lines(area.first(width), lines, style);
                area = area.after(width);
            }
        }
    }

    pub(super) fn listing(&mut self, listing: &Listing) {
        if !listing.caption.is_empty() {
            self.paragraph(listing.caption, Tone::Quiet);
        }
        for (index, line) in listing.code.lines().enumerate() {
            let is_running = listing.running == Some(index);
            let style = if is_running { self.look.lit(AMBER) } else { self.look.paper() };
            let lines = text::wrap(line, self.width().saturating_sub(2));
            let area = self.grow(lines.len().max(1) as u16);
            let edge = if is_running { '>' } else { '│' };
            text::fill(&mut self.buffer, area.first(1), edge, self.look.line());
            self.lines(area.after(2), &lines, style);
        }
    }

    fn contents(&mut self, chapters: &[ChapterLink]) {
        let mut controls = Vec::new();
        for (number, chapter) in (1..).zip(chapters) {
            let mut control = chapter.control.clone();
            let solved = if chapter.is_done { " (solved)" } else { "" };
            control.label = format!("{number:2}. {}{solved}", control.label);
            controls.push(control);
        }
        self.menu(&controls);
    }

    /// What is above the buttons keeps its height, so that they stay where they are.
    fn live_board(&mut self, board: &LiveBoard) {
        self.heading(if board.is_exercise { "Exercise" } else { "Live board" });
        self.paragraph(words(&board.prompt).trim(), Tone::Plain);
        let diagram = &board.diagram;
        let width = 2 * (diagram.to.x - diagram.from.x + 1) as u16;
        let area = self.grow((diagram.to.y - diagram.from.y + 1) as u16);
        self.diagram(area.first(width), diagram);

        let is_beside = area.width >= width + BESIDE;
        let mut rest = if is_beside { area.after(width + 2) } else { self.grow(UNDER) };
        let running = board.sources.iter().find_map(|it| it.code.lines().nth(it.running?));
        let told = [
            (board.says.as_str(), self.look.tone(board.tone)),
            (&board.values, self.look.quiet()),
            (running.unwrap_or_default().trim(), self.look.lit(AMBER)),
            (&board.progress, self.look.quiet()),
        ];
        for (words, style) in told.into_iter().filter(|(words, _)| !words.is_empty()) {
            let lines = text::wrap(words, rest.width);
            self.lines(rest, &lines, style);
            rest = rest.below(lines.len() as u16 + u16::from(is_beside));
        }
        let controls: Vec<_> = board.controls().cloned().collect();
        self.buttons(&controls);
        for listing in &board.sources {
            self.gap();
            self.listing(listing);
        }
    }

    /// Each cell is two characters, which say what it is even without colour.
    fn diagram(&mut self, area: Rect, diagram: &Diagram) {
        let on = |ground: Rgb, words: Rgb| ink(words).bg(colour(ground));
        let plain = on(diagram.background, diagram.ink);
        let solid = |fill: Rgb| on(fill, contrast(fill));
        let place = |cell: Cell| {
            area.row((diagram.to.y - cell.y) as u16).after(2 * (cell.x - diagram.from.x) as u16)
        };
        text::fill(&mut self.buffer, area, ' ', plain);
        for square in &diagram.cells {
            let (letters, style) = match square.paint {
                Paint::Empty(fill) => (" .", solid(fill)),
                Paint::Border(fill) => ("##", on(fill, mix(fill, WHITE, 0.3))),
                Paint::Block(fill) => ("[]", solid(fill)),
                // Half way between two rows is as near as a character can show.
                Paint::Piece(fill) if square.lowered > 0.0 => ("..", solid(fill)),
                Paint::Piece(fill) => ("()", solid(fill)),
                Paint::Faded(fill) => ("::", on(diagram.background, fill)),
                Paint::Bar => ("==", solid(WHITE)),
                Paint::Grid => (" .", plain),
                // These take one character, so that what they lie over still shows.
                Paint::Target => ("*", ink(TEAL)),
                Paint::Tried => ("?", ink(AMBER)),
                Paint::Current => ("@", solid(AMBER)),
                Paint::Blocker => ("X", solid(RED)),
            };
            let from = 2 - letters.len() as u16;
            text::left(&mut self.buffer, place(square.cell).after(from), letters, style);
            if square.lowered > 0.0 {
                let below = Cell { y: square.cell.y - 1, ..square.cell };
                text::left(&mut self.buffer, place(below), "''", style);
            }
        }
        for label in &diagram.labels {
            text::left(&mut self.buffer, place(label.cell), &label.text, plain);
        }
    }
}

/// Prose as plain text, with code in backticks.
fn words(spans: &[Span]) -> String {
    let plain = |span: &Span| match span.style {
        SpanStyle::Code => format!("`{}`", span.text),
        _ => span.text.into(),
    };
    spans.iter().map(plain).collect()
}
