//! What the console rules have that the console did not: the true score, piece sets and figures.

use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::scenario::{Report, Scenario};
use linefall_engine::{Game, Goal, Log, Rules, Setup, SetupError, limits};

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
