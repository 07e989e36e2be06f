//! Reading the keyboard, on threads of its own.

#[cfg(any(windows, test))]
mod console;
mod decoder;
mod kitty;
mod names;
mod report;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

pub use self::decoder::{Decoder, LONGEST_PASTE};
pub use self::report::{KeyReport, Report};
use super::inbox::{Message, Stop};

/// How long the rest of a sequence is waited for, as a network can split one in two.
const ESCAPE_WAIT: Duration = Duration::from_millis(50);

/// Sends each report of the terminal, and then that it has been closed.
pub fn watch(sender: Sender<Message>) {
    thread::spawn(move || {
        // A send fails only when the program is ending.
        let send = |at, report| _ = sender.send(Message::Terminal { at, report });
        if cfg!(unix) {
            read_bytes(send);
        }
        #[cfg(windows)]
        let _ = console::read(|report| send(Instant::now(), report));
        let _ = sender.send(Message::Stop(Stop::Closed));
    });
}

/// Decodes standard input until it ends.
fn read_bytes(send: impl Fn(Instant, Report)) {
    // A read cannot time out, and a channel can.
    let (sender, reads) = mpsc::channel();
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(bytes @ [_, ..]) = stdin.fill_buf() {
            let count = bytes.len();
            let _ = sender.send((Instant::now(), bytes.to_vec()));
            stdin.consume(count);
        }
    });

    let mut decoder = Decoder::default();
    loop {
        let wait = if decoder.may_be_escape() { ESCAPE_WAIT } else { Duration::MAX };
        match reads.recv_timeout(wait) {
            Ok((at, bytes)) => {
                for report in decoder.feed(&bytes) {
                    send(at, report);
                }
            }
            Err(RecvTimeoutError::Timeout) => {
                if let Some(escape) = decoder.take_escape() {
                    send(Instant::now(), escape);
                }
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
