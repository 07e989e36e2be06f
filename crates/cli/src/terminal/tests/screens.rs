//! What each screen looks like.

use insta::assert_snapshot;
use linefall_app::view::{Block, Page};
use linefall_engine::Rules;

use super::*;
use crate::terminal::output::Output;

#[test]
fn home() {
    let mut player = Player::new();
    assert_snapshot!("home", player.text());
    player.resize(40, 16);
    assert_snapshot!("small_home", player.text());
}

#[test]
fn a_game_its_pause_and_its_results() {
    let mut player = Player::new();
    player.open("#/play?rules=modern&mode=marathon&seed=59");
    player.press("\r");
    player.press(" ");
    assert_snapshot!("game", player.text());
    player.resize(40, 16);
    assert_snapshot!("small_game", player.text());
    player.resize(80, 24);
    player.press(ESC);
    assert_snapshot!("pause", player.text());
    player.press(ESC);
    player.top_out();
    assert_snapshot!("results", player.text());
}

#[test]
fn two_people_each_see_their_keys() {
    let mut player = Player::new();
    player.press("\x1b[?31u4");
    player.choose("A friend");
    player.sees("1:   A Left");
    player.sees("2:   ← Left");
    assert_eq!(player.text().matches("Rotate back").count(), 2);
}

#[test]
fn records_show_marks_and_achievements() {
    let mut player = Player::new();
    player.press("r");
    player.choose("Achievements");
    assert_snapshot!("achievements", player.text());
}

#[test]
fn an_analysis_shows_the_grades_and_the_queue() {
    let mut player = Player::new();
    player.press("1");
    player.top_out();
    player.choose("Analyse");
    player.let_the_bot_answer();
    for words in ["Accuracy", "Piece 1 of", "Option 1 best", "Next", "Retry from here"] {
        player.sees(words);
    }
}

#[test]
fn every_mode_of_every_ruleset_has_a_full_board_in_80_by_24() {
    for rules in Rules::names() {
        let modes = format!("#/modes?rules={rules}");
        let mut player = Player::new();
        player.open(&modes);
        let Page::Blocks(blocks) = player.ui.view().page else { panic!("{rules} has no modes") };
        let cards = blocks.iter().filter(|block| matches!(block, Block::Cards(_)));
        for control in cards.flat_map(Block::controls) {
            let mut player = Player::new();
            player.open(&modes);
            player.ui.tell(player.now, HostEvent::Press(control.action.clone()));
            player.wait(0);
            if player.screen() == ScreenKind::Versus {
                player.press("\r");
            }
            let text = player.text();
            let rows = text.lines().filter(|line| line.contains(['▕', '▓'])).count();
            assert!(rows >= 20, "{rules}, {}:\n{text}", control.label);
        }
    }
}

#[test]
fn a_screen_at_rest_asks_for_no_frame_and_writes_nothing() {
    let mut player = Player::with("[game]\ncountdown = 0", ColourDepth::True);
    let check = |player: &mut Player| {
        player.wait(3000);
        assert_eq!(player.ui.next_frame(player.now), None, "{}", player.text());
        let mut output = Output::new(ColourDepth::True);
        output.show(player.frame.clone(), &mut Vec::new()).unwrap();
        player.wait(1000);
        let mut written = Vec::new();
        output.show(player.frame.clone(), &mut written).unwrap();
        assert_eq!(written.len(), 0, "{}", player.text());
    };
    check(&mut player);
    player.press("1 ");
    player.press(ESC);
    player.sees("Paused");
    check(&mut player);
    player.press(ESC);
    player.top_out();
    check(&mut player);
}

#[test]
fn a_chapter_of_the_guide_is_stepped_through_and_its_exercise_is_solved() {
    let mut player = Player::new();
    player.resize(80, 36);
    player.open("#/guide?chapter=rows");
    player.choose("Remove the rows");
    player.press("\t\r\r\r\r\r");
    assert_snapshot!("guide", player.text());

    player.resize(80, 24);
    for key in ["Rotate", "Right", "Right"] {
        player.choose(key);
    }
    player.press("\t\t\r");
    player.sees("Solved!");
    player.choose("All chapters");
    player.sees("6. Full rows (solved)");
}
