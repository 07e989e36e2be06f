//! Bronze, silver and gold.

use linefall_engine::{Rules, Time};

use super::Category;
use crate::modes::{Measure, Mode};
use crate::view::{Marks, Medal, NextMark};
use crate::words;

/// What each medal takes. A variant has none, since its rules could make any of them easy.
fn thresholds(category: &Category) -> Option<[u64; 3]> {
    let rules = Rules::builtin(&category.rules).ok()?;
    Mode::get(&category.mode).marks(rules.family())
}

/// The best medal that `value` earns in `category`.
pub fn medal(category: &Category, value: u64) -> Option<Medal> {
    let mut earned = None;
    for (medal, threshold) in Medal::ALL.into_iter().zip(thresholds(category)?) {
        if !category.measure.beats(threshold, value) {
            earned = Some(medal);
        }
    }
    earned
}

/// How a player whose best is `best` stands with the marks of `category`.
pub fn marks(category: &Category, best: Option<u64>) -> Option<Marks> {
    let thresholds = thresholds(category)?;
    let earned = best.and_then(|best| medal(category, best));
    let mut ladder = Medal::ALL.into_iter().zip(thresholds);
    let next = ladder.find(|&(medal, _)| Some(medal) > earned).map(|(medal, threshold)| NextMark {
        medal,
        text: requirement(category.measure, medal, threshold),
        progress: best.map_or(0.0, |best| nearness(category.measure, best, threshold)),
    });
    Some(Marks { earned, next })
}

fn requirement(measure: Measure, medal: Medal, threshold: u64) -> String {
    let medal = medal.name();
    match measure {
        Measure::Fastest | Measure::Longest => {
            format!("{medal} at {}", words::minutes(Time::from_millis(threshold)))
        }
        Measure::Strongest => format!("Beat {} for {medal}", measure.amount(threshold)),
        _ => format!("{medal} at {}", measure.text(threshold)),
    }
}

fn nearness(measure: Measure, best: u64, threshold: u64) -> f32 {
    if measure == Measure::Fastest {
        threshold as f32 / best as f32
    } else {
        best as f32 / threshold as f32
    }
}
