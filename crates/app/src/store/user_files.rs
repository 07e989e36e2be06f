//! The text files that the player makes in the game.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use percent_encoding::{percent_decode_str, percent_encode_byte};
use serde::{Deserialize, Serialize};

use super::BackEnd;
use super::files::Files;

const LAB_DRAFT: &str = "lab-draft.txt";
const TRAINING: &str = "training.txt";
const VARIANTS: &str = "variants";
const EXTENSION: &str = ".toml";

/// A text file of the player's, which backups hold along with the games.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum UserFile {
    /// The work in progress in the Lab.
    LabDraft,
    /// A rules file, by its name.
    Variant(String),
    /// The log of puzzles and lessons. A write adds its lines to those that are there.
    Training,
}

#[derive(Default)]
pub(super) struct Found {
    pub texts: BTreeMap<UserFile, String>,
    /// A file or folder that could not be read, if there was one.
    pub unreadable: Option<String>,
}

pub(super) async fn read_all(files: &mut Files<impl BackEnd>) -> Found {
    let mut found = Found::default();
    let mut paths =
        vec![(UserFile::LabDraft, LAB_DRAFT.to_owned()), (UserFile::Training, TRAINING.to_owned())];
    match files.list(VARIANTS).await {
        Ok(listed) => paths.extend(listed.iter().filter_map(|file| variant_in(&file.name))),
        Err(_) => found.unreadable = Some(VARIANTS.into()),
    }
    for (file, path) in paths {
        match files.read(&path).await {
            // A stray byte from an editor should not hide the rest of the file.
            Ok(Some(bytes)) => _ = found.texts.insert(file, String::from_utf8_lossy(&bytes).into()),
            Ok(None) => {}
            Err(_) => found.unreadable = Some(path),
        }
    }
    found
}

/// Writes a file, or with no `text` removes it.
pub(super) async fn write(
    files: &Files<impl BackEnd>,
    file: &UserFile,
    text: Option<&str>,
) -> io::Result<()> {
    let path = path_of(files, file).await?;
    match text {
        Some(text) if *file == UserFile::Training => add_lines(files, &path, text).await,
        Some(text) => files.write(&path, text.as_bytes()).await,
        None => files.remove(&path).await,
    }
}

/// Adds the lines of `text` that a file lacks. Another writer may have added its own meanwhile.
async fn add_lines(files: &Files<impl BackEnd>, path: &str, text: &str) -> io::Result<()> {
    let bytes = files.back_end.read(path).await?.unwrap_or_default();
    let old = String::from_utf8_lossy(&bytes);
    let mut lines = BTreeSet::new();
    for line in old.lines().chain(text.lines()) {
        lines.insert(line.trim_start_matches('\u{feff}').trim());
    }
    lines.remove("");
    let merged: String = lines.into_iter().map(|line| format!("{line}\n")).collect();
    files.write(path, merged.as_bytes()).await
}

/// Adds a backup's files, and counts the new variants. None of the player's is replaced.
pub(super) async fn import(
    files: &mut Files<impl BackEnd>,
    theirs: BTreeMap<UserFile, String>,
) -> io::Result<usize> {
    let Found { texts: mut ours, unreadable } = read_all(files).await;
    if let Some(path) = unreadable {
        return Err(io::Error::other(format!("a file could not be read: {path}")));
    }
    let mut variants = 0;
    for (file, text) in theirs {
        if file == UserFile::Training {
            write(files, &file, Some(&text)).await?;
            continue;
        }
        let is_taken = |file: &UserFile| ours.get(file).is_some_and(|other| *other != text);
        let mut target = file.clone();
        if let UserFile::Variant(name) = &file {
            let mut number = 1;
            while is_taken(&target) {
                number += 1;
                target = UserFile::Variant(format!("{name} {number}"));
            }
        }
        if is_taken(&target) {
            if let Some(place) = files.copy_aside(LAB_DRAFT, text.as_bytes()).await? {
                files.tell(&format!(
                    "Your work in the Lab is kept. The backup's is set aside as {place}."
                ));
            }
        } else if ours.get(&target) != Some(&text) {
            write(files, &target, Some(&text)).await?;
            if target != UserFile::LabDraft {
                variants += 1;
            }
            ours.insert(target, text);
        }
    }
    Ok(variants)
}

async fn path_of(files: &Files<impl BackEnd>, file: &UserFile) -> io::Result<String> {
    let name = match file {
        UserFile::LabDraft => return Ok(LAB_DRAFT.into()),
        UserFile::Training => return Ok(TRAINING.into()),
        UserFile::Variant(name) => name,
    };
    // A file that was put there by hand keeps its name.
    for listed in files.back_end.list(VARIANTS).await? {
        if let Some((other, path)) = variant_in(&listed.name)
            && other == *file
        {
            return Ok(path);
        }
    }
    Ok(format!("{VARIANTS}/{}{EXTENSION}", escape(name)))
}

/// The variant that a file in the folder holds, and that file's path.
fn variant_in(file_name: &str) -> Option<(UserFile, String)> {
    let name = percent_decode_str(file_name.strip_suffix(EXTENSION)?).decode_utf8_lossy();
    Some((UserFile::Variant(name.into()), format!("{VARIANTS}/{file_name}")))
}

/// `name` as it can be on any file system. Some ignore letter case, so capitals are escaped too.
fn escape(name: &str) -> String {
    let mut escaped = String::new();
    for byte in name.bytes() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b' ' => escaped.push(byte.into()),
            _ => escaped.push_str(percent_encode_byte(byte)),
        }
    }
    escaped
}
