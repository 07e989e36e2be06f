//! What the terminal tells the game, and the threads that wait for it.

mod console;
mod decoder;
mod names;

use std::convert::Infallible;
use std::io::{self, Read};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Instant;

use linefall_app::{Key, Stroke};

pub use self::decoder::Decoder;
use super::{Message, Stop};

/// One thing that the terminal has said.
#[derive(Debug, PartialEq)]
pub enum Input {
    Key {
        key: Key,
        stroke: Stroke,
        shift: bool,
    },
    /// Ctrl+C.
    Quit,
    FocusLost,
    Resized,
    /// Whether every key's release will be reported.
    Releases(bool),
    /// The device attributes. Whatever was asked before them has been answered.
    Attributes,
}

impl Input {
    fn key(key: Key, stroke: Stroke, shift: bool) -> Self {
        match key.control && matches!(key.letter, Some('c' | 'C')) && stroke != Stroke::Up {
            true => Self::Quit,
            false => Self::Key { key, stroke, shift },
        }
    }
}

/// Sends each change of size, and each signal that should end the program.
#[cfg(unix)]
pub fn watch_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH])?;
    let message = |signal| match signal {
        SIGWINCH => Message::Input(Instant::now(), Input::Resized),
        signal => Message::Stop(Stop::Signal(signal)),
    };
    thread::spawn(move || signals.forever().any(|signal| sender.send(message(signal)).is_err()));
    Ok(())
}

/// Sends each key and change of focus, for as long as the program runs.
pub fn watch_keys(sender: Sender<Message>) {
    thread::spawn(move || {
        let send = |at, input| _ = sender.send(Message::Input(at, input));
        let Err(error) = if cfg!(windows) {
            console::read(|input| send(Instant::now(), input))
        } else {
            read(send)
        };
        let _ = sender.send(Message::Stop(Stop::Lost(error)));
    });
}

fn read(send: impl Fn(Instant, Input)) -> io::Result<Infallible> {
    let (mut decoder, mut bytes) = (Decoder::default(), [0; 4096]);
    loop {
        match io::stdin().read(&mut bytes) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) => {
                let at = Instant::now();
                decoder.feed(&bytes[..count]).into_iter().for_each(|input| send(at, input));
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
