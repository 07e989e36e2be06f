//! What there is to see in a game: the board, the pieces and the rows on their way.

use super::Game;
use crate::family::arcade::Progress;
use crate::family::continuous::Chain;
use crate::family::{Family, Framed};
use crate::{Board, Clearing, Field, Garbage, Goal, Kind, Piece, Rules, Time};

impl Game {
    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.play.rules
    }

    /// What ends the game.
    pub fn goal(&self) -> Goal {
        self.play.goal
    }

    /// The game's clock. It stops when the game ends.
    pub fn now(&self) -> Time {
        self.play.now
    }

    /// Which cells are filled.
    pub fn board(&self) -> &Board {
        self.play.board()
    }

    /// What each cell holds.
    pub fn field(&self) -> &Field {
        &self.play.field
    }

    /// The falling piece. One between two rows reports the upper.
    pub fn piece(&self) -> Option<Piece> {
        self.play.piece
    }

    /// How many pixels the piece is below its row. Only gliding rulesets leave 0.
    pub fn pixels_down(&self) -> u8 {
        self.framed().map_or(0, Framed::pixels_down)
    }

    /// Where the piece would land, if the ruleset shows that.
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
    pub fn bag(&self) -> impl Iterator<Item = Kind> + use<> {
        self.play.dealer.bag()
    }

    /// The held piece.
    pub fn hold(&self) -> Option<Kind> {
        self.continuous().and_then(|state| state.hold)
    }

    /// Whether the falling piece may be held.
    pub fn can_hold(&self) -> bool {
        self.continuous().is_some_and(|state| state.can_hold)
    }

    /// The combo and back-to-back counts.
    pub fn chain(&self) -> Chain {
        self.continuous().map(|state| state.chain).unwrap_or_default()
    }

    /// Rows on their way from an opponent, in rulesets that take them.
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
    pub fn clearing(&self) -> Option<&Clearing> {
        self.play.clearing.as_ref()
    }

    /// The grade and section times, in arcade rulesets.
    pub fn progress(&self) -> Option<Progress<'_>> {
        self.framed()?.progress(&self.play)
    }
}
