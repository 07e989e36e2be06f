//! The pilot plays whole games through real presses and releases.

use linefall_bot::{Aim, Choice, Pilot, Sight, Strength, think};
use linefall_engine::family::continuous::Spin;
use linefall_engine::replay::Timeline;
use linefall_engine::{Event, Game, Goal, Handling, Input, Log, Outcome, Rules, Setup, Time};

const AN_HOUR: Time = Time::from_millis(3_600_000);

fn builtin(name: &str) -> Rules {
    Rules::builtin(name).unwrap()
}

fn narrowed(name: &str) -> Rules {
    let text = builtin(name).text().replace("columns = 10", "columns = 6");
    Rules::parse(&text.replace("column = 3", "column = 1").replace("column = 4", "column = 2"))
        .unwrap()
}

fn start(rules: &Rules, strength: Strength, setup: Setup) -> (Pilot, Timeline) {
    let pilot = Pilot::new(strength, setup.seed);
    let timeline = Timeline::new(rules, &Setup { handling: pilot.handling(), ..setup }).unwrap();
    (pilot, timeline)
}

#[track_caller]
fn assert_clears(rules: &Rules, strength: Strength, level: Option<u32>, lines: u16) -> Game {
    let goal = Goal::Lines(lines);
    let (mut pilot, mut timeline) =
        start(rules, strength, Setup { level, goal, ..Setup::default() });
    pilot.play(&mut timeline, Aim::of(goal), AN_HOUR, &mut Log::new());
    let game = timeline.game();
    assert_eq!(game.outcome(), Some(Outcome::Won), "{rules:?} at {} lines", game.lines());
    // A game that cannot be lost would get there in the end, however badly it was played.
    assert!(game.stats().pieces <= u32::from(lines) * 3 + 40, "{rules:?}");
    game.clone()
}

/// Plays as a host with a slow worker would. Returns each answer, with the piece that it was for.
fn play_with_lag(
    pilot: &mut Pilot,
    timeline: &mut Timeline,
    aim: Aim,
    lag: u64,
) -> Vec<(usize, Choice)> {
    let (mut answers, log) = (Vec::new(), &mut Log::new());
    while !timeline.game().is_over() {
        if let Some(sight) = pilot.question(timeline.game()) {
            let choice = think(timeline.game().rules(), &sight, aim, pilot.strength(), 0);
            answers.extend(choice.map(|choice| (timeline.placed().len(), choice)));
            timeline.advance(timeline.game().now() + Time::from_millis(lag), log);
            assert_eq!((pilot.question(timeline.game()), pilot.due(timeline.game())), (None, None));
            pilot.answer(choice);
        }
        let Some(due) = pilot.due(timeline.game()) else { break };
        assert_eq!(due, due.ceil_millis());
        timeline.advance(due, log);
        if let Some(input) = pilot.act(timeline.game()) {
            timeline.apply(due, input, log);
        }
    }
    answers
}

#[test]
fn it_clears_lines_in_the_two_articles_games() {
    assert_clears(&builtin("flash"), Strength::FULL, None, 60);
    assert_clears(&builtin("smooth"), Strength::FULL, None, 60);
}

#[test]
fn it_clears_lines_on_the_console_slow_and_fast() {
    assert_clears(&builtin("nes"), Strength::FULL, Some(0), 30);
    assert_eq!(assert_clears(&builtin("nes"), Strength::FULL, Some(18), 140).level(), 20);
    assert_clears(&builtin("nes-pal"), Strength::FULL, Some(15), 30);
}

#[test]
fn it_completes_master_through_20g() {
    assert_eq!(assert_clears(&builtin("master"), Strength::FULL, None, 400).level(), 999);
}

#[test]
fn it_finishes_a_marathon() {
    assert_eq!(assert_clears(&builtin("modern"), Strength::Expert, None, 150).level(), 16);
}

#[test]
fn it_plays_modern_plus_at_the_highest_gravity() {
    assert_clears(&builtin("modern-plus"), Strength::FULL, Some(20), 12);
}

#[test]
fn it_plays_rules_of_six_columns() {
    assert_clears(&narrowed("modern"), Strength::Expert, None, 40);
    assert_clears(&narrowed("nes"), Strength::FULL, None, 40);
}

#[test]
fn it_plays_rules_with_odd_numbers() {
    let edits = [
        ("modern", "columns = 10\nrows = 20", "columns = 16\nrows = 32"),
        ("modern", "lock_delay_ms = 500", "lock_delay_ms = 1"),
        ("modern", "lock_resets = 15", "lock_resets = 1"),
        ("modern", "previews = 5", "previews = 0"),
        ("modern", "hold = true", "hold = false"),
        ("flash", "columns = 10\nrows = 20", "columns = 16\nrows = 32"),
        ("flash", "rate = [20, 1]", "rate = [1, 1]"),
        ("flash", "rate = [20, 1]", "rate = [240, 1]"),
        ("flash", "repeat_from = 4", "repeat_from = 2"),
        ("nes", "previews = 1", "previews = 7"),
        ("nes", "das_limit = 16", "das_limit = 1"),
    ];
    for (name, from, to) in edits {
        let rules = builtin(name);
        assert!(rules.text().contains(from), "{from}");
        let edited = Rules::parse(&rules.text().replace(from, to)).unwrap();
        assert_clears(&edited, Strength::Expert, None, 5);
    }
}

#[test]
fn every_piece_goes_where_it_was_meant_to_with_one_question() {
    let cases = [("flash", 0), ("smooth", 0), ("nes", 9), ("master", 500), ("modern-plus", 5)];
    for (name, level) in cases {
        let rules = builtin(name);
        let setup = Setup { level: Some(level), goal: Goal::Lines(10), ..Setup::default() };
        let (mut pilot, mut timeline) = start(&rules, Strength::Expert, setup);
        let answers = play_with_lag(&mut pilot, &mut timeline, Aim::Survive, 0);
        assert_eq!(answers.len(), timeline.placed().len(), "{name}");
        for (index, choice) in answers {
            let (lock, meant) = (timeline.placed()[index].lock, choice.placement(&rules));
            assert!(lock.piece.cells().eq(meant.piece.cells()), "{name}, piece {index}");
            assert_eq!(lock.spin, meant.spin);
        }
    }
}

#[test]
fn it_copes_with_late_answers_and_a_players_handling() {
    for (name, level) in [("nes", 18), ("modern", 12)] {
        let (level, handling) = (Some(level), Handling::default());
        let setup = Setup { level, goal: Goal::Lines(20), handling, ..Setup::default() };
        let mut timeline = Timeline::new(&builtin(name), &setup).unwrap();
        play_with_lag(&mut Pilot::new(Strength::Expert, 0), &mut timeline, Aim::Survive, 120);
        assert_eq!(timeline.game().outcome(), Some(Outcome::Won), "{name}");
    }
}

#[test]
fn it_plays_for_score_on_level_19_with_late_answers() {
    let setup =
        Setup { level: Some(19), goal: Goal::Lines(60), piece_set: true, ..Setup::default() };
    let (mut pilot, mut timeline) = start(&builtin("nes"), Strength::FULL, setup);
    let answers = play_with_lag(&mut pilot, &mut timeline, Aim::Score, 70);
    assert_eq!(timeline.game().outcome(), Some(Outcome::Won));
    assert!(timeline.game().stats().clears[3] >= 6);
    for (index, choice) in answers {
        assert_eq!(choice.pose, timeline.placed()[index].lock.piece.into(), "piece {index}");
    }
}

#[test]
fn it_asks_again_when_garbage_rose_while_it_waited() {
    let setup = Setup { goal: Goal::Survival, ..Setup::default() };
    let (mut pilot, mut timeline) = start(&builtin("modern"), Strength::Casual, setup);
    let first = pilot.question(timeline.game()).unwrap();
    timeline.advance(Time::from_millis(6000), &mut Log::new());
    pilot.answer(think(timeline.game().rules(), &first, Aim::Survive, Strength::Casual, 0));
    assert_eq!(pilot.act(timeline.game()), None);
    assert_eq!(pilot.question(timeline.game()).map(|sight| sight.garbage_rows), Some(1));
}

#[test]
fn it_asks_once_more_when_gravity_took_its_choice_out_of_reach() {
    let rules = builtin("modern");
    let board = vec![".#........".into(); 6];
    let setup = Setup { level: Some(20), board, queue: "O".into(), ..Setup::default() };
    let (mut pilot, mut timeline) = start(&rules, Strength::FULL, setup);
    let piece = timeline.game().board().dropped(timeline.game().piece().unwrap().moved((-4, 0)));
    let on_the_tower = Choice { hold: false, pose: piece.into(), spin: Spin::None };
    timeline.advance(Time::from_millis(50), &mut Log::new());
    for _ in 0..2 {
        assert!(pilot.question(timeline.game()).is_some());
        pilot.answer(Some(on_the_tower));
        pilot.act(timeline.game());
    }
    assert_eq!(pilot.question(timeline.game()), None);
}

#[test]
fn with_no_answers_it_plays_by_itself() {
    let setup = Setup { goal: Goal::Lines(10), ..Setup::default() };
    let (mut pilot, mut timeline) = start(&builtin("modern"), Strength::FULL, setup);
    while !timeline.game().is_over() {
        pilot.question(timeline.game());
        pilot.answer(None);
        let due = pilot.due(timeline.game()).unwrap();
        timeline.advance(due, &mut Log::new());
        pilot.act(timeline.game()).inspect(|&input| timeline.apply(due, input, &mut Log::new()));
    }
    assert_eq!(timeline.game().outcome(), Some(Outcome::Won));
}

#[test]
fn a_hint_is_only_what_the_keys_reach_in_time() {
    let rules = builtin("nes");
    let fills_the_well = |level| {
        let board = vec![".#########".into(); 12];
        let setup = Setup { level: Some(level), board, queue: "I".into(), ..Setup::default() };
        let sight = Sight::of(&Game::new(&rules, &setup).unwrap()).unwrap();
        let hint = think(&rules, &sight, Aim::Score, Strength::FULL, 0).unwrap();
        hint.placement(&rules).piece.cells().all(|cell| cell.x == 0)
    };
    assert!(fills_the_well(18));
    assert!(!fills_the_well(29));
}

#[test]
fn a_beginner_loses_at_the_top_level_of_every_game_that_has_levels() {
    for rules in Rules::names().map(builtin).filter(|rules| rules.family().is_scored()) {
        let level = Some(rules.family().levels().end().min(&500).to_owned());
        let setup = Setup { level, ..Setup::default() };
        let (mut pilot, mut timeline) = start(&rules, Strength::Beginner, setup);
        pilot.play(&mut timeline, Aim::Survive, AN_HOUR, &mut Log::new());
        assert_eq!(timeline.game().outcome(), Some(Outcome::Lost), "{rules:?}");
    }
}

/// Whether the first of two strengths wins a game with garbage, on the same pieces.
fn first_wins(strengths: [Strength; 2], seed: u64) -> bool {
    let rules = builtin("modern");
    let mut sides =
        strengths.map(|strength| start(&rules, strength, Setup { seed, ..Setup::default() }));
    let mut now = Time::ZERO;
    while sides.iter().all(|(_, timeline)| !timeline.game().is_over()) {
        now = now + Time::from_millis(100);
        assert!(now < AN_HOUR);
        let mut logs = [Log::new(), Log::new()];
        for ((pilot, timeline), log) in sides.iter_mut().zip(&mut logs) {
            pilot.play(timeline, Aim::Attack, now, log);
        }
        for ((_, timeline), log) in sides.iter_mut().zip(logs.iter().rev()) {
            for event in &log.events {
                if let &Event::Sent(rows) = event {
                    timeline.apply(now, Input::Garbage(rows), &mut Log::new());
                }
            }
        }
    }
    !sides[0].1.game().is_over()
}

#[test]
fn a_weak_opponent_does_not_beat_itself() {
    for (strength, seed) in [Strength::Beginner, Strength::Casual].into_iter().cycle().zip(0..6) {
        let setup = Setup { seed, ..Setup::default() };
        let (mut pilot, mut timeline) = start(&builtin("modern"), strength, setup);
        pilot.play(&mut timeline, Aim::Attack, Time::from_millis(150_000), &mut Log::new());
        assert!(!timeline.game().is_over(), "{strength:?} {seed}");
    }
}

#[test]
fn it_does_not_rush_when_time_is_nearly_up() {
    for (strength, seconds) in Strength::ALL.into_iter().cycle().zip([9, 8, 7, 3, 1, 12, 11, 10]) {
        let setup = Setup { goal: Goal::Seconds(seconds), ..Setup::default() };
        let (mut pilot, mut timeline) = start(&builtin("modern"), strength, setup);
        pilot.play(&mut timeline, Aim::Score, AN_HOUR, &mut Log::new());
        assert_eq!(timeline.game().outcome(), Some(Outcome::Won), "{strength:?}");
    }
}

#[test]
fn each_strength_beats_the_one_below() {
    for pair in Strength::ALL.windows(2) {
        assert!(first_wins([pair[1], pair[0]], 1), "{pair:?}");
    }
}
