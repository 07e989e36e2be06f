//! A game's figures: its score, its counters and how it ended.

use super::{Game, Motion};
use crate::family::Family;
use crate::family::console::Readout;
use crate::{Buttons, Counter, Outcome, Stats};

impl Game {
    /// The buttons that are down.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// game.apply(Time::ZERO, Input::Press(Button::Left), &mut Log::new());
    /// assert!(game.buttons_down().has(Button::Left));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn buttons_down(&self) -> Buttons {
        self.down
    }

    /// The score; 0 in a ruleset that has none.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[], "T"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(game.score(), 38); // two points for each row dropped
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score(&self) -> u64 {
        self.play.score
    }

    /// The rows removed so far.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&["###....###"], "I"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(game.lines(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lines(&self) -> u32 {
        self.play.lines
    }

    /// The level; 0 in a ruleset that has none.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("nes")?;
    /// let setup = Setup { level: Some(18), ..Setup::default() };
    /// let game = Game::new(&rules, &setup)?;
    /// assert_eq!(game.level(), 18);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn level(&self) -> u32 {
        self.play.level
    }

    /// Running counts.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!((game.stats().pieces, game.stats().keys), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stats(&self) -> &Stats {
        &self.play.stats
    }

    /// How the game ended, once it has.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Goal, Input, Log, Outcome, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let setup = Setup { goal: Goal::Sprint(1), ..Setup::position(&["###....###"], "I") };
    /// let mut game = Game::new(&rules, &setup)?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(game.outcome(), Some(Outcome::Won));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.play.outcome
    }

    /// Whether the game has ended, won or lost.
    ///
    /// ```
    /// # use linefall_engine::{Game, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// game.advance(Time::from_millis(600_000), &mut Log::new());
    /// assert!(game.is_over());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_over(&self) -> bool {
        self.play.outcome.is_some()
    }

    /// The DAS charge, burn, droughts and tap rate, in console rulesets.
    pub fn readout(&self) -> Option<Readout> {
        self.framed()?.readout()
    }

    /// In console rulesets, the score that the same mix of clears would reach by the goal's last
    /// line or, in an endless game, by the top speed. There is none before the first clear, nor in
    /// an endless game that is already at the top speed.
    pub fn pace(&self) -> Option<u64> {
        match self.rules().family() {
            Family::Console(console) => console.pace(&self.play),
            _ => None,
        }
    }

    /// The ruleset's key-repeat, gravity and lock counters.
    ///
    /// ```
    /// # use linefall_engine::{Game, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// game.advance(Time::from_millis(250), &mut Log::new());
    /// let gravity = game.counters()[1];
    /// assert_eq!((gravity.name, gravity.value, gravity.limit), ("Gravity, ms", 250, 1000));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn counters(&self) -> Vec<Counter> {
        match &self.motion {
            Motion::Framed(framed) => framed.counters(&self.play),
            Motion::Continuous(state) => state.counters(&self.play),
        }
    }
}
