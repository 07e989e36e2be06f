//! The home screen: rows of tiles, or a list in a small window or in ASCII.

use linefall_app::view::{Card, Daily, Home, Tone};
use ratatui::layout::{Margin, Rect};

use super::{Sheet, art, buttons, cards};
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::text;

/// The least width for tiles, which is that of five pictures with their titles.
const TILES: u16 = 70;

/// Splits `area` into `count` columns of about one width.
fn columns(area: Rect, count: usize) -> Vec<Rect> {
    let edge = |index: usize| (usize::from(area.width) * index / count) as u16;
    (0..count).map(|index| area.first(edge(index + 1)).after(edge(index))).collect()
}

impl Sheet<'_> {
    pub(super) fn home(&mut self, home: &Home) {
        if self.has_boxes() && self.width() >= TILES && !self.look.ascii {
            self.lead_tiles(home);
            self.mode_tiles(&home.modes);
            self.original_tiles(&home.originals);
            self.gap();
        } else {
            self.card_list(&home.cards().collect::<Vec<_>>());
            self.spare_gap();
        }
        let width = buttons::row_width(&home.more);
        if width <= self.width() {
            let line = self.grow(1);
            self.button_row(line.middle(width), &home.more);
        } else {
            self.buttons(&home.more);
        }
    }

    /// Resume, Play and the daily game, each with its words.
    fn lead_tiles(&mut self, home: &Home) {
        let leads: Vec<&Card> = home.resume.iter().chain([&home.play]).collect();
        let row = self.grow(if self.has_gaps() { 5 } else { 4 });
        let tiles = columns(row, leads.len() + 1);
        for (&card, &tile) in leads.iter().zip(&tiles) {
            let below_title = self.titled_tile(tile, card);
            let lines = text::wrap(&card.about, below_title.width);
            self.tile_words(below_title, &lines);
        }
        let below_title = self.titled_tile(tiles[leads.len()], &home.daily.card);
        self.week(below_title, &home.daily);
    }

    /// Draws a tile with its title in its top edge, and returns the room inside.
    fn titled_tile(&mut self, tile: Rect, card: &Card) -> Rect {
        let focused = self.card_outline(tile, card);
        self.card_title(tile.row(0).inner(Margin::new(1, 0)), card, focused);
        if cards::standing_width(card) + 2 <= tile.width {
            self.standing_in_outline(tile, card);
        }
        tile.inner(Margin::new(2, 1))
    }

    /// Writes as many of `lines` as `area` holds, with an ellipsis if there are more.
    fn tile_words(&mut self, area: Rect, lines: &[String]) {
        for (index, row) in area.rows().enumerate().take(lines.len()) {
            let is_last = row.bottom() == area.bottom();
            let words = if is_last { lines[index..].join(" ") } else { lines[index].clone() };
            text::left(&mut self.buffer, row, &words, self.look.quiet());
        }
    }

    /// A lamp for each of the last seven days, above the streak.
    fn week(&mut self, area: Rect, daily: &Daily) {
        let mut line = area.row(0);
        for played in daily.week {
            let (lamp, tone) = if played { ("● ", Tone::Good) } else { ("○ ", Tone::Quiet) };
            line = text::left(&mut self.buffer, line, lamp, self.look.tone(tone));
        }
        let words = daily.streak_text.as_ref().unwrap_or(&daily.card.about);
        self.tile_words(area.below(1), &text::wrap(words, area.width));
    }

    /// The modes lead with their pictures.
    fn mode_tiles(&mut self, cards: &[Card]) {
        let row = self.grow(art::SIZE.height + if self.has_gaps() { 4 } else { 2 });
        for (card, tile) in cards.iter().zip(columns(row, cards.len())) {
            let inside = self.titled_tile(tile, card);
            self.card_picture(inside.below(u16::from(self.has_gaps())), card);
        }
    }

    /// The originals show a board in their own look, beside their words.
    fn original_tiles(&mut self, cards: &[Card]) {
        let row = self.grow(if self.has_gaps() { 7 } else { 5 });
        for (card, tile) in cards.iter().zip(columns(row, cards.len())) {
            let mut inside = self.titled_tile(tile, card);
            if let Some(picture) = &card.picture {
                self.card_picture(inside.first(picture.columns.into()), card);
                inside = inside.after(u16::from(picture.columns) + 1);
            }
            self.tile_words(inside, &text::wrap(&card.about, inside.width));
        }
    }
}
