//! Chooses the effects for what happens on one board, in proportion to it.

use linefall_app::view::{Amount, BoardEvent, Clear, FieldView, Skin};
use linefall_engine::family::continuous::Spin;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::fall::Fall;
use super::light::Light;
use super::lights::Lights;
use super::passing::Passing;
use super::sway::Sway;
use crate::stage::dom::{add_span, find, set_style};
use crate::stage::geometry::point;
use crate::stage::paint::Canvas;

/// The least time between two flashes, so that there are never more than three in a second.
const FLASH_GAP: f64 = 0.34;
const CALLOUT_TIME: f64 = 1.6;
const POINTS_TIME: f64 = 1.1;

/// How things stand when an event happens.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub now: f64,
    pub field: &'a FieldView,
    /// False if the player wants reduced motion. Words still show.
    pub may_move: bool,
    pub has_rivals: bool,
}

pub struct BoardEffects {
    pub seat: usize,
    words: HtmlElement,
    lights: Lights,
    sway: Sway,
    /// The large words in the middle. New ones replace the old.
    callout: Option<Passing>,
    numbers: Vec<Passing>,
    last_flash: f64,
}

impl BoardEffects {
    pub fn new(seat: usize, well: HtmlElement, field: &FieldView) -> Option<Self> {
        let canvas = Canvas::of(find(&well, ".light")?.unchecked_into())?;
        Some(Self {
            seat,
            words: find(&well, ".words")?,
            lights: Lights::new(canvas, field),
            sway: Sway::new(well, field),
            callout: None,
            numbers: Vec::new(),
            last_flash: f64::NEG_INFINITY,
        })
    }

    pub fn start(&mut self, event: BoardEvent, moment: Moment) {
        if moment.field.skin.is_ours() {
            self.write(&event, moment);
            if moment.may_move {
                self.push(&event, moment.now);
                self.shine(event, moment);
            }
        } else if let BoardEvent::Cleared(clear) = event
            && matches!(moment.field.skin, Skin::Snow | Skin::Bench)
            && moment.may_move
        {
            self.lights.add(Light::Burst(clear.squares), moment.now);
        }
    }

    /// Gives the board its weight. Distances are in cells.
    fn push(&mut self, event: &BoardEvent, now: f64) {
        let push = match event {
            BoardEvent::Blocked(side) => point(0.12 * f64::from(*side), 0.0),
            BoardEvent::Dropped { rows, .. } => point(0.0, 0.07 + 0.006 * f64::from(*rows)),
            BoardEvent::Cleared(clear) => point(0.0, 0.06 * f64::from(clear.weight())),
            BoardEvent::Rose(rows) => point(0.0, -0.1 - 0.04 * f64::from(*rows)),
            BoardEvent::KnockedOut => point(0.4, 0.4),
            _ => return,
        };
        self.sway.push(push, now);
    }

    fn shine(&mut self, event: BoardEvent, moment: Moment) {
        let field = moment.field;
        let light = match event {
            BoardEvent::Dropped { squares, rows } => Light::Trail { squares, rows },
            BoardEvent::Locked(squares) if self.may_flash(moment.now) => Light::Glint(squares),
            BoardEvent::Cleared(clear) => return self.shine_for_clear(clear, moment),
            BoardEvent::Cancelled(_) => {
                Light::Sparks(point(-0.2, -f64::from(top_of_meter(field)) - 0.5))
            }
            BoardEvent::Level(_) => Light::Sweep,
            BoardEvent::KnockedOut => Light::Fall(Fall::from_squares(&field.stack, field)),
            BoardEvent::Finished => Light::Fall(Fall::curtain(field)),
            _ => return,
        };
        self.lights.add(light, moment.now);
    }

    fn shine_for_clear(&mut self, clear: Clear, moment: Moment) {
        let Moment { field, now, .. } = moment;
        self.lights.add(Light::Fall(Fall::from_clear(&clear, field)), now);
        if clear.weight() > 1 {
            self.lights.add(Light::Pool(0.2 * f64::from(clear.weight())), now);
        }
        if clear.perfect {
            self.lights.add(Light::Fall(Fall::curtain(field)), now);
        }
        if clear.spin != Spin::None {
            self.lights.add(Light::Whirl(clear.piece), now);
        }
        if self.may_flash(now) {
            self.lights.add(Light::Rows(clear.rows), now);
        }
    }

    /// Whether a flash may start now. If so, it is counted.
    fn may_flash(&mut self, now: f64) -> bool {
        let has_waited = now - self.last_flash >= FLASH_GAP;
        if has_waited {
            self.last_flash = now;
        }
        has_waited
    }

    fn write(&mut self, event: &BoardEvent, moment: Moment) {
        let now = moment.now;
        match event {
            BoardEvent::Cleared(clear) => self.praise(clear, now),
            BoardEvent::Cancelled(rows) => {
                self.raise(&format!("−{rows}"), "cancelled", top_of_meter(moment.field), now);
            }
            // Praise for the clear that raised the level stays, with the level under it.
            BoardEvent::Level(level) => {
                let words = format!("Level {level}");
                if let Some(callout) = &self.callout {
                    add_span(&callout.element, "level", &words);
                } else {
                    self.call_out(&words, "weight-1", now);
                }
            }
            BoardEvent::KnockedOut if moment.has_rivals => self.call_out("K.O.", "knock-out", now),
            _ => {}
        }
    }

    fn praise(&mut self, clear: &Clear, now: f64) {
        let weight = format!("weight-{}", clear.weight());
        if let Some(&row) = clear.rows.last()
            && clear.points > 0
        {
            let points = Amount::CountGap(clear.points.into());
            self.raise(&points.to_string(), &weight, row.into(), now);
        }

        let name = clear.name();
        let combo = clear.combo_text();
        if name.is_none() && combo.is_none() {
            return;
        }
        self.call_out(&name.unwrap_or_default(), &weight, now);
        let Some(Passing { element, .. }) = &self.callout else { return };
        if clear.spin != Spin::None && !clear.perfect {
            _ = element.class_list().add_1("spin");
        }
        if let Some(words) = clear.back_to_back_text() {
            add_span(element, "back-to-back", &words);
        }
        if let Some(span) = combo.and_then(|words| add_span(element, "combo", &words)) {
            set_style(&span, "--combo", clear.combo);
        }
    }

    /// Shows large words. `kind` is a class of the stylesheet.
    pub fn call_out(&mut self, words: &str, kind: &str, now: f64) {
        let span = add_span(&self.words, &format!("callout {kind}"), words);
        self.callout = span.map(|span| Passing::new(span, now + CALLOUT_TIME));
    }

    /// Shows a number that rises from `row`.
    fn raise(&mut self, number: &str, kind: &str, row: u32, now: f64) {
        if let Some(span) = add_span(&self.words, &format!("points {kind}"), number) {
            set_style(&span, "--row", row);
            self.numbers.push(Passing::new(span, now + POINTS_TIME));
        }
    }

    pub fn draw(&mut self, now: f64) {
        self.callout.take_if(|callout| !callout.lasts(now));
        self.numbers.retain(|number| number.lasts(now));
        self.lights.draw(now);
        self.sway.draw(now);
    }

    pub fn is_showing(&self) -> bool {
        self.callout.is_some()
            || !self.numbers.is_empty()
            || self.lights.is_showing()
            || self.sway.is_showing()
    }
}

/// The row that the garbage meter reaches.
fn top_of_meter(field: &FieldView) -> u32 {
    field.incoming.unwrap_or_default().rows.min(field.rows.into())
}
