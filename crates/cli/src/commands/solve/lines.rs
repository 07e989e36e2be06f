//! How many lines to try. In each function, `more` pieces follow those of the puzzle.

use linefall_bot::solver::Puzzle;

use super::count;

pub const USUAL: usize = 4;

/// The lines asked for; or else the usual, or any fewer if the pieces cannot add up to that.
/// There is at least one choice.
pub fn choices(asked: Option<usize>, puzzle: &Puzzle, more: usize) -> Vec<usize> {
    let fewer: Vec<usize> = (1..USUAL).filter(|&lines| adds_up(puzzle, more, lines)).collect();
    if asked.is_some() || adds_up(puzzle, more, USUAL) || fewer.is_empty() {
        vec![asked.unwrap_or(USUAL)]
    } else {
        fewer
    }
}

/// Why the puzzle's lines cannot be cleared, if that is plain without a search.
pub fn misfit(puzzle: &Puzzle, more: usize) -> Option<String> {
    let Puzzle { board, lines, .. } = *puzzle;
    if board.height() > lines {
        Some(format!("the stack is {} rows high; see --lines", board.height()))
    } else if !adds_up(puzzle, more, lines) {
        let cells = count(puzzle.empty_cells(lines), "empty cell");
        Some(format!("these pieces do not add up to {cells}"))
    } else {
        None
    }
}

fn adds_up(puzzle: &Puzzle, more: usize, lines: usize) -> bool {
    let pieces = usize::from(puzzle.hold.is_some()) + puzzle.queue.len() + more;
    puzzle.moves_for(lines).is_some_and(|moves| moves <= pieces)
}
