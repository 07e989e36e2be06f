//! Playing any ruleset through real presses and releases.

mod console;
mod route;
mod strength;
pub(crate) mod survive;
mod think;

use std::collections::VecDeque;

use console::{ConsoleHands, Lag};
use linefall_engine::{Board, Game, Handling, Input, Log, Rng, Time, replay::Timeline};
use route::{TimedInput, Trial};
pub use strength::Strength;
use survive::Survivor;
pub use think::think;

use crate::{Aim, Choice, Sight};

/// Enough keys to take a piece almost anywhere.
const STEERING_KEYS: u64 = 8;

#[derive(Clone, Debug)]
enum State {
    /// Lets go of every key, and waits for a piece to ask about.
    Watching,
    Asked,
    Answered(Option<Choice>),
    Playing(VecDeque<TimedInput>),
}

/// The situation of the last question.
#[derive(Clone, Debug)]
struct Question {
    pieces: u32,
    board: Board,
    asked_at: Time,
    /// When the pause before this piece's first key ends.
    ready: Time,
    /// Whether it was asked about this piece before.
    is_repeat: bool,
}

/// The bot's hands. It holds no clock, and leaves the thinking to its caller, who may do that on
/// another thread.
///
/// A pilot follows one game forwards: make a new one after a rewind.
///
/// ```
/// use linefall_bot::{Aim, Pilot, Strength, think};
/// use linefall_engine::{Game, Goal, Log, Outcome, Rules, Setup};
///
/// let rules = Rules::builtin("modern")?;
/// let mut pilot = Pilot::new(Strength::Skilled, 1);
/// let setup = Setup { goal: Goal::Lines(4), handling: pilot.handling(), ..Setup::default() };
/// let (mut game, mut log) = (Game::new(&rules, &setup)?, Log::new());
/// while !game.is_over() {
///     if let Some(sight) = pilot.question(&game) {
///         pilot.answer(think(&rules, &sight, Aim::Lines, pilot.strength(), 1));
///     }
///     let due = pilot.due(&game).expect("it has its answer");
///     game.advance(due, &mut log);
///     if let Some(input) = pilot.act(&game) {
///         game.apply(due, input, &mut log);
///     }
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Won));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pilot {
    strength: Strength,
    seed: u64,
    rng: Rng,
    state: State,
    question: Option<Question>,
    lag: Lag,
}

impl Pilot {
    /// A pilot that has not seen a piece yet. `seed` decides how its pace varies.
    ///
    /// ```
    /// # use linefall_bot::{Pilot, Strength};
    /// assert_eq!(Pilot::new(Strength::Casual, 1).strength(), Strength::Casual);
    /// ```
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self {
            strength,
            seed,
            rng: Rng::new(seed, 0),
            state: State::Watching,
            question: None,
            lag: Lag::default(),
        }
    }

    /// How well it plays.
    pub fn strength(&self) -> Strength {
        self.strength
    }

    /// The handling to set its game up with. It plays under any other too, but more slowly.
    ///
    /// ```
    /// # use linefall_bot::{Pilot, Strength};
    /// assert_eq!(Pilot::new(Strength::FULL, 1).handling().arr_ms, 0);
    /// ```
    pub fn handling(&self) -> Handling {
        self.strength.skill().handling()
    }

    /// What it sees, if it needs a choice: once for each piece, and again if its plan is spoilt.
    ///
    /// It asks nothing more until it has had an [`answer`](Self::answer). On the console, if answers
    /// have been late, the piece is shown as low as it will be when this one comes.
    ///
    /// ```
    /// # use linefall_bot::{Pilot, Sight, Strength};
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::default())?;
    /// let mut pilot = Pilot::new(Strength::FULL, 1);
    /// assert_eq!(pilot.question(&game), Sight::of(&game));
    /// assert_eq!(pilot.question(&game), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn question(&mut self, game: &Game) -> Option<Sight> {
        if !matches!(self.state, State::Watching) || !is_ready(game) {
            return None;
        }
        let pieces = game.stats().pieces;
        let before = self.question.take().filter(|last| last.pieces == pieces);
        let is_repeat = before.is_some();
        let ready = match before {
            Some(before) => before.ready,
            None => game.now() + self.pause(),
        };
        self.question =
            Some(Question { pieces, board: *game.board(), asked_at: game.now(), ready, is_repeat });
        self.state = State::Asked;
        let mut sight = Sight::of(game)?;
        self.lag.allow_for(game.rules(), &mut sight);
        Some(sight)
    }

    /// The pause before a piece's first key, which varies by 40% either way.
    fn pause(&mut self) -> Time {
        let percent = 60 + self.rng.below(81) as u64;
        Time::from_millis(self.strength.skill().pause_ms * percent / 100)
    }

    /// Gives it the choice that it asked for. The game may have gone on meanwhile.
    ///
    /// Given `None`, it makes a quick choice of its own. So it does for a choice that is out of
    /// reach by now, if there is no time to ask again.
    ///
    /// ```
    /// # use linefall_bot::{Pilot, Strength};
    /// # use linefall_bot::moves::Reach;
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::default())?;
    /// let mut pilot = Pilot::new(Strength::FULL, 1);
    /// let sight = pilot.question(&game).ok_or("no question")?;
    /// pilot.answer(sight.choices(&rules, Reach::FREE).pop());
    /// assert!(pilot.due(&game).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn answer(&mut self, choice: Option<Choice>) {
        if matches!(self.state, State::Asked) {
            self.state = State::Answered(choice);
        }
    }

    /// When it next wants to [`act`](Self::act), in whole milliseconds of the game's time.
    ///
    /// `None` if the game is over, or if it has a question to ask or is waiting for the answer.
    ///
    /// ```
    /// # use linefall_bot::{Pilot, Strength};
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::default())?;
    /// let pilot = Pilot::new(Strength::FULL, 1);
    /// assert_eq!(pilot.due(&game), None); // it has a question to ask first
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn due(&self, game: &Game) -> Option<Time> {
        let next_change = game.next_deadline()?;
        let due = match &self.state {
            State::Asked => return None,
            State::Watching if is_ready(game) => return None,
            State::Watching if release(game).is_none() => next_change,
            State::Watching | State::Answered(_) => game.now(),
            State::Playing(inputs) => inputs.front().map_or(game.now(), |next| next.at),
        };
        Some(due.max(game.now()).ceil_millis())
    }

    /// Acts on `game`, which has been advanced to the time that was [`due`](Self::due). Apply the
    /// input at once. There is none when it only wanted to look.
    ///
    /// ```
    /// # use linefall_bot::{Pilot, Strength};
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// game.apply(Time::ZERO, Input::Press(Button::Left), &mut Log::new());
    /// let mut pilot = Pilot::new(Strength::FULL, 1);
    /// assert_eq!(pilot.act(&game), Some(Input::Release(Button::Left)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn act(&mut self, game: &Game) -> Option<Input> {
        if let State::Answered(choice) = self.state {
            if let Some(asked) = &self.question {
                self.lag.note(game, asked.asked_at);
            }
            let route = self.plan(game, choice);
            self.state = route.map_or(State::Watching, |inputs| State::Playing(inputs.into()));
        }
        match &mut self.state {
            State::Watching => release(game),
            State::Playing(inputs) if inputs.front().is_some_and(|next| next.at > game.now()) => {
                None
            }
            State::Playing(inputs) => {
                // If the piece is not where the route expects it, the route is spoilt.
                let next = inputs.pop_front().filter(|next| next.piece == game.piece());
                if next.is_none() || inputs.is_empty() {
                    self.state = State::Watching;
                }
                next?.input
            }
            State::Asked | State::Answered(_) => None,
        }
    }

    /// Plays `timeline` until its clock reaches `to` or its game ends, thinking in line.
    ///
    /// ```
    /// use linefall_bot::{Aim, Pilot, Strength};
    /// use linefall_engine::replay::Timeline;
    /// use linefall_engine::{Log, Rules, Setup, Time};
    ///
    /// let mut timeline = Timeline::new(&Rules::builtin("flash")?, &Setup::default())?;
    /// let mut pilot = Pilot::new(Strength::FULL, 1);
    /// pilot.play(&mut timeline, Aim::Survive, Time::from_millis(60_000), &mut Log::new());
    /// assert!(timeline.game().lines() >= 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, timeline: &mut Timeline, aim: Aim, to: Time, log: &mut Log) {
        loop {
            let game = timeline.game();
            if let Some(sight) = self.question(game) {
                self.answer(think(game.rules(), &sight, aim, self.strength, self.seed));
            }
            let Some(due) = self.due(game).filter(|&due| due <= to) else { break };
            timeline.advance(due, log);
            if let Some(input) = self.act(timeline.game()) {
                timeline.apply(due, input, log);
            }
        }
        timeline.advance(to, log);
    }

    /// The inputs for the falling piece, or `None` if it should ask again.
    fn plan(&self, game: &Game, choice: Option<Choice>) -> Option<Vec<TimedInput>> {
        let asked = self.question.as_ref()?;
        if asked.pieces != game.stats().pieces || asked.board != *game.board() {
            return None;
        }
        let rules = game.rules();
        let skill = self.strength.skill();
        // With no time left to steer a piece, dropping one after another would build a tower.
        let steering = Time::from_millis(STEERING_KEYS * u64::from(skill.key_ms));
        let end = game.goal().time_limit();
        if end <= asked.ready.max(game.now()) + steering {
            return Some(vec![TimedInput { at: end, input: None, piece: game.piece() }]);
        }
        let console = ConsoleHands::new(rules, self.strength);
        let route = |choice: Choice, ready| {
            if let Some(console) = &console {
                return console.route(game, &skill, choice, ready);
            }
            let mut trial = Trial::new(game, &skill);
            trial.pause(ready);
            if choice.hold {
                trial.hold();
            }
            trial.route(choice.placement(rules))
        };
        let soonest = |choice| route(choice, asked.ready).or_else(|| route(choice, game.now()));
        let own_choice = || {
            let choices = match &console {
                Some(console) => console.choices_in(game),
                None => {
                    let placements = Trial::new(game, &skill).placements().into_iter();
                    placements.map(|found| Choice::new(false, found)).collect()
                }
            };
            let survivor = Survivor { rules, fall: 0, previews: &[], guesses: false };
            survivor.rank(game.board(), &choices).first().copied()
        };
        let route = choice.and_then(soonest);
        // Lock delay leaves time for one more thought. Without it, a quick choice is the safer.
        if route.is_none() && choice.is_some() && rules.continuous().is_some() && !asked.is_repeat {
            return None;
        }
        let route = route.or_else(|| soonest(own_choice()?));
        // A piece that can lock nowhere has lost the game, and is only watched.
        Some(route.unwrap_or_else(|| Trial::new(game, &skill).dropped().inputs))
    }
}

/// Whether there is a piece to think about, on the board that it will land on.
fn is_ready(game: &Game) -> bool {
    game.piece().is_some() && game.clearing().is_none() && release(game).is_none()
}

/// The release of a key that is still down.
fn release(game: &Game) -> Option<Input> {
    game.buttons_down().iter().next().map(Input::Release)
}
