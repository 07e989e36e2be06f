//! What a platform gives the store.

use std::io;

/// A file in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    /// Its name within the folder.
    pub name: String,
    /// Its length, where other programs can change it. This shows damage without a read.
    pub size: Option<u64>,
}

/// Named files and locks, which other writers share. A name is `file` or `folder/file`.
///
/// An error's text gives the cause first, so that a narrow screen still shows it.
#[expect(async_fn_in_trait, reason = "a store stays on one thread")]
pub trait BackEnd {
    /// Released when it is dropped, or when its holder dies.
    type Lock;

    /// A file's bytes, or `None` if there is no such file.
    async fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Makes or replaces a file. Whatever happens, it is wholly old or wholly new.
    async fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Adds to the end of a file. A failure may leave part of `bytes` there.
    ///
    /// If there is no such file, this fails with [`io::ErrorKind::NotFound`].
    async fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Gives a file a name that no other has.
    async fn rename(&self, from: &str, to: &str) -> io::Result<()>;

    /// Removes a file, if it is there.
    async fn remove(&self, name: &str) -> io::Result<()>;

    /// The files in a folder, in any order. A missing folder has none.
    async fn list(&self, folder: &str) -> io::Result<Vec<Listed>>;

    /// Takes a lock. If another holds it, this waits or gives `None`.
    async fn lock(&self, name: &str, wait: bool) -> io::Result<Option<Self::Lock>>;

    /// Whether files change only through stores, and never by hand.
    fn is_private(&self) -> bool {
        false
    }

    /// Where a file is, in words for the player.
    fn place(&self, name: &str) -> String;
}
