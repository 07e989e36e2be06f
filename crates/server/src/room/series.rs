//! A room's match: its players, its rounds, and the waits for those who are cut off.

use linefall_engine::matches::Delivery;
use linefall_engine::replay::{Note, Player, Seat, Timeline};
use linefall_engine::{Handling, Match, Rng, Rules, Setup, Time};
use linefall_protocol::room::{
    Batch, Contestant, FromRoom, Introduction, MemberId, ONLINE_OPTION, Snapshot, Stance, Standing,
};
use linefall_protocol::{Refusal, ReplayBytes, Terms};

use super::members::Members;
use super::referee::{Agreement, Referee};

/// How long a round's result is shown before the next countdown.
const INTERLUDE: Time = Time::from_millis(2500);
/// How often a duel waits for each of its players.
const WAITS: u8 = 2;

/// One seat of the match.
struct Entrant {
    member: MemberId,
    run_by: MemberId,
    seat: Seat,
    handling: Handling,
    wins: u8,
    waits_left: u8,
    awaited: bool,
    gone: bool,
}

enum Stage {
    /// The next round starts at this time.
    Before(Time),
    Round(Box<Referee>),
    Over,
}

/// A round's replay, and the members whose clients played in it.
pub struct Record {
    pub replay: ReplayBytes,
    pub players: Vec<MemberId>,
}

pub struct Series {
    terms: Terms,
    rules: Rules,
    entrants: Vec<Entrant>,
    stage: Stage,
    champion: Option<usize>,
    /// Whose clients started the present round.
    starters: Vec<MemberId>,
}

impl Series {
    /// A match of those who are ready, if there are two and nobody present is still waiting.
    pub fn of_ready(members: &Members, terms: &Terms, rules: &Rules, now: Time) -> Option<Self> {
        let present = || members.visitors.iter().filter(|visitor| visitor.connection.is_some());
        let has = |stance| present().any(|visitor| visitor.stance == stance);
        if has(Stance::Waiting) || !has(Stance::Ready) {
            return None;
        }
        let mut series = Self {
            terms: terms.clone(),
            rules: rules.clone(),
            entrants: Vec::new(),
            stage: Stage::Before(now),
            champion: None,
            starters: Vec::new(),
        };
        for visitor in present() {
            if visitor.stance == Stance::Ready {
                series.enter(visitor.id, visitor.id, &visitor.player);
            }
            for bot in &visitor.bots {
                series.enter(bot.id, visitor.id, &bot.player);
            }
        }
        (series.entrants.len() >= 2).then_some(series)
    }

    fn enter(&mut self, member: MemberId, run_by: MemberId, who: &Introduction) {
        // Two windows of one browser have the same id, but a replay gives each person one board.
        let is_taken = |id| self.entrants.iter().any(|it| it.seat.player == Player::Person(id));
        let player = match (&who.bot, who.id) {
            (Some(bot), _) => Player::Bot(bot.clone()),
            (None, Some(id)) if !is_taken(id) => Player::Person(id),
            (None, _) => Player::Guest,
        };
        self.entrants.push(Entrant {
            member,
            run_by,
            seat: Seat { name: who.name.clone(), player },
            handling: who.handling,
            wins: 0,
            waits_left: WAITS,
            awaited: false,
            gone: false,
        });
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    pub fn is_in_round(&self) -> bool {
        matches!(self.stage, Stage::Round(_))
    }

    pub fn standing(&self) -> Standing {
        let describe = |entrant: &Entrant| Contestant {
            member: entrant.member,
            name: entrant.seat.name.clone(),
            wins: entrant.wins,
            gone: entrant.gone,
            awaited: entrant.awaited && !self.is_over(),
        };
        let seats = self.entrants.iter().map(describe).collect();
        Standing { seats, is_over: self.is_over(), champion: self.champion }
    }

    /// The seats that the client of `member` plays.
    fn seats_of(&self, member: MemberId) -> Vec<usize> {
        let plays = |entrant: &Entrant| entrant.run_by == member && !entrant.gone;
        (0..self.entrants.len()).filter(|&seat| plays(&self.entrants[seat])).collect()
    }

    /// Whether the client of `member` has a board in this match, and the match goes on.
    pub fn needs(&self, member: MemberId) -> bool {
        !self.is_over() && !self.seats_of(member).is_empty()
    }

    /// `member` has been cut off. A duel waits for it, if it has not done so too often.
    pub fn lose_touch(&mut self, member: MemberId, now: Time) {
        let is_duel = self.entrants.len() == 2;
        for seat in self.seats_of(member) {
            let entrant = &mut self.entrants[seat];
            if is_duel && entrant.waits_left > 0 {
                entrant.waits_left -= 1;
                entrant.awaited = true;
            }
        }
        self.run_or_wait(now);
    }

    /// `member` has connected. Its boards catch up, unless the round waited for them.
    pub fn welcome(&mut self, member: MemberId, now: Time) {
        for seat in self.seats_of(member) {
            if let Stage::Round(referee) = &mut self.stage {
                referee.drive(seat, now);
            }
            self.entrants[seat].awaited = false;
        }
        self.run_or_wait(now);
    }

    /// `member`, and any bots that it plays, forfeit the match.
    pub fn give_up(&mut self, member: MemberId, now: Time) {
        if self.is_over() {
            return;
        }
        for (seat, entrant) in self.entrants.iter_mut().enumerate() {
            if entrant.member == member || entrant.run_by == member {
                entrant.gone = true;
                entrant.awaited = false;
                if let Stage::Round(referee) = &mut self.stage {
                    referee.forfeit(seat);
                }
            }
        }
        self.run_or_wait(now);
    }

    fn run_or_wait(&mut self, now: Time) {
        let Stage::Round(referee) = &mut self.stage else { return };
        let mut entrants = self.entrants.iter().enumerate();
        let waits = entrants.any(|(seat, it)| it.awaited && referee.round().is_playing(seat));
        referee.set_running(!waits, now);
    }

    /// Plays a batch from the client of `member`, and puts that client right if it differs.
    pub fn play(
        &mut self,
        member: MemberId,
        batch: &Batch,
        members: &mut Members,
        now: Time,
    ) -> Result<(), Refusal> {
        let Stage::Round(referee) = &mut self.stage else { return Ok(()) };
        let entrant = self.entrants.get(batch.seat).filter(|entrant| entrant.run_by == member);
        if entrant.ok_or(Refusal::NotYourSeat)?.gone {
            return Ok(());
        }
        if referee.play(batch, now)? == Agreement::Differs {
            self.send_snapshots(&[member], members, now);
        }
        Ok(())
    }

    /// Plays the boards that nobody steers, and gives the members that have not kept up.
    pub fn keep_pace(&mut self, members: &Members, now: Time) -> Vec<(MemberId, Refusal)> {
        let Stage::Round(referee) = &mut self.stage else { return Vec::new() };
        let mut laggards = Vec::new();
        for (seat, entrant) in self.entrants.iter().enumerate() {
            if entrant.gone || !members.is_present(entrant.run_by) {
                referee.drive(seat, now);
            } else if let Err(refusal) = referee.check_pace(seat, now) {
                laggards.push((entrant.run_by, refusal));
            }
        }
        laggards
    }

    /// Passes on what the referee has to say. A client is not told of its own boards' progress.
    pub fn send_news(&mut self, members: &mut Members) {
        let Stage::Round(referee) = &mut self.stage else { return };
        for message in referee.take_news() {
            let mut author = None;
            if let FromRoom::Progress(progress) = &message {
                let entrant = &self.entrants[progress.seat];
                author = (!entrant.gone).then_some(entrant.run_by);
            }
            members.tell_all_but(author, message);
        }
    }

    /// Gives each of `to` the round as it stands. Their batches that are on the way are void.
    pub fn send_snapshots(&mut self, to: &[MemberId], members: &mut Members, now: Time) {
        let own_seats: Vec<Vec<usize>> = to.iter().map(|&id| self.seats_of(id)).collect();
        let Stage::Round(referee) = &mut self.stage else { return };
        for &seat in own_seats.iter().flatten() {
            referee.settle(seat, now);
        }
        let replay = ReplayBytes::of(&referee.replay());
        let clock = referee.reading(now);
        self.send_news(members);
        for (&id, own) in to.iter().zip(own_seats) {
            let Some(visitor) = members.get_mut(id) else { continue };
            visitor.snapshot += 1;
            let snapshot =
                Snapshot { number: visitor.snapshot, replay: replay.clone(), own, clock };
            members.tell(id, FromRoom::Snapshot(snapshot));
        }
    }

    /// Whether the next round should start.
    pub fn is_round_due(&self, now: Time) -> bool {
        matches!(self.stage, Stage::Before(start) if now >= start)
    }

    /// Starts the next round, or ends the match if too few are left.
    pub fn start_round(&mut self, rng: &mut Rng, played_at: u64, members: &mut Members, now: Time) {
        if self.end_if_decided() {
            return;
        }
        let seed = random(rng);
        let board = |entrant: &Entrant| {
            let setup = Setup { handling: entrant.handling, ..self.terms.setup(&self.rules, seed) };
            Timeline::new(&self.rules, &setup).expect("the terms were checked")
        };
        let mut round = Match::new(self.terms.format, self.entrants.iter().map(board).collect())
            .with_wins(self.entrants.iter().map(|entrant| entrant.wins).collect())
            .with_delivery(Delivery::Acknowledged);
        self.starters.clear();
        for (seat, entrant) in self.entrants.iter().enumerate() {
            if entrant.gone {
                round.forfeit(seat);
            } else {
                self.starters.push(entrant.run_by);
            }
        }
        let note = Note {
            played_at,
            id: random(rng),
            mode: self.terms.mode.clone(),
            options: [(ONLINE_OPTION.into(), "yes".into())].into(),
            assisted: false,
            seats: self.entrants.iter().map(|entrant| entrant.seat.clone()).collect(),
        };
        self.stage = Stage::Round(Box::new(Referee::new(round, note, now)));
        self.run_or_wait(now);
        let everyone: Vec<MemberId> = members.visitors.iter().map(|visitor| visitor.id).collect();
        self.send_snapshots(&everyone, members, now);
    }

    /// Whether the present round should end.
    pub fn is_round_finished(&self, now: Time) -> bool {
        matches!(&self.stage, Stage::Round(referee) if referee.is_finished(now))
    }

    /// Ends the present round as it stands. One that was stopped before its end ends the match.
    pub fn end_round(&mut self, now: Time) -> Option<Record> {
        let Stage::Round(referee) = &self.stage else { return None };
        let replay = referee.replay();
        for (entrant, wins) in self.entrants.iter_mut().zip(replay.round.wins()) {
            entrant.wins = wins;
        }
        self.stage = match replay.round.verdict {
            Some(_) => Stage::Before(now + INTERLUDE),
            None => Stage::Over,
        };
        self.end_if_decided();
        Some(Record { replay: ReplayBytes::of(&replay), players: self.starters.clone() })
    }

    /// Ends the match if someone has won enough rounds, or has nobody left to play.
    fn end_if_decided(&mut self) -> bool {
        let wins: Vec<u8> = self.entrants.iter().map(|entrant| entrant.wins).collect();
        let left: Vec<usize> = (0..wins.len()).filter(|&seat| !self.entrants[seat].gone).collect();
        self.champion = self.terms.format.champion(&wins);
        if self.champion.is_some() || left.len() < 2 {
            self.champion = self.champion.or(left.first().copied());
            self.stage = Stage::Over;
        }
        self.is_over()
    }
}

fn random(rng: &mut Rng) -> u64 {
    (0..4).fold(0, |bits, _| bits << 16 | rng.below(1 << 16) as u64)
}
