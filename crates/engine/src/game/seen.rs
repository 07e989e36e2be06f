//! What there is to see in a game: the board, the pieces and the rows on their way.

use super::Game;
use crate::family::arcade::Progress;
use crate::family::continuous::{Chain, Pressure};
use crate::family::{Family, Framed};
use crate::{Board, Clearing, Field, Garbage, Goal, Kind, Piece, Rules, Time};

impl Game {
    /// The rules in force.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::default())?;
    /// assert_eq!(game.rules().title(), "Modern");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules(&self) -> &Rules {
        &self.play.rules
    }

    /// What ends the game.
    ///
    /// ```
    /// # use linefall_engine::{Game, Goal, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::default())?;
    /// assert_eq!(game.goal(), Goal::Endless);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn goal(&self) -> Goal {
        self.play.goal
    }

    /// The game's clock. It stops when the game ends.
    ///
    /// ```
    /// # use linefall_engine::{Game, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// game.advance(Time::from_millis(1500), &mut Log::new());
    /// assert_eq!(game.now().millis(), 1500);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn now(&self) -> Time {
        self.play.now
    }

    /// Which cells are filled.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[], "O"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(game.board().height(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn board(&self) -> &Board {
        self.play.board()
    }

    /// What each cell holds.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[], "S"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(game.field().picture(&rules), [
    ///     "....SS....",
    ///     "...SS.....",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn field(&self) -> &Field {
        &self.play.field
    }

    /// The falling piece. One between two rows reports the upper.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::position(&[], "T"))?;
    /// assert_eq!(game.piece().map(|piece| piece.kind()), rules.kind('T'));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn piece(&self) -> Option<Piece> {
        self.play.piece
    }

    /// How many pixels the piece is below its row. Only gliding rulesets leave 0.
    ///
    /// ```
    /// # use linefall_engine::{Game, Log, Rules, Setup};
    /// let rules = Rules::builtin("smooth")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// let tick = game.next_deadline().ok_or("it is over")?;
    /// game.advance(tick, &mut Log::new());
    /// assert_eq!(game.pixels_down(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pixels_down(&self) -> u8 {
        self.framed().map_or(0, Framed::pixels_down)
    }

    /// Where the piece would land, if the ruleset shows that.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::position(&["....#....."], "T"))?;
    /// assert_eq!(game.ghost().map(|ghost| ghost.bottom()), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ghost(&self) -> Option<Piece> {
        let shown = match self.rules().family() {
            Family::Continuous(_) => true,
            Family::Arcade(arcade) => self.level() < arcade.ghost_below.into(),
            _ => false,
        };
        if !shown {
            return None;
        }
        Some(self.board().dropped(self.piece()?))
    }

    /// The pieces that the player can see coming.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::position(&[], "TIOSZJ"))?;
    /// assert!(game.previews().eq(rules.queue("IOSZJ")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn previews(&self) -> impl ExactSizeIterator<Item = Kind> + '_ {
        self.play.dealer.previews()
    }

    /// The next `count` pieces, the previews first, as a copy of the dealer deals them.
    ///
    /// It is for setting drills: a player cannot see so far, so a bot must not ask. Where
    /// [timing picks the pieces](Rules::deals_by_timing), only the previews are certain.
    ///
    /// ```
    /// use linefall_engine::{Game, Rules, Setup};
    ///
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup { queue: "TIOSZJLTT".into(), ..Setup::default() })?;
    /// assert_eq!(game.upcoming(8), rules.queue("IOSZJLTT")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn upcoming(&self, count: usize) -> Vec<Kind> {
        let mut dealer = self.play.dealer.clone();
        (0..count).map(|_| dealer.take(self.rules()).kind).collect()
    }

    /// What is left in the bag after the last preview, as a player can work out by counting.
    /// It is empty at the end of a bag, and where there is no bag.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::default())?;
    /// // One piece is falling and five are shown.
    /// assert_eq!(game.bag().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bag(&self) -> impl Iterator<Item = Kind> + use<> {
        self.play.dealer.bag()
    }

    /// The held piece.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[], "TI"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::Hold), &mut Log::new());
    /// assert_eq!(game.hold(), rules.kind('T'));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hold(&self) -> Option<Kind> {
        self.continuous().and_then(|state| state.hold)
    }

    /// Whether the falling piece may be held.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// game.apply(Time::ZERO, Input::Press(Button::Hold), &mut Log::new());
    /// assert!(!game.can_hold());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn can_hold(&self) -> bool {
        self.continuous().is_some_and(|state| state.can_hold)
    }

    /// The combo and back-to-back counts.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&["###....###"], "I"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(game.chain().combo, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chain(&self) -> Chain {
        self.continuous().map(|state| state.chain).unwrap_or_default()
    }

    /// How hard the player has been attacking.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&["####..####"; 3], "O"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// assert_eq!(game.pressure().rows(), 0.875); // a double attacks with one row
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pressure(&self) -> Pressure {
        self.continuous().map(|state| state.pressure).unwrap_or_default()
    }

    /// Rows on their way from an opponent, in rulesets that take them.
    ///
    /// ```
    /// # use linefall_engine::{Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// game.apply(Time::ZERO, Input::Garbage(3), &mut Log::new());
    /// assert_eq!(game.garbage().map(|garbage| garbage.rows()), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn garbage(&self) -> Option<&Garbage> {
        self.continuous().map(|state| &state.garbage)
    }

    /// The rows still to dig, with those that have yet to rise, if digging wins the game.
    ///
    /// ```
    /// use linefall_engine::{Game, Goal, Rules, Setup};
    ///
    /// let setup = Setup { goal: Goal::Cheese(100), ..Setup::default() };
    /// let game = Game::new(&Rules::builtin("modern")?, &setup)?;
    /// assert_eq!(game.field().garbage_rows(), 9);
    /// assert_eq!(game.garbage_left(), Some(100));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn garbage_left(&self) -> Option<u32> {
        self.play.garbage_left()
    }

    /// Full rows that are being shown before play goes on.
    ///
    /// ```
    /// # use linefall_engine::{Game, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("flash")?;
    /// let mut game = Game::new(&rules, &Setup::position(&["####..####"], "O"))?;
    /// game.advance(Time::from_millis(9500), &mut Log::new());
    /// assert!(game.clearing().is_some_and(|clearing| clearing.rows.has(0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clearing(&self) -> Option<&Clearing> {
        self.play.clearing.as_ref()
    }

    /// The grade and section times, in arcade rulesets.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("master")?;
    /// let game = Game::new(&rules, &Setup::default())?;
    /// assert_eq!(game.progress().map(|progress| progress.grade), Some("9"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn progress(&self) -> Option<Progress<'_>> {
        self.framed()?.progress(&self.play)
    }
}
