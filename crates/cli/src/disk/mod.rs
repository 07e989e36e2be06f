//! Storage in a folder, and the thread that serves it.

mod numbered;
mod storage;

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use linefall_app::store::{BackEnd, Listed};

pub use self::numbered::write_numbered;
pub use self::storage::Storage;

/// The most bytes in a stored file.
const FILE_BYTES: u64 = 64 << 20;

/// A folder of settings and games. It is made when it is first used.
pub struct Disk {
    /// `None` if the platform gives this user no home.
    folder: Option<PathBuf>,
}

impl Disk {
    /// The player's own: `LINEFALL_HOME`, or `linefall` in the platform's data folder.
    pub fn home() -> Self {
        if let Some(home) = std::env::var_os("LINEFALL_HOME")
            && !home.is_empty()
        {
            return Self::at(home.as_ref());
        }
        let platform = etcetera::base_strategy::choose_native_strategy().ok();
        Self { folder: platform.map(|folders| folders.data_dir().join("linefall")) }
    }

    pub fn at(folder: &Path) -> Self {
        Self { folder: Some(std::path::absolute(folder).unwrap_or_else(|_| folder.into())) }
    }

    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        let Some(mut path) = self.folder.clone() else {
            return Err(io::Error::other("there is no home folder; set LINEFALL_HOME"));
        };
        path.extend(name.split('/'));
        Ok(path)
    }

    /// Makes a file's folder, and then does `work` on the file. An error ends with its path.
    fn change<T>(&self, name: &str, work: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let path = self.path(name)?;
        let done = fs::create_dir_all(folder_of(&path)).and_then(|()| work(&path));
        done.map_err(|error| io::Error::new(error.kind(), format!("{error}: {}", path.display())))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// Writes a whole file beside `path`, and then moves it there.
pub fn write_atomically(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    let path = &std::path::absolute(path)?;
    // tempfile's own files are private, whatever the umask says.
    let mut file = tempfile::Builder::new().make_in(folder_of(path), |at| File::create_new(at))?;
    if let Ok(old) = fs::metadata(path) {
        // Some file systems have no permissions to keep.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    if replace {
        file.persist(path)?;
    } else {
        file.persist_noclobber(path)?;
    }
    // This makes the new name outlast a power cut. Windows has no need of it, and refuses.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

impl BackEnd for Disk {
    type Lock = File;

    async fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let Some(file) = if_present(File::open(self.path(name)?))? else { return Ok(None) };
        let mut bytes = Vec::new();
        file.take(FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > FILE_BYTES {
            let cause = format!("it is past the limit of {} MB", FILE_BYTES >> 20);
            return Err(io::Error::other(cause));
        }
        Ok(Some(bytes))
    }

    async fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.change(name, |path| {
            // People keep their settings elsewhere, behind a symbolic link.
            let target = if_present(fs::canonicalize(path))?;
            write_atomically(target.as_deref().unwrap_or(path), bytes, true)
        })
    }

    async fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        // With no wait for the disk, a slow one cannot hold a journal several pieces behind.
        self.change(name, |path| File::options().append(true).open(path)?.write_all(bytes))
    }

    async fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.change(to, |path| fs::rename(self.path(from)?, path))
    }

    async fn remove(&self, name: &str) -> io::Result<()> {
        self.change(name, |path| if_present(fs::remove_file(path)).map(drop))
    }

    async fn list(&self, folder: &str) -> io::Result<Vec<Listed>> {
        let mut listed = Vec::new();
        for entry in if_present(fs::read_dir(self.path(folder)?))?.into_iter().flatten() {
            let entry = entry?;
            if let Ok(name) = entry.file_name().into_string() {
                listed.push(Listed { name, size: entry.metadata().ok().map(|file| file.len()) });
            }
        }
        Ok(listed)
    }

    async fn lock(&self, name: &str, wait: bool) -> io::Result<Option<File>> {
        // Lock files are never removed, as two writers could then lock two files of one name.
        self.change(&format!("locks/{name}"), |path| {
            let file = File::options().write(true).create(true).truncate(false).open(path)?;
            match file.try_lock() {
                Ok(()) => Ok(Some(file)),
                Err(TryLockError::WouldBlock) if wait => file.lock().map(|()| Some(file)),
                Err(TryLockError::WouldBlock) => Ok(None),
                Err(TryLockError::Error(error)) => Err(error),
            }
        })
    }

    fn place(&self, name: &str) -> String {
        self.path(name).map_or_else(|_| name.into(), |path| path.display().to_string())
    }
}

#[cfg(test)]
mod tests;
