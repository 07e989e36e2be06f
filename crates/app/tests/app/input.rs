//! Keys, pads and fingers. Each has one receiver.

use linefall_app::store::Memory;
use linefall_app::view::ScreenKind;
use linefall_app::{Contact, HostEvent, Key, PadChange, Point, Stroke};
use linefall_engine::Time;

use crate::player::{Player, key, terminal};

const PAD_UP: u8 = 12;
const PAD_LEFT: u8 = 14;

fn pad(player: &mut Player, changes: &[(u8, bool)]) {
    let change = |&(button, down): &(u8, bool)| PadChange { pad: 0, button, down };
    player.send(HostEvent::Pads(changes.iter().map(change).collect()));
}

fn down(player: &mut Player, key: Key) -> bool {
    player.send(HostEvent::Key(key, Stroke::Down))
}

/// A finger that goes through `points`, `gap` milliseconds apart.
fn swipe(player: &mut Player, gap: u64, points: [(f32, f32); 3]) {
    for (contact, (x, y)) in [Contact::Down, Contact::Move, Contact::Up].into_iter().zip(points) {
        player.wait(gap).send(HostEvent::Pointer(contact, Point { x, y }));
    }
}

fn on_a_phone(query: &str) -> Player {
    let mut player = Player::playing(query);
    player.send(HostEvent::Touch(true));
    player
}

/// A game in a terminal that reports no releases.
fn tapping() -> Player {
    let mut player = Player::start(&Memory::default(), terminal(false));
    player.follow("#/play").press("Start").begin();
    player
}

/// A machine whose settings file has these modern keys.
fn with_keys(keys: &str) -> Memory {
    let disk = Memory::default();
    disk.put("settings.toml", format!("[keys.modern]\n{keys}"));
    disk
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_every_key() {
    let mut player = Player::playing("");
    let column = player.stroke("ArrowLeft", Stroke::Down).column();
    player.send(HostEvent::Away);
    assert_eq!(
        player.wait(5000).expect("Paused").press("Resume").begin().wait(500).column(),
        column
    );
}

#[test]
fn keys_whose_release_was_missed_can_be_let_go_without_a_pause() {
    let mut player = Player::playing("");
    let column = player.stroke("ArrowLeft", Stroke::Down).column();
    player.send(HostEvent::ReleaseKeys);
    assert_eq!(player.wait(500).expect_no("Paused").column(), column);
}

#[test]
fn bound_keys_belong_to_the_game_in_play_and_to_the_page_elsewhere() {
    assert!(down(&mut Player::playing(""), key("ArrowDown")));
    assert!(!down(&mut Player::playing(""), key("F5")));
    assert!(!down(&mut Player::at(""), key("ArrowDown")));
}

#[test]
fn a_direction_held_through_the_countdown_is_charged() {
    let mut player = Player::at("#/play");
    player.press("Start").stroke("ArrowLeft", Stroke::Down).begin();
    assert_eq!(player.wait(140).column(), 0);
}

#[test]
fn a_key_acts_at_its_own_time_stamp() {
    let mut player = Player::playing("");
    let start = player.now;
    let column = player.column();
    // No frame is drawn between the two, and the key comes up a millisecond before it repeats.
    for (millis, stroke) in [(5, Stroke::Down), (171, Stroke::Up)] {
        player
            .app
            .handle(start + Time::from_millis(millis), HostEvent::Key(key("ArrowLeft"), stroke));
    }
    assert_eq!(player.wait(400).column(), column - 1);
}

#[test]
fn two_keys_for_one_button_hold_it_until_both_are_up() {
    let mut player = Player::playing_on(&with_keys("left = [\"ArrowLeft\", \"KeyJ\"]"), "");
    player.stroke("KeyJ", Stroke::Down).stroke("ArrowLeft", Stroke::Down);
    assert_eq!(player.stroke("KeyJ", Stroke::Up).wait(400).column(), 0);
}

#[test]
fn game_keys_go_by_position_and_are_shown_by_their_label() {
    let mut player = Player::playing("seed=1");
    let before = player.seat().field.piece;
    // On AZERTY, with Caps Lock on.
    down(&mut player, Key { letter: Some('W'), ..key("KeyZ") });
    assert_ne!(player.expect("W Rotate back").seat().field.piece, before);
}

#[test]
fn shortcuts_go_by_letter_in_either_case() {
    let mut player = Player::playing("mode=zen");
    down(player.tap("Space"), Key { letter: Some('z'), control: true, ..key("KeyW") });
    assert_eq!(player.stack(), []);
    down(player.tap("Escape"), Key { letter: Some('E'), ..key("KeyD") });
    assert_eq!(player.screen(), ScreenKind::Results);
}

#[test]
fn a_russian_layout_presses_a_dialogs_buttons() {
    let mut player = Player::playing("");
    down(player.tap("Escape"), Key { letter: Some('у'), ..key("KeyE") });
    assert_eq!(player.screen(), ScreenKind::Results);
    let mut player = Player::playing("");
    down(player.tap("Escape"), Key { letter: Some('й'), ..key("KeyQ") });
    assert_eq!(player.screen(), ScreenKind::Home);
}

#[test]
fn a_dialog_gives_up_any_letter_that_the_player_has_bound() {
    let disk = with_keys("pause = \"KeyQ\"\nrestart = \"KeyV\"\ncw = \"KeyE\"");
    let mut player = Player::playing_on(&disk, "");
    player
        .tap("Space KeyQ KeyE")
        .expect("[*Resume (Q)] [Restart (V)] [End game (F)] [Settings (S)] [Leave (T)]");
    player.tap("KeyF").expect("[*Play again (V)] [Analyse]");
}

#[test]
fn a_rebound_key_is_kept_and_a_clash_is_shown() {
    let disk = Memory::default();
    let mut player = Player::on(&disk, "#/settings?tab=keys");
    player.press("Change").tap("KeyZ").expect("clashes with Rotate back");
    player.press("Change").tap("KeyJ").expect_no("clashes");
    let mut player = Player::playing_on(&disk, "");
    let column = player.column();
    assert_eq!(player.tap("KeyJ ArrowLeft").column(), column - 1);
}

#[test]
fn enter_is_left_to_press_cancel_while_a_key_is_being_bound() {
    let mut player = Player::at("#/settings?tab=keys");
    assert!(!down(player.press("Change"), key("Enter")));
    player.press("Cancel").expect("Left | ← [Change]");
}

#[test]
fn the_vim_preset_steers_and_moves_to_each_wall() {
    let disk = Memory::default();
    Player::on(&disk, "#/settings?tab=keys").press("Vim").expect("[+Vim]").expect_no("clashes");
    let mut player = Player::on(&disk, "#/lab?queue=O");
    player.press("Play from here").begin();
    assert_eq!(player.tap("KeyH").column(), 3);
    assert_eq!(player.tap("KeyY").column(), 0);
    assert_eq!(player.tap("KeyO").column(), 8);
}

#[test]
fn the_settings_board_plays_with_the_handling_just_chosen_and_takes_the_arrows() {
    let mut player = Player::at("#/settings");
    player.press("Try it").set("Repeat delay", "20").set("Repeat gap", "0");
    assert!(down(&mut player, key("ArrowLeft")));
    assert_eq!(player.wait(60).expect("Repeat delay (DAS): 20 ms").column(), 0);
}

#[test]
fn hiding_the_next_piece_lasts_for_that_game_alone() {
    let disk = Memory::default();
    let mut player = Player::playing_on(&disk, "rules=nes");
    assert_eq!(player.tap("KeyN").seat().next.len(), 0);
    assert_eq!(player.tap("KeyR").seat().next.len(), 1);
    assert_eq!(Player::playing_on(&disk, "").seat().next.len(), 5);
}

#[test]
fn a_held_or_bouncing_hard_drop_key_drops_one_piece() {
    let mut player = Player::playing("");
    player.stroke("Space", Stroke::Down).wait(10).stroke("Space", Stroke::Up);
    player.wait(40).stroke("Space", Stroke::Down);
    for _ in 0..15 {
        player.wait(33).stroke("Space", Stroke::Repeat);
    }
    assert_eq!(player.stack().len(), 4);
    assert_eq!(player.stroke("Space", Stroke::Up).tap("Space").stack().len(), 8);
}

#[test]
fn without_releases_a_stream_of_repeats_drops_once_and_real_taps_all_count() {
    let mut player = tapping();
    player.expect("no key releases");
    for _ in 0..15 {
        player.stroke("Space", Stroke::Tap).wait(33);
    }
    assert_eq!(player.wait(200).stack().len(), 4);
    for _ in 0..3 {
        player.stroke("Space", Stroke::Tap).wait(110);
    }
    assert_eq!(player.stack().len(), 16);
}

#[test]
fn without_releases_soft_drop_stops_soon_after_its_last_tap() {
    let mut player = tapping();
    let piece = player.stroke("ArrowDown", Stroke::Tap).wait(150).seat().field.piece;
    assert_eq!(player.wait(300).seat().field.piece, piece);
}

#[test]
fn a_bouncing_pad_button_drops_one_piece() {
    let mut player = Player::playing("");
    for down in [true, false, true, false] {
        pad(player.wait(8), &[(PAD_UP, down)]);
    }
    assert_eq!(player.stack().len(), 4);
}

#[test]
fn a_diagonal_never_hard_drops() {
    let mut player = Player::playing("");
    pad(&mut player, &[(PAD_UP, true), (PAD_LEFT, true)]);
    pad(player.wait(100), &[(PAD_UP, false)]);
    pad(player.wait(100), &[(PAD_LEFT, false), (PAD_UP, true)]);
    assert_eq!(player.stack(), []);
}

#[test]
fn a_finger_drags_the_piece_and_a_crooked_flick_drops_it_straight() {
    let mut player = on_a_phone("");
    let column = player.column();
    swipe(&mut player, 150, [(5.0, 10.0), (2.9, 10.0), (2.9, 10.0)]);
    swipe(&mut player, 20, [(5.0, 10.0), (5.6, 8.0), (6.3, 5.0)]);
    assert_eq!(player.stack().iter().map(|&(x, _)| x).min(), Some(column - 2));
}

#[test]
fn a_newcomers_game_and_every_pause_list_the_gestures() {
    let mut player = on_a_phone("");
    player.expect("Flick down to drop").expect_no("Hard drop");
    player.tap("Space Space Space").expect_no("Flick down to drop");
    player.press("Pause").expect("Flick down to drop");
}

#[test]
fn the_finesse_drill_accepts_a_drag_to_the_wall_but_not_a_detour() {
    let flick = [(5.0, 10.0), (5.0, 8.0), (5.0, 5.0)];
    let mut player = on_a_phone("mode=finesse&seed=7");
    swipe(&mut player, 150, [(8.0, 10.0), (1.0, 10.0), (1.0, 10.0)]);
    swipe(&mut player, 20, flick);
    assert_eq!(player.stack().len(), 4);

    swipe(&mut player, 150, [(5.0, 10.0), (3.9, 10.0), (5.1, 10.0)]);
    swipe(&mut player, 20, flick);
    assert_eq!(player.expect("the long way").expect_no("hold left").stack().len(), 4);
}

#[test]
fn keys_meant_for_the_last_piece_do_not_leave_the_results() {
    let mut player = Player::playing("rules=smooth");
    player.stroke("ArrowDown", Stroke::Down);
    player.until(|it| it.screen() == ScreenKind::Results, |it| _ = it.wait(50));
    for _ in 0..10 {
        assert!(down(player.wait(200), key("Space")));
    }
    assert_eq!(player.tap("Escape").screen(), ScreenKind::Results);
    assert!(down(player.wait(5000), key("Space")), "a game key never presses the focused button");
    assert_eq!(player.tap("Escape").screen(), ScreenKind::Home);
}

#[test]
fn taps_meant_for_the_last_piece_press_nothing() {
    let mut player = on_a_phone("");
    player.until(|it| it.screen() == ScreenKind::Results, |it| _ = it.tap("Space"));
    for _ in 0..8 {
        assert_eq!(player.wait(250).press("Play again").screen(), ScreenKind::Results);
    }
    assert_eq!(player.wait(400).press("Play again").screen(), ScreenKind::Game);
}

#[test]
fn neither_friends_keys_press_a_button_of_the_results() {
    let mut player = Player::at("#/versus");
    player.press("A friend").begin();
    player.until(|it| it.screen() == ScreenKind::Results, |it| _ = it.tap("KeyW"));
    player.wait(2000).tap("KeyW KeyV KeyS KeyD KeyM Period");
    assert_eq!(player.screen(), ScreenKind::Results);
}
