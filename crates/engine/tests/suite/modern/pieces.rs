//! Dealing, holding, kicks, gravity, lock delay and losing.

use linefall_engine::Button::{Clockwise, HardDrop, Hold, Left, Right, SoftDrop};
use linefall_engine::{Goal, Outcome, Setup, Turn};

use super::{INTO_THE_WELL, WELL, instant, modern};
use crate::support::{Player, rules, setup};

/// Checks kicks written as rows like `0-R 0,0 -1,0`.
fn assert_kicks(name: &str, letters: &str, table: &[&str]) {
    let rules = rules(name);
    for (letter, row) in letters.chars().flat_map(|l| table.iter().map(move |row| (l, row))) {
        let [from, to] = [&row[..1], &row[2..3]].map(|state| "0R2L".find(state).unwrap());
        let piece = rules.rotated(rules.spawn(rules.kind(letter).unwrap()), from as u8);
        let kicks = rules.kicks(piece, Turn::ALL[(to + 3 - from) % 4]);
        let kicks: Vec<_> = kicks.iter().map(|(x, y)| format!("{x},{y}")).collect();
        assert_eq!(kicks.join(" "), row[4..], "{name} {letter} {row}");
    }
}

#[test]
fn three_wide_pieces_kick_by_srs() {
    let table = [
        "0-R 0,0 -1,0 -1,1 0,-2 -1,-2",
        "R-0 0,0 1,0 1,-1 0,2 1,2",
        "R-2 0,0 1,0 1,-1 0,2 1,2",
        "2-R 0,0 -1,0 -1,1 0,-2 -1,-2",
        "2-L 0,0 1,0 1,1 0,-2 1,-2",
        "L-2 0,0 -1,0 -1,-1 0,2 -1,2",
        "L-0 0,0 -1,0 -1,-1 0,2 -1,2",
        "0-L 0,0 1,0 1,1 0,-2 1,-2",
    ];
    assert_kicks("modern", "JLSTZ", &table);
    assert_kicks("modern-plus", "JLSTZ", &table);
}

#[test]
fn the_i_kicks_by_srs_under_modern() {
    let table = [
        "0-R 0,0 -2,0 1,0 -2,-1 1,2",
        "R-0 0,0 2,0 -1,0 2,1 -1,-2",
        "R-2 0,0 -1,0 2,0 -1,2 2,-1",
        "2-R 0,0 1,0 -2,0 1,-2 -2,1",
        "2-L 0,0 2,0 -1,0 2,1 -1,-2",
        "L-2 0,0 -2,0 1,0 -2,-1 1,2",
        "L-0 0,0 1,0 -2,0 1,-2 -2,1",
        "0-L 0,0 -1,0 2,0 -1,2 2,-1",
    ];
    assert_kicks("modern", "I", &table);
}

#[test]
fn the_i_kicks_by_srs_plus_under_modern_plus() {
    let table = [
        "0-R 0,0 1,0 -2,0 -2,-1 1,2",
        "R-0 0,0 -1,0 2,0 -1,-2 2,1",
        "R-2 0,0 -1,0 2,0 -1,2 2,-1",
        "2-R 0,0 -2,0 1,0 -2,1 1,-2",
        "2-L 0,0 2,0 -1,0 2,1 -1,-2",
        "L-2 0,0 1,0 -2,0 1,2 -2,-1",
        "L-0 0,0 1,0 -2,0 1,-2 -2,1",
        "0-L 0,0 -1,0 2,0 2,-1 -1,2",
        "0-2 0,0 0,1",
        "R-L 0,0 1,0",
        "2-0 0,0 0,-1",
        "L-R 0,0 -1,0",
    ];
    assert_kicks("modern-plus", "I", &table);
}

#[test]
fn half_turns_have_kicks_of_their_own() {
    let table = [
        "0-2 0,0 0,1 1,1 -1,1 1,0 -1,0",
        "R-L 0,0 1,0 1,2 1,1 0,2 0,1",
        "2-0 0,0 0,-1 -1,-1 1,-1 -1,0 1,0",
        "L-R 0,0 -1,0 -1,2 -1,1 0,2 0,1",
    ];
    assert_kicks("modern-plus", "JLSTZ", &table);
}

#[test]
fn a_piece_starts_in_the_middle_above_the_field_and_drops_one_row_if_it_can() {
    for (letter, column) in [("I", 3), ("O", 4), ("T", 3), ("S", 3), ("Z", 3), ("J", 3), ("L", 3)] {
        let game = modern(&[], letter);
        assert_eq!((game.column(), game.row()), (column, 19));
    }
    assert_eq!(modern(&[WELL; 20], "T").row(), 20);
}

#[test]
fn every_seven_pieces_are_one_of_each_and_five_are_shown() {
    let mut game = Player::with(&rules("modern"), &Setup { goal: Goal::Zen, ..Setup::default() });
    let mut bags = std::collections::BTreeSet::new();
    for _ in 0..20 {
        let shown: Vec<_> = game.previews().collect();
        let mut bag = [(); 7].map(|()| game.tap(&[HardDrop]).last_lock().piece.kind());
        assert_eq!(shown, bag[1..6]);
        bags.insert(bag);
        bag.sort();
        assert!(game.rules().kinds().eq(bag));
    }
    assert_eq!(bags.len(), 20);
}

#[test]
fn hold_swaps_once_a_piece_and_the_incoming_piece_starts_afresh() {
    let mut game = modern(&[], "TIO");
    assert_eq!(game.tap(&[Left, Clockwise, Hold, Hold]).letter(), 'I');
    game.tap(&[HardDrop]).wait(900).tap(&[Hold]);
    assert_eq!(game.falling(), modern(&[], "T").falling());
    assert_eq!(game.wait_for_fall(), 1000);
}

#[test]
fn gravity_follows_the_formula_to_level_20() {
    let modern = rules("modern");
    for level in 1..=25 {
        let steps = f64::from(level.min(20) - 1);
        let micros = 1e6 * (0.8 - 0.007 * steps).powf(steps);
        assert_eq!(modern.continuous().unwrap().gravity(level).micros(), micros.round() as u64);
    }
    let mut game = Player::with(&modern, &Setup { level: Some(10), ..setup(&[], "O") });
    assert_eq!(game.wait_until(|game| game.row() == 9), 642);
}

#[test]
fn the_level_rises_every_10_lines() {
    let mut game = modern(&[WELL; 13], "III");
    assert_eq!([(); 3].map(|()| game.tap(&INTO_THE_WELL).level()), [1, 1, 2]);
    assert_eq!(game.wait_for_fall(), 793);
}

#[test]
fn a_piece_locks_after_500_ms_on_the_ground_and_a_shift_or_turn_restarts_that() {
    assert_eq!(instant("modern", &[], "O").tap(&[SoftDrop]).wait_for_lock(), 500);
    for key in [Left, Clockwise] {
        let mut game = instant("modern", &[], "O");
        assert_eq!(game.tap(&[SoftDrop]).wait(499).tap(&[key]).wait_for_lock(), 500);
    }
}

#[test]
fn the_15th_reset_locks_at_once_but_moves_in_the_air_are_free() {
    let mut game = instant("modern", &[], "O");
    game.tap(&[Clockwise; 20]).tap(&[SoftDrop]).tap(&[Clockwise; 14]);
    assert_eq!(game.stats().pieces, 0);
    assert_eq!(game.tap(&[Clockwise]).stats().pieces, 1);
}

#[test]
fn a_new_lowest_row_restores_the_resets() {
    let mut game = instant("modern", &["....#....."], "O");
    game.tap(&[SoftDrop]).tap(&[Clockwise; 13]).tap(&[Right]);
    assert_eq!(game.counter("Resets"), 14);
    assert_eq!(game.tap(&[SoftDrop]).counter("Resets"), 0);
}

#[test]
fn a_piece_that_leaves_the_ground_waits_a_whole_fall() {
    let mut game = instant("modern", &["....#....."], "O");
    assert_eq!(game.wait(700).tap(&[SoftDrop]).wait(400).tap(&[Right]).wait_for_fall(), 1000);
}

#[test]
fn a_piece_from_hold_can_block_out() {
    let mut game = modern(&["......#..."; 21], "TI");
    assert!(!game.is_over());
    assert_eq!(game.tap(&[Hold]).outcome(), Some(Outcome::Lost));
}

#[test]
fn locking_wholly_above_the_field_loses_only_under_modern() {
    let is_lost = |name, rows| {
        Player::new(name, &vec![WELL; rows], "OT").tap(&[Left, Left, Left, HardDrop]).is_over()
    };
    assert!(is_lost("modern", 20) && !is_lost("modern", 19) && !is_lost("modern-plus", 20));
}
