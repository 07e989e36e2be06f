//! Running counts of a game.

use crate::family::continuous::Spin;
use crate::limits::{GRID, KINDS};
use crate::{Kind, Lock};

/// What a player has done so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Pieces written to the board.
    pub pieces: u32,
    /// Button presses.
    pub keys: u32,
    /// Rows sent, before cancelling.
    pub attack: u32,
    /// Clears by size: singles first.
    pub clears: [u32; GRID],
    /// Clears made with a spin or a mini.
    pub spins: u32,
    /// Clears that emptied the board.
    pub perfect_clears: u32,
    /// The most clears in a row.
    pub longest_combo: u16,
    dealt: [u32; KINDS],
    waits: [u32; KINDS],
}

impl Stats {
    /// How many pieces of `kind` have been dealt.
    pub fn dealt(&self, kind: Kind) -> u32 {
        self.dealt[kind.index()]
    }

    /// How many pieces have been dealt since the last of `kind`.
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
        if !lock.rows.is_empty() {
            self.clears[usize::from(lock.rows.len()).min(GRID) - 1] += 1;
            self.spins += u32::from(lock.spin != Spin::None);
            self.perfect_clears += u32::from(lock.perfect);
        }
    }
}
