//! Cards: a grid of boxes where there is room, and a list where there is not.

use linefall_app::view::{Card, Picture, Tone};
use ratatui::layout::{Margin, Rect};

use super::marks::MEDALS;
use super::{Sheet, art, buttons};
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::canvas::Canvas;
use crate::terminal::draw::{squares, text};

/// The least width of a card in a box.
const BOX: u16 = 36;

/// What a card is, and its next mark, in a line of help.
fn help(card: &Card) -> String {
    match card.marks.as_ref().and_then(|marks| marks.next.as_ref()) {
        Some(next) => format!("{}   ☆ {}", card.about, next.text),
        None => card.about.clone(),
    }
}

/// The columns of a card's medals and best.
pub fn standing_width(card: &Card) -> u16 {
    let best = card.best.as_deref().map_or(0, text::width);
    match card.marks {
        Some(_) if best > 0 => best + 1 + MEDALS,
        Some(_) => MEDALS,
        None => best,
    }
}

/// As many whole clauses of `words` as fit in `columns`, or all of it if not even one does.
fn clauses(words: &str, columns: u16) -> String {
    if text::width(words) <= columns {
        return words.into();
    }
    let ends = [". ", ", ", ": "].into_iter().flat_map(|end| words.match_indices(end));
    let fitting = ends.map(|(at, _)| at).filter(|&at| text::width(&words[..at]) < columns);
    match fitting.max() {
        Some(at) => format!("{}.", &words[..at]),
        None => words.into(),
    }
}

impl Sheet<'_> {
    pub(super) fn cards(&mut self, cards: &[Card]) {
        if !self.has_boxes() {
            return self.card_list(&cards.iter().collect::<Vec<_>>());
        }
        let across = (self.width() / BOX).max(1);
        let width = (self.width() + 1) / across - 1;
        for cards in cards.chunks(across.into()) {
            let rows = cards.iter().map(|card| self.box_rows(card, width)).max().unwrap_or(0);
            let mut rest = self.grow(rows + 2);
            for card in cards {
                self.card_box(rest.first(width), card);
                rest = rest.after(width + 1);
            }
        }
    }

    /// The columns of a card's picture, with the space before it.
    fn picture_width(&self, card: &Card) -> u16 {
        match (&card.picture, card.art) {
            _ if self.look.ascii => 0,
            (Some(picture), _) => u16::from(picture.columns) + 1,
            (None, Some(_)) => art::SIZE.width + 1,
            (None, None) => 0,
        }
    }

    fn about_lines(&self, card: &Card, box_width: u16) -> Vec<String> {
        text::wrap(&card.about, box_width.saturating_sub(4 + self.picture_width(card)))
    }

    fn box_rows(&self, card: &Card, width: u16) -> u16 {
        let words = 1 + self.about_lines(card, width).len() as u16;
        if self.picture_width(card) > 0 { words.max(art::SIZE.height) } else { words }
    }

    /// Makes `area` the target of `card`, and says whether it has the focus.
    fn card_target(&mut self, area: Rect, card: &Card) -> bool {
        let focused = self.target(area, buttons::item_of(&card.control));
        if focused {
            self.explain(help(card));
        }
        focused
    }

    /// Draws the outline of a card's box, and says whether it has the focus.
    pub(super) fn card_outline(&mut self, area: Rect, card: &Card) -> bool {
        let focused = self.card_target(area, card);
        let style = if focused { self.look.accent() } else { self.look.line() };
        text::outline(&mut self.buffer, area, style);
        focused
    }

    fn card_box(&mut self, area: Rect, card: &Card) {
        let focused = self.card_outline(area, card);
        let inside = area.inner(Margin::new(1, 1));
        let picture_width = self.picture_width(card);
        self.card_picture(inside.first(picture_width).after(1), card);
        let words = inside.after(picture_width);
        self.card_title(words.row(0), card, focused);
        for (row, line) in words.below(1).after(1).rows().zip(self.about_lines(card, area.width)) {
            text::left(&mut self.buffer, row, &line, self.look.quiet());
        }
        self.standing_in_outline(area, card);
    }

    /// Draws the card's art, or the foot of its board.
    pub(super) fn card_picture(&mut self, area: Rect, card: &Card) {
        if let Some(picture) = &card.picture {
            let shown = Canvas::size_of(picture.columns, picture.rows, 1).height.min(area.height);
            let foot = Picture { rows: picture.rows.min(2 * shown as u8), ..picture.clone() };
            squares::picture(&mut self.buffer, area, &foot, 1, self.look);
        } else if let Some(art) = card.art {
            art::draw(&mut self.buffer, area, art, self.look);
        }
    }

    /// Draws a card's key and title from the left of `line`.
    pub(super) fn card_title(&mut self, line: Rect, card: &Card, focused: bool) {
        let key = buttons::key_of(&card.control);
        let words = format!("{key} {}", buttons::label_of(&card.control));
        self.name(line, words.trim_start(), focused, self.look.paper().bold());
        if !focused {
            text::left(&mut self.buffer, line.after(1), key, self.look.accent().not_bold());
        }
    }

    /// Draws a card's best and medals at the right of `line`, and returns the rest of it.
    pub(super) fn standing(&mut self, line: Rect, card: &Card) -> Rect {
        let rest = line.width.saturating_sub(standing_width(card));
        let mut area = line.after(rest);
        if let Some(best) = &card.best {
            area = text::left(&mut self.buffer, area, best, self.look.tone(Tone::Good)).after(1);
        }
        if let Some(marks) = &card.marks {
            self.medals(area, marks);
        }
        line.first(rest)
    }

    /// Draws a card's best and medals in the lower edge of its box.
    pub(super) fn standing_in_outline(&mut self, area: Rect, card: &Card) {
        let width = standing_width(card);
        if width > 0 {
            let edge = area.row(area.height.saturating_sub(1)).inner(Margin::new(1, 0));
            text::fill(&mut self.buffer, edge.middle(width + 2), ' ', self.look.paper());
            self.standing(edge.middle(width), card);
        }
    }

    pub(super) fn card_list(&mut self, cards: &[&Card]) {
        let keys = text::widest(cards.iter().map(|card| buttons::key_of(&card.control)));
        let titles = text::widest(cards.iter().map(|card| buttons::label_of(&card.control)));
        let key_columns = if keys > 0 { keys + 1 } else { 0 };
        for card in cards {
            let line = self.grow(1);
            let focused = self.card_target(line, card);
            let rest = self.standing(line, card);
            let indent = if card.control.shortcut.is_none() { key_columns } else { 0 };
            self.card_title(rest.after(indent), card, focused);
            let about = rest.first(rest.width.saturating_sub(1)).after(key_columns + titles + 3);
            // A few letters would say nothing, and the footer has it all.
            if self.is_wide() && about.width >= 20 {
                let tone = if focused { Tone::Plain } else { Tone::Quiet };
                let words = clauses(&card.about, about.width);
                text::left(&mut self.buffer, about, &words, self.look.tone(tone));
            }
        }
    }
}
