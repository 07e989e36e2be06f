//! A scenario that is read either runs or is refused, and prints as itself.
#![no_main]

use linefall_engine::Rules;
use linefall_engine::scenario::Scenario;

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(scenario) = serde_json::from_slice::<Scenario>(json) else { return };
    let printed = serde_json::to_string(&scenario).unwrap();
    assert_eq!(serde_json::from_str::<Scenario>(&printed).unwrap(), scenario);
    let Ok(rules) = Rules::builtin(&scenario.rules) else { return };
    // Between these, a scenario is long but within the limit.
    if !(60_000..100_000_000).contains(&scenario.until) {
        _ = scenario.run(&rules);
    }
});
