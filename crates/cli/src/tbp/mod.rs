//! Running programs that speak the bot protocol. Its messages are in [`linefall_bot::tbp`].

mod live;
mod process;
mod remarks;
mod seat;
mod words;

use std::io::{BufRead, BufReader, Read};

pub use live::LiveProgram;
pub use remarks::Remarks;
pub use seat::{Clock, Overruled, Seat};

/// The longest line that either side reads. A real one is under 10 kB.
const LINE_BYTES: u64 = 1 << 20;

/// The lines of `input` that are not blank. One that is too long is cut, and so is not JSON.
pub fn lines(input: impl Read) -> impl Iterator<Item = String> {
    let mut input = BufReader::new(input);
    let read = move || {
        let mut line = Vec::new();
        let count = input.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        if count == 0 {
            return None;
        }
        let text = String::from_utf8_lossy(&line);
        Some(text.trim_start_matches('\u{feff}').trim().to_owned())
    };
    std::iter::from_fn(read).filter(|line| !line.is_empty())
}
