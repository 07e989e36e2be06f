//! Ratings, from solvers of graded strength that attempt each puzzle as rated games.
//!
//! A weak solver fails as a person does: it keeps few lines of play in mind, misjudges them, and
//! overlooks moves, above all the unusual ones.

use linefall_engine::task::Task;
use linefall_engine::{Board, Rng};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::try_task;
use crate::moves::is_under_cover;
use crate::puzzles::search::beam::Judge;
use crate::puzzles::search::problem::{Position, Problem};
use crate::puzzles::search::rows::Rows;
use crate::{Bot, Choice};

/// One solver of the ladder.
#[derive(Clone, Copy)]
struct Rung {
    /// The lines of play that it keeps in mind.
    width: usize,
    /// The most that it misjudges a position by. A cell still to fill counts about 4.
    noise: usize,
    /// The plain drops in 1000 that it overlooks.
    oversights: usize,
}

const LADDER: [Rung; 8] = [
    Rung { width: 1, noise: 24, oversights: 300 },
    Rung { width: 1, noise: 16, oversights: 200 },
    Rung { width: 2, noise: 14, oversights: 130 },
    Rung { width: 3, noise: 12, oversights: 80 },
    Rung { width: 6, noise: 10, oversights: 50 },
    Rung { width: 12, noise: 8, oversights: 30 },
    Rung { width: 32, noise: 6, oversights: 15 },
    Rung { width: 96, noise: 4, oversights: 5 },
];
/// How often each solver attempts each puzzle.
const ATTEMPTS: u8 = 16;
/// How often the puzzles and then the solvers are rated afresh.
const PERIODS: usize = 20;
const LOWEST: f64 = 600.0;
const HIGHEST: f64 = 2400.0;
/// One puzzle in this many lies beyond each end of the scale, and is given that end's rating.
const OUTLIERS: usize = 50;

/// How many of its attempts at one puzzle each solver won.
pub type Scores = [u8; LADDER.len()];

/// Lets every solver attempt `task`.
pub fn attempt(bot: &Bot, task: &Task, rng: &mut Rng) -> Scores {
    LADDER.map(|rung| {
        let mut solver = Solver { rung, rng };
        let wins = (0..ATTEMPTS).filter_map(|_| try_task(bot, task, rung.width, &mut solver));
        wins.count() as u8
    })
}

/// The Glicko-2 rating of each puzzle, stretched to run from [`LOWEST`] to [`HIGHEST`].
pub fn ratings(scores: &[Scores]) -> Vec<u16> {
    let config = Glicko2Config::new();
    let mut solvers = [Glicko2Rating::new(); LADDER.len()];
    let mut puzzles = vec![Glicko2Rating::new(); scores.len()];
    for _ in 0..PERIODS {
        for (puzzle, scores) in puzzles.iter_mut().zip(scores) {
            let games = solvers.iter().zip(scores).flat_map(|(&it, won)| games(it, ATTEMPTS - won));
            *puzzle = glicko2_rating_period(puzzle, &games.collect::<Vec<_>>(), &config);
        }
        for (rung, solver) in solvers.iter_mut().enumerate() {
            let games = puzzles.iter().zip(scores).flat_map(|(&it, won)| games(it, won[rung]));
            *solver = glicko2_rating_period(solver, &games.collect::<Vec<_>>(), &config);
        }
    }
    stretched(&puzzles.iter().map(|puzzle| puzzle.rating).collect::<Vec<_>>())
}

/// Glicko-2 knows only differences between bots, so the scale for people is chosen here.
fn stretched(ratings: &[f64]) -> Vec<u16> {
    let mut sorted = ratings.to_vec();
    sorted.sort_by(f64::total_cmp);
    let outliers = sorted.len() / OUTLIERS;
    let [easiest, .., hardest] = sorted[outliers..sorted.len() - outliers] else {
        return vec![LOWEST as u16; ratings.len()];
    };
    let stretch = (HIGHEST - LOWEST) / (hardest - easiest).max(1.0);
    let scaled = ratings.iter().map(|rating| LOWEST + (rating - easiest) * stretch);
    scaled.map(|rating| rating.clamp(LOWEST, HIGHEST).round() as u16).collect()
}

/// The games against one `opponent`, of which so many were `won`.
fn games(opponent: Glicko2Rating, won: u8) -> impl Iterator<Item = (Glicko2Rating, Outcomes)> {
    (0..ATTEMPTS)
        .map(move |game| (opponent, if game < won { Outcomes::WIN } else { Outcomes::LOSS }))
}

struct Solver<'a> {
    rung: Rung,
    rng: &'a mut Rng,
}

impl Judge for Solver<'_> {
    fn notices(&mut self, problem: &Problem, board: &Board, choice: Choice) -> bool {
        // Each thing that is unusual about a move is one more chance to overlook it.
        let piece = choice.pose.piece(problem.rules);
        let mut chances = 1 + usize::from(choice.hold);
        if is_under_cover(board, piece) {
            let is_stuck = [(-1, 0), (1, 0)].into_iter().all(|side| !board.fits(piece.moved(side)));
            let is_upright = piece.top() - piece.bottom() >= 2;
            chances += 1 + usize::from(is_stuck) + 2 * usize::from(is_stuck && is_upright);
        }
        (0..chances).all(|_| self.rng.below(1000) >= self.rung.oversights)
    }

    fn distance(&mut self, problem: &Problem, position: &Position, left: usize) -> Option<u32> {
        let distance = problem.distance(position, &Rows::of(&position.board), left);
        Some(distance + self.rng.below(self.rung.noise + 1) as u32)
    }
}
