//! Playing a choice with taps that a keyboard and a touch screen can both give.

use linefall_engine::replay::Timeline;
use linefall_engine::scenario::{Scenario, Word};
use linefall_engine::{Button, Game, Handling, Input, Log, Time, Turn};

use super::{Puzzle, modern};
use crate::Choice;
use crate::moves::{Placement, Reach, Step};

/// The steps that a finger can make, with those that are hardest to play last.
const STEPS: [Step; 6] = [
    Step::Left,
    Step::Right,
    Step::Turn(Turn::Clockwise),
    Step::Turn(Turn::CounterClockwise),
    Step::SoftDrop,
    Step::Down,
];
/// The time from one tap to the next.
const TAP: Time = Time::from_millis(50);

/// The buttons to tap, in order, to play `choice` in a `game` without gravity. There are none if
/// it is out of reach.
///
/// They are hold, left, right, the quarter rotations and soft drop, and at last a hard drop. A tap
/// of soft drop moves one row, so the game's soft drop must not be instant.
///
/// ```
/// # use linefall_bot::puzzles;
/// # use linefall_engine::{Button, Handling, Rules};
/// let puzzle = &puzzles::all()[0];
/// let timeline = puzzle.task.start(&Rules::builtin("modern")?, Handling::default())?;
/// let buttons = puzzles::buttons(timeline.game(), puzzle.solution[0]).ok_or("out of reach")?;
/// assert_eq!(buttons.last(), Some(&Button::HardDrop));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn buttons(game: &Game, choice: Choice) -> Option<Vec<Button>> {
    let mut trial = Trial { game: game.clone(), taps: Vec::new() };
    if choice.hold {
        if !game.can_hold() {
            return None;
        }
        trial.tap(Button::Hold);
    }
    for step in route(&trial.game, choice.placement(game.rules()))? {
        if step == Step::SoftDrop {
            while !game.board().supports(trial.game.piece()?) {
                trial.tap(Button::SoftDrop);
            }
        } else {
            trial.tap(step.button());
        }
    }
    trial.taps.push(Button::HardDrop);
    Some(trial.taps)
}

/// Taps the [`buttons`] of `choice` in `timeline`, and returns them.
pub fn play(timeline: &mut Timeline, choice: Choice) -> Option<Vec<Button>> {
    let buttons = buttons(timeline.game(), choice)?;
    for &button in &buttons {
        let at = timeline.game().now() + TAP;
        timeline.apply(at, Input::Press(button), &mut Log::new());
        timeline.apply(at, Input::Release(button), &mut Log::new());
    }
    Some(buttons)
}

impl Puzzle {
    /// A scenario that plays its solution. There is none if that cannot be played.
    pub fn scenario(&self) -> Option<Scenario> {
        let mut timeline = self.task.start(&modern(), Handling::default()).ok()?;
        let start = Scenario::from_recording(timeline.recording());
        let mut inputs = Vec::new();
        let mut until = 0;
        for &choice in &self.solution {
            for button in play(&mut timeline, choice)? {
                until += TAP.millis();
                inputs.push((until, Word::Tap(button)));
            }
        }
        Some(Scenario { inputs, until, handling: None, ..start })
    }
}

/// The easiest steps that bring the falling piece to `to`.
pub(super) fn route(game: &Game, to: Placement) -> Option<Vec<Step>> {
    if hard_dropped(game)?.matches(to) {
        return Some(Vec::new());
    }
    let from = game.piece()?;
    (STEPS.len() - 2..=STEPS.len()).find_map(|allowed| {
        Reach::FREE.keys_among(&STEPS[..allowed], game.rules(), game.board(), from, to)
    })
}

/// What a hard drop would lock now. Only the game knows if the piece has already earned a spin.
pub(super) fn hard_dropped(game: &Game) -> Option<Placement> {
    let mut game = game.clone();
    let mut log = Log::new();
    game.apply(game.now(), Input::Release(Button::HardDrop), &mut log);
    game.apply(game.now(), Input::Press(Button::HardDrop), &mut log);
    log.locks().next().map(|lock| Placement { piece: lock.piece, spin: lock.spin })
}

/// A copy of a game, and the taps that have been made in it.
struct Trial {
    game: Game,
    taps: Vec<Button>,
}

impl Trial {
    fn tap(&mut self, button: Button) {
        // The player may be holding the button down, and then a press alone does nothing.
        for input in [Input::Release(button), Input::Press(button), Input::Release(button)] {
            self.game.apply(self.game.now(), input, &mut Log::new());
        }
        self.taps.push(button);
    }
}
