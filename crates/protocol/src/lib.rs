//! Online play: what a client and a server say, and the client's side of it.
//!
//! Each message is JSON, in one text frame of a WebSocket. A socket leads either to a [`room`] or
//! to the server's [`desk`]. `docs/online.md` describes both. Nothing here has a clock or does
//! I/O, so the same [`Client`] runs in a page, a terminal, a bot and a seeded test.
//!
//! ```
//! use linefall_protocol::room::{Stance, ToRoom};
//! use linefall_protocol::{decode, encode};
//!
//! let ready = ToRoom::Stance(Stance::Ready);
//! assert_eq!(encode(&ready), r#"{"stance":"ready"}"#);
//! assert_eq!(decode(r#"{"stance":"ready"}"#), Ok(ready));
//! ```

mod address;
pub mod client;
mod clock;
pub mod desk;
pub mod limits;
mod refusal;
pub mod room;
mod terms;
mod wire;

pub use address::{AddressError, Invitation, RoomCode, ServerAddress, socket_path};
pub use client::Client;
pub use clock::{Clock, Reading};
pub use refusal::Refusal;
pub use terms::{RulesChoice, Terms, TermsError};
pub use wire::{ReplayBytes, SocketEvent, decode, encode};

/// The protocol's version. It goes up when a message changes, or when a game plays differently.
pub const VERSION: u32 = 1;
