//! A falling piece, with the console's counters that decide where it can go.

use arrayvec::ArrayVec;
use linefall_engine::family::Family;
use linefall_engine::family::console::Console;
use linefall_engine::{Board, Game, Piece, Rules};

use super::hands::{Hands, Timing};
use super::reach::{Fall, Held, Reach, Side, Start};
use super::route::{self, Key};
use super::stack::{self, Landing, Shape, Spot, Stack};
use crate::Sight;

/// The console's numbers, if `rules` have its field and pieces, which are all that the bot knows.
pub(crate) fn console(rules: &Rules) -> Option<&Console> {
    match rules.family() {
        Family::Console(console) if stack::is_standard(rules) => Some(console),
        _ => None,
    }
}

/// A falling piece, and all that decides where it can go. It leaves out the next box.
///
/// Frames count from now: the first that is still to run is number 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The stack.
    pub board: Board,
    /// The piece.
    pub piece: Piece,
    /// The level.
    pub level: u32,
    /// The lines cleared so far.
    pub lines: u32,
    /// The lines still to clear, if lines end the game.
    pub lines_left: Option<u32>,
    /// The frame on which the piece next drops.
    pub first_drop: usize,
    /// The first frame on which the hands may tap.
    pub free_at: usize,
    /// The console's DAS count, if there is still time to hold a direction before the piece comes.
    /// A later press would empty it.
    pub charge: Option<u8>,
}

/// The value of the counter whose name starts with `name`.
fn counter(game: &Game, name: &str) -> i64 {
    let counters = game.counters();
    let found = counters.iter().find(|counter| counter.name.starts_with(name));
    found.expect("the console has this counter").value
}

impl Position {
    /// The position in `game`, if it is a console game and a piece is falling.
    pub fn of(game: &Game) -> Option<Self> {
        let mut position = Self::seen(game.rules(), &Sight::of(game)?)?;
        let until_drop = position.first_drop as i64 - counter(game, "Gravity");
        // The first piece hangs in the air while this counter is below 0.
        let opening_wait = -counter(game, "Soft drop");
        position.first_drop = until_drop.max(opening_wait + 1).max(1) as usize;
        Some(position)
    }

    /// The position in `sight`, taking it that the piece has only just come to its row.
    pub fn seen(rules: &Rules, sight: &Sight) -> Option<Self> {
        let gravity = console(rules)?.gravity_frames.at(sight.level as usize);
        Some(Self {
            board: sight.board(rules),
            piece: sight.piece.piece(rules),
            level: sight.level,
            lines: sight.lines,
            lines_left: sight.lines_left,
            first_drop: gravity.max(1).into(),
            free_at: 1,
            charge: None,
        })
    }

    /// This position for a player who could have been holding a direction when its piece came.
    /// `game` has that piece just in play.
    #[must_use]
    pub fn charged(self, game: &Game) -> Self {
        let is_first = game.stats().pieces == 0;
        let charge = if is_first { None } else { game.readout().map(|readout| readout.das) };
        Self { charge, ..self }
    }

    /// Everywhere that `hands` can lock the piece, if they know where to go from the start.
    ///
    /// ```
    /// # use linefall_bot::nes::{Hands, Position};
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("nes")?;
    /// let game = Game::new(&rules, &Setup::position(&[], "O"))?;
    /// let position = Position::of(&game).ok_or("no piece")?;
    /// assert_eq!(position.placements(&rules, Hands::DAS).len(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn placements(&self, rules: &Rules, hands: Hands) -> Vec<Piece> {
        let Some((falling, reach)) = self.reach(rules, hands) else { return Vec::new() };
        let landings = reach.landings(&falling.starts);
        landings.iter().map(|landing| landing.piece(rules, self.piece.kind())).collect()
    }

    /// The keys by which `hands` lock the piece as `piece`, if it is one of those placements.
    pub fn keys(&self, rules: &Rules, hands: Hands, piece: Piece) -> Option<Vec<Key>> {
        let (falling, reach) = self.reach(rules, hands)?;
        let landing = self.landing(piece)?;
        falling.starts.iter().find_map(|&start| route::keys_to(&reach, start, start, landing))
    }

    fn reach(&self, rules: &Rules, hands: Hands) -> Option<(Falling, Reach)> {
        let console = console(rules)?;
        let timing = Timing::new(hands, console);
        let falling = self.falling(console, timing)?;
        let reach = Reach::new(&falling.stack, Shape::of(falling.kind), falling.fall, timing);
        Some((falling, reach))
    }

    /// Where `piece` is, unless it is of another kind or outside the console's field.
    pub(super) fn landing(&self, piece: Piece) -> Option<Landing> {
        let is_inside =
            piece.origin().y <= stack::SPAWN_ROW as i8 && self.board.with_rows([]).fits(piece);
        (is_inside && piece.kind() == self.piece.kind()).then(|| Landing::of(piece))
    }

    /// This position as the search holds it, unless the piece is outside the console's field.
    pub(super) fn falling(&self, console: &Console, timing: Timing) -> Option<Falling> {
        let Landing { spot, row } = self.landing(self.piece)?;
        let gravity = console.gravity_frames.at(self.level as usize).max(1).into();
        Some(Falling {
            stack: Stack::of(&self.board),
            kind: self.piece.kind().index(),
            cleared: 0,
            fall: Fall { row: row.into(), first_drop: self.first_drop.max(1), gravity },
            starts: starts(spot, self.free_at, self.charge.map(usize::from), timing),
        })
    }
}

/// A falling piece, as the search holds it.
#[derive(Clone, Debug)]
pub(super) struct Falling {
    pub stack: Stack,
    pub kind: usize,
    /// The lines cleared since the search began.
    pub cleared: usize,
    pub fall: Fall,
    /// The ways in which the hands can meet it: with DAS, holding left or holding right.
    pub starts: ArrayVec<Start, 2>,
}

impl Falling {
    /// A piece that is yet to come. DAS is taken to be as a repeat leaves it.
    pub fn coming(
        stack: Stack,
        kind: usize,
        cleared: usize,
        gravity: usize,
        timing: Timing,
    ) -> Self {
        let charge = timing.das.map(|das| das.delay.saturating_sub(das.repeat + timing.lateness));
        let starts = starts(Shape::of(kind).spawn, 1 + timing.lateness, charge, timing);
        Self { stack, kind, cleared, fall: Fall::from_spawn(gravity), starts }
    }

    /// The same piece, met with no direction held.
    pub fn uncharged(mut self) -> Self {
        self.starts.truncate(1);
        self.starts[0].held = None;
        self
    }
}

fn starts(spot: Spot, free_at: usize, charge: Option<usize>, timing: Timing) -> ArrayVec<Start, 2> {
    let start = Start { frame: 0, spot, free_at: free_at.max(1), held: None };
    let (Some(das), Some(charge)) = (timing.das, charge) else {
        return ArrayVec::from_iter([start]);
    };
    let repeats_at = das.delay.saturating_sub(charge).max(1);
    // The held direction must be up for a frame before it can be pressed afresh.
    let free_at = free_at.max(2);
    Side::BOTH.map(|side| Start { free_at, held: Some(Held { side, repeats_at }), ..start }).into()
}
