//! Choosing a placement under the continuous rulesets.

mod aim;
mod beam;
pub(crate) mod features;
mod futures;
pub(crate) mod position;
pub(crate) mod survey;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

use std::sync::Arc;

pub use aim::Aim;
use beam::Beam;
pub(crate) use beam::compare::{Compared, Entrant, Round};
use fearless_simd::Level;
use linefall_engine::Rules;
use position::Scene;
use serde::{Deserialize, Serialize};
pub use weights::{Weights, WeightsError};

use crate::moves::Generator;
use crate::{Choice, Sight};

/// The value of a choice that is sure to lose the game.
pub(crate) const LOST: f32 = -100.0;
/// The value of meeting the goal.
pub(crate) const WON: f32 = 40.0;
/// About how many placements follow one position, with and without hold.
const BRANCHES: u64 = 44;
/// The most positions that are judged with only the pieces in sight. A wider search than this
/// plays no better, as it finds more of the lines that the weights overrate.
const IN_SIGHT: u64 = 8000;

/// How long to think. A search ends sooner if one choice is plainly the best.
///
/// ```
/// # use linefall_bot::{Aim, Bot, Budget, Sight};
/// # use linefall_engine::{Game, Rules, Setup};
/// let rules = Rules::builtin("modern")?;
/// let game = Game::new(&rules, &Setup::default())?;
/// let sight = Sight::of(&game).ok_or("no piece")?;
/// let start = std::time::Instant::now();
/// let mut is_time_up = || start.elapsed().as_millis() >= 5;
/// let thought = Bot::new(&rules).think(&sight, Aim::Attack, Budget::Until(&mut is_time_up));
/// assert!(thought.best().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub enum Budget<'a> {
    /// About this many positions are judged, and the same sight gives the same answer.
    Nodes(u64),
    /// Until this returns `true`. It is asked many times a millisecond.
    Until(&'a mut dyn FnMut() -> bool),
}

/// A choice, and what the search made of it.
///
/// ```
/// # use linefall_bot::{Aim, Bot, Budget, Sight};
/// # use linefall_engine::{Game, Rules, Setup};
/// let rules = Rules::builtin("modern")?;
/// let game = Game::new(&rules, &Setup::default())?;
/// let sight = Sight::of(&game).ok_or("no piece")?;
/// let ranked = Bot::new(&rules).think(&sight, Aim::Score, Budget::Nodes(500)).ranked;
/// assert!(ranked.is_sorted_by(|a, b| a.value >= b.value));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranked {
    /// The choice.
    pub choice: Choice,
    /// What can be expected to follow. Only differences matter: 1 is about a row of attack, 300
    /// points at level 1, or one wasted piece. About 3 below the best is a plain mistake.
    pub value: f32,
}

/// The result of a search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    /// The choices, best first. It is empty if the rules are not continuous.
    pub ranked: Vec<Ranked>,
    /// How many positions were judged.
    pub nodes: u64,
}

impl Thought {
    /// The best choice, if there is any.
    ///
    /// ```
    /// # use linefall_bot::Thought;
    /// assert_eq!(Thought::default().best(), None);
    /// ```
    pub fn best(&self) -> Option<Choice> {
        self.ranked.first().map(|ranked| ranked.choice)
    }
}

/// The bot for continuous rulesets. It remembers nothing between pieces.
///
/// ```
/// use linefall_bot::{Aim, Bot, Budget, Sight};
/// use linefall_engine::{Game, Rules, Setup};
///
/// let rules = Rules::builtin("modern")?;
/// let setup = Setup::position(&["#########."; 4], "I");
/// let sight = Sight::of(&Game::new(&rules, &setup)?).expect("a piece is falling");
///
/// let thought = Bot::new(&rules).think(&sight, Aim::Score, Budget::Nodes(5000));
/// let piece = thought.best().expect("there is room").placement(&rules).piece;
/// assert!(piece.cells().all(|cell| cell.x == 9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    rules: Rules,
    pub(crate) generator: Generator,
    pub(crate) weights: Arc<Weights>,
    level: Level,
}

impl Bot {
    /// A bot for `rules`. Build one and keep it.
    pub fn new(rules: &Rules) -> Self {
        Self::with_weights(rules, Weights::builtin())
    }

    /// A bot that judges by other weights than the built-in ones.
    ///
    /// ```
    /// # use linefall_bot::Bot;
    /// # use linefall_bot::tune::Learner;
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let bot = Bot::with_weights(&rules, Learner::blank().weights().into());
    /// assert_eq!(bot.rules(), &rules);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_weights(rules: &Rules, weights: Arc<Weights>) -> Self {
        Self {
            rules: rules.clone(),
            generator: Generator::new(rules),
            weights,
            level: Level::new(),
        }
    }

    /// The rules that it plays.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Ranks the choices that the pieces can reach from where they are, without gravity.
    ///
    /// ```
    /// # use linefall_bot::{Aim, Bot, Budget, Sight};
    /// # use linefall_engine::{Game, Goal, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let setup = Setup { goal: Goal::Sprint(1), ..Setup::position(&["###....###"], "OI") };
    /// let game = Game::new(&rules, &setup)?;
    /// let sight = Sight::of(&game).ok_or("no piece")?;
    /// let thought = Bot::new(&rules).think(&sight, Aim::Lines, Budget::Nodes(500));
    /// assert!(thought.best().is_some_and(|choice| choice.hold));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn think(&self, sight: &Sight, aim: Aim, budget: Budget) -> Thought {
        self.think_among(sight, &self.generator.choices(sight), aim, budget)
    }

    /// Ranks `choices`, such as those that [`Sight::choices`] finds under gravity.
    ///
    /// ```
    /// # use linefall_bot::{Aim, Bot, Budget, Sight};
    /// # use linefall_bot::moves::Reach;
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::default())?;
    /// let sight = Sight::of(&game).ok_or("no piece")?;
    /// let choices = sight.choices(&rules, Reach::INSTANT);
    /// let thought = Bot::new(&rules).think_among(&sight, &choices, Aim::Score, Budget::Nodes(500));
    /// assert_eq!(thought.ranked.len(), choices.len());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn think_among(
        &self,
        sight: &Sight,
        choices: &[Choice],
        aim: Aim,
        budget: Budget,
    ) -> Thought {
        let mut never = || false;
        let (nodes, is_time_up): (u64, &mut dyn FnMut() -> bool) = match budget {
            Budget::Nodes(nodes) => (nodes, &mut never),
            Budget::Until(is_time_up) => (u64::MAX, is_time_up),
        };
        let mut thought = self.search_in_sight(sight, choices, aim, nodes, is_time_up);
        if nodes > IN_SIGHT {
            self.try_futures(sight, &mut thought, aim, nodes, is_time_up);
        }
        thought
    }

    /// Ranks `choices` by the best line that each begins, with the pieces that can be seen.
    fn search_in_sight(
        &self,
        sight: &Sight,
        choices: &[Choice],
        aim: Aim,
        nodes: u64,
        is_time_up: &mut dyn FnMut() -> bool,
    ) -> Thought {
        let Some(scene) = Scene::new(&self.rules, sight, aim) else { return Thought::default() };
        let nodes = nodes.min(IN_SIGHT);
        // A beam narrower than four sees no more than a shallower one would.
        let depth = scene.depth().min(1 + (nodes / (4 * BRANCHES)) as usize);
        let mut beam = Beam::new(&scene, self, choices, depth);
        let nodes_a_width = BRANCHES * (depth as u64 - 1).max(1);
        // One pass spends most of the budget. Another follows only if much is left.
        while beam.nodes < nodes - nodes / 4 {
            let width = ((nodes - beam.nodes) / nodes_a_width).max(1);
            if !beam.pass(width as usize, is_time_up) {
                break;
            }
        }
        Thought { ranked: beam.ranking(), nodes: beam.nodes }
    }
}
