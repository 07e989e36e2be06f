//! A game without a screen: a setup, a list of inputs and a time to stop.
//!
//! These types are the JSON of `linefall simulate`.

mod report;
mod word;

pub use report::{LockReport, PieceReport, Report};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
pub use word::Word;

use crate::family::Family;
use crate::replay::Recording;
use crate::{
    Button, ConsoleStart, Game, Goal, Handling, Input, Log, PlacingError, Rules, Setup, SetupError,
    Time, limits,
};

/// Why a scenario cannot run.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::scenario::{Scenario, ScenarioError};
/// let rules = Rules::builtin("modern")?;
/// let scenario = Scenario { until: u64::MAX, ..Scenario::default() };
/// assert_eq!(scenario.run(&rules), Err(ScenarioError::TooLong));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScenarioError {
    /// Its starting point does not suit its rules.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// An input is earlier than the one before it. Inputs count from 1.
    #[error("input {0} is earlier than the one before it")]
    Order(usize),
    /// It runs for too long.
    #[error("`until` is past the limit of 24 hours of play")]
    TooLong,
    /// It has a field that its rules have no use for.
    #[error("`{0}` does not apply to these rules")]
    Inapplicable(&'static str),
    /// It places a piece, but is not played in turns. Inputs count from 1.
    #[error("input {0} places a piece, which needs `\"in_turns\": true`")]
    NotInTurns(usize),
    /// It places a piece where that cannot be done. Inputs count from 1.
    #[error("input {0} cannot be placed: {1}")]
    Placing(usize, PlacingError),
}

/// The console's state on leaving its menus.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::scenario::{Nes, Scenario};
/// let nes = Some(Nes { junk: Some(1), ..Nes::default() });
/// let report = Scenario { nes, ..Scenario::default() }.run(&Rules::builtin("nes")?)?;
/// assert_eq!(report.board.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Nes {
    /// The 16-bit generator.
    pub generator: Option<u16>,
    /// The frame count, modulo 4.
    pub phase: u8,
    /// Buttons down on the frame before the first.
    pub held: Vec<Button>,
    /// Plays type B over garbage of this height.
    pub junk: Option<u8>,
    /// The lines that count as already cleared.
    #[serde(skip_serializing_if = "is_default")]
    pub lines: u16,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Reads a whole number however it is written, so that `1e18` meets the limit like any other.
fn whole<'de, D: serde::Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
    match f64::deserialize(input) {
        Ok(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as u64),
        _ => Err(serde::de::Error::custom("`until` is a whole number from 0")),
    }
}

/// Stops at the limit, because a short row takes many times more memory than its JSON.
fn few_rows<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    Ok(arrayvec::ArrayVec::<_, { limits::ROWS }>::deserialize(input)?.into_iter().collect())
}

/// A question for the engine. Times are milliseconds from 0 in continuous rulesets, and frames
/// from 1 in the others. Fields that [`Setup`] also has mean the same here.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::scenario::Scenario;
/// let rules = Rules::builtin("modern")?;
/// let json = r#"{"rules": "modern", "queue": "I", "inputs": [[0, "hard_drop"]], "until": 1}"#;
/// let scenario: Scenario = serde_json::from_str(json)?;
/// assert_eq!(scenario.run(&Rules::builtin(&scenario.rules)?)?.board, ["...####..."]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// A built-in name, or the path of a rules file. The caller loads it.
    pub rules: String,
    /// The text of a rules file, to use instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules_text: Option<String>,
    /// Decides the pieces.
    #[serde(default)]
    pub seed: u64,
    /// Whether the seed alone decides them, in rules under which timing would.
    #[serde(default, skip_serializing_if = "is_default")]
    pub piece_set: bool,
    /// Whether pieces are placed by `place`, with no keys and no gravity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_turns: bool,
    /// The level to start at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<u32>,
    /// What ends the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Goal,
    /// Rows, top first.
    #[serde(default, deserialize_with = "few_rows", skip_serializing_if = "is_default")]
    pub board: Vec<String>,
    /// The first pieces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub queue: String,
    /// The picture in which each of them starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotations: Vec<u8>,
    /// A piece that starts in hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold: Option<char>,
    /// Buttons that are down before the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: Vec<Button>,
    /// For continuous rulesets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handling: Option<Handling>,
    /// For console rulesets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nes: Option<Nes>,
    /// What happens, in order of time.
    #[serde(default)]
    pub inputs: Vec<(u64, Word)>,
    /// The last time that is run.
    #[serde(deserialize_with = "whole")]
    pub until: u64,
    /// For people; ignored.
    #[serde(default, skip_serializing)]
    pub name: IgnoredAny,
    /// For test runners; ignored.
    #[serde(default, skip_serializing)]
    pub expect: IgnoredAny,
}

fn is_console(rules: &Rules) -> bool {
    matches!(rules.family(), Family::Console(_))
}

/// An engine time as a scenario counts it.
fn count_at(rules: &Rules, time: Time) -> u64 {
    rules.frame_rate().map_or(time.ceil_millis().millis(), |rate| rate.frame_at(time))
}

impl Scenario {
    /// The scenario that plays `recording` again.
    ///
    /// ```
    /// # use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
    /// # use linefall_engine::replay::Timeline;
    /// # use linefall_engine::scenario::Scenario;
    /// let rules = Rules::builtin("modern")?;
    /// let mut timeline = Timeline::new(&rules, &Setup::position(&[], "I"))?;
    /// timeline.apply(Time::from_millis(1), Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(Scenario::from_recording(timeline.recording()).run(&rules)?.board, ["...####..."]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_recording(recording: &Recording) -> Self {
        let Recording { rules, setup, inputs, end } = recording;
        // An input is seen by the frame after it.
        let next_frame = if rules.frame_rate().is_some() { 1 } else { 0 };
        let ConsoleStart { generator, phase } = setup.console;
        let nes = Nes { generator, phase, lines: setup.lines, ..Nes::default() };
        // A timed game can end between two frames, and then it is over by the later one.
        let is_timed_out =
            matches!(setup.goal, Goal::Seconds(_)) && *end == setup.goal.time_limit();
        // A placing can end a game in turns at once, and it too belongs to the next frame.
        let ends_between_frames = is_timed_out || setup.in_turns;
        Self {
            rules: rules.name().unwrap_or("custom").into(),
            rules_text: rules.name().is_none().then(|| rules.text().into()),
            seed: setup.seed,
            piece_set: setup.piece_set,
            in_turns: setup.in_turns,
            level: setup.level,
            goal: setup.goal,
            board: setup.board.clone(),
            queue: setup.queue.clone(),
            rotations: setup.rotations.clone(),
            hold: setup.hold,
            held: setup.held.iter().collect(),
            handling: rules.continuous().map(|_| setup.handling),
            nes: (is_console(rules) && !is_default(&nes)).then_some(nes),
            inputs: (inputs.iter())
                .map(|stamped| {
                    (count_at(rules, stamped.at()) + next_frame, Word::Input(stamped.input))
                })
                .collect(),
            until: count_at(rules, *end) + if ends_between_frames { next_frame } else { 0 },
            ..Self::default()
        }
    }

    /// Plays the scenario under `rules`, and returns the game at its end.
    ///
    /// ```
    /// # use linefall_engine::{Log, Rules, Time};
    /// # use linefall_engine::scenario::Scenario;
    /// let rules = Rules::builtin("modern")?;
    /// let game = Scenario { until: 2500, ..Scenario::default() }.play(&rules, &mut Log::new())?;
    /// assert_eq!(game.now(), Time::from_millis(2500));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&self, rules: &Rules, log: &mut Log) -> Result<Game, ScenarioError> {
        let rate = rules.frame_rate();
        let time = |count| rate.map_or(Time::from_millis(count), |rate| rate.time_of(count));
        if time(self.until) > limits::GAME {
            return Err(ScenarioError::TooLong);
        }
        if let Some(index) = self.inputs.windows(2).position(|pair| pair[0].0 > pair[1].0) {
            return Err(ScenarioError::Order(index + 2));
        }
        let mut game = Game::new(rules, &self.setup(rules)?)?;
        let inputs = self.inputs.iter().take_while(|&&(count, _)| count <= self.until);
        for (number, &(count, word)) in (1..).zip(inputs) {
            // Frame n sees what arrives once frame n - 1 has run.
            let at = time(if rate.is_some() { count.saturating_sub(1) } else { count });
            match word {
                Word::Input(Input::Place(_)) if !self.in_turns => {
                    return Err(ScenarioError::NotInTurns(number));
                }
                Word::Input(Input::Place(placing)) => {
                    game.advance(at, log);
                    let placed = game.take_turn(at, placing, log);
                    placed.map_err(|error| ScenarioError::Placing(number, error))?;
                }
                Word::Input(input) => game.apply(at, input, log),
                Word::Tap(button) => {
                    if rate.is_some() {
                        // Its frame sees the button even if it was already down.
                        game.apply(at, Input::Release(button), log);
                    }
                    game.apply(at, Input::Press(button), log);
                    game.apply(at, Input::Release(button), log);
                }
            }
        }
        game.advance(time(self.until), log);
        Ok(game)
    }

    /// Plays the scenario under `rules`, and reports on it.
    ///
    /// ```
    /// # use linefall_engine::{Button, Rules};
    /// # use linefall_engine::scenario::{Scenario, Word};
    /// let rules = Rules::builtin("modern")?;
    /// let inputs = vec![(0, Word::Tap(Button::Hold))];
    /// let scenario = Scenario { queue: "TI".into(), inputs, ..Scenario::default() };
    /// assert_eq!(scenario.run(&rules)?.hold, Some('T'));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(&self, rules: &Rules) -> Result<Report, ScenarioError> {
        let mut log = Log::of_locks();
        let game = self.play(rules, &mut log)?;
        Ok(Report::new(&game, &log))
    }

    fn setup(&self, rules: &Rules) -> Result<Setup, ScenarioError> {
        if self.handling.is_some() && rules.continuous().is_none() {
            return Err(ScenarioError::Inapplicable("handling"));
        }
        if self.nes.is_some() && !is_console(rules) {
            return Err(ScenarioError::Inapplicable("nes"));
        }
        let Nes { generator, phase, held, junk, lines } = self.nes.clone().unwrap_or_default();
        Ok(Setup {
            seed: self.seed,
            level: self.level,
            goal: junk.map_or(self.goal, Goal::TypeB),
            handling: self.handling.unwrap_or_default(),
            held: self.held.iter().chain(&held).copied().collect(),
            board: self.board.clone(),
            queue: self.queue.clone(),
            rotations: self.rotations.clone(),
            hold: self.hold,
            console: ConsoleStart { generator, phase },
            piece_set: self.piece_set,
            lines,
            capped_score: false,
            in_turns: self.in_turns,
        })
    }
}
