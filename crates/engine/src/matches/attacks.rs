//! Garbage on its way from one board to another.

use serde::{Deserialize, Serialize};

use super::{Contest, Match, MatchEvent, Playable, Targeting};
use crate::{Input, Time};

/// One packet of garbage that left a board for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    /// The seat that sent it.
    pub from: usize,
    /// The seat that it is for.
    pub to: usize,
    /// The rows that left.
    pub rows: u8,
    /// How many of them a crossing attack cancelled on the way.
    pub cancelled: u8,
}

impl Attack {
    /// The rows that reach the target.
    pub fn arriving(self) -> u8 {
        self.rows.saturating_sub(self.cancelled)
    }
}

/// How garbage reaches its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delivery {
    /// In the instant that it is sent. This is for boards on one machine.
    #[default]
    AtOnce,
    /// When the target [acknowledges](Match::acknowledge) it. Until then it is *in flight*, and
    /// the target's own attacks cancel it, as they would if it had already arrived.
    Acknowledged,
}

impl<B: Playable> Match<B> {
    /// Every attack of this round, in the order in which the match saw them.
    pub fn attacks(&self) -> &[Attack] {
        &self.attacks
    }

    /// The attacks that `seat` has yet to acknowledge, oldest first.
    pub fn in_flight(&self, seat: usize) -> impl Iterator<Item = Attack> {
        let attacks = self.in_flight.iter().map(|&index| self.attacks[index]);
        attacks.filter(move |attack| attack.to == seat)
    }

    /// Runs the clock of `seat` up to `at`, then delivers what is left of the oldest attack in
    /// flight to it. Returns that attack, if there was one.
    ///
    /// ```
    /// use linefall_engine::matches::{Delivery, Format};
    /// use linefall_engine::replay::Timeline;
    /// use linefall_engine::{Button, Input, Match, Rules, Setup, Time};
    ///
    /// let board = vec!["###....###".into()];
    /// let setup = Setup { board, queue: "I".into(), ..Setup::default() };
    /// let timeline = Timeline::new(&Rules::builtin("modern")?, &setup)?;
    /// let mut versus = Match::new(Format::versus(1), vec![timeline.clone(), timeline])
    ///     .with_delivery(Delivery::Acknowledged);
    ///
    /// // Both make the same attack before either has heard of the other's, so nothing arrives.
    /// versus.apply(0, Time::from_millis(300), Input::Press(Button::HardDrop));
    /// versus.apply(1, Time::from_millis(320), Input::Press(Button::HardDrop));
    /// let crossed = versus.acknowledge(1, Time::from_millis(450));
    /// assert_eq!(crossed.map(|attack| attack.arriving()), Some(0));
    /// assert_eq!(versus.in_flight(0).count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn acknowledge(&mut self, seat: usize, at: Time) -> Option<Attack> {
        self.advance(seat, at);
        let place = self.in_flight.iter().position(|&index| self.attacks[index].to == seat)?;
        let attack = self.attacks[self.in_flight.remove(place)];
        self.deliver(attack);
        Some(attack)
    }

    /// Sends `rows` from the board in seat `from`, if it has anyone to attack.
    pub(super) fn send(&mut self, from: usize, rows: u8) {
        let Some(to) = self.target_of(from) else { return };
        let cancelled = self.cancel_in_flight(from, rows);
        let attack = Attack { from, to, rows, cancelled };
        let index = self.attacks.len();
        self.attacks.push(attack);
        self.events.push(MatchEvent::Attack(attack));
        match self.delivery {
            Delivery::AtOnce => self.deliver(attack),
            Delivery::Acknowledged if attack.arriving() > 0 => self.in_flight.push(index),
            Delivery::Acknowledged => {}
        }
    }

    fn deliver(&mut self, attack: Attack) {
        let garbage = Input::Garbage(attack.arriving());
        self.play(attack.to, |board, log| board.apply(board.game().now(), garbage, log));
    }

    /// Cancels up to `rows` that are in flight to `seat`, oldest first, and returns how many.
    fn cancel_in_flight(&mut self, seat: usize, rows: u8) -> u8 {
        let mut cancelled = 0;
        for &index in &self.in_flight {
            let incoming = &mut self.attacks[index];
            if incoming.to == seat {
                let crossing = incoming.arriving().min(rows - cancelled);
                incoming.cancelled += crossing;
                cancelled += crossing;
            }
        }
        cancelled
    }

    /// The seat that the next attack of `seat` would go to.
    pub fn target_of(&self, seat: usize) -> Option<usize> {
        if self.format.contest != Contest::Versus {
            return None;
        }
        let last_sent = self.attacks.iter().rfind(|attack| attack.from == seat);
        let last_target = last_sent.map_or(seat, |attack| attack.to);
        let seats = self.boards.len();
        let mut in_turn = (1..=seats)
            .map(|step| (last_target + step) % seats)
            .filter(|&other| other != seat && self.is_playing(other));
        match self.format.targeting {
            Targeting::InTurn => in_turn.next(),
            Targeting::Payback => {
                let mut attacks = self.attacks.iter();
                let last = attacks.rfind(|it| it.to == seat && self.is_playing(it.from));
                last.map(|attack| attack.from).or(in_turn.next())
            }
            // Of equals, `max_by_key` takes the last, so the order is reversed.
            Targeting::Leader => {
                in_turn.rev().max_by_key(|&other| self.boards[other].game().stats().attack)
            }
        }
    }
}
