//! The coach's review: one mistake at a time, beside what would have been better.

use linefall_app::view::{Analysis, Mistake, Picture, Tone};
use ratatui::layout::Rect;

use super::Sheet;
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::canvas::Canvas;
use crate::terminal::draw::{squares, text};

/// The width of the column of held and coming pieces.
const QUEUE: u16 = 7;
/// The least width of the reasons, if they are to stand beside the boards.
const REASONS: u16 = 24;

impl Sheet<'_> {
    pub(super) fn analysis(&mut self, analysis: &Analysis) {
        if !analysis.players.is_empty() {
            self.tabs(&analysis.players);
        }
        self.paragraph(&analysis.summary, Tone::Plain);
        if let Some(mistake) = &analysis.shown {
            self.gap();
            self.heading(&mistake.title);
            let mut controls = vec![mistake.retry.clone()];
            controls.extend_from_slice(&analysis.steps);
            self.buttons(&controls);
            self.gap();
            self.mistake(mistake);
        }
        self.gap();
        self.charts(&[&analysis.chart]);
        if !analysis.mistakes.is_empty() {
            self.gap();
            self.tabs(&analysis.mistakes);
        }
    }

    fn mistake(&mut self, mistake: &Mistake) {
        let board = &mistake.played.picture;
        let large = Canvas::size_of(board.columns, board.rows, 2);
        let fits_large = 2 * (large.width + 2) + QUEUE <= self.width()
            && large.height + self.height() < self.pane_height;
        let scale = if fits_large { 2 } else { 1 };
        let size = Canvas::size_of(board.columns, board.rows, scale);
        let captions = text::widest([&mistake.played.caption, &mistake.better.caption]);
        let board_width = size.width.max(captions.min(14)) + 2;
        let pictures_width = 2 * board_width + QUEUE;

        let reasons = mistake.reasons.join(" ");
        let beside = self.width().saturating_sub(pictures_width);
        let lines = if beside >= REASONS { text::wrap(&reasons, beside) } else { Vec::new() };
        if lines.is_empty() {
            self.paragraph(&reasons, Tone::Plain);
        }
        let mut rest = self.grow((size.height + 1).max(lines.len() as u16).max(8));
        for (shown, tone) in [(&mistake.played, Tone::Bad), (&mistake.better, Tone::Good)] {
            let area = rest.first(board_width - 2);
            text::centre(&mut self.buffer, area, &shown.caption, self.look.tone(tone));
            squares::picture(&mut self.buffer, area.below(1), &shown.picture, scale, self.look);
            rest = rest.after(board_width);
        }
        let column = self.small_pieces(rest.first(QUEUE - 2), "Hold", mistake.hold.as_slice());
        self.small_pieces(column, "Next", &mistake.next);
        for (row, line) in rest.after(QUEUE).rows().zip(&lines) {
            text::left(&mut self.buffer, row, line, self.look.tone(Tone::Plain));
        }
    }

    /// Draws `pieces` under a title, and returns the rest of `column`.
    fn small_pieces(&mut self, mut column: Rect, title: &str, pieces: &[Picture]) -> Rect {
        if !pieces.is_empty() {
            text::left(&mut self.buffer, column, title, self.look.quiet());
            column = column.below(1);
        }
        for piece in pieces {
            squares::picture(&mut self.buffer, column.upper(2), piece, 1, self.look);
            column = column.below(2);
        }
        column
    }
}
