//! Grading every placement of a game, and saying why.
//!
//! Each piece is judged on what its player could see then, against the choices that could be
//! reached under that moment's gravity. An evaluator for the ruleset ranks those choices. Grades,
//! accuracy, reasons and habits follow from its ranking in the same way under all rules.
//!
//! ```
//! use linefall_bot::Aim;
//! use linefall_bot::review::{Grade, Habit, Reviewer};
//! use linefall_engine::replay::Timeline;
//! use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
//!
//! // The O is dropped where it starts, right over the well.
//! let board = vec!["####.#####".into(); 4];
//! let setup = Setup { board, queue: "OI".into(), ..Setup::default() };
//! let mut timeline = Timeline::new(&Rules::builtin("modern")?, &setup)?;
//! timeline.apply(Time::from_millis(500), Input::Press(Button::HardDrop), &mut Log::new());
//!
//! let mut reviewer = Reviewer::new(&timeline, Aim::Score);
//! while reviewer.step() {}
//! let review = reviewer.review();
//! assert_eq!(review.mistakes[0].reasons[0].to_string(), "blocks your well");
//!
//! let judgement = &reviewer.judgements()[0];
//! assert!(judgement.played.grade >= Grade::Mistake);
//! assert_eq!(judgement.habit, Some(Habit::BlockedWell));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod evaluator;
mod explain;
mod json;
mod judgement;
mod modern;
mod nes;
mod playout;
mod reason;
mod stack;
mod survival;
mod turn;
mod weigh;

use std::sync::Arc;

pub use evaluator::Basis;
use evaluator::Evaluator;
pub use json::to_json;
pub use judgement::{Grade, Habit, Judgement, Line, accuracy};
use linefall_engine::family::Family;
use linefall_engine::replay::Timeline;
use modern::Modern;
use nes::Nes;
pub use reason::{Gap, Reason};
use serde::{Deserialize, Serialize};
use survival::Survival;
use turn::Turn;
pub use turn::position;

pub use crate::finesse::FinesseFault;
use crate::moves::Generator;
use crate::{Aim, Choice};

/// What a review found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// What the game was judged by.
    pub aim: Aim,
    /// How good the position was after each piece: 0 is lost, about 80 a clean start, 100 the best.
    pub health: Vec<u8>,
    /// The mistakes, costliest first.
    pub mistakes: Vec<Mistake>,
}

/// A placement that was clearly worse than another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// How many pieces came before it. [`Timeline::after_pieces`] of this is the moment to try
    /// again from, and both choices are for the board of its [`position`].
    pub index: usize,
    /// What was played.
    pub played: Choice,
    /// What would have been better.
    pub better: Choice,
    /// How much better, in the units of [`Line::loss`]. It counts for less in a position that
    /// was already poor, since the mistakes that made it so have more to teach.
    pub cost: f32,
    /// Why, weightiest first: from one to three.
    pub reasons: Vec<Reason>,
}

/// A review in progress. It takes a few milliseconds a piece; drop it to cancel.
#[derive(Clone, Debug)]
pub struct Reviewer {
    timeline: Timeline,
    evaluator: Arc<dyn Evaluator>,
    generator: Generator,
    judgements: Vec<Judgement>,
    /// One for each piece stepped over, whether or not it could be judged.
    health: Vec<u8>,
}

impl Reviewer {
    /// Starts to review `timeline`, as played for `aim`. See [`Aim::of`]. Only the modern rulesets
    /// have a choice of aims: [`Reviewer::basis`] says what the game is judged by.
    ///
    /// ```
    /// # use linefall_bot::Aim;
    /// # use linefall_bot::review::{Basis, Reviewer};
    /// # use linefall_engine::{Rules, Setup};
    /// # use linefall_engine::replay::Timeline;
    /// let timeline = Timeline::new(&Rules::builtin("master")?, &Setup::default())?;
    /// assert_eq!(Reviewer::new(&timeline, Aim::Score).basis(), Basis::Survival);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(timeline: &Timeline, aim: Aim) -> Self {
        let rules = timeline.game().rules();
        let evaluator: Arc<dyn Evaluator> = match rules.family() {
            Family::Continuous(_) => Arc::new(Modern::new(timeline, aim)),
            Family::Console(_) => Arc::new(Nes::new(timeline)),
            Family::Stepped(_) | Family::Gliding(_) | Family::Arcade(_) => {
                Arc::new(Survival::new(timeline))
            }
        };
        Self {
            timeline: timeline.clone(),
            evaluator,
            generator: Generator::new(rules),
            judgements: Vec::new(),
            health: Vec::new(),
        }
    }

    /// What it judges by.
    pub fn basis(&self) -> Basis {
        self.evaluator.basis()
    }

    /// Judges the piece that `index` pieces came before, whatever has been judged so far.
    ///
    /// `None` past the last piece, and for one that never came into play on a board of its own:
    /// it locked in the same millisecond as the piece before, or over other blocks.
    pub fn judge(&self, index: usize) -> Option<Judgement> {
        let turn = Turn::of(&self.timeline, index)?;
        let judgement = self.weigh(&turn, turn.played)?;
        Some(Judgement { finesse: FinesseFault::of(&self.timeline, index), ..judgement })
    }

    /// As [`Reviewer::judge`], as if `idea` had been played. `None` if it was out of reach.
    ///
    /// ```
    /// # use linefall_bot::Aim;
    /// # use linefall_bot::review::{Grade, Reviewer};
    /// # use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
    /// # use linefall_engine::replay::Timeline;
    /// let rules = Rules::builtin("modern")?;
    /// let mut timeline = Timeline::new(&rules, &Setup::position(&["####.#####"; 4], "OI"))?;
    /// timeline.apply(Time::from_millis(1), Input::Press(Button::HardDrop), &mut Log::new());
    /// let reviewer = Reviewer::new(&timeline, Aim::Score);
    /// let best = reviewer.judge(0).ok_or("not judged")?.best[0].moves[0];
    /// assert_eq!(reviewer.judge_idea(0, best).ok_or("out of reach")?.played.grade, Grade::Best);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn judge_idea(&self, index: usize, idea: Choice) -> Option<Judgement> {
        self.weigh(&Turn::of(&self.timeline, index)?, idea)
    }

    /// The judgements that [`Reviewer::step`] has made, in order. A piece that cannot be judged
    /// has none, so go by [`Judgement::index`].
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    /// How many pieces have been judged, and how many there are.
    ///
    /// ```
    /// # use linefall_bot::Aim;
    /// # use linefall_bot::review::Reviewer;
    /// # use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
    /// # use linefall_engine::replay::Timeline;
    /// let rules = Rules::builtin("modern")?;
    /// let mut timeline = Timeline::new(&rules, &Setup::position(&[], "I"))?;
    /// timeline.apply(Time::from_millis(1), Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(Reviewer::new(&timeline, Aim::Score).progress(), (0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn progress(&self) -> (usize, usize) {
        (self.health.len(), self.timeline.placed().len())
    }

    /// Judges the next piece. Returns `false`, having done nothing, once there is none.
    ///
    /// ```
    /// # use linefall_bot::Aim;
    /// # use linefall_bot::review::Reviewer;
    /// # use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
    /// # use linefall_engine::replay::Timeline;
    /// let rules = Rules::builtin("modern")?;
    /// let mut timeline = Timeline::new(&rules, &Setup::position(&[], "I"))?;
    /// timeline.apply(Time::from_millis(1), Input::Press(Button::HardDrop), &mut Log::new());
    /// let mut reviewer = Reviewer::new(&timeline, Aim::Score);
    /// assert!(reviewer.step());
    /// assert!(!reviewer.step());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(&mut self) -> bool {
        let index = self.health.len();
        if index == self.timeline.placed().len() {
            return false;
        }
        self.judgements.extend(self.judge(index));
        self.health.push(self.judgements.last().map_or(50, |last| last.health));
        true
    }

    /// What has been found in the pieces judged so far.
    ///
    /// ```
    /// # use linefall_bot::Aim;
    /// # use linefall_bot::review::Reviewer;
    /// # use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
    /// # use linefall_engine::replay::Timeline;
    /// let rules = Rules::builtin("modern")?;
    /// let mut timeline = Timeline::new(&rules, &Setup::position(&[], "S"))?;
    /// timeline.apply(Time::from_millis(1), Input::Press(Button::HardDrop), &mut Log::new());
    /// let mut reviewer = Reviewer::new(&timeline, Aim::Score);
    /// while reviewer.step() {}
    /// assert_eq!(reviewer.review().health.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self) -> Review {
        let mut mistakes = Vec::new();
        for judgement in &self.judgements {
            if judgement.played.grade < Grade::Mistake {
                continue;
            }
            let mut reasons = judgement.reasons.clone();
            if reasons.is_empty() {
                reasons.push(Reason::WorseFit);
            }
            mistakes.push(Mistake {
                index: judgement.index,
                played: judgement.played.moves[0],
                better: judgement.best[0].moves[0],
                cost: judgement.cost,
                reasons,
            });
        }
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Review { aim: self.basis().aim(), health: self.health.clone(), mistakes }
    }
}
