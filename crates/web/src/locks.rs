//! Locks between the tabs of one browser. Web Locks would be simpler, but a page that is served
//! over plain HTTP does not have them.
//!
//! A lock is a small file in the database, which holds a *token* that names the tab that took it.
//! A tab can die without removing that file. So a tab that finds one asks the other tabs whether
//! the token is still held, and takes the lock if there is no answer. A tab that closes in good
//! order leaves a note, so that a reload need not wait for that silence.
//!
//! A frozen tab gives no answer either, and loses its locks. The store allows for that.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_utils::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortSignal, BroadcastChannel, Event, MessageEvent};

use crate::database::{Database, pending};

const CHANNEL: &str = "linefall-locks";
/// The key, in local storage, of the id of the tab that closed last.
const CLOSED_TAB: &str = "linefall-closed-tab";
/// How long a tab has to answer.
const ANSWER_MILLIS: u32 = 500;

// Each message on the channel is one of these, and then a token.
const ASK: &str = "ask ";
const HELD: &str = "held ";
const FREE: &str = "free ";

/// This tab's locks.
pub struct Locks {
    database: Database,
    /// A random id, which each of this tab's tokens starts with.
    tab: String,
    /// How many tokens have been made.
    tokens: Cell<u64>,
    held: RefCell<BTreeSet<String>>,
    /// Firefox refuses one where it refuses storage.
    channel: Option<BroadcastChannel>,
}

/// Released when it is dropped.
pub struct Lock {
    locks: Rc<Locks>,
    file: String,
    token: String,
}

impl Locks {
    /// Starts to answer other tabs, for as long as the page lives.
    pub fn new(database: Database) -> Rc<Self> {
        let locks = Rc::new(Self {
            database,
            tab: random_id(),
            tokens: Cell::new(0),
            held: RefCell::default(),
            channel: BroadcastChannel::new(CHANNEL).ok(),
        });
        if let Some(channel) = &locks.channel {
            let this = locks.clone();
            EventListener::new(channel, "message", move |event| this.answer(event)).forget();
        }
        let tab = locks.tab.clone();
        EventListener::new(&window(), "pagehide", move |_| set_closed_tab(&tab)).forget();
        // The Back button can bring a closed page to life again.
        let tab = locks.tab.clone();
        let reopen = move |_: &Event| {
            if closed_tab().as_ref() == Some(&tab) {
                set_closed_tab("");
            }
        };
        EventListener::new(&window(), "pageshow", reopen).forget();
        locks
    }

    /// Takes a lock. If another has it, this waits or gives `None`.
    pub async fn take(self: &Rc<Self>, name: &str, wait: bool) -> io::Result<Option<Lock>> {
        self.tokens.set(self.tokens.get() + 1);
        let token = format!("{}:{}", self.tab, self.tokens.get());
        self.held.borrow_mut().insert(token.clone());
        let lock = Lock { locks: self.clone(), file: format!("locks/{name}"), token };

        let mut abandoned: Option<Vec<u8>> = None;
        loop {
            let is_free = |token: Option<&[u8]>| token.is_none() || token == abandoned.as_deref();
            let other =
                self.database.swap(&lock.file, is_free, Some(lock.token.as_bytes())).await?;
            if is_free(other.as_deref()) {
                return Ok(Some(lock));
            }
            let token = String::from_utf8_lossy(other.as_deref().unwrap_or_default());
            if !self.is_held(&token, wait).await {
                abandoned = other;
            } else if !wait {
                return Ok(None);
            }
        }
    }

    /// Whether a living tab holds `token`. With `wait`, that tab gets a while to let go of it.
    async fn is_held(&self, token: &str, wait: bool) -> bool {
        let tab = token.split(':').next().unwrap_or_default();
        if tab == self.tab {
            return self.held.borrow().contains(token);
        }
        if closed_tab().as_deref() == Some(tab) {
            return false;
        }
        let Some(channel) = &self.channel else { return false };
        let (settled, settle) = pending();
        let deadline = AbortSignal::timeout_with_u32(ANSWER_MILLIS);
        deadline.set_onabort(Some(&settle));

        let is_held = Rc::new(Cell::new(false));
        let answer = is_held.clone();
        let held = format!("{HELD}{token}");
        let free = format!("{FREE}{token}");
        let _listener = EventListener::new(channel, "message", move |event| {
            let message = text_of(event);
            if message == held || message == free {
                answer.set(message == held);
                if message == free || !wait {
                    let _ = settle.call0(&JsValue::NULL);
                }
            }
        });
        self.post(ASK, token);
        let _ = JsFuture::from(settled).await;
        is_held.get()
    }

    /// Answers a question about one of this tab's tokens.
    fn answer(&self, event: &Event) {
        let message = text_of(event);
        if let Some(token) = message.strip_prefix(ASK)
            && token.starts_with(&self.tab)
        {
            self.post(if self.held.borrow().contains(token) { HELD } else { FREE }, token);
        }
    }

    fn post(&self, kind: &str, token: &str) {
        let Some(channel) = &self.channel else { return };
        // This fails only on a channel that has been closed.
        let _ = channel.post_message(&format!("{kind}{token}").into());
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.locks.held.borrow_mut().remove(&self.token);
        self.locks.post(FREE, &self.token);
        let database = self.locks.database.clone();
        let file = std::mem::take(&mut self.file);
        let token = std::mem::take(&mut self.token);
        spawn_local(async move {
            // If this fails, the next tab that wants the lock asks, and is told that it is free.
            let _ = database.swap(&file, |other| other == Some(token.as_bytes()), None).await;
        });
    }
}

fn text_of(event: &Event) -> String {
    event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default()
}

fn random_id() -> String {
    let mut bytes = [0; 8];
    let crypto = window().crypto().expect("every browser has crypto");
    crypto.get_random_values_with_u8_array(&mut bytes).expect("eight bytes are within the limit");
    format!("{:016x}", u64::from_le_bytes(bytes))
}

fn closed_tab() -> Option<String> {
    window().local_storage().ok()??.get_item(CLOSED_TAB).ok()?
}

fn set_closed_tab(tab: &str) {
    // Without the note, the next tab only has to wait for an answer that does not come.
    if let Ok(Some(storage)) = window().local_storage() {
        let _ = storage.set_item(CLOSED_TAB, tab);
    }
}
