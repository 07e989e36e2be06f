//! Linefall in the browser: a canvas for each board, and real DOM for everything else.

mod dom;
mod host;
mod paint;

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
