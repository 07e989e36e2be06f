//! Making puzzles from the bot's games, and rating them.
//!
//! Each puzzle depends only on the seed and its number, so any number of threads can share the
//! work.
//!
//! ```
//! use linefall_bot::puzzles::make::{Maker, rate};
//!
//! let maker = Maker::new(7);
//! let drafts = (0..4).filter_map(|number| maker.draft(number)).collect();
//! assert_eq!(rate(drafts).len(), 4);
//! ```

mod games;
mod ladder;
mod recipe;
mod sieve;

use std::collections::HashSet;

use ladder::Scores;
use linefall_engine::task::Task;
use linefall_engine::{Handling, Rng};
use recipe::Recipe;

use super::search::beam::{Beam, Found, Judge, Solution};
use super::search::problem::Problem;
use super::{Puzzle, file, modern};
use crate::Bot;

/// The games that are searched for one puzzle before it is given up.
const MOST_GAMES: usize = 200;

/// Makes the puzzles of one seed.
#[derive(Clone, Debug)]
pub struct Maker {
    bot: Bot,
    seed: u64,
}

/// A puzzle that has no rating yet, and how the ladder of solvers did at it.
#[derive(Clone, Debug)]
pub struct Draft {
    puzzle: Puzzle,
    scores: Scores,
}

impl Maker {
    /// A maker whose games come from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { bot: Bot::new(&modern()), seed }
    }

    /// Plays games until one has a good puzzle of the kind that `number` stands for. Now and then
    /// none has. No game gives two puzzles.
    pub fn draft(&self, number: u32) -> Option<Draft> {
        let recipe = Recipe::numbered(number);
        let mut rng = Rng::new(self.seed, number.into());
        for _ in 0..MOST_GAMES {
            let turns = games::play(&self.bot, recipe, &mut rng);
            // Games begin alike, so their later positions are tried first.
            for stretch in turns.windows(recipe.pieces).rev() {
                if let Some(task) = recipe.task(self.bot.rules(), stretch)
                    && let Some(solution) = sieve::solution_if_good(&self.bot, &task)
                {
                    let scores = ladder::attempt(&self.bot, &task, &mut rng);
                    let id = file::id(recipe.theme, &task);
                    let puzzle = Puzzle { id, theme: recipe.theme, rating: 0, task, solution };
                    return Some(Draft { puzzle, scores });
                }
            }
        }
        None
    }
}

/// What one beam of `width` finds for `task`, from its start.
fn try_task(bot: &Bot, task: &Task, width: usize, judge: &mut impl Judge) -> Option<Solution> {
    let timeline = task.start(bot.rules(), Handling::default()).ok()?;
    let problem = Problem::new(task, &timeline, &bot.generator)?;
    let mut positions = u64::MAX;
    match (Beam { width, pieces: task.pieces }).run(&problem, judge, &mut positions) {
        Found::Solution(solution) => Some(solution),
        Found::Proof | Found::Nothing => None,
    }
}

/// Rates `drafts` against one another, and puts them in the order of their ids. Of those with the
/// same id, or the same stack in any colours or in a mirror, only the first is kept.
pub fn rate(mut drafts: Vec<Draft>) -> Vec<Puzzle> {
    let mut ids = HashSet::new();
    let mut outlines = HashSet::new();
    drafts.retain(|Draft { puzzle, .. }| {
        ids.insert(puzzle.id.clone()) && outlines.insert(outline(&puzzle.task.board))
    });
    let scores: Vec<Scores> = drafts.iter().map(|draft| draft.scores).collect();
    let rated = drafts.into_iter().zip(ladder::ratings(&scores));
    let mut puzzles: Vec<Puzzle> =
        rated.map(|(draft, rating)| Puzzle { rating, ..draft.puzzle }).collect();
    puzzles.sort_by(|a, b| a.id.cmp(&b.id));
    puzzles
}

/// Which cells are empty. A board and its mirror image give the same.
fn outline(board: &[String]) -> Vec<Vec<bool>> {
    let gaps = |row: &String| row.chars().map(|cell| cell == '.').collect();
    let plain: Vec<Vec<bool>> = board.iter().map(gaps).collect();
    let mirrored = plain.iter().map(|row| row.iter().rev().copied().collect()).collect();
    plain.min(mirrored)
}
