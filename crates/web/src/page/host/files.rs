//! Files that come in or go out.

use gloo_timers::callback::Timeout;
use gloo_utils::document;
use js_sys::{Array, Uint8Array};
use linefall_app::HostEvent;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, File, FileList, HtmlElement, HtmlInputElement, Url};

use super::send;

/// Ten thousand games come to about 30 MB.
const LARGEST_FILE_MB: f64 = 512.0;

/// How long the browser has to start a download.
const DOWNLOAD_MS: u32 = 60_000;

/// Gives the player `bytes` as a file.
pub fn download(name: &str, bytes: &[u8]) {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)));
    report_download(name, blob.and_then(|blob| offer(name, &blob)));
}

/// Tells the player how the offer of a file went. A page cannot learn whether it reached the disk.
pub fn report_download(name: &str, outcome: Result<(), JsValue>) {
    send(match outcome {
        Ok(()) => HostEvent::Success(format!("Your browser is downloading {name}.")),
        Err(_) => HostEvent::Problem(format!("Your browser would not download {name}.")),
    });
}

/// Starts a download.
pub fn offer(name: &str, blob: &Blob) -> Result<(), JsValue> {
    let url = Url::create_object_url_with_blob(blob)?;
    let link: HtmlElement = document().create_element("a")?.unchecked_into();
    link.set_attribute("href", &url)?;
    link.set_attribute("download", name)?;
    link.click();
    Timeout::new(DOWNLOAD_MS, move || _ = Url::revoke_object_url(&url)).forget();
    Ok(())
}

/// The file input. It is in `index.html`, as iOS ignores one that is not in the document.
pub fn chooser() -> HtmlInputElement {
    document().get_element_by_id("chooser").expect("index.html has a chooser").unchecked_into()
}

/// Asks the player for files.
pub fn choose() {
    let chooser = chooser();
    // Or else choosing the same file again would be no change.
    chooser.set_value("");
    chooser.click();
}

/// Gives the app each of `list`, in order.
pub fn read(list: Option<FileList>) {
    let Some(list) = list else { return };
    let files: Vec<File> = (0..list.length()).filter_map(|index| list.get(index)).collect();
    spawn_local(async move {
        for file in files {
            send(read_one(&file).await);
        }
    });
}

async fn read_one(file: &File) -> HostEvent {
    let name = file.name();
    if file.size() > LARGEST_FILE_MB * 1e6 {
        return HostEvent::Problem(format!("{name} is over the limit of {LARGEST_FILE_MB} MB."));
    }
    match JsFuture::from(file.array_buffer()).await {
        Ok(buffer) => HostEvent::File(Uint8Array::new(&buffer).to_vec()),
        Err(_) => HostEvent::Problem(format!("{name} could not be read.")),
    }
}
