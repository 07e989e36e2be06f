//! Which blocks are drawn as one piece.

use linefall_engine::Button::{Clockwise, HardDrop};
use linefall_engine::{Cell, Input, Joins, Tile};

use crate::support::Player;

const ALONE: Joins = Joins { left: false, right: false, up: false, down: false };

fn joins(game: &Player, x: i8, y: i8) -> Joins {
    game.field().joins(Cell { x, y })
}

#[test]
fn two_pieces_of_one_kind_do_not_join_each_other() {
    let mut game = Player::new("modern", &[], "OO");
    game.tap(&[HardDrop, HardDrop]);
    assert_eq!(joins(&game, 4, 1), Joins { right: true, down: true, ..ALONE });
    assert_eq!(joins(&game, 5, 2), Joins { left: true, up: true, ..ALONE });
}

#[test]
fn a_cleared_row_cuts_a_piece_in_two() {
    let mut game = Player::new("modern", &["#####.####", ".####.####"], "I");
    game.tap(&[Clockwise, HardDrop]);
    assert_eq!(joins(&game, 5, 0), ALONE);
    assert_eq!(joins(&game, 5, 1), Joins { up: true, ..ALONE });
    assert_eq!(joins(&game, 5, 2), Joins { down: true, ..ALONE });
}

#[test]
fn garbage_joins_along_its_row_and_lifts_the_joins_above_it() {
    let mut game = Player::new("modern", &["###.......", "###......."], "O");
    game.input(Input::Garbage(1)).wait(400).tap(&[HardDrop]);
    assert_eq!(joins(&game, 0, 1), Joins { right: true, ..ALONE });
    assert_eq!(joins(&game, 1, 2), Joins { left: true, right: true, ..ALONE });
    assert_eq!(joins(&game, 4, 1), Joins { right: true, up: true, ..ALONE });
}

#[test]
fn painting_over_a_block_parts_it_from_its_neighbours() {
    let mut field = Player::new("modern", &[], "O").tap(&[HardDrop]).field().clone();
    field.set(Cell { x: 5, y: 1 }, Tile::Empty);
    assert_eq!(field.joins(Cell { x: 4, y: 1 }), Joins { down: true, ..ALONE });
    assert_eq!(field.joins(Cell { x: 5, y: 0 }), Joins { left: true, ..ALONE });
}
