//! The blocks that take the focus: buttons, cards and fields.

use linefall_app::view::{Block, Card, Control, Field, Input, Tone};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::widgets::{self, BorderType, Widget};

use super::canvas;
use super::look::{VIOLET, fg};
use super::sheet::{Sheet, WIDE};
use super::text;

/// The least width of a card in a box.
const CARD: u16 = 36;
/// The least width of the column of fields' labels.
const LABEL: u16 = 22;

/// A control's words, with a lamp if it is a switch.
fn label(control: &Control, tab: bool) -> String {
    match control.chosen {
        Some(true) if !tab => format!("● {}", control.label),
        Some(false) if !tab => format!("○ {}", control.label),
        _ => control.label.clone(),
    }
}

fn button_width(control: &Control, tab: bool) -> u16 {
    let key = control.key.as_deref().map_or(0, |key| text::width(key) + 1);
    text::width(&label(control, tab)) + key + 2
}

impl Sheet<'_> {
    /// Draws a button that fills one row, with its key in the first `keys` columns or more.
    fn button(&mut self, area: Rect, control: &Control, tab: bool, keys: u16) -> bool {
        let (focused, look) = (self.spot(area), self.look);
        let style = match tab && control.chosen == Some(true) {
            true if focused => look.button(true).underlined(),
            true => look.lit(VIOLET).not_reversed().underlined(),
            false => look.button(focused),
        };
        let buffer = &mut self.buffer;
        text::fill(buffer, area, ' ', style.not_underlined());
        let inside = area.inner(Margin::new(1, 0));
        if look.mono {
            text::left(buffer, area, "[", Style::new());
            text::right(buffer, area, "]", Style::new());
        }
        if focused {
            text::left(buffer, area, "▸", Style::new());
        }
        let mut rest = inside;
        if let Some(key) = &control.key {
            let ink = if style.add_modifier.is_empty() { fg(look.accent) } else { Style::new() };
            rest = text::after(inside, keys.max(text::width(key)) + 1);
            text::left(buffer, inside, key, ink.not_bold());
        }
        text::left(buffer, rest, &label(control, tab), style);
        focused
    }

    pub fn buttons_width(controls: &[Control]) -> u16 {
        controls.iter().map(|control| button_width(control, false) + 1).sum::<u16>()
    }

    /// Draws buttons from the left of one row, and says whether one has the focus.
    pub fn button_row(&mut self, mut area: Rect, controls: &[Control], tabs: bool) -> bool {
        let mut focused = false;
        for control in controls {
            let width = button_width(control, tabs).min(area.width);
            focused |= self.button(Rect { width, ..area }, control, tabs, 0);
            area = text::after(area, width + 1);
        }
        focused
    }

    pub fn buttons(&mut self, mut controls: &[Control], tabs: bool) {
        while !controls.is_empty() {
            let ends = controls.iter().scan(0, |end, control| {
                *end += button_width(control, tabs) + 1;
                Some(*end - 1)
            });
            let fitting = ends.take_while(|&end| end <= self.width()).enumerate().last();
            let (last, width) = fitting.unwrap_or((0, self.width()));
            let indent = if self.centred { (self.width() - width) / 2 } else { 0 };
            let line = text::after(self.grow(1), indent);
            self.button_row(line, &controls[..=last], tabs);
            controls = &controls[last + 1..];
            self.grow((self.roomy && !controls.is_empty()).into());
        }
    }

    pub fn menu(&mut self, controls: &[Control]) {
        let keys = controls.iter().filter_map(|control| control.key.as_deref()).map(text::width);
        let keys = keys.max().unwrap_or_default();
        for control in controls {
            let line = self.grow(1);
            let margin = line.width.saturating_sub(button_width(control, false).max(40)) / 2;
            self.button(line.inner(Margin::new(margin, 0)), control, false, keys);
        }
    }

    /// Draws the large buttons among `blocks` side by side.
    pub fn heroes(&mut self, blocks: &[Block]) {
        let count = blocks.len() as u16;
        let width = (self.width() / count).min(38);
        let mut rest = text::after(self.grow(4), (self.width() - count * width) / 2);
        for block in blocks {
            if let Block::Hero(control, about) = block {
                let area = Rect { width, ..rest };
                let margin = Margin::new(width.saturating_sub(26) / 2, 0);
                self.hero(Rect { height: 3, ..area }.inner(margin), control);
                text::centre(&mut self.buffer, text::row(area, 3), about, fg(self.look.quiet));
                rest = text::after(rest, width);
            }
        }
    }

    fn hero(&mut self, area: Rect, control: &Control) {
        let (focused, look) = (self.spot(area), self.look);
        let style = look.button(focused).bold();
        let middle = text::row(area, 1);
        if look.spelt() {
            self.outline(area, focused);
        } else {
            let edge = Style::new().fg(style.bg.unwrap_or_default());
            text::fill(&mut self.buffer, text::row(area, 0), '▄', edge);
            text::fill(&mut self.buffer, text::row(area, 2), '▀', edge);
        }
        text::fill(&mut self.buffer, middle.inner(Margin::new(look.spelt().into(), 0)), ' ', style);
        let words = format!("{} {}  ", if focused { '▸' } else { ' ' }, control.label);
        text::centre(&mut self.buffer, middle, &words, style);
    }

    fn outline(&mut self, area: Rect, focused: bool) {
        let style = fg(if focused { self.look.accent } else { self.look.line });
        let outline =
            widgets::Block::bordered().border_type(BorderType::Rounded).border_style(style);
        outline.render(area, &mut self.buffer);
    }

    /// Draws a name after the sign of the focus, and returns the rest of `area`.
    fn name(&mut self, area: Rect, words: &str, focused: bool, style: Style) -> Rect {
        let style = if focused { self.look.button(true) } else { style };
        let words = format!("{}{words} ", if focused { '▸' } else { ' ' });
        text::left(&mut self.buffer, area, &words, style)
    }

    /// Cards are a grid of boxes where there is room, and a list where there is not.
    pub fn cards(&mut self, cards: &[Card]) {
        if !self.boxed {
            return self.card_list(cards);
        }
        let across = (self.width() / CARD).max(1);
        let width = (self.width() + 1) / across - 1;
        for cards in cards.chunks(across.into()) {
            let indent =
                |card: &Card| card.picture.as_ref().map_or(0, |it| u16::from(it.columns) + 1);
            let wrap =
                |card: &Card| text::wrap(&card.about, width.saturating_sub(4 + indent(card)));
            let abouts: Vec<_> = cards.iter().map(wrap).collect();
            let mut rest = self.grow(abouts.iter().map(Vec::len).max().unwrap_or(0) as u16 + 3);
            for (card, about) in cards.iter().zip(abouts) {
                let area = Rect { width, ..rest };
                let focused = self.spot(area);
                self.outline(area, focused);
                let inside = area.inner(Margin::new(1, 1));
                if let Some(picture) = card.picture.as_ref().filter(|_| !self.look.ascii) {
                    let area = Rect { width: picture.columns.into(), ..text::after(inside, 1) };
                    canvas::picture(&mut self.buffer, area, picture, 1, self.look);
                }
                let inside = text::after(inside, indent(card));
                let end = self.card_title(text::row(inside, 0), card, focused);
                let badge = card.badge.as_ref().map(|badge| format!("{badge} "));
                text::right(&mut self.buffer, end, &badge.unwrap_or_default(), fg(self.look.good));
                for (index, line) in (1..).zip(about) {
                    let area = text::row(text::after(inside, 1), index);
                    text::left(&mut self.buffer, area, &line, fg(self.look.quiet));
                }
                rest = text::after(rest, width + 1);
            }
        }
    }

    fn card_title(&mut self, mut line: Rect, card: &Card, focused: bool) -> Rect {
        if let Some(key) = &card.control.key {
            line = text::left(&mut self.buffer, line, &format!(" {key}"), fg(self.look.accent));
        }
        self.name(line, &label(&card.control, false), focused, Style::new().bold())
    }

    fn card_list(&mut self, cards: &[Card]) {
        let titles = cards.iter().map(|card| text::width(&label(&card.control, false)));
        let keyed = cards.iter().any(|card| card.control.key.is_some());
        let column = titles.max().unwrap_or_default() + if keyed { 5 } else { 3 };
        for card in cards {
            let line = self.grow(1);
            let focused = self.spot(line);
            self.card_title(line, card, focused);
            let rest = text::after(line, column);
            let badge = card.badge.as_deref().unwrap_or_default();
            text::right(&mut self.buffer, rest, badge, fg(self.look.good));
            let taken = card.badge.as_deref().map_or(0, |badge| text::width(badge) + 1);
            let rest = Rect { width: rest.width.saturating_sub(taken), ..rest };
            let tone = if focused { Tone::Plain } else { Tone::Quiet };
            text::left(
                &mut self.buffer,
                rest,
                &text::clauses(&card.about, rest.width),
                self.look.tone(tone),
            );
            if focused && text::width(&card.about) > rest.width {
                self.help.clone_from(&card.about);
            }
        }
    }

    pub fn field(&mut self, field: &Field) {
        let wide = self.width() >= WIDE;
        let slider = matches!(field.input, Input::Slider { .. });
        let value = match &field.input {
            Input::Switch(on) => (if *on { "● On" } else { "○ Off" }).into(),
            Input::Slider { text, .. } | Input::Line(text) | Input::Code(text, _) => text.clone(),
            Input::Choice(all, chosen) => format!("‹ {} ›", all.get(*chosen).map_or("", |one| one)),
        };
        let crowded = text::width(&field.label) + text::width(&value) + 2 > self.width();
        let area = self.grow(if !wide && (slider || crowded) { 2 } else { 1 });
        let focused = self.spot(area);
        if focused {
            self.help.clone_from(&field.help);
        }
        let rest = self.name(area, &field.label, focused, Style::new());
        let style = self.look.tone(match field.input {
            _ if focused => Tone::Strong,
            Input::Switch(true) => Tone::Good,
            Input::Switch(false) => Tone::Quiet,
            _ => Tone::Plain,
        });
        let track = if wide {
            let rest = text::after(area, (area.width / 4).max(LABEL).max(rest.x));
            let track = Rect { width: if slider { rest.width / 2 } else { 0 }, ..rest };
            let indent = if slider { track.width + 2 } else { 0 };
            text::left(&mut self.buffer, text::after(rest, indent), &value, style);
            track
        } else {
            let below = text::after(text::row(area, 1), 1);
            text::right(
                &mut self.buffer,
                if crowded && !slider { below } else { rest },
                &value,
                style,
            );
            below
        };
        if let Input::Slider { value, range, marks, .. } = &field.input {
            self.slider(track, *value, *range, marks, focused);
        }
    }

    fn slider(
        &mut self,
        track: Rect,
        value: i64,
        range: (i64, i64),
        marks: &[(i64, u8)],
        on: bool,
    ) {
        let (look, buffer) = (self.look, &mut self.buffer);
        let place = |value: i64| {
            let share = (value - range.0) as f64 / (range.1 - range.0).max(1) as f64;
            (share.clamp(0.0, 1.0) * f64::from(track.width.saturating_sub(1))).round() as u16
        };
        let lit = fg(if on { look.accent } else { VIOLET });
        text::fill(buffer, track, '─', fg(look.line));
        text::fill(buffer, Rect { width: place(value), ..track }, '━', lit);
        for &(at, weight) in marks {
            let symbol = if weight > 2 { "◆" } else { "•" };
            text::left(buffer, text::after(track, place(at)), symbol, fg(look.good));
        }
        text::left(
            buffer,
            text::after(track, place(value)),
            if look.ascii { "O" } else { "●" },
            lit,
        );
    }
}
