//! Fetches the screens that a game can start without.

use linefall_app::LaterScreens;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::{now, time, with};

/// The build moves all that only this function leads to into a module of its own, which the first
/// call fetches.
#[wasm_split(screens, fallible)]
fn later_screens() -> Result<LaterScreens, SplitLoaderError> {
    Ok(LaterScreens::all())
}

/// Gives the app those screens once they have come.
pub fn fetch() {
    wasm_bindgen_futures::spawn_local(async {
        let screens = later_screens().await.ok();
        with(|runtime| {
            runtime.app.borrow_mut().add_screens(time(now()), screens);
            runtime.carry_out_effects();
            runtime.refresh();
        });
    });
}
