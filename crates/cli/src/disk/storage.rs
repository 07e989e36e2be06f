//! A store on a thread of its own, so that play never waits for the disk.

use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow, bail};
use linefall_app::store::{Reply, Request, Store};

use super::Disk;

/// Serves requests in order. Dropping it waits for what is queued.
pub struct Storage {
    /// `None` once it is closed.
    worker: Option<Worker>,
}

struct Worker {
    requests: Sender<Request>,
    /// Ends with the replies to a last try at storing whatever is unsaved.
    thread: JoinHandle<Vec<Reply>>,
}

impl Storage {
    /// Starts the thread, on which `on_reply` is then called.
    pub fn start(disk: Disk, mut on_reply: impl FnMut(Reply) + Send + 'static) -> Self {
        let (requests, queue) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            let mut store = Store::new(disk);
            for request in queue {
                for reply in pollster::block_on(store.serve(request)) {
                    on_reply(reply);
                }
            }
            pollster::block_on(store.serve(Request::Retry))
        });
        Self { worker: Some(Worker { requests, thread }) }
    }

    /// Queues `request`, and returns at once.
    pub fn send(&self, request: Request) {
        if let Some(worker) = &self.worker {
            worker.requests.send(request).expect("the storage thread has stopped");
        }
    }

    /// Waits for what is queued. It is an error if anything is then still unsaved.
    pub fn close(mut self) -> Result<()> {
        let Some(worker) = self.worker.take() else { return Ok(()) };
        let replies = worker.finish()?;
        let unsaved = replies.iter().filter(|reply| matches!(reply, Reply::NotSaved(_))).count();
        for reply in replies {
            let Reply::NotSaving(cause) = reply else { continue };
            match unsaved {
                0 => bail!("some changes could not be saved: {cause}"),
                1 => bail!("1 game could not be saved: {cause}"),
                _ => bail!("{unsaved} games could not be saved: {cause}"),
            }
        }
        Ok(())
    }
}

impl Worker {
    fn finish(self) -> Result<Vec<Reply>> {
        drop(self.requests);
        self.thread.join().map_err(|_| anyhow!("the storage thread has stopped"))
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take() {
            // If the thread panicked, it has said so.
            let _ = worker.finish();
        }
    }
}
