//! Play in turns, in which a piece is put in its place with no keys and no gravity.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Game, Motion};
use crate::family::continuous::{Chain, Pressure, Spin};
use crate::limits::{COLUMNS, GRID, ROWS};
use crate::{Attempt, Kind, Log, Outcome, Piece, Time};

/// Where the piece in play is to lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placing {
    /// Whether to hold first, and place the piece that comes instead.
    pub hold: bool,
    /// Which of its pictures the piece shows.
    pub rotation: u8,
    /// The column of its grid's left edge.
    pub x: i8,
    /// The row of its grid's top edge.
    pub y: i8,
    /// The spin that it earns.
    pub spin: Spin,
}

impl Placing {
    /// The columns in which a grid can start, and still have a cell on the board.
    pub(crate) const XS: Range<i8> = -(GRID as i8)..COLUMNS as i8;
    /// The same for its top row.
    pub(crate) const YS: Range<i8> = 0..(ROWS + GRID) as i8;

    /// Locking as `piece`, with no hold and no spin.
    pub fn of(piece: Piece) -> Self {
        let origin = piece.origin();
        Self { hold: false, rotation: piece.rotation(), x: origin.x, y: origin.y, spin: Spin::None }
    }
}

/// Why a piece cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlacingError {
    /// The game is over, or is between two pieces.
    #[error("no piece is in play")]
    NoPiece,
    /// It asks for a hold that is not allowed.
    #[error("hold cannot be used now")]
    Hold,
    /// It asks for a picture that the piece does not have.
    #[error("the piece has no such rotation")]
    Rotation,
    /// It asks for a spin under rules that have none.
    #[error("these rules have no spins")]
    Spin,
    /// It overlaps a block, a wall or the floor.
    #[error("the piece does not fit there")]
    Blocked,
    /// It is in mid-air.
    #[error("the piece would fall further")]
    Floating,
}

impl Game {
    /// Whether a piece is in play and may be placed. It is not while rows are being cleared.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// assert!(Game::new(&Rules::builtin("modern")?, &Setup::default())?.awaits_placing());
    /// // The arcade's first piece comes with its first frame.
    /// assert!(!Game::new(&Rules::builtin("master")?, &Setup::default())?.awaits_placing());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn awaits_placing(&self) -> bool {
        let is_locking = self.framed().is_some_and(|framed| framed.is_locking());
        self.play.piece.is_some() && self.play.clearing.is_none() && !is_locking
    }

    /// Sets the clock to `at` with nothing falling meanwhile, and locks the piece as `placing`
    /// says. A placing that is refused changes nothing.
    ///
    /// The piece must fit and be at rest. Whether keys could take it there is not asked: the bot
    /// crate lists the placements that they reach. In rulesets with frames, the next piece comes
    /// as the game advances. To record a turn, give [`Input::Place`](crate::Input::Place) to a
    /// game that was [set up](crate::Setup::in_turns) for it.
    ///
    /// ```
    /// # use linefall_engine::{Game, Log, Placing, PlacingError, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[], "O"))?;
    /// let landed = game.ghost().ok_or("no piece")?.moved((4, 0));
    ///
    /// let in_the_wall = Placing::of(landed.moved((1, 0)));
    /// assert_eq!(game.take_turn(Time::ZERO, in_the_wall, &mut Log::new()), Err(PlacingError::Blocked));
    ///
    /// game.take_turn(Time::ZERO, Placing::of(landed), &mut Log::new())?;
    /// assert_eq!(game.field().picture(&rules), [
    ///     "........OO",
    ///     "........OO",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn take_turn(
        &mut self,
        at: Time,
        placing: Placing,
        log: &mut Log,
    ) -> Result<(), PlacingError> {
        let piece = self.checked(placing)?;
        self.play.now = self.play.now.max(at).min(self.play.goal.time_limit());
        self.end_if_time_is_up(log);
        if self.is_over() {
            return Ok(());
        }
        match &mut self.motion {
            Motion::Continuous(state) => state.take_turn(placing, piece, &mut self.play, log),
            Motion::Framed(framed) => framed.take_turn(piece, &mut self.play, log),
        }
        self.lose_if_stuck(log);
        Ok(())
    }

    /// Takes up a position that is part of the way through a combo or a back-to-back chain.
    ///
    /// ```
    /// # use linefall_engine::{Game, Rules, Setup};
    /// # use linefall_engine::family::continuous::{Chain, Pressure};
    /// let mut game = Game::new(&Rules::builtin("modern")?, &Setup::default())?;
    /// game.resume_chain(Chain { combo: 3, difficult: 1 }, Pressure::default());
    /// assert_eq!(game.chain().combo, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume_chain(&mut self, chain: Chain, pressure: Pressure) {
        if let Motion::Continuous(state) = &mut self.motion {
            state.chain = chain;
            state.pressure = pressure;
        }
    }

    /// The piece that `placing` would lock.
    pub(super) fn checked(&self, placing: Placing) -> Result<Piece, PlacingError> {
        let rules = self.rules();
        let kind = self.kind_to_place(placing.hold)?;
        if usize::from(placing.rotation) >= rules.piece(kind).pictures().len() {
            return Err(PlacingError::Rotation);
        }
        if placing.spin != Spin::None && rules.continuous().is_none() {
            return Err(PlacingError::Spin);
        }
        if !Placing::XS.contains(&placing.x) || !Placing::YS.contains(&placing.y) {
            return Err(PlacingError::Blocked);
        }
        let piece = rules.rotated(rules.spawn(kind), placing.rotation);
        let piece = piece.moved((placing.x - piece.origin().x, placing.y - piece.origin().y));
        if !self.board().fits(piece) {
            return Err(PlacingError::Blocked);
        }
        if !self.board().supports(piece) {
            return Err(PlacingError::Floating);
        }
        Ok(piece)
    }

    fn kind_to_place(&self, hold: bool) -> Result<Kind, PlacingError> {
        match self.play.piece {
            _ if !self.awaits_placing() => Err(PlacingError::NoPiece),
            Some(piece) if !hold => Ok(piece.kind()),
            _ if self.can_hold() => Ok(self.hold().unwrap_or_else(|| self.upcoming(1)[0])),
            _ => Err(PlacingError::Hold),
        }
    }

    /// Whether the game is in turns, and stands still until a piece is placed.
    pub(super) fn is_standing_still(&self) -> bool {
        self.play.in_turns && self.awaits_placing()
    }

    /// Some rulesets let a new piece overlap the stack. In turns it then has nowhere to go.
    pub(super) fn lose_if_stuck(&mut self, log: &mut Log) {
        if self.is_standing_still()
            && let Some(piece) = self.play.piece
            && !self.play.fits(piece, Attempt::Spawn, log)
        {
            self.play.end(Outcome::Lost, log);
        }
    }
}
