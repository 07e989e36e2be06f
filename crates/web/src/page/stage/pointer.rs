//! Fingers and the mouse: on the boards, and on the touch buttons.

use gloo_events::{EventListener, EventListenerOptions};
use linefall_app::view::{Stage, TouchButton};
use linefall_app::{Contact, HostEvent, Point};
use linefall_engine::Button;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::dom::find;
use crate::host;

const CONTACTS: [(&str, Contact); 4] = [
    ("pointerdown", Contact::Down),
    ("pointermove", Contact::Move),
    ("pointerup", Contact::Up),
    ("pointercancel", Contact::Cancel),
];

/// The size of the field that a pointer's place is measured in.
#[derive(Clone, Copy, PartialEq)]
struct FieldSize {
    columns: u8,
    rows: u8,
}

/// Tells the app of a pointer on `seats`, for as long as the stage asks for that.
#[hook]
pub fn use_pointer(seats: &NodeRef, stage: &Stage) {
    let mut size = None;
    if let Some(seat) = stage.seats.first()
        && stage.pointer
    {
        size = Some(FieldSize { columns: seat.field.columns, rows: seat.field.rows });
    }
    let seats = seats.clone();
    use_effect_with(size, move |size| {
        let listeners = size.zip(seats.cast()).map(|(size, seats)| listen(&seats, size));
        move || drop(listeners)
    });
}

fn listen(seats: &Element, size: FieldSize) -> Vec<EventListener> {
    let mut listeners = Vec::new();
    for (name, contact) in CONTACTS {
        let element = seats.clone();
        listeners.push(EventListener::new(seats, name, move |event| {
            report(&element, size, contact, event.unchecked_ref());
        }));
    }
    // A long press would open a menu. After a flick the browser would take the next tap, on
    // Pause perhaps, as one that stops a scroll.
    for name in ["contextmenu", "touchmove"] {
        let options = EventListenerOptions::enable_prevent_default();
        let prevent = |event: &Event| event.prevent_default();
        listeners.push(EventListener::new_with_options(seats, name, options, prevent));
    }
    listeners
}

fn report(seats: &Element, size: FieldSize, contact: Contact, event: &PointerEvent) {
    if !event.is_primary() {
        return;
    }
    // A press on a figure asks what it means, and is no move in the game.
    if contact == Contact::Down && !is_on_figure(event) {
        _ = seats.set_pointer_capture(event.pointer_id());
        // A meaning shows while its figure has the focus, and may lie over the board.
        if let Some(figure) = find(seats, ".reading:focus") {
            _ = figure.blur();
        }
    }
    if !seats.has_pointer_capture(event.pointer_id()) {
        return;
    }
    let Some(floor) = find(seats, ".floor") else { return };
    let area = floor.get_bounding_client_rect();
    let across = (f64::from(event.client_x()) - area.left()) / area.width();
    let up = (area.bottom() - f64::from(event.client_y())) / area.height();
    let x = across as f32 * f32::from(size.columns);
    let y = up as f32 * f32::from(size.rows);
    host::send_at(event.time_stamp(), HostEvent::Pointer(contact, Point { x, y }));
}

fn is_on_figure(event: &PointerEvent) -> bool {
    let target = event.target_dyn_into::<Element>();
    target.is_some_and(|target| matches!(target.closest(".reading"), Ok(Some(_))))
}

#[derive(Properties, PartialEq)]
pub struct TouchProps {
    pub buttons: Vec<TouchButton>,
}

/// Moves are under one thumb, and rotations under the other.
#[component]
pub fn TouchButtons(TouchProps { buttons }: &TouchProps) -> Html {
    let is_move = |it: &TouchButton| {
        matches!(it.button, Button::Left | Button::Right | Button::SoftDrop | Button::HardDrop)
    };
    let (moves, rotations): (Vec<_>, Vec<_>) = buttons.iter().copied().partition(is_move);
    html! {
        <>
            <div class="thumb moves">{ for moves.into_iter().map(touch_button) }</div>
            <div class="thumb rotations">{ for rotations.into_iter().map(touch_button) }</div>
        </>
    }
}

fn touch_button(TouchButton { button, label }: TouchButton) -> Html {
    let press = move |event: PointerEvent| {
        // With the pointer captured, the release comes here wherever the finger has slid to.
        _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
        host::send_at(event.time_stamp(), HostEvent::TouchButton { button, down: true });
    };
    let release = move |event: PointerEvent| {
        host::send_at(event.time_stamp(), HostEvent::TouchButton { button, down: false });
    };
    html! {
        <button
            type="button"
            tabindex="-1"
            aria-label={label}
            data-button={button.name()}
            onpointerdown={press}
            onpointerup={release}
            onpointercancel={release}
            oncontextmenu={|event: MouseEvent| event.prevent_default()}
        >
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d={icon(button)} /></svg>
        </button>
    }
}

fn icon(button: Button) -> &'static str {
    match button {
        Button::Left | Button::LeftWall => "M15 5l-7 7 7 7",
        Button::Right | Button::RightWall => "M9 5l7 7-7 7",
        Button::SoftDrop => "M5 9l7 7 7-7",
        Button::HardDrop => "M12 3v12M6 10l6 6 6-6M5 21h14",
        Button::Clockwise => "M19 14a7.3 7.3 0 1 1-1.5-6.5L19 9m0-5v5h-5",
        Button::CounterClockwise => "M5 14a7.3 7.3 0 1 0 1.5-6.5L5 9m0-5v5h5",
        Button::Half => "M6 20V10a5.5 5.5 0 0 1 11 0v9m-4-4l4 4 4-4",
        Button::Hold => "M4 8h15l-4-4M20 16H5l4 4",
        Button::Pause => "M9 5v14M15 5v14",
    }
}
