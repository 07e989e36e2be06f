//! The 1989 console rules, for both television standards.

use linefall_engine::Button::{Clockwise, CounterClockwise, Left, Pause, Right, SoftDrop};
use linefall_engine::family::console::type_b_bonus;
use linefall_engine::{ConsoleStart, Goal, Outcome, Setup, Time};

use crate::support::{Player, edited, pictures, rules, setup};

const BOTH: [&str; 2] = ["nes", "nes-pal"];

fn at_level(name: &str, level: u32, board: &[&str], queue: &str) -> Player {
    Player::with(&rules(name), &Setup { level: Some(level), ..setup(board, queue) })
}

/// Lets the piece fall by itself, and returns the frames from its failed drop to the next piece.
fn entry_delay(game: &mut Player) -> u64 {
    game.wait_until(|game| game.board().supports(game.falling()) && game.counter("Soft") >= 0);
    game.wait(1).wait_until(|game| game.counter("Gravity") == 0);
    game.wait_for_lock() + game.wait_for_piece()
}

#[test]
fn the_rates_are_60_0988_and_50_0070_frames_a_second() {
    let frames = |name| {
        let rate = rules(name).frame_rate().unwrap();
        (rate.frame_at(Time::from_millis(100_000_000)) + 5) / 10
    };
    assert_eq!(BOTH.map(frames), [600_988, 500_070]);
}

#[test]
fn the_pictures_are_the_consoles_starting_from_the_spawn() {
    for name in BOTH {
        let drawn = |letter| pictures(&rules(name), letter)[1..].to_vec();
        assert_eq!(
            drawn('T'),
            [".... ..#. ..#. ..#.", ".### .##. .### ..##", "..#. ..#. .... ..#."]
        );
        assert_eq!(
            drawn('J'),
            [".... ..#. .#.. ..##", ".### ..#. .### ..#.", "...# .##. .... ..#."]
        );
        assert_eq!(
            drawn('L'),
            [".... .##. ...# ..#.", ".### ..#. .### ..#.", ".#.. ..#. .... ..##"]
        );
        assert_eq!(drawn('Z'), [".... ...#", ".##. ..##", "..## ..#."]);
        assert_eq!(drawn('S'), [".... ..#.", "..## ..##", ".##. ...#"]);
        assert_eq!(drawn('I'), [".... ..#.", "#### ..#.", ".... ..#."]);
        assert_eq!(drawn('O'), ["....", ".##.", ".##."]);
        let piece = Player::new(name, &[], "I").falling();
        assert_eq!((piece.origin().x + 2, piece.top()), (5, 19));
    }
}

#[test]
fn gravity_follows_the_table() {
    let frames = |name, level| {
        let mut game = at_level(name, level, &[], "T");
        game.wait_for_fall();
        game.wait_for_fall()
    };
    let ntsc =
        [&[48, 43, 38, 33, 28, 23, 18, 13, 8, 6][..], &[5; 3], &[4; 3], &[3; 3], &[2; 10], &[1]];
    let pal = [&[36, 32, 29, 25, 22, 18, 15, 11, 7, 5][..], &[4; 3], &[3; 3], &[2; 3], &[1; 11]];
    assert_eq!((0..30).map(|level| frames("nes", level)).collect::<Vec<_>>(), ntsc.concat());
    assert_eq!((0..30).map(|level| frames("nes-pal", level)).collect::<Vec<_>>(), pal.concat());
}

#[test]
fn the_first_piece_waits_96_or_76_frames_unless_down_is_pressed() {
    assert_eq!(BOTH.map(|name| at_level(name, 9, &[], "T").wait_for_fall()), [96 + 1, 76 + 1]);
    assert_eq!(
        BOTH.map(|name| at_level(name, 9, &[], "T").hold_for(SoftDrop, 1).wait_for_fall()),
        [5, 4]
    );
}

#[test]
fn das_is_16_then_6_frames_or_12_then_4() {
    assert_eq!(Player::new("nes", &[], "O").press(Left).shifts_in(30), [1, 17, 23, 29]);
    assert_eq!(Player::new("nes-pal", &[], "O").press(Left).shifts_in(22), [1, 13, 17, 21]);
}

#[test]
fn a_blocked_move_charges_das_and_the_charge_carries_to_the_next_piece() {
    for name in BOTH {
        let mut game = at_level(name, 9, &[], "OO");
        game.tap(&[Left; 5]).wait_for_lock();
        game.press(Right).wait_for_piece();
        assert_eq!(game.shifts_in(2), [1]);
    }
}

#[test]
fn right_wins_over_left_a_over_b_and_down_stops_both_directions() {
    for name in BOTH {
        let game = || Player::new(name, &[], "T");
        assert_eq!(game().press(Left).press(Right).wait(1).column(), 5);
        assert_eq!(game().press(CounterClockwise).press(Clockwise).wait(1).falling().rotation(), 1);
        assert_eq!(game().press(Left).press(SoftDrop).wait(20).column(), 4);
    }
}

#[test]
fn soft_drop_starts_on_the_third_frame_and_must_be_pressed_for_each_piece() {
    for name in BOTH {
        let mut game = Player::new(name, &[], "OO");
        game.press(SoftDrop);
        assert_eq!([(); 3].map(|()| game.wait_for_fall()), [3, 2, 2]);
        game.wait_for_lock();
        game.wait_for_piece();
        assert_eq!(game.wait(30).row(), 18);
    }
}

#[test]
fn the_entry_delay_grows_with_the_height_of_the_lock() {
    for name in BOTH {
        for y in 1..20 {
            let table = [(18, 10), (14, 12), (10, 14), (6, 16), (0, 18)];
            let (_, frames) = table.into_iter().find(|&(from, _)| y >= from).unwrap();
            let tower = vec!["....#....."; 19 - y];
            assert_eq!(entry_delay(&mut at_level(name, 9, &tower, "I")), frames, "{name} at {y}");
        }
    }
}

#[test]
fn a_clear_adds_17_to_20_frames_by_phase() {
    for name in BOTH {
        let mut added = [0, 1, 2, 3].map(|phase| {
            let console = ConsoleStart { generator: None, phase };
            let setup = Setup { console, level: Some(9), ..setup(&["###....###"], "I") };
            entry_delay(&mut Player::with(&rules(name), &setup)) - 10
        });
        added.sort_unstable();
        assert_eq!(added, [17, 18, 19, 20]);
    }
}

#[test]
fn clears_score_40_100_300_and_1200_times_the_level_plus_one() {
    for name in BOTH {
        for (lines, points) in (1..).zip([40, 100, 300, 1200]) {
            let mut game = at_level(name, 9, &vec!["#####.####"; lines], "I");
            game.tap(&[Clockwise]).wait_until(|game| game.lines() > 0);
            assert_eq!(game.score(), points * 10);
        }
    }
}

#[test]
fn soft_drop_points_mix_binary_and_decimal() {
    for name in BOTH {
        // The push that finds the floor counts too.
        for (stack, points) in [(8, 10), (0, 12)] {
            let mut game = Player::new(name, &vec!["....#....."; stack], "O");
            game.push_down().wait_for_piece();
            assert_eq!(game.score(), points);
        }
    }
}

/// A game on four columns, where every I is a line, after `lines` of them.
fn after_lines(name: &str, level: u32, lines: u32) -> Player {
    let narrow = edited(name, &[("columns = 10", "columns = 4"), ("column = 3", "column = 0")]);
    let queue = "I".repeat(lines as usize);
    let mut game = Player::with(&narrow, &Setup { level: Some(level), ..setup(&[], &queue) });
    (1..=lines).for_each(|line| _ = game.wait_until(|game| game.lines() == line));
    game
}

#[test]
fn the_level_first_rises_where_the_table_says_and_then_every_10_lines() {
    for (level, lines) in [(0, 10), (9, 100), (10, 100), (15, 100), (16, 110), (19, 140)] {
        let levels =
            [lines - 1, lines, lines + 10].map(|n| after_lines("nes-pal", level, n).level());
        assert_eq!(levels, [level, level + 1, level + 2]);
    }
}

#[test]
fn a_clear_scores_at_the_level_that_it_reaches() {
    assert_eq!(after_lines("nes-pal", 0, 10).score(), 9 * 40 + 2 * 40);
}

#[test]
fn the_game_is_lost_only_when_a_piece_that_does_not_fit_tries_to_lock() {
    for name in BOTH {
        let mut game = at_level(name, 9, &["....#....."; 20], "O");
        assert!(!game.wait(50).is_over());
        assert_eq!(game.clone().wait(60).outcome(), Some(Outcome::Lost));
        assert!(!game.tap(&[Right]).wait(60).is_over());
    }
}

#[test]
fn a_pause_stops_the_piece_but_not_the_generator() {
    let after_pause = |frames| {
        let mut game = Player::new("nes", &[], "");
        game.tap(&[Pause]).wait(frames);
        assert_eq!(game.falling().top(), 19);
        game.tap(&[Pause]).push_down().wait_for_piece();
        game.previews().next()
    };
    assert!((201..210).any(|frames| after_pause(frames) != after_pause(200)));
}

#[test]
fn left_right_and_down_together_cost_the_game_every_other_frame() {
    let mut game = Player::new("nes", &[], "O");
    game.press(Left).press(Right).press(SoftDrop);
    assert_eq!(game.wait(20).counter("Gravity"), 10);
}

#[test]
fn clearing_the_top_row_slides_the_whole_stack_through_the_floor() {
    let board = [&["###....###"][..], &["...#......"; 18], &["...#.....S"]].concat();
    let mut game = at_level("nes", 9, &board, "IO");
    game.wait_until(|game| game.lines() > 0);
    assert!(game.picture().iter().all(|row| row == "...#......"));
}

#[test]
fn a_piece_locked_above_the_top_blocks_later_pieces_there() {
    let mut game = at_level("nes", 9, &["........#."; 18], "II");
    game.tap(&[Clockwise, Right, Right, Right]).wait_for_lock();
    assert_eq!(game.board().height(), 22);
    game.wait_for_piece();
    assert!(!game.board().fits(game.falling().moved((2, 1))));
}

#[test]
fn type_b_has_0_3_5_8_10_or_12_rows_of_garbage_and_its_top_left_cell_is_empty() {
    for (height, rows) in (0..).zip([0, 3, 5, 8, 10, 12]) {
        for seed in 0..20 {
            let setup = Setup { seed, goal: Goal::TypeB(height), ..Setup::default() };
            let game = Player::with(&rules("nes-pal"), &setup);
            let garbage = &game.board().rows()[..rows];
            assert!(game.board().height() <= rows && game.board().full_rows().is_empty());
            assert!(garbage.last().is_none_or(|top| top & 1 == 0));
            assert!(garbage.iter().filter(|&&row| row != 0).count() + 1 >= rows);
        }
    }
}

#[test]
fn type_b_is_won_at_25_lines_with_no_change_of_level() {
    let narrow =
        edited("nes-pal", &[("columns = 10", "columns = 4"), ("column = 3", "column = 0")]);
    let setup = Setup { goal: Goal::TypeB(0), ..setup(&[], &"I".repeat(30)) };
    let mut game = Player::with(&narrow, &setup);
    game.wait_until(|game| game.is_over());
    assert_eq!((game.outcome(), game.lines(), game.level()), (Some(Outcome::Won), 25, 0));
    assert_eq!(type_b_bonus(19, 5), 9000 + 5000);
}

#[test]
fn it_counts_each_piece_dealt_and_the_wait_for_an_i() {
    let mut game = Player::new("nes", &[], "IOO");
    (0..2).for_each(|_| _ = game.push_down().wait_for_piece());
    let [i, o] = ['I', 'O'].map(|letter| game.rules().kind(letter).unwrap());
    assert_eq!((game.stats().dealt(o), game.stats().drought(i)), (2, 2));
}
