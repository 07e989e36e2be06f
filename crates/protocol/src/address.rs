//! Servers and rooms, as people type and paste them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::VERSION;

/// Capitals and digits, without those that are mistaken for each other: 0, O, 1, I and L.
const ALPHABET: &[u8; 31] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
/// The port of a server that is given as a bare name.
const USUAL_PORT: u16 = 8137;

/// Why some text is not an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    /// It is not a room's code.
    #[error("a room's code is eight letters and digits, such as K7QM-2XWD")]
    Code,
    /// It is not a server's address.
    #[error("give a room's link, or a server's address such as http://192.168.1.20:8137")]
    Server,
}

/// What names a room, and lets one in. There are about 2^39 of them.
///
/// ```
/// use linefall_protocol::RoomCode;
///
/// let code: RoomCode = " k7qm 2xwd ".parse()?;
/// assert_eq!(code.to_string(), "K7QM-2XWD");
/// # Ok::<(), linefall_protocol::AddressError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomCode([u8; 8]);

impl RoomCode {
    /// The code that a random number gives.
    pub fn from_random(mut number: u64) -> Self {
        let mut letters = [0; 8];
        for letter in &mut letters {
            *letter = ALPHABET[(number % ALPHABET.len() as u64) as usize];
            number /= ALPHABET.len() as u64;
        }
        Self(letters)
    }

    /// The fragment of the room's link.
    pub fn fragment(self) -> String {
        format!("#/room?code={self}")
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = String::from_utf8_lossy(&self.0);
        write!(f, "{}-{}", &text[..4], &text[4..])
    }
}

impl FromStr for RoomCode {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let typed: String = text.chars().filter(|c| c.is_alphanumeric()).collect();
        let letters: [u8; 8] =
            typed.to_ascii_uppercase().into_bytes().try_into().or(Err(AddressError::Code))?;
        if !letters.iter().all(|letter| ALPHABET.contains(letter)) {
            return Err(AddressError::Code);
        }
        Ok(Self(letters))
    }
}

impl TryFrom<String> for RoomCode {
    type Error = AddressError;

    fn try_from(text: String) -> Result<Self, AddressError> {
        text.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.to_string()
    }
}

/// The path of a room's socket, or of the desk's, from the server's own address.
pub fn socket_path(room: Option<RoomCode>) -> String {
    match room {
        Some(code) => format!("socket/{code}?version={VERSION}"),
        None => format!("socket?version={VERSION}"),
    }
}

/// Where a server is. It prints as the address of its site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    secure: bool,
    /// The host, with any port.
    authority: String,
    /// The site's folder: empty, or ending in a slash.
    folder: String,
}

impl ServerAddress {
    /// The address of a room's socket, or of the desk's.
    pub fn socket(&self, room: Option<RoomCode>) -> String {
        let scheme = if self.secure { "wss" } else { "ws" };
        format!("{scheme}://{}/{}{}", self.authority, self.folder, socket_path(room))
    }

    /// The link that invites a friend to a room.
    pub fn link(&self, room: RoomCode) -> String {
        format!("{self}{}", room.fragment())
    }

    /// The port, if the address names one.
    pub fn port(&self) -> Option<u16> {
        self.authority.rsplit_once(':')?.1.parse().ok()
    }

    /// Whether this address means "this computer", so that it is of no use to a friend.
    pub fn is_loopback(&self) -> bool {
        ["localhost", "127.", "[::1]"].iter().any(|start| self.authority.starts_with(start))
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = if self.secure { "https" } else { "http" };
        write!(f, "{scheme}://{}/{}", self.authority, self.folder)
    }
}

impl FromStr for ServerAddress {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = text.trim().split(['#', '?']).next().unwrap_or_default();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let secure = match scheme.to_ascii_lowercase().as_str() {
            "" | "http" | "ws" => false,
            "https" | "wss" => true,
            _ => return Err(AddressError::Server),
        };
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let is_host = |c: char| c.is_ascii_alphanumeric() || ".-_:[]".contains(c);
        let is_plain = authority.chars().all(is_host) && path.chars().all(|c| c.is_ascii_graphic());
        if authority.is_empty() || !is_plain {
            return Err(AddressError::Server);
        }
        let mut authority = authority.to_ascii_lowercase();
        let has_port = authority.contains(':') && !authority.ends_with(']');
        if scheme.is_empty() && !has_port {
            authority = format!("{authority}:{USUAL_PORT}");
        }
        let mut folder = path.trim_end_matches("index.html").trim_matches('/').to_owned();
        if !folder.is_empty() {
            folder.push('/');
        }
        Ok(Self { secure, authority, folder })
    }
}

/// A room's link, or a server's bare address.
///
/// ```
/// use linefall_protocol::Invitation;
///
/// let invitation: Invitation = "https://example.org/play/#/room?code=K7QM-2XWD".parse()?;
/// let socket = invitation.server.socket(invitation.room);
/// assert_eq!(socket, "wss://example.org/play/socket/K7QM-2XWD?version=1");
/// # Ok::<(), linefall_protocol::AddressError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// The server.
    pub server: ServerAddress,
    /// The room, if it names one.
    pub room: Option<RoomCode>,
}

impl FromStr for Invitation {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        // Mail and chat put brackets and quotes around a link.
        let text = text.trim_matches(|c: char| c.is_whitespace() || "<>()\"'".contains(c));
        let mut room = None;
        if let Some((_, rest)) = text.split_once("code=") {
            room = Some(rest.split('&').next().unwrap_or_default().parse()?);
        }
        Ok(Self { server: text.parse()?, room })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_paste_them() {
        for (text, socket) in [
            ("192.168.1.20", "ws://192.168.1.20:8137/socket?version=1"),
            (" Attic.local:9000/\r\n", "ws://attic.local:9000/socket?version=1"),
            ("[::1]", "ws://[::1]:8137/socket?version=1"),
            ("HTTPS://example.org/a/index.html#/online", "wss://example.org/a/socket?version=1"),
            ("<http://b:1/#/room?code=k7qm2xwd>.", "ws://b:1/socket/K7QM-2XWD?version=1"),
        ] {
            let Invitation { server, room } = text.parse().unwrap();
            assert_eq!(server.socket(room), socket);
        }
    }

    #[test]
    fn what_is_wrong_with_an_address_is_named() {
        assert_eq!("ftp://example.org".parse::<Invitation>(), Err(AddressError::Server));
        assert_eq!("two words".parse::<Invitation>(), Err(AddressError::Server));
        assert_eq!("http://a/#/room?code=K7QM-2XW".parse::<Invitation>(), Err(AddressError::Code));
        assert_eq!("K7QM-2Xé".parse::<RoomCode>(), Err(AddressError::Code));
    }
}
