//! Small boards for the cards of puzzles, lessons and openers.

use linefall_bot::Choice;
use linefall_engine::Field;

use crate::draw::Painter;
use crate::rulesets::default_rules;
use crate::state::State;
use crate::view::{Picture, Role};

/// The fewest rows in a picture.
const LEAST_ROWS: usize = 6;
/// Of a tall stack, only the top is shown.
const MOST_ROWS: usize = 7;

/// The board of `rows`, with the outline of the move `next`.
pub fn board_picture(rows: &[String], next: Option<Choice>, state: &State) -> Picture {
    let rules = default_rules();
    let painter = Painter::new(&rules, &state.settings);
    let hidden = rows.len().saturating_sub(MOST_ROWS);
    let rows = &rows[..rows.len() - hidden];
    let field = Field::parse(&rules, rows).expect("tests play every built-in board");
    let mut squares = painter.stack(&field);
    if let Some(next) = next {
        squares.extend(
            painter.piece(next.placement(&rules).piece.moved((0, -(hidden as i8))), Role::Hint),
        );
    }
    squares.retain(|square| square.y >= 0);
    painter.board(squares, (rows.len() + 1).max(LEAST_ROWS) as u8, "")
}
