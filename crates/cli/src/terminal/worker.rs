//! The thread on which the bot thinks.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use linefall_app::{Event, job};

use super::Message;

pub struct Worker {
    jobs: Sender<(u64, Vec<u8>)>,
    /// How often work has been stopped. A job from before the last time is stale.
    stops: Arc<AtomicU64>,
}

impl Worker {
    pub fn start(answers: Sender<Message>) -> Self {
        let (jobs, queue) = mpsc::channel::<(u64, Vec<u8>)>();
        let worker = Self { jobs, stops: Arc::default() };
        let stops = Arc::clone(&worker.stops);
        thread::spawn(move || {
            for (asked, bytes) in queue {
                let wanted = || stops.load(Ordering::SeqCst) == asked;
                if wanted() {
                    job::run(&bytes, &mut |answer| {
                        wanted() && answers.send(Message::App(Event::Worked(answer))).is_ok()
                    });
                }
            }
        });
        worker
    }

    pub fn ask(&self, job: Vec<u8>) {
        // The thread ends only by a panic, which ends the game too.
        let _ = self.jobs.send((self.stops.load(Ordering::SeqCst), job));
    }

    pub fn stop(&self) {
        self.stops.fetch_add(1, Ordering::SeqCst);
    }
}
