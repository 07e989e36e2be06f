//! Scenarios whose results were worked out apart from this engine.
//!
//! Those of `flash` come from running the article's own listings, those of `smooth` from
//! arithmetic, and the rest from a separate model of the modern rules.

use linefall_engine::scenario::Scenario;
use serde_json::Value;

use crate::support::rules;

/// Checks all that `expected` names. `found` may have more fields.
fn compare(expected: &Value, found: &Value, place: &str) {
    match (expected, found) {
        (Value::Object(fields), Value::Object(_)) => {
            fields
                .iter()
                .for_each(|(key, value)| compare(value, &found[key], &format!("{place}.{key}")));
        }
        (Value::Array(expected), Value::Array(found)) => {
            for (index, (expected, found)) in expected.iter().zip(found).enumerate() {
                compare(expected, found, &format!("{place}[{index}]"));
            }
            assert_eq!(found.len(), expected.len(), "the length of {place}");
        }
        (Value::Number(_), _) => assert_eq!(found.as_f64(), expected.as_f64(), "{place}"),
        _ => assert_eq!(found, expected, "{place}"),
    }
}

fn check(cases: &str, count: usize) {
    assert_eq!(cases.lines().count(), count);
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let scenario: Scenario = serde_json::from_str(line).unwrap();
        let report = serde_json::to_value(scenario.run(&rules(&scenario.rules)).unwrap()).unwrap();
        assert!(case["expect"].is_object());
        compare(&case["expect"], &report, &case["name"].to_string());
    }
}

#[test]
fn flash() {
    check(include_str!("../data/flash.jsonl"), 24);
}

#[test]
fn smooth() {
    check(include_str!("../data/smooth.jsonl"), 12);
}

#[test]
fn modern_named() {
    check(include_str!("../data/modern-named.jsonl"), 29);
}

#[test]
fn modern_generated() {
    check(include_str!("../data/modern-generated.jsonl"), 90);
}
