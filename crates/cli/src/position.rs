//! Reading the boards and queues that a command is given.

use anyhow::{Result, ensure};
use linefall_bot::solver::MOST_PIECES;
use linefall_engine::fumen::Page;
use linefall_engine::{Board, Field, Kind, Piece, Rules, board_rows, fumen};

/// A board as it was given.
pub struct Given {
    pub board: Board,
    /// The piece that a fumen's page places on it.
    pub placed: Option<Piece>,
}

/// The position that a quiz fumen sets.
pub struct Quiz {
    pub board: Board,
    pub hold: Option<Kind>,
    pub queue: Vec<Kind>,
}

/// Reads rows, top first, or the first page of a fumen or its link.
///
/// What is done with a fumen's piece and its other pages is said on standard error.
pub fn board(text: &str, rules: &Rules) -> Result<Given> {
    if !fumen::is_fumen(text) {
        let field = Field::parse(rules, &board_rows(text))?;
        return Ok(Given { board: *field.board(), placed: None });
    }
    let page = first_page(text, rules)?;
    let board = *page.field.board();
    let Some(piece) = page.piece else { return Ok(Given { board, placed: None }) };
    let letter = rules.piece(piece.kind()).letter();
    let mut after = board;
    after.lock(piece);
    if !page.locks {
        eprintln!("The fumen's {letter} is left out, because its page does not lock it.");
        Ok(Given { board, placed: None })
    } else if after.is_empty() {
        eprintln!("The fumen's {letter} is left out, because it would empty the board.");
        Ok(Given { board, placed: None })
    } else {
        eprintln!("The fumen's {letter} counts as placed.");
        Ok(Given { board, placed: Some(piece) })
    }
}

/// Reads the first page of a fumen, if `text` is one and that page is a quiz with pieces.
///
/// A piece that the page shows is left out, as it is still in the quiz's queue.
pub fn quiz(text: &str, rules: &Rules) -> Result<Option<Quiz>> {
    if !fumen::is_fumen(text) {
        return Ok(None);
    }
    let page = first_page(text, rules)?;
    let Some(quiz) = page.quiz().filter(|quiz| !quiz.queue.is_empty()) else { return Ok(None) };
    let hold = rules.queue(&String::from_iter(quiz.hold))?.pop();
    // A quiz may run on for many bags, far past any piece that a perfect clear could reach.
    let letters: String = quiz.queue.chars().take(MOST_PIECES).collect();
    Ok(Some(Quiz { board: *page.field.board(), hold, queue: queue(&letters, rules)? }))
}

fn first_page(text: &str, rules: &Rules) -> Result<Page> {
    let mut pages = fumen::read(text, rules)?;
    if pages.len() > 1 {
        eprintln!("This is the first of the fumen's {} pages.", pages.len());
    }
    Ok(pages.swap_remove(0))
}

/// Reads the letters of pieces, in either case, with or without spaces or commas between them.
pub fn queue(text: &str, rules: &Rules) -> Result<Vec<Kind>> {
    let queue = rules.queue(&text.replace(',', ""))?;
    let pieces = queue.len();
    ensure!(
        (1..=MOST_PIECES).contains(&pieces),
        "a queue has 1 to {MOST_PIECES} pieces, and this has {pieces}"
    );
    Ok(queue)
}
