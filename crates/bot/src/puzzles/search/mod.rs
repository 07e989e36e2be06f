//! Solving a task: beam searches, each wider than the last.
//!
//! A beam that never had to leave a position out has tried everything, so its failure is a proof.

pub(super) mod beam;
mod estimate;
pub(super) mod problem;
pub(super) mod rows;

use beam::{Beam, Exact, Found};
use linefall_engine::replay::Timeline;
use linefall_engine::task::{Standing, Task};
use problem::Problem;
use serde::{Deserialize, Serialize};

use crate::Choice;
use crate::moves::Generator;

/// The most positions that [`solve`] looks at.
pub(super) const POSITIONS: u64 = 1_000_000;
/// The same, under rules whose placements come from the slow search.
const SLOW_POSITIONS: u64 = 50_000;
const FIRST_WIDTH: usize = 16;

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
/// It looks at about a million positions at most, so the same question has the same answer. Of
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
    let positions = if generator.is_fast() { POSITIONS } else { SLOW_POSITIONS };
    match Problem::new(task, timeline, &generator) {
        Some(problem) => shortest(&problem, positions),
        None => Outcome::Unknown,
    }
}

/// The shortest solution that is found among so many `positions`.
pub(super) fn shortest(problem: &Problem, mut positions: u64) -> Outcome {
    let mut best = None;
    let mut beam = Beam { width: FIRST_WIDTH, pieces: problem.pieces_left() };
    loop {
        match beam.run(problem, &mut Exact, &mut positions) {
            Found::Solution { moves, .. } => {
                beam.pieces = moves.len() - 1;
                best = Some(moves);
            }
            Found::Proof => return best.map_or(Outcome::Impossible, Outcome::Solved),
            Found::Nothing if positions > 0 => beam.width *= 4,
            Found::Nothing => return best.map_or(Outcome::Unknown, Outcome::Solved),
        }
    }
}
