//! The legal placements of many games at once, by their numbers.

use linefall_bot::moves::{self, Placement};
use linefall_bot::{Choice, Sight};
use linefall_engine::{Board, Game, Kind};

use crate::grid::Grid;
use crate::ruleset::Ruleset;

/// The legal choices of one game.
#[derive(Default)]
pub struct Legal(Vec<Numbered>);

#[derive(Clone, Copy)]
struct Numbered {
    action: u16,
    choice: Choice,
}

impl Legal {
    /// The number of a placement that lies above the grid, which no action names.
    const NO_ACTION: u16 = u16::MAX;

    fn add(&mut self, grid: Grid, hold: bool, placements: &[Placement]) {
        self.0.extend(placements.iter().map(|&placement| Numbered {
            action: grid.action(hold, placement.piece).map_or(Self::NO_ACTION, |it| it as u16),
            choice: Choice::new(hold, placement),
        }));
    }

    /// The choice that has the number `action`, with the best spin that it can earn.
    pub fn choice(&self, action: usize) -> Option<Choice> {
        let named = self.0.iter().filter(|it| usize::from(it.action) == action);
        named.map(|it| it.choice).max_by_key(|choice| choice.spin)
    }

    /// Writes 1 at each of its numbers.
    pub fn mark(&self, mask: &mut [i8]) {
        for numbered in &self.0 {
            if let Some(mark) = mask.get_mut(usize::from(numbered.action)) {
                *mark = 1;
            }
        }
    }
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

/// Lists the choices of each of `games` in its part of `lists`, as
/// [`Generator::choices`](moves::Generator::choices) would.
///
/// The generator is several times as fast on many boards that have one kind of piece to place, so
/// the games are grouped by that.
pub fn list(ruleset: &Ruleset, games: &[&Game], lists: &mut [&mut Legal]) {
    let Ruleset { rules, generator, grid, .. } = ruleset;
    let mut groups: Vec<Group> = rules.kinds().map(|_| Group::default()).collect();
    let mut unusual = Vec::new();
    for (index, game) in games.iter().enumerate() {
        lists[index].0.clear();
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
            lists[game].add(*grid, hold, placements);
        });
    }
    for Source { game, hold } in unusual {
        let Some(sight) = Sight::of(games[game]) else { continue };
        for choice in generator.choices(&sight) {
            if choice.hold == hold {
                lists[game].add(*grid, hold, &[choice.placement(rules)]);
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
