//! A bot's picture of the game, kept up to date from the front end's messages.

use std::collections::VecDeque;

use linefall_engine::family::continuous::{Chain, Clear, Pressure};
use linefall_engine::{Board, Kind, Rules, Time, limits};

use super::{Randomizer, Start, ToBot};
use crate::Sight;
use crate::moves::{self, Placement};

/// A front end has told of a move whose centre is off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is off the board")]
pub struct OffTheBoard;

/// Follows a game under the `modern` rules.
///
/// ```
/// use linefall_bot::tbp::{Follower, Start, ToBot};
/// use linefall_engine::{Game, Setup};
///
/// let mut follower = Follower::default();
/// let game = Game::new(follower.rules(), &Setup::default())?;
/// follower.hear(ToBot::Start(Start::of(&game).ok_or("no piece")?))?;
/// let sight = follower.sight().ok_or("no piece")?;
/// assert!(game.previews().eq(sight.previews));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Follower {
    rules: Rules,
    position: Option<Position>,
    /// The pressure when the last position was stopped.
    pressure: Pressure,
}

impl Default for Follower {
    fn default() -> Self {
        let rules = Rules::builtin("modern").expect("it is built in");
        Self { rules, position: None, pressure: Pressure::default() }
    }
}

impl Follower {
    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Takes in `message`, and returns whether it changed the position.
    pub fn hear(&mut self, message: ToBot) -> Result<bool, OffTheBoard> {
        let rules = &self.rules;
        match (message, &mut self.position) {
            (ToBot::Start(start), _) => {
                // A game is started again when garbage lands, after a piece that did not attack.
                let is_new = start.board.iter().flatten().all(Option::is_none);
                let pressure = if is_new { Pressure::default() } else { self.pressure.after(0) };
                self.position = Some(Position::new(rules, start, pressure));
            }
            (ToBot::Stop, Some(position)) => {
                self.pressure = position.pressure;
                self.position = None;
            }
            (ToBot::Play { r#move }, Some(position)) => {
                position.play(rules, r#move.placement(rules).ok_or(OffTheBoard)?);
            }
            (ToBot::NewPiece { piece }, Some(position)) => position.deal(rules, piece.kind(rules)),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What there is to see, unless there is no position or no piece can fall.
    pub fn sight(&self) -> Option<Sight> {
        self.position.as_ref()?.sight(&self.rules)
    }
}

/// The game, as the front end has told of it.
#[derive(Clone, Debug)]
struct Position {
    board: Board,
    hold: Option<Kind>,
    queue: VecDeque<Kind>,
    /// What is left in the bag, if pieces come in bags.
    bag: Option<Vec<Kind>>,
    chain: Chain,
    pressure: Pressure,
}

impl Position {
    fn new(rules: &Rules, start: Start, pressure: Pressure) -> Self {
        let bits = |row: &[Option<String>; 10]| {
            row.iter().rev().fold(0, |bits, cell| (bits << 1) | u16::from(cell.is_some()))
        };
        let bag = match start.randomizer {
            Some(Randomizer::SevenBag { bag_state }) => {
                let is_left = |&kind: &Kind| bag_state.iter().any(|left| left.kind(rules) == kind);
                Some(rules.kinds().filter(is_left).collect())
            }
            _ => None,
        };
        let combo = start.combo.try_into().unwrap_or(u16::MAX);
        Self {
            board: rules.board().with_rows(start.board.iter().map(bits)),
            hold: start.hold.map(|letter| letter.kind(rules)),
            queue: start.queue.iter().map(|letter| letter.kind(rules)).collect(),
            bag,
            chain: Chain { combo, difficult: start.back_to_back.into() },
            pressure,
        }
    }

    fn deal(&mut self, rules: &Rules, kind: Kind) {
        self.queue.push_back(kind);
        if let Some(bag) = &mut self.bag {
            if bag.is_empty() {
                bag.extend(rules.kinds());
            }
            bag.retain(|&left| left != kind);
        }
    }

    fn play(&mut self, rules: &Rules, Placement { piece, spin }: Placement) {
        let Some(family) = rules.continuous() else { return };
        if let Some(falling) = self.queue.pop_front()
            && falling != piece.kind()
        {
            // It went into hold. If hold was empty, the piece placed was the next one.
            if self.hold.is_none() {
                self.queue.pop_front();
            }
            self.hold = Some(falling);
        }
        self.board.place(piece);
        let clear = Clear { lines: self.board.clear().len(), spin, perfect: self.board.is_empty() };
        self.pressure = self.pressure.after(family.attack(self.chain, clear, Time::ZERO).total());
        self.chain = family.chain_after(self.chain, clear);
    }

    /// What there is to see, unless no piece can fall.
    fn sight(&self, rules: &Rules) -> Option<Sight> {
        let falling = *self.queue.front()?;
        let mut sight = Sight {
            rows: self.board.rows().into(),
            piece: moves::entry(rules, &self.board, falling)?.into(),
            hold: self.hold,
            // The protocol cannot say that a piece was swapped for its like.
            can_hold: self.hold.or(self.queue.get(1).copied()) != Some(falling),
            previews: self.queue.iter().skip(1).copied().collect(),
            bag: self.bag.clone().filter(|bag| bag.len() < rules.kinds().len()).unwrap_or_default(),
            chain: self.chain,
            pressure: self.pressure,
            incoming: 0,
            garbage_rows: 0,
            lines: 0,
            lines_left: None,
            level: 1,
            millis: 0,
        };
        sight.see_only(rules, limits::PREVIEWS);
        Some(sight)
    }
}
