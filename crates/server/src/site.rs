//! Serves the site's folder, and nothing outside it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::Server;

/// The site's first page. A folder without one is not the site.
pub const PAGE: &str = "index.html";
/// A folder whose name starts so is named after its contents, which therefore never change.
const BUILD_PREFIX: &str = "build-";

const NO_SITE: &str = "This Linefall server has no site, so it hosts terminals only.\n\
                       To play, run `linefall join` with this page's address.\n";

pub async fn serve(State(server): State<Arc<Server>>, uri: Uri) -> Response {
    let Some(folder) = server.site.clone() else {
        return (StatusCode::NOT_FOUND, NO_SITE).into_response();
    };
    let name = match uri.path().trim_start_matches('/') {
        "" => PAGE.to_owned(),
        name => name.to_owned(),
    };
    let kind = mime_guess::from_path(&name).first_or_octet_stream();
    let keep =
        if name.starts_with(BUILD_PREFIX) { "max-age=31536000, immutable" } else { "no-cache" };
    let read = move || std::fs::read(locate(&folder, &name)?).ok();
    let Ok(Some(bytes)) = tokio::task::spawn_blocking(read).await else {
        return (StatusCode::NOT_FOUND, "Not found\n").into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, kind.as_ref()),
        (header::CACHE_CONTROL, keep),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, bytes).into_response()
}

/// The file called `name`, unless it is hidden or, by `..` or a link, outside `folder`.
fn locate(folder: &Path, name: &str) -> Option<PathBuf> {
    if name.split('/').any(|part| part.starts_with('.')) || name.contains(['\\', ':']) {
        return None;
    }
    let path = folder.join(name).canonicalize().ok()?;
    path.starts_with(folder.canonicalize().ok()?).then_some(path)
}
