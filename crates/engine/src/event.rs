//! What a game reports as it runs.

use crate::family::continuous::{Chain, Spin};
use crate::{Cell, Piece, RowSet, Tile, Time, Turn, limits};

/// How a game ended.
///
/// ```
/// # use linefall_engine::{Game, Goal, Log, Outcome, Rules, Setup, Time};
/// let rules = Rules::builtin("modern")?;
/// let setup = Setup { goal: Goal::Seconds(1), ..Setup::default() };
/// let mut game = Game::new(&rules, &setup)?;
/// game.advance(Time::from_millis(1000), &mut Log::new());
/// assert_eq!(game.outcome(), Some(Outcome::Won));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Outcome {
    /// The stack reached the top.
    Lost,
    /// The goal was met, or the ruleset's own game was completed.
    Won,
    /// The game reached one of the [`limits`](crate::limits).
    Limit,
}

/// A piece written to the board.
///
/// ```
/// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
/// let rules = Rules::builtin("modern")?;
/// let mut game = Game::new(&rules, &Setup::position(&["###....###"], "I"))?;
/// let mut log = Log::new();
/// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut log);
/// let lock = log.locks().next().ok_or("no lock")?;
/// assert!(lock.rows.has(0) && lock.perfect);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    /// When it was written.
    pub at: Time,
    /// Where it lies.
    pub piece: Piece,
    /// The rows that it filled.
    pub rows: RowSet,
    /// The spin that brought it there.
    pub spin: Spin,
    /// Whether the clear emptied the board.
    pub perfect: bool,
    /// The combo and back-to-back counts after it.
    pub chain: Chain,
    /// All the rows that it sent, before cancelling.
    pub attack: u16,
    /// What its clear or spin earned. The console works that out later, so there it is 0.
    pub points: u32,
    /// How many of the rows that it filled held garbage.
    pub garbage_rows: u8,
}

/// Something that a front end may want to show or sound.
///
/// ```
/// # use linefall_engine::{Button, Event, Game, Input, Log, Rules, Setup, Time};
/// let rules = Rules::builtin("modern")?;
/// let mut game = Game::new(&rules, &Setup::default())?;
/// let mut log = Log::new();
/// game.apply(Time::ZERO, Input::Press(Button::Left), &mut log);
/// assert_eq!(log.events, [Event::Shifted]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A piece came into play, from the queue or from hold.
    Spawned(Piece),
    /// The piece moved a column.
    Shifted,
    /// A move to the left (-1) or the right (1) met a wall or a block. Repeats of the same press
    /// are not reported until the piece has shifted again.
    Blocked(i8),
    /// The piece rotated.
    Turned,
    /// The piece went into hold.
    Held,
    /// The piece was hard-dropped.
    Dropped {
        /// Where it was.
        from: Piece,
        /// How many rows it fell.
        rows: u8,
    },
    /// A row was filled. There is one for each full row, just before the piece's `Locked`.
    RowFilled {
        /// The row.
        y: u8,
        /// What it held, from the left. Those past the field's width are empty.
        tiles: [Tile; limits::COLUMNS],
    },
    /// A piece was written to the board.
    Locked(Lock),
    /// The level rose to this.
    Level(u32),
    /// An attack took this many rows from the garbage that was waiting for this board.
    Cancelled(u8),
    /// A packet of this many rows left for the opponent, after cancelling.
    Sent(u8),
    /// This many garbage rows entered from below.
    Rose(u8),
    /// The game ended.
    Ended(Outcome),
}

/// Why a position was tested.
///
/// ```
/// # use linefall_engine::{Attempt, Button, Game, Input, Log, Rules, Setup, Time};
/// let rules = Rules::builtin("modern")?;
/// let mut game = Game::new(&rules, &Setup::default())?;
/// let mut log = Log::tracing();
/// game.apply(Time::ZERO, Input::Press(Button::Left), &mut log);
/// assert_eq!(log.probes.ok_or("not tracing")?[0].attempt, Attempt::Shift(-1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// A new piece must fit.
    Spawn,
    /// A move by this many columns.
    Shift(i8),
    /// A move down.
    Fall,
    /// A move up, on the test bench.
    Lift,
    /// A rotation, at this place in its list of kicks.
    Turn(Turn, u8),
}

/// One collision test that the engine made.
///
/// ```
/// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
/// let rules = Rules::builtin("modern")?;
/// let mut game = Game::new(&rules, &Setup::position(&[], "O"))?;
/// let mut log = Log::tracing();
/// game.apply(Time::ZERO, Input::Press(Button::LeftWall), &mut log);
/// let last = log.probes.and_then(|mut probes| probes.pop()).ok_or("no test")?;
/// assert_eq!(last.blocker.map(|cell| cell.x), Some(-1)); // the wall
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    /// Why.
    pub attempt: Attempt,
    /// The position tested.
    pub piece: Piece,
    /// The cell that refused it, if any did.
    pub blocker: Option<Cell>,
}

/// One of a ruleset's inner counters, for an inspector.
///
/// ```
/// # use linefall_engine::{Counter, Game, Log, Rules, Setup, Time};
/// let rules = Rules::builtin("flash")?;
/// let mut game = Game::new(&rules, &Setup::default())?;
/// game.advance(Time::from_millis(150), &mut Log::new());
/// assert!(game.counters().contains(&Counter { name: "Gravity, frames", value: 3, limit: 10 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    /// What it counts.
    pub name: &'static str,
    /// Where it stands.
    pub value: i64,
    /// The value at which something happens.
    pub limit: i64,
}

impl Counter {
    pub(crate) fn new(name: &'static str, value: impl Into<i64>, limit: impl Into<i64>) -> Self {
        Self { name, value: value.into(), limit: limit.into() }
    }
}

/// Collects what a game does, until the caller takes it.
///
/// ```
/// # use linefall_engine::{Button, Event, Game, Input, Log, Rules, Setup, Time};
/// let rules = Rules::builtin("modern")?;
/// let mut game = Game::new(&rules, &Setup::default())?;
/// let mut log = Log::new();
/// game.apply(Time::ZERO, Input::Press(Button::Hold), &mut log);
/// let events = std::mem::take(&mut log.events);
/// assert_eq!(events[0], Event::Held);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    /// What happened, in order.
    pub events: Vec<Event>,
    /// Every collision test, in order. Kept only if this starts as `Some`.
    pub probes: Option<Vec<Probe>>,
    locks_only: bool,
}

impl Log {
    /// A log of events.
    ///
    /// ```
    /// # use linefall_engine::Log;
    /// assert!(Log::new().probes.is_none());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// A log of events and collision tests.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// let mut log = Log::tracing();
    /// game.apply(Time::ZERO, Input::Press(Button::Clockwise), &mut log);
    /// assert_eq!(log.probes.map(|probes| probes.len()), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tracing() -> Self {
        Self { probes: Some(Vec::new()), ..Self::default() }
    }

    /// A log for playing a whole game at once, whose other events could fill the memory.
    pub(crate) fn of_locks() -> Self {
        Self { locks_only: true, ..Self::default() }
    }

    /// The pieces written to the board.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::default())?;
    /// let mut log = Log::new();
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut log);
    /// assert_eq!(log.locks().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn locks(&self) -> impl Iterator<Item = &Lock> {
        self.events.iter().filter_map(|event| match event {
            Event::Locked(lock) => Some(lock),
            _ => None,
        })
    }

    pub(crate) fn push(&mut self, event: Event) {
        if !self.locks_only || matches!(event, Event::Locked(_) | Event::Sent(_)) {
            self.events.push(event);
        }
    }
}
