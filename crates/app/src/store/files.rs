//! A back end, with the manners that every kind of file shares.

use std::fmt::Display;
use std::io;

use super::{BackEnd, Listed, Reply};

const ASIDE: &str = "set-aside";

pub(super) struct Files<B: BackEnd> {
    pub back_end: B,
    /// The answers to the request being served.
    pub replies: Vec<Reply>,
    /// The lock on everything but journals, or why it is not held.
    turn: Result<B::Lock, String>,
    /// Files that were left alone, of which the player has been told.
    left: Vec<String>,
}

impl<B: BackEnd> Files<B> {
    pub fn new(back_end: B) -> Self {
        Self { back_end, replies: Vec::new(), turn: Err(String::new()), left: Vec::new() }
    }

    /// Waits for other writers. If that fails, files can still be read.
    pub async fn lock(&mut self) {
        self.turn = match self.back_end.lock("store", true).await {
            Ok(lock) => lock.ok_or_else(String::new),
            Err(error) => Err(error.to_string()),
        };
    }

    pub fn unlock(&mut self) {
        self.turn = Err(String::new());
    }

    /// The back end, if this writer may change what others share.
    pub fn writable(&self) -> io::Result<&B> {
        self.turn.as_ref().map(|_| &self.back_end).map_err(|why| io::Error::other(why.as_str()))
    }

    /// A file's bytes. The player is told if it is there and cannot be had.
    pub async fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.back_end.read(name).await.inspect_err(|error| self.leave(name, error))
    }

    /// A folder's files. The player is told if they cannot be had.
    pub async fn list(&mut self, folder: &str) -> io::Result<Vec<Listed>> {
        self.back_end.list(folder).await.inspect_err(|error| self.leave(folder, error))
    }

    pub fn tell(&mut self, sentence: String) {
        self.replies.push(Reply::Notice(plain(&sentence)));
    }

    /// Reports the first failure of a request.
    pub fn check<T>(&mut self, result: io::Result<T>) -> Option<T> {
        if let Err(error) = &result
            && !self.replies.iter().any(|reply| matches!(reply, Reply::NotSaving(_)))
        {
            self.replies.push(Reply::NotSaving(plain(&error.to_string())));
        }
        result.ok()
    }

    /// Says, once, that a file is being left alone.
    pub fn leave(&mut self, name: &str, cause: &dyn Display) {
        // With storage denied every read fails, and one `NotSaving` says all there is to say.
        if matches!(&self.turn, Err(why) if why.ends_with(&cause.to_string())) {
            return;
        }
        if !self.left.iter().any(|left| left == name) {
            self.left.push(name.into());
            let place = self.back_end.place(name);
            self.tell(format!("Could not read {place}: {cause}. It is left as it is."));
        }
    }

    /// Moves a file that cannot be read out of the way, and says so.
    pub async fn set_aside(&mut self, name: &str, cause: &dyn Display) -> io::Result<()> {
        let moved = async {
            let aside = self.free_name(name).await?;
            self.writable()?.rename(name, &aside).await.map(|()| aside)
        };
        let aside = moved.await.inspect_err(|_| self.leave(name, cause))?;
        let place = self.back_end.place(&aside);
        self.tell(format!("Could not read {name}: {cause}. It is set aside as {place}."));
        Ok(())
    }

    /// Keeps a copy of a file that is about to be mended, and gives its place.
    pub async fn copy_aside(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        let aside = self.free_name(name).await?;
        self.writable()?.write(&aside, bytes).await?;
        Ok(self.back_end.place(&aside))
    }

    async fn free_name(&self, name: &str) -> io::Result<String> {
        let file = name.rsplit('/').next().unwrap_or(name);
        let taken = self.back_end.list(ASIDE).await?;
        let (mut free, mut number) = (file.to_owned(), 1);
        // Some file systems ignore letter case.
        while taken.iter().any(|other| other.name.eq_ignore_ascii_case(&free)) {
            number += 1;
            free = format!("{number}-{file}");
        }
        Ok(format!("{ASIDE}/{free}"))
    }
}

/// Messages quote names and keys, which can hold escape codes.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}
