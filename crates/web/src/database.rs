//! Files in IndexedDB.
//!
//! A file is a run of chunks, so that appending does not copy it. A chunk's key is the file's
//! name, a NUL, and the chunk's number in eight digits.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use js_sys::{Array, Function, Object, Promise, Reflect, Uint8Array};
use linefall_app::store::{BackEnd, Listed};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DomException, IdbCursor, IdbCursorDirection, IdbDatabase, IdbKeyRange, IdbObjectStore,
    IdbRequest, IdbTransaction,
};

use crate::locks::{Lock, Locks};

const NAME: &str = "linefall";
const CHUNKS: &str = "chunks";

// web-sys has the options of a transaction only behind a compiler flag.
#[wasm_bindgen]
extern "C" {
    type Connection;

    #[wasm_bindgen(catch, method)]
    fn transaction(
        this: &Connection,
        store: &str,
        mode: &str,
        options: &Object,
    ) -> Result<IdbTransaction, JsValue>;
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    /// Safe once the tab closes.
    Write,
    /// Safe once the power fails.
    Flush,
}

/// The store's back end in a browser.
pub struct BrowserFiles {
    database: Database,
    locks: Rc<Locks>,
}

impl BrowserFiles {
    pub fn new() -> Self {
        let database = Database::default();
        Self { locks: Locks::new(database.clone()), database }
    }
}

/// The site's database, which is opened when it is first used. Clones share the connection.
#[derive(Clone, Default)]
pub struct Database(Rc<RefCell<Option<Connection>>>);

impl Database {
    /// Reads a file, and in the same transaction replaces it if `should_replace` says so of what
    /// it holds. With no `new` bytes, it is removed. Gives what it held.
    pub async fn swap(
        &self,
        name: &str,
        should_replace: impl FnOnce(Option<&[u8]>) -> bool,
        new: Option<&[u8]>,
    ) -> io::Result<Option<Vec<u8>>> {
        let swap = async |store: &IdbObjectStore| {
            let old = get(store, name).await?;
            if should_replace(old.as_deref()) {
                delete(store, name)?;
                if let Some(new) = new {
                    add(store, name, 0, new)?;
                }
            }
            Ok(old)
        };
        self.transact(Access::Write, swap).await
    }

    async fn begin(&self, access: Access) -> Result<IdbObjectStore, JsValue> {
        let mode = if access == Access::Read { "readonly" } else { "readwrite" };
        let durability = if access == Access::Flush { "strict" } else { "relaxed" };
        let options = Object::new();
        Reflect::set(&options, &"durability".into(), &durability.into())?;
        let begin = |connection: &Connection| {
            connection.transaction(CHUNKS, mode, &options)?.object_store(CHUNKS)
        };
        // A browser closes the connection when its data is cleared, and Safari when a tab sleeps.
        if let Some(Ok(store)) = self.0.borrow().as_ref().map(begin) {
            return Ok(store);
        }
        let connection = connect().await?;
        begin(self.0.borrow_mut().insert(connection))
    }

    /// Does `work` wholly or not at all.
    async fn transact<T>(
        &self,
        access: Access,
        work: impl AsyncFnOnce(&IdbObjectStore) -> Result<T, JsValue>,
    ) -> io::Result<T> {
        let store = self.begin(access).await.map_err(io_error)?;
        let transaction = store.transaction();
        let (ended, end) = pending();
        transaction.set_oncomplete(Some(&end));
        transaction.set_onabort(Some(&end));
        let outcome = work(&store).await.inspect_err(|_| drop(transaction.abort()));
        if access != Access::Read {
            JsFuture::from(ended).await.map_err(io_error)?;
        }
        // A full disk shows only here, after every request has succeeded.
        match transaction.error() {
            Some(error) => Err(io_error(error.into())),
            None => outcome.map_err(io_error),
        }
    }
}

async fn connect() -> Result<Connection, JsValue> {
    let factory = gloo_utils::window().indexed_db()?.ok_or("this browser has no IndexedDB")?;
    let request = factory.open_with_u32(NAME, 1)?;
    let opening = request.clone();
    let create = Closure::<dyn Fn()>::new(move || {
        // If this fails, so does every transaction, and the player is told then.
        let _ = opening.result().and_then(|new| IdbDatabase::from(new).create_object_store(CHUNKS));
    });
    request.set_onupgradeneeded(Some(create.as_ref().unchecked_ref()));
    let database = IdbDatabase::from(answer(&request).await?);
    // An open connection would stall a newer version, or the clearing of the site's data.
    let close = Function::from(Reflect::get(&database, &"close".into())?);
    database.set_onversionchange(Some(&close));
    Ok(database.unchecked_into())
}

async fn answer(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let (ended, end) = pending();
    request.set_onsuccess(Some(&end));
    request.set_onerror(Some(&end));
    JsFuture::from(ended).await?;
    match request.error()? {
        Some(error) => Err(error.into()),
        None => request.result(),
    }
}

/// A promise, and the function that fulfils it.
pub fn pending() -> (Promise, Function) {
    let mut fulfil = None;
    let promise = Promise::new(&mut |resolve, _| fulfil = Some(resolve));
    (promise, fulfil.expect("a promise runs its executor at once"))
}

fn io_error(error: JsValue) -> io::Error {
    io::Error::other(match error.dyn_ref::<DomException>().map(DomException::name).as_deref() {
        Some("QuotaExceededError") => "the browser has no more room for this site".into(),
        Some("SecurityError") => "the browser does not let this site store data".into(),
        Some("VersionError") => "a newer version of Linefall has the data; reload the page".into(),
        _ => {
            format!("the browser's storage failed ({})", String::from(Array::of1(&error).join("")))
        }
    })
}

fn key(name: &str, chunk: u32) -> String {
    format!("{name}\0{chunk:08}")
}

/// The keys that start with `name` and then `separator`.
fn keys(name: &str, separator: char) -> Result<IdbKeyRange, JsValue> {
    let start = format!("{name}{separator}");
    IdbKeyRange::bound(&start.as_str().into(), &(start + "\u{ffff}").into())
}

async fn get(store: &IdbObjectStore, name: &str) -> Result<Option<Vec<u8>>, JsValue> {
    let chunks = Array::from(&answer(&store.get_all_with_key(&keys(name, '\0')?.into())?).await?);
    let chunks: Vec<_> = chunks.iter().map(|chunk| Uint8Array::from(chunk).to_vec()).collect();
    Ok((!chunks.is_empty()).then(|| chunks.concat()))
}

fn add(store: &IdbObjectStore, name: &str, chunk: u32, bytes: &[u8]) -> Result<(), JsValue> {
    store.add_with_key(&Uint8Array::from(bytes), &key(name, chunk).into()).map(drop)
}

fn delete(store: &IdbObjectStore, name: &str) -> Result<(), JsValue> {
    store.delete(&keys(name, '\0')?.into()).map(drop)
}

/// The number of a file's last chunk, if there is such a file.
async fn last_chunk(store: &IdbObjectStore, name: &str) -> Result<Option<u32>, JsValue> {
    let chunks = keys(name, '\0')?;
    let last = store.open_key_cursor_with_range_and_direction(&chunks, IdbCursorDirection::Prev)?;
    let Ok(last) = answer(&last).await?.dyn_into::<IdbCursor>() else { return Ok(None) };
    let key = last.key()?.as_string().unwrap_or_default();
    Ok(key.rsplit_once('\0').and_then(|(_, number)| number.parse().ok()))
}

impl BackEnd for BrowserFiles {
    type Lock = Lock;

    async fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.database.transact(Access::Read, async |store| get(store, name).await).await
    }

    async fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let write = async |store: &IdbObjectStore| {
            delete(store, name)?;
            add(store, name, 0, bytes)
        };
        self.database.transact(Access::Flush, write).await
    }

    async fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let append = async |store: &IdbObjectStore| {
            let Some(last) = last_chunk(store, name).await? else { return Ok(false) };
            add(store, name, last + 1, bytes)?;
            Ok(true)
        };
        let was_there = self.database.transact(Access::Write, append).await?;
        if was_there { Ok(()) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    async fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let rename = async |store: &IdbObjectStore| {
            let bytes = get(store, from).await?.ok_or("the file is gone")?;
            add(store, to, 0, &bytes)?;
            delete(store, from)
        };
        self.database.transact(Access::Write, rename).await
    }

    async fn remove(&self, name: &str) -> io::Result<()> {
        self.database.transact(Access::Write, async |store| delete(store, name)).await
    }

    async fn list(&self, folder: &str) -> io::Result<Vec<Listed>> {
        let list = async |store: &IdbObjectStore| {
            answer(&store.get_all_keys_with_key(&keys(folder, '/')?.into())?).await
        };
        let found = self.database.transact(Access::Read, list).await?;
        // One string crosses into WebAssembly much faster than thousands.
        let all_keys = String::from(Array::from(&found).join("\n"));
        let first_chunk = key("", 0);
        let mut listed = Vec::new();
        for key in all_keys.lines() {
            if let Some(path) = key.strip_suffix(&first_chunk) {
                listed.push(Listed { name: path[folder.len() + 1..].into(), size: None });
            }
        }
        Ok(listed)
    }

    async fn lock(&self, name: &str, wait: bool) -> io::Result<Option<Lock>> {
        self.locks.take(name, wait).await
    }

    fn is_private(&self) -> bool {
        true
    }

    fn place(&self, name: &str) -> String {
        format!("{name} in this browser's storage")
    }
}
