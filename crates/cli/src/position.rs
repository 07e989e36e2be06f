//! Reading the boards and queues that a command is given.

use anyhow::{Result, ensure};
use linefall_engine::{Board, Field, Kind, Piece, Rules, board_rows, fumen};

/// The most pieces in a queue.
const QUEUE: usize = 64;

/// A board as it was given.
pub struct Given {
    pub board: Board,
    /// The piece that a fumen's page places on it.
    pub placed: Option<Piece>,
}

/// Reads rows, top first, or the first page of a fumen or its link.
///
/// What is done with a fumen's piece and its other pages is said on standard error.
pub fn board(text: &str, rules: &Rules) -> Result<Given> {
    if !fumen::is_fumen(text) {
        let field = Field::parse(rules, &board_rows(text))?;
        return Ok(Given { board: *field.board(), placed: None });
    }
    let pages = fumen::read(text, rules)?;
    if pages.len() > 1 {
        eprintln!("This is the first of the fumen's {} pages.", pages.len());
    }
    let page = &pages[0];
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

/// Reads the letters of pieces, in either case, with or without spaces or commas between them.
pub fn queue(text: &str, rules: &Rules) -> Result<Vec<Kind>> {
    let queue = rules.queue(&text.replace(',', ""))?;
    let pieces = queue.len();
    ensure!(
        (1..=QUEUE).contains(&pieces),
        "a queue has 1 to {QUEUE} pieces, and this has {pieces}"
    );
    Ok(queue)
}
