//! The JavaScript article's game, and the faults of its original that are not copied.

use linefall_engine::Button::{Clockwise, Left, Right, SoftDrop};
use linefall_engine::family::Family;
use linefall_engine::{Attempt, Cell, Event, Log, Outcome, Time};

use crate::support::{Player, assert_even, edited, first_pieces, pictures, rules, setup};

fn smooth(board: &[&str], queue: &str) -> Player {
    Player::new("smooth", board, queue)
}

/// How many pixels the piece has come from its start.
fn fallen(game: &Player) -> i32 {
    30 * i32::from(21 - game.falling().origin().y) + i32::from(game.pixels_down())
}

#[test]
fn the_field_is_12_by_20_tiles_of_23_by_30_pixels_with_no_ceiling() {
    let smooth = rules("smooth");
    let Family::Gliding(numbers) = smooth.family() else { panic!() };
    assert_eq!((smooth.columns(), smooth.rows()), (12, 20));
    assert_eq!((numbers.tile_width, numbers.tile_height), (23, 30));
    assert!(!smooth.board().is_filled(Cell { x: 0, y: 20 }));
}

#[test]
fn there_are_seven_shapes_of_four_tiles_each_with_up_to_four_grids_of_4_by_4() {
    let smooth = rules("smooth");
    let pieces: Vec<_> = smooth.kinds().map(|kind| smooth.piece(kind)).collect();
    let grids: Vec<_> = pieces.iter().map(|piece| piece.pictures().len()).collect();
    assert_eq!(grids, [1, 2, 4, 2, 2, 4, 4]);
    assert!(pieces.iter().all(|piece| piece.size() == 4));
    assert!(pieces.iter().flat_map(|piece| piece.pictures()).all(|s| s.cells().count() == 4));
}

#[test]
fn the_shape_is_random_and_starts_in_its_first_grid_two_rows_above_the_middle() {
    let smooth = rules("smooth");
    assert_even(first_pieces(&smooth, 3500).map(|piece| piece.kind()), 7);
    let start = (0, Cell { x: 4, y: 21 });
    assert!(first_pieces(&smooth, 50).all(|piece| (piece.rotation(), piece.origin()) == start));
}

#[test]
fn the_piece_falls_3_pixels_every_50_ms() {
    let mut game = smooth(&[], "T");
    assert_eq!(fallen(game.wait(11)), 33);
    assert_eq!(game.now(), Time::from_millis(550));
}

#[test]
fn down_adds_15_pixels_on_every_tick() {
    assert_eq!(fallen(smooth(&[], "T").hold_for(SoftDrop, 3)), 3 * (15 + 3));
}

#[test]
fn the_fall_grows_by_a_pixel_for_every_10_rows() {
    let mut game = smooth(&["######.#####"; 12], "IIIT");
    for pixels in [3, 3, 4] {
        game.tap(&[Clockwise]).push_down();
        assert_eq!(fallen(game.clone().wait(1)), pixels);
    }
}

#[test]
fn left_and_right_move_a_column_on_the_first_tick_and_from_the_sixth() {
    for key in [Left, Right] {
        assert_eq!(smooth(&[], "O").press(key).shifts_in(8), [1, 6, 7, 8]);
    }
}

#[test]
fn space_turns_once_a_press_through_the_list_and_back_to_its_start() {
    let mut game = smooth(&[], "I");
    let mut turn = |()| game.hold_for(Clockwise, 9).wait(1).falling().rotation();
    assert_eq!([(); 3].map(&mut turn), [1, 0, 1]);
}

#[test]
fn a_turn_into_a_wall_is_refused_without_a_kick() {
    let mut game = smooth(&[], "I");
    game.tap(&[Clockwise]).hold_for(Left, 20).tap(&[Clockwise]);
    assert_eq!((game.column(), game.falling().rotation()), (0, 1));
}

#[test]
fn a_piece_sticks_at_the_first_downward_move_made_in_contact() {
    let mut game = smooth(&[], "T");
    assert_eq!((game.wait(200).row(), game.pixels_down()), (0, 0));
    assert_eq!(game.wait_for_lock(), 1);
}

#[test]
fn a_sideways_move_into_a_wall_or_a_tile_does_not_stick() {
    let mut game = smooth(&["..#........."; 20], "O");
    game.wait(30).hold_for(Left, 30);
    assert_eq!((game.column(), game.stats().pieces), (3, 0));
    game.hold_for(Right, 30);
    assert_eq!((game.column(), game.stats().pieces), (10, 0));
}

#[test]
fn a_piece_between_two_rows_must_be_clear_in_both() {
    let mut game = smooth(&["....#......."], "O");
    assert_eq!((game.wait(191).row(), game.pixels_down()), (1, 3));
    assert_eq!(game.tap(&[Left]).column(), 5);
}

#[test]
fn a_stuck_piece_merges_into_the_field_and_the_next_first_moves_on_the_next_tick() {
    let mut game = smooth(&[], "TO");
    assert_eq!(game.push_down().picture(), ["......T.....", ".....TTT...."]);
    assert_eq!((game.letter(), fallen(&game)), ('O', 0));
}

#[test]
fn full_rows_go_at_once_and_those_above_shuffle_down() {
    let mut game = smooth(&["S...........", "#####..#####"], "OT");
    assert_eq!(game.push_down().picture(), ["S....OO....."]);
    assert_eq!((game.lines(), game.clearing(), game.score()), (1, None, 0));
    assert_eq!(fallen(game.wait(1)), 3);
}

#[test]
fn the_game_is_over_when_a_new_piece_overlaps_a_tile() {
    assert_eq!(smooth(&["......#....."; 21], "T").outcome(), Some(Outcome::Lost));
}

// The original's faults

#[test]
fn a_refused_turn_does_not_make_the_next_skip_a_grid() {
    let mut game = smooth(&[], "T");
    game.tap(&[Clockwise]).hold_for(Left, 20).tap(&[Clockwise]);
    assert_eq!(game.falling().rotation(), 1);
    assert_eq!(game.tap(&[Right, Clockwise]).falling().rotation(), 2);
}

#[test]
fn contact_is_exact_at_any_speed() {
    for pixels in [1, 7, 16, 29, 31, 100, 255] {
        let fast = edited("smooth", &[("fall_px = 3", &format!("fall_px = {pixels}"))]);
        let mut game = Player::with(&fast, &setup(&[".....#......", "............"], "O"));
        game.wait_for_lock();
        assert_eq!(game.last_lock().piece.bottom(), 2, "{pixels} px a tick");
    }
}

#[test]
fn a_piece_at_rest_on_tiles_can_still_move_sideways() {
    let mut game = smooth(&[".##########."], "O");
    game.wait(190).tap(&[Left]);
    assert_eq!(game.picture()[0], "....OO......");
}

#[test]
fn the_tees_grids_are_the_articles_as_printed_and_not_transposed() {
    let printed = [
        "..#. ..#. .... ..#.", //
        ".### ..## .### .##.",
        ".... ..#. ..#. ..#.",
        ".... .... .... ....",
    ];
    assert_eq!(pictures(&rules("smooth"), 'T'), printed);
}

#[test]
fn a_move_tests_only_the_rows_that_the_piece_is_in() {
    let mut game = smooth(&["#.#.#.#.#.#."; 10], "O");
    game.wait(1).log = Log::tracing();
    let probes = game.hold_for(Left, 1).log.probes.take().unwrap();
    let tested: Vec<_> = probes.iter().map(|probe| (probe.attempt, probe.piece.bottom())).collect();
    assert_eq!(tested, [(Attempt::Shift(-1), 20), (Attempt::Shift(-1), 19)]);
}

#[test]
fn sticking_above_the_field_ends_the_game_and_nothing_runs_on() {
    let mut game = smooth(&[".....#......"; 19], "O");
    assert_eq!(game.push_down().outcome(), Some(Outcome::Lost));
    assert_eq!((game.board().height(), game.next_deadline()), (21, None));
    assert_eq!(game.clone().tap(&[Left]).wait(500).game, game.game);
}

#[test]
fn a_tap_between_two_ticks_counts_on_the_next() {
    let mut game = smooth(&[], "O");
    assert_eq!(game.hold_for(Left, 0).column(), 5);
    assert_eq!(game.wait(1).column(), 4);
}

#[test]
fn a_lock_names_only_the_cleared_rows_for_the_burst_and_its_sound() {
    let mut game = smooth(&["######.#####", "#...........", "######.#####"], "I");
    game.tap(&[Clockwise]).push_down();
    assert!(game.last_lock().rows.iter().eq([0, 2]));
    assert!(game.log.events.contains(&Event::Turned));
}
