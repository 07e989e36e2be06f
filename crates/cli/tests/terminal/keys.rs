//! Keys, with the kitty keyboard protocol and without it.

use super::*;

const LEFT_DOWN: &str = "\x1b[1;1:1D";
const LEFT_UP: &str = "\x1b[1;1:3D";
const SPACE_DOWN: &str = "\x1b[32u";
const SPACE_REPEAT: &str = "\x1b[32;1:2u";
const SPACE_UP: &str = "\x1b[32;1:3u";
const X_TAP: &str = "\x1b[120u\x1b[120;1:3u";

fn blocks_landed(window: &Window) -> usize {
    board(&window.seen())[..15].concat().matches('#').count()
}

#[test]
fn with_releases_a_held_move_goes_on_through_a_rotation() {
    let home = Home::new();
    let window = home.zen(KITTY);
    window.send(&format!("{LEFT_DOWN}{X_TAP}"));
    window.floor_is(":.........");
    assert!(!window.text().contains("no key releases"));
}

#[test]
fn with_releases_a_tap_moves_one_column() {
    let home = Home::new();
    let window = home.zen(KITTY);
    window.send(&format!("{LEFT_DOWN}{LEFT_UP}"));
    window.floor_is("..::::....");
    window.let_a_key_slide();
    window.floor_is("..::::....");
}

#[test]
fn with_releases_a_held_hard_drop_drops_one_piece_and_each_press_drops_one() {
    let home = Home::new();
    let window = home.zen(KITTY);
    window.send(&format!("{SPACE_DOWN}{}{SPACE_UP}{LEFT_DOWN}", SPACE_REPEAT.repeat(8)));
    window.floor_is(":::####...");
    assert_eq!(blocks_landed(&window), 4);
    for _ in 0..2 {
        // Two presses at one instant would be a key that bounces.
        window.let_the_clock_run(2);
        window.send(&format!("{SPACE_DOWN}{SPACE_UP}"));
    }
    window.until("three pieces", |seen| {
        board(seen).iter().take(15).flat_map(|row| row.matches('#')).count() == 12
    });
}

#[test]
fn without_releases_a_line_says_so_and_a_stream_of_hard_drops_is_one() {
    let home = Home::new();
    let window = home.zen(LEGACY);
    window.shows("no key releases");
    window.send(&format!("{}{}", " ".repeat(8), LEFT.repeat(3)));
    window.floor_is(":::####...");
    assert_eq!(blocks_landed(&window), 4);
    window.rest();
    window.send(" ");
    window.floor_is("#######...");
}

#[test]
fn a_terminal_that_never_answers_loses_no_key() {
    let home = Home::new();
    let window = home.zen("");
    window.send(LEFT);
    window.floor_is("..::::....");
    window.send(LEFT);
    window.floor_is(".::::.....");
}

#[test]
fn a_terminal_with_only_the_first_flag_gets_no_stuck_keys() {
    let home = Home::new();
    let window = home.zen("\x1b[?1u\x1b[?62c");
    window.send(LEFT);
    window.floor_is("..::::....");
    window.let_a_key_slide();
    window.floor_is("..::::....");
}

#[test]
fn caps_lock_changes_nothing_and_shift_alone_holds() {
    let home = Home::new();
    for (answer, hold) in [(LEGACY, "C"), (KITTY, "\x1b[99;65u"), (KITTY, "\x1b[57441;2u")] {
        let window = home.zen(answer);
        window.send(hold);
        window.floor_is("...:::....");
    }
}

#[test]
fn a_direction_held_through_the_countdown_is_charged() {
    let home = Home::with("");
    let window = home.open(&ZEN.replace("zen", "sprint"), KITTY);
    window.shows("0:00.0");
    window.send(LEFT_DOWN);
    window.floor_is("::::......");
}

#[test]
fn losing_the_focus_pauses_and_releases_every_key() {
    let home = Home::new();
    let window = home.zen(KITTY);
    window.send(&format!("{LEFT_DOWN}\x1b[O"));
    window.shows("Paused");
    window.send("\x1b[I\x1b[13u\x1b[13;1:3u");
    window.floor_is("..::::....");
    window.let_a_key_slide();
    window.floor_is("..::::....");
    assert!(!window.text().contains("Paused"));
}

#[test]
fn game_keys_go_by_their_place_and_are_shown_by_their_label() {
    let home = Home::new();
    let window = home.zen(KITTY);
    window.shows("Z Rotate back");
    // An AZERTY keyboard's Z is not the key that rotates. Its W, at the bottom left, is.
    window.send("\x1b[122::119u\x1b[122::119;1:3u");
    window.shows("W Rotate back");
    window.send("\x1b[119::122u\x1b[119::122;1:3u");
    window.floor_is("....:.....");
}

#[test]
fn pasted_text_presses_no_keys() {
    let home = Home::new();
    let window = home.zen(LEGACY);
    window.rest();
    window.send(&format!("\x1b[200~c x\x1b[201~{LEFT}"));
    window.floor_is("..::::....");
}

#[test]
fn a_russian_layout_presses_a_dialogs_letters() {
    for (answer, pause, end) in [(LEGACY, ESC, "у"), (KITTY, "\x1b[27u", "\x1b[1091::101;;1091u")]
    {
        let home = Home::new();
        let window = home.zen(answer);
        window.send(" ");
        window.floor_is("...####...");
        window.send(pause);
        window.shows("Paused");
        window.send(end);
        window.shows("Game ended");
    }
}
