//! Settings and games in the browser, served one request at a time, away from the input path.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use linefall_app::store::{Reply, Request, Store};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::database::BrowserFiles;

// A page on plain HTTP has no `navigator.storage`, so these calls can throw.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"])]
    async fn persisted() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"])]
    async fn persist() -> Result<JsValue, JsValue>;
}

/// This tab's store. Clones share it, and what is queued is served even after the last is dropped.
#[derive(Clone)]
pub struct Storage(Rc<Shared>);

struct Shared {
    queue: RefCell<VecDeque<Request>>,
    /// The store, unless it is at work.
    idle: RefCell<Option<Store<BrowserFiles>>>,
    on_reply: Box<dyn Fn(Reply)>,
    asked_to_persist: Cell<bool>,
}

impl Storage {
    /// A store that calls `on_reply` with each reply, and never from inside [`Storage::send`].
    pub fn start(on_reply: impl Fn(Reply) + 'static) -> Self {
        Self(Rc::new(Shared {
            queue: RefCell::default(),
            idle: RefCell::new(Some(Store::new(BrowserFiles::new()))),
            on_reply: Box::new(on_reply),
            asked_to_persist: Cell::new(false),
        }))
    }

    /// Whether every request has been served.
    pub fn is_idle(&self) -> bool {
        self.0.idle.borrow().is_some()
    }

    /// Queues `request`, and returns at once.
    pub fn send(&self, request: Request) {
        let mut queue = self.0.queue.borrow_mut();
        // Typing writes a file at each key. Only the last text matters, and a reload may come soon.
        if let (Some(Request::Write(queued, _)), Request::Write(file, _)) = (queue.back(), &request)
            && queued == file
        {
            queue.pop_back();
        }
        queue.push_back(request);
        if let Some(store) = self.0.idle.take() {
            spawn_local(self.0.clone().drain(store));
        }
    }
}

impl Shared {
    async fn drain(self: Rc<Self>, mut store: Store<BrowserFiles>) {
        while let Some(request) = self.next_request() {
            for reply in store.serve(request).await {
                self.watch_eviction(&reply);
                (self.on_reply)(reply);
            }
        }
        self.idle.replace(Some(store));
    }

    fn next_request(&self) -> Option<Request> {
        self.queue.borrow_mut().pop_front()
    }

    /// Asks the browser to keep this site's data, and tells the app whether it will.
    fn watch_eviction(self: &Rc<Self>, reply: &Reply) {
        match reply {
            Reply::Opened(_) => spawn_local(self.clone().report_eviction(persisted())),
            // Firefox asks the player, so this waits for a pause and for something to keep.
            Reply::Saved(_) | Reply::Imported(_) if !self.asked_to_persist.replace(true) => {
                spawn_local(self.clone().report_eviction(persist()));
            }
            _ => {}
        }
    }

    async fn report_eviction(
        self: Rc<Self>,
        is_kept: impl Future<Output = Result<JsValue, JsValue>>,
    ) {
        let is_kept = is_kept.await.is_ok_and(|answer| answer.is_truthy());
        (self.on_reply)(Reply::Evictable(!is_kept));
    }
}
