//! Unix signals: a new size, job control, and requests to end.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Instant;

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::inbox::{Message, Stop};
use super::input::Report;

/// Knows when the program has been stopped and continued.
pub struct JobControl {
    /// Set by the signal handler itself, since a message could come after the clock is next read.
    continued: Arc<AtomicBool>,
}

impl JobControl {
    /// Whether the program has been continued since this was last asked.
    pub fn take_continued(&self) -> bool {
        self.continued.swap(false, Ordering::SeqCst)
    }

    /// Stops the program, and returns when it is continued.
    pub fn suspend(&self) -> io::Result<()> {
        emulate_default_handler(SIGTSTP)
    }
}

/// Sends a message for each signal, for as long as the program runs.
pub fn watch(sender: Sender<Message>) -> io::Result<JobControl> {
    let continued = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGCONT, Arc::clone(&continued))?;
    let mut signals = Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let message = match signal {
                SIGWINCH => Message::Terminal { at: Instant::now(), report: Report::Resized },
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Continued,
                _ => Message::Stop(Stop::Signal(signal)),
            };
            // A send fails only when the program is ending.
            let _ = sender.send(message);
        }
    });
    Ok(JobControl { continued })
}

/// Ends the program as `signal` would have, so that its parent learns the cause.
pub fn end_by(signal: i32) -> io::Result<()> {
    emulate_default_handler(signal)
}
