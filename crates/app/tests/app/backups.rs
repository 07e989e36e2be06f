//! Backups and imports, and the files of the first release.

use std::fs;
use std::path::Path;

use linefall_app::HostEvent;
use linefall_app::store::{Memory, Reply};
use linefall_app::view::ScreenKind;

use crate::player::{Player, history};

fn released(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release-0.1").join(name)
}

fn released_home() -> Memory {
    let disk = Memory::default();
    disk.put("settings.toml", fs::read(released("home/settings.toml")).unwrap());
    for folder in ["games", "journals"] {
        for file in fs::read_dir(released("home").join(folder)).unwrap().map(Result::unwrap) {
            disk.put(
                &format!("{folder}/{}", file.file_name().display()),
                fs::read(file.path()).unwrap(),
            );
        }
    }
    disk
}

fn backup_with(settings: &str) -> Vec<u8> {
    let disk = Memory::default();
    disk.put("settings.toml", settings);
    Player::on(&disk, "").export()
}

#[test]
fn the_first_releases_home_opens_whole_and_its_unfinished_game_plays_on() {
    let disk = released_home();
    let mut player = Player::on(&disk, "");
    assert_eq!(player.view().notices, []);
    insta::assert_snapshot!("released_history", history(&disk));
    let before = player.press("Resume").stack().len();
    assert_eq!(player.press("Resume").begin().tap("Space").reload().stack().len(), before + 4);
    player.press("End game").expect_no("someone else").expect_no("not saved");
    assert!(history(&disk).contains("4 games."));
}

#[test]
fn the_first_releases_backup_brings_its_games_as_the_players_own() {
    let mut player = Player::at("");
    player.import(&fs::read(released("finished.linefall")).unwrap()).expect("Added 4 games.");
    assert!(!history(&player.disk).contains("someone else's"));
}

#[test]
fn a_game_that_is_exported_before_and_after_its_end_is_there_once() {
    let mut player = Player::playing("");
    let early = player.tap("Space Escape").press("Leave").export();
    player.import(&early).expect("[*Resume (G)]");
    let late = player.press("Resume").press("Resume").begin().tap("Space").end_game().export();
    for backups in [[&early, &late], [&late, &early]] {
        let mut elsewhere = Player::at("");
        elsewhere.import(backups[0]).import(backups[1]).expect_no("Resume");
        assert!(history(&elsewhere.disk).contains("1 game."));
        let results = elsewhere.follow("#/records?tab=history").press("Watch").press("Results");
        assert_eq!(results.figure("Pieces"), "2");
    }
}

#[test]
fn a_setting_that_was_put_back_to_its_default_takes_the_backups_value() {
    let mut player = Player::at("#/settings");
    player.set("Repeat delay", "90").set("Repeat delay", "167");
    player
        .import(&backup_with("handling.das = 120"))
        .expect("Took 1 setting")
        .expect("(DAS): 120 ms");
}

#[test]
fn a_setting_that_was_chosen_here_is_replaced_only_if_the_player_says_so() {
    let backup = backup_with("handling.das = 120");
    let mut player = Player::at("#/settings");
    player.set("Repeat delay", "90").import(&backup).expect("handling.das");
    player.press("Keep mine").expect("(DAS): 90 ms");
    player.import(&backup).press("Use the backup's").reload().expect("(DAS): 120 ms");
}

#[test]
fn an_import_never_mixes_two_sets_of_keys_into_a_clash() {
    let mut player = Player::at("#/settings?tab=keys");
    player.press("Change").tap("KeyJ").import(&backup_with("keys.modern.hold = \"KeyJ\""));
    player.press("Use the backup's").expect("Hold | J").expect("Left | ←").expect_no("clashes");
}

#[test]
fn a_wrong_setting_is_named_and_the_others_are_used() {
    let disk = Memory::default();
    disk.put("settings.toml", "\u{feff}[Handling]\r\ndass = 1\r\narr = 999\r\nDAS = 50\r\n");
    let mut player = Player::on(&disk, "");
    player.expect("no setting called handling.dass").expect("from 0 to 100");
    player.press("Settings").expect("(DAS): 50 ms");
}

#[test]
fn the_player_is_told_once_that_the_browser_may_clear_their_games() {
    let evictable = || HostEvent::Stored(Reply::Evictable(true));
    let mut player = Player::playing("");
    player.tap("Space").end_game().send(evictable());
    player.expect("may clear your games").press("Back up").expect("has not promised to keep");
    player.follow("#/").reload().send(evictable());
    player.expect_no("may clear");
}

#[test]
fn a_file_that_was_set_aside_can_be_downloaded() {
    let disk = Memory::default();
    disk.put("games/mine.linefall", "nonsense");
    let mut player = Player::on(&disk, "#/records?tab=backup");
    assert_eq!(player.expect("mine.linefall").press("Download").downloaded, b"nonsense");
}

#[test]
fn a_dropped_file_may_hold_a_link() {
    let mut player = Player::playing("");
    let link = player.tap("Space").end_game().press("Replay").press("Link").copied.clone();
    let mut friend = Player::at("");
    assert_eq!(friend.import(format!("\u{feff}{link}\r\n").as_bytes()).screen(), ScreenKind::Watch);
    friend.import(b"a shopping list").expect("not a Linefall replay");
}
