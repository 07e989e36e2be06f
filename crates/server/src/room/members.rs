//! Who is in a room, and how to reach them.

use linefall_engine::Time;
use linefall_protocol::room::{
    FromRoom, Introduction, Member, MemberId, Stance, Token, plain_name,
};
use linefall_protocol::{Refusal, limits};

use super::{ConnectionId, Outgoing};

/// How many removed members a room remembers.
const BANS: usize = 256;

/// A member with a client of its own.
pub struct Visitor {
    pub id: MemberId,
    pub token: Token,
    pub player: Introduction,
    pub stance: Stance,
    pub connection: Option<ConnectionId>,
    /// When its client last spoke or, while it is absent, when it was cut off.
    pub heard_at: Time,
    /// The number of its last snapshot.
    pub snapshot: u32,
    /// The bots that its client plays.
    pub bots: Vec<Bot>,
}

pub struct Bot {
    pub id: MemberId,
    pub player: Introduction,
}

/// The first visitor is the host.
#[derive(Default)]
pub struct Members {
    pub visitors: Vec<Visitor>,
    last_id: u32,
    banned: Vec<Token>,
    pub outbox: Vec<Outgoing>,
}

impl Members {
    pub fn host(&self) -> Option<MemberId> {
        self.visitors.first().map(|visitor| visitor.id)
    }

    pub fn get(&self, id: MemberId) -> Option<&Visitor> {
        self.visitors.iter().find(|visitor| visitor.id == id)
    }

    pub fn get_mut(&mut self, id: MemberId) -> Option<&mut Visitor> {
        self.visitors.iter_mut().find(|visitor| visitor.id == id)
    }

    pub fn on(&mut self, connection: ConnectionId) -> Option<&mut Visitor> {
        self.visitors.iter_mut().find(|visitor| visitor.connection == Some(connection))
    }

    pub fn is_present(&self, id: MemberId) -> bool {
        self.get(id).is_some_and(|visitor| visitor.connection.is_some())
    }

    fn new_id(&mut self) -> MemberId {
        self.last_id += 1;
        MemberId(self.last_id)
    }

    fn bots(&self) -> usize {
        self.visitors.iter().map(|visitor| visitor.bots.len()).sum()
    }

    /// How many more can play the next match.
    fn free_seats(&self) -> usize {
        let playing = self.visitors.iter().filter(|it| it.stance != Stance::Watching).count();
        limits::PLAYERS.saturating_sub(playing + self.bots())
    }

    /// The member that has `token`, or else one who is cut off and was in the same browser.
    fn known_by(&mut self, token: Token) -> Option<&mut Visitor> {
        let has_reopened = |it: &Visitor| it.connection.is_none() && it.token.shares_browser(token);
        let same = self.visitors.iter().position(|visitor| visitor.token == token);
        let place = same.or_else(|| self.visitors.iter().position(has_reopened))?;
        Some(&mut self.visitors[place])
    }

    /// The member that has `token`, who is added if new. A newcomer plays if a seat is free.
    pub fn admit(
        &mut self,
        token: Token,
        player: Introduction,
        now: Time,
    ) -> Result<MemberId, Refusal> {
        if self.banned.contains(&token) {
            return Err(Refusal::Removed);
        }
        let player = cleaned(player);
        if let Some(known) = self.known_by(token) {
            known.token = token;
            known.player = player;
            return Ok(known.id);
        }
        // Places are kept for a full set of bots.
        if self.visitors.len() + limits::PLAYERS >= limits::MEMBERS {
            return Err(Refusal::Full);
        }
        let id = self.new_id();
        self.visitors.push(Visitor {
            id,
            token,
            player,
            stance: if self.free_seats() > 0 { Stance::Waiting } else { Stance::Watching },
            connection: None,
            heard_at: now,
            snapshot: 0,
            bots: Vec::new(),
        });
        Ok(id)
    }

    /// Makes the first visitor who is present the host. Returns whether that is a change.
    pub fn pass_on_host(&mut self) -> bool {
        let present = self.visitors.iter().position(|visitor| visitor.connection.is_some());
        let Some(place @ 1..) = present else { return false };
        self.visitors[0].bots.clear();
        self.visitors[..=place].rotate_right(1);
        true
    }

    pub fn ban(&mut self, id: MemberId) {
        let Some(token) = self.get(id).map(|visitor| visitor.token) else { return };
        if self.banned.len() == BANS {
            self.banned.remove(0);
        }
        self.banned.push(token);
    }

    /// A spectator stays one while no seat is free.
    pub fn set_stance(&mut self, id: MemberId, stance: Stance) {
        let has_free_seat = self.free_seats() > 0;
        if let Some(visitor) = self.get_mut(id)
            && (has_free_seat || visitor.stance != Stance::Watching)
        {
            visitor.stance = stance;
        }
    }

    /// Gives the host these bots in place of those it had, as far as seats are free.
    pub fn set_bots(&mut self, players: Vec<Introduction>) {
        self.visitors[0].bots.clear();
        for mut player in players.into_iter().take(self.free_seats()) {
            player.id = None;
            player.bot.get_or_insert_default();
            let bot = Bot { id: self.new_id(), player: cleaned(player) };
            self.visitors[0].bots.push(bot);
        }
    }

    /// Everyone who was ready must say so again.
    pub fn unready(&mut self) {
        for visitor in &mut self.visitors {
            if visitor.stance == Stance::Ready {
                visitor.stance = Stance::Waiting;
            }
        }
    }

    /// Everyone, as clients are told of them.
    pub fn list(&self) -> Vec<Member> {
        let mut members = Vec::new();
        for visitor in &self.visitors {
            let describe = |id, player: &Introduction, stance| Member {
                id,
                name: player.name.clone(),
                bot: player.bot.clone(),
                run_by: visitor.id,
                stance,
                present: visitor.connection.is_some(),
            };
            members.push(describe(visitor.id, &visitor.player, visitor.stance));
            for bot in &visitor.bots {
                members.push(describe(bot.id, &bot.player, Stance::Ready));
            }
        }
        members.sort_by_key(|member| member.id);
        members
    }

    pub fn tell(&mut self, id: MemberId, message: FromRoom) {
        if let Some(connection) = self.get(id).and_then(|visitor| visitor.connection) {
            self.outbox.push(Outgoing { to: vec![connection], message });
        }
    }

    pub fn tell_all(&mut self, message: FromRoom) {
        self.tell_all_but(None, message);
    }

    pub fn tell_all_but(&mut self, left_out: Option<MemberId>, message: FromRoom) {
        let told = self.visitors.iter().filter(|visitor| Some(visitor.id) != left_out);
        let to = told.filter_map(|visitor| visitor.connection).collect();
        self.outbox.push(Outgoing { to, message });
    }
}

fn cleaned(player: Introduction) -> Introduction {
    Introduction {
        name: plain_name(&player.name),
        bot: player.bot.as_deref().map(plain_name),
        ..player
    }
}
