//! Files in IndexedDB, and locks from the Web Locks API.
//!
//! A file is a run of chunks, so that appending does not copy it. A chunk's key is the file's
//! name, a NUL, and the chunk's number in eight digits.

use std::cell::RefCell;
use std::io;

use js_sys::{Array, Function, Object, Promise, Reflect, Uint8Array};
use linefall_app::store::{BackEnd, Listed};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DomException, IdbCursor, IdbCursorDirection, IdbDatabase, IdbKeyRange, IdbObjectStore,
    IdbRequest, IdbTransaction,
};

const NAME: &str = "linefall";
const CHUNKS: &str = "chunks";

// web-sys has these only behind a compiler flag.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, options: &Object, granted: &JsValue) -> Result<Promise, JsValue>;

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

#[derive(Default)]
pub struct Database(RefCell<Option<Connection>>);

/// Ends the promise that holds a lock.
pub struct Lock(Function);

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.call0(&JsValue::NULL);
    }
}

impl Database {
    async fn begin(&self, access: Access) -> Result<IdbObjectStore, JsValue> {
        let mode = if access == Access::Read { "readonly" } else { "readwrite" };
        let durability = if access == Access::Flush { "strict" } else { "relaxed" };
        let options = option("durability", durability.into())?;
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
        let store = self.begin(access).await.map_err(fault)?;
        let transaction = store.transaction();
        let (ended, end) = pending();
        transaction.set_oncomplete(Some(&end));
        transaction.set_onabort(Some(&end));
        let outcome = work(&store).await.inspect_err(|_| drop(transaction.abort()));
        if access != Access::Read {
            JsFuture::from(ended).await.map_err(fault)?;
        }
        // A full disk shows only here, after every request has succeeded.
        transaction.error().map_or(outcome, |error| Err(error.into())).map_err(fault)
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
    request.error()?.map_or_else(|| request.result(), |error| Err(error.into()))
}

/// A promise, and the function that fulfils it.
fn pending() -> (Promise, Function) {
    let mut fulfil = None;
    let promise = Promise::new(&mut |resolve, _| fulfil = Some(resolve));
    (promise, fulfil.expect("a promise runs its executor at once"))
}

fn option(name: &str, value: JsValue) -> Result<Object, JsValue> {
    let options = Object::new();
    Reflect::set(&options, &name.into(), &value).map(|_| options)
}

fn fault(error: JsValue) -> io::Error {
    io::Error::other(match error.dyn_ref::<DomException>().map(DomException::name).as_deref() {
        Some("QuotaExceededError") => "the browser has no more room for this site".into(),
        Some("SecurityError") => "the browser does not let this site store data".into(),
        Some("VersionError") => "a newer version of Linefall has the data; reload the page".into(),
        _ if !gloo_utils::window().is_secure_context() => "the page is not served by HTTPS".into(),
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

impl BackEnd for Database {
    type Lock = Lock;

    async fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.transact(Access::Read, async |store| get(store, name).await).await
    }

    async fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let write = async |store: &_| delete(store, name).and_then(|()| add(store, name, 0, bytes));
        self.transact(Access::Flush, write).await
    }

    async fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let append = async |store: &IdbObjectStore| {
            let (chunks, backwards) = (keys(name, '\0')?, IdbCursorDirection::Prev);
            let last = store.open_key_cursor_with_range_and_direction(&chunks, backwards)?;
            let last = answer(&last).await?.dyn_into::<IdbCursor>().ok();
            let number = |last: IdbCursor| {
                last.key().ok()?.as_string()?.rsplit_once('\0')?.1.parse::<u32>().ok()
            };
            add(store, name, last.and_then(number).map_or(0, |last| last + 1), bytes)
        };
        self.transact(Access::Write, append).await
    }

    async fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let rename = async |store: &_| {
            add(store, to, 0, &get(store, from).await?.ok_or("the file is gone")?)?;
            delete(store, from)
        };
        self.transact(Access::Write, rename).await
    }

    async fn remove(&self, name: &str) -> io::Result<()> {
        self.transact(Access::Write, async |store| delete(store, name)).await
    }

    async fn list(&self, folder: &str) -> io::Result<Vec<Listed>> {
        let list = async |store: &IdbObjectStore| {
            answer(&store.get_all_keys_with_key(&keys(folder, '/')?.into())?).await
        };
        // One string crosses into WebAssembly much faster than thousands.
        let all = String::from(Array::from(&self.transact(Access::Read, list).await?).join("\n"));
        let first = key("", 0);
        let names = all.lines().filter_map(|key| key.strip_suffix(&first)?.get(folder.len() + 1..));
        Ok(names.map(|name| Listed { name: name.into(), size: None }).collect())
    }

    async fn lock(&self, name: &str, wait: bool) -> io::Result<Option<Lock>> {
        let (held, release) = pending();
        let (granted, grant) = pending();
        let lock = Lock(release);
        let hold = Closure::once_into_js(move |lock| grant.call1(&lock, &lock).map(|_| held));
        let request = option("ifAvailable", (!wait).into())
            .and_then(|options| request_lock(&format!("{NAME}/{name}"), &options, &hold))
            .map_err(fault)?;
        // The request's own promise lasts as long as the lock, so it wins only by failing.
        let first = Promise::race(&Array::of2(&granted, &request));
        let granted = JsFuture::from(first).await.map_err(fault)?;
        Ok((!granted.is_null()).then_some(lock))
    }

    fn is_private(&self) -> bool {
        true
    }

    fn place(&self, name: &str) -> String {
        format!("{name} in this browser's storage")
    }
}
