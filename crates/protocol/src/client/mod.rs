//! A room's client, with no clock and no socket.
//!
//! Its caller tells it the time and what the socket did, and carries out the [`Output`]s that it
//! asks for. It joins, keeps a copy of the round, sends its own boards' steps in batches, and
//! connects again when the line is cut.
//!
//! ```
//! use linefall_engine::Time;
//! use linefall_protocol::Client;
//! use linefall_protocol::client::{Line, Output};
//! use linefall_protocol::room::{FromRoom, Introduction, MemberId, ToRoom, Token};
//!
//! let player = Introduction { name: "Ada".into(), ..Introduction::default() };
//! let mut client = Client::new(player, true, Time::ZERO);
//! assert_eq!(client.take_output(), [Output::Connect]);
//!
//! client.opened(Token([1, 2, 3, 4]), Time::ZERO);
//! assert!(matches!(client.take_output()[..], [Output::Send(ToRoom::Join { .. })]));
//! client.receive(FromRoom::Welcome(MemberId(1)), Time::ZERO);
//! assert_eq!(client.line(), Line::Joined);
//! ```

mod own;
mod round;

use linefall_engine::replay::{Replay, ReplayError};
use linefall_engine::{Rules, Time};
pub use round::LiveRound;

use crate::room::{FromRoom, Introduction, Member, MemberId, Roster, ToRoom, Token, plain_name};
use crate::{Refusal, ReplayBytes, SocketEvent, Terms, decode, limits};

/// How long a client waits before it connects again.
const RETRY: Time = Time::from_millis(500);

/// What a client asks its caller to do, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Open a socket to the room, and answer with [`Client::opened`] or [`Client::closed`].
    Connect,
    /// Send this on the socket.
    Send(ToRoom),
    /// Close the socket, and say nothing more of it.
    Close,
    /// Keep this replay of a round that the client played in. It has been verified.
    Store(Replay),
}

/// How the client stands with the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// A socket is opening, or the room has yet to answer.
    Connecting,
    /// The client is in the room.
    Joined,
    /// The line is cut, and the client will connect again at this time.
    Cut(Time),
    /// The client has stopped for good.
    Ended(Ending),
}

/// Why a client stopped. Each prints as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    /// The first socket led to no server.
    #[error("No Linefall server answered at this address.")]
    NoServer,
    /// The line was cut, and stayed so.
    #[error("The connection to the server was lost.")]
    Lost,
    /// The server would not have it.
    #[error(transparent)]
    Refused(Refusal),
    /// It left.
    #[error("You have left the room.")]
    Left,
}

/// One member's side of a room.
#[derive(Clone, Debug)]
pub struct Client {
    player: Introduction,
    create: bool,
    line: Line,
    /// When the server last spoke, or the present socket was asked for.
    heard_at: Time,
    /// When the client was last in the room, once it has been.
    joined_at: Option<Time>,
    id: MemberId,
    terms: Option<(Terms, Rules)>,
    roster: Roster,
    round: Option<LiveRound>,
    has_asked_for_resync: bool,
    /// The ids of the rounds that it has played in, and of those that it has stored.
    played: Vec<u64>,
    stored: Vec<u64>,
    output: Vec<Output>,
}

impl Client {
    /// A client that sets out to join a room, and with `create` makes it if need be.
    pub fn new(player: Introduction, create: bool, now: Time) -> Self {
        Self {
            player,
            create,
            line: Line::Connecting,
            heard_at: now,
            joined_at: None,
            id: MemberId::default(),
            terms: None,
            roster: Roster::default(),
            round: None,
            has_asked_for_resync: false,
            played: Vec::new(),
            stored: Vec::new(),
            output: vec![Output::Connect],
        }
    }

    /// How it stands with the room.
    pub fn line(&self) -> Line {
        self.line
    }

    /// Its own entry in the roster, once it has one.
    pub fn member(&self) -> Option<&Member> {
        self.roster.member(self.id)
    }

    /// Whether it can change the room.
    pub fn is_host(&self) -> bool {
        self.member().is_some() && self.roster.host == self.id
    }

    /// Who is in the room.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Its own seat in the match in play, or else in the last one.
    pub fn seat(&self) -> Option<usize> {
        let seats = &self.roster.standing.as_ref()?.seats;
        seats.iter().position(|seat| seat.member == self.id)
    }

    /// What the next match will be, and its rules.
    pub fn terms(&self) -> Option<(&Terms, &Rules)> {
        self.terms.as_ref().map(|(terms, rules)| (terms, rules))
    }

    /// The round in play, or else the last one.
    pub fn round(&self) -> Option<&LiveRound> {
        self.round.as_ref()
    }

    /// The same, to play it.
    pub fn round_mut(&mut self) -> Option<&mut LiveRound> {
        self.round.as_mut()
    }

    /// What the caller must now do.
    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    /// Sends `message`, if the client is in the room.
    pub fn send(&mut self, message: ToRoom) {
        if self.line == Line::Joined {
            self.output.push(Output::Send(message));
        }
    }

    /// Leaves the room for good.
    pub fn leave(&mut self, now: Time) {
        self.send(ToRoom::Leave);
        self.hang_up(Line::Ended(Ending::Left), now);
    }

    /// The socket has done something.
    pub fn handle(&mut self, event: SocketEvent, now: Time) {
        match event {
            SocketEvent::Opened(token) => self.opened(token, now),
            SocketEvent::Text(text) => {
                self.receive(decode(&text).unwrap_or_else(FromRoom::Refused), now);
            }
            SocketEvent::Closed => self.closed(now),
        }
    }

    /// The socket has opened. `token` must be the same each time.
    pub fn opened(&mut self, token: Token, now: Time) {
        self.heard_at = now;
        let player = self.player.clone();
        self.output.push(Output::Send(ToRoom::Join { token, create: self.create, player }));
    }

    /// The socket has closed, or could not be opened.
    pub fn closed(&mut self, now: Time) {
        let line = match self.joined_at {
            None => Line::Ended(Ending::NoServer),
            Some(at) if now > at + limits::ABSENCE => Line::Ended(Ending::Lost),
            Some(_) => Line::Cut(now + RETRY),
        };
        self.hang_up(line, now);
    }

    fn hang_up(&mut self, line: Line, now: Time) {
        if matches!(self.line, Line::Ended(_)) {
            return;
        }
        self.line = line;
        self.output.push(Output::Close);
        if let Some(round) = &mut self.round {
            round.stop_clock(now);
        }
    }

    /// The room has said `message`.
    pub fn receive(&mut self, message: FromRoom, now: Time) {
        if matches!(self.line, Line::Cut(_) | Line::Ended(_)) {
            return;
        }
        self.heard_at = now;
        match self.act_on(message, now) {
            Ok(()) if self.line == Line::Joined => self.joined_at = Some(now),
            Ok(()) => {}
            Err(refusal) if refusal.may_be_the_line() => self.closed(now),
            // A busy server may have room again before this member's place is given up.
            Err(Refusal::Busy) if self.joined_at.is_some() => self.closed(now),
            Err(refusal) => self.hang_up(Line::Ended(Ending::Refused(refusal)), now),
        }
    }

    fn act_on(&mut self, message: FromRoom, now: Time) -> Result<(), Refusal> {
        match (message, &mut self.round) {
            (FromRoom::Welcome(id), _) => {
                if id != self.id {
                    self.round = None;
                }
                self.id = id;
                self.line = Line::Joined;
                self.create = false;
            }
            (FromRoom::Terms(terms), _) => {
                let rules = terms.check().or(Err(Refusal::Malformed))?;
                self.terms = Some((terms, rules));
            }
            (FromRoom::Roster(roster), _) => self.roster = cleaned(roster)?,
            (FromRoom::Snapshot(snapshot), Some(round)) if snapshot.number <= round.snapshot() => {}
            (FromRoom::Snapshot(snapshot), _) => {
                let round = LiveRound::new(&snapshot, now).or(Err(Refusal::Malformed))?;
                if !snapshot.own.is_empty() {
                    self.played.push(round.note().id);
                }
                self.round = Some(round);
                self.has_asked_for_resync = false;
            }
            (FromRoom::Clock(reading), Some(round)) => round.set_clock(reading, now),
            (FromRoom::Progress(progress), Some(round)) => {
                if !round.follow(&progress) && !self.has_asked_for_resync {
                    self.has_asked_for_resync = true;
                    self.send(ToRoom::Resync);
                }
            }
            (FromRoom::Attack(incoming), Some(round)) => round.hear_of(incoming),
            (FromRoom::Clock(_) | FromRoom::Progress(_) | FromRoom::Attack(_), None) => {}
            (FromRoom::Record(bytes), _) => {
                self.take_record(&bytes, now).or(Err(Refusal::Malformed))?;
            }
            (FromRoom::Ping, _) => self.send(ToRoom::Pong),
            (FromRoom::Refused(refusal), _) => return Err(refusal),
        }
        Ok(())
    }

    fn take_record(&mut self, bytes: &ReplayBytes, now: Time) -> Result<(), ReplayError> {
        let record = bytes.read()?;
        let boards = record.verify()?;
        let id = record.note.id;
        // A spectator sees a round before its record. A record that comes unseen is of a round
        // that this member played in, and that ended while it was cut off.
        let was_watched = self.round.as_ref().is_some_and(|round| round.note().id == id)
            && !self.played.contains(&id);
        if let Some(round) = &mut self.round {
            round.end(&record, boards, now);
        }
        if !was_watched && !self.stored.contains(&id) {
            self.stored.push(id);
            self.output.push(Output::Store(record));
        }
        Ok(())
    }

    /// When [`tick`](Self::tick) next has something to do.
    pub fn wake(&self) -> Option<Time> {
        let silence = self.heard_at + limits::SILENCE;
        match self.line {
            Line::Connecting => Some(silence),
            Line::Joined => {
                let batch = self.round.as_ref().and_then(LiveRound::due);
                Some(batch.map_or(silence, |batch| batch.min(silence)))
            }
            Line::Cut(retry_at) => Some(retry_at),
            Line::Ended(_) => None,
        }
    }

    /// Sends the batches that are due, and looks after the line. Call it after playing the boards.
    pub fn tick(&mut self, now: Time) {
        match self.line {
            Line::Connecting | Line::Joined if now >= self.heard_at + limits::SILENCE => {
                self.closed(now);
            }
            Line::Joined => {
                for batch in self.round.iter_mut().flat_map(|round| round.batches(now)) {
                    self.output.push(Output::Send(ToRoom::Batch(batch)));
                }
            }
            Line::Cut(retry_at) if now >= retry_at => {
                self.line = Line::Connecting;
                self.heard_at = now;
                self.output.push(Output::Connect);
            }
            Line::Connecting | Line::Cut(_) | Line::Ended(_) => {}
        }
    }
}

/// `roster` with plain names, as anyone can run a server. Its champion must have a seat.
fn cleaned(mut roster: Roster) -> Result<Roster, Refusal> {
    if roster.members.len() > limits::MEMBERS {
        return Err(Refusal::Malformed);
    }
    for member in &mut roster.members {
        member.name = plain_name(&member.name);
        member.bot = member.bot.as_deref().map(plain_name);
    }
    if let Some(standing) = &mut roster.standing {
        let seats = standing.seats.len();
        if seats > limits::PLAYERS || standing.champion.is_some_and(|seat| seat >= seats) {
            return Err(Refusal::Malformed);
        }
        for seat in &mut standing.seats {
            seat.name = plain_name(&seat.name);
        }
    }
    Ok(roster)
}
