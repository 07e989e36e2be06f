//! Scenarios, beyond what the conformance cases cover.

use linefall_engine::replay::Timeline;
use linefall_engine::scenario::Scenario;
use linefall_engine::{ConsoleStart, Goal, Log, Rules, Setup};
use serde_json::{Value, json};

use crate::support::person::Person;
use crate::support::rules;

fn run(scenario: Value) -> Result<Value, String> {
    let scenario: Scenario = serde_json::from_value(scenario).map_err(|error| error.to_string())?;
    let report = scenario.run(&rules(&scenario.rules)).map_err(|error| error.to_string())?;
    Ok(serde_json::to_value(report).unwrap())
}

#[test]
fn letter_case_is_ignored_in_names_words_and_pieces() {
    let upper = json!({"rules": "MODERN", "board": ["TT........"], "queue": "IO", "until": 400,
        "inputs": [[0, "GARBAGE 2"], [0, "+LEFT"], [400, "HARD_DROP"]]});
    let lower = serde_json::from_str(&upper.to_string().to_lowercase()).unwrap();
    assert_eq!(run(upper).unwrap(), run(lower).unwrap());
}

#[test]
fn a_tap_of_a_held_button_is_still_seen_by_its_frame() {
    let cells = |inputs| {
        let scenario = json!({"rules": "flash", "queue": "O", "inputs": inputs, "until": 9});
        run(scenario).unwrap()["piece"]["cells"].clone()
    };
    assert_eq!(
        cells(json!([[1, "+left"], [4, "left"]])),
        cells(json!([[1, "+left"], [5, "-left"]]))
    );
}

#[test]
fn a_lock_between_two_milliseconds_is_reported_at_the_later() {
    // It lands after 19 falls of 64.152 ms.
    let report = run(json!({"rules": "modern", "level": 10, "queue": "O", "until": 2000})).unwrap();
    assert_eq!(report["locks"][0]["at"], 1219 + 500);
}

#[test]
fn a_wrong_scenario_is_refused_with_the_cause() {
    let mistakes = [
        ("until", json!(1_000_000_000_000_000_000_u64), "limit of 24 hours"),
        ("until", json!(1e30), "limit of 24 hours"),
        ("until", json!(-1), "`until` is a whole number"),
        ("untill", json!(1), "unknown field `untill`"),
        ("inputs", json!([[5, "left"], [4, "left"]]), "input 2 is earlier"),
        ("inputs", json!([[5, "+jump"]]), "\"jump\" is not a button"),
        ("inputs", json!([[5, "garbage 0"]]), "needs 1 to 255 rows"),
        ("board", json!(["#"]), "row 1 of the board has 1 cells, but the field is 10 wide"),
        ("board", json!(["..........", "....?....."]), "row 2 of the board has '?'"),
        ("board", json!(vec![".........."; 41]), "no more than 40 items"),
        ("queue", json!("IQ"), "'Q' is not a piece"),
        ("rotations", json!([4]), "T has no rotation 4"),
        ("level", json!(30), "these rules have 0 to 29"),
        ("handling", json!({}), "`handling` does not apply"),
        ("nes", json!({"junk": 6}), "cannot be played"),
    ];
    for (key, value, words) in mistakes {
        let mut scenario = json!({"rules": "nes", "queue": "T", "until": 9});
        scenario[key] = value;
        let message = run(scenario).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_export_leaves_out_a_console_start_that_its_rules_ignored() {
    let console = ConsoleStart { generator: Some(9), phase: 1 };
    let timeline = Timeline::new(&rules("flash"), &Setup { console, ..Setup::default() }).unwrap();
    assert!(Scenario::from_recording(timeline.recording()).run(&rules("flash")).is_ok());
}

#[test]
fn a_recording_exported_as_a_scenario_ends_the_same() {
    for name in Rules::names() {
        for goal in [Goal::Lines(3), Goal::Seconds(13)] {
            let setup = Setup { seed: 5, goal, ..Setup::default() };
            let mut timeline = Timeline::new(&rules(name), &setup).unwrap();
            Person::new(2).play(&mut timeline, |_| false);
            let text =
                serde_json::to_string(&Scenario::from_recording(timeline.recording())).unwrap();
            let scenario: Scenario = serde_json::from_str(&text).unwrap();
            assert_eq!(
                &scenario.play(&rules(name), &mut Log::new()).unwrap(),
                timeline.game(),
                "{name}"
            );
        }
    }
}
