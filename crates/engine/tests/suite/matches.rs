//! Boards that play together, and the replays of them.

use linefall_engine::matches::{Attack, Delivery, Format, Targeting, Verdict};
use linefall_engine::replay::{Note, Replay, ReplayError, Timeline, Track};
use linefall_engine::{Button, Goal, Input, Log, Match, Rng, Setup, Time};

use crate::support::{rules, setup};

/// A board on which each of the first `doubles` hard drops clears two lines.
fn loaded(doubles: usize) -> Timeline {
    let mut rows = vec!["####..####"; 2 * doubles];
    // This row stays, so that no clear is perfect.
    rows.push(".#########");
    Timeline::new(&rules("modern"), &setup(&rows, &"O".repeat(doubles))).unwrap()
}

fn versus(boards: usize, targeting: Targeting) -> Match {
    Match::new(Format { targeting, ..Format::versus(2) }, vec![loaded(6); boards])
}

fn drop_piece(round: &mut Match, seat: usize) {
    let at = round.boards()[seat].game().now() + Time::from_millis(100);
    round.apply(seat, at, Input::Press(Button::HardDrop));
    round.apply(seat, at, Input::Release(Button::HardDrop));
}

fn waiting(round: &Match, seat: usize) -> u32 {
    round.boards()[seat].game().garbage().unwrap().rows()
}

fn targets(round: &Match) -> Vec<usize> {
    round.attacks().iter().map(|attack| attack.to).collect()
}

fn stored(round: &Match) -> Replay {
    Replay::from_bytes(&round.replay(Note::default()).to_bytes()).unwrap()
}

const HOUR: Time = Time::from_millis(3_600_000);

#[test]
fn garbage_arrives_on_its_targets_own_clock() {
    let mut round = versus(2, Targeting::InTurn);
    round.advance(1, Time::from_millis(700));
    drop_piece(&mut round, 0);
    assert_eq!(round.attacks(), [Attack { from: 0, to: 1, rows: 1, cancelled: 0 }]);
    let arrived = round.boards()[1].recording().inputs[0];
    assert_eq!((arrived.millis, arrived.input), (700, Input::Garbage(1)));
}

#[test]
fn only_the_match_gives_garbage() {
    let mut round = versus(2, Targeting::InTurn);
    round.apply(1, Time::ZERO, Input::Garbage(4));
    assert_eq!(waiting(&round, 1), 0);
}

#[test]
fn attacks_go_to_each_opponent_in_turn_and_skip_those_who_are_out() {
    let mut round = versus(4, Targeting::InTurn);
    round.forfeit(2);
    for _ in 0..3 {
        drop_piece(&mut round, 1);
    }
    assert_eq!(targets(&round), [3, 0, 3]);
}

#[test]
fn payback_and_leader_choose_their_targets() {
    let mut round = versus(4, Targeting::Payback);
    drop_piece(&mut round, 3);
    assert_eq!((round.target_of(0), round.target_of(1)), (Some(3), Some(2)));

    let mut round = versus(4, Targeting::Leader);
    drop_piece(&mut round, 2);
    assert_eq!((round.target_of(0), round.target_of(3)), (Some(2), Some(2)));
}

#[test]
fn attacks_that_cross_leave_what_they_would_on_one_machine() {
    let mut near = versus(2, Targeting::InTurn);
    let mut far = versus(2, Targeting::InTurn).with_delivery(Delivery::Acknowledged);
    for seat in [0, 0, 0, 1] {
        drop_piece(&mut near, seat);
        drop_piece(&mut far, seat);
    }
    assert_eq!(waiting(&far, 1), 0);
    while far.acknowledge(1, Time::ZERO).is_some() {}
    assert_eq!(far.in_flight(0).count(), 0);
    assert!(waiting(&near, 1) > 0);
    assert_eq!(waiting(&far, 1), waiting(&near, 1));
}

#[test]
fn the_last_board_standing_wins_and_enough_rounds_win_the_match() {
    let mut round = versus(3, Targeting::InTurn).with_wins(vec![0, 1, 1]);
    round.advance(0, HOUR);
    assert_eq!((round.is_over(), round.verdict(), round.champion()), (false, None, None));
    round.forfeit(2);
    assert_eq!(round.verdict(), Some(Verdict::Won(1)));
    assert_eq!((round.wins(), round.champion()), (vec![0, 2, 1], Some(1)));
    round.forfeit(1);
    assert_eq!(Match::from_replay(&stored(&round)).unwrap().champion(), Some(1));
}

#[test]
fn boards_that_top_out_are_judged_by_their_own_clocks() {
    let mut round = versus(2, Targeting::InTurn);
    round.advance(0, HOUR);
    let mut sooner = round.clone();
    round.advance(1, HOUR);
    assert_eq!(round.verdict(), Some(Verdict::Draw));

    for _ in 0..40 {
        drop_piece(&mut sooner, 1);
    }
    assert_eq!(sooner.verdict(), Some(Verdict::Won(0)));
}

#[test]
fn a_race_sends_nothing_and_goes_to_the_soonest_finish() {
    let start = Setup { goal: Goal::Lines(2), ..loaded(1).recording().setup.clone() };
    let board = Timeline::new(&rules("modern"), &start).unwrap();
    let mut race = Match::new(Format::race(1), vec![board; 3]);
    race.advance(0, Time::from_millis(50));
    drop_piece(&mut race, 0);
    drop_piece(&mut race, 1);
    assert_eq!((race.verdict(), race.attacks().len()), (None, 0));
    race.forfeit(2);
    assert_eq!(race.verdict(), Some(Verdict::Won(1)));
    assert!(stored(&race).verify().is_ok());
}

#[test]
fn a_timed_race_goes_to_the_best_score() {
    let start = Setup { goal: Goal::Seconds(2), ..loaded(2).recording().setup.clone() };
    let board = Timeline::new(&rules("modern"), &start).unwrap();
    let mut race = Match::new(Format::race(1), vec![board; 2]);
    for seat in [0, 1, 1] {
        drop_piece(&mut race, seat);
    }
    race.advance(0, HOUR);
    race.advance(1, HOUR);
    assert_eq!(race.verdict(), Some(Verdict::Won(1)));
}

/// Boards that drop and acknowledge in a random order, stopped at a random point.
fn scramble(seed: u64) -> Match {
    let mut rng = Rng::new(seed, 0);
    let targeting = [Targeting::InTurn, Targeting::Payback, Targeting::Leader][rng.below(3)];
    let delivery = [Delivery::AtOnce, Delivery::Acknowledged][rng.below(2)];
    let boards = 2 + rng.below(7);
    let mut round = versus(boards, targeting).with_delivery(delivery);
    for _ in 0..rng.below(30 * boards) {
        let seat = rng.below(boards);
        match rng.below(60) {
            0 => round.forfeit(seat),
            1..20 => _ = round.acknowledge(seat, Time::ZERO),
            _ => drop_piece(&mut round, seat),
        }
    }
    round
}

#[test]
fn any_round_comes_back_from_its_replay() {
    let mut crossings = 0;
    for seed in 0..300 {
        let round = scramble(seed);
        let again = Match::from_replay(&stored(&round)).unwrap_or_else(|it| panic!("{seed}: {it}"));
        assert_eq!(again.replay(Note::default()), round.replay(Note::default()), "{seed}");
        crossings += round.attacks().iter().filter(|attack| attack.cancelled > 0).count();
    }
    assert!(crossings > 100);
}

#[test]
fn any_planted_change_to_the_attacks_is_found() {
    let faults: [fn(&mut Vec<Attack>); 4] = [
        |attacks| attacks[0].rows += 1,
        |attacks| attacks[0].cancelled ^= 1,
        |attacks| attacks.push(attacks[0]),
        |attacks| attacks[0] = Attack { from: attacks[0].to, to: attacks[0].from, ..attacks[0] },
    ];
    let rounds = (0..60).map(scramble).filter(|it| !it.is_over() && !it.attacks().is_empty());
    let replays: Vec<Replay> = rounds.map(|round| stored(&round)).collect();
    assert!(replays.len() > 20);
    for replay in replays {
        for plant in faults {
            let mut forged = replay.clone();
            plant(forged.round.attacks.as_mut().unwrap());
            assert!(matches!(forged.verify(), Err(ReplayError::Garbage { .. })));
        }
    }
}

#[test]
fn a_board_that_dodged_garbage_or_got_it_from_nowhere_is_found() {
    let mut round = versus(2, Targeting::InTurn);
    drop_piece(&mut round, 0);
    let mut extra = round.boards()[1].clone();
    extra.apply(Time::ZERO, Input::Garbage(1), &mut Log::new());

    let mut forged = stored(&round);
    for board in [&loaded(6), &extra] {
        forged.tracks[1] = Track::of(board);
        assert_eq!(forged.verify().err(), Some(ReplayError::Garbage { seat: 1 }));
    }
    // With no list of attacks, as in version 1, a packet may be missing but not made up.
    assert!(Replay::new(Note::default(), &[&round.boards()[0], &loaded(6)]).verify().is_ok());
    assert!(Replay::new(Note::default(), &[&round.boards()[0], &extra]).verify().is_err());
}

#[test]
fn a_forged_winner_or_a_seat_that_does_not_exist_is_refused() {
    let mut forged = stored(&versus(2, Targeting::InTurn));
    forged.round.verdict = Some(Verdict::Won(0));
    assert_eq!(forged.verify().err(), Some(ReplayError::Verdict));
    forged.round.verdict = Some(Verdict::Won(2));
    assert_eq!(Replay::from_bytes(&forged.to_bytes()), Err(ReplayError::Damaged));
}
