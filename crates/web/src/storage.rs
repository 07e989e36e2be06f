//! Settings and games in the browser, served one request at a time, away from the input path.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use linefall_app::store::{Reply, Request, Store};

use crate::database::Database;

/// This tab's store. Clones share it, and what is queued is served even after the last is dropped.
#[derive(Clone)]
pub struct Storage(Rc<Shared>);

struct Shared {
    queue: RefCell<VecDeque<Request>>,
    /// The store, unless it is at work.
    idle: Cell<Option<Store<Database>>>,
    on_reply: Box<dyn Fn(Reply)>,
    asked_to_persist: Cell<bool>,
}

impl Storage {
    /// A store that calls `on_reply` with each reply, and never from inside [`Storage::send`].
    pub fn start(on_reply: impl Fn(Reply) + 'static) -> Self {
        Self(Rc::new(Shared {
            queue: RefCell::default(),
            idle: Cell::new(Some(Store::new(Database::default()))),
            on_reply: Box::new(on_reply),
            asked_to_persist: Cell::new(false),
        }))
    }

    /// Queues `request`, and returns at once.
    pub fn send(&self, request: Request) {
        self.0.queue.borrow_mut().push_back(request);
        if let Some(store) = self.0.idle.take() {
            wasm_bindgen_futures::spawn_local(self.0.clone().drain(store));
        }
    }
}

impl Shared {
    async fn drain(self: Rc<Self>, mut store: Store<Database>) {
        let next = || self.queue.borrow_mut().pop_front();
        while let Some(request) = next() {
            for reply in store.serve(request).await {
                // Firefox asks the player, so this waits for a pause and for something to keep.
                if matches!(reply, Reply::Saved(_) | Reply::Imported { .. })
                    && !self.asked_to_persist.replace(true)
                {
                    // If it is refused, the games are kept for as long as the browser has room.
                    let _ = gloo_utils::window().navigator().storage().persist();
                }
                (self.on_reply)(reply);
            }
        }
        self.idle.set(Some(store));
    }
}
