//! The files that a command names.

use std::io::Read;
use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use linefall_bot::Weights;
use linefall_engine::replay::{Note, Seat};
use linefall_engine::{Rules, limits};

/// Reads a file of the bot's weights.
pub fn weights(path: &Path) -> Result<Weights> {
    Weights::from_bytes(&read(path, 1 << 20)?).with_context(|| path.display().to_string())
}

/// Reads a file of at most `limit` bytes. `-` is standard input.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || {
        let source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(std::io::stdin()),
            _ => Box::new(std::fs::File::open(path)?),
        };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= limit, "it is larger than the limit of {} kB", limit >> 10);
        Ok(bytes)
    };
    read().with_context(|| path.display().to_string())
}

/// Reads a text file of at most `limit` bytes, without its byte-order mark.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    let text = String::from_utf8(read(path, limit)?)
        .with_context(|| format!("{}: save it as UTF-8 text", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').into())
}

/// The rules that `name` gives: a built-in name, the path of a file, or an example's title.
pub fn rules(name: &str) -> Result<Rules> {
    let unknown = match Rules::builtin(name) {
        Ok(rules) => return Ok(rules),
        Err(unknown) => unknown,
    };
    let path = Path::new(name);
    if !path.exists() && path.extension().is_none() {
        return Ok(Rules::example(name).ok_or(unknown)?);
    }
    Rules::parse(&read_text(path, limits::RULES_BYTES)?).context(name.to_owned())
}

/// The note for a replay of the game of `seed`, which bots have just played.
pub fn note_of_bots(seed: u64, mode: &str, seats: Vec<Seat>) -> Result<Note> {
    let played_at = UNIX_EPOCH.elapsed()?.as_millis() as u64;
    Ok(Note { played_at, id: seed, mode: mode.into(), seats, ..Note::default() })
}
