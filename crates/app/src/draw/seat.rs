//! One game as the player sees it.

use linefall_engine::family::Family;
use linefall_engine::{Button, Clearing, Game, Outcome};

use super::Painter;
use crate::settings::{GHOST, PREVIEWS};
use crate::state::State;
use crate::view::{Dealt, FieldView, Incoming, Picture, Role, SeatView};

/// The stack is in danger within this many rows of the top.
const DANGER_ROWS: usize = 4;

/// The field, hold and queue of `game`. Its name and figures are the caller's to add.
pub fn seat(game: &Game, state: &State) -> SeatView {
    let painter = Painter::of(game, &state.settings);
    let mut seat = SeatView {
        field: field(game, &painter, state),
        hold: hold_picture(game, &painter),
        out: game.outcome() == Some(Outcome::Lost),
        ..SeatView::default()
    };
    if state.settings.is_on(PREVIEWS) {
        seat.next = game.previews().map(|kind| painter.preview(kind, Role::Block)).collect();
    }
    // The console counted its seven pieces beside the board.
    if matches!(game.rules().family(), Family::Console(_)) && game.rules().kinds().len() <= 7 {
        for kind in game.rules().kinds() {
            let picture = painter.preview(kind, Role::Block);
            seat.dealt.push(Dealt { picture, count: game.stats().dealt(kind) });
        }
    }
    seat
}

/// What is in the hold box, if the rules have one.
pub fn hold_picture(game: &Game, painter: &Painter) -> Option<Picture> {
    if !game.rules().buttons().has(Button::Hold) {
        return None;
    }
    Some(match game.hold() {
        Some(kind) if game.can_hold() => painter.preview(kind, Role::Block),
        Some(kind) => painter.preview(kind, Role::Faded),
        None => painter.nothing(),
    })
}

pub fn is_in_danger(game: &Game) -> bool {
    let waiting = game.garbage().map_or(0, |garbage| garbage.rows() as usize);
    !game.is_over() && game.board().height() + waiting + DANGER_ROWS > game.rules().rows()
}

fn field(game: &Game, painter: &Painter, state: &State) -> FieldView {
    let mut view;
    if let Some(clearing) = game.clearing() {
        view = painter.field(&clearing.field);
        show_clearing(&mut view, clearing, game.rules().family(), state.reduces_motion());
    } else {
        view = painter.field(game.field());
    }
    if let Some(piece) = game.piece() {
        view.piece = painter.piece(piece, Role::Block);
        view.fall = painter.fall(game.pixels_down());
    }
    if state.settings.is_on(GHOST)
        && let Some(ghost) = game.ghost()
    {
        view.guides = painter.piece(ghost, Role::Ghost);
    }
    view.danger = is_in_danger(game);
    view
}

impl SeatView {
    /// Adds the meter of the garbage that waits for `game`.
    pub(crate) fn show_meter(&mut self, game: &Game) {
        if let Some(garbage) = game.garbage() {
            let ready = garbage.ready_rows(game.now());
            self.field.incoming = Some(Incoming { rows: garbage.rows(), ready });
        }
    }
}

/// Shows full rows on their way out, as each family does.
fn show_clearing(view: &mut FieldView, clearing: &Clearing, family: &Family, is_steady: bool) {
    let columns = i32::from(view.columns);
    // The rows are wiped from the middle out, to this many half cells.
    let wiped = match family {
        Family::Stepped(stepped) => {
            let is_lit = (clearing.step / stepped.blink_frames).is_multiple_of(2);
            if is_lit || is_steady {
                view.bars = clearing.rows.iter().map(|y| y as u8).collect();
            }
            return;
        }
        Family::Console(_) => columns * i32::from(clearing.step) / i32::from(clearing.steps),
        _ => columns,
    };
    view.stack.retain(|square| {
        let from_middle = (2 * i32::from(square.x) + 1 - columns).abs();
        !clearing.rows.has(square.y as usize) || from_middle > wiped
    });
}
