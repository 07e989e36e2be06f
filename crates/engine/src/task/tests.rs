//! Each objective, met and not met.

use super::Standing::{Failed, Open, Solved};
use super::{Objective, Standing, Task, TaskError};
use crate::{Button, Handling, Input, Log, Rules, SoftDrop};

/// How `task` stands after `keys`: `<` and `>` move, `c` and `a` rotate clockwise and
/// counter-clockwise, `v` soft drops, `h` holds and `!` hard drops.
fn after(task: &Task, keys: &str) -> Standing {
    let handling = Handling { soft_drop: SoftDrop::Instant, ..Handling::default() };
    let mut timeline = task.start(&Rules::builtin("modern").unwrap(), handling).unwrap();
    for key in keys.chars() {
        let button = match key {
            '<' => Button::Left,
            '>' => Button::Right,
            'c' => Button::Clockwise,
            'a' => Button::CounterClockwise,
            'v' => Button::SoftDrop,
            'h' => Button::Hold,
            '!' => Button::HardDrop,
            _ => panic!("{key:?} is not a key"),
        };
        for input in [Input::Press(button), Input::Release(button)] {
            timeline.apply(Task::START, input, &mut Log::new());
        }
    }
    task.judge(&timeline)
}

/// Four rows that an upright I clears, under a block that keeps it from being a perfect clear.
const WELL: [&str; 5] = ["#.........", "#####.####", "#####.####", "#####.####", "#####.####"];
const T_SLOT: [&str; 3] = ["####......", "###...####", "####.#####"];

#[test]
fn a_t_spin_needs_the_spin_and_the_lines() {
    let task = |lines| Task::new(&T_SLOT, "T", Objective::TSpin(lines));
    assert_eq!(after(&task(1), "cvc!"), Solved);
    assert_eq!(after(&task(2), "cvc!"), Solved);
    assert_eq!(after(&task(3), "cvc!"), Failed);
    assert_eq!(after(&task(1), "c!"), Failed, "a plain drop clears a line too");
}

#[test]
fn a_mini_is_not_a_t_spin() {
    let task = |objective| Task::new(&[".#########"], "T", objective);
    assert_eq!(after(&task(Objective::BackToBack(1)), "<<<vc!"), Solved, "it is a spin");
    assert_eq!(after(&task(Objective::TSpin(1)), "<<<vc!"), Failed);
}

#[test]
fn a_perfect_clear_leaves_nothing() {
    assert_eq!(after(&Task::new(&WELL[1..], "I", Objective::PerfectClear), "c!"), Solved);
    assert_eq!(after(&Task::new(&WELL, "I", Objective::PerfectClear), "c!"), Failed);
}

#[test]
fn a_combo_ends_at_a_piece_that_clears_nothing() {
    let task = Task::new(&["####..####"; 5], "OOO", Objective::Combo(2));
    assert_eq!(after(&task, "!"), Open);
    assert_eq!(after(&task, "!!"), Solved);
    assert_eq!(after(&task, "!<<<!!"), Failed);
}

#[test]
fn only_garbage_counts_as_digging_but_any_row_as_a_line() {
    let task = |objective| Task::new(&["JJJJ..LLLL", "####..####"], "O", objective);
    assert_eq!(after(&task(Objective::Dig(1)), "!"), Solved);
    assert_eq!(after(&task(Objective::Dig(2)), "!"), Failed);
    assert_eq!(after(&task(Objective::Lines(2)), "!"), Solved);
    assert_eq!(after(&task(Objective::Lines(3)), "!"), Failed);
}

#[test]
fn four_lines_are_a_quad_only_if_one_piece_clears_them() {
    assert_eq!(after(&Task::new(&WELL, "I", Objective::Quad), "c!"), Solved);
    let task = |objective| Task::new(&["####..####"; 4], "OO", objective);
    assert_eq!(after(&task(Objective::Lines(4)), "!!"), Solved);
    assert_eq!(after(&task(Objective::Quad), "!!"), Failed);
}

#[test]
fn only_a_plain_clear_breaks_back_to_back() {
    let task = Task::new(&["#####.####"; 9], "ILI", Objective::BackToBack(2));
    assert_eq!(after(&task, "c!<<<!c!"), Solved);
    assert_eq!(after(&task, "c!cc>>!c!"), Failed);
}

#[test]
fn a_defence_cancels_every_row_before_any_enters() {
    let task = |incoming| Task { incoming, ..Task::new(&WELL, "IO", Objective::Defend) };
    assert_eq!(after(&task(4), "c!"), Solved);
    assert_eq!(after(&task(5), "c!!"), Failed);
    let late = Task { queue: "OI".into(), ..task(4) };
    assert_eq!(after(&late, "<<<!c!"), Failed);
    assert_eq!(after(&Task { pieces: 1, ..late }, "hc!"), Solved);
}

#[test]
fn a_stack_is_judged_at_its_last_piece_on_holes_and_height() {
    let task = Task::new(&[], "OO", Objective::Stack(3));
    assert_eq!(after(&task, "!"), Open);
    assert_eq!(after(&task, "!<<!"), Solved);
    assert_eq!(after(&task, "!!"), Failed);
    assert_eq!(after(&Task::new(&[], "OS", Objective::Stack(3)), "<<<<!!"), Failed);
}

#[test]
fn a_hole_is_uncovered_by_a_clear_or_a_tuck() {
    let lid = Task::new(&["###....###", "#.########"], "I", Objective::Uncover);
    assert_eq!(after(&lid, "!"), Solved);
    assert_eq!(after(&lid, "c!"), Failed);
    let ledge = Task::new(&["###.......", "##........"], "I", Objective::Uncover);
    assert_eq!(after(&ledge, "v<!"), Solved);
    assert_eq!(after(&ledge, "!"), Failed);
}

#[test]
fn a_shape_is_built_in_any_colours() {
    let task = Task::new(&[], "II", Objective::Build(vec!["...JJ##...".into(); 2]));
    assert_eq!(after(&task, "!!"), Solved);
    assert_eq!(after(&task, "!<!"), Failed);
}

#[test]
fn a_piece_may_go_to_any_one_of_the_places() {
    let square = |x| vec![[x, 0], [x + 1, 0], [x, 1], [x + 1, 1]];
    let task = Task::new(&[], "O", Objective::Place(vec![square(2), square(4)]));
    assert_eq!(after(&task, "!"), Solved);
    assert_eq!(after(&task, "<<!"), Solved);
    assert_eq!(after(&task, "<!"), Failed, "it lies half on each");
}

#[test]
fn a_stack_that_tops_out_fails_although_it_is_swept_away() {
    for objective in [Objective::Uncover, Objective::Stack(4)] {
        let task = Task::new(&["....##...."; 20], "II", objective);
        assert_eq!(after(&task, "!"), Failed);
        assert_eq!(after(&task, "!!"), Failed);
    }
}

#[test]
fn a_task_needs_a_piece_for_each_move() {
    let rules = Rules::builtin("modern").unwrap();
    let error = |pieces| {
        let task = Task { pieces, ..Task::new(&[], "IO", Objective::Quad) };
        task.start(&rules, Handling::default()).err()
    };
    assert_eq!(error(0), Some(TaskError::Pieces));
    assert_eq!(error(2), None);
    assert_eq!(error(3), Some(TaskError::ShortQueue(3)));
    assert_eq!(error(Task::MOST_PIECES + 1), Some(TaskError::Pieces));
}
