//! Storage in a folder, and the thread that serves it.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use etcetera::BaseStrategy;
use linefall_app::store::{BackEnd, Listed, Reply, Request, Store};

/// The most bytes in a stored file.
const FILE_BYTES: u64 = 64 << 20;

/// A folder of settings and games. It is made when it is first used.
pub struct Disk(Option<PathBuf>);

impl Disk {
    /// The player's own: `LINEFALL_HOME`, or `linefall` in the platform's data folder.
    pub fn home() -> Self {
        let usual = || etcetera::base_strategy::choose_native_strategy().ok();
        match std::env::var_os("LINEFALL_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Self::at(home.as_ref()),
            None => Self(usual().map(|folders| folders.data_dir().join("linefall"))),
        }
    }

    pub fn at(folder: &Path) -> Self {
        Self(Some(std::path::absolute(folder).unwrap_or_else(|_| folder.into())))
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let mut path = (self.0.clone())
            .ok_or_else(|| io::Error::other("there is no home folder; set LINEFALL_HOME"))?;
        path.extend(name.split('/'));
        Ok(path)
    }

    /// Does `work` on a file whose folder exists. An error names the file.
    fn change<T>(&self, name: &str, work: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let path = self.path(name)?;
        (fs::create_dir_all(folder_of(&path)).and_then(|()| work(&path)))
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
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
    let mut file = tempfile::NamedTempFile::new_in(folder_of(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    if replace { file.persist(path) } else { file.persist_noclobber(path) }?;
    // This makes the new name outlast a power cut. Windows has no need of it, and refuses.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

impl BackEnd for Disk {
    type Lock = File;

    async fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let Some(file) = if_present(File::open(self.path(name)?))? else { return Ok(None) };
        let mut bytes = Vec::new();
        if file.take(FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > FILE_BYTES {
            return Err(io::Error::other(format!(
                "it is past the limit of {} MB",
                FILE_BYTES >> 20
            )));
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
        self.change(name, |path| {
            File::options().append(true).create(true).open(path)?.write_all(bytes)
        })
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

/// A store on a thread of its own. Dropping it waits for what is queued.
pub struct Storage(Option<(Sender<Request>, JoinHandle<()>)>);

impl Storage {
    /// Starts the thread, on which `on_reply` is then called.
    pub fn start(disk: Disk, mut on_reply: impl FnMut(Reply) + Send + 'static) -> Self {
        let (requests, queue) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            let mut store = Store::new(disk);
            for request in queue {
                pollster::block_on(store.serve(request)).into_iter().for_each(&mut on_reply);
            }
        });
        Self(Some((requests, thread)))
    }

    /// Queues `request`, and returns at once.
    pub fn send(&self, request: Request) {
        let (requests, _) = self.0.as_ref().expect("only a drop takes the thread");
        requests.send(request).expect("the storage thread has stopped");
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.0.take() {
            drop(requests);
            // If it panicked, it has said so.
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests;
