//! Rows on their way from an opponent.

use std::collections::VecDeque;

use crate::rules::{number, within};
use crate::{Rng, Time};

/// When garbage enters.
///
/// ```
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let modern = rules.continuous().ok_or("not continuous")?;
/// assert_eq!(modern.garbage.rows_a_piece, 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct GarbageRules {
    /// How long a packet waits before it may enter, in microseconds.
    #[serde(deserialize_with = "number")]
    pub wait_us: u32,
    /// The most rows that enter after one piece.
    #[serde(deserialize_with = "within::<_, _, 1, 40>")]
    pub rows_a_piece: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Packet {
    rows: u8,
    hole: u8,
    ready: Time,
}

/// The queue of incoming packets. Each has one hole column.
///
/// ```
/// use linefall_engine::{Garbage, Time};
///
/// let mut garbage = Garbage::new(1, 10);
/// garbage.receive(4, Time::ZERO);
/// assert_eq!(garbage.cancel(3), 0);
/// assert_eq!(garbage.rows(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Garbage {
    packets: VecDeque<Packet>,
    rng: Rng,
    columns: usize,
}

impl Garbage {
    /// More packets than this are certain death, so dropping them keeps the state small.
    const MOST_PACKETS: usize = 256;

    /// An empty queue for a board of `columns`, whose holes come from `seed`.
    pub fn new(seed: u64, columns: usize) -> Self {
        Self { packets: VecDeque::new(), rng: Rng::new(seed, 2), columns }
    }

    /// Queues a packet that may enter from the time `ready`.
    ///
    /// ```
    /// # use linefall_engine::{Garbage, Time};
    /// let mut garbage = Garbage::new(1, 10);
    /// garbage.receive(2, Time::ZERO);
    /// garbage.receive(1, Time::ZERO);
    /// assert_eq!(garbage.rows(), 3);
    /// ```
    pub fn receive(&mut self, rows: u8, ready: Time) {
        if rows > 0 && self.packets.len() < Self::MOST_PACKETS {
            let hole = self.rng.below(self.columns) as u8;
            self.packets.push_back(Packet { rows, hole, ready });
        }
    }

    /// Cancels queued rows with `attack`, oldest first, and returns what is left to send.
    ///
    /// ```
    /// # use linefall_engine::{Garbage, Time};
    /// let mut garbage = Garbage::new(1, 10);
    /// garbage.receive(1, Time::ZERO);
    /// assert_eq!(garbage.cancel(4), 3);
    /// ```
    pub fn cancel(&mut self, mut attack: u8) -> u8 {
        while attack > 0 && self.take_row().is_some() {
            attack -= 1;
        }
        attack
    }

    /// Takes the next row if it may enter at `now`, and returns its hole column.
    ///
    /// ```
    /// # use linefall_engine::{Garbage, Time};
    /// let mut garbage = Garbage::new(1, 10);
    /// garbage.receive(1, Time::from_millis(500));
    /// assert_eq!(garbage.enter(Time::ZERO), None);
    /// assert!(garbage.enter(Time::from_millis(500)).is_some_and(|hole| hole < 10));
    /// ```
    pub fn enter(&mut self, now: Time) -> Option<usize> {
        if self.packets.front()?.ready > now {
            return None;
        }
        self.take_row()
    }

    /// All the rows that wait.
    pub fn rows(&self) -> u32 {
        self.packets.iter().map(|packet| u32::from(packet.rows)).sum()
    }

    /// The rows that may enter at `now`.
    ///
    /// ```
    /// # use linefall_engine::{Garbage, Time};
    /// let mut garbage = Garbage::new(1, 10);
    /// garbage.receive(2, Time::ZERO);
    /// garbage.receive(4, Time::from_millis(500));
    /// assert_eq!(garbage.ready_rows(Time::from_millis(100)), 2);
    /// ```
    pub fn ready_rows(&self, now: Time) -> u32 {
        let ready = self.packets.iter().filter(|packet| packet.ready <= now);
        ready.map(|packet| u32::from(packet.rows)).sum()
    }

    fn take_row(&mut self) -> Option<usize> {
        let packet = self.packets.front_mut()?;
        let hole = packet.hole.into();
        packet.rows -= 1;
        if packet.rows == 0 {
            self.packets.pop_front();
        }
        Some(hole)
    }
}
