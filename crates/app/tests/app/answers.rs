//! Storage and the bot may answer late, twice or never.

use linefall_app::HostEvent;
use linefall_app::store::Memory;
use linefall_app::view::{Role, ScreenKind};

use crate::player::{Answers, Player, history};

fn late(mut player: Player) -> Player {
    player.answers = Answers::Late;
    player
}

#[test]
fn results_wait_for_the_game_to_be_stored_but_not_for_ever() {
    let disk = Memory::default();
    Player::playing_on(&disk, "seed=1").tap("Space").end_game();
    let mut player = late(Player::playing_on(&disk, "seed=1"));
    assert_eq!(player.tap("Space Space").end_game().wait(1000).screen(), ScreenKind::Game);
    player.wait(1100).expect("not saved yet").expect_no("New record");
    player.deliver().expect("New record").expect_no("not saved");
}

#[test]
fn answers_that_come_twice_count_once() {
    let mut player = Player::at("#/versus");
    player.answers = Answers::Twice;
    player.press("Expert").begin().wait(3000).top_out().expect("Expert 1:");
    assert_eq!(player.addresses.len(), 3);
    player.follow("#/records?tab=history").expect("1 game.").press("Watch");
    assert_eq!(player.back().screen(), ScreenKind::Records);
}

#[test]
fn a_hint_that_comes_after_its_piece_is_not_shown() {
    let mut player = late(Player::playing("mode=zen"));
    player.tap("KeyH").expect("Thinking").tap("Space").deliver();
    assert_eq!(player.expect_no("Thinking").cells(Role::Hint), []);
}

#[test]
fn a_failed_worker_ends_the_thinking_and_the_review() {
    let mut player = late(Player::playing("mode=zen"));
    player.tap("Space KeyH").lose_answers().send(HostEvent::WorkFailed);
    player.expect_no("Thinking").expect("The bot has stopped working");

    let mut player = late(std::mem::replace(player.deliver().end_game(), Player::at("")));
    player.press("Analyse").expect("Graded 0 of 1").lose_answers().send(HostEvent::WorkFailed);
    player.expect("The analysis stopped at 0 of 1");
}

#[test]
fn a_bot_whose_worker_has_failed_still_plays() {
    let mut player = late(Player::at("#/versus"));
    player.press("Expert").begin().wait(100).lose_answers().send(HostEvent::WorkFailed);
    assert_eq!(player.wait(2000).seats()[1].field.stack.len(), 4);
}

#[test]
fn a_game_that_is_read_after_the_player_has_left_does_not_open() {
    let mut player = Player::playing("");
    player.tap("Space").end_game().follow("#/records?tab=history");
    let mut player = late(player);
    assert_eq!(player.press("Watch").screen(), ScreenKind::Loading);
    assert_eq!(player.back().deliver().screen(), ScreenKind::Records);
}

#[test]
fn a_resume_that_is_left_before_its_answer_still_waits_for_any_tab() {
    let disk = Memory::default();
    let stack = Player::playing_on(&disk, "").tap("Space").stack();
    let mut player = late(Player::on(&disk, ""));
    player.press("Resume").back().deliver();
    assert_eq!(Player::on(&disk, "").press("Resume").stack(), stack);
}

#[test]
fn a_late_reading_of_the_settings_does_not_undo_a_newer_change() {
    let mut player = late(Player::at("#/settings"));
    player.send(HostEvent::Returned);
    player.set("Repeat delay", "90").deliver().expect("(DAS): 90 ms");
}

#[test]
fn another_tabs_settings_and_games_are_taken_up_on_return() {
    let mut player = Player::at("#/settings");
    Player::on(&player.disk, "#/settings").set("Repeat gap", "5");
    Player::playing_on(&player.disk, "mode=marathon&seed=1").tap("Space").end_game();
    player.send(HostEvent::Returned);
    player.expect("(ARR): 5 ms").back().expect("Best 38");
}

#[test]
fn with_a_full_disk_the_game_plays_and_says_that_it_is_not_saved() {
    let mut player = Player::playing("");
    player.disk.fail(0..usize::MAX);
    player.tap("Space").end_game().expect("not saved yet").expect("Not saving: the disk is full");
    player.disk.fail(0..0);
    player.app.close(player.now);
    player.deliver().expect_no("Not saving");
    assert!(history(&player.disk).contains("1 game."));
}
