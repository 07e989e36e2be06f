//! A back end for tests and examples.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::io;
use std::ops::Range;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::{BackEnd, Listed, Reply, Request, Store};

/// Files in memory. Clones share them, as two writers share a disk.
///
/// Every call gives way once before it acts, so that a test can interleave writers.
#[derive(Clone, Debug, Default)]
pub struct Memory(Rc<RefCell<Shared>>);

#[derive(Debug, Default)]
struct Shared {
    files: BTreeMap<String, Vec<u8>>,
    locks: Vec<String>,
    steps: usize,
    failing: Range<usize>,
    private: bool,
}

/// A lock in a [`Memory`].
#[derive(Debug)]
pub struct MemoryLock {
    memory: Memory,
    name: String,
}

impl Drop for MemoryLock {
    fn drop(&mut self) {
        self.memory.0.borrow_mut().locks.retain(|name| *name != self.name);
    }
}

impl Memory {
    /// Files that are [private](BackEnd::is_private), as a browser's are.
    pub fn private() -> Self {
        Self(Rc::new(RefCell::new(Shared { private: true, ..Shared::default() })))
    }

    /// A copy of every file.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        self.0.borrow().files.clone()
    }

    /// Makes or replaces a file, as a person might.
    pub fn put(&self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.0.borrow_mut().files.insert(name.into(), bytes.into());
    }

    /// Removes a file, as a person might.
    pub fn take(&self, name: &str) -> Option<Vec<u8>> {
        self.0.borrow_mut().files.remove(name)
    }

    /// How many calls have been made.
    pub fn steps(&self) -> usize {
        self.0.borrow().steps
    }

    /// Makes these calls fail, counting as [`Memory::steps`] does. A failed append writes half.
    pub fn fail(&self, steps: Range<usize>) {
        self.0.borrow_mut().failing = steps;
    }

    async fn step(&self) -> io::Result<()> {
        give_way().await;
        let mut shared = self.0.borrow_mut();
        let step = shared.steps;
        shared.steps += 1;
        if shared.failing.contains(&step) {
            return Err(io::Error::other("the disk is full"));
        }
        Ok(())
    }
}

async fn give_way() {
    let mut given = false;
    poll_fn(|context| {
        context.waker().wake_by_ref();
        if std::mem::replace(&mut given, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await
}

impl BackEnd for Memory {
    type Lock = MemoryLock;

    async fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.step().await?;
        Ok(self.0.borrow().files.get(name).cloned())
    }

    async fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.step().await?;
        self.put(name, bytes);
        Ok(())
    }

    async fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let step = self.step().await;
        let written = if step.is_ok() { bytes.len() } else { bytes.len() / 2 };
        let mut shared = self.0.borrow_mut();
        let file = shared.files.get_mut(name).ok_or(io::ErrorKind::NotFound)?;
        file.extend(&bytes[..written]);
        step
    }

    async fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.step().await?;
        let bytes = self.0.borrow_mut().files.remove(from).ok_or(io::ErrorKind::NotFound)?;
        self.put(to, bytes);
        Ok(())
    }

    async fn remove(&self, name: &str) -> io::Result<()> {
        self.step().await?;
        self.0.borrow_mut().files.remove(name);
        Ok(())
    }

    async fn list(&self, folder: &str) -> io::Result<Vec<Listed>> {
        self.step().await?;
        let listed = |(name, bytes): (&String, &Vec<u8>)| {
            let name = name.strip_prefix(folder)?.strip_prefix('/')?.into();
            Some(Listed { name, size: Some(bytes.len() as u64) })
        };
        Ok(self.0.borrow().files.iter().filter_map(listed).collect())
    }

    async fn lock(&self, name: &str, wait: bool) -> io::Result<Option<MemoryLock>> {
        self.step().await?;
        while self.0.borrow().locks.iter().any(|held| held == name) {
            if !wait {
                return Ok(None);
            }
            give_way().await;
        }
        self.0.borrow_mut().locks.push(name.into());
        Ok(Some(MemoryLock { memory: self.clone(), name: name.into() }))
    }

    fn is_private(&self) -> bool {
        self.0.borrow().private
    }

    fn place(&self, name: &str) -> String {
        name.into()
    }
}

impl Store<Memory> {
    /// As [`Store::serve`], with no need of an executor.
    pub fn serve_now(&mut self, request: Request) -> Vec<Reply> {
        let mut serving = pin!(self.serve(request));
        let mut context = Context::from_waker(Waker::noop());
        loop {
            if let Poll::Ready(replies) = serving.as_mut().poll(&mut context) {
                return replies;
            }
        }
    }
}
