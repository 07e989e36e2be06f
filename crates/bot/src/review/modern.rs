//! The evaluator for the continuous rulesets: the bot's search, with a player's fear of holes.

use linefall_engine::replay::Timeline;
use linefall_engine::{Game, Goal, Time};

use super::evaluator::{Basis, Candidate, Evaluator};
use super::stack::Stack;
use super::{Grade, turn};
use crate::moves::Reach;
use crate::search::{Compared, Entrant, LOST, Round, WON};
use crate::{Aim, Bot, Budget, Choice, Sight};

/// The time that a quick player takes for a key, or for a column of a slide.
const STEP: Time = Time::from_millis(60);
/// The rounds in which the choices are compared.
const ROUNDS: [Round; 5] = [
    Round { choices: 36, positions: 1 },
    Round { choices: 14, positions: 4 },
    Round { choices: 9, positions: 6 },
    Round { choices: 6, positions: 8 },
    Round { choices: 4, positions: 8 },
];
/// The rounds that find the way on from a choice that dropped out.
const ALONE: [Round; 5] = [Round { choices: 1, positions: 8 }; 5];
/// What each newly covered cell costs any move, so that a clean one wins a close contest.
const COVERED_CELL: f32 = 0.2;
/// What covering one, two and three or more cells costs on top of that, in a move that is worse
/// anyway. The search mends a hole far more surely than a player does.
const NEEDLESS_COVER: [Charge; 3] = [
    Charge { cost: 4.0, from: 0.2 },
    Charge { cost: 5.5, from: 0.35 },
    Charge { cost: 7.0, from: 0.5 },
];
/// How much further behind a move must be to pay the whole of a charge.
const RAMP: f32 = 0.1;

struct Charge {
    cost: f32,
    /// How far behind the best a move may be, and pay nothing.
    from: f32,
}

#[derive(Debug)]
pub(super) struct Modern {
    timeline: Timeline,
    bot: Bot,
    aim: Aim,
    /// The value of a clean start.
    par: f32,
}

impl Modern {
    pub fn new(timeline: &Timeline, aim: Aim) -> Self {
        let game = turn::position(timeline, 0);
        let bot = Bot::new(game.rules());
        // A dig starts as it must, but any other start may already be a poor one.
        let clean = |sight: Sight| match aim {
            Aim::Dig => sight,
            _ => Sight { rows: Vec::new(), lines_left: None, ..sight },
        };
        let think = |sight: Sight| bot.think(&sight, aim.steady(), Budget::Nodes(500));
        let start = Sight::of(&game).map(clean).map(think);
        let par = start.and_then(|start| Some(start.ranked.first()?.value)).unwrap_or_default();
        Self { timeline: timeline.clone(), bot, aim, par }
    }

    /// How many more cells each of `choices` covers than the cleanest does. The roof of a new slot
    /// does not count, if the aim has a use for one.
    fn covered_cells(&self, game: &Game, choices: &[Choice]) -> Vec<usize> {
        let rules = game.rules();
        let slot = |stack: &Stack| stack.slot(rules, &self.bot.generator);
        let before = Stack::new(*game.board());
        let covered_before = before.covered().count();
        let slot_before = slot(&before);
        let mut counts = Vec::new();
        for choice in choices {
            let after = before.after(choice.placement(rules));
            let cells = after.covered().count().saturating_sub(covered_before);
            let is_roof = cells > 0 && self.aim.rewards_spins() && slot(&after) > slot_before;
            counts.push(cells.saturating_sub(if is_roof { 2 } else { 0 }));
        }
        let least = counts.iter().copied().min().unwrap_or(0);
        counts.iter().map(|cells| (cells - least).min(NEEDLESS_COVER.len())).collect()
    }
}

impl Evaluator for Modern {
    fn basis(&self) -> Basis {
        Basis::Search(self.aim)
    }

    fn choices(&self, game: &Game) -> Vec<Choice> {
        let has_gravity = game.goal() != Goal::Zen && !self.timeline.recording().setup.in_turns;
        let reach = match game.rules().continuous() {
            Some(family) if has_gravity => Reach::timed(family.gravity(game.level()), STEP),
            _ => Reach::FREE,
        };
        Sight::of(game).map_or(Vec::new(), |sight| sight.choices(game.rules(), reach))
    }

    fn weigh(&self, game: &Game, choices: &[Choice]) -> Vec<Candidate> {
        let Some(sight) = Sight::of(game) else { return Vec::new() };
        let covered = self.covered_cells(game, choices);
        let mut entrants = Vec::new();
        for (&choice, &cells) in choices.iter().zip(&covered) {
            entrants.push(Entrant { choice, handicap: COVERED_CELL * cells as f32 });
        }
        // The player may have had a plan that so short a search would miss.
        let plan = turn::moves_from(&self.timeline, game, ROUNDS.len());
        let compared = self.bot.compare(&sight, &entrants, &plan, self.aim, &ROUNDS);
        let best = compared.iter().map(|it| it.value).fold(LOST, f32::max);
        // Once a sprint's end is in sight, holes cost nothing, and a delay only a few pieces.
        let can_finish = self.aim == Aim::Lines && best > WON / 2.0;
        let mut candidates = Vec::new();
        for (Compared { moves, value }, cells) in compared.into_iter().zip(covered) {
            let behind = best - value;
            let loss = if can_finish && value > LOST / 2.0 {
                behind.min(Grade::Mistake.least_loss())
            } else {
                behind + needless_cover(cells, behind)
            };
            candidates.push(Candidate { moves, value: -loss, standing: best - loss - self.par });
        }
        candidates
    }

    fn line(&self, game: &Game, candidate: &Candidate) -> Vec<Choice> {
        let entrant = Entrant { choice: candidate.moves[0], handicap: 0.0 };
        if candidate.moves.len() < game.previews().len()
            && let Some(sight) = Sight::of(game)
            && let Some(alone) = self.bot.compare(&sight, &[entrant], &[], self.aim, &ALONE).pop()
        {
            return alone.moves;
        }
        candidate.moves.clone()
    }
}

/// What it costs to cover so many `cells` with a move that is this far `behind` the best.
fn needless_cover(cells: usize, behind: f32) -> f32 {
    if cells == 0 {
        return 0.0;
    }
    let Charge { cost, from } = NEEDLESS_COVER[cells - 1];
    cost * ((behind - from) / RAMP).clamp(0.0, 1.0)
}
