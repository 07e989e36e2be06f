//! Plays a choice on the real engine, with only the inputs that touch gestures give.

use linefall_bot::Choice;
use linefall_bot::moves::{self, Placement, Step};
use linefall_engine::replay::Timeline;
use linefall_engine::{Button, Input, Log, Piece, Time};

/// Steers the piece to `choice` and drops it. Returns the steps that it took.
pub fn play(timeline: &mut Timeline, choice: Choice) -> Vec<Step> {
    if choice.hold {
        tap(timeline, Button::Hold);
    }
    let game = timeline.game();
    let target = choice.placement(game.rules());
    let steps = moves::keys(game.rules(), game.board(), piece(timeline), target).expect("a route");
    for &step in &steps {
        match step {
            // A drag gives one tap for each column.
            Step::SlideLeft | Step::SlideRight => while tap(timeline, step.button()) {},
            Step::SoftDrop => soft_drop(timeline),
            _ => assert!(tap(timeline, step.button()), "{step:?} did nothing"),
        }
    }
    tap(timeline, Button::HardDrop);
    let lock = timeline.placed().last().expect("the piece locked").lock;
    assert!(target.matches(Placement { piece: lock.piece, spin: lock.spin }), "{steps:?} missed");
    steps
}

/// Presses and releases `button`. Returns whether the piece changed.
pub fn tap(timeline: &mut Timeline, button: Button) -> bool {
    assert_ne!(button, Button::Half, "no gesture is a half rotation");
    let before = piece(timeline);
    apply(timeline, Input::Press(button));
    apply(timeline, Input::Release(button));
    piece(timeline) != before
}

fn soft_drop(timeline: &mut Timeline) {
    apply(timeline, Input::Press(Button::SoftDrop));
    for _ in 0..1000 {
        if timeline.game().board().supports(piece(timeline)) {
            break;
        }
        timeline.advance(timeline.game().now() + Time::from_millis(10), &mut Log::new());
    }
    apply(timeline, Input::Release(Button::SoftDrop));
}

fn apply(timeline: &mut Timeline, input: Input) {
    timeline.apply(timeline.game().now() + Time::from_millis(1), input, &mut Log::new());
}

fn piece(timeline: &Timeline) -> Piece {
    timeline.game().piece().expect("a piece is in play")
}
