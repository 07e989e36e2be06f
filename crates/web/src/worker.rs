//! Runs jobs off the main thread, in a worker. `jobs.rs` is the worker's own module.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Url, Worker, WorkerOptions, WorkerType};

#[wasm_bindgen]
extern "C" {
    /// The address of this build's script, beside which `worker.js` lies.
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static SCRIPT_URL: String;
}

/// The page's end. Jobs run one at a time, in the order sent.
pub struct Workers {
    on_reply: Rc<dyn Fn(Vec<u8>)>,
    on_failure: Rc<dyn Fn()>,
    running: Rc<RefCell<Option<Running>>>,
}

struct Running {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Workers {
    /// Starts nothing until the first job. `on_failure` is called when the worker cannot start, or
    /// a job panics. The jobs in hand are then lost, and the next one starts afresh.
    pub fn new(on_reply: impl Fn(Vec<u8>) + 'static, on_failure: impl Fn() + 'static) -> Self {
        Self {
            on_reply: Rc::new(on_reply),
            on_failure: Rc::new(on_failure),
            running: Rc::default(),
        }
    }

    /// Queues a job. No callback is called before this returns.
    pub fn send(&self, job: Vec<u8>) {
        if self.post(&job).is_err() {
            let on_failure = self.on_failure.clone();
            wasm_bindgen_futures::spawn_local(async move { on_failure() });
        }
    }

    /// Stops the job in hand and forgets those queued. None of them replies after this.
    pub fn cancel(&self) {
        self.running.take();
    }

    fn post(&self, job: &[u8]) -> Result<(), JsValue> {
        let running = match self.running.take() {
            Some(running) => running,
            None => self.start()?,
        };
        running.worker.post_message(&Uint8Array::from(job))?;
        self.running.replace(Some(running));
        Ok(())
    }

    fn start(&self) -> Result<Running, JsValue> {
        let script = SCRIPT_URL.with(|base| Url::new_with_base("worker.js", base))?;
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&script.href(), &options)?;

        let on_reply = self.on_reply.clone();
        let replies =
            EventListener::new(&worker, "message", move |event| on_reply(bytes_of(event)));
        let on_failure = self.on_failure.clone();
        let running = Rc::downgrade(&self.running);
        let failures = EventListener::new(&worker, "error", move |_| {
            if let Some(running) = running.upgrade() {
                running.take();
                on_failure();
            }
        });
        Ok(Running { worker, _listeners: [replies, failures] })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn bytes_of(message: &Event) -> Vec<u8> {
    message.unchecked_ref::<MessageEvent>().data().unchecked_into::<Uint8Array>().to_vec()
}
