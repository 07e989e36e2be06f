//! One game as the player sees it.

use linefall_engine::family::Family;
use linefall_engine::{Button, Clearing, Game};

use super::figures::live_figures;
use super::{Feedback, Painter};
use crate::context::Context;
use crate::settings::{GHOST, PREVIEWS};
use crate::view::{Picture, Role, Seat, Well};

/// The stack is in danger within this many rows of the top.
const DANGER_ROWS: usize = 4;

pub fn seat(game: &Game, feedback: &Feedback, cx: &Context) -> Seat {
    let rules = game.rules();
    let painter = Painter::new(rules, game.level(), &cx.settings);
    let mut well = painter.well(game.clearing().map_or(game.field(), |clearing| &clearing.field));
    if let Some(clearing) = game.clearing() {
        show_clearing(&mut well, clearing, rules.family(), cx.reduced_motion());
    }
    if let Some(piece) = game.piece() {
        well.piece = painter.piece(piece, Role::Block);
        well.fall = painter.fall(game.pixels_down());
    }
    if let Some(ghost) = game.ghost().filter(|_| cx.settings.is_on(GHOST)) {
        well.guides = painter.piece(ghost, Role::Ghost);
    }
    let waiting = game.garbage().map_or(0, |garbage| garbage.rows() as usize);
    well.danger = !game.is_over() && game.board().height() + waiting + DANGER_ROWS > rules.rows();
    well.flourishes = feedback.flourishes(cx.now);

    let held = game.hold().map(|kind| match game.can_hold() {
        true => painter.preview(kind, Role::Block),
        false => painter.preview(kind, Role::Faded),
    });
    let empty = || Picture { label: "nothing".into(), ..Picture::default() };
    let previews = game.previews().filter(|_| cx.settings.is_on(PREVIEWS));
    let counted = rules.kinds().filter(|_| matches!(rules.family(), Family::Console(_)));
    let dealt = |kind| (painter.preview(kind, Role::Block), game.stats().dealt(kind));
    Seat {
        name: None,
        well,
        hold: rules.buttons().has(Button::Hold).then(|| held.unwrap_or_else(empty)),
        next: previews.map(|kind| painter.preview(kind, Role::Block)).collect(),
        dealt: counted.map(dealt).collect(),
        figures: live_figures(game),
        callout: feedback.callout(cx.now),
    }
}

impl Seat {
    /// The seat as one of two, with a meter for junk, if it is given a `name`.
    pub(crate) fn against(mut self, name: Option<String>, game: &Game) -> Self {
        let garbage = game.garbage().filter(|_| name.is_some());
        self.well.incoming =
            garbage.map(|garbage| (garbage.rows(), garbage.ready_rows(game.now())));
        Self { name, ..self }
    }
}

/// Shows full rows on their way out, as each family does.
fn show_clearing(well: &mut Well, clearing: &Clearing, family: &Family, steady: bool) {
    let columns = i32::from(well.columns);
    // The rows are wiped from the middle out, to this many half cells.
    let wiped = match family {
        Family::Stepped(stepped) => {
            if steady || (clearing.step / stepped.blink_frames).is_multiple_of(2) {
                well.bars = clearing.rows.iter().map(|y| y as u8).collect();
            }
            return;
        }
        Family::Console(_) => columns * i32::from(clearing.step) / i32::from(clearing.steps),
        _ => columns,
    };
    well.stack.retain(|square| {
        let from_middle = (2 * i32::from(square.x) + 1 - columns).abs();
        !clearing.rows.has(square.y as usize) || from_middle > wiped
    });
}
