//! Sizes of window, depths of colour, and other people's text.

use linefall_engine::replay::{Note, Replay, Seat, Timeline};

use super::*;

#[test]
fn a_small_window_gets_a_smaller_board_and_a_tiny_one_pauses() {
    let home = Home::new();
    let window = home.zen(LEGACY);
    window.resize(40, 15);
    window.until("a small board", |seen| board(seen).len() == 10);
    window.shows(&format!(" {}", "▔".repeat(10)));
    window.resize(40, 9);
    window.shows("It needs 30x14, and is 40x9");
    window.resize(80, 24);
    window.shows("Paused");
}

#[test]
fn a_large_window_gets_larger_squares() {
    let home = Home::new();
    let window = home.zen(LEGACY);
    window.resize(140, 45);
    window.shows(&"▔".repeat(40));
}

#[test]
fn resizing_leaves_no_stray_characters() {
    let home = Home::new();
    let window = home.open("", LEGACY);
    window.shows("Ctrl+C");
    let before = window.text();
    for (columns, rows) in [(130, 50), (50, 16), (80, 24)] {
        window.seen().parser.process(b"\x1b[2;1Hreflowed");
        window.resize(columns, rows);
        window.until("a clear screen", |seen| !lines(seen).concat().contains("reflowed"));
    }
    window.until("the first screen", |seen| lines(seen).join("\n") == before);
}

#[test]
fn colours_are_as_deep_as_the_terminal_has() {
    let home = Home::new();
    for (variable, value, expected) in [
        ("COLORTERM", "truecolor", [true, false]),
        ("TERM", "xterm-256color", [false, true]),
        ("NO_COLOR", "1", [false, false]),
    ] {
        let mut command = home.command(ZEN);
        command.env_remove("NO_COLOR");
        command.env(variable, value);
        let window = Window(Pty::start(command, (80, 24), LEGACY));
        window.shows("Next");
        assert_eq!(["8;2;", "8;5;"].map(|code| window.wrote(code)), expected, "{variable}");
    }
}

#[test]
fn a_theme_paints_the_whole_window_and_auto_leaves_it() {
    for (theme, corner) in [
        ("auto", vt100::Color::Default),
        ("dark", vt100::Color::Rgb(0x12, 0x14, 0x1F)),
        ("light", vt100::Color::Rgb(0xF6, 0xF3, 0xEC)),
    ] {
        let home = Home::with(&format!("[look]\ntheme = '{theme}'"));
        let mut command = home.command("");
        command.env_remove("NO_COLOR");
        command.env("COLORTERM", "truecolor");
        let window = Window(Pty::start(command, (80, 24), LEGACY));
        window.shows("Ctrl+C");
        window.until(theme, |seen| seen.parser.screen().cell(23, 79).unwrap().bgcolor() == corner);
    }
}

#[test]
fn a_screen_that_does_not_fit_can_be_left() {
    let home = Home::new();
    let window = home.open("", LEGACY);
    window.resize(36, 14);
    window.shows("L I N E F A L L");
    window.send("s");
    window.shows("Esc goes back");
    window.send(ESC);
    window.shows("L I N E F A L L");
}

#[test]
fn without_colour_the_piece_the_ghost_and_the_hint_differ() {
    let home = Home::new();
    let window = home.open("play --mode practice --seed 1", LEGACY);
    window.shows("░░");
    window.send("h");
    window.shows("()");
    window.shows("██");
}

#[test]
fn the_ascii_setting_writes_ascii_alone() {
    let home = Home::with("[game]\ncountdown = 0\n[look]\nascii = true\n");
    let window = home.open(ZEN, LEGACY);
    window.shows("[][][][]");
    window.shows("::::::::");
    window.send(ESC);
    window.shows("Paused");
    assert!(window.seen().bytes.is_ascii());
}

#[test]
fn escape_codes_in_settings_and_in_a_replay_stay_text() {
    let settings = Home::with(r#""\u001b]0;mine\u0007\u009b2J" = 1"#);
    let (shared, words) = (Home::new(), String::from("\x1b]0;mine\x07\u{9b}2J"));
    let board = Timeline::new(&Rules::builtin("modern").unwrap(), &Default::default()).unwrap();
    let seat = Seat { name: words.clone(), ..Seat::default() };
    let note = Note { mode: words, seats: vec![seat; 2], ..Note::default() };
    let replay = Replay::new(note, &[&board, &board]).to_bytes();
    std::fs::write(shared.path().join("theirs"), replay).unwrap();
    for window in [settings.open("", LEGACY), shared.open("replay watch theirs", LEGACY)] {
        window.shows("mine");
        assert!(!window.wrote("\x1b]0") && !window.wrote("\x07") && !window.wrote("\u{9b}"));
    }
}
