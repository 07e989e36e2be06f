//! A program in a pseudo-terminal, with the screen that its output draws.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};

/// Long enough for a very busy machine.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// What the terminal says when asked about the kitty keyboard protocol.
pub const KITTY: &str = "\x1b[?31u\x1b[?62c";

/// What the program has written.
pub struct Seen {
    pub parser: vt100::Parser,
    pub bytes: Vec<u8>,
    /// When the last of it came.
    pub at: Instant,
    pub closed: bool,
}

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub started: Instant,
    keys: Arc<Mutex<Box<dyn Write + Send>>>,
    seen: Arc<(Mutex<Seen>, Condvar)>,
}

pub fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap()
}

impl Pty {
    /// Starts `command` in a window of this size, which gives `answer` to the keyboard query.
    pub fn start(command: CommandBuilder, (cols, rows): (u16, u16), answer: &'static str) -> Self {
        let size = PtySize { rows, cols, ..PtySize::default() };
        let pair = portable_pty::native_pty_system().openpty(size).unwrap();
        // Linux can report the end just before the last bytes arrive, so a second reader follows.
        let reader = || pair.master.try_clone_reader().unwrap();
        let mut output = reader().chain(reader());
        let keys = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let parser = vt100::Parser::new(side(rows), side(cols), 0);
        let seen = Seen { parser, bytes: Vec::new(), at: Instant::now(), closed: false };
        let seen = Arc::new((Mutex::new(seen), Condvar::new()));
        let (shared, replies) = (Arc::clone(&seen), Arc::clone(&keys));
        std::thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(count @ 1..) = output.read(&mut chunk) {
                let (at, chunk) = (Instant::now(), &chunk[..count]);
                // Every query ends by asking for the device attributes.
                if chunk.windows(3).any(|bytes| bytes == b"\x1b[c") {
                    let _ = replies.lock().unwrap().write_all(answer.as_bytes());
                }
                let mut seen = shared.0.lock().unwrap();
                seen.at = at;
                seen.parser.process(chunk);
                seen.bytes.extend(chunk);
                shared.1.notify_all();
            }
            shared.0.lock().unwrap().closed = true;
            shared.1.notify_all();
        });
        let started = Instant::now();
        let child = pair.slave.spawn_command(command).unwrap();
        Self { child, master: pair.master, started, keys, seen }
    }

    pub fn send(&self, keys: &str) {
        self.keys.lock().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.0.lock().unwrap()
    }

    /// Waits until `done`, and returns when the output that made it so came.
    #[track_caller]
    pub fn until(&self, what: &str, mut done: impl FnMut(&Seen) -> bool) -> Instant {
        let waited = self.seen.1.wait_timeout_while(self.seen(), PATIENCE, |seen| !done(seen));
        let (seen, timeout) = waited.unwrap();
        let (at, screen) = (seen.at, seen.parser.screen().contents());
        drop(seen);
        assert!(!timeout.timed_out(), "waited in vain for {what}:\n{screen}");
        at
    }

    #[track_caller]
    pub fn shows(&self, words: &str) -> Instant {
        self.until(words, |seen| seen.parser.screen().contents().contains(words))
    }

    /// Waits for the program to end, and for the last of its output.
    #[track_caller]
    pub fn end(&mut self) -> ExitStatus {
        self.until("the end", |seen| seen.closed);
        self.child.wait().unwrap()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
