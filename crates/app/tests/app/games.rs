//! Every mode, from its menu to its results.

use linefall_app::store::Memory;
use linefall_app::view::{Rank, ScreenKind, Stat};
use linefall_app::{BotOpponent, HostEvent, Launch, LaunchError, Stroke};
use linefall_bot::Strength;
use linefall_engine::{Goal, Rules, Setup};

use crate::player::{Player, browser, terminal};
use crate::recorded::{game, sprint};

#[test]
fn every_mode_that_is_offered_plays_and_ends_in_both_front_ends() {
    for name in Rules::names() {
        for host in [browser(), terminal(true)] {
            let mut player = Player::start(&Memory::default(), host);
            let menu = format!("#/modes?rules={name}");
            let modes = player.follow(&menu).cards();
            assert!(modes.len() >= 10, "{name}");
            for mode in modes.iter().filter(|&mode| mode != "Versus" && mode != "Score match") {
                player.follow("#/").follow(&menu).press(mode).begin().wait(100);
                let key = if player.sees("Hard drop") { "Space" } else { "ArrowDown" };
                player.stroke(key, Stroke::Down).wait(3000).stroke(key, Stroke::Up);
                if player.screen() == ScreenKind::Game {
                    player.end_game();
                }
                assert_eq!(player.screen(), ScreenKind::Results, "{name}: {mode}");
                assert_ne!(player.figure("Pieces"), "0", "{name}: {mode}");
                player.wait(1000);
            }
        }
    }
}

fn launch(rules: &str) -> Launch {
    let rules = Rules::builtin(rules).unwrap();
    Launch { rules, mode: None, seed: None, level: None, line_cap: None, opponent: None }
}

#[test]
fn a_launch_that_the_rules_cannot_play_is_refused_with_its_flag() {
    let app = &mut Player::at("").app;
    let error = app.play(Launch { mode: Some("zen".into()), ..launch("nes") }).unwrap_err();
    let LaunchError::Mode { modes, .. } = error else { panic!("{error}") };
    assert!(modes.contains(&"type-b".into()) && !modes.contains(&"zen".into()));

    assert_eq!(
        app.play(Launch { level: Some(99), ..launch("nes") }).unwrap_err().flag(),
        "--level"
    );
    let alone = Launch {
        mode: Some("ultra".into()),
        opponent: Some(BotOpponent::Builtin(Strength::Full)),
        ..launch("modern")
    };
    assert_eq!(app.play(alone).unwrap_err().flag(), "--opponent");
}

#[test]
fn a_launch_starts_at_its_level() {
    let mut player = Player::at("");
    player.app.play(Launch { level: Some(18), ..launch("nes") }).unwrap();
    assert_eq!(player.begin().figure("Level"), "18");
}

#[test]
fn one_key_restarts_and_a_seed_gives_the_same_pieces() {
    let mut player = Player::playing("seed=5");
    let next = player.seat().next;
    player.tap("Space Space KeyR").begin();
    assert_eq!(player.stack(), []);
    assert_eq!(player.seat().next, next);
}

#[test]
fn the_daily_game_is_the_same_for_everyone() {
    let next = |query| Player::playing(query).seat().next;
    assert_eq!(next("mode=daily&seed=1"), next("mode=daily&seed=2"));
    assert_ne!(next("mode=daily"), next("mode=sprint&seed=1"));
}

#[test]
fn a_modern_sprint_falls_as_slowly_at_its_end_as_at_its_start() {
    let mut timeline = sprint(100, 4, Strength::Expert);
    timeline.rewind(timeline.after_pieces(200));
    let mut player = Player::playing("mode=sprint-100&seed=4");
    let height = |player: &Player| player.seat().field.piece[0].y;
    let before = height(player.play_like(&timeline));
    assert!(timeline.game().lines() > 70);
    assert_eq!(before - height(player.wait(3100)), 3);
}

#[test]
fn a_long_dig_counts_down_rows_that_have_yet_to_come_up() {
    let setup = Setup { goal: Goal::Cheese(18), seed: 2, ..Setup::default() };
    let mut player = Player::playing("mode=dig-18&seed=2");
    assert_eq!(player.figure("Rows left"), "18");
    assert_eq!(player.stack().len(), 9 * 9);
    player.play_like(&game("modern", &setup, Strength::Expert, 300)).expect("Finished");
}

#[test]
fn ultra_ends_at_two_minutes_on_one_clock() {
    let mut player = Player::playing("mode=ultra");
    // Pieces at the sides leave room for the rest to fall by themselves.
    for way in ["ArrowLeft", "ArrowRight"] {
        player.stroke(way, Stroke::Down).wait(15_000).stroke(way, Stroke::Up).wait(10_000);
    }
    assert_eq!(player.wait(71_000).figure("Time"), "2:00.000");
}

#[test]
fn each_mode_leads_with_what_it_is_played_for() {
    for (mode, stat) in
        [("sprint", Stat::Lines), ("dig", Stat::GarbageLeft), ("marathon", Stat::Score)]
    {
        let first = Player::playing(&format!("mode={mode}")).seat().figures.remove(0);
        assert_eq!((first.stat, first.rank), (stat, Rank::Main));
    }
}

#[test]
fn expert_figures_are_off_for_a_newcomer_and_exact_when_on() {
    let disk = Memory::default();
    Player::playing_on(&disk, "").expect_no("Pieces/sec").expect_no("Faults");
    Player::on(&disk, "#/settings?tab=game").set("Expert figures", "on");

    let mut player = Player::on(&disk, "#/lab?board=xxx....xxx&queue=IO");
    player.press("Play from here").begin().tap("Space ArrowLeft ArrowRight Space").wait(1520);
    // The perfect clear sent 10 rows and dug 1, in two pieces and two seconds.
    assert_eq!(player.figure("Attack/piece"), "5.00");
    assert_eq!(player.figure("VS score"), "550.00");
    assert_eq!(player.figure("Faults"), "1");
    assert_eq!(player.end_game().figure("Time"), "0:02.000");
    assert_eq!(player.figure("Pieces/sec"), "1.00");
}

#[test]
fn menus_and_pause_never_wake() {
    let mut player = Player::playing("");
    player.tap("Space Escape").wait(2000);
    for next in ["Leave", "Settings", "Back", "Records", "Back", "Lab", "Back"] {
        assert_eq!((player.app.next_wake(), player.app.is_moving()), (None, false), "{next}");
        player.press(next);
    }
}

#[test]
fn a_versus_match_goes_by_rounds_and_its_replay_has_both_boards() {
    let mut player = Player::at("#/versus");
    player.press("Beginner").begin().top_out().expect("Beginner wins the round");
    player.press("Next round").expect("Score 0-1, first to 2");
    player.begin().top_out().expect("Beginner wins the match").expect("Rematch");
    let seats = player.press("Replay").wait(4000).seats();
    assert_eq!(seats.len(), 2);
    assert!(!seats[0].field.stack.is_empty());
    player.back().press("Rematch").expect("Score 0-0");
}

#[test]
fn the_strongest_bots_garbage_shows_on_the_meter_and_then_enters() {
    let mut player = Player::at("#/versus");
    let is_ready = |player: &Player| player.seat().field.incoming.unwrap().ready > 0;
    player.press("Full").begin().until(is_ready, |it| _ = it.wait(200));
    let before = player.stack().len();
    assert!(player.tap("Space").stack().len() >= before + 4 + 9);
}

#[test]
fn two_people_each_steer_their_own_board() {
    let mut player = Player::at("#/versus");
    player.press("A friend").begin().tap("KeyW ArrowUp ArrowUp");
    assert_eq!(Vec::from_iter(player.seats().iter().map(|seat| seat.field.stack.len())), [4, 8]);
}

#[test]
fn a_friend_is_not_offered_where_there_are_controls_for_one() {
    let mut phone = Player::at("#/versus");
    phone.send(HostEvent::Touch(true));
    phone.expect_no("A friend");
    Player::start(&Memory::default(), terminal(false)).follow("#/versus").expect_no("A friend");
}

#[test]
fn a_look_decides_nothing() {
    let flat =
        Rules::builtin("modern").unwrap().text().replace("look = \"modern\"", "look = \"flat\"");
    let mut player = Player::at("");
    player.import(flat.as_bytes()).press("Endless").expect("Countdown 3");
}

#[test]
fn a_wrong_link_says_what_is_wrong() {
    let links = [
        ("#/nowhere", "leads nowhere"),
        ("#/play?rules=snes", "modern, modern-plus"),
        ("#/play?seed=x", "whole number"),
        ("#/play?mode=versus&opponent=god", "opponent"),
        ("#/watch?r=TE5GTAEA", "damaged or cut short"),
        ("#/modes?file=AAAA", "damaged or cut short"),
    ];
    for (link, words) in links {
        assert_eq!(Player::at(link).expect(words).screen(), ScreenKind::Home, "{link}");
    }
}

#[test]
fn a_link_is_read_as_it_comes_out_of_a_chat() {
    let plain = Player::at("#/play?rules=nes&mode=type-b&seed=5").text();
    for link in [
        "#/play?rules=nes&mode=type-b&seed=5&utm_source=x",
        "#/play?rules=nes&mode=type-b&seed=5?fbclid=1",
        "#/play?rules=nes&amp;mode=type-b&amp;seed=5",
        "#/Play/?Rules=NES&MODE=Type%20B&seed=5.",
        "<https://example.org/#/play?rules=nes&mode=type-b&seed=5>",
    ] {
        assert_eq!(Player::at(link).text(), plain, "{link}");
    }
    assert_eq!(Player::at("#/records&utm_source=x").screen(), ScreenKind::Records);
}
