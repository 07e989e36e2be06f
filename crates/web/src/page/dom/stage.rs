//! The boards, with their keys or touch buttons.

use gloo_utils::document;
use linefall_app::view::{KeyHint, Stage, TouchButton};
use linefall_app::{Contact, Event};
use linefall_engine::Button;
use web_sys::Element;
use yew::prelude::*;

use super::blocks::group;
use super::seat::SeatView;
use crate::host;

pub fn stage(stage: &Stage) -> Html {
    let seats = stage
        .seats
        .iter()
        .map(|seat| html! { <SeatView seat={seat.clone()} banner={stage.banner.clone()} /> });
    let size =
        stage.seats.first().filter(|_| stage.pointer).map(|it| (it.well.columns, it.well.rows));
    let on = |contact| {
        move |event: PointerEvent| size.into_iter().for_each(|size| point(&event, contact, size))
    };
    html! {
        <div class={classes!("stage", stage.pointer.then_some("pointed"))}>
            <div
                class="seats" onpointerdown={on(Contact::Down)} onpointermove={on(Contact::Move)}
                onpointerup={on(Contact::Up)} onpointercancel={on(Contact::Up)}
                oncontextmenu={|event: MouseEvent| event.prevent_default()}
            >
                { seats.collect::<Html>() }
            </div>
            if let Some(message) = &stage.message {
                <p class="message">{ message }</p>
            }
            if !stage.touch.is_empty() {
                { group("touch", stage.touch.iter().map(touch_button).collect()) }
            }
            <ul class="keys" aria-label="Keys">{ stage.keys.iter().map(key_hint).collect::<Html>() }</ul>
        </div>
    }
}

/// Sends a pointer's place in cells of the first field, which is `columns` by `rows`.
fn point(event: &PointerEvent, contact: Contact, (columns, rows): (u8, u8)) {
    if !event.is_primary() || (contact == Contact::Move && event.buttons() == 0) {
        return;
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

fn key_hint(hint: &KeyHint) -> Html {
    html! { <li class={hint.down.then_some("down")}><kbd>{ &hint.key }</kbd>{ &hint.does }</li> }
}

fn touch_button(&TouchButton { button, label }: &TouchButton) -> Html {
    let on = |down| {
        move |event: PointerEvent| {
            if down {
                _ = event
                    .target_unchecked_into::<Element>()
                    .set_pointer_capture(event.pointer_id());
            }
            host::send_at(event.time_stamp(), Event::Button(button, down));
        }
    };
    html! {
        <button
            type="button" tabindex="-1" class={button.name()} aria-label={label}
            onpointerdown={on(true)} onpointerup={on(false)} onpointercancel={on(false)}
            oncontextmenu={|event: MouseEvent| event.prevent_default()}
        >
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d={icon(button)} /></svg>
        </button>
    }
}

fn icon(button: Button) -> &'static str {
    match button {
        Button::Left => "M15 5l-7 7 7 7",
        Button::Right => "M9 5l7 7-7 7",
        Button::SoftDrop => "M5 9l7 7 7-7",
        Button::HardDrop => "M12 3v12M6 10l6 6 6-6M5 21h14",
        Button::Clockwise => "M19 14a7.3 7.3 0 1 1-1.5-6.5L19 9m0-5v5h-5",
        Button::CounterClockwise => "M5 14a7.3 7.3 0 1 0 1.5-6.5L5 9m0-5v5h5",
        Button::Half => "M6 20V10a5.5 5.5 0 0 1 11 0v9m-4-4l4 4 4-4",
        Button::Hold => "M4 8h15l-4-4M20 16H5l4 4",
        Button::Pause => "M9 5v14M15 5v14",
    }
}
