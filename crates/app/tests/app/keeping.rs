//! Records, resuming, replays and links.

use linefall_app::store::{Memory, Value};
use linefall_app::{Event, link};

use crate::player::Player;

fn started(disk: &Memory, query: &str) -> Player {
    let mut player = Player::on(disk, &format!("#/play?{query}"));
    player.press("Start").begin();
    player
}

/// The viewer, paused at the end of a game of three pieces.
fn watching() -> Player {
    let mut player = Player::playing("mode=sprint&seed=3");
    player.tap("Space KeyC ArrowLeft Space KeyX Space").end_game().press("Replay").wait(2000);
    player
}

fn fragment(link: &str) -> &str {
    &link[link.find('#').unwrap()..]
}

#[test]
fn a_killed_game_is_offered_again_where_it_was() {
    let disk = Memory::default();
    let seat = started(&disk, "mode=sprint").tap("Space KeyC ArrowLeft Space").seat();
    let mut player = Player::on(&disk, "");
    let resumed = player.press("Resume").seat();
    assert_eq!(
        (resumed.well.stack, resumed.hold, resumed.next),
        (seat.well.stack, seat.hold, seat.next)
    );
    assert_eq!(player.press("Resume").begin().tap("Space").end_game().figure("Pieces"), "3");
    assert!(Player::on(&disk, "#/records").sees("1 game in all"));
}

#[test]
fn a_game_that_is_left_restarted_or_not_resumed_is_kept() {
    let disk = Memory::default();
    started(&disk, "seed=1").tap("Space KeyR").begin().tap("Space Space Escape").press("Leave");
    started(&disk, "seed=2").tap("Space");
    started(&disk, "seed=3").tap("Space").end_game();
    assert!(Player::on(&disk, "#/records").sees("4 games in all"));
}

#[test]
fn only_a_better_game_without_help_is_a_record() {
    let disk = Memory::default();
    let play = |query, keys| {
        let mut player = started(&disk, query);
        player.tap(keys).end_game();
        player
    };
    assert!(play("seed=1", "Space Space").sees("Your first record"));
    assert!(play("seed=1", "Space").sees("Your best is"));
    assert!(play("seed=1", "Space Space Space").sees("New record"));
    assert!(play("seed=1&mode=practice", "Space Space Space Space").sees("sets no record"));
    assert!(started(&disk, "seed=1").wait(500).figure("Versus best").starts_with('-'));
    assert!(Player::on(&disk, "#/records").press("Records").sees("Your last 3 games"));
}

#[test]
fn with_a_full_disk_the_game_plays_and_says_that_it_is_not_saving() {
    let disk = Memory::default();
    let mut player = started(&disk, "");
    disk.fail(0..usize::MAX);
    player.tap("Space").end_game();
    assert!(player.view().name == "results" && player.sees("Not saving"));
}

#[test]
fn a_wrong_setting_is_named_and_the_others_are_used() {
    let disk = Memory::default();
    let file = "\u{feff}[Handling]\r\ndass = 1\r\narr = 999\r\nDAS = 50\r\n";
    disk.put("settings.toml", file.as_bytes());
    let player = Player::on(&disk, "#/settings");
    assert!(player.sees("no setting called handling.dass") && player.sees("from 0 to 100"));
    assert!(player.sees("50 ms"));
}

#[test]
fn the_viewer_shows_the_same_board_however_a_moment_is_reached() {
    let mut player = watching();
    let end = player.stack();
    player.set("Speed", Value::Number(0));
    let stepped = [(); 3].map(|()| player.press("Next piece").stack());
    assert_eq!(stepped[2], end);
    assert_eq!(player.press("Previous piece").stack(), stepped[1]);
    assert_eq!(player.press("Faster").press("Play").wait(2000).stack(), end);
}

#[test]
fn taking_over_goes_on_from_that_moment_and_sets_no_record() {
    let mut player = watching();
    let there = player.set("Speed", Value::Number(0)).press("Next piece").stack();
    assert_eq!(player.press("Take over").begin().stack(), there);
    assert!(player.tap("Space").end_game().sees("sets no record"));
}

#[test]
fn a_friend_watches_a_link_or_races_its_ghost_on_the_same_pieces() {
    let mut player = watching();
    let mut friend = Player::at(fragment(&player.press("Link").copied));
    assert_eq!(friend.wait(2000).stack(), player.stack());

    let mut friend = Player::at(fragment(&player.press("Challenge").copied));
    let seats = friend.press("Start").view().stage.unwrap().seats;
    assert_eq!(seats[0].next, seats[1].next);
    assert_eq!(friend.begin().wait(2000).view().stage.unwrap().seats[1].well.stack, player.stack());
}

#[test]
fn a_single_imported_replay_is_stored_and_shown() {
    let file = link::decode(&watching().press("Link").copied).unwrap().to_bytes();
    let mut player = Player::at("#/records");
    player.send(Event::File(file));
    assert_eq!(player.view().name, "watch");
    assert!(player.press("Back").sees("1 game in all"));
}
