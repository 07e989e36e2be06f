//! An online room, between its matches.

use super::{Block, Control, Tone};

/// Who is in a room, what they will play, and how to bring a friend.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    /// What has just happened, or what the room is waiting for.
    pub heading: String,
    /// How the heading should strike the player.
    pub tone: Tone,
    /// The next match, in a line.
    pub game: String,
    /// What the player can do. The first is Ready, unless they only watch.
    pub next: Vec<Control>,
    /// The players, and then the spectators.
    pub members: Vec<RoomMember>,
    /// How to bring a friend.
    pub invite: Invite,
    /// The host's choices. Nobody else has any.
    pub choices: Vec<Block>,
}

impl Room {
    /// The controls in it, in reading order.
    pub fn controls(&self) -> Vec<&Control> {
        let mut controls: Vec<&Control> = self.next.iter().collect();
        controls.extend(self.members.iter().filter_map(|member| member.remove.as_ref()));
        controls.push(&self.invite.share);
        controls.extend(self.choices.iter().flat_map(Block::controls));
        controls
    }
}

/// A player, a bot or a spectator.
#[derive(Clone, Debug, PartialEq)]
pub struct RoomMember {
    /// The name that they chose.
    pub name: String,
    /// What they are, as in `you, host`. It may be empty.
    pub role: String,
    /// Whether they will play.
    pub readiness: Readiness,
    /// The rounds that they won in the last match, if they played in it.
    pub wins: Option<u8>,
    /// The host's way to remove them.
    pub remove: Option<Control>,
}

/// Whether a member will play the next match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    /// Yes, at once.
    Ready,
    /// Yes, but the match must wait for them.
    NotReady,
    /// No.
    Watching,
    /// Only if they come back in time.
    Away,
}

impl Readiness {
    /// It in words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Ready => "Ready",
            Self::NotReady => "Not ready",
            Self::Watching => "Watching",
            Self::Away => "Away",
        }
    }
}

/// The ways into a room.
#[derive(Clone, Debug, PartialEq)]
pub struct Invite {
    /// The code to read out.
    pub code: String,
    /// The link, which a page also shows as a QR code.
    pub link: String,
    /// Copies or shares the link.
    pub share: Control,
    /// Why the link may be of no use to a friend.
    pub caution: Option<String>,
}
