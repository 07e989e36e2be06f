//! The clipboard and the system's share sheet. The app is told how each try really ended.

use gloo_utils::window;
use js_sys::{Array, Reflect};
use linefall_app::view::ResultPicture;
use linefall_app::{Delivery, HostEvent, Share};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DomException, File, FilePropertyBag, ShareData};

use super::{files, send};
use crate::stage;

const PICTURE_NAME: &str = "linefall.png";

/// Whether the system has a share sheet.
pub fn has_sheet() -> bool {
    Reflect::has(&window().navigator(), &"share".into()) == Ok(true)
}

/// Puts `text` on the clipboard.
pub fn copy(text: String) {
    spawn_local(async move {
        // A page on plain HTTP has no clipboard.
        let clipboard = window().navigator().clipboard();
        let is_copied =
            !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(&text)).await.is_ok();
        send(HostEvent::Delivered(if is_copied { Delivery::Done } else { Delivery::Refused }));
    });
}

/// Opens the share sheet.
pub fn share(share: Share) {
    spawn_local(async move {
        match share {
            Share::Link { text, url } => {
                let data = ShareData::new();
                data.set_text(&text);
                data.set_url(&url);
                send(HostEvent::Delivered(open_sheet(&data).await));
            }
            Share::Picture(picture) => share_picture(&picture).await,
        }
    });
}

/// Offers the picture to the share sheet. If that will not take it, it is downloaded.
async fn share_picture(picture: &ResultPicture) {
    let Ok(file) = draw(picture).await else {
        send(HostEvent::Problem("Your browser would not make the picture.".into()));
        return;
    };
    let data = ShareData::new();
    data.set_text(&picture.text);
    data.set_files(&Array::of1(&file));
    let delivery = if has_sheet() { open_sheet(&data).await } else { Delivery::Refused };
    if delivery == Delivery::Refused {
        files::report_download(PICTURE_NAME, files::offer(PICTURE_NAME, &file));
    } else {
        send(HostEvent::Delivered(delivery));
    }
}

async fn draw(picture: &ResultPicture) -> Result<File, JsValue> {
    let blob = stage::result_picture(picture).await?;
    let options = FilePropertyBag::new();
    options.set_type("image/png");
    File::new_with_blob_sequence_and_options(&Array::of1(&blob), PICTURE_NAME, &options)
}

async fn open_sheet(data: &ShareData) -> Delivery {
    let Err(error) = JsFuture::from(window().navigator().share_with_data(data)).await else {
        return Delivery::Done;
    };
    match error.dyn_ref::<DomException>() {
        Some(error) if error.name() == "AbortError" => Delivery::Cancelled,
        _ => Delivery::Refused,
    }
}
