//! What each screen shows, whole.

use insta::assert_snapshot;
use linefall_app::store::Memory;
use linefall_bot::Strength;

use crate::player::{Player, terminal};
use crate::recorded::sprint;

#[test]
fn a_newcomers_menus() {
    for (name, link) in [
        ("home", "#/"),
        ("rulesets", "#/rulesets"),
        ("modes", "#/modes?rules=nes"),
        ("versus", "#/versus"),
        ("learn", "#/learn"),
        ("settings", "#/settings"),
        ("keys", "#/settings?tab=keys"),
        ("backup", "#/records?tab=backup"),
        ("lab", "#/lab?board=TT.......x&queue=IO&hold=S"),
        ("ready", "#/play?mode=sprint&seed=1"),
    ] {
        assert_snapshot!(name, Player::at(link).text());
    }
}

#[test]
fn a_game_and_its_pause() {
    let mut player = Player::playing("mode=marathon&seed=1");
    assert_snapshot!("playing", player.tap("Space KeyC ArrowLeft").text());
    assert_snapshot!("paused", player.tap("Escape").text());
}

#[test]
fn a_regulars_screens() {
    let disk = Memory::default();
    let mut player = Player::start(&disk, terminal(true));
    for (seed, strength) in [(1, Strength::Casual), (2, Strength::Skilled), (3, Strength::Expert)] {
        player.follow("#/").follow(&format!("#/play?mode=sprint&seed={seed}")).press("Start");
        player.begin().play_like(&sprint(40, seed, strength));
    }
    assert_snapshot!("results", player.text());
    assert_snapshot!("viewer", player.press("Replay").wait(3000).text());
    assert_snapshot!("home_again", player.follow("#/").text());
    assert_snapshot!("progress", player.press("Records").text());
    assert_snapshot!("history", player.press("History").text());
}
