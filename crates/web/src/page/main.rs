//! Linefall in the browser.
//!
//! `host` runs the app, and gives each of its views to `ui`, which shows it with Yew. `stage`
//! draws the boards and the landscape.

mod focus;
mod host;
mod stage;
mod ui;

fn main() {
    host::start();
}
