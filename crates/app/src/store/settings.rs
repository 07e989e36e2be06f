//! The settings file, as it is shared with a person and with other writers.

use std::io;

use super::document::{Document, DocumentError};
use super::files::Files;
use super::{BackEnd, Change, Value};

pub(super) const FILE: &str = "settings.toml";

/// The file, if there is one that can be read. An error means that it must not be replaced.
pub(super) async fn read(files: &mut Files<impl BackEnd>) -> io::Result<Option<Document>> {
    let Some(bytes) = files.read(FILE).await? else { return Ok(None) };
    match Document::parse(&bytes) {
        Ok(document) => Ok(Some(document)),
        Err(error @ DocumentError::Newer) => {
            files.leave(FILE, &error);
            Err(unchanged(&error))
        }
        Err(error) => files.set_aside(FILE, &error).await.map(|()| None),
    }
}

/// Makes every change that can be made.
pub(super) async fn set(files: &mut Files<impl BackEnd>, changes: &[Change]) -> io::Result<()> {
    let mut document = read(files).await?.unwrap_or_default();
    for change in changes {
        files.check(document.set(change).map_err(|error| unchanged(&error)));
    }
    write(files, &document).await
}

/// Adds those of `theirs` that have no value here, and gives them.
pub(super) async fn merge(
    files: &mut Files<impl BackEnd>,
    theirs: Document,
) -> io::Result<Vec<(String, Value)>> {
    let mut added = theirs.settings();
    let Some(mut ours) = read(files).await? else {
        return write(files, &theirs).await.map(|()| added);
    };
    let known = ours.settings();
    added.retain(|(key, value)| {
        let change = Change { key: key.clone(), value: value.clone(), help: String::new() };
        known.iter().all(|(other, _)| other != key)
            && files.check(ours.set(&change).map_err(|error| unchanged(&error))).is_some()
    });
    write(files, &ours).await.map(|()| added)
}

async fn write(files: &Files<impl BackEnd>, document: &Document) -> io::Result<()> {
    files.writable()?.write(FILE, document.text().as_bytes()).await
}

fn unchanged(error: &DocumentError) -> io::Error {
    io::Error::other(format!("{FILE} cannot be changed: {error}"))
}
