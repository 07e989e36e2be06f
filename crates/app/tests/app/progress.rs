//! The reasons to come back: marks, the streak, achievements and the history.

use linefall_app::HostEvent;
use linefall_app::store::Memory;
use linefall_app::view::{Block, ScreenKind};
use linefall_bot::Strength;

use crate::player::{DAY, NOON, Player, pass};
use crate::recorded::sprint;

fn play_daily(disk: &Memory, days_later: u64) -> Player {
    let mut player = Player::playing_on(disk, "mode=daily");
    player.play_like(&sprint(40, NOON / DAY + days_later, Strength::Expert));
    player
}

#[test]
fn the_streak_grows_by_days_waits_through_today_and_then_ends() {
    let disk = Memory::default();
    Player::on(&disk, "").expect("Today's 40 lines").expect("Week .......");
    play_daily(&disk, 0).expect("Earned: Good morning").back().expect("Done for today");
    pass(DAY);
    Player::on(&disk, "").expect("Today's 40 lines").expect("Week .....x. 1 day so far");
    play_daily(&disk, 1).expect_no("Good morning").back().expect("Week .....xx 2 days in a row");
    pass(2 * DAY);
    Player::on(&disk, "").expect("Week ...xx..").expect_no("in a row");
}

#[test]
fn a_daily_that_waited_past_midnight_deals_the_new_days_pieces() {
    let mut player = Player::at("#/play?mode=daily");
    pass(DAY);
    assert_eq!(player.press("Start").seat().next, Player::at("#/play?mode=daily").seat().next);
}

#[test]
fn a_medal_is_announced_once_and_the_next_mark_is_in_view() {
    let disk = Memory::default();
    Player::on(&disk, "").expect("No medal; Bronze at 3:20");
    let play = |seed, strength| {
        let mut player = Player::playing_on(&disk, &format!("mode=sprint&seed={seed}"));
        player.play_like(&sprint(40, seed, strength)).text()
    };
    let first = play(1, Strength::Casual);
    assert!(
        first.contains("New medal: Bronze") && first.contains("Bronze; Silver at 1:40"),
        "{first}"
    );
    assert!(!play(2, Strength::Casual).contains("New medal"));
    assert!(play(3, Strength::Expert).contains("New medal: Gold"));
}

#[test]
fn the_sum_of_best_takes_each_stretch_from_the_game_that_was_quickest_over_it() {
    let disk = Memory::default();
    let mut stretches = Vec::new();
    for seed in 1..=4 {
        let timeline = sprint(20, seed, Strength::Expert);
        Player::playing_on(&disk, &format!("mode=sprint-20&seed={seed}")).play_like(&timeline);
        let mut locks = timeline.placed().iter();
        let tenth = locks.find(|placed| timeline.seek(placed.after).lines() >= 10).unwrap().lock.at;
        stretches.push((tenth.millis(), (timeline.game().now() - tenth).millis()));
    }
    let sum = stretches.iter().map(|it| it.0).min().unwrap()
        + stretches.iter().map(|it| it.1).min().unwrap();
    let average = stretches.iter().map(|it| it.0 + it.1).sum::<u64>() / 4;
    assert!(stretches.iter().all(|it| it.0 + it.1 > sum), "no one game has both");
    let seconds = |millis: u64| format!("0:{:02}.{:03}", millis / 1000, millis % 1000);
    let player = Player::on(&disk, "#/records");
    assert_eq!(player.figure("Sum of best"), seconds(sum));
    assert_eq!(player.figure("Average"), seconds(average));
}

#[test]
fn a_backup_carries_medals_the_streak_and_achievements() {
    let disk = Memory::default();
    let backup = play_daily(&disk, 0).export();
    let mut elsewhere = Player::at("");
    elsewhere.import(&backup).wait(5000);
    for link in ["#/records", "#/records?tab=achievements", "#/"] {
        assert_eq!(elsewhere.follow(link).text(), Player::on(&disk, link).text(), "{link}");
    }
    elsewhere.expect("1 day so far").expect("Gold");
}

#[test]
fn every_achievement_leads_to_where_it_can_be_earned() {
    let mut player = Player::at("#/records?tab=achievements");
    let Some(Block::Achievements(all)) = player.blocks().pop() else { panic!("{}", player.text()) };
    assert!(all.len() >= 20);
    for achievement in all {
        player.follow("#/").send(HostEvent::Press(achievement.attempt.unwrap().action));
        assert_ne!(player.screen(), ScreenKind::Home, "{}", achievement.title);
    }
}

#[test]
fn the_history_can_be_filtered_and_a_deleted_game_brought_back() {
    let disk = Memory::default();
    Player::playing_on(&disk, "mode=ultra&seed=1").tap("Space").end_game();
    Player::playing_on(&disk, "mode=marathon&seed=1").tap("Space Space").end_game();
    let mut player = Player::on(&disk, "#/records?tab=history");
    player.expect("2 games.").set("Show", "Marathon").expect("1 game.").expect_no("· Ultra");
    player.press("Delete").expect("The game is deleted").expect("0 games.");
    Player::on(&disk, "").expect_no("Best 72");
    player.press("Undo").expect("1 game.").expect_no("deleted");
    Player::on(&disk, "").expect("Best 72");
}

#[test]
fn the_manual_lists_every_mode_that_is_offered() {
    let manual = include_str!("../../../../docs/playing.md");
    let modes: toml::Table = include_str!("../../data/modes.toml").parse().unwrap();
    for mode in modes["modes"].as_array().unwrap() {
        let id = mode["id"].as_str().unwrap();
        assert!(mode.get("hidden").is_some() || manual.contains(&format!("`{id}`")), "{id}");
    }
}
