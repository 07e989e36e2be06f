//! What happens after a bug: the game is saved, and the player is told.

use std::panic::PanicHookInfo;

use gloo_utils::document;
use linefall_app::Effect;

use super::{RUNTIME, Runtime, now, time};

pub fn set_hook() {
    // Yew would replace a hook that was set behind its back.
    yew::set_custom_panic_hook(Box::new(|info| {
        web_sys::console::error_1(&info.to_string().into());
        // With the runtime gone, no later event reaches the app, whose state may be wrong.
        if let Some(runtime) = RUNTIME.take() {
            save(&runtime);
        }
        tell(info);
    }));
}

/// Storage works through its queue in tasks of its own, which go on after the panic.
fn save(runtime: &Runtime) {
    // If the app itself panicked, its journal already holds the game up to the last piece.
    let Ok(mut app) = runtime.app.try_borrow_mut() else { return };
    app.close(time(now()));
    for effect in app.take_effects() {
        if let Effect::Store(request) = effect {
            runtime.storage.send(request);
        }
    }
}

/// Shows the message that waits in `index.html`. Yew may be what panicked, so it is not used.
fn tell(info: &PanicHookInfo) {
    if let Some(cause) = document().get_element_by_id("cause") {
        cause.set_text_content(Some(&info.to_string()));
    }
    if let Some(message) = document().get_element_by_id("stopped") {
        _ = message.remove_attribute("hidden");
    }
}
