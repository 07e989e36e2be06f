//! The focus. Arrows or a pad move it to whichever control lies that way on the screen.

use gloo_utils::document;
use linefall_app::Direction;
use wasm_bindgen::JsCast;
use web_sys::{
    DomRect, Event, EventInit, FocusOptions, HtmlElement, HtmlInputElement, HtmlSelectElement,
};

/// Selects all that can take the focus.
pub const CONTROLS: &str =
    "button:not([tabindex='-1']), input:not([hidden]), select, summary, textarea";

/// Selects the controls that keep their keys to themselves.
pub const TEXT_BOXES: &str = "input[type=text], textarea:not([readonly])";

/// Controls may overlap by this many pixels, and still count as one after the other.
const OVERLAP: f64 = 4.0;

/// The elements that match `selector`, are shown, and are not behind a dialog.
fn reachable(selector: &str) -> Vec<HtmlElement> {
    let mut elements = Vec::new();
    let Ok(nodes) = document().query_selector_all(selector) else { return elements };
    for node in (0..nodes.length()).filter_map(|index| nodes.get(index)) {
        let element: HtmlElement = node.unchecked_into();
        let is_inert = matches!(element.closest("[inert]"), Ok(Some(_)));
        if !is_inert && element.offset_width() > 0 {
            elements.push(element);
        }
    }
    elements
}

fn first(selector: &str) -> Option<HtmlElement> {
    reachable(selector).into_iter().next()
}

/// The element that has the focus, if it matches `selector`.
fn focused(selector: &str) -> Option<HtmlElement> {
    let element = document().active_element()?;
    (element.matches(selector) == Ok(true)).then(|| element.unchecked_into())
}

/// Whether the element that has the focus matches `selector`.
pub fn is_on(selector: &str) -> bool {
    focused(selector).is_some()
}

/// The control that a player most likely wants.
fn likeliest() -> Option<HtmlElement> {
    let selectors = [".primary", ".tabs [aria-pressed=true]", ".dialog button", ".page button"];
    selectors.into_iter().find_map(first)
}

/// Gives `element` the focus, and leaves the page where it is scrolled to.
fn give(element: Option<HtmlElement>) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    if let Some(element) = element {
        _ = element.focus_with_options(&options);
    }
}

/// Whether the page is prose, which the keys should scroll.
pub fn is_reading() -> bool {
    first("article").is_some()
}

/// Gives the focus to the likeliest control.
pub fn arrive() {
    let control = if is_reading() { None } else { likeliest() };
    give(control.or_else(|| first("main")));
}

/// Takes the focus from every control.
pub fn rest() {
    give(first("main"));
}

/// One of a screen's controls, in a form that outlasts its element.
#[derive(Clone)]
pub struct Place {
    /// Counted in reading order.
    number: usize,
    text: Option<String>,
}

/// Which of the screen's controls has the focus.
pub fn place() -> Option<Place> {
    let here = focused(CONTROLS)?;
    let number = reachable(CONTROLS).iter().position(|control| *control == here)?;
    Some(Place { number, text: here.text_content() })
}

/// Gives the focus back to the control that [`place`] named.
pub fn return_to(place: &Place) {
    let controls = reachable(CONTROLS);
    // Other controls may have come or gone meanwhile, or this one's text may have changed.
    let alike = (0..controls.len()).filter(|&it| controls[it].text_content() == place.text);
    let number = alike.min_by_key(|it| it.abs_diff(place.number)).unwrap_or(place.number);
    give(controls.get(number).cloned().or_else(likeliest));
}

/// Presses the control that has the focus, or else the primary one.
pub fn press() {
    if let Some(control) = focused(CONTROLS).or_else(|| first(".primary")) {
        control.click();
    }
}

/// Changes the control that has the focus, or else moves the focus.
pub fn steer(direction: Direction) {
    if !adjust(direction) {
        step(direction);
    }
}

/// Moves the focus. Returns whether there was anywhere to go.
pub fn step(direction: Direction) -> bool {
    let next = match focused(CONTROLS) {
        Some(here) => nearest(&here, direction),
        None => likeliest(),
    };
    next.is_some_and(|next| next.focus().is_ok())
}

/// Left and right change a slider or a list. Returns whether one had the focus, and was changed.
pub fn adjust(direction: Direction) -> bool {
    let steps = match direction {
        Direction::Left => -1,
        Direction::Right => 1,
        Direction::Up | Direction::Down => return false,
    };
    let Some(control) = focused("select, input[type=range]") else { return false };
    if let Some(list) = control.dyn_ref::<HtmlSelectElement>() {
        list.set_selected_index((list.selected_index() + steps).rem_euclid(list.length() as i32));
    } else if let Some(slider) = control.dyn_ref::<HtmlInputElement>() {
        // A pointer may choose any value, so the size of a step is not the slider's own `step`.
        let size = slider.get_attribute("data-step").and_then(|size| size.parse().ok());
        slider
            .set_value_as_number(slider.value_as_number() + f64::from(steps) * size.unwrap_or(1.0));
    }
    let options = EventInit::new();
    options.set_bubbles(true);
    let event = Event::new_with_event_init_dict("input", &options);
    event.and_then(|event| control.dispatch_event(&event)).is_ok()
}

fn nearest(here: &HtmlElement, direction: Direction) -> Option<HtmlElement> {
    let from = here.get_bounding_client_rect();
    let mut nearest = None;
    let mut least = f64::INFINITY;
    for control in reachable(CONTROLS) {
        if let Some(distance) = distance(&from, &control.get_bounding_client_rect(), direction)
            && distance < least
        {
            least = distance;
            nearest = Some(control);
        }
    }
    nearest
}

/// How far `to` is from `from`, if it lies in `direction`. Being out of line counts against it.
fn distance(from: &DomRect, to: &DomRect, direction: Direction) -> Option<f64> {
    let above = from.top() - to.bottom();
    let below = to.top() - from.bottom();
    let to_left = from.left() - to.right();
    let to_right = to.left() - from.right();
    let ahead = match direction {
        Direction::Up => above,
        Direction::Down => below,
        Direction::Left => to_left,
        Direction::Right => to_right,
    };
    // Rows are long, so up and down go to the very next one. Left and right keep to their own.
    let out_of_line = match direction {
        Direction::Up | Direction::Down => 0.05 * to_left.max(to_right).max(0.0),
        Direction::Left | Direction::Right => 8.0 * above.max(below).max(0.0),
    };
    (ahead > -OVERLAP).then_some(ahead + out_of_line)
}
