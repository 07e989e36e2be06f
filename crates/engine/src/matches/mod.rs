//! Boards that play together: garbage, rounds and the winner.
//!
//! A [`Match`] holds the boards of one round, and the score of the rounds before it. Each board
//! has its own clock, so one can run ahead while another's inputs are still on a network.
//!
//! ```
//! use linefall_engine::matches::{Format, Verdict};
//! use linefall_engine::replay::Timeline;
//! use linefall_engine::{Button, Input, Match, Rules, Setup, Time};
//!
//! let rules = Rules::builtin("modern")?;
//! let board = vec!["###....###".into()];
//! let setup = Setup { board, queue: "I".into(), ..Setup::default() };
//! let timeline = Timeline::new(&rules, &setup)?;
//! let mut versus = Match::new(Format::versus(1), vec![timeline.clone(), timeline]);
//!
//! // The first player empties the board, which sends garbage to the second.
//! versus.apply(0, Time::from_millis(300), Input::Press(Button::HardDrop));
//! assert_eq!(versus.attacks()[0].to, 1);
//! assert!(versus.boards()[1].game().garbage().is_some_and(|garbage| garbage.rows() > 0));
//!
//! versus.forfeit(1);
//! assert_eq!(versus.verdict(), Some(Verdict::Won(0)));
//! assert_eq!(versus.champion(), Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attacks;
mod audit;
mod format;
mod record;
mod verdict;

pub use attacks::{Attack, Delivery};
pub use format::{Contest, Format, Targeting};
pub use verdict::Verdict;
pub(crate) use verdict::{Finish, decide, wins_after};

use crate::replay::{Tally, Timeline};
use crate::{Event, Game, Input, Log, Time};

/// What a [`Match`] needs of a board: a [`Timeline`] if it is recorded, or else a [`Game`].
pub trait Playable {
    /// The game as it stands.
    fn game(&self) -> &Game;
    /// As [`Game::advance`].
    fn advance(&mut self, to: Time, log: &mut Log);
    /// As [`Game::apply`].
    fn apply(&mut self, at: Time, input: Input, log: &mut Log);
}

impl Playable for Game {
    fn game(&self) -> &Game {
        self
    }

    fn advance(&mut self, to: Time, log: &mut Log) {
        Game::advance(self, to, log);
    }

    fn apply(&mut self, at: Time, input: Input, log: &mut Log) {
        Game::apply(self, at, input, log);
    }
}

impl Playable for Timeline {
    fn game(&self) -> &Game {
        Timeline::game(self)
    }

    fn advance(&mut self, to: Time, log: &mut Log) {
        Timeline::advance(self, to, log);
    }

    fn apply(&mut self, at: Time, input: Input, log: &mut Log) {
        Timeline::apply(self, at, input, log);
    }
}

/// Something that happened in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchEvent {
    /// Something happened on one board.
    Board {
        /// Which board.
        seat: usize,
        /// What happened.
        event: Event,
    },
    /// The [`Event::Sent`] just before this found a target.
    Attack(Attack),
}

/// One round of any number of boards, and the score before it. A *seat* is a board's index.
///
/// Methods that take a seat panic if there is no such board.
#[derive(Clone, Debug)]
pub struct Match<B = Timeline> {
    format: Format,
    delivery: Delivery,
    boards: Vec<B>,
    wins_before: Vec<u8>,
    forfeits: Vec<usize>,
    attacks: Vec<Attack>,
    /// False for a round resumed from a version 1 replay, which did not list its attacks.
    has_every_attack: bool,
    /// The indexes of the attacks that their targets have yet to acknowledge, oldest first.
    in_flight: Vec<usize>,
    events: Vec<MatchEvent>,
}

impl<B: Playable> Match<B> {
    /// The first round of a match. Garbage is delivered at once, on its target's own clock.
    pub fn new(format: Format, boards: Vec<B>) -> Self {
        Self {
            format,
            delivery: Delivery::AtOnce,
            wins_before: vec![0; boards.len()],
            boards,
            forfeits: Vec::new(),
            attacks: Vec::new(),
            has_every_attack: true,
            in_flight: Vec::new(),
            events: Vec::new(),
        }
    }

    /// The same round, after earlier ones of which each seat won this many.
    #[must_use]
    pub fn with_wins(mut self, mut wins: Vec<u8>) -> Self {
        wins.resize(self.boards.len(), 0);
        self.wins_before = wins;
        self
    }

    /// The same round, with garbage delivered in this way.
    #[must_use]
    pub fn with_delivery(mut self, delivery: Delivery) -> Self {
        self.delivery = delivery;
        self
    }

    /// What is being played.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The boards, by seat.
    pub fn boards(&self) -> &[B] {
        &self.boards
    }

    /// Runs one board's clock up to `to`.
    pub fn advance(&mut self, seat: usize, to: Time) {
        self.play(seat, |board, log| board.advance(to, log));
    }

    /// Gives one board an input. Between several boards only the match gives garbage, so
    /// [`Input::Garbage`] does nothing there.
    pub fn apply(&mut self, seat: usize, at: Time, input: Input) {
        if self.format.contest == Contest::Solo || !matches!(input, Input::Garbage(_)) {
            self.play(seat, |board, log| board.apply(at, input, log));
        }
    }

    /// Lets `action` move one board, and passes on the attacks that it logs. A board that has
    /// forfeited stays as it is.
    pub fn play(&mut self, seat: usize, action: impl FnOnce(&mut B, &mut Log)) {
        if self.has_forfeited(seat) {
            return;
        }
        let mut log = Log::new();
        action(&mut self.boards[seat], &mut log);
        for event in log.events {
            self.events.push(MatchEvent::Board { seat, event });
            if let Event::Sent(rows) = event {
                self.send(seat, rows);
            }
        }
    }

    /// What has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<MatchEvent> {
        std::mem::take(&mut self.events)
    }

    /// Swaps a board for another, as undo does. Attacks are not taken back, so in versus this is
    /// for before the first one.
    pub fn replace(&mut self, seat: usize, board: B) {
        self.boards[seat] = board;
    }

    /// Takes a board out of the round, behind all that played on. It does nothing to a board
    /// that is already out, or once the round is over.
    pub fn forfeit(&mut self, seat: usize) {
        if self.is_playing(seat) && !self.is_over() {
            self.forfeits.push(seat);
        }
    }

    /// Whether this board has forfeited.
    pub fn has_forfeited(&self, seat: usize) -> bool {
        self.forfeits.contains(&seat)
    }

    /// Whether this board has neither ended its game nor forfeited.
    pub fn is_playing(&self, seat: usize) -> bool {
        !self.boards[seat].game().is_over() && !self.has_forfeited(seat)
    }

    /// Whether this round is over.
    pub fn is_over(&self) -> bool {
        verdict::is_over(self.format.contest, &self.finishes())
    }

    /// Who won this round. It is `None` while the round goes on, and for a solo game.
    ///
    /// In versus the last board standing wins. If its own clock then shows that it topped out
    /// no later than another did, the verdict follows the clocks.
    pub fn verdict(&self) -> Option<Verdict> {
        decide(self.format.contest, &self.finishes())
    }

    fn finishes(&self) -> Vec<Finish> {
        let finish = |(seat, board): (usize, &B)| Finish {
            goal: board.game().goal(),
            tally: Tally::of(board.game()),
            forfeited: self.has_forfeited(seat),
        };
        self.boards.iter().enumerate().map(finish).collect()
    }

    /// The rounds that each seat has won, with this one counted once it has a verdict.
    pub fn wins(&self) -> Vec<u8> {
        wins_after(&self.wins_before, self.verdict())
    }

    /// Who has won the whole match.
    pub fn champion(&self) -> Option<usize> {
        self.format.champion(&self.wins())
    }
}
