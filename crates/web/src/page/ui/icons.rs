//! Small line drawings, on a grid of 24 by 24.

use linefall_app::view::{Gesture, Icon};
use yew::prelude::*;

pub const TICK: &str = "M5 12.5l4.5 4.5L19 7.5";
pub const STAR: &str = "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.3L12 17.1l-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z";
pub const FLAME: &str =
    "M12 3c1 4 6 6 6 11.5a6 6 0 0 1-12 0c0-2 1-3.5 2-4.5.5 1.5 1 2 2 2.5 0-4 0-6.5 2-9.5z";
pub const LOCK: &str = "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3";

/// Draws `path` in the colour of the text.
pub fn drawing(path: &'static str) -> Html {
    html! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg>
    }
}

pub fn icon(icon: Icon) -> Html {
    drawing(match icon {
        Icon::Back => "M14.5 5l-7 7 7 7",
        Icon::Close => "M6 6l12 12M18 6L6 18",
        Icon::Play => "M8 5v14l11-7z",
        Icon::Pause => "M8.5 5.5v13M15.5 5.5v13",
        Icon::Restart => "M5 13a7 7 0 1 0 2.5-6L4.5 9.5M4.5 4.5v5h5",
        Icon::Previous => "M6 6v12M18 6v12l-8-6z",
        Icon::Next => "M18 6v12M6 6v12l8-6z",
        Icon::Undo => "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-2",
        Icon::Redo => "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h2",
        Icon::Hint => "M9.5 17c0-3-3.5-3.5-3.5-8a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8zM10 21h4",
        Icon::Watch => {
            "M2.5 12q3.5-6.5 9.5-6.5t9.5 6.5q-3.5 6.5-9.5 6.5T2.5 12zM10 12a2 2 0 1 0 4 0 2 2 0 1 0-4 0"
        }
        Icon::Review => "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5l5 5",
        Icon::Share => "M12 15V3.5M8 7l4-4 4 4M5 12v8h14v-8",
        Icon::Delete => "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
        Icon::Modes => "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
        Icon::Rulesets => "M3 13h18v6H3zM9 19V7h6v12",
        Icon::Online => "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
        Icon::Lab => "M9 3.5h6M10 3.5v6L4.5 20h15L14 9.5v-6M7.5 15h9",
        Icon::Records => {
            "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5q0 5 3.5 5M17 6h3.5q0 5-3.5 5M12 15v5M8 20h8"
        }
        Icon::Settings => {
            "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0"
        }
    })
}

pub fn gesture(gesture: Gesture) -> Html {
    drawing(match gesture {
        Gesture::DragSideways => "M3 12h18M7 8l-4 4 4 4M17 8l4 4-4 4",
        Gesture::Tap => {
            "M11 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0M4.5 12a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0"
        }
        Gesture::DragDown => "M12 4v1M12 9v1M12 14v6M8 16l4 4 4-4",
        Gesture::FlickDown => "M7 4l5 5 5-5M7 11l5 5 5-5M6 20.5h12",
        Gesture::FlickUp => "M12 20V5M7 10l5-5 5 5",
    })
}
