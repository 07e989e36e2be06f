//! The boards, with their keys or touch buttons.

use gloo_utils::document;
use linefall_app::view::{Stage, TouchButton};
use linefall_app::{Contact, Event};
use linefall_engine::Button;
use web_sys::{Element, PointerEvent};

use super::Tag;
use super::seat::seat;
use crate::host;

const CONTACTS: [(&str, Contact); 4] = [
    ("pointerdown", Contact::Down),
    ("pointerup", Contact::Up),
    ("pointercancel", Contact::Up),
    ("pointermove", Contact::Move),
];

pub fn stage(parent: &mut Tag, stage: &Stage) {
    let tag = parent.add("div").classes(&[("stage", true), ("pointed", stage.pointer)]);
    let seats = tag.add("div seats").on("contextmenu", web_sys::Event::prevent_default);
    let size =
        stage.seats.first().filter(|_| stage.pointer).map(|it| (it.well.columns, it.well.rows));
    for (name, contact) in CONTACTS {
        seats.on(name, move |event| size.into_iter().for_each(|size| point(event, contact, size)));
    }
    for it in &stage.seats {
        seat(seats.add("div slot"), it, stage.banner.as_deref());
    }
    if let Some(message) = &stage.message {
        tag.add("p message").text(message);
    }
    if !stage.touch.is_empty() {
        let buttons = tag.add("div touch");
        stage.touch.iter().for_each(|&button| touch_button(buttons, button));
    }
    let is_name = |text| stage.seats.iter().any(|seat| seat.name.as_ref() == Some(text));
    let second = stage.keys.iter().rposition(|hint| is_name(&hint.does)).unwrap_or(0);
    let lists = tag.add("div keys");
    for hints in <[_; 2]>::from(stage.keys.split_at(second)).into_iter().filter(|it| !it.is_empty())
    {
        let list = lists.add("ul").set("aria-label", "Keys");
        for hint in hints {
            let item = list.add("li").set_if(hint.down, "class", "down");
            item.add("kbd").text(&hint.key);
            item.text(&hint.does);
        }
    }
}

/// Sends a pointer's place in cells of the first field, which is `columns` by `rows`.
fn point(event: &PointerEvent, contact: Contact, (columns, rows): (u8, u8)) {
    if !event.is_primary() || (contact == Contact::Move && event.buttons() == 0) {
        return;
    }
    // The system has taken the finger, as for a swipe from the edge. That is no tap or flick.
    if event.type_() == "pointercancel" {
        return host::send(Event::Away);
    }
    let Ok(Some(field)) = document().query_selector(".well .floor") else { return };
    if contact == Contact::Down {
        _ = field.set_pointer_capture(event.pointer_id());
    }
    let area = field.get_bounding_client_rect();
    let x = (f64::from(event.client_x()) - area.left()) / area.width() * f64::from(columns);
    let y = (area.bottom() - f64::from(event.client_y())) / area.height() * f64::from(rows);
    host::send_at(event.time_stamp(), Event::Pointer(contact, x as f32, y as f32));
}

fn touch_button(parent: &mut Tag, TouchButton { button, label }: TouchButton) {
    let tag = parent.add("button").set("type", "button").set("tabindex", "-1");
    tag.set("class", button.name()).set("aria-label", label);
    tag.on("contextmenu", web_sys::Event::prevent_default);
    for (name, contact) in CONTACTS.into_iter().filter(|&(_, it)| it != Contact::Move) {
        let element = tag.element::<Element>().clone();
        tag.on(name, move |event: &PointerEvent| {
            if contact == Contact::Down {
                _ = element.set_pointer_capture(event.pointer_id());
            }
            host::send_at(event.time_stamp(), Event::Button(button, contact == Contact::Down));
        });
    }
    tag.add("svg").set("viewBox", "0 0 24 24").decorative().add("path").set("d", icon(button));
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
