//! The built-in puzzles, their solver and their maker, on the real engine.

use linefall_bot::puzzles::{self, Outcome, Puzzle};
use linefall_engine::replay::Timeline;
use linefall_engine::task::{Standing, Task};
use linefall_engine::{Button, Handling, Input, Log, Rules, Time};

fn modern() -> Rules {
    Rules::builtin("modern").unwrap()
}

fn start(task: &Task) -> Timeline {
    task.start(&modern(), Handling::default()).unwrap()
}

fn tap(timeline: &mut Timeline, button: Button) {
    let at = timeline.game().now() + Time::from_millis(200);
    timeline.apply(at, Input::Press(button), &mut Log::new());
    timeline.apply(at, Input::Release(button), &mut Log::new());
}

#[test]
fn every_puzzle_is_solved_by_taps_that_a_finger_can_give() {
    use Button::{Clockwise, CounterClockwise, HardDrop, Hold, Left, Right, SoftDrop};
    for Puzzle { id, task, solution, .. } in puzzles::all() {
        let mut timeline = start(task);
        for &choice in solution {
            assert_eq!(task.judge(&timeline), Standing::Open, "{id}");
            for button in puzzles::buttons(timeline.game(), choice).expect(id) {
                let gestures = [Left, Right, Clockwise, CounterClockwise, SoftDrop, HardDrop];
                assert!(gestures.contains(&button) || (button == Hold && task.allows_hold()));
                tap(&mut timeline, button);
            }
        }
        assert_eq!(task.judge(&timeline), Standing::Solved, "{id}");
    }
}

#[test]
fn the_solver_finds_a_solution_of_the_stored_length() {
    for Puzzle { id, task, .. } in puzzles::all().iter().step_by(25) {
        let Outcome::Solved(moves) = puzzles::solve(task, &start(task)) else { panic!("{id}") };
        assert_eq!(moves.len(), task.pieces, "{id}");
    }
}
