//! Keys, pads and fingers, and the faults that players meet with them in other games.

use linefall_app::store::{Memory, Value};
use linefall_app::{Contact, Event, Front, Key, Stroke};
use linefall_engine::Time;

use crate::player::{Player, key};

const PAD_UP: u8 = 12;
const PAD_LEFT: u8 = 14;

fn pad(player: &mut Player, changes: &[(u8, bool)]) {
    player.send(Event::Pads(changes.iter().map(|&(button, down)| (0, button, down)).collect()));
}

/// A game in a terminal that reports no releases.
fn tapping() -> Player {
    let mut player = Player::start(&Memory::default(), Front::Terminal, false);
    player.send(Event::Route("#/play".into()));
    player.press("Start").begin();
    player
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_every_key() {
    let mut player = Player::playing("");
    let column = player.stroke("ArrowLeft", Stroke::Down).column();
    player.send(Event::Away);
    assert_eq!(player.wait(5000).view().name, "paused");
    assert_eq!(player.press("Resume").begin().wait(500).column(), column);
}

#[test]
fn bound_keys_belong_to_the_game_in_play_and_to_the_page_elsewhere() {
    let down = |code| Event::Key(key(code), Stroke::Down);
    assert!(Player::playing("").send(down("ArrowDown")));
    assert!(!Player::playing("").send(down("F5")));
    assert!(!Player::at("").send(down("ArrowDown")));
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
    let (start, column) = (player.now, player.column());
    // No frame is drawn between the two, and the key comes up a millisecond before it repeats.
    player.app.handle(start + Time::from_millis(5), Event::Key(key("ArrowLeft"), Stroke::Down));
    player.app.handle(start + Time::from_millis(171), Event::Key(key("ArrowLeft"), Stroke::Up));
    assert_eq!(player.wait(400).column(), column - 1);
}

#[test]
fn two_keys_for_one_button_hold_it_until_both_are_up() {
    let mut player = Player::at("#/settings");
    player.press("Keys").press("Add").tap("KeyJ").send(Event::Route("#/play".into()));
    player.press("Start").begin().stroke("KeyJ", Stroke::Down).stroke("ArrowLeft", Stroke::Down);
    assert_eq!(player.stroke("KeyJ", Stroke::Up).wait(400).column(), 0);
}

#[test]
fn game_keys_go_by_position_and_are_shown_by_their_label() {
    let mut player = Player::playing("seed=1");
    let before = player.seat().well.piece;
    // On AZERTY, with Caps Lock on.
    player.send(Event::Key(Key { letter: Some('W'), ..key("KeyZ") }, Stroke::Down));
    assert_ne!(player.seat().well.piece, before);
    let keys = player.view().stage.unwrap().keys;
    assert_eq!(keys.iter().find(|hint| hint.does == "Turn back").unwrap().key, "W");
}

#[test]
fn shortcuts_go_by_letter_in_either_case() {
    let mut player = Player::playing("mode=zen");
    let undo = Key { letter: Some('z'), control: true, ..key("KeyW") };
    player.tap("Space").send(Event::Key(undo, Stroke::Down));
    assert!(player.stack().is_empty());
    player.tap("Escape").send(Event::Key(Key { letter: Some('Q'), ..key("KeyA") }, Stroke::Down));
    assert_eq!(player.view().name, "home");
}

#[test]
fn a_rebound_key_is_kept_and_a_clash_is_shown() {
    let disk = Memory::default();
    let mut player = Player::on(&disk, "#/settings");
    assert!(player.press("Keys").press("Change").tap("KeyZ").sees("clashes with Turn back"));
    assert!(!player.press("Change").tap("KeyJ").sees("clashes"));
    let mut player = Player::on(&disk, "#/play");
    let column = player.press("Start").begin().column();
    assert_eq!(player.tap("KeyJ ArrowLeft").column(), column - 1);
}

#[test]
fn the_settings_board_plays_with_the_handling_just_chosen() {
    let mut player = Player::at("#/settings");
    player.set("Repeat delay", Value::Number(20)).set("Repeat gap", Value::Number(0));
    assert_eq!(player.press("Try it").tap("ArrowLeft").column(), 0);
}

#[test]
fn a_held_hard_drop_key_drops_one_piece() {
    let mut player = Player::playing("");
    player.stroke("Space", Stroke::Down);
    (0..15).for_each(|_| _ = player.wait(33).stroke("Space", Stroke::Repeat));
    assert_eq!(player.stack().len(), 4);
}

#[test]
fn without_releases_a_stream_of_repeats_drops_once_and_real_taps_all_count() {
    let mut player = tapping();
    assert!(player.sees("no key releases"));
    (0..15).for_each(|_| _ = player.stroke("Space", Stroke::Tap).wait(33));
    assert_eq!(player.wait(200).stack().len(), 4);
    (0..3).for_each(|_| _ = player.stroke("Space", Stroke::Tap).wait(110));
    assert_eq!(player.stack().len(), 16);
}

#[test]
fn without_releases_soft_drop_stops_soon_after_its_last_tap() {
    let mut player = tapping();
    let piece = player.stroke("ArrowDown", Stroke::Tap).wait(150).seat().well.piece;
    assert_eq!(player.wait(300).seat().well.piece, piece);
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
    assert!(player.stack().is_empty());
}

#[test]
fn a_finger_drags_the_piece_and_a_crooked_flick_drops_it_straight() {
    let mut player = Player::playing("");
    player.send(Event::Touch(true));
    let column = player.column();
    let mut swipe = |gap, points: [(f32, f32); 3]| {
        for (contact, (x, y)) in [Contact::Down, Contact::Move, Contact::Up].into_iter().zip(points)
        {
            player.wait(gap).send(Event::Pointer(contact, x, y));
        }
    };
    swipe(150, [(5.0, 10.0), (2.9, 10.0), (2.9, 10.0)]);
    swipe(20, [(5.0, 10.0), (5.6, 8.0), (6.3, 5.0)]);
    assert_eq!(player.stack().iter().map(|square| square.x).min(), Some(column - 2));
}
