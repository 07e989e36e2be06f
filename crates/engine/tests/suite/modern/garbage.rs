//! Rows from an opponent.

use linefall_engine::Button::{HardDrop, Left};
use linefall_engine::Input::Garbage;
use linefall_engine::{Event, Outcome, Time};

use super::{INTO_THE_WELL, WELL, modern};
use crate::support::{Player, assert_even};

fn waiting(game: &Player) -> u32 {
    game.garbage().unwrap().rows()
}

#[test]
fn garbage_waits_a_third_of_a_second_and_then_for_a_lock() {
    let mut game = modern(&[], "OO");
    assert_eq!(game.input(Garbage(3)).wait(333).tap(&[HardDrop]).field().garbage_rows(), 0);
    assert_eq!(game.wait(1).field().garbage_rows(), 0);
    assert_eq!(game.tap(&[HardDrop]).field().garbage_rows(), 3);
    assert_eq!(game.board().height(), 3 + 4);
}

#[test]
fn at_most_8_rows_enter_a_piece() {
    let mut game = modern(&[], "OO");
    game.input(Garbage(6)).input(Garbage(6)).wait(400).tap(&[HardDrop]);
    assert_eq!((game.field().garbage_rows(), waiting(&game)), (8, 4));
}

#[test]
fn a_clear_holds_garbage_back() {
    let mut game = modern(&["####..####"], "O");
    game.input(Garbage(3)).wait(400).tap(&[HardDrop]);
    assert_eq!((game.picture(), waiting(&game)), (vec!["....OO....".into()], 3));
}

#[test]
fn an_attack_cancels_row_for_row_even_while_they_wait_and_only_the_rest_is_sent() {
    for (incoming, left, sent) in [(3, 0, vec![Event::Sent(1)]), (6, 2, vec![])] {
        let mut game = modern(&[WELL; 5], "I");
        game.input(Garbage(incoming)).tap(&INTO_THE_WELL);
        assert_eq!((game.last_lock().attack, waiting(&game)), (4, left));
        game.log.events.retain(|event| matches!(event, Event::Sent(_)));
        assert_eq!(game.log.events, sent);
    }
}

#[test]
fn the_oldest_packet_is_cancelled_first() {
    let mut garbage = linefall_engine::Garbage::new(0, 10);
    garbage.receive(2, Time::ZERO);
    garbage.receive(2, Time::from_millis(900));
    garbage.cancel(2);
    assert_eq!((garbage.rows(), garbage.ready_rows(Time::from_millis(899))), (2, 0));
}

#[test]
fn a_packet_has_one_hole_and_each_packet_draws_its_own() {
    let mut garbage = linefall_engine::Garbage::new(0, 10);
    let hole = |_| {
        garbage.receive(2, Time::ZERO);
        let [first, second] = [(); 2].map(|()| garbage.enter(Time::ZERO).unwrap());
        assert_eq!(first, second);
        first
    };
    assert_even((0..5000).map(hole), 10);
}

#[test]
fn garbage_that_pushes_a_block_above_the_40th_row_loses() {
    for (rows, outcome) in [(2, None), (3, Some(Outcome::Lost))] {
        let mut game = modern(&["#........."; 38], "O");
        game.input(Garbage(rows)).wait(400).tap(&[Left, HardDrop]);
        assert_eq!(game.outcome(), outcome);
    }
}

#[test]
fn rulesets_with_frames_take_no_garbage() {
    assert!(!Player::new("nes", &[], "").accepts(Garbage(1)));
}
