//! The Flash article's game, in the article's order.

use linefall_engine::Button::{self, Clockwise, Left, Right, SoftDrop};
use linefall_engine::{Cell, Rgb, Setup, Tile, Time};

use crate::support::{Player, assert_even, first_pieces, pictures, rules, setup};

fn flash(board: &[&str], queue: &str) -> Player {
    Player::new("flash", board, queue)
}

/// A game whose first piece starts in the given picture.
fn starting(board: &[&str], letter: &str, picture: u8) -> Player {
    Player::with(&rules("flash"), &Setup { rotations: vec![picture], ..setup(board, letter) })
}

/// An O has just landed in a gap, and filled the row. A T is next.
fn flashing() -> Player {
    let mut game = flash(&["####..####"], "OT");
    game.push_down();
    game
}

// The basic setup

#[test]
fn the_board_is_10_by_20_inside_a_solid_border() {
    let board = rules("flash").board();
    for y in -1..=20 {
        for x in -1..=10 {
            let on_border = x == -1 || x == 10 || y == -1 || y == 20;
            assert_eq!(board.is_filled(Cell { x, y }), on_border, "({x}, {y})");
        }
    }
}

#[test]
fn it_runs_at_20_frames_a_second() {
    assert_eq!(flash(&[], "T").wait(20).now(), Time::from_millis(1000));
}

#[test]
fn the_piece_falls_a_row_every_10_frames() {
    let mut game = flash(&[], "T");
    assert_eq!([(); 3].map(|()| game.wait_for_fall()), [10, 10, 10]);
}

#[test]
fn a_piece_that_cannot_fall_lands_and_the_next_starts_at_once() {
    let mut game = flash(&[], "OT");
    assert_eq!(game.wait_for_lock(), 17 * 10 + 10);
    assert_eq!(game.picture(), ["....OO....", "....OO...."]);
    assert_eq!((game.letter(), game.falling().origin().y), ('T', 19));
}

#[test]
fn left_and_right_move_once_wait_two_frames_and_then_move_every_frame() {
    for key in [Left, Right] {
        assert_eq!(flash(&[], "O").press(key).shifts_in(6), [1, 4, 5, 6]);
    }
}

#[test]
fn left_is_tried_before_right() {
    let mut game = flash(&[], "O");
    game.hold_for(Left, 6).wait(1).press(Left).press(Right).wait(1);
    assert_eq!(game.column(), 1);
}

#[test]
fn up_turns_once_for_each_press() {
    let mut game = flash(&[], "T");
    assert_eq!(game.hold_for(Clockwise, 30).wait(1).falling().rotation(), 1);
    assert_eq!(game.tap(&[Clockwise]).falling().rotation(), 2);
}

#[test]
fn down_moves_a_row_on_every_frame() {
    assert_eq!(flash(&[], "O").hold_for(SoftDrop, 5).row(), 17 - 5);
}

#[test]
fn down_neither_lands_the_piece_nor_touches_the_gravity_count() {
    let mut game = flash(&[], "O");
    assert_eq!(game.press(SoftDrop).wait(16).row(), 0);
    assert_eq!(game.wait_for_lock(), 4);
}

#[test]
fn there_are_no_other_buttons_and_no_ghost_preview_or_score() {
    let game = flashing();
    assert!(game.rules().buttons().iter().eq([Left, Right, SoftDrop, Clockwise]));
    assert_eq!((game.ghost(), game.previews().len(), game.score()), (None, 0, 0));
    assert_eq!(game.clone().press(Button::HardDrop).game, game.game);
}

// The pieces

#[test]
fn the_28_pictures_are_the_articles() {
    #[rustfmt::skip]
    let article = [
        ('I', ["..#. .... .#.. ....",
               "..#. .... .#.. ....",
               "..#. #### .#.. ####",
               "..#. .... .#.. ...."]),
        ('T', [".... .... .... ....",
               "..#. ..#. .... ..#.",
               ".### ..## .### .##.",
               ".... ..#. ..#. ..#."]),
        ('S', [".... .... .... ....",
               "..## ..#. .... .#..",
               ".##. ..## ..## .##.",
               ".... ...# .##. ..#."]),
        ('Z', [".... .... .... ....",
               ".##. ...# .... ..#.",
               "..## ..## .##. .##.",
               ".... ..#. ..## .#.."]),
        ('J', [".... .... .... ....",
               ".#.. ..## .... ..#.",
               ".### ..#. .### ..#.",
               ".... ..#. ...# .##."]),
        ('L', [".... .##. ...# ..#.",
               ".### ..#. .### ..#.",
               ".#.. ..#. .... ..##",
               ".... .... .... ...."]),
        ('O', [".... .... .... ....",
               ".##. .##. .##. .##.",
               ".##. .##. .##. .##.",
               ".... .... .... ...."]),
    ];
    for (letter, rows) in article {
        assert_eq!(pictures(&rules("flash"), letter), rows, "{letter}");
    }
}

#[test]
fn the_seven_colours_are_the_articles() {
    let flash = rules("flash");
    let colours = flash.kinds().map(|kind| flash.piece(kind)).map(|p| (p.letter(), p.colour()));
    let expected = [0x999999, 0xFF0000, 0x009900, 0x0066FF, 0xFF9900, 0x9900FF, 0x333333];
    assert!(colours.eq("ITSZJLO".chars().zip(expected.map(Rgb::new))));
}

#[test]
fn the_piece_and_its_rotation_are_both_picked_at_random() {
    let flash = rules("flash");
    assert_even(first_pieces(&flash, 14_000).map(|piece| (piece.kind(), piece.rotation())), 28);
}

#[test]
fn a_new_pieces_grid_is_at_the_top_three_cells_from_the_left() {
    assert!(first_pieces(&rules("flash"), 50).all(|piece| piece.origin() == Cell { x: 3, y: 19 }));
}

// Rotation

#[test]
fn turning_picks_the_next_picture_and_wraps_from_3_to_0() {
    let mut game = flash(&[], "L");
    assert_eq!([(); 4].map(|()| game.tap(&[Clockwise]).falling().rotation()), [1, 2, 3, 0]);
}

#[test]
fn the_i_moves_sideways_a_little_as_it_turns() {
    let mut game = flash(&[], "I");
    assert_eq!(game.column(), 3 + 2);
    assert_eq!(game.tap(&[Clockwise]).row(), 19 - 2);
    assert_eq!(game.tap(&[Clockwise]).column(), 3 + 1);
}

// Collisions

#[test]
fn the_walls_stop_a_piece_just_as_blocks_do() {
    assert_eq!(flash(&[], "O").hold_for(Left, 20).column(), 0);
    assert_eq!(flash(&[], "O").hold_for(Right, 20).column(), 8);
    assert_eq!(flash(&[".#........"; 20], "O").hold_for(Left, 20).column(), 2);
}

#[test]
fn a_landed_pieces_blocks_take_its_colour_and_its_empty_cells_add_nothing() {
    let mut game = flash(&["...LL.LL.."], "ST");
    game.push_down();
    assert_eq!(game.picture(), [".....SS...", "....SS....", "...LL.LL.."]);
    assert_eq!(game.rules().colour(game.field().row(1)[4]), Some(Rgb::new(0x009900)));
}

// Edge cases

#[test]
fn an_upright_i_against_the_right_wall_must_move_away_before_it_can_turn() {
    let mut game = flash(&[], "I");
    let at_wall = game.hold_for(Right, 7).falling();
    assert_eq!((game.column(), game.tap(&[Clockwise]).falling()), (9, at_wall));
    assert_eq!(game.tap(&[Left, Clockwise]).falling().rotation(), 1);
}

#[test]
fn a_t_pointing_right_against_the_left_wall_cannot_turn() {
    let mut game = starting(&[], "T", 1);
    game.hold_for(Left, 9).tap(&[Clockwise]);
    assert_eq!((game.column(), game.falling().rotation()), (0, 1));
}

#[test]
fn the_floor_refuses_a_turn() {
    let mut game = flash(&[], "T");
    game.hold_for(SoftDrop, 17).tap(&[Clockwise]);
    assert_eq!((game.row(), game.falling().rotation()), (0, 0));
}

#[test]
fn a_landed_block_refuses_a_turn() {
    let mut game = flash(&["...#......"; 20], "I");
    assert_eq!(game.tap(&[Clockwise]).falling().rotation(), 0);
}

#[test]
fn the_empty_part_of_a_grid_may_hang_beyond_the_border() {
    let mut game = flash(&[], "I");
    assert_eq!(game.hold_for(Left, 9).falling().origin().x, -2);
}

#[test]
fn a_new_piece_is_placed_over_whatever_is_there() {
    let game = flash(&[".########."; 20], "O");
    assert!(!game.board().fits(game.falling()) && !game.is_over());
}

#[test]
fn a_piece_that_lands_on_blocks_adds_its_colour_to_theirs() {
    let mut game = flash(&["....TS...."; 20], "O");
    game.wait_for_lock();
    // The red overflows its 24 bits.
    let sums = [0x323333, 0x33CC33].map(|sum| Tile::Mixed(Rgb::new(sum)));
    assert_eq!(game.field().row(18)[4..6], sums);
}

#[test]
fn the_game_never_ends() {
    let mut game = flash(&[], "");
    assert!(!game.wait(20 * 3600).is_over());
    assert!(game.stats().pieces > 7000);
}

// Detecting lines

#[test]
fn a_row_with_one_gap_is_not_full() {
    let mut game = flash(&[".###..####"], "O");
    assert!(game.push_down().clearing().is_none());
}

#[test]
fn full_rows_flash_for_a_second_and_then_go() {
    let mut game = flashing();
    assert!(game.clearing().unwrap().rows.iter().eq([0]));
    assert_eq!(game.wait(19).picture(), ["....OO....", "####OO####"]);
    assert_eq!(game.wait(1).picture(), ["....OO...."]);
    assert_eq!((game.lines(), game.clearing()), (1, None));
}

#[test]
fn the_bars_are_five_frames_on_and_five_off() {
    let mut game = flashing();
    let linefall_engine::family::Family::Stepped(numbers) = *game.rules().family() else {
        panic!()
    };
    let mut bars = String::new();
    while let Some(clearing) = game.clearing() {
        bars.push(if clearing.step / numbers.blink_frames % 2 == 0 { '#' } else { '.' });
        game.wait(1);
    }
    assert_eq!(bars, "#####.....#####.....");
}

#[test]
fn during_the_flash_the_new_piece_moves_and_turns_but_does_not_fall() {
    let mut game = flashing();
    game.tap(&[Left, Clockwise]).hold_for(SoftDrop, 16);
    assert_eq!((game.falling().origin(), game.falling().rotation()), (Cell { x: 2, y: 19 }, 1));
    assert_eq!(game.wait_for_fall(), 10);
}

#[test]
fn each_row_falls_by_the_number_of_full_rows_below_it() {
    let board = ["TT........", "#####.####", "SS.......S", "#####.####", "ZZ.......Z"];
    let mut game = flash(&board, "I");
    game.push_down().wait(20);
    assert_eq!(game.picture(), ["TT........", "SS...I...S", "ZZ...I...Z"]);
}

#[test]
fn the_rows_left_at_the_top_are_emptied() {
    let mut game = flash(&["#####.####"; 4], "I");
    assert!(game.push_down().wait(20).board().is_empty());
    assert_eq!(game.lines(), 4);
}
