//! Solving a task: beam searches, each wider than the last.
//!
//! A beam that never had to leave a position out has tried everything, so its failure is a proof.

pub(super) mod beam;
mod estimate;
pub(super) mod problem;
pub(super) mod rows;
mod t_slot;

use beam::{Beam, Exact, Found, Solution};
use linefall_engine::replay::Timeline;
use linefall_engine::task::{Objective, Standing, Task};
use problem::Problem;
use serde::{Deserialize, Serialize};

use crate::Choice;
use crate::moves::Generator;

/// The most positions that [`solve`] looks at.
const POSITIONS: u64 = 700_000;
/// The same, where each position must be searched for T-spin slots.
const SPIN_POSITIONS: u64 = 250_000;
/// The same, under rules whose placements come from the slow search.
const SLOW_POSITIONS: u64 = 50_000;
/// About how many moves follow a position, with and without hold.
const BRANCHES: usize = 50;
/// The first beam takes about one part in this many of the positions.
const FIRST_SHARE: usize = 32;

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// These moves meet the objective. There are none if it is already met.
    Solved(Vec<Choice>),
    /// It is proved that no moves meet it without topping out.
    Impossible,
    /// The search reached its limit first.
    Unknown,
}

/// The moves that meet `task`'s objective from where `timeline`, begun by [`Task::start`], now
/// stands. The first move starts from where the falling piece is.
///
/// Its limit is a count of positions, so the same question has the same answer. Of
/// the solutions that it finds, it gives the shortest, and then the one with the fewest tucks,
/// spins and holds.
///
/// ```
/// use linefall_bot::puzzles::{Outcome, solve};
/// use linefall_engine::task::{Objective, Task};
/// use linefall_engine::{Handling, Rules};
///
/// let task = Task::new(&["######....", "######...."], "SZ", Objective::PerfectClear);
/// let timeline = task.start(&Rules::builtin("modern")?, Handling::default())?;
/// assert_eq!(solve(&task, &timeline), Outcome::Impossible);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(task: &Task, timeline: &Timeline) -> Outcome {
    match task.judge(timeline) {
        Standing::Solved => return Outcome::Solved(Vec::new()),
        Standing::Failed => return Outcome::Impossible,
        Standing::Open => {}
    }
    let generator = Generator::new(timeline.game().rules());
    match Problem::new(task, timeline, &generator) {
        Some(problem) => shortest(&problem),
        None => Outcome::Unknown,
    }
}

/// The shortest solution that is found within the limit of positions.
pub(super) fn shortest(problem: &Problem) -> Outcome {
    let mut positions = match problem.task.objective {
        _ if !problem.generator.is_fast() => SLOW_POSITIONS,
        Objective::TSpin(_) | Objective::BackToBack(_) => SPIN_POSITIONS,
        _ => POSITIONS,
    };
    let mut best = None;
    let pieces = problem.pieces_left();
    let width = (positions as usize / FIRST_SHARE).div_ceil(BRANCHES * pieces);
    let mut beam = Beam { width, pieces };
    loop {
        match beam.run(problem, &mut Exact, &mut positions) {
            Found::Solution(Solution { moves, .. }) => {
                beam.pieces = moves.len() - 1;
                best = Some(moves);
            }
            Found::Proof => return best.map_or(Outcome::Impossible, Outcome::Solved),
            Found::Nothing if positions > 0 => beam.width *= 4,
            Found::Nothing => return best.map_or(Outcome::Unknown, Outcome::Solved),
        }
    }
}
