//! Records with a length and a checksum, so that damage to a file shows, and spares the rest of it.

use linefall_engine::replay;
use serde::Serialize;

/// The bytes before a payload: four for its length, and four for the checksum.
pub(super) const HEADER_BYTES: usize = 8;

/// `payload` as a frame.
pub(super) fn frame(payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u32).to_le_bytes();
    [&length, &checksum(&length, payload), payload].concat()
}

/// `value` in the postcard format.
pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("these types always encode")
}

fn checksum(length: &[u8], payload: &[u8]) -> [u8; 4] {
    replay::checksum(replay::checksum(0, length), payload).to_le_bytes()
}

/// The payload that the frame at the start of `bytes` claims to have, if there is room for it.
pub(super) fn unchecked_payload(bytes: &[u8]) -> Option<&[u8]> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?);
    bytes.get(HEADER_BYTES..)?.get(..length as usize)
}

/// The payload of the frame at the start of `bytes`, if that frame is whole.
pub(super) fn payload(bytes: &[u8]) -> Option<&[u8]> {
    let payload = unchecked_payload(bytes)?;
    if checksum(&bytes[..4], payload) == bytes[4..HEADER_BYTES] { Some(payload) } else { None }
}

/// Gives each payload, and stops at the first frame that is not whole.
pub(super) struct Frames<'a> {
    /// What has not been read.
    pub rest: &'a [u8],
}

impl<'a> Iterator for Frames<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let payload = payload(self.rest)?;
        self.rest = &self.rest[HEADER_BYTES + payload.len()..];
        Some(payload)
    }
}
