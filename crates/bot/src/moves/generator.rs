//! The placements of a new piece.

use fearless_simd::Level;
use linefall_engine::family::continuous::Spin;
use linefall_engine::limits::ROWS;
use linefall_engine::{Board, Kind, Piece, Rules};

use super::vector::Vector;
use super::{Placement, Reach};
use crate::{Choice, Sight};

/// Where a [`Generator`] departs from the rules of play. By default it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The row of a new piece's lowest cells. It does not move down as it enters.
    pub spawn_row: Option<u8>,
    /// Whether to leave out placements that lose by lock out, if the ruleset has it.
    pub lock_out: bool,
    /// Whether to grade spins. If not, each set of cells is one placement.
    pub spins: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { spawn_row: None, lock_out: true, spins: true }
    }
}

impl Options {
    /// The convention of published perft counts.
    pub const PERFT: Self = Self { spawn_row: Some(19), lock_out: false, spins: false };

    pub(super) fn spawn(self, rules: &Rules, kind: Kind) -> Piece {
        let piece = rules.spawn(kind);
        let row = self.spawn_row.map_or(piece.bottom(), |row| row.min(ROWS as u8) as i8);
        piece.moved((0, row - piece.bottom()))
    }

    pub(super) fn entry(self, rules: &Rules, board: &Board, kind: Kind) -> Option<Piece> {
        match self.spawn_row {
            Some(_) => {
                let piece = self.spawn(rules, kind);
                board.fits(piece).then_some(piece)
            }
            None => super::entry(rules, board, kind),
        }
    }
}

/// Finds the placements of a new piece. Build one for a ruleset, and keep it.
///
/// It searches with the widest vectors that the processor has. A ruleset with a ceiling or more
/// than 12 columns, or a piece that does not have four cells or has the centre-column rule, gets
/// the plain search instead. Boards must be of the generator's ruleset.
///
/// ```
/// use linefall_bot::moves::Generator;
/// use linefall_engine::Rules;
///
/// let rules = Rules::builtin("modern")?;
/// let mut found = Vec::new();
/// let t = rules.kind('T').expect("modern has a T");
/// Generator::new(&rules).placements(&rules.board(), t, &mut found);
/// assert_eq!(found.len(), 34);
/// # Ok::<(), linefall_engine::RulesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    rules: Rules,
    options: Options,
    level: Level,
    /// By kind.
    vectors: Vec<Option<Vector>>,
}

impl Generator {
    /// A generator for pieces that enter, spin and lock out as they do in play.
    pub fn new(rules: &Rules) -> Self {
        Self::with(rules, Options::default())
    }

    /// A generator with other `options`.
    ///
    /// ```
    /// # use linefall_bot::moves::{Generator, Options};
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.kind('T').ok_or("no T")?;
    /// let board = *Field::parse(&rules, &[".#########"])?.board();
    /// let count = |options| Generator::with(&rules, options).count(&[board], t);
    /// assert!(count(Options::default()) > count(Options { spins: false, ..Options::default() }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with(rules: &Rules, options: Options) -> Self {
        Self::at_level(rules, options, Level::new())
    }

    /// As [`Generator::with`], on a chosen instruction set.
    pub fn at_level(rules: &Rules, options: Options, level: Level) -> Self {
        let vectors = rules.kinds().map(|kind| Vector::new(rules, kind, options, level)).collect();
        Self { rules: rules.clone(), options, level, vectors }
    }

    /// Whether every kind of piece gets the vector search, and none the plain one.
    pub(crate) fn is_fast(&self) -> bool {
        self.vectors.iter().all(Option::is_some)
    }

    pub(super) fn level(&self) -> Level {
        self.level
    }

    /// Replaces the contents of `found` with every placement of a new piece of `kind`: each set
    /// of cells once for each spin that it can earn. There is none if the piece cannot enter.
    ///
    /// ```
    /// # use linefall_bot::moves::Generator;
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let o = rules.kind('O').ok_or("no O")?;
    /// let mut found = Vec::new();
    /// Generator::new(&rules).placements(&rules.board(), o, &mut found);
    /// assert_eq!(found.len(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn placements(&self, board: &Board, kind: Kind, found: &mut Vec<Placement>) {
        found.clear();
        self.each(std::slice::from_ref(board), kind, |_, all| found.extend_from_slice(all));
    }

    /// As [`Sight::choices`] without gravity, but quicker while the piece has not moved. Choices
    /// that lose by lock out are left out, unless the piece has no other.
    ///
    /// ```
    /// # use linefall_bot::Sight;
    /// # use linefall_bot::moves::Generator;
    /// # use linefall_engine::{Game, Rules, Setup};
    /// let rules = Rules::builtin("modern")?;
    /// let sight = Sight::of(&Game::new(&rules, &Setup::position(&[], "OI"))?).ok_or("no piece")?;
    /// assert_eq!(Generator::new(&rules).choices(&sight).len(), 9 + 17);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choices(&self, sight: &Sight) -> Vec<Choice> {
        let rules = &self.rules;
        let board = sight.board(rules);
        let mut choices = Vec::new();
        let mut found = Vec::new();
        for hold in [false, true] {
            let Some(from) = sight.start(rules, hold) else { continue };
            found.clear();
            if Some(from) == self.options.entry(rules, &board, from.kind()) {
                self.placements(&board, from.kind(), &mut found);
            }
            if found.is_empty() {
                found = Reach::FREE.placements(rules, &board, from);
            }
            choices.extend(found.iter().map(|&placement| Choice::new(hold, placement)));
        }
        choices
    }

    /// Calls `visit` with the index and the placements of each of `boards`, in order.
    ///
    /// Up to 64 boards are searched at once, so this is several times as fast as one at a time.
    ///
    /// ```
    /// # use linefall_bot::moves::Generator;
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let o = rules.kind('O').ok_or("no O")?;
    /// let mut counts = Vec::new();
    /// Generator::new(&rules).each(&[rules.board(); 2], o, |index, placements| {
    ///     counts.push((index, placements.len()));
    /// });
    /// assert_eq!(counts, [(0, 9), (1, 9)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn each(&self, boards: &[Board], kind: Kind, mut visit: impl FnMut(usize, &[Placement])) {
        if let Some(vector) = &self.vectors[kind.index()] {
            vector.run(boards, Some(&mut visit));
        } else {
            for (index, board) in boards.iter().enumerate() {
                visit(index, &self.plain(board, kind));
            }
        }
    }

    /// How many placements `boards` have between them.
    ///
    /// ```
    /// # use linefall_bot::moves::Generator;
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let i = rules.kind('I').ok_or("no I")?;
    /// assert_eq!(Generator::new(&rules).count(&[rules.board()], i), 7 + 10); // flat and upright
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, boards: &[Board], kind: Kind) -> u64 {
        match &self.vectors[kind.index()] {
            Some(vector) => vector.run(boards, None),
            None => boards.iter().map(|board| self.plain(board, kind).len() as u64).sum(),
        }
    }

    pub(super) fn plain(&self, board: &Board, kind: Kind) -> Vec<Placement> {
        let Self { rules, options, .. } = self;
        let Some(from) = options.entry(rules, board, kind) else { return Vec::new() };
        let mut found: Vec<Placement> = Vec::new();
        for Placement { piece, spin } in super::placements(rules, board, from) {
            let placement =
                Placement { piece, spin: if options.spins { spin } else { Spin::None } };
            let is_lost = options.lock_out
                && rules.continuous().is_some_and(|family| family.locks_out(piece, rules.rows()));
            if !is_lost && !found.iter().any(|known| known.matches(placement)) {
                found.push(placement);
            }
        }
        found
    }
}
