//! Every mode, from its menu to its results.

use linefall_app::store::{Memory, Value};
use linefall_app::view::{Block, Tone};
use linefall_app::{Event, Front, Launch, Stroke};
use linefall_engine::Rules;

use crate::player::{Player, key};

fn cards(player: &Player) -> Vec<String> {
    let cards = |block| if let Block::Cards(cards) = block { cards } else { Vec::new() };
    player.view().blocks.into_iter().flat_map(cards).map(|card| card.control.label).collect()
}

#[test]
fn every_mode_that_is_offered_plays_and_ends_in_both_front_ends() {
    let mut pairs = 0;
    for (front, name) in Rules::names().flat_map(|it| [(Front::Browser, it), (Front::Terminal, it)])
    {
        let mut player = Player::start(&Memory::default(), front, true);
        let menu = || Event::Route(format!("#/modes?rules={name}"));
        player.send(menu());
        for mode in cards(&player) {
            player.send(menu());
            player.press(&mode).begin().wait(100);
            let drops = player.view().stage.unwrap().keys.iter().any(|it| it.does == "Hard drop");
            let key = if drops { "Space" } else { "ArrowDown" };
            player.stroke(key, Stroke::Down).wait(3000).stroke(key, Stroke::Up);
            if player.view().name == "play" {
                player.end_game();
            }
            assert_eq!(player.view().name, "results", "{name}: {mode}");
            assert_ne!(player.figure("Pieces"), "0", "{name}: {mode}");
            pairs += 1;
        }
    }
    assert!(pairs > 100);
}

#[test]
fn a_mode_that_a_ruleset_lacks_is_refused_with_those_that_it_has() {
    let launch =
        Launch { rules: Rules::builtin("nes").unwrap(), mode: Some("zen".into()), seed: None };
    let error = Player::at("").app.play(launch).unwrap_err();
    assert!(error.modes.contains(&"type-b") && !error.modes.contains(&"zen"));
}

#[test]
fn a_stranger_is_playing_after_two_presses_and_the_lesson_shows_once() {
    let disk = Memory::default();
    assert_eq!(Player::on(&disk, "").press("Play").press("Skip").view().name, "play");
    assert_eq!(Player::on(&disk, "").press("Play").view().name, "play");
}

#[test]
fn the_lesson_can_be_finished_by_doing_what_it_says() {
    let mut player = Player::at("#/lesson");
    player.tap("ArrowLeft ArrowUp Space KeyC ArrowUp ArrowRight ArrowRight Space");
    assert!(player.sees("You know the keys"));
}

#[test]
fn one_key_restarts_and_a_seed_gives_the_same_pieces() {
    let mut player = Player::playing("seed=5");
    let next = player.seat().next;
    player.tap("Space Space KeyR").begin();
    assert_eq!((player.stack(), player.seat().next), (Vec::new(), next));
}

#[test]
fn the_daily_game_is_the_same_for_everyone() {
    let [one, other] = ["seed=1", "seed=2"].map(|it| Player::playing(&format!("mode=daily&{it}")));
    assert_eq!(one.seat().next, other.seat().next);
    assert_ne!(one.seat().next, Player::playing("mode=sprint&seed=1").seat().next);
}

#[test]
fn ultra_ends_at_two_minutes_on_one_clock() {
    let mut player = Player::playing("mode=ultra");
    // Pieces at the sides leave room for the rest to fall by themselves.
    for way in ["ArrowLeft", "ArrowRight"] {
        player.stroke(way, Stroke::Down).wait(15_000).stroke(way, Stroke::Up).wait(10_000);
    }
    assert_eq!(player.wait(71_000).figure("Time"), "2:00.000");
    assert!(player.seat().figures.iter().any(|figure| figure.value == "2:00.000"));
}

#[test]
fn a_race_shows_its_lines_first_and_a_marathon_its_score() {
    for (mode, label) in [("sprint", "Lines"), ("dig", "Junk left"), ("marathon", "Score")] {
        let first = Player::playing(&format!("mode={mode}")).seat().figures.remove(0);
        assert_eq!((first.label.as_str(), first.tone), (label, Tone::Strong));
    }
}

#[test]
fn the_results_give_exact_rates() {
    let mut player = Player::playing("");
    player.tap("Space").wait(130).end_game();
    assert_eq!(
        (player.figure("Time"), player.figure("Pieces/sec")),
        ("0:00.250".into(), "4.00".into())
    );
}

#[test]
fn keys_meant_for_the_last_piece_do_not_leave_the_results() {
    let mut player = Player::playing("rules=smooth");
    player.stroke("ArrowDown", Stroke::Down);
    while player.view().name == "play" {
        player.wait(50);
    }
    for _ in 0..10 {
        assert!(player.wait(200).send(Event::Key(key("Space"), Stroke::Down)));
    }
    assert_eq!(player.tap("Escape").view().name, "results");
    assert_eq!(player.wait(500).tap("Escape").view().name, "home");
}

#[test]
fn menus_and_pause_never_wake() {
    let mut player = Player::playing("");
    player.tap("Space Escape").wait(2000);
    for next in ["Leave", "Settings", "Back", "Records", "Back"] {
        assert_eq!((player.app.next_wake(), player.app.is_moving()), (None, false), "{next}");
        player.press(next);
    }
}

#[test]
fn a_versus_match_goes_by_rounds_and_its_replay_has_both_boards() {
    let mut player = Player::at("#/versus");
    let weakest = cards(&player).remove(0);
    player.set("Rounds", Value::Number(2)).press(&weakest);
    for (prize, next) in [("wins the round", "Next round"), ("wins the match", "Replay")] {
        player.begin();
        while player.view().name == "play" {
            player.tap("Space").wait(300);
        }
        assert!(player.sees(prize));
        player.press(next);
    }
    let seats = player.wait(4000).view().stage.unwrap().seats;
    assert!(seats.len() == 2 && seats.iter().all(|seat| !seat.well.stack.is_empty()));
}

#[test]
fn the_strongest_bots_junk_shows_on_the_meter_and_then_enters() {
    let mut player = Player::at("#/versus");
    let strongest = cards(&player).into_iter().rev().nth(1).unwrap();
    player.press(&strongest).begin();
    while player.seat().well.incoming.unwrap().1 == 0 {
        assert_eq!(player.wait(200).view().name, "play");
    }
    let before = player.stack().len();
    assert!(player.tap("Space").stack().len() >= before + 4 + 9);
}

#[test]
fn two_people_each_steer_their_own_board() {
    let mut player = Player::at("#/versus");
    player.press("A friend").begin().tap("KeyW ArrowUp ArrowUp");
    let seats = player.view().stage.unwrap().seats;
    assert_eq!(Vec::from_iter(seats.iter().map(|seat| seat.well.stack.len())), [4, 8]);
}

#[test]
fn a_wrong_link_says_what_is_wrong() {
    let links = [
        ("#/nowhere", "leads nowhere"),
        ("#/play?rules=snes", "modern, modern-plus"),
        ("#/play?sed=1", "sed"),
        ("#/play?seed=x", "whole number"),
        ("#/watch?r=TE5GTAEA", "damaged or cut short"),
    ];
    for (link, words) in links {
        let player = Player::at(link);
        assert!(player.view().name == "home" && player.sees(words), "{link}");
    }
}
