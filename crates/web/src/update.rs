//! Offline play, and updates that wait for a quiet moment. The other half is `static/sw.js`.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_utils::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ServiceWorkerContainer, ServiceWorkerRegistration};

/// For how long after `take_if_ready` the page may reload. Any later, a game may have begun.
const QUIET_MS: f64 = 1000.0;

/// Keeps the site for offline use, and fetches new builds in the background.
pub struct Updates(Option<Watch>);

struct Watch {
    container: ServiceWorkerContainer,
    state: Rc<State>,
    _listeners: [EventListener; 2],
}

#[derive(Default)]
struct State {
    /// When the page last said that it could be reloaded.
    quiet_at: Cell<f64>,
    /// A waiting build has been asked to take over.
    asked: Cell<bool>,
    /// It has done so, and only the reload is left.
    taken: Cell<bool>,
}

impl Updates {
    /// Registers the service worker, where the browser allows one.
    pub fn new() -> Self {
        let container = window().navigator().service_worker();
        // There is none on a plain HTTP address, nor in some private windows.
        Self((!container.is_undefined()).then(|| Watch::new(container)))
    }

    /// Reloads the page into a new build, if one has arrived and no other tab has the game open.
    ///
    /// Call it only between games, with everything saved. The reload comes within a second, or
    /// else waits for the next call.
    pub fn take_if_ready(&self) {
        let Some(Watch { container, state, .. }) = &self.0 else { return };
        state.quiet_at.set(js_sys::Date::now());
        state.reload_if_due();
        let container = container.clone();
        let state = state.clone();
        in_background(async move {
            if let Some(waiting) = registration(&container).await?.waiting() {
                state.asked.set(true);
                waiting.post_message(&"take over".into())?;
            }
            Ok(())
        });
    }
}

impl Default for Updates {
    fn default() -> Self {
        Self::new()
    }
}

impl Watch {
    fn new(container: ServiceWorkerContainer) -> Self {
        let registered = JsFuture::from(container.register("sw.js"));
        in_background(async { registered.await.map(drop) });

        let state = Rc::new(State::default());
        let on_takeover = EventListener::new(&container, "controllerchange", {
            let state = state.clone();
            move |_| {
                state.taken.set(state.asked.get());
                state.reload_if_due();
            }
        });
        // A browser looks for updates when a page loads, but an installed app stays open for days.
        let on_return = EventListener::new(&document(), "visibilitychange", {
            let container = container.clone();
            move |_| {
                if !document().hidden() {
                    in_background(look_for_update(container.clone()));
                }
            }
        });
        Self { container, state, _listeners: [on_takeover, on_return] }
    }
}

impl State {
    fn reload_if_due(&self) {
        if self.taken.get() && js_sys::Date::now() - self.quiet_at.get() < QUIET_MS {
            let _ = window().location().reload();
        }
    }
}

async fn look_for_update(container: ServiceWorkerContainer) -> Result<(), JsValue> {
    JsFuture::from(registration(&container).await?.update()?).await.map(drop)
}

async fn registration(
    container: &ServiceWorkerContainer,
) -> Result<ServiceWorkerRegistration, JsValue> {
    JsFuture::from(container.get_registration()).await?.dyn_into()
}

/// Runs a step that fails whenever the network or storage is lacking. Play goes on without it.
fn in_background(step: impl Future<Output = Result<(), JsValue>> + 'static) {
    spawn_local(async {
        let _ = step.await;
    });
}
