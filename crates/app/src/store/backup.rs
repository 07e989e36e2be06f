//! The bytes of a backup: a head, a frame for each game, and the head again.
//!
//! A reader that meets damage looks for the next whole frame. So damage costs only the games that
//! it touches, and the second head stands in for the first.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::frames::{self, HEADER_BYTES, encode, frame};
use super::{Profile, UserFile};

/// The most bytes in a file to import: room for some 100,000 games.
pub const IMPORT_BYTES: usize = 256 << 20;

const MAGIC: &[u8] = b"LNFA";
const VERSION: u8 = 2;
/// Where the first frame starts: after the magic and the version.
const START: usize = MAGIC.len() + 1;
/// How the payload of a head starts. A later version's head must start differently.
const HEAD_MARK: &[u8] = b"LNFH";
/// How the payload of a game starts, as every replay does.
const GAME_MARK: &[u8] = b"LNFL";
/// A search checks at most this many times the file's size in frames that prove false. A file
/// that is made of false frames would otherwise take hours.
const SEARCH_EFFORT: usize = 4;

/// All that a backup holds but its games.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Head {
    pub games: u32,
    pub settings: Option<Vec<u8>>,
    pub profile: Option<Profile>,
    pub files: BTreeMap<UserFile, String>,
}

/// The head of version 1, which is its first frame and has no mark.
#[derive(Deserialize)]
struct FirstHead {
    games: u32,
    settings: Option<Vec<u8>>,
}

/// What could be read of a backup.
pub(super) struct Contents<'a> {
    /// `None` if it is damaged.
    pub head: Option<Head>,
    /// Replay files.
    pub games: Vec<&'a [u8]>,
}

/// Why a file gives no [`Contents`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum BackupError {
    #[error("this is not a Linefall backup")]
    NotABackup,
    #[error("the file is past the limit of {} MB", IMPORT_BYTES >> 20)]
    TooLarge,
    #[error("the file was made by a newer version of Linefall")]
    Newer,
    #[error("the file is damaged or cut short")]
    Damaged,
}

pub(super) fn pack(head: &Head, games: &[Vec<u8>]) -> Vec<u8> {
    let head = frame(&[HEAD_MARK, &encode(head)].concat());
    let mut bytes = [MAGIC, &[VERSION], &head].concat();
    for game in games {
        bytes.extend(frame(game));
    }
    bytes.extend(head);
    bytes
}

pub(super) fn unpack(bytes: &[u8]) -> Result<Contents<'_>, BackupError> {
    if bytes.len() > IMPORT_BYTES {
        return Err(BackupError::TooLarge);
    }
    // A whole head proves what the file is, even if the bytes before it are damaged.
    let body = bytes.get(START..).unwrap_or_default();
    let mut head = frames::payload(body).and_then(|it| parse_head(it).or(parse_first_head(it)));
    if head.is_none() {
        match bytes.strip_prefix(MAGIC) {
            None => return Err(BackupError::NotABackup),
            Some([version, ..]) if *version > VERSION => return Err(BackupError::Newer),
            Some(_) => {}
        }
    }
    let mut games = Vec::new();
    for payload in marked_payloads(body) {
        if payload.starts_with(GAME_MARK) {
            games.push(payload);
        } else if head.is_none() {
            head = parse_head(payload);
        }
    }
    if head.is_none() && games.is_empty() {
        return Err(BackupError::Damaged);
    }
    Ok(Contents { head, games })
}

fn parse_head(payload: &[u8]) -> Option<Head> {
    postcard::from_bytes(payload.strip_prefix(HEAD_MARK)?).ok()
}

fn parse_first_head(payload: &[u8]) -> Option<Head> {
    let Ok((FirstHead { games, settings }, [])) = postcard::take_from_bytes(payload) else {
        return None;
    };
    Some(Head { games, settings, ..Head::default() })
}

/// The payload of every whole frame that is a head or a game, wherever in `bytes` it starts.
fn marked_payloads(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut payloads = Vec::new();
    let mut effort_left = bytes.len() * SEARCH_EFFORT;
    while let Some(after_header) = bytes.get(HEADER_BYTES..) {
        if after_header.starts_with(GAME_MARK) || after_header.starts_with(HEAD_MARK) {
            if let Some(payload) = frames::payload(bytes) {
                payloads.push(payload);
                bytes = &after_header[payload.len()..];
                continue;
            }
            let checked = frames::unchecked_payload(bytes).unwrap_or_default().len();
            if checked > effort_left {
                break;
            }
            effort_left -= checked;
        }
        bytes = &bytes[1..];
    }
    payloads
}
