//! What a player sees, and what a player can choose.

use linefall_engine::family::continuous::{Chain, Pressure, Spin};
use linefall_engine::{Board, Game, Kind, Piece, Placing, Rules};
use serde::{Deserialize, Serialize};

use crate::moves::{self, Placement, Reach};

/// A [`Piece`] without its picture, so that it can be stored or sent.
///
/// ```
/// # use linefall_bot::Pose;
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
/// assert_eq!(Pose::from(t), Pose { kind: t.kind(), rotation: 0, x: 3, y: 21 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pose {
    /// Which kind it is.
    pub kind: Kind,
    /// Which of its pictures it shows.
    pub rotation: u8,
    /// The column of its grid's left edge.
    pub x: i8,
    /// The row of its grid's top edge.
    pub y: i8,
}

impl Pose {
    /// The piece, under the `rules` that it came from.
    ///
    /// ```
    /// # use linefall_bot::Pose;
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(Pose::from(t).piece(&rules), t);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn piece(self, rules: &Rules) -> Piece {
        let piece = rules.rotated(rules.spawn(self.kind), self.rotation);
        piece.moved((self.x - piece.origin().x, self.y - piece.origin().y))
    }
}

impl From<Piece> for Pose {
    #[inline]
    fn from(piece: Piece) -> Self {
        let origin = piece.origin();
        Self { kind: piece.kind(), rotation: piece.rotation(), x: origin.x, y: origin.y }
    }
}

/// What to do with the falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Choice {
    /// Whether to press hold first, and place the piece that comes instead.
    pub hold: bool,
    /// Where the piece locks.
    pub pose: Pose,
    /// The spin that it earns there.
    pub spin: Spin,
}

impl Choice {
    /// The choice of `placement`, after pressing hold or not.
    ///
    /// ```
    /// # use linefall_bot::Choice;
    /// # use linefall_bot::moves::Placement;
    /// # use linefall_engine::Rules;
    /// # use linefall_engine::family::continuous::Spin;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// let placement = Placement { piece: rules.board().dropped(t), spin: Spin::None };
    /// assert_eq!(Choice::new(false, placement).placement(&rules), placement);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn new(hold: bool, placement: Placement) -> Self {
        Self { hold, pose: placement.piece.into(), spin: placement.spin }
    }

    /// The choice of locking as `piece`, with no hold and no spin.
    pub(crate) fn plain(piece: Piece) -> Self {
        Self { hold: false, pose: piece.into(), spin: Spin::None }
    }

    /// The piece and its spin, under the `rules` that it came from.
    ///
    /// ```
    /// # use linefall_bot::Sight;
    /// # use linefall_bot::moves::Reach;
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::position(&[], "O"))?;
    /// let sight = Sight::of(&game).ok_or("no piece")?;
    /// let choice = sight.choices(&rules, Reach::FREE)[0];
    /// assert_eq!(choice.placement(&rules).piece.bottom(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn placement(self, rules: &Rules) -> Placement {
        Placement { piece: self.pose.piece(rules), spin: self.spin }
    }
}

impl From<Choice> for Placing {
    fn from(Choice { hold, pose, spin }: Choice) -> Self {
        Self { hold, rotation: pose.rotation, x: pose.x, y: pose.y, spin }
    }
}

/// All that a player can see or count, and nothing more.
///
/// It means something only beside the [`Rules`] of its game, which it leaves out so that it is
/// small to send. To make a bot short-sighted, take something away.
///
/// ```
/// use linefall_bot::Sight;
/// use linefall_engine::{Game, Rules, Setup};
///
/// let game = Game::new(&Rules::builtin("modern")?, &Setup::default())?;
/// let mut sight = Sight::of(&game).expect("a piece is falling");
/// assert_eq!((sight.previews.len(), sight.bag.len()), (5, 1));
/// sight.see_only(game.rules(), 2);
/// assert_eq!((sight.previews.len(), sight.bag.len()), (2, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sight {
    /// The stack's rows, from the floor up. Bit `x` is column `x`.
    pub rows: Vec<u16>,
    /// The falling piece, where it is now.
    pub piece: Pose,
    /// The held piece.
    pub hold: Option<Kind>,
    /// Whether the falling piece may be held.
    pub can_hold: bool,
    /// The coming pieces.
    pub previews: Vec<Kind>,
    /// What is left in the bag after them; empty at the end of a bag, and where there is none.
    pub bag: Vec<Kind>,
    /// The combo and back-to-back counts.
    pub chain: Chain,
    /// How hard the player has been attacking.
    pub pressure: Pressure,
    /// The rows on their way from an opponent. Their holes cannot be seen.
    pub incoming: u32,
    /// How many rows hold garbage.
    pub garbage_rows: u8,
    /// The lines cleared so far.
    pub lines: u32,
    /// The lines still to clear, if lines win the game.
    pub lines_left: Option<u32>,
    /// The level.
    pub level: u32,
    /// The game's clock, in milliseconds.
    pub millis: u32,
}

impl Sight {
    /// A number that differs from stack to stack, for a caller who has nothing else to vary a seed by.
    pub fn board_seed(&self) -> u64 {
        self.rows.iter().map(|&row| u64::from(row)).sum()
    }

    /// What the player of `game` sees, unless no piece is falling.
    ///
    /// ```
    /// # use linefall_bot::Sight;
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::position(&["###......."], "T"))?;
    /// let sight = Sight::of(&game).ok_or("no piece")?;
    /// assert_eq!(sight.rows, [0b111]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of(game: &Game) -> Option<Self> {
        let board = game.board();
        Some(Self {
            piece: game.piece()?.into(),
            rows: board.rows()[..board.height()].to_vec(),
            hold: game.hold(),
            can_hold: game.can_hold(),
            previews: game.previews().collect(),
            bag: game.bag().collect(),
            chain: game.chain(),
            pressure: game.pressure(),
            incoming: game.garbage().map_or(0, |garbage| garbage.rows()),
            garbage_rows: game.field().garbage_rows() as u8,
            lines: game.lines(),
            lines_left: game.goal().lines().map(|lines| lines.saturating_sub(game.lines())),
            level: game.level(),
            millis: game.now().millis() as u32,
        })
    }

    /// The stack.
    ///
    /// ```
    /// # use linefall_bot::Sight;
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::position(&["###......."], "T"))?;
    /// let sight = Sight::of(&game).ok_or("no piece")?;
    /// assert_eq!(sight.board(&rules).picture(20), ["###......."]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn board(&self, rules: &Rules) -> Board {
        rules.board().with_rows(self.rows.iter().copied())
    }

    /// Forgets all but the first `previews` coming pieces. They go back in the bag.
    ///
    /// ```
    /// # use linefall_bot::Sight;
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::position(&[], "TIOSZJ"))?;
    /// let mut sight = Sight::of(&game).ok_or("no piece")?;
    /// sight.see_only(&rules, 1);
    /// assert_eq!(sight.previews, rules.queue("I")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn see_only(&mut self, rules: &Rules, previews: usize) {
        let hidden = self.previews.drain(previews.min(self.previews.len())..);
        if !rules.deals_bags() {
            return;
        }
        for kind in hidden.rev() {
            self.bag.push(kind);
            if self.bag.len() == rules.kinds().len() {
                self.bag.clear();
            }
        }
    }

    /// The piece that is steered after pressing hold or not, where it starts. `None` if hold may
    /// not be used, or brings a piece that is unseen or blocked.
    ///
    /// ```
    /// # use linefall_bot::Sight;
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::position(&[], "TI"))?;
    /// let sight = Sight::of(&game).ok_or("no piece")?;
    /// assert_eq!(sight.start(&rules, true).map(|piece| piece.kind()), rules.kind('I'));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self, rules: &Rules, hold: bool) -> Option<Piece> {
        if !hold {
            return Some(self.piece.piece(rules));
        }
        if !self.can_hold {
            return None;
        }
        let kind = self.hold.or(self.previews.first().copied())?;
        moves::entry(rules, &self.board(rules), kind)
    }

    /// Every choice that is within `reach`, those without hold first.
    ///
    /// ```
    /// # use linefall_bot::Sight;
    /// # use linefall_bot::moves::Reach;
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup::position(&[], "OI"))?;
    /// let sight = Sight::of(&game).ok_or("no piece")?;
    /// assert_eq!(sight.choices(&rules, Reach::FREE).len(), 9 + 17); // the O, or after hold the I
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choices(&self, rules: &Rules, reach: Reach) -> Vec<Choice> {
        let board = self.board(rules);
        let mut choices = Vec::new();
        for hold in [false, true] {
            let Some(from) = self.start(rules, hold) else { continue };
            let placements = reach.placements(rules, &board, from);
            choices.extend(placements.into_iter().map(|placement| Choice::new(hold, placement)));
        }
        choices
    }
}
