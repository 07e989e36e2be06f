//! The JavaScript article's test bench: a gliding piece that only moves when told to.

use crate::family::Family;
use crate::family::gliding::Glider;
use crate::play::Play;
use crate::{Attempt, Field, Kind, Log, Piece, Rules, Setup};

/// One key press on the bench.
///
/// ```
/// # use linefall_engine::{Bench, BenchMove, Log, Rules, Setup};
/// let rules = Rules::builtin("smooth")?;
/// let mut bench = Bench::new(&rules, &Setup::default()).ok_or("no bench")?;
/// bench.apply(BenchMove::Swap(rules.kind('T').ok_or("no T")?), &mut Log::new());
/// assert_eq!(bench.piece().map(|piece| piece.kind()), rules.kind('T'));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BenchMove {
    /// A column to the left.
    Left,
    /// A column to the right.
    Right,
    /// A step up, as far as the spawn height.
    Up,
    /// A step down, which sticks the piece if it is already in contact.
    Down,
    /// To the next picture.
    Turn,
    /// Swaps the piece for this kind, in its first picture.
    Swap(Kind),
}

/// A field and a piece with no clock.
///
/// ```
/// use linefall_engine::{Bench, BenchMove, Log, Rules, Setup};
///
/// let rules = Rules::builtin("smooth")?;
/// let mut bench = Bench::new(&rules, &Setup::default()).expect("smooth glides");
/// bench.apply(BenchMove::Down, &mut Log::new());
/// assert_eq!(bench.pixels_down(), 15);
/// # Ok::<(), linefall_engine::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bench {
    play: Play,
    glider: Glider,
}

impl Bench {
    /// A bench, or `None` if `rules` do not glide or `setup` does not suit them.
    ///
    /// ```
    /// # use linefall_engine::{Bench, Rules, Setup};
    /// assert!(Bench::new(&Rules::builtin("smooth")?, &Setup::default()).is_some());
    /// assert!(Bench::new(&Rules::builtin("flash")?, &Setup::default()).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(rules: &Rules, setup: &Setup) -> Option<Self> {
        let Family::Gliding(family) = rules.family() else { return None };
        let mut play = Play::new(rules, setup).ok()?;
        let glider = Glider::new(*family, &mut play);
        Some(Self { play, glider })
    }

    /// Makes one move. Any that would overlap something is refused.
    ///
    /// ```
    /// # use linefall_engine::{Bench, BenchMove, Log, Rules, Setup};
    /// let rules = Rules::builtin("smooth")?;
    /// let mut bench = Bench::new(&rules, &Setup::default()).ok_or("no bench")?;
    /// bench.apply(BenchMove::Down, &mut Log::new());
    /// bench.apply(BenchMove::Up, &mut Log::new());
    /// assert_eq!(bench.pixels_down(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn apply(&mut self, step: BenchMove, log: &mut Log) {
        let play = &mut self.play;
        let glider = &mut self.glider;
        let Some(piece) = play.piece else { return };
        match step {
            BenchMove::Left => glider.shift(-1, play, log),
            BenchMove::Right => glider.shift(1, play, log),
            BenchMove::Up => glider.lift(play, log),
            BenchMove::Down => {
                glider.descend(glider.rules.drop_px.into(), play, log);
            }
            BenchMove::Turn => glider.turn(play, log),
            BenchMove::Swap(kind) => {
                let swapped = Piece { origin: piece.origin(), ..play.rules.spawn(kind) };
                if glider.blocker(swapped, Attempt::Spawn, play, log).is_none() {
                    play.piece = Some(swapped);
                }
            }
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.play.rules
    }

    /// The tiles that have stuck.
    ///
    /// ```
    /// # use linefall_engine::{Bench, BenchMove, Log, Rules, Setup};
    /// let rules = Rules::builtin("smooth")?;
    /// let mut bench = Bench::new(&rules, &Setup::default()).ok_or("no bench")?;
    /// for _ in 0..45 {
    ///     bench.apply(BenchMove::Down, &mut Log::new());
    /// }
    /// assert!(!bench.field().board().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn field(&self) -> &Field {
        &self.play.field
    }

    /// The piece, or `None` once the stack has reached the top.
    ///
    /// ```
    /// # use linefall_engine::{Bench, BenchMove, Log, Rules, Setup};
    /// let rules = Rules::builtin("smooth")?;
    /// let mut bench = Bench::new(&rules, &Setup::default()).ok_or("no bench")?;
    /// let start = bench.piece().ok_or("no piece")?;
    /// bench.apply(BenchMove::Left, &mut Log::new());
    /// assert_eq!(bench.piece(), Some(start.moved((-1, 0))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn piece(&self) -> Option<Piece> {
        self.play.piece
    }

    /// How many pixels the piece is below its row.
    pub fn pixels_down(&self) -> u8 {
        self.glider.pixels_down
    }

    /// The rows removed so far.
    pub fn lines(&self) -> u32 {
        self.play.lines
    }
}
