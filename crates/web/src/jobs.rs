//! The worker's module: the bot, the solver and review. The page starts without it.

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

/// Does one job, and calls `reply` with the bytes of each answer.
#[wasm_bindgen]
pub fn run(job: &[u8], reply: &Function) {
    // The page stops a job by ending its worker, so the job is always told to go on.
    linefall_app::job::run(job, &mut |answer| {
        reply.call1(&JsValue::NULL, &Uint8Array::from(&answer[..])).unwrap_throw();
        true
    });
}

/// `worker.js` calls [`run`] itself.
fn main() {}
