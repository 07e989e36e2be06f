//! The person and the bots who play this machine's boards in an online round.

use linefall_bot::{Aim, Choice};
use linefall_engine::matches::MatchEvent;
use linefall_engine::replay::Timeline;
use linefall_engine::{Button, Log, Time};
use linefall_protocol::client::LiveRound;

use crate::draw::{Audience, give_feedback};
use crate::host::Stroke;
use crate::job::JobId;
use crate::outbox::Outbox;
use crate::play::Driver;
use crate::sound::Sound;
use crate::state::State;
use crate::view::StageEvent;

const BEAT: Time = Time::from_millis(1000);

struct Hand {
    seat: usize,
    driver: Driver,
}

/// It follows one snapshot forwards. Make a new one for the next.
pub struct Hands {
    pub snapshot: u32,
    hands: Vec<Hand>,
    /// The seats in the order in which the stage shows them: the person's first.
    pub order: Vec<usize>,
    /// The beats that are left before play.
    pub countdown: Option<u8>,
    is_running: bool,
}

impl Hands {
    pub fn new(round: &LiveRound, outbox: &mut Outbox) -> Self {
        let mut hands = Vec::new();
        for seat in round.own_seats() {
            let driver = Driver::of(&round.note().seats[seat].player, outbox);
            hands.push(Hand { seat, driver });
        }
        let order = (0..round.boards().len()).collect();
        let mut new =
            Self { snapshot: round.snapshot(), hands, order, countdown: None, is_running: false };
        if let Some(person) = new.person() {
            new.order[..=person].rotate_right(1);
        }
        new
    }

    /// The seat of the person at this machine, unless they only watch.
    pub fn person(&self) -> Option<usize> {
        self.hands.iter().find(|hand| hand.driver.is_person()).map(|hand| hand.seat)
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Runs the countdown and this machine's boards up to the present.
    pub fn run(&mut self, round: &mut LiveRound, state: &State, outbox: &mut Outbox) {
        self.count_down(round, state, outbox);
        let aim = Aim::in_contest(round.format().contest, round.boards()[0].game().goal());
        for Hand { seat, driver } in &mut self.hands {
            if let Some(time) = round.time(*seat, state.now) {
                round.play(*seat, |board, log| play_to(time, driver, aim, board, log, outbox));
            }
        }
    }

    fn count_down(&mut self, round: &mut LiveRound, state: &State, outbox: &mut Outbox) {
        let first = self.order[0];
        let left = round.countdown(first, state.now);
        let countdown = left.map(|left| left.micros().div_ceil(BEAT.micros()).min(9) as u8);
        let is_running = round.time(first, state.now).is_some();
        if countdown.is_some() && countdown != self.countdown {
            outbox.sound(Sound::Count);
        }
        if is_running && self.countdown.is_some() {
            outbox.sound(Sound::Go);
            outbox.animate(StageEvent::Go);
        }
        self.countdown = countdown;
        let has_started = is_running && !self.is_running;
        self.is_running = is_running;
        if has_started {
            self.take_up_held_keys(round, state);
        }
    }

    /// Keys went down and came up unheard while the board stood still.
    fn take_up_held_keys(&mut self, round: &mut LiveRound, state: &State) {
        let Some(seat) = self.person() else { return };
        round.release_keys(seat);
        for button in [Button::Left, Button::Right, Button::SoftDrop] {
            if state.controls.held.buttons(0).has(button) {
                self.steer(round, button, Stroke::Down);
            }
        }
    }

    pub fn steer(&mut self, round: &mut LiveRound, button: Button, stroke: Stroke) {
        for Hand { seat, driver } in &mut self.hands {
            if let Driver::Person(person) = driver
                && self.is_running
            {
                person.steer(button, stroke);
                round.play(*seat, |board, log| driver.drive(board, log));
            }
        }
    }

    /// The front end's time at which a beat or a board next has something to do.
    pub fn next_wake(&self, round: &LiveRound) -> Option<Time> {
        let clock = round.clock();
        if let Some(beats) = self.countdown {
            let start = clock.when(round.boards()[self.order[0]].end().at)?;
            return Some(start - Time::from_millis(BEAT.millis() * u64::from(beats - 1)));
        }
        let wakes = self.hands.iter().flat_map(|hand| {
            let game = round.boards()[hand.seat].game();
            [game.next_deadline(), hand.driver.due(game)]
        });
        clock.when(wakes.flatten().min()?)
    }

    pub fn answer(&mut self, id: JobId, moves: &[Choice]) {
        for hand in &mut self.hands {
            hand.driver.answer(id, moves);
        }
    }

    pub fn work_failed(&mut self) {
        for hand in &mut self.hands {
            hand.driver.work_failed();
        }
    }

    /// Shows and sounds all that has happened on the boards since the last call.
    pub fn report(&self, round: &mut LiveRound, state: &State, outbox: &mut Outbox) {
        let place_of = |seat| self.order.iter().position(|&other| other == seat).unwrap_or(0);
        let mut events_by_seat = vec![Vec::new(); self.order.len()];
        let mut attacks = Vec::new();
        for event in round.take_events() {
            match event {
                MatchEvent::Board { seat, event } => events_by_seat[seat].push(event),
                MatchEvent::Attack(attack) => attacks.push(attack),
            }
        }
        for (seat, events) in events_by_seat.iter().enumerate() {
            let audience = Audience { seat: place_of(seat), is_heard: seat == self.order[0] };
            give_feedback(events, round.boards()[seat].game(), audience, state, outbox);
        }
        for attack in attacks.into_iter().filter(|attack| attack.arriving() > 0) {
            let (from, to) = (place_of(attack.from), place_of(attack.to));
            outbox.animate(StageEvent::Attack { from, to, rows: attack.arriving() });
            if from == 0 {
                outbox.sound(Sound::Attack);
            } else if to == 0 {
                outbox.sound(Sound::Incoming);
            }
        }
    }
}

/// Runs `board` to `time`, stopping for each input that its driver has on the way.
fn play_to(
    time: Time,
    driver: &mut Driver,
    aim: Aim,
    board: &mut Timeline,
    log: &mut Log,
    outbox: &mut Outbox,
) {
    loop {
        if let Driver::Bot(bot) = driver {
            bot.ask(board.game(), aim, outbox);
        }
        let Some(due) = driver.due(board.game()).filter(|&due| due <= time) else { break };
        board.advance(due, log);
        driver.drive(board, log);
    }
    board.advance(time, log);
}
