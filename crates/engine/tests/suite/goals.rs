//! What ends a game, under every ruleset that can have that goal.

use linefall_engine::Button::{Clockwise, HardDrop, Left, SoftDrop};
use linefall_engine::family::continuous::Spin;
use linefall_engine::replay::Timeline;
use linefall_engine::{
    Game, Goal, Handling, Outcome, Placing, Rules, Setup, SetupError, Time, limits,
};

use crate::support::person::Person;
use crate::support::{Player, edited, rules, setup};

fn aiming(goal: Goal) -> Setup {
    Setup { goal, ..Setup::default() }
}

fn played_out(name: &str, goal: Goal) -> Game {
    let mut timeline = Timeline::new(&rules(name), &aiming(goal)).unwrap();
    Person::new(1).play(&mut timeline, |game| game.stats().pieces > 500);
    assert_eq!(timeline.game().outcome(), Some(Outcome::Won), "{name}");
    timeline.game().clone()
}

#[test]
fn a_sprint_is_won_by_the_clear_that_reaches_its_lines() {
    for name in Rules::names() {
        assert!((5..9).contains(&played_out(name, Goal::Lines(5)).lines()), "{name}");
    }
}

#[test]
fn a_timed_game_is_won_on_the_second_even_between_frames() {
    for name in Rules::names() {
        assert_eq!(played_out(name, Goal::Seconds(7)).now(), Time::from_millis(7000));
    }
}

#[test]
fn a_dig_starts_with_holes_that_do_not_line_up_and_is_won_when_the_garbage_is_gone() {
    for name in Rules::names() {
        let board = *Game::new(&rules(name), &aiming(Goal::Dig(10))).unwrap().board();
        let garbage = &board.rows()[..board.height()];
        assert_eq!(garbage.len(), 10);
        assert!(garbage.iter().all(|row| row.count_ones() as usize == board.width() - 1));
        assert!(garbage.windows(2).all(|pair| pair[0] != pair[1]));
        assert_eq!(played_out(name, Goal::Dig(3)).field().garbage_rows(), 0);
    }
}

#[test]
fn in_survival_garbage_rises_ever_faster_until_it_wins() {
    let mut game = Player::with(&rules("modern"), &aiming(Goal::Survival));
    let waits = [1, 2, 3].map(|rows| game.wait_until(|game| game.field().garbage_rows() == rows));
    assert_eq!(waits, [5000, 4850, 4705]);
    assert_eq!(game.wait(200_000).outcome(), Some(Outcome::Lost));
}

#[test]
fn a_spin_still_counts_when_garbage_lifts_it() {
    let handling =
        Handling { soft_drop: linefall_engine::SoftDrop::Instant, ..Handling::default() };
    let setup = Setup { goal: Goal::Survival, handling, ..setup(&[".#########"], "T") };
    let mut game = Player::with(&rules("modern"), &setup);
    game.wait(4900).tap(&[Left, Left, Left, SoftDrop, Clockwise]).wait_for_lock();
    assert_eq!((game.last_lock().piece.bottom(), game.last_lock().spin), (1, Spin::Mini));
}

#[test]
fn zen_has_no_gravity_no_lock_delay_and_no_losing() {
    let mut game = Player::with(&rules("modern"), &aiming(Goal::Zen));
    assert_eq!(game.wait(60_000).row(), 19);
    assert_eq!(game.hold_for(SoftDrop, 60_000).row(), 0);
    assert_eq!(game.tap(&[HardDrop; 200]).stats().pieces, 200);
}

#[test]
fn every_game_ends_after_24_hours() {
    let mut game = Player::with(&rules("modern"), &aiming(Goal::Zen));
    game.press(Left).wait(u64::MAX / 2);
    assert_eq!((game.outcome(), game.now()), (Some(Outcome::Limit), limits::GAME));
}

#[test]
fn a_goal_that_does_not_suit_the_rules_is_refused() {
    let unsuited = [
        ("nes", Goal::Zen),
        ("flash", Goal::Survival),
        ("modern", Goal::TypeB(0)),
        ("nes", Goal::TypeB(6)),
        ("modern", Goal::Dig(17)),
        ("modern", Goal::Lines(0)),
    ];
    for (name, goal) in unsuited {
        assert_eq!(Game::new(&rules(name), &aiming(goal)), Err(SetupError::Goal(goal)));
    }
}

#[test]
fn a_sprint_stays_at_its_first_level_where_a_game_of_lines_speeds_up() {
    assert_eq!(played_out("modern", Goal::Sprint(12)).level(), 1);
    assert_eq!(played_out("modern", Goal::Lines(12)).level(), 2);
}

#[test]
fn cheese_is_topped_up_to_nine_rows_or_to_four_after_a_clear_until_all_are_dug() {
    for name in Rules::names() {
        let mut timeline = Timeline::new(&rules(name), &aiming(Goal::Cheese(3))).unwrap();
        assert_eq!(timeline.game().field().garbage_rows(), 3, "{name}");
        Person::new(1).play(&mut timeline, |game| game.stats().pieces > 500);
        assert_eq!(timeline.game().outcome(), Some(Outcome::Won), "{name}");
        assert_eq!(timeline.game().stats().garbage_cleared, 3, "{name}");
    }
    // A dot fits any hole. The eighth is dropped beside it.
    let dots = edited("modern", &[("##\n##\n", "#\n")]);
    let setup = Setup { goal: Goal::Cheese(14), ..setup(&[], &"O".repeat(20)) };
    let mut game = Player::with(&dots, &setup);
    let mut heights = Vec::new();
    for piece in 0..8 {
        let board = *game.board();
        let top = board.rows()[game.field().garbage_rows() - 1];
        let hole = top.trailing_ones() as i8;
        let column = if piece == 7 { (hole + 1) % 10 } else { hole };
        let dot = game.falling().moved((column - game.column(), 0));
        game.game.take_turn(Time::ZERO, Placing::of(board.dropped(dot)), &mut game.log).unwrap();
        heights.push((game.field().garbage_rows(), game.garbage_left().unwrap()));
    }
    assert_eq!(heights, [(8, 13), (7, 12), (6, 11), (5, 10), (4, 9), (4, 8), (4, 7), (7, 7)]);
}

#[test]
fn endless_cheese_has_no_count_and_a_short_field_gets_fewer_rows() {
    let game = Player::with(&rules("modern"), &aiming(Goal::EndlessCheese));
    assert_eq!((game.field().garbage_rows(), game.garbage_left()), (9, None));
    let short = edited("modern", &[("rows = 20", "rows = 10")]);
    assert_eq!(Player::with(&short, &aiming(Goal::EndlessCheese)).field().garbage_rows(), 4);
}

#[test]
fn a_scenario_spells_each_goal() {
    let goals = [
        (r#"{"sprint":40}"#, Goal::Sprint(40)),
        (r#"{"cheese":100}"#, Goal::Cheese(100)),
        (r#""endless_cheese""#, Goal::EndlessCheese),
    ];
    for (json, goal) in goals {
        assert_eq!(serde_json::from_str::<Goal>(json).unwrap(), goal);
    }
}
