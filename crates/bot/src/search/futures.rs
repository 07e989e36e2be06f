//! Searching on into the bag.
//!
//! The best line with the pieces in sight is often a narrow path, which the next piece spoils. So
//! the leading choices are tried again in many futures, each with a few more pieces dealt at
//! random. The choice that does best on average is the one that keeps good lines open.

use linefall_engine::{Rng, Rules};

use super::beam::Beam;
use super::position::Scene;
use super::{Aim, Bot, Thought};
use crate::{Choice, Sight};

/// How many unseen pieces a future has.
const PIECES: usize = 2;
/// The most choices that are tried.
const CHOICES: usize = 6;
/// A choice that is this far behind the leader is not tried at all.
const MARGIN: f32 = 2.5;
/// How many futures the search with the pieces in sight counts for.
const PRIOR: f32 = 1.5;
/// The most that one future can count against a choice.
const WORST: f32 = 3.0;
/// The width of a future's beam. A few wide ones play better than many narrow ones.
const WIDTH: usize = 40;
/// The gap between two choices that luck can explain, after one future.
const LUCK: f32 = 3.0;
/// More futures than this change nothing.
const MOST_FUTURES: usize = 4096;

/// A choice that is being tried.
struct Contender {
    choice: Choice,
    /// How far it has been behind the best of each search, in all.
    shortfall: f32,
    /// How many searches that is.
    searches: f32,
}

impl Contender {
    fn behind(&self) -> f32 {
        self.shortfall / self.searches
    }
}

impl Bot {
    /// Ranks the leading choices of `thought` again, until it has taken `nodes` or time is up.
    pub(super) fn try_futures(
        &self,
        sight: &Sight,
        thought: &mut Thought,
        aim: Aim,
        nodes: u64,
        is_time_up: &mut dyn FnMut() -> bool,
    ) {
        let Some(top) = thought.ranked.first().map(|best| best.value) else { return };
        let mut contenders = Vec::new();
        for ranked in thought.ranked.iter().take(CHOICES) {
            if top - ranked.value < MARGIN {
                let shortfall = PRIOR * (top - ranked.value);
                contenders.push(Contender { choice: ranked.choice, shortfall, searches: PRIOR });
            }
        }
        let mut rng = Rng::new(sight.board_seed(), 9);
        let mut running = contenders.len();
        for _ in 0..MOST_FUTURES {
            if running < 2 || thought.nodes >= nodes || is_time_up() {
                break;
            }
            let sight = with_more_pieces(sight, &self.rules, &mut rng);
            let Some(scene) = Scene::new(&self.rules, &sight, aim) else { return };
            let choices: Vec<Choice> = contenders[..running].iter().map(|it| it.choice).collect();
            let mut beam = Beam::new(&scene, self, &choices, scene.depth());
            beam.pass(WIDTH, is_time_up);
            thought.nodes += beam.nodes;
            if beam.was_stopped {
                break;
            }
            let ranking = beam.ranking();
            for contender in &mut contenders[..running] {
                let own = ranking.iter().find(|ranked| ranked.choice == contender.choice);
                let shortfall = own.map_or(WORST, |own| ranking[0].value - own.value);
                contender.shortfall += shortfall.min(WORST);
                contender.searches += 1.0;
            }
            contenders[..running].sort_by(|a, b| a.behind().total_cmp(&b.behind()));
            // The more futures there have been, the smaller the gap that luck can explain.
            let last = &contenders[running - 1];
            if last.behind() - contenders[0].behind() > LUCK / last.searches.sqrt() {
                running -= 1;
            }
        }
        // No choice is valued above one that is ranked before it.
        let leader = contenders.first().map_or(0.0, Contender::behind);
        let mut ceiling = top;
        for (place, ranked) in thought.ranked.iter_mut().enumerate() {
            if let Some(contender) = contenders.get(place) {
                ranked.choice = contender.choice;
                ranked.value = top + leader - contender.behind();
            }
            ceiling = ceiling.min(ranked.value);
            ranked.value = ceiling;
        }
    }
}

/// `sight`, with some of the pieces that may come after it.
fn with_more_pieces(sight: &Sight, rules: &Rules, rng: &mut Rng) -> Sight {
    let mut sight = sight.clone();
    for _ in 0..PIECES {
        if sight.bag.is_empty() {
            sight.bag.extend(rules.kinds());
        }
        sight.previews.push(sight.bag.swap_remove(rng.below(sight.bag.len())));
        if !rules.deals_bags() {
            sight.bag.clear();
        }
    }
    sight
}
