//! The settings file, which this writer shares with other writers and with a person's editor.
//!
//! A file with a mistake is never moved or replaced. Its sound lines are used, and changes wait in
//! memory until it is mended.

use std::io;

use super::document::Document;
use super::files::Files;
use super::reading::Reading;
use super::{BackEnd, Change, Imported, Value};

pub(super) const FILE: &str = "settings.toml";

#[derive(Default)]
pub(super) struct SettingsFile {
    /// The changes that the file does not have yet.
    pub unwritten: Vec<Change>,
}

impl SettingsFile {
    /// The settings that are in force, unless the file cannot be read.
    pub async fn values(&self, files: &mut Files<impl BackEnd>) -> Option<Vec<(String, Value)>> {
        let mut document = read(files).await.ok()?.document;
        self.apply(files, &mut document);
        Some(document.settings())
    }

    /// The file for a backup, if there is one, with the changes that could not be written.
    pub async fn bytes(&self, files: &mut Files<impl BackEnd>) -> io::Result<Option<Vec<u8>>> {
        let bytes = files.read(FILE).await?;
        let mut reading = Reading::of(bytes.as_deref());
        if self.unwritten.is_empty() || reading.mistake.is_some() {
            return Ok(bytes);
        }
        self.apply(files, &mut reading.document);
        Ok(Some(reading.document.text().into_bytes()))
    }

    /// Makes `changes`, and any earlier ones that could not be written.
    pub async fn set(&mut self, files: &mut Files<impl BackEnd>, changes: Vec<Change>) {
        for change in changes {
            self.unwritten.retain(|earlier| earlier.key != change.key);
            self.unwritten.push(change);
        }
        if !self.unwritten.is_empty() {
            let written = self.write(files).await;
            files.check(written);
        }
    }

    async fn write(&mut self, files: &mut Files<impl BackEnd>) -> io::Result<()> {
        let Reading { mut document, mistake } = read(files).await?;
        if mistake.is_some() {
            return Ok(());
        }
        let before = document.text();
        self.apply(files, &mut document);
        if document.text() != before {
            files.write(FILE, document.text().as_bytes()).await?;
        }
        self.unwritten.clear();
        Ok(())
    }

    fn apply(&self, files: &mut Files<impl BackEnd>, document: &mut Document) {
        for change in &self.unwritten {
            if let Err(error) = document.change(change) {
                files.tell_once(&format!("A setting was not saved: {error}."));
            }
        }
    }

    /// Takes a backup's settings file if there is none here. Otherwise it only offers the values.
    pub async fn import(
        &mut self,
        files: &mut Files<impl BackEnd>,
        bytes: &[u8],
        imported: &mut Imported,
    ) {
        let Reading { document, mistake } = Reading::of(Some(bytes));
        if let Some(mistake) = mistake {
            files.tell(&format!("Some of the backup's settings were left out: {mistake}."));
        }
        let settings = document.settings();
        if !settings.is_empty() && matches!(files.read(FILE).await, Ok(None)) {
            let written = files.write(FILE, document.text().as_bytes()).await;
            if files.check(written).is_some() {
                imported.adopted_settings = settings;
                return;
            }
        }
        imported.offered_settings = settings;
    }
}

/// Reads the file, and tells the player of a mistake in it.
async fn read(files: &mut Files<impl BackEnd>) -> io::Result<Reading> {
    let bytes = files.read(FILE).await?;
    let reading = Reading::of(bytes.as_deref());
    if let Some(mistake) = &reading.mistake {
        let place = files.back_end.place(FILE);
        files.tell_once(&format!(
            "The settings file cannot be read in full: {mistake}. Until it is mended, changes to \
             settings are not saved. It is {place}."
        ));
    }
    Ok(reading)
}
