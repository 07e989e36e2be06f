//! Where the focus and the scroll bar go when the screen changes.

use std::collections::HashMap;

use gloo_utils::{document, window};
use linefall_app::view::{DialogKind, ScreenKind, View};

use crate::focus;

/// One screen that was opened, and the dialog over it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Scene {
    visit: u64,
    kind: ScreenKind,
    dialog: Option<DialogKind>,
}

impl Scene {
    pub fn of(view: &View) -> Self {
        let dialog = view.dialog.as_ref().map(|dialog| dialog.kind);
        Self { visit: view.visit, kind: view.kind, dialog }
    }
}

/// Where the player was on a screen.
struct Place {
    scroll: f64,
    control: Option<focus::Place>,
}

/// Starts each new screen at its top, and puts a player who comes back where they were.
#[derive(Default)]
pub struct Arrivals {
    scene: Scene,
    was_playing: bool,
    title: String,
    /// By the screen's visit.
    places: HashMap<u64, Place>,
}

impl Arrivals {
    /// Call this while the page still shows the view before `next`.
    pub fn before(&mut self, next: &View) {
        let is_leaving = Scene::of(next) != self.scene;
        if next.visit == self.scene.visit && next.kind != self.scene.kind {
            // The screen has moved on by itself, as a room does to a match, so nobody comes back.
            self.places.remove(&next.visit);
        } else if is_leaving && self.scene.dialog.is_none() && !self.was_playing {
            let scroll = window().scroll_y().unwrap_or_default();
            self.places.insert(self.scene.visit, Place { scroll, control: focus::place() });
        }
    }

    /// Call this once the page shows `view`.
    pub fn after(&mut self, view: &View) {
        let left = std::mem::replace(&mut self.scene, Scene::of(view));
        let was_playing = std::mem::replace(&mut self.was_playing, view.playing);
        let place = self.places.get(&view.visit);
        if left.visit != view.visit {
            window().scroll_to_with_x_and_y(0.0, place.map_or(0.0, |place| place.scroll));
        }

        let is_new = left != self.scene;
        // The control that had the focus may have left the page.
        let is_lost = focus::is_on("body");
        if view.playing {
            if is_new || !was_playing {
                focus::rest();
            }
        } else if is_new || is_lost || was_playing {
            match place.and_then(|place| place.control.as_ref()) {
                Some(control) if is_new && view.dialog.is_none() => focus::return_to(control),
                _ => focus::arrive(),
            }
        }
        self.name_tab(view);
    }

    /// Names the tab, and so the screen's entry in the browser's history.
    fn name_tab(&mut self, view: &View) {
        if self.title != view.title {
            self.title.clone_from(&view.title);
            if view.kind == ScreenKind::Home {
                document().set_title("Linefall");
            } else {
                document().set_title(&format!("{} · Linefall", view.title));
            }
        }
    }
}
