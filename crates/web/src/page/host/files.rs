//! The clipboard, and files that come in or go out.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use gloo_utils::{document, window};
use js_sys::{Array, Uint8Array};
use linefall_app::Event;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, FileList, HtmlElement, HtmlInputElement, Url};

use super::send;

/// Ten thousand games come to about 30 MB.
const LARGEST_FILE_MB: f64 = 512.0;

fn fail(message: &str) {
    send(Event::Tell(message.into()));
}

pub fn copy(text: String) {
    spawn_local(async move {
        // Only a secure page has a clipboard.
        let written = window().is_secure_context()
            && JsFuture::from(window().navigator().clipboard().write_text(&text)).await.is_ok();
        if !written {
            _ = window()
                .prompt_with_message_and_default("The clipboard is closed. Copy this:", &text);
        }
    });
}

pub fn download(name: &str, bytes: &[u8]) {
    let offer = || -> Result<(), JsValue> {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
        let url = Url::create_object_url_with_blob(&blob)?;
        let link: HtmlElement = document().create_element("a")?.unchecked_into();
        link.set_attribute("href", &url)?;
        link.set_attribute("download", name)?;
        link.click();
        Timeout::new(60_000, move || _ = Url::revoke_object_url(&url)).forget();
        Ok(())
    };
    if offer().is_err() {
        fail("The browser would not save the file.");
    }
}

pub fn choose() {
    let Ok(input) = document().create_element("input") else { return };
    let input: HtmlInputElement = input.unchecked_into();
    input.set_type("file");
    input.set_multiple(true);
    let chosen = input.clone();
    EventListener::once(&input, "change", move |_| take(chosen.files())).forget();
    input.click();
}

/// Gives the app each of `files`.
pub fn take(files: Option<FileList>) {
    let Some(files) = files else { return };
    let files: Vec<_> = (0..files.length()).filter_map(|place| files.get(place)).collect();
    spawn_local(async move {
        for file in files {
            if file.size() > LARGEST_FILE_MB * 1e6 {
                fail("That file is larger than the limit of 512 MB.");
            } else if let Ok(bytes) = JsFuture::from(file.array_buffer()).await {
                send(Event::File(Uint8Array::new(&bytes).to_vec()));
            } else {
                fail("That file could not be read.");
            }
        }
    });
}
