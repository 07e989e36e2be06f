//! Messages as text.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use linefall_engine::replay::{Replay, ReplayError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::room::Token;

/// What a client's socket has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketEvent {
    /// It has opened. The token is this window's, and outlives a reload.
    Opened(Token),
    /// A message has come.
    Text(String),
    /// It has closed, or could not be opened.
    Closed,
}

/// The text of `message`.
pub fn encode(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages are plain data")
}

/// The message in `text`.
pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|_| Refusal::Malformed)
}

/// A replay file in a message, where it is URL-safe base64 without padding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ReplayBytes(pub Vec<u8>);

impl ReplayBytes {
    /// The file of `replay`.
    pub fn of(replay: &Replay) -> Self {
        Self(replay.to_bytes())
    }

    /// The replay in the file. It has yet to be verified.
    pub fn read(&self) -> Result<Replay, ReplayError> {
        Replay::from_bytes(&self.0)
    }
}

impl From<ReplayBytes> for String {
    fn from(bytes: ReplayBytes) -> Self {
        URL_SAFE_NO_PAD.encode(bytes.0)
    }
}

impl TryFrom<String> for ReplayBytes {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        URL_SAFE_NO_PAD.decode(text).map(Self)
    }
}
