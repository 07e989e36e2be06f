//! Moves the focus by arrows or a pad, to whichever control lies that way on the screen.

use gloo_utils::document;
use linefall_app::Direction;
use wasm_bindgen::JsCast;
use web_sys::{DomRect, EventInit, FocusOptions, HtmlElement, HtmlInputElement, HtmlSelectElement};

pub const CONTROLS: &str = "button:not([tabindex='-1']), input, select, textarea";

/// The elements that match `selector` and are not behind a dialog.
fn live(selector: &str) -> Vec<HtmlElement> {
    let Ok(all) = document().query_selector_all(selector) else { return Vec::new() };
    let all = (0..all.length())
        .filter_map(|place| all.get(place))
        .map(JsCast::unchecked_into::<HtmlElement>);
    all.filter(|element| matches!(element.closest("[inert]"), Ok(None))).collect()
}

fn focused() -> Option<HtmlElement> {
    let element = document().active_element().filter(|it| it.matches(CONTROLS).unwrap_or(false));
    element.map(JsCast::unchecked_into)
}

fn likeliest() -> Option<HtmlElement> {
    [".primary", "main button"].into_iter().find_map(|selector| live(selector).into_iter().next())
}

fn give(element: Option<HtmlElement>) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    if let Some(element) = element {
        _ = element.focus_with_options(&options);
    }
}

/// Gives the focus to a new screen's likeliest control.
pub fn arrive() {
    give(likeliest());
}

/// Takes the focus from every control.
pub fn rest() {
    give(live("main").pop());
}

/// Whether the control that had the focus has left the page.
pub fn is_lost() -> bool {
    document().active_element().is_none_or(|element| element.tag_name() == "BODY")
}

/// Presses the control that has the focus, or else the primary one.
pub fn press() {
    if let Some(control) = focused().or_else(|| live(".primary").into_iter().next()) {
        control.click();
    }
}

/// Moves the focus. Returns whether there was anywhere to go.
pub fn step(direction: Direction) -> bool {
    let next = match focused() {
        None => likeliest(),
        Some(here) => {
            let from = here.get_bounding_client_rect();
            let away = |it: HtmlElement| {
                Some((distance(&from, &it.get_bounding_client_rect(), direction)?, it))
            };
            live(CONTROLS)
                .into_iter()
                .filter_map(away)
                .min_by_key(|&(far, _)| far)
                .map(|(_, it)| it)
        }
    };
    next.is_some_and(|next| next.focus().is_ok())
}

/// As [`step`], but left and right change a slider or a list, which a pad cannot do by itself.
pub fn steer(direction: Direction) {
    let by = match direction {
        Direction::Left => -1,
        Direction::Right => 1,
        Direction::Up | Direction::Down => 0,
    };
    let Some(control) =
        focused().filter(|it| by != 0 && it.matches("select, [type=range]") == Ok(true))
    else {
        step(direction);
        return;
    };
    if let Some(list) = control.dyn_ref::<HtmlSelectElement>() {
        list.set_selected_index((list.selected_index() + by).rem_euclid(list.length() as i32));
    } else if let Some(slider) = control.dyn_ref::<HtmlInputElement>() {
        let step: i32 =
            slider.get_attribute("data-step").and_then(|it| it.parse().ok()).unwrap_or(1);
        slider.set_value_as_number(slider.value_as_number() + f64::from(by * step));
    }
    let bubbling = EventInit::new();
    bubbling.set_bubbles(true);
    if let Ok(event) = web_sys::Event::new_with_event_init_dict("input", &bubbling) {
        _ = control.dispatch_event(&event);
    }
}

/// How far `to` is from `from`, if it lies in `direction`. Being out of line counts against it.
fn distance(from: &DomRect, to: &DomRect, direction: Direction) -> Option<u32> {
    let across = |a: &DomRect| (a.left(), a.right());
    let down = |a: &DomRect| (a.top(), a.bottom());
    let (ahead, [(a, b), (c, d)]) = match direction {
        Direction::Up => (from.top() - to.bottom(), [from, to].map(across)),
        Direction::Down => (to.top() - from.bottom(), [from, to].map(across)),
        Direction::Left => (from.left() - to.right(), [from, to].map(down)),
        Direction::Right => (to.left() - from.right(), [from, to].map(down)),
    };
    let aside = (c - b).max(a - d).max(0.0);
    // Rows are long, so up and down go to the very next one; left and right keep to their own.
    let penalty = if matches!(direction, Direction::Up | Direction::Down) { 0.05 } else { 8.0 };
    (ahead > -4.0 && to.width() > 0.0)
        .then(|| ((ahead + 4.0 + aside * penalty) * 100.0 + (a - c).abs()) as u32)
}
