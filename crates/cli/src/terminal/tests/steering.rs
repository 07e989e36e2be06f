//! Moving the focus.

use std::collections::BTreeSet;

use linefall_engine::Rng;

use super::*;
use crate::terminal::input::Report;

#[test]
fn vim_keys_move_the_focus_as_the_arrows_do() {
    let mut vim = Player::new();
    let mut arrows = Player::new();
    for (letter, arrow, label) in [
        ("j", DOWN, "Marathon"),
        ("l", RIGHT, "Sprint"),
        ("h", LEFT, "Marathon"),
        ("k", UP, "Play"),
    ] {
        vim.press(letter);
        arrows.press(arrow);
        assert!(vim.is_on(label), "{}", vim.text());
        assert_eq!(vim.text(), arrows.text());
    }
}

#[test]
fn every_control_of_home_can_be_reached_and_seen_in_a_small_window() {
    let mut player = Player::new();
    player.resize(44, 13);
    for control in player.ui.view().controls() {
        assert!(player.is_on(&control.label), "{}:\n{}", control.label, player.text());
        player.press("\t");
    }
}

#[test]
fn the_focus_goes_with_a_tab_that_a_key_chooses() {
    let mut player = Player::new();
    player.press("s");
    player.press("4");
    player.sees("▸4 Look");
}

#[test]
fn keys_that_come_together_each_find_the_screen_as_it_then_is() {
    let mut one_by_one = Player::new();
    let keys = ["s", "4", DOWN, DOWN, "\r"];
    for key in keys {
        one_by_one.press(key);
    }
    let mut together = Player::new();
    together.press(&keys.concat());
    assert_eq!(together.text(), one_by_one.text());
}

#[test]
fn late_hard_drops_leave_the_results_showing() {
    let mut player = Player::new();
    player.press("1");
    player.top_out();
    player.press(" ");
    assert_eq!(player.screen(), ScreenKind::Results);
}

#[test]
fn a_held_enter_presses_one_button() {
    let mut player = Player::new();
    player.go_to("Learn");
    player.press("\x1b[?31u\x1b[13u\x1b[13;1:2u");
    assert_eq!(player.screen(), ScreenKind::Learn);
    player.press("\x1b[13;1:3u\x1b[13u");
    assert_ne!(player.screen(), ScreenKind::Learn);
}

#[test]
fn random_keys_sizes_and_focus_changes_find_no_panic_and_no_dead_end() {
    let moves =
        [UP, DOWN, DOWN, RIGHT, LEFT, "\t", "\x1b[Z", "\r", "\r", "\x1b[6~", "\x1b[F", ESC, "\x7f"];
    let letters: Vec<char> = "   12345678,.abcefghijlmprstuvwxz".chars().collect();
    let first_keys = ["p", "1", "4", "5", "6", "7", "8", "m", "u", "r", "b", "s", "um", "bi"];
    let rounds = std::env::var("LINEFALL_ROUNDS").map_or(14, |rounds| rounds.parse().unwrap());
    let mut visited = BTreeSet::new();
    for seed in 0..rounds {
        let mut rng = Rng::new(seed, 0);
        let settings = format!("[look]\nascii = {}\npatterns = {}", seed % 4 == 1, seed % 5 == 0);
        let depth = [ColourDepth::True, ColourDepth::Indexed, ColourDepth::None][seed as usize % 3];
        let mut player = Player::with(&settings, depth);
        player.press(first_keys[seed as usize % first_keys.len()]);
        for _ in 0..120 {
            match rng.below(21) {
                0 => player.resize(rng.below(60) as u16, rng.below(20) as u16),
                1 => player.resize(30 + rng.below(110) as u16, 12 + rng.below(40) as u16),
                2 => player.resize(80, 24),
                3 => player.ui.report(player.now, Report::FocusLost),
                4 => player.paste("字 = 1\n\tTIO"),
                5..11 => player.press(&letters[rng.below(letters.len())].to_string()),
                _ => player.press(moves[rng.below(moves.len())]),
            }
            player.wait(rng.below(300) as u64);
            let view = player.ui.view();
            assert!(!view.style.ascii || player.text().is_ascii(), "seed {seed}");
            visited.insert(view.kind);
        }
        player.resize(80, 24);
        let reached_home = [ESC, "q"].into_iter().cycle().take(60).any(|key| {
            player.press(key);
            player.screen() == ScreenKind::Home
        });
        assert!(reached_home, "seed {seed}:\n{}", player.text());
    }
    assert!(visited.len() >= 12, "{visited:?}");
}

#[test]
fn after_leaving_a_game_the_focus_is_on_resume() {
    let mut player = Player::new();
    player.press("1");
    player.press(" ");
    player.press(ESC);
    // Home is drawn once before storage says that a game waits.
    player.ui.report(player.now, Decoder::default().feed(b"q").remove(0));
    player.ui.draw(player.now, &player.ui.view(), player.window);
    player.wait(0);
    assert!(player.is_on("Resume"), "{}", player.text());
}
