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
const LATEST: f32 = 0.5;
/// How many positions are opened for the first move of a plan, in each round.
const PLAN_POSITIONS: usize = 16;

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

impl Bot {
    /// What comes of each of `entrants`, in their order.
    ///
    /// `plan` is a line that deserves a hearing. Its first move stays to the last round, with more
    /// effort, and each of its positions is opened.
    pub(crate) fn compare(
        &self,
        sight: &Sight,
        entrants: &[Entrant],
        plan: &[Choice],
        aim: Aim,
        rounds: &[Round],
    ) -> Vec<Compared> {
        let Some(scene) = Scene::new(&self.rules, sight, aim) else { return Vec::new() };
        let choices: Vec<Choice> = entrants.iter().map(|entrant| entrant.choice).collect();
        let depths = scene.depth().min(1 + rounds.len());
        let mut beam = Beam::new(&scene, self, &choices, depths);
        let mut running: Vec<usize> = (0..choices.len()).collect();
        // How far each choice is behind the leader.
        let mut behind = vec![0.0; choices.len()];
        let mut top = LOST;
        let is_planned = |choice: &Choice| {
            plan.first()
                .is_some_and(|first| first.hold == choice.hold && beam.is_same(*first, *choice))
        };
        let planned = choices.iter().position(is_planned);
        // The opened position that the plan has come to.
        let mut on_plan = planned.map(|_| 0);
        for depth in 0..depths {
            if depth > 0 {
                let round = rounds[depth - 1];
                running.sort_by(|&a, &b| f32::total_cmp(&behind[a], &behind[b]));
                running.truncate(round.choices);
                if let Some(planned) = planned
                    && !running.contains(&planned)
                {
                    running.push(planned);
                }
                let from = beam.opened.len();
                let mut waiting = beam.take_waiting(depth - 1);
                if let Some(planned) = planned {
                    let step = on_plan.zip(plan.get(depth - 1));
                    on_plan = step.and_then(|(parent, &choice)| {
                        beam.open_move(depth - 1, &waiting[planned], parent, choice)
                    });
                }
                for &index in &running {
                    let positions =
                        if Some(index) == planned { PLAN_POSITIONS } else { round.positions };
                    beam.open_best(depth - 1, std::mem::take(&mut waiting[index]), positions);
                }
                beam.expand(depth, from);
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

    /// Takes the positions that wait at `depth`, in a list for each choice.
    fn take_waiting(&mut self, depth: usize) -> Vec<Vec<Waiting>> {
        let mut by_choice = vec![Vec::new(); self.choices.len()];
        for waiting in self.layers[depth].waiting.drain() {
            by_choice[usize::from(waiting.first)].push(waiting);
        }
        by_choice
    }

    /// Opens the one of `waiting` that `choice` leads to from `parent`, and returns its place.
    fn open_move(
        &mut self,
        depth: usize,
        waiting: &[Waiting],
        parent: u32,
        choice: Choice,
    ) -> Option<u32> {
        let is_it =
            |it: &&Waiting| it.link.parent == parent && self.is_same(it.link.choice, choice);
        self.opened.push(self.node(depth, *waiting.iter().find(is_it)?)?);
        Some(self.opened.len() as u32 - 1)
    }

    /// Opens the best `count` of `waiting` that differ.
    fn open_best(&mut self, depth: usize, waiting: Vec<Waiting>, count: usize) {
        let mut waiting = BinaryHeap::from(waiting);
        let from = self.opened.len();
        while self.opened.len() < from + count
            && let Some(best) = waiting.pop()
        {
            let Some(node) = self.node(depth, best) else { continue };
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
