//! The game says only what is so.

use linefall_app::store::Memory;
use linefall_app::view::ScreenKind;
use linefall_app::{Delivery, HostEvent, Share, Stroke, link};
use linefall_bot::Strength;
use linefall_engine::matches::Format;
use linefall_engine::replay::{Note, Player as Who, Seat, Timeline};
use linefall_engine::{Button, Goal, Input, Match, Rules, Setup, Time};

use crate::player::{DAY, NOON, Player, SITE, browser, history, terminal};
use crate::recorded::{game, race_link, sprint, strangers};

fn time_of(timeline: &Timeline) -> String {
    let millis = timeline.game().now().millis();
    format!("{}:{:02}.{:03}", millis / 60_000, millis / 1000 % 60, millis % 1000)
}

/// `timeline`, up to the piece that brings it to `lines`.
fn stopped_at(mut timeline: Timeline, lines: u32) -> Timeline {
    let has_enough =
        |pieces: &usize| timeline.seek(timeline.after_pieces(*pieces)).lines() >= lines;
    let pieces = (0..timeline.placed().len()).find(has_enough).unwrap();
    timeline.rewind(timeline.after_pieces(pieces));
    timeline
}

fn progress(disk: &Memory) -> String {
    Player::on(disk, "#/records").text()
}

/// The viewer, at the end of a game of three pieces.
fn watching() -> Player {
    let mut player = Player::playing("mode=sprint&seed=3");
    player.tap("Space KeyC ArrowLeft Space KeyX Space").end_game().press("Replay").wait(2000);
    player
}

#[test]
fn only_a_better_game_without_help_is_a_record() {
    let disk = Memory::default();
    let play = |query, keys| Player::playing_on(&disk, query).tap(keys).end_game().text();
    assert!(play("seed=1", "Space Space").contains("Your first result"));
    assert!(play("seed=1", "Space").contains("Best: 72 (-34)"));
    assert!(!play("seed=1", "Space Space").contains("New record"), "to equal is not to beat");
    assert!(play("seed=1", "Space Space Space").contains("New record"));
    assert!(play("seed=1&mode=practice", "Space Space Space Space").contains("sets no record"));
    assert_eq!(Player::playing_on(&disk, "seed=1").wait(500).figure("vs. best"), "-104");
}

#[test]
fn a_friends_replay_is_theirs_until_it_is_claimed() {
    let timeline = sprint(20, 1, Strength::Expert);
    let mut player = Player::at("");
    player.import(&strangers("sprint-20", &timeline).to_bytes());
    assert_eq!(player.screen(), ScreenKind::Watch);
    assert!(history(&player.disk).contains("Sprint 20 (someone else's)"));
    assert!(progress(&player.disk).contains("Finish a game"));
    Player::on(&player.disk, "#/records?tab=achievements").expect("0 of 21 earned");

    player.press("Results").expect("someone else's game").press("This is my game");
    assert!(progress(&player.disk).contains(&format!("Best: {}", time_of(&timeline))));
}

#[test]
fn a_record_is_judged_against_what_another_tab_has_set() {
    let disk = Memory::default();
    let mut slow_tab = Player::playing_on(&disk, "mode=sprint-20&seed=1");
    let quick = sprint(20, 2, Strength::Expert);
    Player::playing_on(&disk, "mode=sprint-20&seed=2").play_like(&quick);
    slow_tab.play_like(&sprint(20, 1, Strength::Casual));
    slow_tab.expect(&format!("Best: {}", time_of(&quick))).expect_no("record").expect_no("first");
}

#[test]
fn racing_an_old_daily_zen_or_versus_sets_no_record() {
    let old_day = NOON / DAY - 3;
    let daily = sprint(40, old_day, Strength::Expert);
    let mut player = Player::at(&race_link(&strangers("daily", &daily)));
    player.press("Start").begin().play_like(&daily).expect("Another day's daily sets no record");
    player.follow("#/").expect("Week .......");

    for query in ["mode=zen", "mode=versus"] {
        let mut friend = Player::playing(query);
        let link =
            friend.tap("Space Space").end_game().press("Replay").press("Challenge").copied.clone();
        player.follow(&link).press("Start").begin().tap("Space Space Space").end_game();
    }
    assert!(history(&player.disk).contains("3 games."));
    assert!(progress(&player.disk).contains("Finish a game"));
}

#[test]
fn each_starting_level_has_its_own_best() {
    let disk = Memory::default();
    for level in [9, 18] {
        let mut player = Player::playing_on(&disk, &format!("rules=nes&level={level}"));
        player.stroke("ArrowDown", Stroke::Down).wait(3000).end_game().expect("Your first result");
    }
    let progress = progress(&disk);
    assert!(
        progress.contains("[NES · Endless, level 9]")
            && progress.contains("[NES · Endless, level 18]")
    );
}

#[test]
fn more_lines_are_ahead_of_a_ghost_that_stopped() {
    let whole = sprint(40, 5, Strength::Casual);
    let (ghost, ours) = (stopped_at(whole.clone(), 2), stopped_at(whole, 11));
    let mut player = Player::at(&race_link(&strangers("sprint", &ghost)));
    player.expect(&format!("To beat: {} lines.", ghost.game().lines()));
    player.press("Start").begin().play_like(&ours).end_game();
    let (ours, theirs) = (ours.game().lines(), ghost.game().lines());
    player.expect(&format!("You beat the ghost: {ours} lines against {theirs} lines."));
}

#[test]
fn an_nes_challenge_counts() {
    let ghost = game("nes", &Setup::default(), Strength::Expert, 10);
    let mut player = Player::at(&race_link(&strangers("endless", &ghost)));
    player.press("Start").begin().stroke("ArrowDown", Stroke::Down).wait(3000).end_game();
    player.expect("Your first result").expect_no("with help");
}

#[test]
fn a_round_names_its_winner_and_offers_either_player() {
    let mut player = Player::at("#/versus");
    player.press("A friend").begin();
    player.until(|it| it.screen() == ScreenKind::Results, |it| _ = it.tap("KeyW")).wait(1000);
    player.expect("Player 2 wins the round").expect("Player 1 0: Sent").expect("Player 2 1: Sent");
    player.press("Analyse").expect("[+Player 1] [Player 2]").expect("Accuracy");
    player.press("Player 2").expect("[Player 1] [+Player 2]").expect("Piece 0 of 0");
    assert!(history(&player.disk).contains("Player 2 beat Player 1"));

    player.follow("#/versus").press("Beginner").begin().top_out();
    assert!(history(&player.disk).contains("Beginner beat you"));
}

#[test]
fn type_b_has_one_score_and_names_its_bonus() {
    let setup = Setup { goal: Goal::TypeB(1), level: Some(5), seed: 1, ..Setup::default() };
    let timeline = game("nes", &Setup { piece_set: true, ..setup }, Strength::Full, 600);
    let mut player = Player::playing("rules=nes&mode=type-b&level=5&height=1&seed=1");
    player.play_like(&timeline).expect("Finished").expect("Bonus: 6,000");
    let total = timeline.game().score() + 6000;
    let total = format!("{},{:03}", total / 1000, total % 1000);
    assert_eq!(player.figure("Score"), total);
    assert_eq!(player.text().matches("Score: ").count(), 1);
    assert!(history(&player.disk).contains(&total) && progress(&player.disk).contains(&total));
    assert_eq!(player.press("Replay").set("Position", "9999999").figure("Score"), total);
}

#[test]
fn a_copy_is_announced_only_when_it_has_worked() {
    let mut player = watching();
    player.press("Link").expect("on your clipboard").wait(5000);
    for (clipboard, words) in
        [(Delivery::Refused, "was refused"), (Delivery::Unconfirmed, "If it did not")]
    {
        player.clipboard = clipboard;
        let link = player.press("Link").copied.clone();
        player.expect(words).expect(&link).expect_no("on your clipboard").press("Close");
    }
}

#[test]
fn a_phone_shares_by_its_share_sheet() {
    let mut player =
        Player::start(&Memory::default(), linefall_app::Host { share_sheet: true, ..browser() });
    player.send(HostEvent::Touch(true));
    player.follow("#/play?seed=1").press("Start").begin().tap("Space").end_game().press("Share");
    let Some(Share::Picture(picture)) = player.shared.take() else { panic!("no picture") };
    assert_eq!(
        (picture.headline.amount.to_string(), picture.board.squares.len()),
        ("38".into(), 4)
    );

    let Some(Share::Link { url, .. }) = player.press("Challenge a friend").shared.take() else {
        panic!()
    };
    player.send(HostEvent::Delivered(Delivery::Refused));
    assert_eq!(player.copied, url);
}

#[test]
fn a_terminals_link_needs_a_site() {
    let mut player = Player::start(&Memory::default(), terminal(true));
    player.follow("#/play").press("Start").begin().tap("Space").end_game();
    assert_eq!(player.press("Challenge a friend").expect("needs a site").copied, "");
    player.press("Set one").set("Site for links", "https://example.org/#/settings").press("Back");
    assert!(player.press("Challenge a friend").copied.starts_with(&format!("{SITE}#/race?r=")));
}

#[test]
fn taking_over_stores_a_game_only_once_a_piece_is_placed() {
    let mut player = Player::playing("");
    player.top_out().press("Replay").wait(9000).press("Take over").begin().end_game();
    player.back().press("Take over").begin().tap("Escape").press("Leave");
    assert!(history(&player.disk).contains("1 game."));
    player.follow("#/").expect_no("Resume");
}

#[test]
fn taking_over_goes_on_from_that_moment_and_sets_no_record() {
    let mut player = watching();
    let there = player.set("Position", "0").press("Next piece").stack();
    assert_eq!(player.press("Take over").reload().press("Start").begin().stack(), there);
    player.tap("Space").end_game().expect("sets no record").expect("Earned: Second thoughts");
}

#[test]
fn flash_ended_while_a_row_flashes_has_figures_that_agree() {
    let mut player = Player::at("#/lab?rules=flash&board=xxxx..xxxx&queue=O");
    player.press("Play from here").stroke("ArrowDown", Stroke::Down);
    player.until(|it| !it.seat().field.bars.is_empty(), |it| _ = it.wait(50)).end_game();
    assert_eq!(player.expect_no("Single 1").figure("Lines"), "0");
}

#[test]
fn an_edited_copy_that_keeps_its_title_is_told_apart() {
    let edited = Rules::builtin("modern").unwrap().text().replace("previews = 5", "previews = 1");
    let mut player = Player::playing("");
    player.tap("Space").end_game().import(edited.as_bytes()).press("Endless").begin();
    player.tap("Space").end_game().expect("Your first result");
    let progress = progress(&player.disk);
    assert!(progress.contains("[Modern · Endless]") && progress.contains("[Modern (variant "));
}

#[test]
fn a_rules_file_decides_its_tiles_shape() {
    let smooth = Rules::builtin("smooth").unwrap();
    let mut player = Player::at("#/lab?rules=smooth");
    assert_eq!(player.seat().field.cell_width, 77);
    player
        .press("Rules file")
        .set("Rules file", &smooth.text().replace("tile_width = 23", "tile_width = 60"));
    assert_eq!(player.seat().field.cell_width, 200);
}

#[test]
fn das_cut_says_that_it_is_for_a_blocked_piece() {
    assert!(Player::at("#/settings").entry("DAS cut").help.contains("was blocked"));
}

#[test]
fn the_viewer_shows_the_same_board_however_a_moment_is_reached() {
    let mut player = watching();
    let end = player.stack();
    player.set("Position", "0");
    let stepped = [(); 3].map(|()| player.press("Next piece").stack());
    assert_eq!(stepped[2], end);
    assert_eq!(player.press("Previous piece").stack(), stepped[1]);
    assert_eq!(player.press("Faster").press("Play").wait(2000).stack(), end);
}

#[test]
fn the_viewer_offers_only_what_will_work() {
    let smooth = strangers("endless", &game("smooth", &Setup::default(), Strength::Expert, 20));
    let mut player = Player::at(&format!("#/watch?r={}&utm_source=x", link::encode(&smooth)));
    player.expect("Take over").expect_no("Fumen");
}

#[test]
fn a_friend_watches_a_link_or_races_its_ghost() {
    let mut player = watching();
    assert_eq!(Player::at(&player.press("Link").copied).wait(2000).stack(), player.stack());
    let mut friend = Player::at(&player.press("Challenge").copied);
    friend.press("Start").begin().wait(2000);
    assert_eq!(friend.seats()[1].field.stack, player.seat().field.stack);
}

#[test]
fn a_bot_that_left_was_not_beaten() {
    let has_medal = |lose: fn(&mut Match)| {
        let board = Timeline::new(&Rules::builtin("modern").unwrap(), &Setup::default()).unwrap();
        let mut round = Match::new(Format::versus(1), vec![board.clone(), board]);
        lose(&mut round);
        let seats = [Who::Owner, Who::Bot("Beginner".into())];
        let seats = seats.map(|player| Seat { name: String::new(), player }).to_vec();
        let note = Note { played_at: NOON, id: 1, mode: "versus".into(), seats, ..Note::default() };
        let disk = Memory::default();
        disk.put("games/round.linefall", round.replay(note).to_bytes());
        assert!(history(&disk).contains("You beat Beginner"));
        !Player::on(&disk, "").sees("Beat Beginner for Bronze")
    };
    assert!(!has_medal(|round| round.forfeit(1)));
    assert!(has_medal(|round| {
        for piece in 0..30 {
            round.apply(1, Time::from_millis(piece * 100), Input::Press(Button::HardDrop));
            round.apply(1, Time::from_millis(piece * 100 + 50), Input::Release(Button::HardDrop));
        }
        round.advance(0, Time::from_millis(4000));
    }));
}
