//! Elements that are on the page for a moment. The stylesheet moves them.

use gloo_utils::body;
use web_sys::{Element, HtmlElement};

use crate::stage::dom::{add_span, find, set_style};
use crate::stage::scatter::Scatter;

const ATTACK_TIME: f64 = 0.8;
/// No longer than the results ignore keys and taps.
const ENDING_TIME: f64 = 0.6;
const CELEBRATION_TIME: f64 = 3.6;

/// It leaves the page when it is dropped.
pub struct Passing {
    pub element: HtmlElement,
    until: f64,
}

impl Passing {
    pub fn new(element: HtmlElement, until: f64) -> Self {
        Self { element, until }
    }

    pub fn lasts(&self, now: f64) -> bool {
        now < self.until
    }
}

impl Drop for Passing {
    fn drop(&mut self) {
        self.element.remove();
    }
}

/// A comet that flies across `flights`, from the middle of `floor` to the foot of `meter`.
pub fn attack(
    flights: &Element,
    floor: &Element,
    meter: &Element,
    rows: u8,
    now: f64,
) -> Option<Passing> {
    let origin = flights.get_bounding_client_rect();
    let floor = floor.get_bounding_client_rect();
    let meter = meter.get_bounding_client_rect();
    let from_x = floor.left() + floor.width() / 2.0;
    let from_y = floor.top() + floor.height() * 0.55;
    let across = meter.left() + meter.width() / 2.0 - from_x;
    let down = meter.top() + meter.height() * 0.9 - from_y;

    let comet = add_span(flights, "attack", "")?;
    add_span(&comet, "attack-rows", &rows.to_string())?;
    set_style(&comet, "left", format!("{}px", from_x - origin.left()));
    set_style(&comet, "top", format!("{}px", from_y - origin.top()));
    set_style(&comet, "--across", format!("{across}px"));
    set_style(&comet, "--down", format!("{down}px"));
    set_style(&comet, "--heading", format!("{}rad", down.atan2(across)));
    set_style(&comet, "--rows", rows);
    Some(Passing::new(comet, now + ATTACK_TIME))
}

/// Tells the stylesheet that the end of a game is being shown on `stage`.
pub fn ending(stage: &Element, now: f64) -> Option<Passing> {
    let mark = add_span(&find(stage, ".flights")?.into(), "ending", "")?;
    Some(Passing::new(mark, now + ENDING_TIME))
}

/// Light and blocks that fall over the whole page.
pub fn celebration(now: f64) -> Option<Passing> {
    let shower = add_span(&body(), "celebration", "")?;
    let mut scatter = Scatter::new(7);
    for place in 0..72 {
        let kind = if place % 2 == 0 { "ray" } else { "confetti" };
        let drop = add_span(&shower, kind, "")?;
        set_style(&drop, "--across", scatter.between(0.0, 1.0));
        set_style(&drop, "--size", scatter.between(0.5, 1.0));
        set_style(&drop, "--wait", scatter.between(0.0, 1.0));
        set_style(&drop, "--hue", scatter.between(0.0, 360.0));
    }
    Some(Passing::new(shower, now + CELEBRATION_TIME))
}
