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
mod plan;
mod sieve;

use std::collections::HashSet;

use games::Turn;
use ladder::Scores;
use linefall_engine::Rng;
use plan::Recipe;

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
        (0..MOST_GAMES).find_map(|_| {
            let turns = games::play(&self.bot, recipe.theme, &mut rng);
            turns.windows(recipe.pieces).rev().find_map(|turns| self.draft_from(recipe, turns))
        })
    }

    fn draft_from(&self, recipe: Recipe, turns: &[Turn]) -> Option<Draft> {
        let task = recipe.task(self.bot.rules(), turns)?;
        let solution = sieve::solution_if_good(&self.bot, &task)?;
        let scores = ladder::attempt(&self.bot, &task, self.seed)?;
        let id = file::id(recipe.theme, &task);
        let puzzle = Puzzle { id, theme: recipe.theme, rating: 0, task, solution };
        Some(Draft { puzzle, scores })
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
