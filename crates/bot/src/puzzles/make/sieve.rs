//! Telling a good puzzle from a task that merely can be done. The quick tests come first.

use linefall_engine::task::{Standing, Task};
use linefall_engine::{Button, Game, Handling, Input, Lock, Log, Placing};

use super::try_task;
use crate::duel::take_turn;
use crate::moves::Step;
use crate::puzzles::search::beam::Exact;
use crate::puzzles::search::problem::Problem;
use crate::puzzles::search::{self, Outcome};
use crate::puzzles::taps;
use crate::{Bot, Choice};

/// The widths at which a task is searched for flaws. Most show in the first.
const WIDTHS: [usize; 2] = [24, 600];

/// The solution of `task`, if it makes a good puzzle.
pub fn solution_if_good(bot: &Bot, task: &Task) -> Option<Vec<Choice>> {
    let timeline = task.start(bot.rules(), Handling::default()).ok()?;
    let easier = easier_tasks(task);
    for width in WIDTHS {
        if easier.iter().any(|easier| ways(bot, easier, width) > 0) {
            return None;
        }
        if ways(bot, task, width) > most_ways(task) {
            return None;
        }
    }
    if solves_itself(task, timeline.game(), &[]) {
        return None;
    }
    // The hints' own search must solve it, and find nothing shorter.
    let problem = Problem::new(task, &timeline, &bot.generator)?;
    match search::shortest(&problem) {
        Outcome::Solved(moves) if moves.len() == task.pieces => {
            is_easy_to_steer(timeline.game(), &moves).then_some(moves)
        }
        _ => None,
    }
}

/// Hold multiplies the solutions, as the same placements can be made in several orders.
fn most_ways(task: &Task) -> u32 {
    let pieces = task.pieces as u32;
    if task.allows_hold() { pieces + 1 } else { pieces.div_ceil(2) }
}

/// The tasks that must have no solution: without any one of the pieces, and without hold.
fn easier_tasks(task: &Task) -> Vec<Task> {
    let mut tasks = Vec::new();
    if task.hold.is_some() {
        tasks.push(Task { hold: None, ..task.clone() });
        tasks.push(Task { hold: None, pieces: task.pieces - 1, ..task.clone() });
    }
    for place in (0..task.queue.len()).rev() {
        let mut shorter = Task { pieces: task.pieces - 1, ..task.clone() };
        shorter.queue.remove(place);
        tasks.push(shorter);
    }
    tasks
}

/// How many solutions a search of `width` finds.
fn ways(bot: &Bot, task: &Task, width: usize) -> u32 {
    match try_task(bot, task, width, &mut Exact) {
        Some(solution) => solution.ways,
        None => 0,
    }
}

/// Whether the rest of the pieces solve it when dropped where they appear, with or without hold.
fn solves_itself(task: &Task, game: &Game, locks: &[Lock]) -> bool {
    match task.judge_locks(game, locks) {
        Standing::Solved => return true,
        Standing::Failed => return false,
        Standing::Open => {}
    }
    [false, true].into_iter().any(|hold| {
        let mut game = game.clone();
        if hold {
            press_hold(&mut game);
        }
        let Some(landed) = game.ghost() else { return false };
        let mut log = Log::new();
        if game.take_turn(game.now(), Placing::of(landed), &mut log).is_err() {
            return false;
        }
        let locks: Vec<Lock> = locks.iter().chain(log.locks()).copied().collect();
        solves_itself(task, &game, &locks)
    })
}

/// Whether no piece has to be stopped part of the way down, which is hard with a finger.
fn is_easy_to_steer(game: &Game, moves: &[Choice]) -> bool {
    let mut game = game.clone();
    moves.iter().all(|&choice| {
        if choice.hold {
            press_hold(&mut game);
        }
        let route = taps::route(&game, choice.placement(game.rules()));
        take_turn(&mut game, Choice { hold: false, ..choice });
        route.is_some_and(|steps| !steps.contains(&Step::Down))
    })
}

fn press_hold(game: &mut Game) {
    for input in [Input::Press(Button::Hold), Input::Release(Button::Hold)] {
        game.apply(game.now(), input, &mut Log::new());
    }
}
