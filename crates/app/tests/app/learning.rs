//! The coach, the drills and the Lab.

use linefall_app::store::Value;
use linefall_app::view::Role;
use linefall_app::{Contact, Event};

use crate::player::Player;

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

#[test]
fn undo_and_redo_restore_everything_hold_included() {
    let mut player = Player::playing("mode=zen");
    let state = |player: &Player| (player.stack(), player.seat().hold, player.seat().next);
    let one = state(player.tap("KeyC Space"));
    let two = state(player.tap("KeyC Space"));
    assert_eq!(state(player.tap("KeyU")), one);
    assert_eq!(state(player.tap("KeyI")), two);
}

#[test]
fn a_game_for_the_record_has_no_undo() {
    assert_eq!(Player::playing("").tap("Space KeyU").stack().len(), 4);
}

#[test]
fn every_ruleset_gives_a_hint_in_practice() {
    for name in linefall_engine::Rules::names() {
        let mut player = Player::playing(&format!("rules={name}&mode=practice"));
        let guides = player.wait(100).tap("KeyH").seat().well.guides;
        assert_eq!(guides.iter().filter(|square| square.role == Role::Hint).count(), 4, "{name}");
    }
}

#[test]
fn the_finesse_drill_takes_back_a_wasteful_piece_and_shows_the_keys() {
    let mut player = Player::playing("mode=finesse");
    player.tap("ArrowLeft ArrowRight ArrowLeft Space");
    assert!(player.stack().is_empty() && player.sees("Try:"));
    assert_eq!(player.tap("ArrowLeft Space").stack().len(), 4);
    assert_eq!(player.end_game().figure("Finesse faults"), "1");
}

#[test]
fn following_the_drills_solution_empties_the_board() {
    for seed in 0..3 {
        let mut player = Player::playing(&format!("mode=perfect-clear&seed={seed}"));
        player.tap("KeyH");
        while player.sees("In order") {
            assert!(player.follow_hint(), "seed {seed} needs more than plain drops");
        }
        assert_eq!((player.stack().len(), player.figure("Lines")), (0, "4".into()), "seed {seed}");
    }
}

#[test]
fn a_review_explains_a_bad_piece_and_retry_goes_back_to_it() {
    let mut player = Player::playing("mode=sprint&seed=2");
    player.tap("Space Space Space Space Space Space").end_game().press("Review");
    assert!(player.sees("You played") && player.sees("Better") && player.sees(" piece "));
    assert!(player.press("Retry from here").begin().stack().len() < 24);
    assert_eq!(player.view().name, "play");
}

#[test]
fn a_painted_board_can_be_undone_played_and_shared() {
    let mut player = Player::at("#/lab");
    for (from, to, y) in [(0, 3, 0.5), (7, 10, 0.5), (0, 2, 5.5)] {
        for x in from..to {
            let contact = if x == from { Contact::Down } else { Contact::Move };
            player.send(Event::Pointer(contact, x as f32 + 0.5, y));
        }
    }
    let painted = player.press("Undo").set("Queue", text("i")).stack();
    assert_eq!(painted.len(), 6);

    let link = player.press("Share").press("Copy link").copied.clone();
    let mut friend = Player::at(&link[link.find('#').unwrap()..]);
    assert_eq!(friend.press("Play from here").tap("Space").figure("Lines"), "1");

    let fumen = text(&player.press("Copy fumen").copied);
    assert_eq!(Player::at("#/lab").press("Share").set("Paste", fumen).stack(), painted);
}

#[test]
fn edited_rules_show_their_error_or_play_at_once() {
    let rules = linefall_engine::Rules::builtin("modern").unwrap();
    let edited = |columns| text(&rules.text().replace("columns = 10", columns));
    let mut player = Player::at("#/lab");
    player.press("Rules file");
    assert!(player.set("Rules file", edited("columns = 99")).sees("Line 8: 99 is outside"));
    player.set("Rules file", edited("columns = 8")).press("Play from here");
    assert_eq!(player.seat().well.columns, 8);
}

#[test]
fn the_inspector_marks_the_cell_of_the_wall_that_refused_a_move() {
    let mut player = Player::at("#/lab?rules=modern&queue=O&inspect=1");
    player.tap("ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft");
    let probes = player.seat().well.probes;
    assert!(probes.iter().any(|square| (square.role, square.x) == (Role::Blocker, -1)));
}

#[test]
fn the_bench_moves_up_swaps_and_has_four_colours() {
    let mut player = Player::at("#/bench");
    let lowest = |player: &Player| player.seat().well.piece.iter().map(|it| it.y).min();
    let start = lowest(player.tap("ArrowDown ArrowDown ArrowDown ArrowDown"));
    assert!(lowest(player.tap("ArrowUp ArrowUp")) > start);
    let [one, two] = ["Digit1", "Digit2"].map(|key| player.tap(key).seat().well.piece);
    assert_ne!(one, two);
    assert!(one.iter().all(|a| one.iter().filter(|b| a.colour == b.colour).count() == 1));
}
