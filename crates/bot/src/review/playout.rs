//! What a line of play does, move by move, under any rules.

use linefall_engine::family::continuous::{Chain, Clear};
use linefall_engine::{Game, Kind};

use super::stack::Stack;
use crate::{Choice, moves};

/// What one move of a line does.
pub(super) struct Landing {
    pub choice: Choice,
    /// The stack that it leaves.
    pub stack: Stack,
    pub clear: Clear,
    /// The chains after it. Only the continuous rulesets have these, attack and points.
    pub chain: Chain,
    pub attack: u32,
    pub points: u32,
    /// How many of its lines held garbage.
    pub garbage_rows: u32,
    /// The piece that comes next, if it could be seen.
    pub next: Option<Kind>,
    /// Whether it ends the game in a loss.
    pub loses: bool,
}

/// Plays `line` from `game`, with no new garbage.
pub(super) fn play(game: &Game, line: &[Choice]) -> Vec<Landing> {
    let rules = game.rules();
    let mut board = *game.board();
    let mut chain = game.chain();
    let mut garbage = game.field().garbage_rows();
    let mut previews = game.previews();
    let mut is_hold_empty = game.hold().is_none();
    let mut landings = Vec::new();
    for &choice in line {
        if choice.hold && is_hold_empty {
            previews.next();
            is_hold_empty = false;
        }
        let next = previews.next();
        let piece = choice.pose.piece(rules);
        board.place(piece);
        let rows = board.clear();
        let garbage_rows = rows.iter().filter(|&y| y < garbage).count();
        garbage -= garbage_rows;
        let clear = Clear { lines: rows.len(), spin: choice.spin, perfect: board.height() == 0 };
        let is_blocked = |kind| moves::entry(rules, &board, kind).is_none();
        let mut landing = Landing {
            choice,
            stack: Stack::new(board),
            clear,
            chain,
            attack: 0,
            points: 0,
            garbage_rows: garbage_rows as u32,
            next,
            loses: next.map_or_else(|| rules.kinds().all(is_blocked), is_blocked),
        };
        if let Some(family) = rules.continuous() {
            landing.attack = family.attack(chain, clear, game.now()).total().into();
            landing.points = family.points(chain, clear, game.level()) as u32;
            landing.loses |= family.locks_out(piece, rules.rows());
            chain = family.chain_after(chain, clear);
            landing.chain = chain;
        }
        landings.push(landing);
    }
    landings
}
