//! Reload, Back and Resume lose nothing.

use linefall_app::HostEvent;
use linefall_app::store::Memory;
use linefall_app::view::{ScreenKind, SeatView};
use linefall_bot::Strength;

use crate::player::{Player, history};
use crate::recorded::{race_link, sprint, strangers};

/// All of a seat that a reload must bring back.
fn lasting(seat: SeatView) -> impl PartialEq + std::fmt::Debug {
    (seat.field.stack, seat.hold, seat.next)
}

#[test]
fn back_pauses_a_game_and_then_leaves_it_waiting_at_home() {
    let mut player = Player::playing("mode=sprint");
    let seat = player.tap("Space KeyC Space").seat();
    player.back().expect("Paused");
    assert_eq!(player.addresses.len(), 2, "the game keeps its entry");
    player.back().expect("[*Resume (G)] Modern · Sprint 40, at 0 lines");
    assert_eq!(lasting(player.press("Resume").seat()), lasting(seat));
}

#[test]
fn back_goes_up_one_screen_at_a_time() {
    let mut player = Player::at("");
    player.press("Versus").press("Casual").begin().tap("Space Escape").press("Settings");
    assert_eq!(player.addresses.len(), 4);
    player.back().expect("Paused");
    assert_eq!(player.back().screen(), ScreenKind::Versus);
    assert_eq!(player.back().screen(), ScreenKind::Home);
}

#[test]
fn back_from_the_viewer_is_the_history_and_the_apps_own_back_adds_no_entry() {
    let mut player = Player::playing("");
    player.tap("Space").end_game().follow("#/").press("Records").press("History").press("Watch");
    assert_eq!(player.reload().screen(), ScreenKind::Watch);
    player.back().expect("[+History (3)]");
    assert_eq!(player.press("Back").addresses, ["#/"]);
}

#[test]
fn forward_opens_again_what_back_closed() {
    let mut player = Player::playing("");
    let stack = player.tap("Space").stack();
    let in_game = player.addresses.clone();
    player.back().back().send(HostEvent::History(in_game));
    assert_eq!(player.expect("Paused").stack(), stack);
}

#[test]
fn after_a_reload_resume_comes_first_and_no_key_throws_the_game_away() {
    let mut player = Player::playing("mode=sprint");
    let seat = player.tap("Space KeyC ArrowLeft Space").seat();
    player.reload().reload().tap("ArrowLeft ArrowDown Space KeyX").expect("[*Resume (Esc)]");
    assert_eq!(lasting(player.seat()), lasting(seat));
    assert_eq!(player.press("Resume").begin().tap("Space").end_game().figure("Pieces"), "3");
    assert!(history(&player.disk).contains("1 game."));
}

#[test]
fn the_link_of_a_game_that_was_cut_off_offers_it_first() {
    let disk = Memory::default();
    let stack = Player::playing_on(&disk, "mode=sprint").tap("Space").stack();
    let mut player = Player::on(&disk, "#/play?mode=sprint");
    player.tap("ArrowLeft").expect("[*Resume your last game (G)] [Start]");
    assert_eq!(player.press("Resume your last game").stack(), stack);
}

#[test]
fn a_second_tab_cannot_take_a_game_that_is_being_played() {
    let mut first = Player::playing("seed=1");
    first.tap("Space");
    let mut second = Player::on(&first.disk, &first.addresses[1]);
    assert_eq!(second.expect("[*Start]").expect("open in another window").stack(), []);
    assert_eq!(first.tap("Space").end_game().figure("Pieces"), "2");
}

#[test]
fn a_match_keeps_its_score_and_its_bot_wherever_it_is_cut() {
    let mut player = Player::at("#/versus");
    player.set("Rounds to win", "3").press("Casual").begin().top_out();
    player.reload().expect("Casual wins the round");
    player.follow("#/").expect("[*Resume (G)] Modern · Versus, at 0-1").press("Resume");
    player.press("Next round").reload().expect("Score 0-1, first to 3");
    player.press("Start").begin().tap("Space").reload().expect("Score 0-1, first to 3");
    player.follow("#/").press("Resume").expect("Score 0-1, first to 3").press("Resume").begin();
    assert_ne!(player.wait(4000).seats()[1].field.stack, []);
    player.top_out().expect("Casual 2:");
}

#[test]
fn a_challenge_survives_a_reload_before_and_after_it_starts() {
    let ghost = sprint(20, 3, Strength::Expert);
    let mut player = Player::at(&race_link(&strangers("sprint-20", &ghost)));
    let millis = ghost.game().now().millis();
    player.reload().expect(&format!("To beat: 0:{:02}.{:03}.", millis / 1000, millis % 1000));
    let seats = player.seats();
    assert_eq!(seats[0].next, seats[1].next);

    player.press("Start").begin().wait(3000).tap("Space Escape");
    let ghost_seat = player.seats().remove(1);
    assert!(!ghost_seat.field.stack.is_empty() && !ghost_seat.figures.is_empty());
    assert_eq!(player.reload().seats()[1], ghost_seat);
    assert_eq!(player.follow("#/").press("Resume").seats()[1], ghost_seat);
}

#[test]
fn a_game_that_is_restarted_or_not_resumed_is_kept() {
    let disk = Memory::default();
    Player::playing_on(&disk, "seed=1")
        .tap("Space KeyR")
        .begin()
        .tap("Space Escape")
        .press("Leave");
    Player::playing_on(&disk, "seed=2").tap("Space");
    Player::playing_on(&disk, "seed=3").tap("Space").end_game();
    assert!(history(&disk).contains("4 games."));
    Player::on(&disk, "#/records?tab=history").expect("3 games.");
}

#[test]
fn every_screen_comes_back_from_a_reload_as_it_was() {
    let mut player = Player::playing("mode=sprint&seed=2");
    player.tap("Space Space Space").end_game().reload();
    let steps = [
        "Analyse",
        "Next piece",
        "Back",
        "Back",
        "Rulesets",
        "Threes",
        "Save to my rulesets",
        "Edit",
        "Modes",
        "Back",
        "Back",
        "Back",
        "Back",
        "Learn",
        "Inspector",
        "Back",
        "Course",
        "Back",
        "Puzzles",
        "Rated puzzles",
        "Back",
        "Daily puzzle",
        "Back",
        "Back",
        "Openers",
        "Deal a bag",
        "Back",
        "Back",
        "Your habits",
        "Back",
        "The controls",
        "Back",
        "Back",
        "Records",
        "Achievements",
        "Back up",
        "Back",
        "Settings",
        "Look",
        "Back",
        "Versus",
        "Back",
        "Lab",
    ];
    for step in steps {
        let before = (player.press(step).text(), player.addresses.clone());
        assert_eq!((player.reload().text(), player.addresses.clone()), before, "{step}");
    }
}

#[test]
fn a_problem_stays_on_the_screen_where_it_was_seen() {
    let mut player = Player::at("#/nowhere");
    player.wait(60_000).expect("leads nowhere").press("Learn").expect_no("leads nowhere");
}

#[test]
fn the_address_of_a_game_that_is_not_here_says_so() {
    let mut player = Player::playing("");
    let address = player.tap("Space").end_game().addresses[1].clone();
    assert_eq!(Player::at(&address).expect("not stored here").screen(), ScreenKind::Home);
}

#[test]
fn a_game_that_was_resumed_and_ended_is_no_longer_offered() {
    let mut player = Player::playing("mode=marathon&seed=1");
    player.tap("Space Escape").press("Leave").press("Resume").press("End game");
    assert_eq!(player.wait(2000).press("Back").expect_no("Resume").screen(), ScreenKind::Home);
}
