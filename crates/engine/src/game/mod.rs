//! A game, and the three calls that drive it.

mod counts;
mod seen;
mod turns;

pub use turns::{Placing, PlacingError};

use crate::family::continuous::ContinuousState;
use crate::family::{Family, Framed};
use crate::play::Play;
use crate::{
    Board, Button, Buttons, Field, Goal, Handling, Input, Log, Outcome, Piece, Rules, Setup,
    SetupError, Time, limits,
};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Motion {
    Framed(Framed),
    Continuous(ContinuousState),
}

/// The whole state of one game. It is a few kilobytes, so clone it to go back later.
///
/// ```
/// use linefall_engine::{Game, Log, Rules, Setup, Time};
///
/// let mut game = Game::new(&Rules::builtin("flash")?, &Setup::default())?;
/// let top = game.piece().expect("a piece starts at once").top();
/// game.advance(Time::from_millis(1000), &mut Log::new());
/// assert_eq!(game.piece().map(|piece| piece.top()), Some(top - 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    play: Play,
    motion: Motion,
    down: Buttons,
}

impl Game {
    /// Starts a game at time zero.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// assert!(Game::new(&rules, &Setup::position(&["###....###"], "IT")).is_ok());
    /// assert!(Game::new(&rules, &Setup::position(&[], "Q")).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(rules: &Rules, setup: &Setup) -> Result<Self, SetupError> {
        let mut play = Play::new(rules, setup)?;
        let down = setup.held.iter().filter(|&button| rules.buttons().has(button)).collect();
        let log = &mut Log::new();
        let motion = match rules.family() {
            Family::Continuous(family) => {
                Motion::Continuous(ContinuousState::new(family, setup, down, &mut play, log)?)
            }
            Family::Stepped(family) => Motion::Framed(Framed::stepped(family, down, &mut play)),
            Family::Gliding(family) => Motion::Framed(Framed::gliding(family, down, &mut play)),
            Family::Console(family) => {
                Motion::Framed(Framed::console(family, down, setup, &mut play))
            }
            Family::Arcade(family) => Motion::Framed(Framed::arcade(family, down, &play)),
        };
        let mut game = Self { play, motion, down };
        game.lose_if_stuck(log);
        Ok(game)
    }

    /// A game that is under way, with `piece` falling on `board` after `lines` lines, for trying
    /// what the keys can do from there. Its counters start afresh, and the pieces that follow are
    /// those of seed 0.
    ///
    /// ```
    /// # use linefall_engine::{Game, Handling, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// let low = t.moved((0, -15));
    /// let game = Game::posed(&rules, Handling::default(), &rules.board(), low, 5, 40)?;
    /// assert_eq!((game.piece(), game.level()), (Some(low), 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn posed(
        rules: &Rules,
        handling: Handling,
        board: &Board,
        piece: Piece,
        level: u32,
        lines: u32,
    ) -> Result<Self, SetupError> {
        let mut game = Self::new(rules, &Setup { handling, ..Setup::default() })?;
        let play = &mut game.play;
        play.field = Field::parse(rules, &board.picture(limits::ROWS))?;
        play.piece = Some(piece);
        play.level = level;
        play.lines = lines;
        match &mut game.motion {
            Motion::Framed(framed) => framed.skip_opening(),
            Motion::Continuous(state) => state.restart(piece, play),
        }
        Ok(game)
    }

    /// Runs everything that is due up to and including `to`. An earlier time does nothing.
    ///
    /// ```
    /// # use linefall_engine::{Game, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[], "T"))?;
    /// game.advance(Time::from_millis(3000), &mut Log::new());
    /// assert_eq!(game.piece().map(|piece| piece.bottom()), Some(19 - 3)); // a row a second
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance(&mut self, to: Time, log: &mut Log) {
        while let Some(due) = self.next_deadline()
            && due <= to
        {
            self.play.now = due;
            self.run_what_is_due(log);
        }
        if !self.is_over() {
            self.play.now = self.play.now.max(to);
        }
    }

    fn run_what_is_due(&mut self, log: &mut Log) {
        if !self.is_standing_still() {
            match &mut self.motion {
                Motion::Framed(framed) => framed.run(self.down, &mut self.play, log),
                Motion::Continuous(state) => state.run(&mut self.play, log),
            }
            self.lose_if_stuck(log);
        }
        self.end_if_time_is_up(log);
    }

    fn end_if_time_is_up(&mut self, log: &mut Log) {
        if self.play.now == self.play.goal.time_limit() {
            let met = matches!(self.play.goal, Goal::Seconds(_));
            self.play.end(if met { Outcome::Won } else { Outcome::Limit }, log);
        }
    }

    /// Advances to `at`, then applies `input`. A late stamp counts as the present.
    ///
    /// Continuous rulesets act on it at once; the others on their next frame.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[], "O"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::LeftWall), &mut Log::new());
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(game.field().picture(&rules), [
    ///     "OO........",
    ///     "OO........",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn apply(&mut self, at: Time, input: Input, log: &mut Log) {
        self.advance(at, log);
        if !self.accepts(input) {
            return;
        }
        match input {
            Input::Press(button) => {
                self.down = self.down.with(button);
                self.play.stats.keys += 1;
                self.play.note_press(button);
            }
            Input::Release(button) => self.down = self.down.without(button),
            Input::Garbage(_) => {}
            Input::Place(placing) => {
                self.take_turn(self.play.now, placing, log).expect("it has been accepted");
                return;
            }
        }
        match &mut self.motion {
            Motion::Framed(framed) => framed.notice(input),
            Motion::Continuous(state) => state.apply(input, self.down, &mut self.play, log),
        }
        // With a DAS of 0, an input makes a deadline of this same instant.
        self.advance(self.play.now, log);
    }

    /// When the game next changes by itself, or `None` once it is over.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup, Time};
    /// let rules = Rules::builtin("flash")?;
    /// let game = Game::new(&rules, &Setup::default())?;
    /// assert_eq!(game.next_deadline(), Some(Time::from_millis(50))); // the first frame
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn next_deadline(&self) -> Option<Time> {
        if self.is_over() {
            return None;
        }
        let limit = self.play.goal.time_limit();
        Some(match &self.motion {
            _ if self.is_standing_still() => limit,
            Motion::Framed(framed) => framed.deadline().min(limit),
            Motion::Continuous(state) => state.deadline(limit),
        })
    }

    /// Whether `input` would change anything.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Rules, Setup};
    /// let rules = Rules::builtin("flash")?;
    /// let game = Game::new(&rules, &Setup::default())?;
    /// assert!(game.accepts(Input::Press(Button::Left)));
    /// assert!(!game.accepts(Input::Press(Button::Hold)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn accepts(&self, input: Input) -> bool {
        if self.is_over() {
            return false;
        }
        match input {
            Input::Place(placing) => self.play.in_turns && self.checked(placing).is_ok(),
            Input::Press(_) | Input::Release(_) if self.play.in_turns => false,
            Input::Press(button) => self.rules().buttons().has(button) && !self.down.has(button),
            Input::Release(button) => self.down.has(button),
            Input::Garbage(rows) => rows > 0 && self.continuous().is_some(),
        }
    }

    /// Whether a press of `button` now would look to the next frame like the last one, still held.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("flash")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// let mut log = Log::new();
    /// game.apply(Time::ZERO, Input::Press(Button::Left), &mut log);
    /// game.apply(Time::ZERO, Input::Release(Button::Left), &mut log);
    /// assert!(game.would_merge(Button::Left));
    /// game.advance(Time::from_millis(100), &mut Log::new());
    /// assert!(!game.would_merge(Button::Left));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn would_merge(&self, button: Button) -> bool {
        self.framed().is_some_and(|framed| framed.would_merge(button))
    }

    fn continuous(&self) -> Option<&ContinuousState> {
        match &self.motion {
            Motion::Continuous(state) => Some(state),
            Motion::Framed(_) => None,
        }
    }

    fn framed(&self) -> Option<&Framed> {
        match &self.motion {
            Motion::Framed(framed) => Some(framed),
            Motion::Continuous(_) => None,
        }
    }
}
