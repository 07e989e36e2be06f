//! A search that says how good every choice is, where the bot's own only finds the best.
//!
//! It is a tournament. Each round looks one piece further, for fewer of the choices, and gives
//! each of those the same effort.

use std::cmp::Reverse;

use super::{Beam, SCALE};
use crate::search::LOST;
use crate::search::position::Scene;
use crate::{Aim, Bot, Choice, Sight};

/// How much a round counts, against all those before it. One narrow search is too noisy to be
/// trusted alone.
const LATEST: f32 = 0.5;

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
    pub(crate) fn compare(
        &self,
        sight: &Sight,
        entrants: &[Entrant],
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
        for depth in 0..depths {
            if depth > 0 {
                let round = rounds[depth - 1];
                running.sort_by(|&a, &b| f32::total_cmp(&behind[a], &behind[b]));
                running.truncate(round.choices);
                beam.follow(depth, &running, round.positions);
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
    /// Takes each of the `running` choices to `depth`, from its best few `positions`.
    fn follow(&mut self, depth: usize, running: &[usize], positions: usize) {
        let mut by_choice = vec![Vec::new(); self.choices.len()];
        for waiting in self.layers[depth - 1].waiting.drain() {
            by_choice[usize::from(waiting.first)].push(waiting);
        }
        let from = self.opened.len();
        for &index in running {
            by_choice[index].sort_by_key(|waiting| Reverse(waiting.score));
            let own = self.opened.len();
            for &waiting in &by_choice[index] {
                let Some(node) = self.node(depth - 1, waiting) else { continue };
                if self.opened[own..].iter().all(|other| other.position != node.position) {
                    self.opened.push(node);
                }
                if self.opened.len() - own == positions {
                    break;
                }
            }
        }
        self.expand(depth, from);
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
