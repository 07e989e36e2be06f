//! What ends a game, under every ruleset that can have that goal.

use linefall_engine::Button::{Clockwise, HardDrop, Left, SoftDrop};
use linefall_engine::family::continuous::Spin;
use linefall_engine::replay::Timeline;
use linefall_engine::{Game, Goal, Handling, Outcome, Rules, Setup, SetupError, Time, limits};

use crate::support::person::Person;
use crate::support::{Player, rules, setup};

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
fn a_dig_starts_with_holes_that_do_not_line_up_and_is_won_when_the_junk_is_gone() {
    for name in Rules::names() {
        let board = *Game::new(&rules(name), &aiming(Goal::Dig(10))).unwrap().board();
        let junk = &board.rows()[..board.height()];
        assert_eq!(junk.len(), 10);
        assert!(junk.iter().all(|row| row.count_ones() as usize == board.width() - 1));
        assert!(junk.windows(2).all(|pair| pair[0] != pair[1]));
        assert_eq!(played_out(name, Goal::Dig(3)).field().garbage_rows(), 0);
    }
}

#[test]
fn in_survival_junk_rises_ever_faster_until_it_wins() {
    let mut game = Player::with(&rules("modern"), &aiming(Goal::Survival));
    let waits = [1, 2, 3].map(|rows| game.wait_until(|game| game.field().garbage_rows() == rows));
    assert_eq!(waits, [5000, 4850, 4705]);
    assert_eq!(game.wait(200_000).outcome(), Some(Outcome::Lost));
}

#[test]
fn a_spin_still_counts_when_junk_lifts_it() {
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
