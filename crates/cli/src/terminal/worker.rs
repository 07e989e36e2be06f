//! The thread on which the bot thinks.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use linefall_app::{HostEvent, job};

use super::inbox::Message;

struct Job {
    bytes: Vec<u8>,
    /// How often work had been stopped when it was asked for.
    stops: u64,
}

pub struct Worker {
    jobs: Sender<Job>,
    /// How often work has been stopped. A job from before the last time is no longer wanted.
    stops: Arc<AtomicU64>,
}

impl Worker {
    pub fn start(answers: Sender<Message>) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let worker = Self { jobs, stops: Arc::default() };
        let stops = Arc::clone(&worker.stops);
        thread::spawn(move || {
            for job in queue {
                let wanted = || stops.load(Ordering::SeqCst) == job.stops;
                if wanted() {
                    job::run(&job.bytes, &mut |answer| {
                        wanted() && answers.send(Message::App(HostEvent::Worked(answer))).is_ok()
                    });
                }
            }
        });
        worker
    }

    pub fn ask(&self, bytes: Vec<u8>) {
        // The thread ends only by a panic, which ends the game too.
        let _ = self.jobs.send(Job { bytes, stops: self.stops.load(Ordering::SeqCst) });
    }

    pub fn stop(&self) {
        self.stops.fetch_add(1, Ordering::SeqCst);
    }
}
