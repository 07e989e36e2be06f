//! Linefall in the browser.
//!
//! `host` runs the app, and gives each of its views to `ui`, which shows it with Yew. `stage`
//! draws the boards and the landscape.

mod focus;
mod host;
mod stage;
mod ui;

use linefall_web::worker;

fn main() {
    if worker::is_inside() {
        // The page stops a job by ending its worker.
        worker::serve(|job, reply| {
            linefall_app::job::run(job, &mut |answer| {
                reply(answer);
                true
            });
        });
    } else {
        host::start();
    }
}
