//! One round, as the server plays it from its clients' steps.

use std::collections::VecDeque;

use linefall_engine::replay::{Note, Replay};
use linefall_engine::{Input, Match, Time};
use linefall_protocol::room::{Batch, FromRoom, Incoming, Progress, Step};
use linefall_protocol::{Clock, Reading, Refusal, limits};

/// The countdown before a round, and before it goes on after a wait.
const COUNTDOWN_MILLIS: i32 = 3000;
/// A round that lasts this long is stopped, with no winner.
const LONGEST: Time = Time::from_millis(60 * 60 * 1000);
/// The most pieces on a board. A variant can lock a thousand a second with no keys.
const PIECES: usize = 50_000;
/// A board may have this many inputs for each second of play, and five seconds' worth to spare.
const INPUTS_A_SECOND: usize = 200;
/// How often a board may differ from its client's copy in a round. Each time costs a snapshot.
const REPAIRS: u8 = 5;

/// Whether a client's copy of its board is the same as the server's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    Same,
    Differs,
}

/// An attack that its target has been told of.
struct Unacknowledged {
    number: u32,
    sent_at: Time,
}

/// What has passed between the server and its clients about one board.
#[derive(Default)]
struct Feed {
    next_batch: u32,
    repairs: u8,
    relayed_inputs: usize,
    relayed_until: Time,
    unacknowledged: VecDeque<Unacknowledged>,
}

pub struct Referee {
    round: Match,
    note: Note,
    clock: Clock,
    /// The most that the clock has shown before it was last set back.
    furthest: Time,
    feeds: Vec<Feed>,
    announced_attacks: usize,
    news: Vec<FromRoom>,
}

impl Referee {
    /// Starts the countdown of `round`, whose attacks must be acknowledged.
    pub fn new(round: Match, note: Note, now: Time) -> Self {
        Self {
            feeds: round.boards().iter().map(|_| Feed::default()).collect(),
            round,
            note,
            clock: Clock::set(Reading { millis: -COUNTDOWN_MILLIS, running: true }, now),
            furthest: Time::ZERO,
            announced_attacks: 0,
            news: Vec::new(),
        }
    }

    pub fn round(&self) -> &Match {
        &self.round
    }

    pub fn replay(&self) -> Replay {
        self.round.replay(self.note.clone())
    }

    pub fn reading(&self, now: Time) -> Reading {
        self.clock.read(now)
    }

    /// What the room's clients must be told.
    pub fn take_news(&mut self) -> Vec<FromRoom> {
        std::mem::take(&mut self.news)
    }

    pub fn forfeit(&mut self, seat: usize) {
        self.round.forfeit(seat);
    }

    fn time_of(&self, seat: usize) -> Time {
        self.round.boards()[seat].end().at
    }

    fn playing_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.feeds.len()).filter(|&seat| self.round.is_playing(seat))
    }

    /// Whether the round should end. The last board standing must first have outlasted the others
    /// on its own clock, so that a slow line wins nothing.
    pub fn is_finished(&self, now: Time) -> bool {
        let is_full = self.round.boards().iter().any(|board| board.placed().len() >= PIECES);
        if is_full || self.reading(now).time() >= LONGEST {
            return true;
        }
        if !self.round.is_over() {
            return false;
        }
        let topped_out = self.round.boards().iter().filter(|board| board.game().is_over());
        let last_end = topped_out.map(|board| board.end().at).max().unwrap_or_default();
        self.playing_seats().all(|seat| self.time_of(seat) >= last_end)
    }

    /// Stops the clock, or starts it again with a countdown to where the boards stand.
    pub fn set_running(&mut self, running: bool, now: Time) {
        let reading = self.reading(now);
        if reading.running == running {
            return;
        }
        self.furthest = self.furthest.max(reading.time());
        let mut millis = reading.millis;
        if running {
            let earliest = self.playing_seats().map(|seat| self.time_of(seat)).min();
            millis = earliest.unwrap_or(self.furthest).millis() as i32 - COUNTDOWN_MILLIS;
        }
        self.clock = Clock::set(Reading { millis, running }, now);
        self.news.push(FromRoom::Clock(self.reading(now)));
    }

    /// Plays a batch from the client of its board.
    pub fn play(&mut self, batch: &Batch, now: Time) -> Result<Agreement, Refusal> {
        let seat = batch.seat;
        if batch.number < self.feeds[seat].next_batch {
            return Ok(Agreement::Same);
        }
        self.check(batch, now)?;
        self.feeds[seat].next_batch += 1;
        let mut agrees = true;
        for &(millis, step) in &batch.steps {
            let at = Time::from_millis(millis.into());
            match step {
                Step::Press(button) => self.round.apply(seat, at, Input::Press(button)),
                Step::Release(button) => self.round.apply(seat, at, Input::Release(button)),
                Step::Receive { attack, rows } => {
                    agrees &= self.deliver(seat, at) == Some((attack, rows));
                }
            }
        }
        self.round.advance(seat, Time::from_millis(batch.until.into()));
        self.relay(seat, now);

        agrees &= self.round.boards()[seat].last_checksum() == batch.checksum;
        // With every opponent out, attacks no longer cross, and the record is about to follow.
        if agrees || self.round.is_over() {
            return Ok(Agreement::Same);
        }
        self.feeds[seat].repairs = self.feeds[seat].repairs.saturating_add(1);
        if self.feeds[seat].repairs > REPAIRS {
            return Err(Refusal::Malformed);
        }
        Ok(Agreement::Differs)
    }

    /// Refuses a batch that is out of turn, too large, or from the future.
    fn check(&self, batch: &Batch, now: Time) -> Result<(), Refusal> {
        let in_order =
            batch.steps.iter().map(|&(millis, _)| millis).chain([batch.until]).is_sorted();
        if !in_order || batch.number != self.feeds[batch.seat].next_batch {
            return Err(Refusal::Malformed);
        }
        let time = self.reading(now).time().max(self.furthest);
        if Time::from_millis(batch.until.into()) > time + limits::AHEAD {
            return Err(Refusal::ClockAhead);
        }
        let inputs = self.round.boards()[batch.seat].end().inputs + batch.steps.len();
        let allowed = INPUTS_A_SECOND * (5 + time.millis() as usize / 1000);
        if batch.steps.len() > limits::STEPS || inputs > allowed {
            return Err(Refusal::Flood);
        }
        Ok(())
    }

    /// Delivers the oldest attack in flight to `seat`, and gives its number and its rows.
    fn deliver(&mut self, seat: usize, at: Time) -> Option<(u32, u8)> {
        let number = self.feeds[seat].unacknowledged.pop_front()?.number;
        let attack = self.round.acknowledge(seat, at)?;
        Some((number, attack.arriving()))
    }

    /// Refuses a board that is behind the clock, or that puts off its garbage.
    pub fn check_pace(&self, seat: usize, now: Time) -> Result<(), Refusal> {
        if !self.round.is_playing(seat) {
            return Ok(());
        }
        let reading = self.reading(now);
        if reading.running && reading.time() > self.time_of(seat) + limits::BEHIND {
            return Err(Refusal::ClockBehind);
        }
        match self.feeds[seat].unacknowledged.front() {
            Some(oldest) if now > oldest.sent_at + limits::BEHIND => Err(Refusal::GarbageOverdue),
            _ => Ok(()),
        }
    }

    /// Makes a board ready for a new snapshot: no key is down, and no attack is in flight to it.
    pub fn settle(&mut self, seat: usize, now: Time) {
        let at = self.time_of(seat);
        for button in self.round.boards()[seat].game().buttons_down().iter() {
            self.round.apply(seat, at, Input::Release(button));
        }
        while self.deliver(seat, at).is_some() {}
        self.feeds[seat].next_batch = 0;
        self.relay(seat, now);
    }

    /// Plays a board that nobody steers up to the running clock.
    pub fn drive(&mut self, seat: usize, now: Time) {
        let reading = self.reading(now);
        if reading.running {
            self.settle(seat, now);
            self.round.advance(seat, reading.time());
            self.relay(seat, now);
        }
    }

    /// Makes news of what the board in `seat` has done since the last call.
    fn relay(&mut self, seat: usize, now: Time) {
        // Clients work out a board's events from its inputs.
        self.round.take_events();
        let board = &self.round.boards()[seat];
        let feed = &mut self.feeds[seat];
        let end = board.end();
        if end.inputs > feed.relayed_inputs || end.at > feed.relayed_until {
            let inputs = &board.recording().inputs[feed.relayed_inputs..];
            self.news.push(FromRoom::Progress(Progress {
                seat,
                from: feed.relayed_inputs,
                inputs: inputs.iter().map(|stamped| (stamped.millis, stamped.input)).collect(),
                until: end.at.millis() as u32,
                checksum: board.last_checksum(),
            }));
            feed.relayed_inputs = end.inputs;
            feed.relayed_until = end.at;
        }
        self.announce_attacks(now);
    }

    fn announce_attacks(&mut self, now: Time) {
        let attacks = self.round.attacks();
        for (index, attack) in attacks.iter().enumerate().skip(self.announced_attacks) {
            if attack.arriving() == 0 {
                continue;
            }
            let number = index as u32;
            self.feeds[attack.to].unacknowledged.push_back(Unacknowledged { number, sent_at: now });
            self.news.push(FromRoom::Attack(Incoming {
                number,
                from: attack.from,
                to: attack.to,
                rows: attack.arriving(),
                seen: self.round.boards()[attack.to].sent().count(),
            }));
        }
        self.announced_attacks = attacks.len();
    }
}
