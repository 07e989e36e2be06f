//! What the screens that show a replay have in common.

use std::sync::Arc;

use linefall_engine::Game;
use linefall_engine::matches::Contest;
use linefall_engine::replay::{Player, Replay, Seat};

use crate::draw::{self, figures};
use crate::modes::Mode;
use crate::outbox::Ask;
use crate::plan::{self, Plan};
use crate::route::{Route, Source};
use crate::settings::EXPERT_FIGURES;
use crate::state::State;
use crate::view::{SeatView, Stage, Stat};
use crate::words;

/// As in `Modern · Sprint 40`.
pub fn title(replay: &Replay) -> String {
    plan::title(replay.tracks[0].recording.rules.title(), &Mode::title_of(&replay.note.mode))
}

/// What to call the player of each of `seats`.
pub fn names(seats: &[Seat], state: &State) -> Vec<String> {
    let seats: Vec<&Seat> = seats.iter().collect();
    (0..seats.len()).map(|index| state.history.name(&seats, index)).collect()
}

/// The player's own seat or, in a game of others, the first.
pub fn own_seat(replay: &Replay, state: &State) -> usize {
    let mut seats = replay.note.seats.iter();
    seats.position(|seat| state.history.profile().owns(&seat.player)).unwrap_or(0)
}

/// One board of a `contest`, with its figures.
pub fn seat(game: &Game, contest: Contest, state: &State) -> SeatView {
    let mut seat = draw::seat(game, state);
    if contest == Contest::Versus {
        seat.show_meter(game);
        seat.figures = figures::versus(game);
    } else {
        seat.figures = figures::solo(game);
    }
    if contest == Contest::Score {
        // The lead takes the room of these.
        seat.dealt.clear();
        seat.figures.retain(|figure| figure.stat != Stat::Time);
    }
    if state.settings.is_on(EXPERT_FIGURES) {
        seat.figures.extend(figures::expert(game));
    }
    seat
}

/// Adds the lead to the stage of a score match, whose seats show `games`.
pub fn show_lead(stage: &mut Stage, games: &[&Game]) {
    for (index, seat) in stage.seats.iter_mut().enumerate() {
        // It follows the score.
        seat.figures.splice(1..1, figures::lead(games, index));
        if let Some(name) = &mut seat.name
            && games[index].is_over()
            && games.iter().any(|game| !game.is_over())
        {
            *name += " (finished)";
        }
    }
    // A message makes the boards move, so there is none while a person here still plays.
    let is_shared = stage.seats.iter().any(|seat| !seat.keys.is_empty());
    if let [own, chaser] = games
        && let Some(name) = &stage.seats[1].name
        && own.is_over()
        && !chaser.is_over()
        && chaser.score() <= own.score()
        && !is_shared
    {
        let chase = format!("{name} plays on, and must beat {}.", words::number(own.score()));
        stage.message.get_or_insert(chase);
    }
}

/// `replay` as it should leave this machine: with the player's id where it only said "the owner".
pub fn signed(replay: &Replay, state: &State) -> Replay {
    let mut replay = replay.clone();
    for seat in replay.note.seats.iter_mut().filter(|seat| seat.player == Player::Owner) {
        seat.player = Player::Person(state.history.profile().id);
    }
    replay
}

pub fn share_link(replay: &Replay, state: &State) -> Ask {
    let source = Source::Link(Arc::new(signed(replay, state)));
    Ask::ShareLink(Route::Watch(source), "Watch this game of Linefall.")
}

pub fn share_challenge(replay: &Replay, state: &State) -> Ask {
    let plan = Plan::race(replay, own_seat(replay, state));
    Ask::ShareLink(Route::Ready(plan), "Can you beat this, on the same pieces?")
}

/// Whether the coach can say anything about `replay`.
pub fn can_be_reviewed(replay: &Replay) -> bool {
    replay.tracks.iter().any(|track| track.tally.pieces > 0)
}
