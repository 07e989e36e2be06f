//! The legal placements of many games at once, by their numbers.

use linefall_bot::moves::{self, Placement};
use linefall_bot::{Choice, Sight};
use linefall_engine::{Board, Game, Kind};

use crate::ruleset::Ruleset;

/// A legal choice, and its number.
#[derive(Clone, Copy)]
pub struct Numbered {
    pub action: u16,
    pub choice: Choice,
}

/// The boards on which one kind of piece may be placed.
#[derive(Default)]
struct Group {
    boards: Vec<Board>,
    sources: Vec<Source>,
}

/// The game that a board is from, and whether the piece comes by hold.
#[derive(Clone, Copy)]
struct Source {
    game: usize,
    hold: bool,
}

/// Calls `visit` with the index of each of `games` and each of its choices, as
/// [`Generator::choices`](moves::Generator::choices) lists them.
///
/// The generator is several times as fast on many boards that have one kind of piece to place, so
/// the games are grouped by that.
pub fn each_choice(ruleset: &Ruleset, games: &[&Game], mut visit: impl FnMut(usize, Numbered)) {
    let Ruleset { rules, generator, grid, .. } = ruleset;
    let mut report = |game, hold, placement: Placement| {
        if let Some(action) = grid.action(hold, placement.piece) {
            visit(game, Numbered { action: action as u16, choice: Choice::new(hold, placement) });
        }
    };
    let mut groups: Vec<Group> = rules.kinds().map(|_| Group::default()).collect();
    let mut unusual = Vec::new();
    for (index, game) in games.iter().enumerate() {
        let Some(piece) = game.piece() else { continue };
        if Some(piece) != moves::entry(rules, game.board(), piece.kind()) {
            unusual.push(Source { game: index, hold: false });
        } else {
            groups[piece.kind().index()].add(game, Source { game: index, hold: false });
        }
        if let Some(kind) = kind_after_hold(game) {
            groups[kind.index()].add(game, Source { game: index, hold: true });
        }
    }
    for (kind, Group { boards, sources }) in rules.kinds().zip(&groups) {
        generator.each(boards, kind, |board, placements| {
            let Source { game, hold } = sources[board];
            if placements.is_empty() {
                unusual.push(sources[board]);
            }
            for &placement in placements {
                report(game, hold, placement);
            }
        });
    }
    for Source { game, hold } in unusual {
        let Some(sight) = Sight::of(games[game]) else { continue };
        for choice in generator.choices(&sight) {
            if choice.hold == hold {
                report(game, hold, choice.placement(rules));
            }
        }
    }
}

impl Group {
    fn add(&mut self, game: &Game, source: Source) {
        self.boards.push(*game.board());
        self.sources.push(source);
    }
}

fn kind_after_hold(game: &Game) -> Option<Kind> {
    if game.can_hold() { game.hold().or(game.previews().next()) } else { None }
}
