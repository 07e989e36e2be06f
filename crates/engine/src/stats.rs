//! Running counts of a game.

use crate::family::continuous::Spin;
use crate::limits::{GRID, KINDS};
use crate::{Kind, Lock};

/// What a player has done so far.
///
/// ```
/// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
/// let rules = Rules::builtin("modern")?;
/// let mut game = Game::new(&rules, &Setup::position(&["###....###"], "I"))?;
/// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
/// assert_eq!((game.stats().clears[0], game.stats().perfect_clears), (1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Pieces written to the board.
    pub pieces: u32,
    /// Rows removed. Unlike [`Game::lines`](crate::Game::lines), it leaves out any that the game
    /// [started with](crate::Setup::lines).
    pub lines: u32,
    /// Button presses.
    pub keys: u32,
    /// Rows sent, before cancelling.
    pub attack: u32,
    /// Clears by size: singles first. Like [`Game::lines`](crate::Game::lines), a clear counts
    /// once its rows have gone.
    pub clears: [u32; GRID],
    /// Clears made with a spin or a mini.
    pub spins: u32,
    /// Clears that emptied the board.
    pub perfect_clears: u32,
    /// The most clears in a row.
    pub longest_combo: u16,
    /// The most difficult clears in a row, as [`Chain::difficult`] counts them.
    ///
    /// [`Chain::difficult`]: crate::family::continuous::Chain::difficult
    pub longest_back_to_back: u16,
    /// Cleared rows that held garbage.
    pub garbage_cleared: u32,
    dealt: [u32; KINDS],
    waits: [u32; KINDS],
}

impl Stats {
    /// How many pieces of `kind` have been dealt.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[], "TT"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// let t = rules.kind('T').ok_or("no T")?;
    /// assert_eq!(game.stats().dealt(t), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dealt(&self, kind: Kind) -> u32 {
        self.dealt[kind.index()]
    }

    /// How many pieces have been dealt since the last of `kind`.
    ///
    /// ```
    /// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
    /// let rules = Rules::builtin("modern")?;
    /// let mut game = Game::new(&rules, &Setup::position(&[], "IO"))?;
    /// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    /// let i = rules.kind('I').ok_or("no I")?;
    /// assert_eq!(game.stats().drought(i), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn drought(&self, kind: Kind) -> u32 {
        self.waits[kind.index()]
    }

    pub(crate) fn count_deal(&mut self, kind: Kind) {
        self.dealt[kind.index()] += 1;
        self.waits = self.waits.map(|wait| wait + 1);
        self.waits[kind.index()] = 0;
    }

    pub(crate) fn count_lock(&mut self, lock: &Lock) {
        self.pieces += 1;
        self.attack = self.attack.saturating_add(lock.attack.into());
        self.longest_combo = self.longest_combo.max(lock.chain.combo);
        self.longest_back_to_back = self.longest_back_to_back.max(lock.chain.difficult);
    }

    /// Counts the `lines` that have gone after `lock`.
    pub(crate) fn count_clear(&mut self, lock: &Lock, lines: u8) {
        if lines == 0 {
            return;
        }
        self.clears[usize::from(lines).min(GRID) - 1] += 1;
        self.garbage_cleared += u32::from(lock.garbage_rows);
        if lock.spin != Spin::None {
            self.spins += 1;
        }
        if lock.perfect {
            self.perfect_clears += 1;
        }
    }
}
