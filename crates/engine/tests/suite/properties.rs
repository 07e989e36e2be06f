//! However a moment of a game is reached, the game is the same there.
//!
//! Each property takes a switch that plants the fault it guards against, to show that it can fail.

use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Button, Game, Goal, Handling, Input, Log, Rules, Setup, SoftDrop, Time};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

use crate::support::rules;

#[derive(Clone, Debug)]
struct Case {
    rules: Rules,
    setup: Setup,
    inputs: Vec<(Time, Input)>,
    /// Picks where to seek, undo or save.
    place: Index,
    /// The microseconds between polls.
    period: u64,
}

fn cases(name: &str) -> impl Strategy<Value = Case> + use<> {
    let rules = rules(name);
    let goals = [Goal::Endless, Goal::Seconds(70), Goal::Dig(4), Goal::Survival, Goal::Zen];
    let goals: Vec<_> = goals.into_iter().filter(|goal| goal.suits(&rules)).collect();
    let speeds = select(vec![SoftDrop::Factor(7), SoftDrop::Factor(20), SoftDrop::Instant]);
    let handling = (0..200_u16, select(vec![0, 1, 33]), speeds, any::<[bool; 5]>()).prop_map(
        |(
            das_ms,
            arr_ms,
            soft_drop,
            [cut, initial_turn, initial_hold, fresh_das, fresh_soft_drop],
        )| Handling {
            das_ms,
            arr_ms,
            soft_drop,
            das_cut_ms: 20 * u16::from(cut),
            initial_turn,
            initial_hold,
            fresh_das,
            fresh_soft_drop,
        },
    );
    // A well in the middle, so that random play clears rows.
    let (width, levels) = (rules.columns(), rules.family().levels());
    let board = vec![format!("{:#^width$}", ".."); 8];
    let setup = (any::<u64>(), levels, select(goals), handling).prop_map(
        move |(seed, level, goal, handling)| Setup {
            seed,
            level: Some(level),
            goal,
            handling,
            board: board.clone(),
            ..Setup::default()
        },
    );
    let button = select(rules.buttons().iter().collect::<Vec<Button>>());
    let input = prop_oneof![
        20 => button.clone().prop_map(Input::Press),
        30 => button.prop_map(Input::Release),
        1 => (1..4_u8).prop_map(Input::Garbage),
    ];
    let gap = prop_oneof![20 => Just(0), 60 => 0..200_u64, 1 => 0..40_000_u64];
    (setup, vec((gap, input), 1..300), any::<Index>(), 900..200_000_u64).prop_map(
        move |(setup, steps, place, period)| {
            let stamp = |now: &mut Time, (gap, input)| {
                *now = *now + Time::from_millis(gap);
                Some((*now, input))
            };
            let inputs = steps.into_iter().scan(Time::ZERO, stamp).collect();
            Case { rules: rules.clone(), setup, inputs, place, period }
        },
    )
}

impl Case {
    /// A bare game that is told nothing but the first `count` inputs.
    fn straight(&self, count: usize) -> (Game, Log) {
        let (mut game, mut log) = (Game::new(&self.rules, &self.setup).unwrap(), Log::new());
        self.inputs[..count].iter().for_each(|&(at, input)| game.apply(at, input, &mut log));
        (game, log)
    }

    fn recorded(&self, count: usize) -> Timeline {
        let mut timeline = Timeline::new(&self.rules, &self.setup).unwrap();
        play_on(&mut timeline, &self.inputs[..count]);
        timeline
    }

    /// A number of inputs, from 1 to all of them.
    fn cut(&self) -> usize {
        1 + self.place.index(self.inputs.len())
    }
}

fn play_on(timeline: &mut Timeline, inputs: &[(Time, Input)]) {
    inputs.iter().for_each(|&(at, input)| timeline.apply(at, input, &mut Log::new()));
}

fn file(timeline: &Timeline) -> Vec<u8> {
    Replay::new(Note::default(), &[timeline]).to_bytes()
}

/// The fault: an input acts at the next poll, not at its stamp.
fn polling(case: Case, fault: bool) -> TestCaseResult {
    let (mut game, mut log) = case.straight(0);
    let mut poll = Time::ZERO;
    for &(at, input) in &case.inputs {
        while poll <= at {
            game.advance(poll, &mut log);
            poll = poll + Time::from_micros(case.period);
        }
        game.apply(if fault { poll } else { at }, input, &mut log);
    }
    let (mut expected, mut expected_log) = case.straight(case.inputs.len());
    game.advance(poll, &mut log);
    expected.advance(poll, &mut expected_log);
    prop_assert!(game == expected && log == expected_log);
    Ok(())
}

/// The fault: a moment is found by its time alone, though several inputs can share one.
fn seeking(case: Case, fault: bool) -> TestCaseResult {
    let (whole, moment) = (case.recorded(case.inputs.len()), case.recorded(case.cut()).end());
    let moment = if fault { whole.moment_at(moment.at) } else { moment };
    prop_assert!(whole.seek(moment) == case.straight(case.cut()).0);
    Ok(())
}

/// The fault: undo forgets one input too many.
fn undoing(case: Case, fault: bool) -> TestCaseResult {
    let whole = case.recorded(case.inputs.len());
    let pieces = case.place.index(whole.placed().len() + 1);
    let moment = whole.after_pieces(pieces);
    let mut undone = whole.clone();
    let inputs = moment.inputs.saturating_sub(fault.into());
    undone.rewind(linefall_engine::replay::Moment { inputs, ..moment });
    prop_assert_eq!(undone.placed(), &whole.placed()[..pieces]);
    prop_assert!(Timeline::play(undone.recording()).unwrap().game() == undone.game());

    // Nothing of the undone future may show in another.
    let mut idle = undone.clone();
    idle.advance(whole.end().at + Time::from_millis(1), &mut Log::new());
    prop_assert!(&idle.seek(idle.end()) == idle.game());

    let rest = whole.recording().inputs[moment.inputs..].iter();
    play_on(&mut undone, &rest.map(|stamped| (stamped.at(), stamped.input)).collect::<Vec<_>>());
    undone.advance(whole.end().at, &mut Log::new());
    prop_assert!(
        undone.game() == &case.straight(case.inputs.len()).0 && file(&undone) == file(&whole)
    );
    Ok(())
}

/// The fault: the save leaves out its last input.
fn resuming(case: Case, fault: bool) -> TestCaseResult {
    let saved = file(&case.recorded(case.cut() - usize::from(fault)));
    let mut resumed = Replay::from_bytes(&saved)?.verify()?.remove(0);
    play_on(&mut resumed, &case.inputs[case.cut()..]);
    prop_assert!(resumed.game() == &case.straight(case.inputs.len()).0);
    prop_assert!(file(&resumed) == file(&case.recorded(case.inputs.len())));
    Ok(())
}

fn check(property: fn(Case, bool) -> TestCaseResult) {
    let config = Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    for name in Rules::names() {
        TestRunner::new(config.clone()).run(&cases(name), |case| property(case, false)).unwrap();
        let mut hasty = TestRunner::new(Config { max_shrink_iters: 0, ..config.clone() });
        let planted = hasty.run(&cases(name), |case| property(case, true));
        assert!(planted.is_err(), "the planted fault went unseen under {name}");
    }
}

#[test]
fn how_often_a_game_is_polled_cannot_matter() {
    check(polling);
}

#[test]
fn seeking_equals_straight_play() {
    check(seeking);
}

#[test]
fn undoing_and_playing_again_equals_straight_play() {
    check(undoing);
}

#[test]
fn saving_and_resuming_equals_straight_play() {
    check(resuming);
}
