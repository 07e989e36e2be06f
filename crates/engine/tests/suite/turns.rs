//! Play in turns, under every ruleset.

use linefall_engine::family::continuous::Spin;
use linefall_engine::matches::Playable;
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::scenario::Scenario;
use linefall_engine::{Button, Game, Input, Log, Placing, PlacingError, Rng, Rules, Setup, Time};
use serde_json::json;

use crate::support::rules;

/// Lets time pass until a piece may be placed, or the game is over.
fn await_piece(board: &mut impl Playable) {
    while !board.game().awaits_placing()
        && let Some(deadline) = board.game().next_deadline()
    {
        board.advance(deadline.ceil_millis(), &mut Log::new());
    }
}

/// A game in turns, whose first piece has come.
fn in_turns(rules: &Rules, setup: Setup) -> Timeline {
    let mut timeline = Timeline::new(rules, &Setup { in_turns: true, ..setup }).unwrap();
    await_piece(&mut timeline);
    timeline
}

fn place(timeline: &mut Timeline, placing: Placing) {
    let at = timeline.game().now() + Time::from_millis(500);
    timeline.apply(at, Input::Place(placing), &mut Log::new());
    await_piece(timeline);
}

/// The piece in play, dropped `right` columns from where it is, if it fits there.
fn dropped(game: &Game, right: i8) -> Option<Placing> {
    let piece = game.piece()?.moved((right, 0));
    game.board().fits(piece).then(|| Placing::of(game.board().dropped(piece)))
}

#[test]
fn a_placed_piece_clears_its_rows_under_every_ruleset() {
    for name in Rules::names() {
        let rules = rules(name);
        let row = format!("..{}", "#".repeat(rules.columns() - 2));
        let mut timeline = in_turns(&rules, Setup::position(&[&row, &row], "OI"));
        let left = timeline.game().piece().unwrap().left();
        let placing = dropped(timeline.game(), -left).unwrap();
        place(&mut timeline, placing);
        let game = timeline.game();
        assert_eq!((game.lines(), game.board().height()), (2, 0), "{name}");
        assert_eq!(game.piece().map(|piece| piece.kind()), rules.kind('I'), "{name}");
    }
}

#[test]
fn a_piece_waits_for_its_turn_and_takes_no_keys() {
    for name in Rules::names() {
        let mut game = in_turns(&rules(name), Setup::default()).game().clone();
        let piece = game.piece();
        game.apply(game.now(), Input::Press(Button::Left), &mut Log::new());
        game.advance(Time::from_millis(600_000), &mut Log::new());
        assert_eq!((game.piece(), game.stats().pieces), (piece, 0), "{name}");
    }
}

#[test]
fn a_placing_that_cannot_be_made_is_refused_with_its_cause_and_changes_nothing() {
    let mut game = in_turns(&rules("nes"), Setup::position(&[], "O")).game().clone();
    let good = dropped(&game, 0).unwrap();
    let cases = [
        (Placing { y: good.y + 1, ..good }, PlacingError::Floating),
        (Placing { y: good.y - 1, ..good }, PlacingError::Blocked),
        (Placing { x: i8::MAX, ..good }, PlacingError::Blocked),
        (Placing { y: i8::MIN, ..good }, PlacingError::Blocked),
        (Placing { rotation: 4, ..good }, PlacingError::Rotation),
        (Placing { hold: true, ..good }, PlacingError::Hold),
        (Placing { spin: Spin::Full, ..good }, PlacingError::Spin),
    ];
    let later = Time::from_millis(9000);
    for (placing, cause) in cases {
        assert_eq!(game.take_turn(later, placing, &mut Log::new()), Err(cause));
        assert!(game.now() < later && game.stats().pieces == 0);
    }
    game.take_turn(later, good, &mut Log::new()).unwrap();
    assert_eq!(game.take_turn(later, good, &mut Log::new()), Err(PlacingError::NoPiece));
}

#[test]
fn a_game_by_keys_takes_no_placing_as_an_input() {
    let game = Game::new(&rules("modern"), &Setup::default()).unwrap();
    assert!(!game.accepts(Input::Place(dropped(&game, 0).unwrap())));
}

#[test]
fn a_game_in_turns_ends_and_is_kept_whole_by_its_replay_and_its_scenario() {
    for name in Rules::names() {
        for seed in 0..5 {
            let rules = rules(name);
            let mut rng = Rng::new(seed, 0);
            let mut timeline = in_turns(&rules, Setup { seed, ..Setup::default() });
            while !timeline.game().is_over() {
                assert!(timeline.game().stats().pieces < 500, "{name} goes on with a full board");
                if let Some(placing) = dropped(timeline.game(), rng.below(9) as i8 - 4) {
                    place(&mut timeline, placing);
                }
            }
            let bytes = Replay::new(Note::default(), &[&timeline]).to_bytes();
            let read = Replay::from_bytes(&bytes).unwrap().verify().unwrap();
            assert_eq!(read[0].game().field(), timeline.game().field(), "{name}");

            let text = serde_json::to_string(&Scenario::from_recording(timeline.recording()));
            let scenario: Scenario = serde_json::from_str(&text.unwrap()).unwrap();
            let report = scenario.run(&rules).unwrap();
            assert_eq!(report.locks.len(), timeline.game().stats().pieces as usize, "{name}");
            assert_eq!(report.board, timeline.game().board().picture(40), "{name}");
        }
    }
}

#[test]
fn a_scenario_names_the_placing_that_is_wrong() {
    let fault = |in_turns: bool, word: &str| {
        let scenario = json!({
            "rules": "modern", "queue": "T", "in_turns": in_turns, "inputs": [[0, word]], "until": 9,
        });
        match serde_json::from_value::<Scenario>(scenario) {
            Ok(scenario) => scenario.run(&rules("modern")).err().map(|error| error.to_string()),
            Err(error) => Some(error.to_string()),
        }
    };
    assert_eq!(fault(true, "PLACE 0 3 1"), None);
    assert!(fault(false, "place 0 3 1").unwrap().contains("in_turns"));
    assert!(fault(true, "place 0 3 9").unwrap().contains("input 1 cannot be placed"));
    assert!(fault(true, "place 0 3").unwrap().contains("a rotation, x and y"));
}
