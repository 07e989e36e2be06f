//! The lesson, the coach, the drills, the inspector and the bench.

use linefall_app::Stroke;
use linefall_app::store::Memory;
use linefall_app::view::{Role, ScreenKind};

use crate::player::Player;

const WHOLE_LESSON: &str = "ArrowLeft ArrowUp Space KeyC ArrowUp ArrowRight ArrowRight Space";

#[test]
fn a_stranger_is_playing_after_two_presses_and_the_lesson_shows_once() {
    let disk = Memory::default();
    assert_eq!(Player::on(&disk, "").press("Play").press("Skip").screen(), ScreenKind::Game);
    assert_eq!(Player::on(&disk, "").press("Play").screen(), ScreenKind::Game);
}

#[test]
fn the_lesson_leads_to_a_game_with_the_keys_that_it_taught() {
    let mut player = Player::playing("rules=smooth");
    player.tap("Escape").press("Leave").press("Play").expect("Move the piece with ← and →.");
    player.tap(WHOLE_LESSON).expect("That is all it takes").wait(1000).press("Play");
    player.expect("# Modern · Marathon").expect("Space Hard drop");
}

#[test]
fn leaving_the_lesson_does_not_count_as_finishing_it() {
    assert_eq!(
        Player::at("").press("Play").tap("Escape").press("Play").screen(),
        ScreenKind::Lesson
    );
}

#[test]
fn a_miss_in_the_lessons_last_step_lays_its_board_again() {
    let mut player = Player::at("#/lesson");
    let board = player.tap("ArrowLeft ArrowUp Space KeyC").stack();
    assert_eq!(player.tap("Space").expect("Lesson 5 of 5").stack(), board);
}

#[test]
fn undo_and_redo_restore_everything_hold_included() {
    let mut player = Player::playing("mode=zen");
    let state = |player: &Player| (player.stack(), player.seat().hold, player.seat().next);
    let one = state(player.tap("KeyC Space"));
    let two = state(player.tap("KeyC Space"));
    assert_eq!(state(player.tap("KeyU")), one);
    assert_eq!(state(player.tap("KeyI")), two);
    assert_eq!(state(player.tap("KeyU").reload()), one);
}

#[test]
fn a_game_for_the_record_has_no_undo() {
    assert_eq!(Player::playing("").tap("Space KeyU").stack().len(), 4);
}

#[test]
fn undo_takes_back_the_piece_that_topped_out_a_practice_game() {
    let mut player = Player::playing("mode=practice");
    let full = player.top_out().expect("Topped out").stack().len();
    assert_eq!(player.tap("KeyU KeyU").expect_no("Topped out").stack().len(), full - 8);
    player.top_out().press("End game").expect("Game over");
    assert!(crate::player::history(&player.disk).contains("1 game."));
}

#[test]
fn every_ruleset_gives_a_hint_in_practice() {
    for name in linefall_engine::Rules::names() {
        let mut player = Player::playing(&format!("rules={name}&mode=practice"));
        assert_eq!(player.wait(100).tap("KeyH").cells(Role::Hint).len(), 4, "{name}");
    }
}

#[test]
fn the_finesse_drill_takes_back_a_wasteful_piece_and_shows_the_keys() {
    let mut player = Player::playing("mode=finesse");
    player.tap("ArrowLeft ArrowRight ArrowLeft Space").expect("3 keys. Try: tap left, then drop.");
    assert_eq!(player.stack(), []);
    assert_eq!(player.tap("ArrowLeft Space").stack().len(), 4);
    assert_eq!(player.reload().press("End game").figure("Faults"), "1");
}

#[test]
fn the_finesse_drill_keeps_a_hold_so_that_its_advice_is_for_the_falling_piece() {
    let mut player = Player::playing("mode=finesse&seed=7");
    let after_hold = player.tap("KeyC").seat();
    player.tap("ArrowLeft ArrowRight ArrowLeft Space");
    assert_eq!(
        (player.seat().hold, player.seat().field.piece),
        (after_hold.hold, after_hold.field.piece)
    );
    assert_eq!(player.tap("ArrowLeft").cells(Role::Ghost), player.cells(Role::Hint));
}

#[test]
fn following_the_drills_solution_empties_the_board() {
    for seed in 0..3 {
        let mut player = Player::playing(&format!("mode=perfect-clear&seed={seed}"));
        player.tap("KeyH").expect("In order");
        player.until(|it| !it.sees("In order"), |it| assert!(it.follow_hint(), "it needs a tuck"));
        assert_eq!((player.stack().len(), player.figure("Lines")), (0, "4".into()), "seed {seed}");
    }
}

#[test]
fn the_inspector_marks_the_cell_of_the_wall_that_refused_a_move() {
    let mut player = Player::at("#/lab?rules=modern&queue=O&inspect=1");
    player.tap("ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft").expect("Left | border at -1,");
    let probes = player.seat().field.probes;
    assert!(probes.iter().any(|square| (square.role, square.x) == (Role::Blocker, -1)));
}

#[test]
fn a_held_key_runs_the_inspector_on() {
    let mut player = Player::at("#/lab?rules=flash&queue=O&inspect=1");
    player.stroke("ArrowLeft", Stroke::Down);
    for _ in 0..9 {
        player.stroke("ArrowLeft", Stroke::Repeat);
    }
    assert_eq!(player.expect("frame 10").column(), 0);
}

#[test]
fn the_inspectors_board_comes_back_after_a_ruleset_that_cannot_hold_it() {
    let mut player = Player::at("#/lab?rules=flash&board=TT.......x&inspect=1");
    assert_eq!(player.press("Next rules").expect("Smooth").stack(), []);
    assert_eq!(player.press("Next rules").expect("Modern").stack().len(), 3);
}

#[test]
fn the_bench_moves_up_swaps_and_has_four_colours() {
    let mut player = Player::at("#/bench");
    let lowest = |player: &Player| player.seat().field.piece.iter().map(|it| it.y).min();
    let start = lowest(player.tap("ArrowDown ArrowDown ArrowDown ArrowDown"));
    assert!(lowest(player.tap("ArrowUp ArrowUp")) > start);
    let [one, two] = ["Digit1", "Digit2"].map(|key| player.tap(key).seat().field.piece);
    assert_ne!(one, two);
    assert!(one.iter().all(|a| one.iter().filter(|b| a.colour == b.colour).count() == 1));
}

#[test]
fn one_press_lands_the_benchs_piece() {
    assert_eq!(Player::at("#/bench").press("Land it").stack().len(), 4);
}
