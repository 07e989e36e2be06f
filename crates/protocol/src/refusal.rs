//! Why a server closes a socket.

use serde::{Deserialize, Serialize};

use crate::{VERSION, limits};

/// The last thing that a server says on a socket that it closes. Each prints as a sentence for
/// the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// The two ends speak different versions. This message is the same in every version.
    #[error(
        "The server speaks version {server} of the protocol, and this game speaks version \
         {VERSION}. Update the older of the two."
    )]
    Version {
        /// The server's version.
        server: u32,
    },
    /// No room has that code.
    #[error("There is no room with that code. It may have closed.")]
    NoRoom,
    /// The room has all the members that it can hold.
    #[error("That room is full.")]
    Full,
    /// The host removed this member.
    #[error("The host removed you from the room.")]
    Removed,
    /// Another socket joined with the same token.
    #[error("You are now in this room in another window.")]
    Replaced,
    /// The client did what only the host may.
    #[error("Only the host can change the room.")]
    NotHost,
    /// The client sent steps for a board that it does not play.
    #[error("That board is not yours to play.")]
    NotYourSeat,
    /// The terms cannot be played.
    #[error("The server cannot host that game.")]
    Terms,
    /// A board's clock was ahead by more than [`limits::AHEAD`].
    #[error("Your game's clock ran ahead of the server's.")]
    ClockAhead,
    /// A board's clock was behind by more than [`limits::BEHIND`].
    #[error("Your game fell more than {} seconds behind.", limits::BEHIND.millis() / 1000)]
    ClockBehind,
    /// An attack went unacknowledged for more than [`limits::BEHIND`].
    #[error("Your game did not take its garbage in time.")]
    GarbageOverdue,
    /// The client said nothing for [`limits::SILENCE`].
    #[error("The server heard nothing from your game.")]
    Silent,
    /// The client sent too much, too fast.
    #[error("Your game sent more than the server allows.")]
    Flood,
    /// A message could not be read, or was out of place.
    #[error("The game and the server did not understand each other.")]
    Malformed,
    /// The server, or this address's share of it, is at a limit.
    #[error("The server is busy. Try again in a minute.")]
    Busy,
    /// The server is shutting down.
    #[error("The server is shutting down.")]
    Closing,
}

impl Refusal {
    /// Whether a bad line can cause this, so that a client should connect again.
    pub fn may_be_the_line(self) -> bool {
        matches!(self, Self::ClockAhead | Self::ClockBehind | Self::GarbageOverdue | Self::Silent)
    }
}
