//! A room, with no clock and no I/O: it takes messages and the time, and gives messages.
//!
//! ```
//! use linefall_engine::Time;
//! use linefall_protocol::room::{FromRoom, Introduction, Token};
//! use linefall_server::room::{ConnectionId, Room};
//!
//! let mut room = Room::new(7, 0);
//! room.join(ConnectionId(1), Token([1, 2, 3, 4]), Introduction::default(), Time::ZERO);
//! let said = room.take_output();
//! assert!(matches!(said[0].message, FromRoom::Welcome(_)));
//! assert_eq!(said[0].to, [ConnectionId(1)]);
//! ```

mod members;
mod referee;
mod series;

use std::collections::VecDeque;

use linefall_engine::{Rng, Rules, Time};
use linefall_protocol::room::{FromRoom, Introduction, MemberId, Roster, ToRoom, Token};
use linefall_protocol::{Refusal, Terms, limits};

use self::members::Members;
use self::series::{Record, Series};

/// How often [`Room::tick`] should be called.
pub const TICK: Time = Time::from_millis(200);
/// How many rounds' replays are kept for players who were cut off when those ended.
const RECORDS: usize = 4;

/// Names one socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub u64);

/// A message, and the sockets to send it on. After a [`FromRoom::Refused`], close them.
#[derive(Clone, Debug)]
pub struct Outgoing {
    /// The sockets.
    pub to: Vec<ConnectionId>,
    /// The message.
    pub message: FromRoom,
}

/// Some members, the game that they have chosen, and their match.
pub struct Room {
    members: Members,
    terms: Terms,
    rules: Rules,
    series: Option<Series>,
    records: VecDeque<Record>,
    rng: Rng,
    epoch: u64,
    pinged_at: Time,
    is_roster_stale: bool,
    is_closing: bool,
}

impl Room {
    /// An empty room. `seed` decides its games. `epoch` is the date at the time zero, in
    /// milliseconds since 1970.
    pub fn new(seed: u64, epoch: u64) -> Self {
        let terms = Terms::default();
        Self {
            members: Members::default(),
            rules: terms.check().expect("the default terms can be played"),
            terms,
            series: None,
            records: VecDeque::new(),
            rng: Rng::new(seed, 0),
            epoch,
            pinged_at: Time::ZERO,
            is_roster_stale: false,
            is_closing: false,
        }
    }

    /// What must now be sent, in order.
    pub fn take_output(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.members.outbox)
    }

    /// Whether it has no members left, so that it can be forgotten.
    pub fn is_empty(&self) -> bool {
        self.members.visitors.is_empty()
    }

    /// A socket has said [`ToRoom::Join`].
    pub fn join(
        &mut self,
        connection: ConnectionId,
        token: Token,
        player: Introduction,
        now: Time,
    ) {
        match self.members.admit(token, player, now) {
            Ok(id) => self.connect(id, connection, now),
            Err(refusal) => {
                let message = FromRoom::Refused(refusal);
                self.members.outbox.push(Outgoing { to: vec![connection], message });
            }
        }
        self.move_on(now);
    }

    fn connect(&mut self, id: MemberId, connection: ConnectionId, now: Time) {
        self.cut_off(id, Some(Refusal::Replaced), now);
        if let Some(series) = &mut self.series {
            series.welcome(id, now);
            series.send_news(&mut self.members);
        }
        if let Some(visitor) = self.members.get_mut(id) {
            visitor.connection = Some(connection);
            visitor.heard_at = now;
        }
        self.members.tell(id, FromRoom::Welcome(id));
        self.members.tell(id, FromRoom::Terms(self.terms.clone()));
        for record in self.records.iter().filter(|record| record.players.contains(&id)) {
            self.members.tell(id, FromRoom::Record(record.replay.clone()));
        }
        self.send_snapshot(id, now);
        self.is_roster_stale = true;
    }

    /// A socket that has joined has said `message`.
    pub fn receive(&mut self, connection: ConnectionId, message: ToRoom, now: Time) {
        let Some(visitor) = self.members.on(connection) else { return };
        visitor.heard_at = now;
        if matches!(&message, ToRoom::Batch(batch) if batch.snapshot < visitor.snapshot) {
            return;
        }
        let id = visitor.id;
        if let Err(refusal) = self.act_on(id, message, now) {
            self.cut_off(id, Some(refusal), now);
        }
        self.move_on(now);
    }

    fn act_on(&mut self, id: MemberId, message: ToRoom, now: Time) -> Result<(), Refusal> {
        let is_host = self.members.host() == Some(id);
        match message {
            ToRoom::Join { .. } | ToRoom::Pong => {}
            ToRoom::Batch(batch) => {
                if let Some(series) = &mut self.series {
                    series.play(id, &batch, &mut self.members, now)?;
                }
            }
            ToRoom::Resync => self.send_snapshot(id, now),
            ToRoom::Leave => self.remove(id, now),
            ToRoom::Terms(_) | ToRoom::Bots(_) | ToRoom::Remove(_) if !is_host => {
                return Err(Refusal::NotHost);
            }
            ToRoom::Remove(member) => {
                self.members.ban(member);
                self.members.tell(member, FromRoom::Refused(Refusal::Removed));
                self.remove(member, now);
            }
            // These may have been sent just before the match began.
            ToRoom::Stance(_) | ToRoom::Terms(_) | ToRoom::Bots(_) if self.is_playing() => {}
            ToRoom::Stance(stance) => {
                self.members.set_stance(id, stance);
                self.is_roster_stale = true;
            }
            ToRoom::Terms(terms) => {
                self.rules = terms.check().or(Err(Refusal::Terms))?;
                self.terms = terms;
                self.members.tell_all(FromRoom::Terms(self.terms.clone()));
                self.members.unready();
                self.is_roster_stale = true;
            }
            ToRoom::Bots(players) => {
                self.members.set_bots(players);
                self.is_roster_stale = true;
            }
        }
        Ok(())
    }

    /// A socket has closed.
    pub fn disconnect(&mut self, connection: ConnectionId, now: Time) {
        if let Some(id) = self.members.on(connection).map(|visitor| visitor.id) {
            self.cut_off(id, None, now);
            self.move_on(now);
        }
    }

    /// Does what has come due.
    pub fn tick(&mut self, now: Time) {
        if now >= self.pinged_at + limits::PING {
            self.pinged_at = now;
            self.members.tell_all(FromRoom::Ping);
        }
        // From the last, as a member may be removed.
        for index in (0..self.members.visitors.len()).rev() {
            let visitor = &self.members.visitors[index];
            self.check_on(visitor.id, now - visitor.heard_at, now);
        }
        if let Some(series) = &mut self.series {
            for (id, refusal) in series.keep_pace(&self.members, now) {
                self.cut_off(id, Some(refusal), now);
            }
        }
        self.move_on(now);
    }

    /// Deals with a member who has been `quiet` for this long.
    fn check_on(&mut self, id: MemberId, quiet: Time, now: Time) {
        if self.members.is_present(id) {
            if quiet > limits::SILENCE {
                self.cut_off(id, Some(Refusal::Silent), now);
            }
        } else if quiet > limits::ABSENCE {
            self.remove(id, now);
        } else if quiet > limits::COMEBACK
            && let Some(series) = self.series.as_mut().filter(|series| series.needs(id))
        {
            series.give_up(id, now);
            self.is_roster_stale = true;
        } else if quiet > limits::COMEBACK && self.members.host() == Some(id) && !self.is_playing()
        {
            self.is_roster_stale |= self.members.pass_on_host();
        }
    }

    /// Sends everyone away as soon as no round is being played.
    pub fn close(&mut self, now: Time) {
        self.is_closing = true;
        self.move_on(now);
    }

    /// Ends any round as it stands, and sends everyone away.
    pub fn close_at_once(&mut self, now: Time) {
        self.end_round(now);
        self.close(now);
    }

    fn is_playing(&self) -> bool {
        self.series.as_ref().is_some_and(|series| !series.is_over())
    }

    fn send_snapshot(&mut self, id: MemberId, now: Time) {
        if let Some(series) = &mut self.series {
            series.send_snapshots(&[id], &mut self.members, now);
        }
    }

    /// Takes a member's socket away, if it has one. It keeps its place for a while.
    fn cut_off(&mut self, id: MemberId, refusal: Option<Refusal>, now: Time) {
        if let Some(refusal) = refusal {
            self.members.tell(id, FromRoom::Refused(refusal));
        }
        let Some(visitor) = self.members.get_mut(id) else { return };
        if visitor.connection.take().is_none() {
            return;
        }
        visitor.heard_at = now;
        if let Some(series) = &mut self.series {
            series.lose_touch(id, now);
        }
        self.is_roster_stale = true;
    }

    fn remove(&mut self, id: MemberId, now: Time) {
        self.members.visitors.retain(|visitor| visitor.id != id);
        for visitor in &mut self.members.visitors {
            visitor.bots.retain(|bot| bot.id != id);
        }
        if let Some(series) = &mut self.series {
            series.give_up(id, now);
        }
        self.is_roster_stale = true;
    }

    fn end_round(&mut self, now: Time) {
        let Some(record) = self.series.as_mut().and_then(|it| it.end_round(now)) else { return };
        self.members.tell_all(FromRoom::Record(record.replay.clone()));
        if self.records.len() == RECORDS {
            self.records.pop_front();
        }
        self.records.push_back(record);
        self.is_roster_stale = true;
    }

    /// Ends and starts rounds and matches as the last change requires, and tells everyone.
    fn move_on(&mut self, now: Time) {
        if let Some(series) = &mut self.series {
            series.send_news(&mut self.members);
            if series.is_round_finished(now) {
                self.end_round(now);
            }
        }
        if !self.is_closing {
            self.start_what_is_due(now);
        }
        if std::mem::take(&mut self.is_roster_stale) {
            self.members.tell_all(FromRoom::Roster(Roster {
                members: self.members.list(),
                host: self.members.host().unwrap_or_default(),
                standing: self.series.as_ref().map(Series::standing),
            }));
        }
        if self.is_closing && !self.series.as_ref().is_some_and(Series::is_in_round) {
            self.members.tell_all(FromRoom::Refused(Refusal::Closing));
            self.members.visitors.clear();
        }
    }

    fn start_what_is_due(&mut self, now: Time) {
        if !self.is_playing()
            && let Some(series) = Series::of_ready(&self.members, &self.terms, &self.rules, now)
        {
            self.series = Some(series);
            self.members.unready();
        }
        if let Some(series) = self.series.as_mut().filter(|series| series.is_round_due(now)) {
            series.start_round(&mut self.rng, self.epoch + now.millis(), &mut self.members, now);
            self.is_roster_stale = true;
        }
    }
}
