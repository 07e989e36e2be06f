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
use linefall_engine::matches::{Delivery, Format, Playable};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Game, Input, Log, Match, Rules, Setup, SetupError, Time};

use crate::Choice;

/// A duel is drawn once both sides have placed this many pieces.
pub const PIECES: u32 = 500;

/// How far a turn moves a game's clock. It is longer than garbage waits.
pub const TURN: Time = Time::from_millis(500);

/// A [`Match`] of two games that take turns. Side 0 moves first.
#[derive(Clone, Debug)]
pub struct Duel {
    round: Match,
}

impl Duel {
    /// A duel under `rules`. Only continuous rules send garbage.
    pub fn new(rules: &Rules, seed: u64) -> Result<Self, SetupError> {
        let mut board = Timeline::new(rules, &Setup { seed, in_turns: true, ..Setup::default() })?;
        await_piece(&mut board, &mut Log::new());
        Ok(Self { round: Match::new(Format::versus(1), vec![board.clone(), board]) })
    }

    /// The same duel with no garbage delivered, to see how each side does alone.
    #[must_use]
    pub fn apart(self) -> Self {
        // Neither side ever acknowledges an attack, so none arrives.
        Self { round: self.round.with_delivery(Delivery::Acknowledged) }
    }

    /// The game of `side`, 0 or 1.
    pub fn game(&self, side: usize) -> &Game {
        self.board(side).game()
    }

    /// The same game, with all that has happened in it.
    pub fn board(&self, side: usize) -> &Timeline {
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
        self.round.play(self.turn(), |board, log| {
            record_turn(board, choice, &mut played);
            log.events.extend(&played.events);
        });
        // The caller has the log, so the match need not keep a copy.
        self.round.take_events();
        played
    }

    /// Makes `side` lose, as when it gives up or breaks a rule.
    pub fn forfeit(&mut self, side: usize) {
        self.round.forfeit(side);
    }

    /// The duel so far, as a replay with this `note`.
    pub fn replay(&self, note: Note) -> Replay {
        self.round.replay(note)
    }
}

/// Plays `choice` in `game` with no keys and no gravity, under any rules, and returns what
/// happened up to the next piece.
///
/// It should be one of [`Sight::choices`](crate::Sight::choices). One that the engine refuses
/// changes nothing; [`Game::take_turn`] tells why.
pub fn take_turn(game: &mut Game, choice: Choice) -> Log {
    let mut log = Log::new();
    if game.take_turn(game.now() + TURN, choice.into(), &mut log).is_ok() {
        await_piece(game, &mut log);
    }
    log
}

/// As [`take_turn`], by an input that `board` can record. It must be
/// [in turns](Setup::in_turns).
pub fn record_turn(board: &mut impl Playable, choice: Choice, log: &mut Log) {
    board.apply(board.game().now() + TURN, Input::Place(choice.into()), log);
    await_piece(board, log);
}

/// Runs the frames that come before a piece can be placed.
pub fn await_piece(board: &mut impl Playable, log: &mut Log) {
    while !board.game().awaits_placing()
        && let Some(deadline) = board.game().next_deadline()
    {
        board.advance(deadline.ceil_millis(), log);
    }
}
