//! Records with a length and a checksum, so that a file cut anywhere keeps its whole ones.

use linefall_engine::replay;
use serde::Serialize;

/// `payload`, after its length and a checksum of both.
pub(super) fn frame(payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u32).to_le_bytes();
    [&length, &checksum(&length, payload), payload].concat()
}

/// `value` in postcard, as a frame.
pub(super) fn frame_of(value: &impl Serialize) -> Vec<u8> {
    frame(&postcard::to_allocvec(value).expect("these types always encode"))
}

fn checksum(length: &[u8], payload: &[u8]) -> [u8; 4] {
    replay::checksum(replay::checksum(0, length), payload).to_le_bytes()
}

/// Gives each payload, and stops for good at the first frame that is not whole.
pub(super) struct Frames<'a> {
    /// What has not been read.
    pub rest: &'a [u8],
}

impl<'a> Iterator for Frames<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let (length, rest) = self.rest.split_first_chunk()?;
        let (sum, rest) = rest.split_first_chunk()?;
        let (payload, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        (checksum(length, payload) == *sum).then(|| {
            self.rest = rest;
            payload
        })
    }
}
