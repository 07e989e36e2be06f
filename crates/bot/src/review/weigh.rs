//! From an evaluator's values to a judgement.

use linefall_engine::Game;

use super::evaluator::Candidate;
use super::explain::Comparison;
use super::turn::Turn;
use super::{Grade, Judgement, Line, Reason, Reviewer};
use crate::{Choice, moves};

/// How many of the best moves are shown.
const SHOWN: usize = 3;
/// The most that one placement can lose, so that a fatal one does not dwarf those that led to it.
const WORST: f32 = 20.0;
/// The loss at which a placement's accuracy is 50.
const HALF_ACCURATE: f32 = 2.0;
/// From this health up, a loss counts in full.
const SOUND: f32 = 70.0;

/// A candidate, and how far it falls short of the best.
struct Placing {
    candidate: Candidate,
    loss: f32,
}

impl Placing {
    fn new(behind: f32, candidate: Candidate) -> Self {
        // A smaller loss may be no more than the evaluator's own noise.
        let loss = if Grade::of(behind) == Grade::Best { 0.0 } else { behind.min(WORST) };
        Self { candidate, loss }
    }

    fn choice(&self) -> Choice {
        self.candidate.moves[0]
    }

    fn grade(&self) -> Grade {
        Grade::of(self.loss)
    }
}

impl Reviewer {
    /// Judges `choice` as the move of `turn`, unless it was out of reach.
    ///
    /// The ranking does not depend on `choice`, so all judgements of one turn agree.
    pub(super) fn weigh(&self, turn: &Turn, choice: Choice) -> Option<Judgement> {
        let game = &turn.game;
        let ranking = self.ranking(turn);
        let own = ranking.iter().find(|it| is_same(game, it.choice(), choice))?;
        if !self.can_play(turn, own.choice()) {
            return None;
        }
        let line = |placing: &Placing| Line {
            moves: self.evaluator.line(game, &placing.candidate),
            grade: placing.grade(),
            loss: placing.loss,
        };
        let best: Vec<Line> = distinct(game, &ranking).into_iter().map(line).collect();
        let shown = best.iter().find(|line| line.moves[0] == own.choice());
        let mut played = shown.cloned().unwrap_or_else(|| line(own));
        played.moves[0] = choice;

        let good = ranking.iter().filter(|it| it.grade() <= Grade::Good);
        let good: Vec<Choice> = good.map(Placing::choice).collect();
        let mut reasons = Vec::new();
        let mut cost = 0.0;
        if played.grade >= Grade::Inaccuracy {
            let aim = self.basis().aim();
            reasons = Comparison::new(game, &self.generator, aim, &played.moves, &best[0].moves)
                .reasons(&good);
            // A player knows which piece ended the game, and learns more from those before it.
            let most = if reasons == [Reason::Loses] { Grade::Blunder.least_loss() } else { WORST };
            cost = played.loss.min(most) * stakes(&ranking[0].candidate);
        }
        Some(Judgement {
            index: turn.index,
            good: if played.grade >= Grade::Mistake { good } else { Vec::new() },
            habit: reasons.iter().find_map(|reason| reason.habit()),
            reasons,
            cost,
            accuracy: accuracy(played.loss),
            health: health(&own.candidate).round() as u8,
            finesse: None,
            played,
            best,
        })
    }

    fn can_play(&self, turn: &Turn, choice: Choice) -> bool {
        is_same(&turn.game, choice, turn.played) || self.evaluator.can_play(&turn.game, choice)
    }

    /// Every move of `turn`, best first.
    fn ranking(&self, turn: &Turn) -> Vec<Placing> {
        let game = &turn.game;
        let mut choices = self.evaluator.choices(game);
        // The player may have been quicker than the evaluator allows for.
        if !choices.iter().any(|&choice| is_same(game, choice, turn.played)) {
            choices.push(turn.played);
        }
        let mut candidates = self.evaluator.weigh(game, &choices);
        candidates.sort_by(|a, b| b.value.total_cmp(&a.value));
        let mut ranking: Vec<Placing> = Vec::new();
        for candidate in candidates {
            let best = ranking.first().map_or(&candidate, |best| &best.candidate);
            let placing = Placing::new(best.value - candidate.value, candidate);
            let is_offered =
                placing.grade() <= Grade::Good || distinct(game, &ranking).len() < SHOWN;
            if !is_offered || self.can_play(turn, placing.choice()) {
                ranking.push(placing);
            }
        }
        // Of the moves that cannot be told apart, the easiest comes first.
        let equals = ranking.partition_point(|it| it.grade() == Grade::Best);
        ranking[..equals].sort_by_key(|it| {
            let piece = it.choice().pose.piece(game.rules());
            (moves::is_under_cover(game.board(), piece), it.choice().hold)
        });
        ranking
    }
}

fn is_same(game: &Game, a: Choice, b: Choice) -> bool {
    a.hold == b.hold && a.placement(game.rules()).matches(b.placement(game.rules()))
}

/// The first few of `ranking` that differ in their cells.
fn distinct<'a>(game: &Game, ranking: &'a [Placing]) -> Vec<&'a Placing> {
    let piece = |placing: &Placing| placing.choice().pose.piece(game.rules());
    let mut found: Vec<&Placing> = Vec::new();
    for placing in ranking {
        if found.iter().all(|known| piece(known).cells().ne(piece(placing).cells())) {
            found.push(placing);
        }
        if found.len() == SHOWN {
            break;
        }
    }
    found
}

/// A placement's accuracy. It falls slowly at first, as small losses are partly a matter of style.
fn accuracy(loss: f32) -> f32 {
    let relative = loss / HALF_ACCURATE;
    100.0 / (1.0 + relative * relative)
}

/// How much of a loss counts, where `best` was the best move: little, if even that leaves a wreck.
fn stakes(best: &Candidate) -> f32 {
    (health(best) / SOUND).powi(2).clamp(0.1, 1.0)
}

/// A candidate's standing on the graph's scale. The tail is long, so poor positions still differ.
fn health(candidate: &Candidate) -> f32 {
    let above_even = (candidate.standing + 12.0) / 8.0;
    50.0 + 50.0 * above_even / (1.0 + above_even.abs())
}
