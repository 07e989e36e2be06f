//! The events of the whole page: keys, focus, the address, and the system's wishes.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_utils::{document, window};
use js_sys::{Array, Function, Promise, Reflect};
use linefall_app::{Direction, Event, Key, Stroke};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DragEvent, Element, EventTarget, KeyboardEvent, PointerEvent};

use super::{address, files, focus, send, send_at, with};

fn on<E: JsCast>(target: &EventTarget, name: &'static str, handle: impl Fn(&E) + 'static) {
    let options = EventListenerOptions::enable_prevent_default();
    let typed = move |event: &web_sys::Event| event.dyn_ref().into_iter().for_each(&handle);
    EventListener::new_with_options(target, name, options, typed).forget();
}

pub fn listen() {
    let (window, away) = (window(), |_: &web_sys::Event| send(Event::Away));
    on(&window, "keydown", key_down);
    on(&window, "keyup", |event: &KeyboardEvent| {
        if send_at(event.time_stamp(), Event::Key(key(event), Stroke::Up)) {
            event.prevent_default();
        }
    });
    on(&window, "pointerdown", |event: &PointerEvent| {
        if event.pointer_type() == "touch" {
            send_at(event.time_stamp(), Event::Touch(true));
        }
    });
    // A finger allows sound only as it lifts.
    on(&window, "pointerup", |_: &web_sys::Event| with(|runtime| runtime.sound.unlock()));
    on(&window, "blur", away);
    on(&window, "pagehide", away);
    on(&window, "gamepaddisconnected", away);
    on(&document(), "visibilitychange", away);
    on(&window, "hashchange", |_: &web_sys::Event| send(Event::Route(address::fragment())));
    on(&window, "dragover", claim_files);
    on(&window, "drop", |event: &DragEvent| {
        claim_files(event);
        files::take(event.data_transfer().and_then(|data| data.files()));
    });
    follow("(prefers-reduced-motion: reduce)", Event::ReducedMotion);
    follow("(pointer: coarse)", Event::Touch);
    spawn_local(async { _ = read_layout().await });
}

/// Stops the browser from opening a dragged file in place of the game.
fn claim_files(event: &DragEvent) {
    if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
    }
}

/// Sends whether `query` matches, now and at each change.
fn follow(query: &str, event: fn(bool) -> Event) {
    let Ok(Some(list)) = window().match_media(query) else { return };
    send(event(list.matches()));
    on(&list.clone(), "change", move |_: &web_sys::Event| send(event(list.matches())));
}

/// Learns the letters on the keys, in the browsers that tell. Others show them once pressed.
async fn read_layout() -> Result<(), JsValue> {
    let keyboard = Reflect::get(&window().navigator(), &"keyboard".into())?;
    let ask: Function = Reflect::get(&keyboard, &"getLayoutMap".into())?.dyn_into()?;
    let layout = JsFuture::from(ask.call0(&keyboard)?.unchecked_into::<Promise>()).await?;
    let entry = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        Some((entry.get(0).as_string()?, entry.get(1).as_string()?.chars().next()?))
    };
    send(Event::Layout(Array::from(&layout).iter().filter_map(entry).collect()));
    Ok(())
}

fn key(event: &KeyboardEvent) -> Key {
    // A key that types nothing has a name of several letters.
    let letter = event.key().parse::<char>().ok();
    // Shift alone decides the case, or with Caps Lock on, undo would be redo.
    let cased = if event.shift_key() { char::to_ascii_uppercase } else { char::to_ascii_lowercase };
    let letter = letter.as_ref().map(cased);
    Key { code: event.code(), letter, control: event.ctrl_key() || event.meta_key() }
}

fn key_down(event: &KeyboardEvent) {
    let key = key(event);
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let is = |selector| target.as_ref().is_some_and(|it| it.matches(selector).unwrap_or(false));
    if is("textarea, input[type=text]") {
        if key.code == "Escape" {
            focus::rest();
        }
        return;
    }
    let playing = with(|runtime| runtime.shown.borrow().playing);
    // In play, Alt may be a game key. A Mac reports no release of a key pressed with Command.
    let for_system = (event.alt_key() && !key.code.starts_with("Alt") && !playing)
        || (event.meta_key() && key.letter.is_none());
    if event.is_composing() || for_system {
        return;
    }
    with(|runtime| runtime.sound.unlock());
    let (code, plain) = (key.code.clone(), !key.control);
    let stroke = if event.repeat() { Stroke::Repeat } else { Stroke::Down };
    send_at(event.time_stamp(), Event::Touch(false));
    if send_at(event.time_stamp(), Event::Key(key, stroke)) {
        return event.prevent_default();
    }
    if !plain || playing {
        return;
    }
    let direction = match code.as_str() {
        "Space" | "Enter" if !is(focus::CONTROLS) && !event.repeat() => None,
        _ if is("select") => return,
        "ArrowUp" => Some(Direction::Up),
        "ArrowDown" => Some(Direction::Down),
        _ if is("input[type=range]") => return,
        "ArrowLeft" => Some(Direction::Left),
        "ArrowRight" => Some(Direction::Right),
        _ => return,
    };
    match direction {
        // With nowhere to go, the key scrolls as usual.
        Some(direction) if !focus::step(direction) => return,
        Some(_) => {}
        None => focus::press(),
    }
    event.prevent_default();
}
