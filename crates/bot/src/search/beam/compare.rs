//! A search that says how good every choice is, where the bot's own only finds the best.
//!
//! It is a tournament. Each round looks one piece further, for fewer of the choices, and gives
//! each of those the same effort.

use std::collections::BinaryHeap;

use super::{Beam, SCALE, Waiting};
use crate::search::LOST;
use crate::search::position::Scene;
use crate::{Aim, Bot, Choice, Sight};

/// How much a round counts, against all those before it. One narrow search is too noisy to be
/// trusted alone.
const LATEST: f32 = 0.7;
/// How many positions are opened for the first move of a plan, in each round.
const PLAN_POSITIONS: usize = 8;

/// A choice to compare.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entrant {
    pub choice: Choice,
    /// What is taken off its value.
    pub handicap: f32,
}

/// The effort spent on one more piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    /// How many choices go on.
    pub choices: usize,
    /// How many positions are opened for each.
    pub positions: usize,
}

/// What came of a choice.
#[derive(Clone, Debug)]
pub(crate) struct Compared {
    /// The choice, and the best way on as far as it was followed.
    pub moves: Vec<Choice>,
    /// As [`Ranked::value`](crate::Ranked::value), less its handicap.
    pub value: f32,
}

/// A line that is followed however poor it looks.
struct Plan<'a> {
    moves: &'a [Choice],
    /// The place of its first move among the choices.
    first: Option<usize>,
    /// The opened position that it has come to, until it leaves the search.
    reached: Option<u32>,
}

impl<'a> Plan<'a> {
    fn new(beam: &Beam, moves: &'a [Choice]) -> Self {
        let first = moves.first().and_then(|&first| {
            beam.choices.iter().position(|&it| it.hold == first.hold && beam.is_same(it, first))
        });
        Self { moves, first, reached: Some(0) }
    }
}

impl Bot {
    /// What comes of each of `entrants`, in their order.
    ///
    /// `plan` is a line that deserves a hearing. Its first move stays to the last round, and
    /// each of its positions is opened.
    pub(crate) fn compare(
        &self,
        sight: &Sight,
        entrants: &[Entrant],
        plan: &[Choice],
        aim: Aim,
        rounds: &[Round],
    ) -> Vec<Compared> {
        let Some(scene) = Scene::steady(&self.rules, sight, aim) else { return Vec::new() };
        let choices: Vec<Choice> = entrants.iter().map(|entrant| entrant.choice).collect();
        let depths = scene.depth().min(1 + rounds.len());
        let mut beam = Beam::new(&scene, self, &choices, depths);
        let mut plan = Plan::new(&beam, plan);
        let mut running: Vec<usize> = (0..choices.len()).collect();
        // How far each choice is behind the leader.
        let mut behind = vec![0.0; choices.len()];
        let mut top = LOST;
        for depth in 0..depths {
            if depth > 0 {
                let round = rounds[depth - 1];
                running.sort_by(|&a, &b| f32::total_cmp(&behind[a], &behind[b]));
                running.truncate(round.choices);
                if let Some(planned) = plan.first
                    && !running.contains(&planned)
                {
                    running.push(planned);
                }
                beam.follow(depth, &running, round.positions, &mut plan);
            }
            let value = |index: usize| beam.value(index, depth) - entrants[index].handicap;
            top = running.iter().map(|&index| value(index)).fold(LOST, f32::max);
            let share = if depth == 0 { 1.0 } else { LATEST };
            for &index in &running {
                behind[index] += share * (top - value(index) - behind[index]);
            }
        }
        let compared = |index| Compared { moves: beam.line(index), value: top - behind[index] };
        (0..choices.len()).map(compared).collect()
    }
}

impl Beam<'_> {
    /// Whether both lock on the same cells with the same spin.
    fn is_same(&self, a: Choice, b: Choice) -> bool {
        a.placement(self.scene.rules).matches(b.placement(self.scene.rules))
    }

    /// Takes each of the `running` choices to `depth`, from its best few `positions`.
    fn follow(&mut self, depth: usize, running: &[usize], positions: usize, plan: &mut Plan) {
        let mut by_choice = vec![Vec::new(); self.choices.len()];
        for waiting in self.layers[depth - 1].waiting.drain() {
            by_choice[usize::from(waiting.first)].push(waiting);
        }
        let from = self.opened.len();
        for &index in running {
            let waiting = std::mem::take(&mut by_choice[index]);
            if Some(index) == plan.first {
                plan.reached = self.open_planned(depth - 1, &waiting, plan);
                self.open_best(waiting, PLAN_POSITIONS);
            } else {
                self.open_best(waiting, positions);
            }
        }
        self.expand(depth, from);
    }

    /// Opens the one of `waiting` that `plan` goes on to, and returns its place.
    fn open_planned(&mut self, depth: usize, waiting: &[Waiting], plan: &Plan) -> Option<u32> {
        let parent = plan.reached?;
        let choice = *plan.moves.get(depth)?;
        let is_next =
            |it: &&Waiting| it.link.parent == parent && self.is_same(it.link.choice, choice);
        self.opened.push(self.node(*waiting.iter().find(is_next)?)?);
        Some(self.opened.len() as u32 - 1)
    }

    /// Opens the best `count` of `waiting` that differ.
    fn open_best(&mut self, waiting: Vec<Waiting>, count: usize) {
        let mut waiting = BinaryHeap::from(waiting);
        let from = self.opened.len();
        while self.opened.len() < from + count
            && let Some(best) = waiting.pop()
        {
            let Some(node) = self.node(best) else { continue };
            if self.opened[from..].iter().all(|other| other.position != node.position) {
                self.opened.push(node);
            }
        }
    }

    /// The best value of the choice at `index`, once it has been followed to `depth`.
    fn value(&self, index: usize, depth: usize) -> f32 {
        match self.reached[index] {
            Some(reached) if reached.depth >= depth => reached.score as f32 / SCALE,
            _ => LOST,
        }
    }

    /// The best line that begins with the choice at `index`.
    fn line(&self, index: usize) -> Vec<Choice> {
        let Some(end) = self.ends[index] else { return vec![self.choices[index]] };
        let links = std::iter::successors(Some(end), |link| self.opened[link.parent as usize].link);
        let mut moves: Vec<Choice> = links.map(|link| link.choice).collect();
        moves.reverse();
        moves
    }
}
