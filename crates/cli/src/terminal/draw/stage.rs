//! A screen with boards: the seats, what passes between them, and the panel beside them.

use std::borrow::Cow;

use linefall_app::view::{Stage, StageEvent, Tone};
use linefall_engine::Rng;
use ratatui::layout::{Position, Rect};

use super::area::Cut;
use super::colours::{AMBER, RED, TEAL, VIOLET, ink};
use super::field::FieldDrawing;
use super::footer::Footer;
use super::hints::{self, Hint};
use super::layout::StageLayout;
use super::rewards::BoardMoments;
use super::sheet::Sheet;
use super::{Frame, landscape, lettering, seat, text};

/// How long each effect lasts, in milliseconds.
const ATTACK: u32 = 400;
const CONFETTI: u32 = 2400;
/// The widest that a message beside a field grows.
const MESSAGE: u16 = 30;

impl Frame<'_> {
    pub fn stage(&mut self, stage: &Stage, layout: &StageLayout) {
        let bar = self.stage_header(stage, layout);
        let fields = self.seats(stage, layout);
        self.attacks(&fields);
        if let (Some(beat), Some(&field)) = (stage.countdown, fields.first()) {
            lettering::countdown(self.buffer, field, beat, layout.seats[0].size.scale, self.look);
        }
        let sheet = self.page_sheet(layout.panel);
        self.show_page(&sheet, layout.panel);

        let footer = self.stage_footer(stage, layout, &fields, &sheet, bar);
        let spare = if self.view.dialog.is_some() {
            // A dialog has a footer of its own.
            layout.foot.upper(layout.foot.height.saturating_sub(1))
        } else {
            footer.draw(self.buffer, layout.foot, self.look)
        };

        if let Some(journey) = self.view.journey {
            landscape::draw(self.buffer, spare, journey, self.look);
        }
        self.confetti(layout.panel);
        self.dialog(fields.first().copied());
    }

    /// Draws the message and the keys beside the boards if they fit, and puts the rest in a footer.
    fn stage_footer(
        &mut self,
        stage: &Stage,
        layout: &StageLayout,
        fields: &[Rect],
        panel: &Sheet,
        mut keys: Vec<Hint>,
    ) -> Footer {
        let mut footer = Footer::new(layout.foot.width, self.view.warning.as_deref());
        if let Some(message) = &stage.message
            && !self.message_beside(message, stage, fields)
        {
            footer.say(message, Tone::Good);
        }
        footer.say(&panel.help.words, panel.help.tone);
        for (number, seat) in (1..).zip(&stage.seats).filter(|(_, seat)| !seat.keys.is_empty()) {
            // A name would not leave room for one player's keys on a line of 80 columns.
            let mut line = vec![Hint::new(&format!("{number}:"), "")];
            line.extend(Hint::of_keys(&seat.keys));
            footer.line_of_keys(line);
        }

        let game_keys = Hint::of_keys(&stage.keys);
        let margin = layout.margin.upper(layout.margin.height.saturating_sub(1));
        let widest = game_keys.iter().map(Hint::width).max().unwrap_or(0);
        if widest <= margin.width && game_keys.len() <= margin.height.into() {
            hints::column(self.buffer, margin, &game_keys, self.look);
        } else if self.view.playing {
            keys.extend(game_keys);
        } else if hints::width(&game_keys) <= layout.foot.width {
            // A replay's keys are left out rather than take the player's own line.
            footer.keys(&game_keys);
        }
        if !panel.targets.is_empty() {
            keys.extend(self.focus_keys());
        }
        footer.keys(&keys);
        footer
    }

    /// Draws the title, the bar and the round score. Returns the bar's keys if they do not fit.
    fn stage_header(&mut self, stage: &Stage, layout: &StageLayout) -> Vec<Hint> {
        let mut line = self.buffer.area.row(0).after(1).first(self.buffer.area.width - 2);
        // The title keeps clear of a piece above the first field, if it has a panel to stand over.
        if let (Some(seat), Some(place)) = (stage.seats.first(), layout.seats.first()) {
            let field_left = place.area.x + place.size.left(seat);
            let reaches_top = place.area.y <= 2 * place.size.scale;
            let crosses = field_left <= line.x + text::width(&self.view.title);
            if reaches_top && crosses && !layout.panel.is_empty() {
                line = line.after(layout.panel.x - line.x);
            }
        }
        let keys = self.header(line);

        if let Some(score) = &stage.score
            && layout.panel.is_empty()
            && score.wins.len() <= 2
        {
            let wins: Vec<_> = score.wins.iter().map(u8::to_string).collect();
            let words = format!(" {} ", wins.join(" : "));
            let middle = match (&layout.seats[..], &stage.seats[..]) {
                ([left, right], [first, second]) => {
                    let first_ends = left.area.right() - left.size.right(first);
                    first_ends.midpoint(right.area.x + right.size.left(second))
                }
                _ => self.buffer.area.width / 2,
            };
            let top = layout.seats.first().map_or(0, |place| place.area.y.saturating_sub(2));
            let line =
                self.buffer.area.row(top).after(middle.saturating_sub(text::width(&words) / 2));
            text::left(self.buffer, line, &words, self.look.lit(VIOLET));
        }
        keys
    }

    /// Writes `message` to the left of the first field, if no figures are there and it fits.
    fn message_beside(&mut self, message: &str, stage: &Stage, fields: &[Rect]) -> bool {
        let (Some(seat), Some(field)) = (stage.seats.first(), fields.first()) else { return false };
        let width = field.x.saturating_sub(4).min(MESSAGE);
        let room = Rect { x: field.x.saturating_sub(width + 3), width, ..*field };
        // The hold box has the top.
        let room = room.below(field.height / 3);
        let lines = text::wrap(message, width);
        if !seat.figures.is_empty() || width < MESSAGE / 2 || lines.len() > room.height.into() {
            return false;
        }
        for (row, line) in room.rows().zip(&lines) {
            text::left(self.buffer, row, line, self.look.tone(Tone::Good).bold());
        }
        true
    }

    /// Draws every seat, and returns the inside of each field.
    fn seats(&mut self, stage: &Stage, layout: &StageLayout) -> Vec<Rect> {
        let mut fields = vec![Rect::ZERO; stage.seats.len()];
        for (index, (seat, place)) in stage.seats.iter().zip(&layout.seats).enumerate().rev() {
            let moments = BoardMoments::of(index, seat.field.skin, &self.scene.moments, self.look);
            let field = FieldDrawing {
                field: &seat.field,
                scale: place.size.scale,
                out: seat.out && stage.score.is_some(),
                journey: self.view.journey,
                moments: &moments,
                look: self.look,
            };
            // Among more than two, a row of numbers would not say whose each is.
            let crowd_score = stage.score.as_ref().filter(|score| score.wins.len() > 2);
            let mut seat = Cow::Borrowed(seat);
            if let Some(wins) = crowd_score.and_then(|score| score.wins.get(index))
                && let Some(name) = &mut seat.to_mut().name
            {
                *name = format!("{wins}★{name}");
            }
            fields[index] = seat::draw(self.buffer, place.area, &seat, place.size, &field);
        }
        fields
    }

    /// An attack flies from the middle of its field to the foot of the other's meter.
    fn attacks(&mut self, fields: &[Rect]) {
        if self.look.reduced_motion {
            return;
        }
        for moment in self.scene.moments.iter() {
            let StageEvent::Attack { from, to, rows } = *moment.event else { continue };
            let (Some(from), Some(to)) = (fields.get(from), fields.get(to)) else { continue };
            let Some(progress) = moment.progress(ATTACK) else { continue };
            let (words, start, end) = if from.x < to.x {
                (format!(" {rows}»"), from.right() + 1, to.x.saturating_sub(4))
            } else {
                (format!("«{rows} "), from.x.saturating_sub(4), to.right() + 1)
            };
            let between = |start: u16, end: u16| {
                (f32::from(start) + (f32::from(end) - f32::from(start)) * progress) as u16
            };
            let y = between(from.y + from.height / 2, to.bottom() - 2);
            let bolt = Rect::new(between(start, end), y, text::width(&words), 1);
            // It passes behind the fields, and so hides no block.
            if !fields.iter().any(|field| field.intersects(bolt)) {
                text::left(self.buffer, bolt, &words, self.look.lit(RED));
            }
        }
    }

    /// After a record, confetti falls through the empty parts of the window, around the `panel`.
    fn confetti(&mut self, panel: Rect) {
        let record = self.scene.moments.iter().find(|it| *it.event == StageEvent::Record);
        let Some(progress) = record.and_then(|moment| moment.progress(CONFETTI)) else { return };
        if self.look.reduced_motion {
            return;
        }
        let window = self.buffer.area;
        let time = (progress * 30.0).floor() / 30.0;
        let mut rng = Rng::new(1, 0);
        for x in (1..window.width - 1).step_by(2) {
            let delay = rng.below(100) as f32 / 100.0;
            let symbol = ['*', '•', '+'][rng.below(3)];
            let colour = [AMBER, TEAL, VIOLET, RED][rng.below(4)];
            let fallen = 2.0 * time - delay;
            if !(0.0..1.0).contains(&fallen) {
                continue;
            }
            let y = (fallen * f32::from(window.height)) as u16;
            // A gap between two words is not empty.
            let is_empty = (x - 1..=x + 1).all(|x| self.buffer[(x, y)].symbol() == " ");
            if is_empty && !panel.contains(Position { x, y }) {
                self.buffer[(x, y)].set_char(symbol).set_style(ink(colour));
            }
        }
    }
}
