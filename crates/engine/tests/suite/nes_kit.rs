//! What the console rules have that the console did not: the true score, piece sets and figures.

use linefall_engine::Button::{Clockwise, Left, Right};
use linefall_engine::matches::{Format, Verdict};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::scenario::{Report, Scenario};
use linefall_engine::{Game, Goal, Log, Match, Rules, Setup, SetupError, Time, limits};

use crate::support::{Player, edited, rules, setup};

/// Four columns, where every I is a line.
fn narrow() -> Rules {
    edited("nes", &[("columns = 10", "columns = 4"), ("column = 3", "column = 0")])
}

fn left_alone(rules: &Rules, setup: &Setup) -> Timeline {
    let mut timeline = Timeline::new(rules, setup).unwrap();
    timeline.advance(limits::GAME, &mut Log::new());
    timeline
}

fn through_a_file(timeline: &Timeline) -> Timeline {
    let bytes = Replay::new(Note::default(), &[timeline]).to_bytes();
    Replay::from_bytes(&bytes).unwrap().verify().unwrap().remove(0)
}

#[test]
fn the_score_passes_999_999_but_not_in_a_report_or_a_capped_game() {
    let long = Setup { level: Some(19), goal: Goal::Lines(800), ..setup(&[], &"I".repeat(800)) };
    let played = through_a_file(&left_alone(&narrow(), &long));
    assert!(played.game().score() > 1_000_000);
    assert_eq!(Report::new(played.game(), &Log::new()).score, 999_999);

    let capped = left_alone(&narrow(), &Setup { capped_score: true, ..long });
    assert_eq!(through_a_file(&capped).game().score(), 999_999);
}

#[test]
fn a_version_1_game_keeps_its_cap() {
    let replay = Replay::from_bytes(include_bytes!("../golden/nes.linefall")).unwrap();
    assert!(replay.tracks[0].recording.setup.capped_score);
    assert_eq!(Replay::from_bytes(&replay.to_bytes()), Ok(replay));
}

#[test]
fn a_piece_set_deals_the_same_whatever_the_timing() {
    let dealt = |piece_set, seed, level| {
        let setup = Setup { piece_set, seed, level: Some(level), ..Setup::default() };
        let played = through_a_file(&left_alone(&rules("nes"), &setup));
        played.placed()[..8].iter().map(|placed| placed.lock.piece.kind()).collect::<Vec<_>>()
    };
    assert_eq!(dealt(true, 5, 9), dealt(true, 5, 18));
    assert_ne!(dealt(true, 5, 9), dealt(true, 6, 9));
    assert_ne!(dealt(false, 5, 9), dealt(false, 5, 18));
}

#[test]
fn a_game_can_start_with_lines_cleared_at_the_level_that_they_lead_to() {
    let late = Setup { level: Some(18), lines: 229, piece_set: true, ..setup(&[], "I") };
    let mut game = Player::with(&narrow(), &late);
    assert_eq!((game.lines(), game.level()), (229, 28));
    game.wait_until(|game| game.lines() == 230);
    assert_eq!((game.level(), game.score()), (29, 40 * 30));

    let played = through_a_file(&left_alone(&rules("nes"), &late));
    let exported = Scenario::from_recording(played.recording());
    assert_eq!(&exported.play(&rules("nes"), &mut Log::new()).unwrap(), played.game());

    let met = Setup { goal: Goal::Lines(229), ..late };
    assert_eq!(Game::new(&narrow(), &met), Err(SetupError::Lines(229)));
}

#[test]
fn burn_counts_lines_since_the_last_quad_and_the_transition_keeps_its_score() {
    let board = [&["###....###"][..], &["#####.####"; 4]].concat();
    let late = Setup { level: Some(18), lines: 126, ..setup(&board, "II") };
    let mut game = Player::with(&rules("nes"), &late);
    assert_eq!(game.pace(), None);

    game.wait_until(|game| game.lines() == 127);
    let readout = game.readout().unwrap();
    assert_eq!((readout.burn, readout.transition_score), (1, None));
    // Singles from here on: two lines at level 18, ten at each of 19 to 28, and one at 29.
    assert_eq!(game.pace(), Some(40 * (3 * 19 + 10 * (20..=29).sum::<u64>() + 30)));

    game.wait_for_piece();
    game.tap(&[Clockwise]).wait_until(|game| game.lines() == 131);
    let readout = game.readout().unwrap();
    assert_eq!((readout.burn, readout.transition_score), (0, Some(40 * 19 + 1200 * 20)));
}

#[test]
fn the_pace_of_an_even_game_is_its_final_score() {
    let capped = Setup { level: Some(18), goal: Goal::Lines(150), ..setup(&[], &"I".repeat(150)) };
    let mut game = Player::with(&narrow(), &capped);
    game.wait_until(|game| game.lines() == 5);
    let pace = game.pace();
    game.wait_until(|game| game.is_over());
    assert_eq!(pace, Some(game.score()));
}

#[test]
fn the_tap_rate_is_that_of_a_run_in_one_direction() {
    let mut game = Player::new("nes", &[], "O");
    let hertz = |taps: linefall_engine::family::console::Taps| taps.hertz().map(f32::round);
    game.tap(&[Right, Left]).wait(30).tap(&[Left]).wait(30);
    assert_eq!(hertz(game.readout().unwrap().last_taps), None);
    for _ in 0..3 {
        game.tap(&[Left]).wait(3);
    }
    assert_eq!(hertz(game.readout().unwrap().last_taps), Some(12.0));
    game.tap(&[Right, Right]);
    let readout = game.readout().unwrap();
    assert_eq!((hertz(readout.last_taps), hertz(readout.all_taps)), (Some(30.0), Some(15.0)));
}

#[test]
fn thirteen_pieces_without_an_i_are_a_drought() {
    let tall = edited(
        "nes",
        &[
            ("rows = 20", "rows = 32"),
            ("columns = 10", "columns = 4"),
            ("column = 3", "column = 0"),
        ],
    );
    let queue = format!("I{}I", "O".repeat(14));
    let mut game = Player::with(&tall, &Setup { level: Some(29), ..setup(&[], &queue) });
    let mut after = |pieces| {
        game.wait_until(|game| game.stats().pieces == pieces);
        game.readout().map(|readout| (readout.droughts, readout.longest_drought))
    };
    assert_eq!([13, 14, 16].map(&mut after), [Some((0, 12)), Some((1, 13)), Some((1, 14))]);
}

#[test]
fn a_score_match_goes_on_until_the_survivor_leads_or_ends() {
    // Each board clears this many singles at this level, and then tops out.
    let board = |level, singles: usize| {
        let queue = "I".repeat(singles) + &"O".repeat(20);
        Timeline::new(&narrow(), &Setup { level: Some(level), ..setup(&[], &queue) }).unwrap()
    };
    let play = |chaser| {
        let mut round = Match::new(Format::score(1), vec![board(29, 2), chaser]);
        for step in 0..10_000 {
            if !round.is_over() {
                round.advance(0, Time::from_millis(step * 50));
                round.advance(1, Time::from_millis(step * 50));
            }
        }
        let replay = Replay::from_bytes(&round.replay(Note::default()).to_bytes()).unwrap();
        assert!(replay.verify().is_ok());
        let chaser = round.boards()[1].game();
        (replay.round.verdict, chaser.lines(), chaser.is_over())
    };
    // The first board ends on 2,400, and a single at level 9 is worth 400.
    assert_eq!(play(board(9, 9)), (Some(Verdict::Won(1)), 7, false));
    assert_eq!(play(board(9, 6)), (Some(Verdict::Draw), 6, true));
    assert_eq!(play(board(9, 5)), (Some(Verdict::Won(0)), 5, true));
}
