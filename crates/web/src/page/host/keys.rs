//! The keyboard. Each key has one receiver: a text box, the system, the app, or else the focus.

use gloo_utils::window;
use js_sys::{Array, Function, Promise, Reflect};
use linefall_app::{Direction, HostEvent, Key, Stroke};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::KeyboardEvent;

use super::{send, send_at, with};
use crate::focus;

pub fn down(event: &KeyboardEvent) {
    let key = key_of(event);
    if focus::is_on(focus::TEXT_BOXES) {
        if key.code == "Escape" && !event.is_composing() {
            focus::rest();
        }
        return;
    }
    let is_playing = with(|runtime| runtime.is_playing.get());
    if is_for_system(event, &key, is_playing) {
        return;
    }
    with(|runtime| runtime.speaker.unlock());

    let stroke = if event.repeat() { Stroke::Repeat } else { Stroke::Down };
    send_at(event.time_stamp(), HostEvent::Touch(false));
    let mut is_used = send_at(event.time_stamp(), HostEvent::Key(key.clone(), stroke));
    if !is_used && !key.control && !is_playing {
        is_used = work_menu(event);
    }
    if is_used {
        event.prevent_default();
    }
}

pub fn up(event: &KeyboardEvent) {
    let is_used = send_at(event.time_stamp(), HostEvent::Key(key_of(event), Stroke::Up));
    if is_used {
        event.prevent_default();
    }
    // A Mac reports no release of a key while Command is down.
    if event.key() == "Meta" {
        send_at(event.time_stamp(), HostEvent::ReleaseKeys);
    }
}

/// Whether the key is part of one of the browser's own shortcuts, such as Alt+Left for Back.
fn is_for_system(event: &KeyboardEvent, key: &Key, is_playing: bool) -> bool {
    // In play, Alt may be a game key that is held while others are pressed.
    let is_with_alt = event.alt_key() && event.key() != "Alt" && !is_playing;
    // Command and a letter may be the app's undo.
    let is_with_command = event.meta_key() && key.letter.is_none();
    is_with_alt || is_with_command
}

/// Moves the focus, or presses a control. Returns whether the browser should now ignore the key.
fn work_menu(event: &KeyboardEvent) -> bool {
    let direction = match event.code().as_str() {
        "ArrowUp" | "ArrowDown" | "Space" if focus::is_reading() => return false,
        "ArrowUp" => Direction::Up,
        "ArrowDown" => Direction::Down,
        "ArrowLeft" => Direction::Left,
        "ArrowRight" => Direction::Right,
        // A key that has been held since the game must not press what has appeared under it.
        "Space" | "Enter" | "NumpadEnter" if event.repeat() => return true,
        "Space" | "Enter" | "NumpadEnter" if !focus::is_on(focus::CONTROLS) => {
            focus::press();
            return true;
        }
        _ => return false,
    };
    // With nowhere to go, an arrow scrolls as usual.
    focus::adjust(direction) || focus::step(direction)
}

fn key_of(event: &KeyboardEvent) -> Key {
    // A key that types nothing has a name of several letters.
    let typed = event.key().parse::<char>().ok();
    // Shift alone decides the case. With Caps Lock on, undo would otherwise be redo.
    let letter = if event.shift_key() {
        typed.and_then(|letter| letter.to_uppercase().next())
    } else {
        typed.and_then(|letter| letter.to_lowercase().next())
    };
    Key { code: event.code(), letter, control: event.ctrl_key() || event.meta_key() }
}

/// Tells the app the letters on the keys. It fails in a browser that does not say, and the app
/// then learns each letter when its key is pressed.
pub async fn read_layout() -> Result<(), JsValue> {
    let keyboard = Reflect::get(&window().navigator(), &"keyboard".into())?;
    let ask: Function = Reflect::get(&keyboard, &"getLayoutMap".into())?.dyn_into()?;
    let layout = JsFuture::from(ask.call0(&keyboard)?.unchecked_into::<Promise>()).await?;
    let mut keys = Vec::new();
    for entry in Array::from(&layout) {
        let entry: Array = entry.unchecked_into();
        let code = entry.get(0).as_string().unwrap_or_default();
        let letter = entry.get(1).as_string().and_then(|text| text.chars().next());
        keys.push(Key { code, letter, control: false });
    }
    send(HostEvent::Layout(keys));
    Ok(())
}
