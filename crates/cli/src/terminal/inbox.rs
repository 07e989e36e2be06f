//! What wakes the main thread, and the queue in which it waits.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use linefall_app::HostEvent;

use super::input::Report;

/// The most messages that are handled between two frames.
const BATCH: usize = 256;

/// Something for the main thread to act on.
pub enum Message {
    /// A report of the terminal, and when it came.
    Terminal {
        at: Instant,
        report: Report,
    },
    /// An answer from storage or from the worker.
    App(HostEvent),
    /// The shell asks the program to stop until `fg`.
    #[cfg(unix)]
    Suspend,
    /// The program was stopped, and runs again.
    #[cfg(unix)]
    Continued,
    Stop(Stop),
}

/// Why the program ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// The player has asked to.
    Quit,
    #[cfg(unix)]
    Signal(i32),
    /// The terminal can no longer be read or written.
    Closed,
    /// The program that plays the opponent has broken the protocol. The worker has the cause.
    ProgramFault,
    /// Another thread has panicked, and said so.
    Panic,
}

impl Message {
    /// The reason to end the program, if this message is one.
    fn stop(&self) -> Option<Stop> {
        match self {
            Self::Stop(stop) => Some(*stop),
            Self::Terminal { report: Report::Interrupt, .. } => Some(Stop::Quit),
            _ => None,
        }
    }
}

/// Messages in the order of their coming, except that a flood of keys cannot delay the end.
pub struct Inbox {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    backlog: VecDeque<Message>,
}

impl Inbox {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver, backlog: VecDeque::new() }
    }

    /// A way in, for another thread.
    pub fn sender(&self) -> Sender<Message> {
        self.sender.clone()
    }

    /// Sleeps until there are messages or until `deadline`, and returns the first few.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Vec<Message> {
        let mut arrived = Vec::new();
        if self.backlog.is_empty() {
            let patience = match deadline {
                Some(deadline) => deadline.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            arrived.extend(self.receiver.recv_timeout(patience));
        }
        arrived.extend(self.receiver.try_iter());
        let stop = arrived.iter().find_map(Message::stop);
        self.backlog.extend(arrived);

        let count = self.backlog.len().min(BATCH);
        let mut batch: Vec<_> = self.backlog.drain(..count).collect();
        if let Some(stop) = stop {
            self.backlog.clear();
            batch.push(Message::Stop(stop));
        }
        batch
    }
}

#[cfg(test)]
mod tests {
    use super::super::input::KeyReport;
    use super::*;

    fn send(inbox: &Inbox, report: Report) {
        inbox.sender().send(Message::Terminal { at: Instant::now(), report }).unwrap();
    }

    fn flooded() -> Inbox {
        let inbox = Inbox::new();
        for _ in 0..10 * BATCH {
            send(&inbox, Report::Key(KeyReport::named("ArrowDown")));
        }
        inbox
    }

    #[test]
    fn a_flood_comes_whole_in_batches() {
        let mut inbox = flooded();
        for _ in 0..10 {
            assert_eq!(inbox.wait(Some(Instant::now())).len(), BATCH);
        }
        assert!(inbox.wait(Some(Instant::now())).is_empty());
    }

    #[test]
    fn ctrl_c_overtakes_a_flood() {
        let mut inbox = flooded();
        send(&inbox, Report::Interrupt);
        let batch = inbox.wait(None);
        assert_eq!(batch.len(), BATCH + 1);
        assert_eq!(batch[BATCH].stop(), Some(Stop::Quit));
    }
}
