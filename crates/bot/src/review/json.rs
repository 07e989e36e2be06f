//! An analysis as JSON, for `linefall review --json` and for Python.

use linefall_engine::Rules;
use linefall_engine::replay::Timeline;
use serde_json::{Value, json};

use super::{Judgement, Line, Mistake, Review, Reviewer, accuracy, position};
use crate::Choice;

/// All that `reviewer` has found in the game of `timeline`. `docs/analysis.md` lists the fields.
pub fn to_json(timeline: &Timeline, reviewer: &Reviewer) -> Value {
    let rules = timeline.game().rules();
    let mistake = |mistake: &Mistake| {
        json!({
            "index": mistake.index,
            "cost": rounded(mistake.cost),
            "reasons": mistake.reasons.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "board": position(timeline, mistake.index).field().picture(rules),
            "played": choice_json(rules, mistake.played),
            "better": choice_json(rules, mistake.better),
        })
    };
    let Review { aim, health, mistakes } = reviewer.review();
    let judgements = reviewer.judgements();
    json!({
        "aim": aim,
        "pieces": health.len(),
        "health": health,
        "mistakes": mistakes.iter().map(mistake).collect::<Value>(),
        "accuracy": accuracy(judgements).map(rounded),
        "placements": judgements.iter().map(|it| placement_json(rules, it)).collect::<Value>(),
    })
}

fn placement_json(rules: &Rules, judgement: &Judgement) -> Value {
    let line = |line: &Line| {
        let moves: Value = line.moves.iter().map(|&choice| choice_json(rules, choice)).collect();
        json!({ "grade": line.grade, "loss": rounded(line.loss), "moves": moves })
    };
    let finesse = judgement.finesse.as_ref();
    json!({
        "index": judgement.index,
        "grade": judgement.played.grade,
        "accuracy": rounded(judgement.accuracy),
        "cost": rounded(judgement.cost),
        "reasons": judgement.reasons.iter().map(ToString::to_string).collect::<Value>(),
        "habit": judgement.habit,
        "finesse": finesse.map(|it| json!({ "pressed": it.pressed, "fewest": it.fewest.len() })),
        "played": line(&judgement.played),
        "best": judgement.best.iter().map(line).collect::<Value>(),
    })
}

fn choice_json(rules: &Rules, choice: Choice) -> Value {
    let piece = choice.pose.piece(rules);
    let cells: Vec<_> = piece.cells().map(|cell| [cell.x, cell.y]).collect();
    let letter = rules.piece(piece.kind()).letter();
    json!({ "piece": letter, "hold": choice.hold, "cells": cells, "spin": choice.spin })
}

/// `value` to two decimal places.
fn rounded(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}
