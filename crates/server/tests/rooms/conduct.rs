//! Clients that break the rules of a round.

use linefall_engine::Button;
use linefall_engine::matches::{Format, Verdict};
use linefall_protocol::room::{Batch, FromRoom, Stance, Step, ToRoom};
use linefall_protocol::{Refusal, Terms};

use crate::network::{Network, duo, seconds};

/// The first refusal of a client whose messages are changed so, in a room of three.
fn refusal_of(tamper: fn(&mut ToRoom) -> bool) -> Option<Refusal> {
    let mut network = Network::playing(1, 3, Terms::default());
    network.peers[2].tamper_up = tamper;
    network.run(seconds(10));
    assert_eq!([&network.peers[0].refusals, &network.peers[1].refusals], [&[], &[]]);
    network.peers[2].refusals.first().copied()
}

fn change_batch(message: &mut ToRoom, change: fn(&mut Batch)) -> bool {
    if let ToRoom::Batch(batch) = message {
        change(batch);
    }
    true
}

#[test]
fn an_honest_client_is_not_refused() {
    assert_eq!(refusal_of(|_| true), None);
}

#[test]
fn a_clock_that_runs_fast_or_slow_is_refused() {
    let fast = refusal_of(|message| change_batch(message, |batch| batch.until *= 2));
    assert_eq!(fast, Some(Refusal::ClockAhead));
    let slow = refusal_of(|message| change_batch(message, |batch| batch.until /= 2));
    assert_eq!(slow, Some(Refusal::ClockBehind));
}

#[test]
fn another_players_seat_and_one_that_does_not_exist_are_refused() {
    let taken = refusal_of(|message| change_batch(message, |batch| batch.seat = 0));
    let invented = refusal_of(|message| change_batch(message, |batch| batch.seat = 99));
    assert_eq!([taken, invented], [Some(Refusal::NotYourSeat); 2]);
}

#[test]
fn more_inputs_than_anyone_could_make_are_refused() {
    let flood = refusal_of(|message| {
        change_batch(message, |batch| {
            let tap = [Step::Press(Button::Clockwise), Step::Release(Button::Clockwise)];
            batch.steps = tap.map(|step| (batch.until, step)).repeat(128);
        })
    });
    assert_eq!(flood, Some(Refusal::Flood));
}

#[test]
fn a_spectator_cannot_play() {
    let mut network = Network::new(1, 3);
    network.say(2, ToRoom::Stance(Stance::Watching));
    network.start();
    let snapshot = network.round(2).snapshot();
    let batch = Batch { snapshot, number: 0, seat: 0, steps: Vec::new(), until: 0, checksum: 0 };
    network.say(2, ToRoom::Batch(batch));
    assert_eq!(network.peers[2].refusals, [Refusal::NotYourSeat]);
}

#[test]
fn garbage_that_is_put_off_arrives_anyway() {
    let mut network = Network::playing(1, 2, duo(Format::versus(1)));
    network.peers[0].pace_millis = Some(300);
    network.peers[1].tamper_down = |message| !matches!(message, FromRoom::Attack(_));
    network.run_until(|it| !it.peers[1].refusals.is_empty());
    assert_eq!(network.peers[1].refusals, [Refusal::GarbageOverdue]);
    network.run(seconds(1));
    assert!(network.round(1).boards()[1].game().garbage().unwrap().rows() > 0);
}

#[test]
fn a_client_whose_board_differs_is_put_right_without_a_cut() {
    let mut network = Network::playing(1, 2, Terms::default());
    network.peers[1].pace_millis = Some(400);
    network.peers[1].tamper_up = |message| change_batch(message, |batch| batch.steps.clear());
    network.run_until(|it| it.peers[1].repairs == 1);
    network.peers[1].tamper_up = |_| true;
    network.run(seconds(2));
    network.peers[1].pace_millis = None;
    network.run(seconds(1));
    let [seen, own] = [0, 1].map(|peer| network.round(peer).boards()[1].placed());
    assert!(seen == own && own.len() > 2);
    assert_eq!((network.peers[1].repairs, network.peers[1].refusals.len()), (1, 0));
}

#[test]
fn a_slow_line_does_not_win_a_round_in_which_both_top_out_together() {
    let mut network = Network::playing(1, 2, duo(Format::versus(1)));
    network.weather.jitter_millis = 900;
    network.run_until(|it| !it.peers[0].stored.is_empty());
    assert_eq!(network.peers[0].stored[0].round.verdict, Some(Verdict::Draw));
}
