//! What a room and its clients say to each other.

use linefall_engine::replay::{PlayerId, plain_text};
use linefall_engine::{Button, Handling, Input};
use serde::{Deserialize, Serialize};

use crate::{Reading, Refusal, ReplayBytes, Terms, limits};

/// The option of a replay's note that marks a round which a server refereed.
pub const ONLINE_OPTION: &str = "online";

/// `typed` as a name that is safe to show: short, plain and never empty.
pub fn plain_name(typed: &str) -> String {
    match plain_text(typed.trim(), limits::NAME).trim() {
        "" => "Guest".into(),
        name => name.into(),
    }
}

/// A client's secret: 128 random bits. Whoever joins with it is the same member again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(pub [u32; 4]);

impl Token {
    /// Whether their first halves are the same, as they are for the tabs of one browser. A tab that
    /// was closed and opened again can then have its seat back.
    pub fn shares_browser(self, other: Self) -> bool {
        self.0[..2] == other.0[..2]
    }
}

/// Names a player, a bot or a spectator within one room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// Who a client is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Introduction {
    /// The name to show.
    pub name: String,
    /// The id of its store, by which it will know its own board in a replay.
    pub id: Option<PlayerId>,
    /// The strength or program that plays, if no person does.
    pub bot: Option<String>,
    /// The handling of its board.
    pub handling: Handling,
}

/// Whether a member will play the next match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// No: a spectator.
    Watching,
    /// Yes, but not yet.
    Waiting,
    /// Yes. A match starts when two or more are ready, and nobody present is waiting.
    Ready,
}

/// What a client says to a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToRoom {
    /// The first message on a socket.
    Join {
        /// The client's secret.
        token: Token,
        /// Whether to make the room if it does not exist.
        create: bool,
        /// Who it is.
        player: Introduction,
    },
    /// Changes this member's stance.
    Stance(Stance),
    /// The host chooses the game.
    Terms(Terms),
    /// The host lists all the bots that its machine will play.
    Bots(Vec<Introduction>),
    /// The host removes a member.
    Remove(MemberId),
    /// What has happened on a board that this client plays.
    Batch(Batch),
    /// The client's copy of another board differs, and it wants a new [`Snapshot`].
    Resync,
    /// The answer to [`FromRoom::Ping`].
    Pong,
    /// The member leaves for good, and forfeits any match.
    Leave,
}

/// Some steps of one board, from the client that plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    /// The number of the [`Snapshot`] that this follows on from. A batch that follows on from an
    /// older one is ignored.
    pub snapshot: u32,
    /// Counts this board's batches since that snapshot, from 0. A repeat is ignored.
    pub number: u32,
    /// Which board.
    pub seat: usize,
    /// What happened, each with its millisecond.
    pub steps: Vec<(u32, Step)>,
    /// The millisecond that the board has reached.
    pub until: u32,
    /// The running checksum of its locks by then.
    pub checksum: u32,
}

/// One thing that a client does to its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// A button goes down.
    Press(Button),
    /// A button comes up.
    Release(Button),
    /// The oldest attack in flight arrives.
    Receive {
        /// The attack's number.
        attack: u32,
        /// The rows that this board's crossing attacks left of it.
        rows: u8,
    },
}

/// What a room says to a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromRoom {
    /// The client has joined, as this member.
    Welcome(MemberId),
    /// The game that the next match will be.
    Terms(Terms),
    /// Who is here, and how the match stands.
    Roster(Roster),
    /// The whole of the round so far. It comes at the start, on joining, and to put a client right.
    Snapshot(Snapshot),
    /// The round's clock has stopped or started.
    Clock(Reading),
    /// What has happened on a board that another client plays.
    Progress(Progress),
    /// One board has attacked another.
    Attack(Incoming),
    /// A round has ended, and this is its replay.
    Record(ReplayBytes),
    /// Asks for a [`ToRoom::Pong`].
    Ping,
    /// The socket is about to close.
    Refused(Refusal),
}

/// Who is in a room, and how its match stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// Everyone, in the order in which they came.
    pub members: Vec<Member>,
    /// Who can change the room.
    pub host: MemberId,
    /// The match in play, or else the last one.
    pub standing: Option<Standing>,
}

impl Roster {
    /// The member that has this id.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Whether a match is being played.
    pub fn is_playing(&self) -> bool {
        self.standing.as_ref().is_some_and(|standing| !standing.is_over)
    }
}

/// A player, a bot or a spectator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// Which one.
    pub id: MemberId,
    /// The name to show.
    pub name: String,
    /// The strength or program that plays, if no person does.
    pub bot: Option<String>,
    /// The member whose client plays its board: itself, unless it is one of the host's bots.
    pub run_by: MemberId,
    /// Whether it will play the next match.
    pub stance: Stance,
    /// Whether that client is connected.
    pub present: bool,
}

/// How a match stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// Its players, by seat.
    pub seats: Vec<Contestant>,
    /// Whether it has ended.
    pub is_over: bool,
    /// The seat that won it.
    pub champion: Option<usize>,
}

/// A player of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contestant {
    /// Which member. It may have left the room since.
    pub member: MemberId,
    /// The name to show.
    pub name: String,
    /// The rounds that it has won.
    pub wins: u8,
    /// Whether it has left the match.
    pub gone: bool,
    /// Whether the round is waiting for it to come back.
    pub awaited: bool,
}

/// The whole of a round so far. No attack is in flight to the boards that the client plays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Greater than that of any snapshot which this member has had.
    pub number: u32,
    /// Every board.
    pub replay: ReplayBytes,
    /// The seats that this client plays.
    pub own: Vec<usize>,
    /// The round's clock.
    pub clock: Reading,
}

/// The inputs that the server has applied to one board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Which board.
    pub seat: usize,
    /// How many inputs it had before these.
    pub from: usize,
    /// The inputs, garbage included, each with its millisecond.
    pub inputs: Vec<(u32, Input)>,
    /// The millisecond that the board has reached.
    pub until: u32,
    /// The running checksum of its locks by then.
    pub checksum: u32,
}

/// An attack on its way. Its target answers with a [`Step::Receive`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Incoming {
    /// Its place among the round's attacks, from 0.
    pub number: u32,
    /// The seat that sent it.
    pub from: usize,
    /// The seat that it is for.
    pub to: usize,
    /// The rows on their way.
    pub rows: u8,
    /// How many of the target's own packets the server had seen. Any later ones cross this attack.
    pub seen: usize,
}
