//! However the program ends, the terminal is given back and the game is kept.

use std::io::Read;
use std::sync::mpsc;

use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};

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
    window.shows("▸G Resume");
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
    for signal in [Signal::SIGTERM, Signal::SIGHUP, Signal::SIGINT] {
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
    window.until("the journal", |_| home.has_journal());
    window.signal(Signal::SIGKILL);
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

#[test]
fn a_stopped_game_comes_back_paused_in_a_terminal_that_works() {
    for signal in [Signal::SIGTSTP, Signal::SIGSTOP] {
        let home = Home::new();
        let window = home.zen(LEGACY);
        window.signal(signal);
        let status = waitpid(window.process(), Some(WaitPidFlag::WUNTRACED)).unwrap();
        assert!(matches!(status, WaitStatus::Stopped(..)), "{status:?}");
        if signal == Signal::SIGTSTP {
            window.until("the shell's screen", |seen| !seen.parser.screen().hide_cursor());
            assert_restored(&window);
        }
        window.seen().parser.process(b"\x1b[2;1H$ fg");

        window.signal(Signal::SIGCONT);
        window.shows("Paused");
        assert!(!window.text().contains("$ fg"));
        window.send("\r");
        window.floor_is("...::::...");
        window.rest();
        window.send(LEFT);
        window.floor_is("..::::....");
    }
}

#[test]
fn ctrl_c_quits_after_a_flood_of_keys() {
    let home = Home::new();
    let mut window = home.open("", LEGACY);
    window.shows("Ctrl+C");
    // To handle them all would take far longer than the wait for the end.
    window.send(&format!("{}\x03", "j".repeat(500_000)));
    assert!(window.end().success());
}

#[test]
fn closing_the_terminal_ends_the_program_without_a_fault() {
    // Only a controlling terminal sends a hang-up signal. Any other just stops working.
    for hangs_up in [true, false] {
        let home = Home::new();
        let mut command = home.command("");
        command.set_controlling_tty(hangs_up);
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let mut child = pair.slave.spawn_command(command).unwrap();
        // By its first frame, it has taken the terminal.
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
        drop(pair);

        let (sender, ended) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.wait().unwrap()));
        let status = ended.recv_timeout(pty::PATIENCE).unwrap();
        assert!(status.success() || (hangs_up && status.signal().is_some()), "{status:?}");
    }
}

/// Ends a game that cannot be stored, as a file is in the way of its folder.
fn end_a_game_unsaved(home: &Home) -> Window {
    let window = home.zen(LEGACY);
    window.place_first();
    std::fs::write(home.path().join("games"), "").unwrap();
    window.end_game();
    window.shows("File exists");
    window
}

#[test]
fn a_game_that_could_not_be_saved_is_tried_again_at_the_end() {
    let home = Home::new();
    let mut window = end_a_game_unsaved(&home);
    std::fs::remove_file(home.path().join("games")).unwrap();
    window.send("\x03");
    assert!(window.end().success());
    assert_eq!(home.games().len(), 1);
}

#[test]
fn a_game_that_still_cannot_be_saved_makes_the_program_fail_and_say_so() {
    let home = Home::new();
    let mut window = end_a_game_unsaved(&home);
    window.send("\x03");
    assert_eq!(window.end().exit_code(), 1);
    assert_restored(&window);
    window.shows("1 game could not be saved");
}
