//! A match, with the people and bots who drive its boards.

use linefall_bot::{Aim, Choice};
use linefall_engine::matches::MatchEvent;
use linefall_engine::replay::{Moment, Note, Replay, ReplayError, Timeline, Track};
use linefall_engine::{Button, Event, Game, Match, Setup, Time};

use super::driver::{Driver, Person};
use super::{Playback, line_up};
use crate::draw::{Audience, give_feedback};
use crate::host::Stroke;
use crate::job::JobId;
use crate::outbox::Outbox;
use crate::plan::{Opponent, Plan};
use crate::sound::Sound;
use crate::state::State;
use crate::view::StageEvent;

/// One round in play. All its boards run on one clock, which the caller keeps.
pub struct Session {
    pub note: Note,
    round: Match,
    /// One for each board.
    drivers: Vec<Driver>,
    ghost: Option<Playback>,
}

/// What happened on the boards that concerns the caller.
#[derive(Clone, Copy, Debug, Default)]
pub struct Happened {
    /// A piece locked on any board.
    pub lock: bool,
    /// A piece that a person steered locked.
    pub own_lock: bool,
    /// The first board used hold.
    pub hold: bool,
}

impl Session {
    pub fn new(plan: &Plan, state: &State, outbox: &mut Outbox) -> Result<Self, ReplayError> {
        let note = line_up::note(plan, state, outbox);
        let round = line_up::boards(plan, &note, state, outbox)?;
        let ghost = match &plan.opponent {
            Opponent::Ghost(ghost) => ghost.tracks.first(),
            _ => None,
        };
        Self::with_drivers(note, round, ghost, outbox)
    }

    /// Goes on from the end of `replay`.
    pub fn resume(replay: &Replay, outbox: &mut Outbox) -> Result<Self, ReplayError> {
        let round = Match::from_replay(replay)?;
        Self::with_drivers(replay.note.clone(), round, replay.ghost.as_ref(), outbox)
    }

    /// One person on `timeline`, in a game that is never stored.
    pub fn unrecorded(timeline: Timeline) -> Self {
        let round = Match::new(Default::default(), vec![timeline]);
        let drivers = vec![Driver::Person(Person::default())];
        Self { note: Note::default(), round, drivers, ghost: None }
    }

    fn with_drivers(
        note: Note,
        round: Match,
        ghost: Option<&Track>,
        outbox: &mut Outbox,
    ) -> Result<Self, ReplayError> {
        let mut drivers = Vec::new();
        for seat in &note.seats {
            drivers.push(Driver::of(&seat.player, outbox));
        }
        let mut session = Self { note, round, drivers, ghost: None };
        if let Some(track) = ghost {
            let mut playback = Playback::new(track.verify()?);
            playback.seek_time(session.now());
            session.ghost = Some(playback);
        }
        Ok(session)
    }

    pub fn round(&self) -> &Match {
        &self.round
    }

    /// The first board, which is the player's.
    pub fn timeline(&self) -> &Timeline {
        &self.round.boards()[0]
    }

    pub fn game(&self) -> &Game {
        self.timeline().game()
    }

    pub fn ghost(&self) -> Option<&Playback> {
        self.ghost.as_ref()
    }

    /// The round's clock. A board that has ended stays behind it.
    pub fn now(&self) -> Time {
        self.round.boards().iter().map(|board| board.end().at).max().unwrap_or_default()
    }

    /// What the bot and the coach play for.
    pub fn aim(&self) -> Aim {
        Aim::in_contest(self.round.format().contest, self.game().goal())
    }

    pub fn replay(&self) -> Replay {
        let mut replay = self.round.replay(self.note.clone());
        replay.ghost = self.ghost.as_ref().map(|ghost| Track::of(ghost.timeline()));
        replay
    }

    /// When anything next happens on a board.
    pub fn next_wake(&self) -> Option<Time> {
        let boards = self.round.boards().iter();
        let deadlines = boards.filter_map(|board| board.game().next_deadline());
        deadlines.map(Time::ceil_millis).chain(self.next_input_at()).min()
    }

    fn next_input_at(&self) -> Option<Time> {
        let seats = self.drivers.iter().zip(self.round.boards());
        seats.filter_map(|(driver, board)| driver.due(board.game())).min()
    }

    /// Runs every board to `to`, or to the end of the round.
    pub fn run(&mut self, to: Time, outbox: &mut Outbox) {
        // The boards move together from one wake to the next, so garbage crosses when it is sent.
        while !self.round.is_over() {
            self.ask_bots(outbox);
            let wake = self.next_wake().filter(|&wake| wake <= to);
            self.step(wake.unwrap_or(to));
            if wake.is_none() {
                break;
            }
        }
    }

    fn step(&mut self, time: Time) {
        for seat in 0..self.drivers.len() {
            let due = self.drivers[seat].due(self.round.boards()[seat].game());
            self.round.advance(seat, time);
            if due.is_some_and(|due| due <= time) {
                self.drive(seat);
            }
        }
    }

    /// Applies the inputs that the driver of `seat` has ready.
    fn drive(&mut self, seat: usize) {
        let driver = &mut self.drivers[seat];
        self.round.play(seat, |board, log| driver.drive(board, log));
    }

    fn ask_bots(&mut self, outbox: &mut Outbox) {
        let aim = self.aim();
        for (driver, board) in self.drivers.iter_mut().zip(self.round.boards()) {
            if let Driver::Bot(bot) = driver {
                bot.ask(board.game(), aim, outbox);
            }
        }
    }

    pub fn answer(&mut self, id: JobId, moves: &[Choice]) {
        for driver in &mut self.drivers {
            driver.answer(id, moves);
        }
    }

    pub fn work_failed(&mut self) {
        for driver in &mut self.drivers {
            driver.work_failed();
        }
    }

    pub fn steer(&mut self, seat: usize, button: Button, stroke: Stroke) {
        if let Some(Driver::Person(person)) = self.drivers.get_mut(seat) {
            person.steer(button, stroke);
            self.drive(seat);
        }
    }

    /// Lets go of every button that a person has down.
    pub fn release_all(&mut self) {
        for seat in 0..self.drivers.len() {
            let Driver::Person(person) = &mut self.drivers[seat] else { continue };
            person.forget();
            for button in self.round.boards()[seat].game().buttons_down().iter() {
                self.steer(seat, button, Stroke::Up);
            }
        }
    }

    /// Gives each person's board the keys that went down during the countdown.
    pub fn take_up_held_keys(&mut self, state: &State) {
        self.release_all();
        for seat in 0..self.drivers.len() {
            if !self.drivers[seat].is_person() {
                continue;
            }
            let held = state.controls.held.buttons(seat);
            let board = &self.round.boards()[seat];
            if board.end() == Moment::default() {
                // A game that starts with a direction down has it charged.
                let setup = Setup { held, ..board.recording().setup.clone() };
                if let Ok(board) = Timeline::new(board.game().rules(), &setup) {
                    self.round.replace(seat, board);
                }
                continue;
            }
            for button in [Button::Left, Button::Right, Button::SoftDrop] {
                if held.has(button) {
                    self.steer(seat, button, Stroke::Down);
                }
            }
        }
    }

    /// Puts the first board at another moment of its game.
    pub fn jump(&mut self, timeline: Timeline, outbox: &mut Outbox) {
        self.round.replace(0, timeline);
        self.release_all();
        outbox.animate(StageEvent::Jumped);
    }

    /// Shows and sounds all that has happened since the last call.
    pub fn report(&mut self, state: &State, outbox: &mut Outbox) -> Happened {
        let mut events_by_seat = vec![Vec::new(); self.drivers.len()];
        let mut attacks = Vec::new();
        for event in self.round.take_events() {
            match event {
                MatchEvent::Board { seat, event } => events_by_seat[seat].push(event),
                MatchEvent::Attack(attack) => attacks.push(attack),
            }
        }

        let mut happened = Happened::default();
        for (seat, events) in events_by_seat.iter().enumerate() {
            let is_person = self.drivers[seat].is_person();
            let audience = Audience { seat, is_heard: is_person || seat == 0 };
            give_feedback(events, self.round.boards()[seat].game(), audience, state, outbox);
            let has_locked = events.iter().any(|event| matches!(event, Event::Locked(_)));
            happened.lock |= has_locked;
            happened.own_lock |= has_locked && is_person;
            happened.hold |= seat == 0 && events.contains(&Event::Held);
        }
        for attack in attacks {
            outbox.animate(StageEvent::Attack {
                from: attack.from,
                to: attack.to,
                rows: attack.rows,
            });
            let is_own = self.drivers[attack.from].is_person();
            outbox.sound(if is_own { Sound::Attack } else { Sound::Incoming });
        }

        let now = self.now();
        if let Some(ghost) = &mut self.ghost {
            let events = ghost.play_to(now);
            let audience = Audience { seat: self.drivers.len(), is_heard: false };
            give_feedback(&events, ghost.game(), audience, state, outbox);
        }
        happened
    }
}
