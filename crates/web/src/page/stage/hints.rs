//! What the keys and the gestures do.

use linefall_app::view::{Gesture, GestureHint, KeyHint};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct KeysProps {
    pub hints: Vec<KeyHint>,
}

#[component]
pub fn Keys(KeysProps { hints }: &KeysProps) -> Html {
    html! {
        <ul class="key-hints" aria-label="Keys">
            for hint in hints {
                <li data-down={hint.down.then_some("")}><kbd>{ &hint.key }</kbd>{ hint.does }</li>
            }
        </ul>
    }
}

#[derive(Properties, PartialEq)]
pub struct GesturesProps {
    pub hints: Vec<GestureHint>,
}

#[component]
pub fn Gestures(GesturesProps { hints }: &GesturesProps) -> Html {
    html! {
        <ul class="gestures" aria-label="Gestures">
            for hint in hints {
                <li>{ drawing(hint.gesture) }{ hint.text }</li>
            }
        </ul>
    }
}

/// A fingertip, and the way that it goes.
fn drawing(gesture: Gesture) -> Html {
    let (fingertip_y, way) = match gesture {
        Gesture::DragSideways => ("16", "M9 16H2m4-4l-4 4 4 4M23 16h7m-4-4l4 4-4 4"),
        Gesture::Tap => ("16", "M16 6a10 10 0 1 0 .01 0"),
        Gesture::DragDown => ("7", "M16 14v1m0 4v1m0 4v5m-4-4l4 4 4-4"),
        Gesture::FlickDown => ("7", "M10 15l6 6 6-6M10 23l6 6 6-6"),
        Gesture::FlickUp => ("25", "M10 17l6-6 6 6M10 9l6-6 6 6"),
    };
    html! {
        <svg viewBox="0 0 32 32" aria-hidden="true">
            <circle cx="16" cy={fingertip_y} r="4.5" />
            <path d={way} />
        </svg>
    }
}
