//! What bots print on standard error, kept back while it would spoil a board.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeWriter};
use std::process::Stdio;
use std::sync::{Arc, Mutex};

/// Of the lines that have not been taken, only so many of the latest are kept.
const MOST_LINES: usize = 200;

pub struct Remarks {
    pipe: PipeWriter,
    lines: Arc<Mutex<VecDeque<String>>>,
}

impl Remarks {
    pub fn new() -> io::Result<Self> {
        let (reader, pipe) = io::pipe()?;
        let remarks = Self { pipe, lines: Arc::default() };
        let lines = Arc::clone(&remarks.lines);
        std::thread::spawn(move || {
            for line in BufReader::new(reader).split(b'\n').map_while(Result::ok) {
                let mut lines = lines.lock().expect("nothing panics while it is locked");
                if lines.len() == MOST_LINES {
                    lines.pop_front();
                }
                lines.push_back(String::from_utf8_lossy(&line).trim_end().into());
            }
        });
        Ok(remarks)
    }

    /// The standard error to give a bot.
    pub fn stdio(&self) -> io::Result<Stdio> {
        Ok(self.pipe.try_clone()?.into())
    }

    /// The lines that have been printed since the last call.
    pub fn take(&self) -> Vec<String> {
        self.lines.lock().expect("nothing panics while it is locked").drain(..).collect()
    }
}
