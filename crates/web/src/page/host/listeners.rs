//! The events of the whole page.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_utils::{document, history, window};
use linefall_app::HostEvent;
use linefall_app::view::Theme;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DragEvent, Event, EventTarget, MouseEvent, PointerEvent, ScrollRestoration};

use super::{Runtime, files, keys, send, send_at, with};

pub fn listen() {
    let window = window();
    on(&window, "keydown", keys::down);
    on(&window, "keyup", keys::up);
    spawn_local(async { _ = keys::read_layout().await });

    on(&window, "pointerdown", |event: &PointerEvent| {
        if event.pointer_type() == "touch" {
            send_at(event.time_stamp(), HostEvent::Touch(true));
        }
    });
    // A finger allows sound only as it lifts.
    on(&window, "pointerup", |_: &Event| with(|runtime| runtime.speaker.unlock()));
    ignore_stray_clicks();

    on(&window, "blur", |_: &Event| send(HostEvent::Away));
    on(&window, "focus", |_: &Event| send(HostEvent::Returned));
    on(&window, "gamepaddisconnected", |_: &Event| send(HostEvent::Away));
    on(&window, "pagehide", |_: &Event| with(Runtime::close));
    on(&document(), "visibilitychange", |_: &Event| {
        send(if document().hidden() { HostEvent::Away } else { HostEvent::Returned });
    });

    // The browser would scroll before the screen that it returns to has been drawn.
    _ = history().set_scroll_restoration(ScrollRestoration::Manual);
    on(&window, "popstate", |_: &Event| with(Runtime::follow_history));

    on(&files::chooser(), "change", |_: &Event| files::read(files::chooser().files()));
    on(&window, "dragover", claim_files);
    on(&window, "drop", |event: &DragEvent| {
        claim_files(event);
        files::read(event.data_transfer().and_then(|data| data.files()));
    });

    follow("(prefers-reduced-motion: reduce)", |is_on| send(HostEvent::ReducedMotion(is_on)));
    follow("(pointer: coarse)", |is_on| send(HostEvent::Touch(is_on)));
    follow("(prefers-color-scheme: light)", |is_light| {
        with(|runtime| {
            runtime.system_theme.set(if is_light { Theme::Light } else { Theme::Dark });
            runtime.refresh();
        });
    });
}

/// Calls `handle` with each event of this name, for as long as the page lives.
fn on<E: JsCast>(target: &EventTarget, name: &'static str, handle: impl Fn(&E) + 'static) {
    on_phase(target, name, EventListenerPhase::Bubble, handle);
}

fn on_phase<E: JsCast>(
    target: &EventTarget,
    name: &'static str,
    phase: EventListenerPhase,
    handle: impl Fn(&E) + 'static,
) {
    let options = EventListenerOptions { phase, passive: false };
    let listener = EventListener::new_with_options(target, name, options, move |event| {
        if let Some(event) = event.dyn_ref() {
            handle(event);
        }
    });
    listener.forget();
}

/// Calls `handle` with whether `query` matches, now and at each change.
fn follow(query: &str, handle: fn(bool)) {
    let Ok(Some(list)) = window().match_media(query) else { return };
    handle(list.matches());
    on(&list.clone(), "change", move |_: &Event| handle(list.matches()));
}

/// A finger clicks whatever is under it when it lifts. If it came down on the board and the game
/// has ended since, that is a button which the player never saw.
fn ignore_stray_clicks() {
    let scene_now = || with(|runtime| runtime.ui.borrow().scene());
    let pressed_in = Rc::new(Cell::new(None));
    on_phase(&window(), "pointerdown", EventListenerPhase::Capture, {
        let pressed_in = pressed_in.clone();
        move |_: &Event| pressed_in.set(Some(scene_now()))
    });
    on_phase(&window(), "click", EventListenerPhase::Capture, move |event: &MouseEvent| {
        // A screen reader may click with no press before it.
        let is_stray = pressed_in.take().is_some_and(|scene| scene != scene_now());
        let is_by_pointer = event.detail() > 0;
        if is_stray && is_by_pointer {
            event.prevent_default();
            event.stop_propagation();
        }
    });
}

/// Stops the browser from opening a dragged file in place of the game.
fn claim_files(event: &DragEvent) {
    if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
    }
}
