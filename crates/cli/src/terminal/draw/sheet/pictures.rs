//! Small boards or pieces side by side, each above its caption.

use linefall_app::view::Captioned;

use super::Sheet;
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::canvas::Canvas;
use crate::terminal::draw::{squares, text};

/// The columns between two pictures.
const GAP: u16 = 1;

impl Sheet<'_> {
    pub(super) fn pictures(&mut self, all: &[Captioned]) {
        if all.is_empty() {
            return;
        }
        let columns = all.iter().map(|it| it.picture.columns).max().unwrap_or(0);
        let rows = all.iter().map(|it| it.picture.rows).max().unwrap_or(0);
        // Each picture's share of the width, if they all stand in one row.
        let share = ((self.width() + GAP) / all.len() as u16).saturating_sub(GAP);
        let is_large = 2 * u16::from(columns) <= share && (self.has_boxes() || rows <= 12);
        let scale = if is_large { 2 } else { 1 };
        let size = Canvas::size_of(columns, rows, scale);
        let captions = text::widest(all.iter().map(|it| &it.caption));
        let width = (captions.max(size.width) + 1).min(share).max(size.width).max(1);

        let across = ((self.width() + GAP) / (width + GAP)).max(1);
        for row in all.chunks(across.into()) {
            let captions: Vec<_> = row.iter().map(|it| text::wrap(&it.caption, width)).collect();
            let lines = captions.iter().map(Vec::len).max().unwrap_or(0) as u16;
            let mut rest = self.grow(size.height + lines);
            for (captioned, caption) in row.iter().zip(&captions) {
                let area = rest.first(width);
                squares::picture(&mut self.buffer, area, &captioned.picture, scale, self.look);
                for (line_area, line) in area.below(size.height).rows().zip(caption) {
                    text::centre(&mut self.buffer, line_area, line, self.look.quiet());
                }
                rest = rest.after(width + GAP);
            }
        }
    }
}
