//! A duel in turns of one piece each, as the referee and the tuner play it.
//!
//! Both sides get the same pieces. An attack can be cancelled by the other side's next piece, and
//! what is left enters as in play: after a piece that clears nothing, so many rows at a time.
//!
//! ```
//! use linefall_bot::duel::{Duel, Verdict};
//! use linefall_bot::{Aim, Bot, Budget, Sight};
//! use linefall_engine::Rules;
//!
//! let rules = Rules::builtin("modern")?;
//! let (bot, mut duel) = (Bot::new(&rules), Duel::new(&rules, 1)?);
//! while duel.verdict().is_none() {
//!     let sight = Sight::of(duel.game(duel.turn())).expect("the duel goes on");
//!     let ranked = bot.think(&sight, Aim::Attack, Budget::Nodes(100)).ranked;
//!     // The first side makes its best move, and the second its worst.
//!     duel.play(ranked[duel.turn() * (ranked.len() - 1)].choice);
//! }
//! assert_eq!(duel.verdict(), Some(Verdict::Won(0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use linefall_engine::matches::Verdict;
use linefall_engine::matches::{Delivery, Format};
use linefall_engine::{Button, Game, Input, Log, Match, Rules, Setup, SetupError, Time};

use crate::Choice;

/// A duel is drawn once both sides have placed this many pieces.
pub const PIECES: u32 = 500;

/// How far a turn moves a game's clock. It is longer than garbage waits.
const TURN: Time = Time::from_millis(500);

/// A [`Match`] of two games that take turns. Side 0 moves first.
#[derive(Clone, Debug)]
pub struct Duel {
    round: Match<Game>,
}

impl Duel {
    /// A duel under `rules`, which must be continuous for any piece to be placed.
    pub fn new(rules: &Rules, seed: u64) -> Result<Self, SetupError> {
        let game = Game::new(rules, &Setup { seed, ..Setup::default() })?;
        Ok(Self { round: Match::new(Format::versus(1), vec![game.clone(), game]) })
    }

    /// The same duel with no garbage delivered, to see how each side does alone.
    #[must_use]
    pub fn apart(self) -> Self {
        // Neither side ever acknowledges an attack, so none arrives.
        Self { round: self.round.with_delivery(Delivery::Acknowledged) }
    }

    /// The game of `side`, 0 or 1.
    pub fn game(&self, side: usize) -> &Game {
        &self.round.boards()[side]
    }

    /// The side that moves next.
    pub fn turn(&self) -> usize {
        if self.pieces(0) > self.pieces(1) { 1 } else { 0 }
    }

    fn pieces(&self, side: usize) -> u32 {
        self.game(side).stats().pieces
    }

    /// How it ended, once it has.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.round.verdict() {
            None if self.pieces(1) >= PIECES => Some(Verdict::Draw),
            verdict => verdict,
        }
    }

    /// Plays the turn, and returns what happened to the side that moved. See [`take_turn`].
    pub fn play(&mut self, choice: Choice) -> Log {
        let mut played = Log::new();
        self.round.play(self.turn(), |game, log| {
            played = take_turn(game, choice);
            log.events.extend(&played.events);
        });
        // The caller has the log, so the match need not keep a copy.
        self.round.take_events();
        played
    }
}

/// Plays `choice` in `game` with no keys and no gravity, and returns what happened.
///
/// Nothing is checked: it must be one of [`Sight::choices`](crate::Sight::choices).
pub fn take_turn(game: &mut Game, choice: Choice) -> Log {
    let mut log = Log::new();
    if choice.hold {
        for input in [Input::Press(Button::Hold), Input::Release(Button::Hold)] {
            game.apply(game.now(), input, &mut log);
        }
    }
    game.take_turn(game.now() + TURN, choice.pose.piece(game.rules()), choice.spin, &mut log);
    log
}
