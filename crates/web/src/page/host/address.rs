//! The address bar.

use gloo_utils::{history, window};
use wasm_bindgen::JsValue;

/// The page's address, without its fragment.
pub fn site() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().into()
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Puts `route` in the address bar. Leaving home adds an entry, so that Back returns there.
pub fn show(route: &str, leaving_home: bool) {
    if route != fragment() {
        // A browser may refuse many changes in a row, and then the address is only out of date.
        _ = match leaving_home {
            true => history().push_state_with_url(&JsValue::NULL, "", Some(route)),
            false => history().replace_state_with_url(&JsValue::NULL, "", Some(route)),
        };
    }
}
