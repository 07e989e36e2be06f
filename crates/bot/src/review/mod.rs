//! Finding the costliest placements of a game, and saying why.
//!
//! Each piece is judged on what its player could see then, against the choices that could be
//! reached under that moment's gravity.
//!
//! ```
//! use linefall_bot::Aim;
//! use linefall_bot::review::Reviewer;
//! use linefall_engine::replay::Timeline;
//! use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
//!
//! // The O is dropped where it starts, right over the well.
//! let board = vec!["####.#####".into(); 4];
//! let setup = Setup { board, queue: "OI".into(), ..Setup::default() };
//! let mut timeline = Timeline::new(&Rules::builtin("modern")?, &setup)?;
//! timeline.apply(Time::from_millis(500), Input::Press(Button::HardDrop), &mut Log::new());
//!
//! let mut reviewer = Reviewer::new(&timeline, Aim::Score)?;
//! while reviewer.step() {}
//! let review = reviewer.review();
//! assert_eq!(review.mistakes[0].reasons[0].to_string(), "blocks your well");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod reason;
mod stack;

use linefall_engine::replay::Timeline;
use linefall_engine::{Event, Game, Goal, Log, Time};
pub use reason::Reason;
use serde::{Deserialize, Serialize};
use stack::Stack;

use crate::moves::{Placement, Reach};
use crate::search::{LOST, WON};
use crate::{Aim, Bot, Budget, Choice, Ranked, Sight};

/// The positions judged to find the best choice.
const BEST_NODES: u64 = 16_000;
/// The positions judged to find what comes of the choice that was played.
const PLAYED_NODES: u64 = 8_000;
/// The least loss of value that is a mistake.
const MISTAKE: f32 = 3.0;
/// The most that one placement can cost, so that a fatal one does not dwarf those that led to it.
const WORST: f32 = 20.0;
/// What each of the first three newly covered cells adds to the loss.
const COVERED_CELL: f32 = 3.3;
/// Values nearer than this may differ only by the search's own noise.
const DOUBT: f32 = 0.25;
/// The time that a quick player takes for a key, or for a column of a slide.
const STEP: Time = Time::from_millis(60);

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
    /// again from, and both choices are for the board of that moment.
    pub index: usize,
    /// What was played.
    pub played: Choice,
    /// What would have been better.
    pub better: Choice,
    /// How much better, in the units of [`Ranked::value`]. It counts for less in a position that
    /// was already poor, since the mistakes that made it so have more to teach.
    pub cost: f32,
    /// Why, weightiest first: from one to three.
    pub reasons: Vec<Reason>,
}

/// Why a game cannot be reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum ReviewError {
    /// Its ruleset is not of the continuous family.
    #[error("only games under modern rules can be reviewed")]
    NotModern,
}

/// A review in progress. It takes a few milliseconds a piece; drop it to cancel.
#[derive(Clone, Debug)]
pub struct Reviewer {
    timeline: Timeline,
    /// The game just before the next piece to judge.
    game: Game,
    bot: Bot,
    /// The value of a clean start.
    par: f32,
    /// What is left of the extra cost of cells that were covered lately.
    scar: f32,
    review: Review,
}

impl Reviewer {
    /// Starts to review `timeline`, as played for `aim`. See [`Aim::of`].
    ///
    /// ```
    /// # use linefall_bot::Aim;
    /// # use linefall_bot::review::{ReviewError, Reviewer};
    /// # use linefall_engine::{Rules, Setup};
    /// # use linefall_engine::replay::Timeline;
    /// let rules = Rules::builtin("nes")?;
    /// let timeline = Timeline::new(&rules, &Setup::default())?;
    /// assert_eq!(Reviewer::new(&timeline, Aim::Score).err(), Some(ReviewError::NotModern));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(timeline: &Timeline, aim: Aim) -> Result<Self, ReviewError> {
        let game = timeline.seek(timeline.after_pieces(0));
        game.rules().continuous().ok_or(ReviewError::NotModern)?;
        let bot = Bot::new(game.rules());
        // A dig starts as it must, but any other start may already be a poor one.
        let clean = |sight: Sight| match aim {
            Aim::Dig => sight,
            _ => Sight { rows: Vec::new(), lines_left: None, ..sight },
        };
        let start =
            Sight::of(&game).map(clean).map(|sight| bot.think(&sight, aim, Budget::Nodes(500)));
        let par = start.and_then(|start| Some(start.ranked.first()?.value)).unwrap_or_default();
        let review = Review { aim, health: Vec::new(), mistakes: Vec::new() };
        Ok(Self { timeline: timeline.clone(), game, bot, par, scar: 0.0, review })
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
    /// assert_eq!(Reviewer::new(&timeline, Aim::Score)?.progress(), (0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn progress(&self) -> (usize, usize) {
        (self.review.health.len(), self.timeline.placed().len())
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
    /// let mut reviewer = Reviewer::new(&timeline, Aim::Score)?;
    /// assert!(reviewer.step());
    /// assert!(!reviewer.step());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(&mut self) -> bool {
        let index = self.review.health.len();
        if index == self.timeline.placed().len() {
            return false;
        }
        let reach = reach(&self.game);
        // Of pieces that lock within one millisecond, only the first has a moment of its own.
        let sight =
            if self.game.stats().pieces as usize == index { Sight::of(&self.game) } else { None };
        let from = self.timeline.after_pieces(index);
        let to = self.timeline.after_pieces(index + 1);
        let mut log = Log::new();
        self.timeline.play_between(&mut self.game, from, to, &mut log);
        let value = match (sight, played(&log)) {
            (Some(sight), Some(played)) => self.judge(&sight, reach, played),
            _ => None,
        };
        let covered = Stack::new(*self.game.board()).covered().count() as f32;
        self.scar = (0.9 * self.scar).min(COVERED_CELL * covered);
        let health = value.map(|value| self.health(value - self.scar));
        let last = self.review.health.last().copied().unwrap_or(50);
        self.review.health.push(health.map_or(last, |health| health.round() as u8));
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
    /// let mut reviewer = Reviewer::new(&timeline, Aim::Score)?;
    /// while reviewer.step() {}
    /// assert_eq!(reviewer.review().health.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self) -> Review {
        let mut review = self.review.clone();
        review.mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        review
    }

    /// A value on the graph's scale. The tail is long, so that poor positions still differ.
    fn health(&self, value: f32) -> f32 {
        let above_even = (value - self.par + 12.0) / 8.0;
        50.0 + 50.0 * above_even / (1.0 + above_even.abs())
    }

    /// Notes `played` if it was a mistake, and returns its value.
    fn judge(&mut self, sight: &Sight, reach: Reach, played: Choice) -> Option<f32> {
        let rules = self.bot.rules();
        let aim = self.review.aim;
        let placement = played.placement(rules);
        let board = sight.board(rules);
        if !board.fits(placement.piece) {
            return None;
        }
        let rank = |choices: &[Choice], nodes| {
            self.bot.think_among(sight, choices, aim, Budget::Nodes(nodes)).ranked
        };
        // The search mends a covered cell far more surely than a player does. So only the cleanest
        // choices are suggested, and covering cells costs extra unless the search finds it best.
        let stack = Stack::new(board);
        let damage = |choice: &Choice| stack.damage(&self.bot, aim, choice.placement(rules));
        let all = sight.choices(rules, reach);
        let damages: Vec<usize> = all.iter().map(damage).collect();
        let least = *damages.iter().min()?;
        let mut choices = Vec::new();
        for (choice, cells) in all.into_iter().zip(damages) {
            if cells == least {
                choices.push(choice);
            }
        }
        let ranked = rank(&choices, BEST_NODES);
        let best = ranked.first()?.value;
        let as_good = || ranked.iter().filter(|ranked| ranked.value > best - DOUBT);
        if as_good().any(|ranked| ranked.choice.placement(rules).matches(placement)) {
            return Some(best);
        }
        let value = rank(&[played], PLAYED_NODES).first()?.value;
        // Once a sprint's end is in sight, holes cost nothing, and a delay only a few pieces.
        let can_finish = aim == Aim::Lines && best > WON / 2.0;
        let cells = if can_finish { 0 } else { damage(&played).saturating_sub(least).min(3) };
        let extra = COVERED_CELL * cells as f32 * ((best - value) / DOUBT).clamp(0.0, 1.0);
        let most = if can_finish && value > LOST { MISTAKE } else { WORST };
        let loss = (best - value + extra).min(most);
        if loss >= MISTAKE {
            let effort = |Ranked { choice, .. }: &&Ranked| {
                (stack.needs_tuck(choice.placement(rules)), choice.hold)
            };
            let better = as_good().min_by_key(effort)?.choice;
            let reasons = reason::between(&self.bot, sight, aim, played, better, can_finish)?;
            let cost = loss * (0.3 + self.health(best) / 100.0).min(1.0);
            let index = self.review.health.len();
            self.review.mistakes.push(Mistake { index, played, better, cost, reasons });
        }
        self.scar += extra;
        Some(value)
    }
}

/// The first lock in `log`, as a choice on the board that the log began with.
fn played(log: &Log) -> Option<Choice> {
    let mut hold = false;
    let mut risen = 0;
    for event in &log.events {
        match *event {
            Event::Held => hold = true,
            Event::Rose(rows) => risen = i8::saturating_add_unsigned(risen, rows),
            Event::Locked(lock) => {
                let piece = lock.piece.moved((0, -risen));
                return Some(Choice::new(hold, Placement { piece, spin: lock.spin }));
            }
            _ => {}
        }
    }
    None
}

/// Where a quick player can take a piece in `game`.
fn reach(game: &Game) -> Reach {
    match game.rules().continuous() {
        Some(family) if game.goal() != Goal::Zen => {
            Reach::timed(family.gravity(game.level()), STEP)
        }
        _ => Reach::FREE,
    }
}
