//! What a game tells the front ends, beyond the moves themselves.

use linefall_engine::Button::{Clockwise, HardDrop, Left, Right};
use linefall_engine::{Event, Input, Rules, Tile};

use crate::support::Player;

fn blocks(game: &Player) -> Vec<Event> {
    game.log.events.iter().copied().filter(|event| matches!(event, Event::Blocked(_))).collect()
}

/// An I that is about to clear four rows, with another behind it.
fn over_a_well(rows: usize) -> Player {
    let mut game = Player::new("modern", &vec!["#####.####"; rows], "II");
    game.tap(&[Clockwise]);
    game
}

#[test]
fn a_slide_into_the_wall_is_blocked_once_and_so_is_each_later_press() {
    for name in Rules::names() {
        let mut game = Player::new(name, &[], "");
        let ticks = if game.rules().frame_rate().is_some() { 70 } else { 1000 };
        game.wait_for_piece();
        game.hold_for(Left, ticks).wait(1);
        assert_eq!(blocks(&game), [Event::Blocked(-1)], "{name}");
        game.tap(&[Left, Right]);
        assert_eq!(blocks(&game), [Event::Blocked(-1); 2], "{name}");
    }
}

#[test]
fn each_full_row_is_reported_with_its_tiles_just_before_the_lock() {
    let mut game = Player::new("modern", &["JJJ....LL#"], "I");
    game.tap(&[HardDrop]);
    let lock = game.log.events.iter().position(|event| matches!(event, Event::Locked(_))).unwrap();
    let Event::RowFilled { y: 0, tiles } = game.log.events[lock - 1] else { panic!("no row") };
    let tile = |letter| Tile::Piece(game.rules().kind(letter).unwrap());
    assert_eq!([tiles[0], tiles[3], tiles[9]], [tile('J'), tile('I'), Tile::Garbage]);
}

#[test]
fn a_lock_has_the_points_of_its_clear_and_its_rows_of_garbage() {
    let mut game = over_a_well(9);
    game.tap(&[HardDrop]);
    assert_eq!((game.last_lock().points, game.last_lock().garbage_rows), (800, 4));
    game.tap(&[Clockwise, HardDrop]);
    assert_eq!(game.last_lock().points, 1250);
    assert_eq!((game.stats().garbage_cleared, game.stats().longest_back_to_back), (8, 2));
}

#[test]
fn an_attack_says_what_it_cancelled_and_sends_the_rest() {
    let mut game = over_a_well(5);
    game.input(Input::Garbage(3)).tap(&[HardDrop]);
    assert!(game.log.events.windows(2).any(|pair| pair == [Event::Cancelled(3), Event::Sent(1)]));
}

#[test]
fn a_row_that_is_still_being_shown_is_neither_a_line_nor_a_single_yet() {
    for (name, row) in [("flash", "##########"), ("nes", "####..####")] {
        let mut game = Player::new(name, &[row], "O");
        game.push_down();
        assert!(game.clearing().is_some(), "{name}");
        assert_eq!((game.lines(), game.stats().clears[0]), (0, 0), "{name}");
        game.wait_until(|game| game.clearing().is_none() && game.piece().is_some());
        assert_eq!((game.lines(), game.stats().clears[0]), (1, 1), "{name}");
    }
}
