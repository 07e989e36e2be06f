//! The bytes of a replay file. `docs/formats.md` describes them.
//!
//! Postcard stores fields by position, so the types here are frozen: a change needs a new version.

mod inputs;
mod track;
mod version_1;
mod version_2;

use miniz_oxide::inflate::TINFLStatus;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Replay, ReplayError, checksum};
use crate::limits;

const MAGIC: &[u8] = b"LNFL";
const VERSION: u8 = 2;

impl Replay {
    /// The replay as a file, in the newest version.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &[VERSION], &version_2::write(self)].concat();
        bytes.extend(checksum(0, &bytes).to_le_bytes());
        bytes
    }

    /// Reads a file of any version. This checks that it is whole; [`Replay::verify`] checks that
    /// it plays.
    ///
    /// ```
    /// use linefall_engine::replay::{Replay, ReplayError};
    ///
    /// assert_eq!(Replay::from_bytes(b"Dear diary"), Err(ReplayError::NotAReplay));
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::from_bytes_within(bytes, limits::INPUTS)
    }

    /// As [`Replay::from_bytes`], but a board with more than `most_inputs` is too large. A small
    /// file can unpack to millions, so a server asks for fewer.
    pub fn from_bytes_within(bytes: &[u8], most_inputs: usize) -> Result<Self, ReplayError> {
        if bytes.len() > limits::REPLAY_BYTES {
            return Err(ReplayError::TooLarge);
        }
        // A file that was cut inside the mark is a damaged replay, not some other kind of file.
        if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
            return Err(ReplayError::NotAReplay);
        }
        let version = *bytes.get(MAGIC.len()).ok_or(ReplayError::Damaged)?;
        if version > VERSION {
            return Err(ReplayError::Newer);
        }
        let (checked, stored_sum) = bytes.split_last_chunk().ok_or(ReplayError::Damaged)?;
        if checksum(0, checked) != u32::from_le_bytes(*stored_sum) {
            return Err(ReplayError::Damaged);
        }
        let body = checked.get(MAGIC.len() + 1..).ok_or(ReplayError::Damaged)?;
        let mut replay = match version {
            1 => version_1::read(body, most_inputs)?,
            2 => version_2::read(body, most_inputs)?,
            _ => return Err(ReplayError::Damaged),
        };
        // A shared replay's words reach terminals, so they lose anything that is not text.
        replay.note = replay.note.cleaned(replay.tracks.len());
        Ok(replay)
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("these types always encode")
}

/// Reads one value from the start of `bytes`, and leaves the rest.
fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, ReplayError> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|_| ReplayError::Damaged)?;
    *bytes = rest;
    Ok(value)
}

fn pack(value: &impl Serialize) -> Vec<u8> {
    deflate(&encode(value))
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, 6)
}

fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, ReplayError> {
    take(&mut inflate(bytes)?.as_slice())
}

fn inflate(bytes: &[u8]) -> Result<Vec<u8>, ReplayError> {
    match miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, limits::REPLAY_BYTES) {
        Ok(bytes) => Ok(bytes),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(ReplayError::TooLarge),
        Err(_) => Err(ReplayError::Damaged),
    }
}
