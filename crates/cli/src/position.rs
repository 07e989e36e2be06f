//! Reading the boards and queues that a command is given.

use anyhow::{Result, ensure};
use linefall_engine::{Board, Field, Kind, Rules, fumen};

/// The most pieces in a queue.
const QUEUE: usize = 64;

/// Reads rows joined by `/` or line breaks, top first, or the first page of a fumen or its link.
pub fn board(text: &str, rules: &Rules) -> Result<Board> {
    if fumen::is_fumen(text) {
        return Ok(*fumen::read(text, rules)?[0].field.board());
    }
    let rows: Vec<&str> = text.split(['/', '\n']).filter(|row| !row.trim().is_empty()).collect();
    Ok(*Field::parse(rules, &rows)?.board())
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
