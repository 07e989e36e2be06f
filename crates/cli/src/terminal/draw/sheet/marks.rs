//! Medals and achievements.

use linefall_app::view::{Achievement, Marks, Medal, Tone};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Sheet, buttons};
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::colours::{ink, metal};
use crate::terminal::draw::text;

/// The columns that [`Sheet::medals`] takes.
pub const MEDALS: u16 = 3;

impl Sheet<'_> {
    /// Draws a star for each medal, filled if it is earned, and returns the rest of `area`.
    pub(super) fn medals(&mut self, mut area: Rect, marks: &Marks) -> Rect {
        for medal in Medal::ALL {
            area = match marks.earned {
                Some(best) if medal <= best => {
                    text::left(&mut self.buffer, area, "★", ink(metal(best)))
                }
                _ => text::left(&mut self.buffer, area, "☆", self.look.line()),
            };
        }
        area
    }

    /// One line: the medal that is earned, and how near the next one is.
    pub(super) fn marks(&mut self, marks: &Marks, new_medal: Option<Medal>) {
        let line = self.grow(1);
        let mut rest = self.medals(line, marks).after(1);
        if let Some(medal) = new_medal {
            let words = format!(" {} earned ", medal.name());
            rest = text::left(&mut self.buffer, rest, &words, self.look.lit(metal(medal))).after(1);
        } else if let Some(medal) = marks.earned {
            rest = text::left(&mut self.buffer, rest, medal.name(), ink(metal(medal))).after(2);
        }
        if let Some(next) = &marks.next {
            if text::width(&next.text) > rest.width {
                rest = self.grow(1);
            }
            let rest = text::left(&mut self.buffer, rest, &next.text, self.look.quiet());
            self.bar(rest.after(1).first(20), next.progress);
        }
    }

    pub(super) fn achievements(&mut self, achievements: &[Achievement]) {
        let titles = text::widest(achievements.iter().map(|it| it.title)) + 4;
        let attempts = achievements.iter().map(|it| buttons::row_width(it.attempt.as_slice()));
        let attempts = attempts.max().unwrap_or(0);
        // In a narrow pane, what it takes goes under the title.
        let indent = if self.is_wide() { titles } else { 2 };
        let below = u16::from(!self.is_wide());
        let about_width = self.width().saturating_sub(indent + attempts + 1);

        for achievement in achievements {
            let about = text::wrap(achievement.about, about_width);
            let area = self.grow(below + about.len() as u16);
            let (sign, style) = if achievement.earned {
                ('★', self.look.tone(Tone::Strong))
            } else {
                ('☆', Style::new())
            };
            text::left(&mut self.buffer, area, &format!("{sign} {}", achievement.title), style);
            for (row, line) in area.below(below).after(indent).rows().zip(&about) {
                text::left(&mut self.buffer, row, line, self.look.quiet());
            }
            let end = area.row(0).after(area.width.saturating_sub(attempts));
            self.button_row(end, achievement.attempt.as_slice());
        }
    }
}
