//! Replays, rules files and puzzles as text, to travel in the fragment of a link.
//!
//! ```
//! use linefall_app::link;
//! use linefall_engine::replay::{Note, Replay, Timeline};
//! use linefall_engine::{Rules, Setup};
//!
//! let timeline = Timeline::new(&Rules::builtin("modern")?, &Setup::default())?;
//! let replay = Replay::new(Note::default(), &[&timeline]);
//! let link = format!("https://example.org/#/watch?r={}", link::encode(&replay));
//! assert_eq!(link::decode(&link)?, replay);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use linefall_engine::replay::{Replay, ReplayError};
use linefall_engine::task::Task;
use linefall_engine::{Rules, limits};
use serde::{Deserialize, Serialize};

/// The most bytes in a link: room for the largest replay, wrapped into lines.
pub const LIMIT: usize = limits::REPLAY_BYTES / 2 * 3;

/// How every encoded replay starts.
const START: &str = "TE5GT";

/// Why a link gives no replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// It is some other link or text.
    #[error("this is not a link to a Linefall replay")]
    NotALink,
    /// It is cut short or changed.
    #[error("this link is damaged or cut short; copy the whole of it")]
    Damaged,
    /// It is past [`LIMIT`].
    #[error("this link is past the limit of {} MB", LIMIT >> 20)]
    TooLong,
    /// It is whole, but its replay cannot be read.
    #[error(transparent)]
    Replay(ReplayError),
}

/// The replay as letters, digits, `-` and `_`.
pub fn encode(replay: &Replay) -> String {
    URL_SAFE_NO_PAD.encode(replay.to_bytes())
}

/// Reads what [`encode`] gave, bare or as the `r` of a link. White space is ignored, and so is
/// punctuation after it.
///
/// This checks that the replay is whole; [`Replay::verify`] checks that it plays.
pub fn decode(text: &str) -> Result<Replay, LinkError> {
    if text.len() > LIMIT {
        return Err(LinkError::TooLong);
    }
    // Mail wraps long lines, and an editor may add a byte order mark.
    let text: String = text.chars().filter(|&c| !c.is_whitespace() && c != '\u{feff}').collect();
    let fragment = text.rsplit('#').next().unwrap_or_default();
    let value = fragment.split(['?', '&']).find_map(|pair| pair.strip_prefix("r="));
    let code = leading_code(value.unwrap_or(&text));
    if !code.starts_with(START) {
        return Err(LinkError::NotALink);
    }
    let bytes = URL_SAFE_NO_PAD.decode(code).map_err(|_| LinkError::Damaged)?;
    Replay::from_bytes(&bytes).map_err(|error| match error {
        ReplayError::Damaged | ReplayError::NotAReplay => LinkError::Damaged,
        error => LinkError::Replay(error),
    })
}

/// A rules file, deflated, as letters, digits, `-` and `_`.
pub(crate) fn pack_text(text: &str) -> String {
    pack(text.as_bytes())
}

/// Reads what [`pack_text`] gave.
pub(crate) fn unpack_text(code: &str) -> Result<String, LinkError> {
    String::from_utf8(unpack(code)?).map_err(|_| LinkError::Damaged)
}

/// What the link to a puzzle holds. A new version is a new variant.
#[derive(Serialize, Deserialize)]
enum PackedPuzzle {
    Version1 { rules: String, task: Task },
}

/// A task under the built-in rules of this name, in the same characters.
pub(crate) fn pack_puzzle(rules: &str, task: Task) -> String {
    let puzzle = PackedPuzzle::Version1 { rules: rules.into(), task };
    pack(&postcard::to_allocvec(&puzzle).expect("a task always encodes"))
}

/// Reads what [`pack_puzzle`] gave.
pub(crate) fn unpack_puzzle(code: &str) -> Result<(Rules, Task), LinkError> {
    let PackedPuzzle::Version1 { rules, task } =
        postcard::from_bytes(&unpack(code)?).map_err(|_| LinkError::Damaged)?;
    Ok((Rules::builtin(&rules).map_err(|_| LinkError::Damaged)?, task))
}

fn pack(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6))
}

fn unpack(code: &str) -> Result<Vec<u8>, LinkError> {
    let packed = URL_SAFE_NO_PAD.decode(leading_code(code)).map_err(|_| LinkError::Damaged)?;
    // A draft may be past the limit of a rules file, and must still come back to be mended.
    let limit = 16 * limits::RULES_BYTES;
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, limit)
        .map_err(|_| LinkError::Damaged)
}

/// The base64 at the start of `text`.
fn leading_code(text: &str) -> &str {
    let is_code = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    text.split(|c| !is_code(c)).next().unwrap_or_default()
}
