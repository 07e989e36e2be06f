//! Where the guide explains a collision test that the inspector shows.

use linefall_engine::{Attempt, Probe, Rules};

use super::Chapter;
use super::text::Line;
use crate::view::Listing;

/// The chapter about `test`, and that chapter's listing with the line at which the test ended.
pub fn explain(test: &Probe, rules: &Rules) -> (&'static Chapter, Listing) {
    let fits = test.blocker.is_none();
    let (chapter, function, text) = match test.attempt {
        Attempt::Turn(turn, kick) if kick > 0 || rules.kicks(test.piece, turn).len() > 1 => {
            ("kicks", "turn_with", if fits { "return Some(Turned" } else { "let Some(cell)" })
        }
        _ => ("collisions", "blocker", if fits { "None" } else { "return Some(cell)" }),
    };
    let chapter = Chapter::named(chapter).expect("a test explains every kind of attempt");
    let source = chapter.source(function).expect("a test explains every kind of attempt");
    (chapter, source.running(Some(Line { function, text })))
}
