//! However the program ends, the terminal is given back and the game is kept.

use super::*;

#[track_caller]
fn assert_restored(window: &Window) {
    let modes = format!("{:?}", window.master.get_termios().unwrap().local_flags);
    assert!(modes.contains("ICANON") && modes.contains("ECHO"), "{modes}");
    let seen = window.seen();
    let screen = seen.parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    // The keyboard flags are popped while their own screen is still showing.
    let written = String::from_utf8_lossy(&seen.bytes);
    let [pop, focus, leave] =
        ["\x1b[<u", "\x1b[?1004l", "\x1b[?1049l"].map(|code| written.rfind(code));
    assert!(pop.is_some() && focus.is_some() && pop < leave);
}

#[track_caller]
fn assert_resumes(home: &Home) {
    let window = home.open("", LEGACY);
    window.shows("▸ Resume");
    window.send("\r");
    window.until("the first piece", |seen| {
        board(seen).first().is_some_and(|row| row.starts_with("####"))
    });
}

#[test]
fn ctrl_c_quits_in_any_encoding_and_keeps_the_game() {
    for keys in ["\x03", "\x1b[99;5u", "\x1b[99;69u", "\x1b[1089::99;5u"] {
        let home = Home::new();
        let mut window = home.zen(LEGACY);
        window.place_first();
        window.send(keys);
        assert!(window.end().success());
        assert_restored(&window);
        assert_resumes(&home);
    }
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_game() {
    for signal in ["TERM", "HUP", "INT"] {
        let home = Home::new();
        let mut window = home.zen(LEGACY);
        window.place_first();
        window.signal(signal);
        assert!(window.end().signal().is_some());
        assert_restored(&window);
        assert_resumes(&home);
    }
}

#[test]
fn a_game_is_resumed_after_kill_9() {
    let home = Home::new();
    let mut window = home.zen(LEGACY);
    window.place_first();
    home.await_journal();
    window.signal("KILL");
    window.end();
    assert_resumes(&home);
}

#[test]
fn quit_in_the_menu_leaves_the_terminal_as_it_was() {
    let home = Home::new();
    let mut window = home.open("", KITTY);
    window.shows("Quit");
    window.send("\x1b[113u");
    assert!(window.end().success());
    assert_restored(&window);
    assert_eq!(window.text().trim(), "");
    assert!(window.wrote("\x1b[=0u\x1b[c"), "releases on their way are waited for");
}
