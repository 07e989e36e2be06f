//! Finesse: whether a piece was placed with the fewest keys, in the continuous rulesets.
//!
//! A tap, a hold to the wall and a quarter rotation each count 1, and a half rotation 2.
//! Drops and hold are free. The minimum is searched for on the real board, under the game's
//! own rules.
//!
//! ```
//! use linefall_bot::finesse;
//! use linefall_engine::replay::Timeline;
//! use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
//!
//! let setup = Setup { queue: "T".into(), ..Setup::default() };
//! let mut timeline = Timeline::new(&Rules::builtin("modern")?, &setup)?;
//! for button in [Button::Left, Button::Left, Button::Left, Button::HardDrop] {
//!     timeline.apply(Time::ZERO, Input::Press(button), &mut Log::new());
//!     timeline.apply(Time::ZERO, Input::Release(button), &mut Log::new());
//! }
//! let verdict = finesse::judge(&timeline, 0).expect("a plain drop gets there");
//! assert!(verdict.is_fault());
//! assert_eq!((verdict.keys, verdict.advice().as_str()), (3, "hold left, then drop"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fault;

pub use fault::FinesseFault;
use linefall_engine::family::continuous::Spin;
use linefall_engine::replay::{Moment, Timeline};
use linefall_engine::{Board, Button, Event, Game, Input, Log, Piece, Rules, Time, Turn};

use crate::moves::{self, Placement, Reach, Step};

/// The steps that count 1. Half rotations are left out, as two quarter rotations cost the same.
const STEPS: [Step; 6] = [
    Step::SlideLeft,
    Step::SlideRight,
    Step::Left,
    Step::Right,
    Step::Turn(Turn::Clockwise),
    Step::Turn(Turn::CounterClockwise),
];
/// The time that a person is allowed for a key, while the piece falls.
const KEY: Time = Time::from_millis(100);

/// How one piece was steered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The keys that the player used on it.
    pub keys: u32,
    /// The fewest steps to the same cells. Each counts 1.
    pub best: Vec<Step>,
}

impl Verdict {
    /// Whether it took more keys than it needed.
    ///
    /// ```
    /// # use linefall_bot::finesse::Verdict;
    /// # use linefall_bot::moves::Step;
    /// assert!(Verdict { keys: 3, best: vec![Step::SlideLeft] }.is_fault());
    /// ```
    pub fn is_fault(&self) -> bool {
        self.keys as usize > self.best.len()
    }

    /// The best steps in words, such as "hold left, rotate clockwise, then drop".
    ///
    /// ```
    /// # use linefall_bot::finesse::Verdict;
    /// # use linefall_bot::moves::Step;
    /// let verdict = Verdict { keys: 3, best: vec![Step::SlideLeft, Step::Right] };
    /// assert_eq!(verdict.advice(), "hold left, tap right, then drop");
    /// ```
    pub fn advice(&self) -> String {
        advice(&self.best)
    }
}

fn advice(steps: &[Step]) -> String {
    let steps: Vec<_> = steps.iter().map(|step| step.words()).collect();
    if steps.is_empty() { "just drop".into() } else { steps.join(", ") + ", then drop" }
}

/// The finesse of a whole game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The pieces that could be judged.
    pub judged: u32,
    /// Those of them that took more keys than they needed.
    pub faults: u32,
}

/// The fewest steps after which a hard drop puts a new piece on the cells of `piece`.
///
/// `None` if it takes a soft drop to get there, or if the rules are not continuous.
///
/// ```
/// # use linefall_bot::finesse;
/// # use linefall_bot::moves::Step;
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
/// // . O O . . . . . . .
/// let there = rules.board().dropped(o).moved((-3, 0));
/// let keys = finesse::minimum(&rules, &rules.board(), there);
/// assert_eq!(keys, Some(vec![Step::SlideLeft, Step::Right]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn minimum(rules: &Rules, board: &Board, piece: Piece) -> Option<Vec<Step>> {
    minimum_within(Reach::FREE, rules, board, piece)
}

fn minimum_within(reach: Reach, rules: &Rules, board: &Board, piece: Piece) -> Option<Vec<Step>> {
    rules.continuous()?;
    let from = moves::entry(rules, board, piece.kind())?;
    reach.keys_among(&STEPS, rules, board, from, Placement { piece, spin: Spin::None })
}

/// Judges piece number `index` of `timeline`, counting from 0. It replays at most a minute of play.
///
/// Tucks and spins get no verdict. Nor does a piece that fell too fast for any plain drop to put
/// it there, or that garbage rose under, or any piece where the rules are not continuous.
///
/// ```
/// # use linefall_bot::finesse;
/// # use linefall_bot::finesse::Verdict;
/// # use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
/// # use linefall_engine::replay::Timeline;
/// let rules = Rules::builtin("modern")?;
/// let mut timeline = Timeline::new(&rules, &Setup::position(&[], "O"))?;
/// timeline.apply(Time::from_millis(1), Input::Press(Button::Left), &mut Log::new());
/// timeline.apply(Time::from_millis(1), Input::Press(Button::Right), &mut Log::new());
/// timeline.apply(Time::from_millis(1), Input::Press(Button::HardDrop), &mut Log::new());
/// assert_eq!(finesse::judge(&timeline, 0), Some(Verdict { keys: 2, best: vec![] }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn judge(timeline: &Timeline, index: usize) -> Option<Verdict> {
    timeline.placed().get(index)?;
    verdict(timeline, &mut timeline.seek(timeline.after_pieces(index)), index)
}

/// Counts the faults of every piece in `timeline`, or `None` if its rules are not continuous.
///
/// ```
/// # use linefall_bot::finesse;
/// # use linefall_bot::finesse::Tally;
/// # use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
/// # use linefall_engine::replay::Timeline;
/// let rules = Rules::builtin("modern")?;
/// let mut timeline = Timeline::new(&rules, &Setup::position(&[], "O"))?;
/// timeline.apply(Time::from_millis(1), Input::Press(Button::Left), &mut Log::new());
/// timeline.apply(Time::from_millis(1), Input::Press(Button::Right), &mut Log::new());
/// timeline.apply(Time::from_millis(1), Input::Press(Button::HardDrop), &mut Log::new());
/// assert_eq!(finesse::tally(&timeline), Some(Tally { judged: 1, faults: 1 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn tally(timeline: &Timeline) -> Option<Tally> {
    timeline.game().rules().continuous()?;
    let mut game = timeline.seek(Moment::default());
    let mut tally = Tally::default();
    for index in 0..timeline.placed().len() {
        let Some(verdict) = verdict(timeline, &mut game, index) else { continue };
        tally.judged += 1;
        if verdict.is_fault() {
            tally.faults += 1;
        }
    }
    Some(tally)
}

/// Judges piece `index`, and moves `game` from just before that piece to just after it.
fn verdict(timeline: &Timeline, game: &mut Game, index: usize) -> Option<Verdict> {
    let board = *game.board();
    let level = game.level();
    let from = timeline.after_pieces(index);
    let placed = timeline.placed()[index];
    let mut keys = 0;
    let mut log = Log::new();
    for stamped in &timeline.recording().inputs[from.inputs..placed.after.inputs] {
        keys = match stamped.input {
            // The keys so far were spent on another piece.
            Input::Press(Button::Hold) if game.can_hold() => 0,
            input => keys + cost(input),
        };
        game.apply(stamped.at(), stamped.input, &mut log);
    }
    game.advance(placed.after.at, &mut log);
    let mut before_lock = log.events.iter().take_while(|event| !matches!(event, Event::Locked(_)));
    if placed.lock.spin != Spin::None || before_lock.any(|event| matches!(event, Event::Rose(_))) {
        return None;
    }
    let rules = game.rules();
    let piece = placed.lock.piece;
    let verdict = Verdict { keys, best: minimum(rules, &board, piece)? };
    if !verdict.is_fault() {
        return Some(verdict);
    }
    // It is a fault only if fewer keys would also have worked at the speed that it fell.
    let reach = Reach::timed(rules.continuous()?.gravity(level), KEY);
    Some(Verdict { keys, best: minimum_within(reach, rules, &board, piece)? })
}

fn cost(input: Input) -> u32 {
    match input {
        Input::Press(Button::Half) => 2,
        Input::Press(Button::LeftWall | Button::RightWall) => 1,
        Input::Press(button) if STEPS.iter().any(|step| step.button() == button) => 1,
        Input::Press(_) | Input::Release(_) | Input::Garbage(_) | Input::Place(_) => 0,
    }
}
