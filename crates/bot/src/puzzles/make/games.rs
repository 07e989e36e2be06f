//! The bot's games, in which puzzles are looked for.

use linefall_engine::{Field, Game, Goal, Input, Kind, Lock, Log, Rng, Setup};

use crate::duel::take_turn;
use crate::puzzles::Theme;
use crate::solver::{self, Solver};
use crate::{Aim, Bot, Budget, Choice, Sight};

const PIECES: usize = 70;
/// The positions that the bot judges for each piece.
const NODES: u64 = 1500;
/// In a game for attack, garbage comes after one piece in this many.
const GARBAGE_EVERY: usize = 10;
/// The most lines of a perfect clear that the bot looks for.
const PERFECT_LINES: usize = 5;

/// A piece of a game, and the position in which it was placed.
pub struct Turn {
    pub field: Field,
    pub hold: Option<Kind>,
    pub falling: Kind,
    pub lock: Lock,
}

/// A game that is likely to show `theme`.
pub fn play(bot: &Bot, theme: Theme, rng: &mut Rng) -> Vec<Turn> {
    let rules = bot.rules();
    let aim = match theme {
        Theme::TSpin => Aim::Attack,
        Theme::PerfectClear => Aim::Survive,
        Theme::Combo => [Aim::Attack, Aim::Dig][rng.below(2)],
        Theme::Dig => Aim::Dig,
    };
    let goal = if aim == Aim::Dig { Goal::Dig(6 + rng.below(4) as u8) } else { Goal::Endless };
    let setup = Setup { seed: rng.below(u32::MAX as usize) as u64, goal, ..Setup::default() };
    let mut game = Game::new(rules, &setup).expect("the goal suits the modern rules");
    let solver = Solver::new(rules).expect("the modern pieces have four cells");
    let mut turns = Vec::new();
    let mut planned = Vec::new().into_iter();
    while turns.len() < PIECES
        && let Some(sight) = Sight::of(&game)
    {
        if theme == Theme::PerfectClear && planned.len() == 0 {
            planned = perfect_clear(&solver, &game, &sight).unwrap_or_default().into_iter();
        }
        let think = || bot.think(&sight, aim, Budget::Nodes(NODES)).best();
        let Some(choice) = planned.next().or_else(think) else { break };
        let field = game.field().clone();
        let Some(&lock) = take_turn(&mut game, choice).locks().next() else { break };
        turns.push(Turn { field, hold: sight.hold, falling: sight.piece.kind, lock });
        if aim == Aim::Attack && rng.below(GARBAGE_EVERY) == 0 {
            game.apply(game.now(), Input::Garbage(1 + rng.below(4) as u8), &mut Log::new());
        }
    }
    turns
}

/// The moves of a perfect clear with the pieces that are in sight, or can be counted.
fn perfect_clear(solver: &Solver, game: &Game, sight: &Sight) -> Option<Vec<Choice>> {
    let mut queue = vec![sight.piece.kind];
    queue.extend(&sight.previews);
    let puzzle =
        solver::Puzzle { hold: sight.hold, ..solver::Puzzle::new(*game.board(), queue, 0) };
    let moves = (1..=PERFECT_LINES)
        .find_map(|lines| solver.solve(&solver::Puzzle { lines, ..puzzle.clone() }).ok()?)?;
    Some(moves.into_iter().map(|step| Choice::new(step.hold, step.placement)).collect())
}
