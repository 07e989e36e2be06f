//! Reads and writes files under the store's lock, and collects what the player must be told.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io;

use linefall_engine::replay::ReplayError;

use super::{BackEnd, Listed, Reply};

const SET_ASIDE: &str = "set-aside";

/// The state of the lock on everything but journals.
enum StoreLock<L> {
    Released,
    Held { _lock: L },
    Failed { cause: String },
}

pub(super) struct Files<B: BackEnd> {
    pub back_end: B,
    /// Whether any read has ever succeeded.
    has_read: bool,
    lock: StoreLock<B::Lock>,
    /// The notices and the first failure of the request that is being served.
    warnings: Vec<Reply>,
    /// The notices that are not to be given again.
    told: BTreeSet<String>,
}

impl<B: BackEnd> Files<B> {
    pub fn new(back_end: B) -> Self {
        Self {
            back_end,
            has_read: false,
            lock: StoreLock::Released,
            warnings: Vec::new(),
            told: BTreeSet::new(),
        }
    }

    /// Waits for other writers. If that fails, files can still be read.
    pub async fn lock(&mut self) {
        self.lock = match self.back_end.lock("store", true).await {
            Ok(Some(lock)) => StoreLock::Held { _lock: lock },
            Ok(None) => StoreLock::Released,
            Err(error) => StoreLock::Failed { cause: error.to_string() },
        };
    }

    pub fn unlock(&mut self) {
        self.lock = StoreLock::Released;
    }

    /// The back end, if this writer may change what others share.
    pub fn writable(&self) -> io::Result<&B> {
        match &self.lock {
            StoreLock::Held { .. } => Ok(&self.back_end),
            StoreLock::Failed { cause } => Err(io::Error::other(cause.clone())),
            StoreLock::Released => Err(io::Error::other("the store is not locked")),
        }
    }

    /// Whether this is a browser that lets the site neither read nor write.
    pub fn is_denied(&self) -> bool {
        self.back_end.is_private()
            && matches!(self.lock, StoreLock::Failed { .. })
            && !self.has_read
    }

    /// A file's bytes. The player is told if it is there and cannot be read.
    pub async fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let bytes = self.back_end.read(name).await.inspect_err(|error| self.leave(name, error))?;
        self.has_read = true;
        Ok(bytes)
    }

    /// A folder's files. The player is told if it is there and cannot be read.
    pub async fn list(&mut self, folder: &str) -> io::Result<Vec<Listed>> {
        let mut listed =
            self.back_end.list(folder).await.inspect_err(|error| self.leave(folder, error))?;
        // Hidden files belong to the system, such as the `._` twins that macOS makes.
        listed.retain(|file| !file.name.starts_with('.'));
        Ok(listed)
    }

    pub async fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.writable()?.write(name, bytes).await
    }

    pub async fn remove(&self, name: &str) -> io::Result<()> {
        self.writable()?.remove(name).await
    }

    pub fn take_warnings(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.warnings)
    }

    pub fn tell(&mut self, sentence: &str) {
        self.warnings.push(Reply::Notice(without_controls(sentence)));
    }

    pub fn tell_once(&mut self, sentence: &str) {
        if self.told.insert(sentence.into()) {
            self.tell(sentence);
        }
    }

    /// Reports an error, if it is the first of this request.
    pub fn check<T>(&mut self, result: io::Result<T>) -> Option<T> {
        let has_failed = self.warnings.iter().any(|reply| matches!(reply, Reply::NotSaving(_)));
        if let Err(error) = &result
            && !has_failed
        {
            self.warnings.push(Reply::NotSaving(without_controls(&error.to_string())));
        }
        result.ok()
    }

    /// Reports it if this writer cannot change anything.
    pub fn check_writable(&mut self) {
        let writable = self.writable().map(drop);
        self.check(writable);
    }

    /// Says, once, that a file cannot be read and is left alone.
    pub fn leave(&mut self, name: &str, cause: &dyn Display) {
        // With storage denied every read fails, and one `NotSaving` says all that there is to say.
        if let StoreLock::Failed { cause: denial } = &self.lock
            && denial.starts_with(&cause.to_string())
        {
            self.check_writable();
            return;
        }
        let place = self.back_end.place(name);
        self.tell_once(&format!("Could not read {place}: {cause}. It is left as it is."));
    }

    /// Sets aside a game or a journal that is damaged. One from a newer version stays where it is.
    pub async fn refuse(&mut self, name: &str, error: &ReplayError) {
        if *error == ReplayError::Newer {
            self.leave(name, error);
        } else {
            let moved = self.set_aside(name, error).await;
            self.check(moved);
        }
    }

    /// Moves a file that cannot be used out of the way, and says so.
    pub async fn set_aside(&mut self, name: &str, cause: &dyn Display) -> io::Result<()> {
        let place = self.move_aside(name).await.inspect_err(|_| self.leave(name, cause))?;
        self.tell(&format!("Could not read {name}: {cause}. It is set aside as {place}."));
        Ok(())
    }

    async fn move_aside(&self, name: &str) -> io::Result<String> {
        let taken = self.back_end.list(SET_ASIDE).await?;
        let aside = free_name(name, &taken);
        self.writable()?.rename(name, &aside).await?;
        Ok(self.back_end.place(&aside))
    }

    /// Sets aside a copy of `bytes`, and gives its place. Gives `None` if there is one already.
    pub async fn copy_aside(&self, name: &str, bytes: &[u8]) -> io::Result<Option<String>> {
        let taken = self.back_end.list(SET_ASIDE).await?;
        for file in taken.iter().filter(|file| file.name.ends_with(last_part(name))) {
            let other = self.back_end.read(&format!("{SET_ASIDE}/{}", file.name)).await?;
            if other.as_deref() == Some(bytes) {
                return Ok(None);
            }
        }
        let aside = free_name(name, &taken);
        self.write(&aside, bytes).await?;
        Ok(Some(self.back_end.place(&aside)))
    }

    /// The names of the files that are set aside, in order.
    pub async fn list_set_aside(&mut self) -> Vec<String> {
        let listed = self.list(SET_ASIDE).await.unwrap_or_default();
        let mut names: Vec<String> = listed.into_iter().map(|file| file.name).collect();
        names.sort();
        names
    }

    /// The bytes of one of those files. The player is told if they cannot be had.
    pub async fn read_set_aside(&mut self, name: &str) -> Option<Vec<u8>> {
        // Only a listed name is read, so a name cannot lead out of the folder.
        let mut bytes = None;
        if self.list_set_aside().await.iter().any(|listed| listed == name) {
            bytes = self.read(&format!("{SET_ASIDE}/{name}")).await.unwrap_or_default();
        }
        if bytes.is_none() {
            self.tell(&format!("{name} is no longer set aside, or cannot be read."));
        }
        bytes
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// Where to set `name` aside, so that it replaces none of the `taken` files.
fn free_name(name: &str, taken: &[Listed]) -> String {
    let file = last_part(name);
    let mut free = file.to_owned();
    let mut number = 1;
    // Some file systems ignore letter case.
    while taken.iter().any(|other| other.name.eq_ignore_ascii_case(&free)) {
        number += 1;
        free = format!("{number}-{file}");
    }
    format!("{SET_ASIDE}/{free}")
}

/// Messages quote names and keys, which can hold a terminal's escape codes.
fn without_controls(text: &str) -> String {
    text.replace(char::is_control, " ")
}
