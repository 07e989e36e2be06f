//! The bot's games, in which puzzles are looked for.

use linefall_engine::task::{Objective, Task};
use linefall_engine::{Field, Game, Goal, Input, Kind, Lock, Log, Rng, Setup};

use super::recipe::Recipe;
use super::try_task;
use crate::duel::take_turn;
use crate::puzzles::Theme;
use crate::puzzles::search::beam::Exact;
use crate::solver::{self, Solver};
use crate::{Aim, Bot, Budget, Choice, Sight};

const PIECES: usize = 70;
/// The positions that the bot judges for each piece.
const NODES: u64 = 1500;
/// In a game for attack, garbage comes after one piece in this many.
const GARBAGE_EVERY: usize = 10;
/// The most lines of a perfect clear that the bot looks for.
const PERFECT_LINES: usize = 5;
/// The width of its search for a T-spin triple.
const TRIPLE_WIDTH: usize = 8;

/// A piece of a game, and the position in which it was placed.
pub struct Turn {
    pub field: Field,
    pub hold: Option<Kind>,
    pub falling: Kind,
    pub lock: Lock,
}

/// A game that is likely to suit `recipe`.
pub fn play(bot: &Bot, recipe: Recipe, rng: &mut Rng) -> Vec<Turn> {
    let rules = bot.rules();
    let aim = match recipe.theme {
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
        // Left to itself, the bot seldom makes a perfect clear or a triple.
        if planned.len() == 0 && sight.incoming == 0 {
            let plan = match recipe.theme {
                Theme::PerfectClear => perfect_clear(&solver, &game, &sight),
                Theme::TSpin if recipe.lines == 3 => t_spin_triple(bot, &game, &sight),
                _ => None,
            };
            planned = plan.unwrap_or_default().into_iter();
        }
        let think = || bot.think(&sight, aim, Budget::Nodes(NODES)).best();
        let Some(choice) = planned.next().or_else(think) else { break };
        let field = game.field().clone();
        let Some(&lock) = take_turn(&mut game, choice).locks().next() else { break };
        turns.push(Turn { field, hold: sight.hold, falling: sight.piece.kind, lock });
        if aim == Aim::Attack && planned.len() == 0 && rng.below(GARBAGE_EVERY) == 0 {
            game.apply(game.now(), Input::Garbage(1 + rng.below(4) as u8), &mut Log::new());
        }
    }
    turns
}

/// The moves of a perfect clear with the pieces that are in sight.
fn perfect_clear(solver: &Solver, game: &Game, sight: &Sight) -> Option<Vec<Choice>> {
    let queue = in_sight(sight);
    let puzzle =
        solver::Puzzle { hold: sight.hold, ..solver::Puzzle::new(*game.board(), queue, 0) };
    let moves = (1..=PERFECT_LINES)
        .find_map(|lines| solver.solve(&solver::Puzzle { lines, ..puzzle.clone() }).ok()?)?;
    Some(moves.into_iter().map(|step| Choice::new(step.hold, step.placement)).collect())
}

/// The moves of a T-spin triple with the pieces that are in sight.
fn t_spin_triple(bot: &Bot, game: &Game, sight: &Sight) -> Option<Vec<Choice>> {
    let letter = |kind| bot.rules().piece(kind).letter();
    let queue: String = in_sight(sight).into_iter().map(letter).collect();
    let task = Task {
        board: game.field().picture(bot.rules()),
        hold: Some(letter(sight.hold?)),
        ..Task::new(&[], &queue, Objective::TSpin(3))
    };
    Some(try_task(bot, &task, TRIPLE_WIDTH, &mut Exact)?.moves)
}

fn in_sight(sight: &Sight) -> Vec<Kind> {
    let mut queue = vec![sight.piece.kind];
    queue.extend(&sight.previews);
    queue
}
