//! Keeps the browser's history equal to the app's stack of screens.
//!
//! Each screen has one entry, whose state lists the addresses from home up to its own. So any
//! entry, however it is reached, says what the whole stack was.

use gloo_utils::{history, window};
use js_sys::Array;
use linefall_app::HostEvent;
use wasm_bindgen::{JsCast, JsValue};

/// The page's address, without its fragment.
pub fn site() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().into()
}

/// Where the browser stands, and where the app wants it.
#[derive(Default)]
pub struct History {
    /// The addresses of the entry on which the browser stands.
    current: Vec<String>,
    /// The addresses of the entry that the player has just left by Back.
    ahead: Vec<String>,
    /// The app's stack. It is empty until the app has said.
    wanted: Vec<String>,
    /// Whether we have asked the browser to move, and it has not arrived yet.
    is_moving: bool,
}

impl History {
    /// Notes that the page has loaded, or that the browser has moved to another entry. Returns what
    /// the app must be told, if the player did it.
    pub fn arrive(&mut self) -> Option<HostEvent> {
        let was_moving = std::mem::take(&mut self.is_moving);
        let Some(addresses) = stored_addresses() else {
            return self.arrive_by_link();
        };
        let left = std::mem::replace(&mut self.current, addresses.clone());
        if was_moving {
            return None;
        }
        self.ahead = left;
        // The app may need time to follow, and must not be overruled meanwhile.
        self.wanted.clear();
        Some(HostEvent::History(addresses))
    }

    /// An entry with no state was made by the browser, for a link that was typed or followed.
    fn arrive_by_link(&mut self) -> Option<HostEvent> {
        let fragment = window().location().hash().unwrap_or_default();
        // Entering the same address again makes no new entry.
        let is_new = self.current.last() != Some(&fragment);
        if is_new {
            self.current.push(fragment.clone());
        }
        _ = history().replace_state(&to_state(&self.current), "");
        is_new.then_some(HostEvent::Link(fragment))
    }

    /// Makes the history hold one entry for each of `addresses`, and stand on the last.
    pub fn want(&mut self, addresses: Vec<String>) {
        self.wanted = addresses;
        self.catch_up();
    }

    /// Takes the next step towards the app's stack. A move is finished by a later call, once the
    /// browser has arrived.
    pub fn catch_up(&mut self) {
        if self.is_moving || self.wanted.is_empty() {
            return;
        }
        // The app has not followed a Back. Going forward again undoes it and adds no entry.
        let ahead = std::mem::take(&mut self.ahead);
        if ahead == self.wanted && ahead.len() > self.current.len() {
            self.move_to(ahead.len());
            return;
        }

        let pairs = self.current.iter().zip(&self.wanted);
        let shared = pairs.take_while(|(current, wanted)| current == wanted).count();
        // Only the entry on which the browser stands can be changed.
        let lowest_to_change = self.wanted.len().min(shared + 1);
        if self.current.len() > lowest_to_change {
            self.move_to(lowest_to_change);
            return;
        }
        for depth in shared + 1..=self.wanted.len() {
            // A browser may refuse many changes in a row. The next change then makes up for it.
            if self.write(depth).is_err() {
                return;
            }
        }
    }

    fn move_to(&mut self, depth: usize) {
        let steps = depth as i32 - self.current.len() as i32;
        self.is_moving = history().go_with_delta(steps).is_ok();
    }

    /// Writes the entry for the first `depth` of the wanted addresses.
    fn write(&mut self, depth: usize) -> Result<(), JsValue> {
        let addresses = &self.wanted[..depth];
        let state = to_state(addresses);
        let url = addresses.last().map(String::as_str);
        if depth > self.current.len() {
            history().push_state_with_url(&state, "", url)?;
        } else {
            history().replace_state_with_url(&state, "", url)?;
        }
        self.current = addresses.to_vec();
        Ok(())
    }
}

fn to_state(addresses: &[String]) -> Array {
    addresses.iter().map(JsValue::from).collect()
}

fn stored_addresses() -> Option<Vec<String>> {
    let state: Array = history().state().ok()?.dyn_into().ok()?;
    state.iter().map(|address| address.as_string()).collect()
}
