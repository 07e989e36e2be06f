//! The 1998 arcade rules: every table and worked example that `master` is built from.

use linefall_engine::Button::{Clockwise, CounterClockwise, Left, Right, SoftDrop};
use linefall_engine::family::Family;
use linefall_engine::family::arcade::Arcade;
use linefall_engine::{Cell, Field, Outcome, Rules, Setup, Tile, Time, Turn};

use crate::support::{Player, assert_even, edited, pictures, rules, setup};

/// A game on the frame at which its first piece has appeared.
fn at_level(level: u32, board: &[&str], queue: &str) -> Player {
    let mut game =
        Player::with(&rules("master"), &Setup { level: Some(level), ..setup(board, queue) });
    game.wait(1);
    game
}

fn numbers() -> Arcade {
    let Family::Arcade(numbers) = rules("master").family().clone() else { panic!() };
    (*numbers).clone()
}

/// How far right a turn moves a piece when these `(column, row)` of its box are blocked.
fn kick(letter: char, turn: Turn, blocked: &[(i8, i8)]) -> Option<i8> {
    let master = rules("master");
    let piece = master.spawn(master.kind(letter).unwrap()).moved((0, -10));
    let (mut field, Cell { x, y }) = (Field::new(&master), piece.origin());
    blocked.iter().for_each(|&(dx, dy)| field.set(Cell { x: x + dx, y: y - dy }, Tile::Garbage));
    master.turn(piece, turn, field.board()).map(|turned| turned.offset.0)
}

#[test]
fn the_pictures_are_those_of_the_arcade() {
    let drawn = |letter| pictures(&rules("master"), letter);
    assert_eq!(drawn('T'), ["... .#. ... .#.", "### ##. .#. .##", ".#. .#. ### .#."]);
    assert_eq!(drawn('J'), ["... .#. ... .##", "### .#. #.. .#.", "..# ##. ### .#."]);
    assert_eq!(drawn('L'), ["... ##. ... .#.", "### .#. ..# .#.", "#.. .#. ### .##"]);
    assert_eq!(drawn('S'), ["... #..", ".## ##.", "##. .#."]);
    assert_eq!(drawn('Z'), ["... ..#", "##. .##", ".## .#."]);
    assert_eq!(drawn('I'), [".... ..#.", "#### ..#.", ".... ..#.", ".... ..#."]);
    assert_eq!(drawn('O'), ["...", ".##", ".##"]);
}

#[test]
fn every_piece_starts_with_its_top_in_the_top_row_and_can_turn_above_it() {
    for letter in ["I", "J", "L", "O", "S", "T", "Z"] {
        let piece = at_level(0, &[], letter).falling();
        assert_eq!((piece.origin().x, piece.top()), (3, 19));
    }
    assert_eq!(at_level(0, &[], "T").tap(&[Clockwise]).falling().top(), 20);
}

#[test]
fn there_is_one_preview_no_hold_or_hard_drop_and_a_ghost_below_level_100() {
    let game = at_level(99, &[], "T");
    assert!(game.rules().buttons().iter().eq([Left, Right, SoftDrop, Clockwise, CounterClockwise]));
    assert_eq!((game.previews().len(), game.ghost().map(|ghost| ghost.bottom())), (1, Some(0)));
    assert_eq!(at_level(100, &[], "T").ghost(), None);
}

#[test]
fn a_turn_tries_in_place_then_right_then_left_and_the_i_never_kicks() {
    assert_eq!(kick('S', Turn::Clockwise, &[]), Some(0));
    assert_eq!(kick('S', Turn::Clockwise, &[(0, 0)]), Some(1));
    assert_eq!(kick('S', Turn::Clockwise, &[(0, 0), (1, 0)]), Some(-1));
    assert_eq!(kick('I', Turn::Clockwise, &[(2, 0)]), None);
}

#[test]
fn the_centre_column_rule_goes_by_the_first_blocked_cell() {
    for turn in [Turn::Clockwise, Turn::CounterClockwise] {
        assert_eq!(kick('T', turn, &[(1, 0)]), None);
        assert_eq!(kick('L', turn, &[(1, 0)]), None);
        assert_eq!(kick('L', turn, &[(1, 2)]), None);
    }
    assert_eq!(kick('L', Turn::Clockwise, &[(0, 0), (1, 2)]), Some(1));
    assert_eq!(kick('J', Turn::CounterClockwise, &[(2, 0), (1, 2)]), Some(-1));
    assert_eq!(kick('L', Turn::CounterClockwise, &[(1, 0), (2, 2)]), None);
}

#[test]
fn a_held_turn_button_turns_the_new_piece_once_and_can_save_the_player() {
    let tower = ["...#......"; 20];
    assert_eq!(Player::new("master", &tower, "I").wait(1).outcome(), Some(Outcome::Lost));
    let mut game = Player::new("master", &tower, "I");
    assert_eq!(game.press(Clockwise).wait(5).falling().rotation(), 1);
}

#[test]
fn an_initial_turn_that_does_not_fit_is_dropped_and_never_kicks() {
    let overhead = [&["...#......"][..], &[".........."; 20]].concat();
    let mut game = Player::new("master", &overhead, "S");
    assert_eq!(game.hold_for(Clockwise, 1).falling().rotation(), 0);
    assert_eq!(game.wait(1).tap(&[Clockwise]).falling().rotation(), 1);
}

/// The first pieces that `seed` deals.
fn dealt(rules: &Rules, seed: u64) -> Vec<char> {
    let game = Player::with(rules, &Setup { seed, ..Setup::default() });
    game.previews().map(|kind| rules.piece(kind).letter()).collect()
}

#[test]
fn the_first_piece_is_one_of_i_j_l_and_t() {
    let firsts = || (0..2000).map(|seed| dealt(&rules("master"), seed)[0]);
    assert!(firsts().all(|letter| "IJLT".contains(letter)));
    assert_even(firsts(), 4);
}

#[test]
fn four_rolls_avoid_the_last_four_pieces_which_start_as_zs() {
    let seven = edited("master", &[("previews = 1", "previews = 7")]);
    let deals: Vec<_> = (0..20_000).map(|seed| dealt(&seven, seed)).collect();
    // One piece in the history comes only if three rolls hit the history and the fourth hits it.
    let odds = |history: f64| 20_000.0 * (history / 7.0).powi(3) / 7.0;
    let second_is_z = deals.iter().filter(|deal| deal[1] == 'Z').count() as f64;
    assert!((second_is_z / odds(2.0) - 1.0).abs() < 0.3, "{second_is_z}");
    let differ = |deal: &&Vec<char>| (1..4).all(|at| !deal[..at].contains(&deal[at]));
    let deals: Vec<_> = deals.iter().filter(differ).collect();
    let repeats = deals.iter().filter(|deal| deal[4] == deal[0]).count() as f64;
    assert!((repeats * 20_000.0 / deals.len() as f64 / odds(4.0) - 1.0).abs() < 0.15, "{repeats}");
}

#[test]
fn gravity_follows_the_table() {
    #[rustfmt::skip]
    let table = [
        (0, 4), (30, 6), (35, 8), (40, 10), (50, 12), (60, 16), (70, 32), (80, 48), (90, 64),
        (100, 80), (120, 96), (140, 112), (160, 128), (170, 144), (200, 4), (220, 32), (230, 64),
        (233, 96), (236, 128), (239, 160), (243, 192), (247, 224), (251, 256), (300, 512),
        (330, 768), (360, 1024), (400, 1280), (420, 1024), (450, 768), (500, 5120),
    ];
    for level in 0..999 {
        let (_, gravity) = table.into_iter().rfind(|&(from, _)| from <= level).unwrap();
        let frames = (1024 / gravity).max(1);
        let rows = (gravity * frames / 256).min(19);
        assert_eq!(at_level(level, &[], "I").wait(frames - 1).row(), 19 - rows as i8, "{level}");
    }
}

#[test]
fn at_20g_a_turn_and_a_shift_both_come_before_the_fall() {
    // Had the I fallen between the two, it would be in the well on the left.
    let mut game = at_level(500, &["...#......", "...#......", "#####.#...", "#####.#..."], "I");
    game.press(Clockwise).press(Right).wait(1);
    assert_eq!((game.column(), game.row()), (6, 2));
}

#[test]
fn a_piece_locks_on_its_30th_frame_on_the_ground_whatever_it_does_there() {
    let mut game = at_level(500, &[], "T");
    game.tap(&[Left, Clockwise, Right]);
    assert_eq!(1 + 6 + game.wait_for_lock(), 30);
}

#[test]
fn moving_down_a_row_restarts_the_lock_delay() {
    let mut game = at_level(500, &["....#....."], "O");
    game.wait(20).hold_for(Right, 1);
    assert_eq!((game.row(), 1 + game.wait_for_lock()), (0, 30));
}

#[test]
fn the_next_piece_comes_after_30_frames_or_71_with_a_clear() {
    assert_eq!(at_level(0, &[], "I").push_down().wait_for_piece(), 30);
    assert_eq!(at_level(0, &["###....###"], "I").push_down().wait_for_piece(), 41 + 30);
}

#[test]
fn a_held_direction_shifts_again_15_frames_later_and_then_every_frame() {
    assert_eq!(at_level(0, &[], "O").press(Left).shifts_in(18), [1, 16, 17, 18]);
}

#[test]
fn das_charges_during_the_entry_delay() {
    let mut game = at_level(0, &[], "OO");
    game.push_down().press(Left).wait_for_piece();
    assert_eq!(game.shifts_in(3), [1, 2, 3]);
}

#[test]
fn down_drops_a_row_a_frame_locks_at_once_and_carries_on_but_for_a_pieces_first_frame() {
    let mut game = at_level(0, &[], "II");
    assert_eq!(game.press(SoftDrop).wait_for_lock(), 19);
    game.wait_for_piece();
    assert_eq!([game.row(), game.wait(1).row()], [19, 18]);
}

#[test]
fn each_piece_after_the_first_adds_a_level_but_not_at_a_stop() {
    for (level, next) in
        [(0, 1), (98, 99), (99, 99), (100, 101), (899, 899), (997, 998), (998, 998)]
    {
        let mut game = at_level(level, &[], "OO");
        assert_eq!(game.level(), level);
        game.push_down().wait_for_piece();
        assert_eq!(game.level(), next);
    }
}

#[test]
fn each_line_adds_a_level_and_999_completes_the_game() {
    let double = ["####..####"; 2];
    let mut game = at_level(99, &double, "O");
    assert_eq!(game.push_down().level(), 101);
    assert_eq!(game.progress().unwrap().sections, [game.now()]);
    let mut game = at_level(998, &double, "O");
    let end = game.push_down().now();
    assert_eq!(
        (game.wait(600).level(), game.outcome(), game.now()),
        (999, Some(Outcome::Won), end)
    );
}

/// The score once the first piece has locked by itself.
fn points(game: &mut Player) -> u64 {
    let before = game.score();
    game.wait_for_lock();
    game.score() - before
}

#[test]
fn the_worked_examples_score_28_and_156() {
    let well = ["#........."].into_iter().chain(["#####.####"; 4]).collect::<Vec<_>>();
    assert_eq!(points(at_level(0, &well, "I").tap(&[Clockwise])), 28);
    assert_eq!(points(&mut at_level(100, &["#.........", "####..####", "####..####"], "O")), 156);
}

#[test]
fn an_empty_field_scores_four_times() {
    assert_eq!(points(&mut at_level(100, &["####..####"; 2], "O")), 4 * 156);
}

#[test]
fn soft_drop_adds_its_rows_and_one_for_locking() {
    assert_eq!(at_level(0, &["####..####"], "O").push_down().score(), 1 + 18 + 1);
}

#[test]
fn the_combo_grows_with_each_clear_and_returns_to_1_without_one() {
    let mut game = at_level(100, &["####..####"; 5], "OO");
    assert_eq!([points(&mut game), points(&mut game)], [26 * 2 * 3, 27 * 2 * 5]);
    let board = ["####..####", "####..####", "####..####", "####..###.", "####..###."];
    let mut game = at_level(100, &board, "OO");
    assert_eq!([points(&mut game), points(&mut game)], [0, 26 * 2 * 3]);
}

#[test]
fn grades_follow_the_table() {
    let names = "9 8 7 6 5 4 3 2 1 S1 S2 S3 S4 S5 S6 S7 S8 S9".split(' ').collect::<Vec<_>>();
    let hundreds = [4, 8, 14, 20, 35, 55, 80, 120, 160, 220, 300, 400, 520, 660, 820, 1000, 1200];
    for (pair, score) in names.windows(2).zip(hundreds.map(|hundreds| 100 * hundreds)) {
        assert_eq!([score - 1, score].map(|score| numbers().grade_for(score).name.clone()), pair);
    }
}

#[test]
fn the_top_grade_has_three_checkpoints() {
    let master = numbers();
    let tests = master
        .checkpoints
        .iter()
        .map(|test| (test.level, test.score, master.rate.time_of(test.frames.into())));
    let clock = |minutes: u64, seconds: u64| Time::from_millis(1000 * (60 * minutes + seconds));
    assert!(tests.eq([
        (300, 12_000, clock(4, 15)),
        (500, 40_000, clock(7, 30)),
        (999, 126_000, clock(13, 30))
    ]));
}

/// The grade for a whole game on four columns, where every I is a line and nothing can go wrong.
fn grade_after_a_whole_game(change: (&str, &str)) -> String {
    let narrow = [("columns = 10", "columns = 4"), ("column = 3", "column = 0"), change];
    let mut game = Player::with(&edited("master", &narrow), &setup(&[], &"I".repeat(520)));
    game.press(SoftDrop).wait_until(|game| game.is_over());
    assert_eq!((game.level(), game.progress().unwrap().sections.len()), (999, 10));
    game.progress().unwrap().grade.into()
}

#[test]
fn the_top_grade_needs_the_score_and_the_time_at_every_checkpoint() {
    assert_eq!(grade_after_a_whole_game(("frames = 48600", "frames = 48600")), "GM");
    assert_eq!(grade_after_a_whole_game(("frames = 15300", "frames = 9000")), "S9");
    assert_eq!(grade_after_a_whole_game(("500, score = 40000", "500, score = 400000")), "S9");
}
