//! The board of an analysis: a position, with one move of a line on it.

use linefall_bot::Choice;
use linefall_engine::family::continuous::Spin;
use linefall_engine::{Cell, Field, Game, Kind, Rules};

use crate::draw::{self, Painter};
use crate::state::State;
use crate::view::{Role, SeatView, Square};
use crate::words;

/// What the player would see just before one move of a line.
struct Before {
    field: Field,
    hold: Option<Kind>,
    /// The piece in play, and those after it.
    queue: Vec<Kind>,
}

impl Before {
    /// What is left after `moves` have been played in `game`.
    fn after(game: &Game, moves: &[Choice]) -> Self {
        let mut queue = Vec::from_iter(game.piece().map(|piece| piece.kind()));
        queue.extend(game.previews());
        let mut coming = queue.into_iter();
        let mut field = game.field().clone();
        let mut hold = game.hold();
        for choice in moves {
            let in_play = coming.next();
            if choice.hold {
                // An empty hold gives way to the next piece.
                if hold.is_none() {
                    coming.next();
                }
                hold = in_play;
            }
            field.place(choice.placement(game.rules()).piece, game.rules());
            field.clear();
        }
        Self { field, hold, queue: coming.collect() }
    }
}

/// The position of `game` with the last of `moves` on it, and the outline of a `better` one.
/// If there is a better one, the cells that the move covers are marked.
pub fn seat(game: &Game, moves: &[Choice], better: Option<Choice>, state: &State) -> SeatView {
    let rules = game.rules();
    let painter = Painter::of(game, &state.settings);
    let earlier = &moves[..moves.len().saturating_sub(1)];
    let before = Before::after(game, earlier);

    let mut seat = SeatView { field: painter.field(&before.field), ..SeatView::default() };
    if draw::hold_picture(game, &painter).is_some() {
        seat.hold =
            Some(before.hold.map_or(painter.nothing(), |it| painter.preview(it, Role::Block)));
    }
    seat.next = before.queue.iter().skip(1).map(|&it| painter.preview(it, Role::Block)).collect();
    seat.next.resize(game.previews().len(), painter.nothing());
    if let Some(&kind) = before.queue.first() {
        seat.field.piece = painter.piece(rules.spawn(kind), Role::Block);
    }
    if earlier.is_empty() && game.garbage().is_some_and(|garbage| garbage.rows() > 0) {
        seat.show_meter(game);
    }
    let Some(shown) = moves.last() else { return seat };

    // Only the move is in full colour, so that it stands out.
    for square in seat.field.stack.iter_mut().filter(|square| square.role != Role::Border) {
        square.role = Role::Faded;
    }
    for square in &mut seat.field.piece {
        square.role = Role::Ghost;
    }
    seat.field.stack.extend(painter.piece(shown.placement(rules).piece, Role::Block));
    if let Some(better) = better {
        seat.field.guides = painter.piece(better.placement(rules).piece, Role::Hint);
        let mut board = *before.field.board();
        let were_covered: Vec<Cell> = board.covered().collect();
        board.place(shown.placement(rules).piece);
        let newly_covered = board.covered().filter(|it| !were_covered.contains(it));
        seat.field.probes = newly_covered.map(Square::blocker).collect();
    }
    seat
}

/// The last of `moves` in words, such as `The I goes in column 4. It clears 2 lines.`
pub fn describe(game: &Game, moves: &[Choice]) -> Option<String> {
    let (shown, earlier) = moves.split_last()?;
    let mut board = *Before::after(game, earlier).field.board();
    board.place(shown.placement(game.rules()).piece);
    let lines = usize::from(board.full_rows().len());
    let clear = match shown.spin {
        _ if lines == 0 => String::new(),
        Spin::None => words::plural(lines, " It clears a line.", " It clears {n} lines."),
        _ => words::plural(
            lines,
            " It clears a line with a spin.",
            " It clears {n} lines with a spin.",
        ),
    };
    Some(place(*shown, game.rules()) + &clear)
}

fn place(choice: Choice, rules: &Rules) -> String {
    let name = rules.piece(choice.pose.kind).name();
    let columns = || choice.placement(rules).piece.cells().map(|cell| cell.x + 1);
    let left = columns().min().unwrap_or(0);
    let right = columns().max().unwrap_or(0);
    let hold = if choice.hold { "Hold. " } else { "" };
    if left == right {
        format!("{hold}The {name} goes in column {left}.")
    } else {
        format!("{hold}The {name} goes in columns {left} to {right}.")
    }
}

/// What a whole line comes to, if it has more than one move.
pub fn outcome(game: &Game, moves: &[Choice]) -> Option<String> {
    if moves.len() < 2 {
        return None;
    }
    let mut board = *game.board();
    let mut lines = 0;
    for choice in moves {
        board.place(choice.placement(game.rules()).piece);
        lines += board.clear().len();
    }
    Some(format!(
        "Watch on for {} pieces: lines cleared {lines}, cells covered {}, height {}.",
        moves.len(),
        board.covered().count(),
        board.height(),
    ))
}
