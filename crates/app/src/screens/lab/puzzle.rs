//! Makes a puzzle of the Lab's position.

use linefall_engine::limits;
use linefall_engine::task::{Objective, Task};

use super::work::Work;
use crate::link;
use crate::route::{PuzzleRoute, Route};
use crate::view::{Block, Control, Tone};
use crate::words;

/// A puzzle shows its whole queue: the piece in play, and the previews.
const MOST_PIECES: usize = 1 + limits::PREVIEWS;

pub fn blocks(work: &Work) -> Vec<Block> {
    let (rules, task) = match task_of(work) {
        Ok(made) => made,
        Err(why) => return vec![Block::Text(why, Tone::Bad)],
    };
    let mut controls = Vec::new();
    for objective in objectives(work, task.pieces) {
        let label = objective.to_string();
        let packed = link::pack_puzzle(rules, Task { objective, ..task.clone() });
        controls.push(Control::new(label, Route::Puzzle(PuzzleRoute::Made(packed))));
    }
    vec![
        Block::text("Choose what to ask for. The puzzle opens, and can be shared from there."),
        Block::Menu(controls),
        Block::aside("Every piece of the queue may be placed. To allow hold, put a piece in it."),
    ]
}

/// The name of the work's rules, and its position as a task, or else why it can be none.
fn task_of(work: &Work) -> Result<(&'static str, Task), String> {
    let setup = work.checked_setup().map_err(words::sentence)?;
    let rules = &work.rules;
    let (Some(name), Some(_)) = (rules.name(), rules.continuous()) else {
        return Err(
            "A puzzle needs the Modern or Modern Plus rules. Choose them under Board.".into()
        );
    };
    let kinds = rules.queue(&setup.queue).map_err(words::sentence)?;
    if !(1..=MOST_PIECES).contains(&kinds.len()) {
        return Err(format!(
            "A puzzle needs from 1 to {MOST_PIECES} pieces. Type its queue under Board."
        ));
    }
    let queue: String = kinds.iter().map(|&kind| rules.piece(kind).letter()).collect();
    let task = Task::new(&[], &queue, Objective::PerfectClear);
    Ok((name, Task { board: setup.board, hold: setup.hold, ..task }))
}

fn objectives(work: &Work, pieces: usize) -> Vec<Objective> {
    let mut objectives = vec![Objective::PerfectClear, Objective::Quad];
    objectives.extend([1, 2, 3].map(Objective::TSpin));
    if pieces > 1 {
        objectives.push(Objective::Combo(pieces as u8));
    }
    let garbage_rows = work.field().garbage_rows();
    if garbage_rows > 0 {
        objectives.push(Objective::Dig(garbage_rows as u8));
    }
    objectives
}
