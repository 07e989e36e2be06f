//! The site's files, and how they are laid out so that two builds never mix.
//!
//! The page, the service worker, the manifest and the icons have addresses that never change.
//! All else goes in a folder named after the build's contents, which any cache may keep for ever.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// How the name of a build's own folder begins.
pub const BUILD_PREFIX: &str = "build-";

pub const PAGE: &str = "index.html";
const SERVICE_WORKER: &str = "sw.js";

/// Files by their addresses, relative to the page.
#[derive(Default, Hash)]
pub struct Site(BTreeMap<String, Vec<u8>>);

/// The address and path of each file under `folder`. Links are left out, as they may lead outside.
pub fn files_in(folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() && !entry.file_name().to_string_lossy().starts_with('.') {
            let relative = entry.path().strip_prefix(folder)?.to_string_lossy();
            files.insert(relative.replace(std::path::MAIN_SEPARATOR, "/"), entry.into_path());
        }
    }
    Ok(files)
}

impl Site {
    pub fn read(folder: &Path) -> Result<Self> {
        let files = files_in(folder)?.into_iter();
        files.map(|(name, path)| Ok((name, fs_err::read(path)?))).collect::<Result<_>>().map(Self)
    }

    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.insert(name.to_owned(), bytes);
    }

    pub fn file(&self, name: &str) -> Result<&[u8]> {
        Ok(self.0.get(name).with_context(|| format!("the site has no {name}"))?)
    }

    /// Moves files to the build's folder, and tells the page and the service worker of it.
    pub fn versioned(self) -> Result<Self> {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        let build = format!("{BUILD_PREFIX}{:016x}", hasher.finish());

        let place = |name: String| if is_fixed(&name) { name } else { format!("{build}/{name}") };
        let mut site = Self(self.0.into_iter().map(|(name, bytes)| (place(name), bytes)).collect());
        let offline = site.offline_files().collect::<Vec<_>>().join(" ");
        for name in [PAGE, SERVICE_WORKER] {
            let text = str::from_utf8(site.file(name)?)?;
            site.add(name, text.replace("__BUILD__", &build).replace("__FILES__", &offline).into());
        }
        Ok(site)
    }

    fn offline_files(&self) -> impl Iterator<Item = &str> {
        let names = self.0.keys().map(String::as_str);
        // Some hosts redirect the page's own name to its folder.
        names
            .filter(|&name| name != SERVICE_WORKER)
            .map(|name| if name == PAGE { "./" } else { name })
    }

    /// Replaces `folder` with these files.
    pub fn write(&self, folder: &Path) -> Result<()> {
        if folder.exists() {
            fs_err::remove_dir_all(folder)?;
        }
        for (name, bytes) in &self.0 {
            let path = folder.join(name);
            fs_err::create_dir_all(path.parent().unwrap_or(folder))?;
            fs_err::write(path, bytes)?;
        }
        Ok(())
    }
}

fn is_fixed(name: &str) -> bool {
    [PAGE, SERVICE_WORKER, "manifest.webmanifest", "icon.svg", "icon.png"].contains(&name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site_with_style(style: &str) -> Site {
        let mut site = Site::default();
        site.add(PAGE, "__BUILD__/style.css".into());
        site.add(SERVICE_WORKER, "__FILES__".into());
        site.add("style.css", style.into());
        site.versioned().unwrap()
    }

    fn text<'a>(site: &'a Site, name: &str) -> &'a str {
        str::from_utf8(site.file(name).unwrap()).unwrap()
    }

    #[test]
    fn the_page_and_the_service_worker_name_the_files_of_their_build() {
        let site = site_with_style("red");
        let style = text(&site, PAGE);
        assert_eq!(text(&site, style), "red");
        assert_eq!(text(&site, SERVICE_WORKER), format!("{style} ./"));
    }

    #[test]
    fn a_build_has_a_new_name_only_if_a_file_changed() {
        let [red, again, blue] = ["red", "red", "blue"].map(site_with_style);
        assert_eq!(text(&red, PAGE), text(&again, PAGE));
        assert_ne!(text(&red, PAGE), text(&blue, PAGE));
    }
}
