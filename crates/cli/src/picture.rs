//! Boards as plain text, for what commands print.

use linefall_engine::{Cell, Game, Piece, Rules};

/// A board with a piece on it, under a title.
pub struct Picture<'a> {
    pub title: &'a str,
    pub piece: Option<Piece>,
}

/// The board of `game` once for each of `pictures`, side by side, and then its hold and previews.
/// A piece is drawn by its letter, or by `!` where it overlaps a block.
pub fn side_by_side(game: &Game, pictures: &[Picture]) -> Vec<String> {
    let rules = game.rules();
    let board = game.board();
    let tops = pictures.iter().flat_map(|picture| picture.piece).map(Piece::top);
    let top = tops.fold(board.height() as i8 - 1, i8::max).max(0);
    let width = (2 * board.width() + 7).max(24);
    let beside = |part: &dyn Fn(&Picture) -> String| {
        let parts = pictures.iter().map(|picture| format!("{:width$}", part(picture)));
        format!("  {}", parts.collect::<String>().trim_end())
    };
    let mut lines = vec![beside(&|picture| picture.title.into())];
    for y in (0..=top).rev() {
        lines.push(beside(&|picture| {
            let mut row = String::from("|");
            for x in 0..board.width() as i8 {
                let cell = Cell { x, y };
                row.extend([' ', square(rules, board.is_filled(cell), picture.piece, cell)]);
            }
            row + " |"
        }));
    }
    lines.push(format!("  {}", pieces(game)));
    lines
}

fn square(rules: &Rules, is_filled: bool, piece: Option<Piece>, cell: Cell) -> char {
    match piece {
        Some(piece) if piece.cells().any(|own| own == cell) => {
            if is_filled {
                '!'
            } else {
                rules.piece(piece.kind()).letter()
            }
        }
        _ if is_filled => '#',
        _ => '.',
    }
}

/// As in `Hold T, next IOSZJ`.
pub fn pieces(game: &Game) -> String {
    let letter = |kind| game.rules().piece(kind).letter();
    let next: String = game.previews().map(letter).collect();
    format!("Hold {}, next {next}", game.hold().map_or('-', letter))
}
