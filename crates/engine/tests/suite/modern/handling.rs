//! Held keys, and the settings that change them.

use linefall_engine::Button::{Clockwise, HardDrop, Hold, Left, Right, SoftDrop};
use linefall_engine::{Handling, Setup, SoftDrop as Speed, Time};

use super::{handled, instant, modern};
use crate::support::{Player, rules, setup};

fn sliding() -> Handling {
    Handling { arr_ms: 0, ..Handling::default() }
}

#[test]
fn a_press_shifts_at_once_then_at_das_then_every_arr() {
    let mut game = modern(&[], "O");
    assert_eq!(game.press(Left).column(), 3);
    assert_eq!(game.press(Left).shifts_in(300), [167, 200, 233]);
}

#[test]
fn the_repeat_keeps_its_beat_against_a_wall_and_across_pieces() {
    let mut game = modern(&[], "OO");
    game.press(Left).wait(167 + 33 * 100).tap(&[HardDrop]);
    assert_eq!(game.shifts_in(70), [33, 66]);
    let mut game = modern(&[], "OO");
    assert_eq!(game.press(Left).wait(167 + 33 * 100 + 30).tap(&[HardDrop]).shifts_in(40), [3, 36]);
}

#[test]
fn a_direction_held_against_a_wall_makes_no_work() {
    let mut game = modern(&[], "O");
    assert_eq!(game.press(Left).wait(300).next_deadline(), Some(Time::from_millis(1000)));
}

#[test]
fn with_arr_0_a_charged_piece_slides_to_the_wall_for_one_reset() {
    let mut game = handled(Handling { soft_drop: Speed::Instant, ..sliding() }, &[], "O");
    game.tap(&[SoftDrop]).press(Left).wait(167);
    assert_eq!((game.column(), game.counter("Resets")), (0, 2));
}

#[test]
fn settling_slides_over_a_gap_before_it_drops_and_repeats_until_nothing_moves() {
    let handling = Handling { soft_drop: Speed::Instant, ..sliding() };
    let board = [&["#........."; 21][..], &[".........."; 2]].concat();
    let held = [Left, SoftDrop].into_iter().collect();
    let game = Player::with(&rules("modern"), &Setup { handling, held, ..setup(&board, "O") });
    assert_eq!((game.column(), game.row()), (0, 0));
}

#[test]
fn the_later_direction_wins_and_the_other_resumes_one_arr_after_it_is_released() {
    let mut game = modern(&[], "O");
    assert_eq!(game.press(Left).wait(100).press(Right).shifts_in(180), [167]);
    assert_eq!(game.release(Right).shifts_in(40), [33]);
}

#[test]
fn the_other_direction_does_not_resume_before_its_own_das() {
    let mut game = modern(&[], "O");
    assert_eq!(game.press(Left).wait(10).tap(&[Right]).shifts_in(160), [157]);
}

#[test]
fn fresh_das_makes_the_other_direction_wait_a_whole_das() {
    let mut game = handled(Handling { fresh_das: true, ..Handling::default() }, &[], "O");
    assert_eq!(game.press(Left).wait(170).tap(&[Right]).shifts_in(170), [167]);
}

#[test]
fn a_direction_held_through_the_countdown_is_charged() {
    let held = [Right].into_iter().collect();
    let setup = Setup { handling: sliding(), held, ..setup(&[], "O") };
    assert_eq!(Player::with(&rules("modern"), &setup).column(), 8);
}

#[test]
fn das_cut_delays_a_blocked_direction_after_a_spawn_or_a_turn() {
    let cut = Handling { das_cut_ms: 50, ..sliding() };
    assert_eq!(handled(cut, &[], "OO").press(Left).wait(200).tap(&[HardDrop]).shifts_in(60), [50]);
    assert_eq!(handled(cut, &[], "I").press(Left).wait(200).tap(&[Clockwise]).shifts_in(60), [50]);
}

#[test]
fn soft_drop_moves_a_row_on_the_press_and_then_at_its_factor() {
    let mut game =
        handled(Handling { soft_drop: Speed::Factor(10), ..Handling::default() }, &[], "O");
    assert_eq!(game.wait(300).press(SoftDrop).row(), 18);
    assert_eq!([game.wait_for_fall(), game.wait_for_fall()], [100, 100]);
    assert_eq!(game.wait(99).release(SoftDrop).wait_for_fall(), 1000);
}

#[test]
fn soft_drop_carries_to_the_next_piece_unless_it_must_be_fresh() {
    for (fresh_soft_drop, row) in [(false, 2), (true, 19)] {
        let handling =
            Handling { fresh_soft_drop, soft_drop: Speed::Instant, ..Handling::default() };
        assert_eq!(handled(handling, &[], "OO").press(SoftDrop).tap(&[HardDrop]).row(), row);
    }
}

#[test]
fn hard_drop_is_ignored_for_100_ms_after_a_piece_locks_by_itself() {
    let mut game = instant("modern", &[], "OO");
    game.tap(&[SoftDrop]).wait_for_lock();
    assert_eq!(game.wait(99).tap(&[HardDrop]).stats().pieces, 1);
    assert_eq!(game.wait(1).tap(&[HardDrop]).stats().pieces, 2);
}

#[test]
fn at_one_instant_the_repeat_comes_before_the_lock_and_the_lock_before_an_input() {
    let handling = Handling { das_ms: 500, soft_drop: Speed::Instant, ..Handling::default() };
    let mut game = handled(handling, &[], "OO");
    assert_eq!(game.tap(&[SoftDrop]).press(Left).wait(500).stats().pieces, 0);
    let mut game = handled(handling, &[], "OO");
    assert_eq!(game.tap(&[SoftDrop]).wait(500).tap(&[Left]).picture()[0], "....OO....");
}

#[test]
fn initial_hold_and_then_initial_turn_act_on_a_new_piece_only_when_chosen() {
    for (chosen, expected) in [(false, ('T', 0)), (true, ('O', 0))] {
        let handling = Handling { initial_hold: chosen, ..Handling::default() };
        let mut game = handled(handling, &[], "OIT");
        game.press(Hold).tap(&[HardDrop]);
        assert_eq!((game.letter(), game.falling().rotation()), expected);
    }
    let both = Handling { initial_hold: true, initial_turn: true, ..Handling::default() };
    let mut game = handled(both, &[], "LIT");
    game.press(Hold).press(Clockwise).tap(&[HardDrop]);
    assert_eq!((game.letter(), game.falling().rotation()), ('L', 1));
}

#[test]
fn a_wall_button_slides_as_far_as_the_piece_goes_for_one_reset() {
    use linefall_engine::Button::{LeftWall, RightWall, SoftDrop};

    let mut game = super::instant("modern", &["#........."], "O");
    game.tap(&[SoftDrop, LeftWall]);
    assert_eq!((game.column(), game.counter("Resets")), (1, 1));
    game.tap(&[RightWall]);
    assert_eq!((game.column(), game.counter("Resets")), (8, 2));
}
