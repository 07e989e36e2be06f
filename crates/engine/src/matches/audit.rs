//! The check that garbage received is garbage sent.

use super::{Attack, Contest, Delivery, Match};
use crate::Input;
use crate::replay::{ReplayError, Timeline};

/// The packets that reached `board`, in order.
fn received(board: &Timeline) -> Vec<u8> {
    let inputs = board.recording().inputs.iter();
    let packets = inputs.filter_map(|stamped| match stamped.input {
        Input::Garbage(rows) => Some(rows),
        _ => None,
    });
    packets.collect()
}

impl Match {
    /// Checks the boards against the attacks, and finds those that are still in flight.
    pub(super) fn audit(&mut self) -> Result<(), ReplayError> {
        for seat in 0..self.boards.len() {
            let agrees = match self.format.contest {
                // A solo game can be one board of a match, taken out to review or to play on.
                Contest::Solo => true,
                Contest::Race | Contest::Score => received(&self.boards[seat]).is_empty(),
                Contest::Versus if self.has_every_attack => {
                    self.sent_its_attacks(seat) && self.received_its_attacks(seat)
                }
                Contest::Versus => self.received_only_what_was_sent(seat),
            };
            if !agrees {
                return Err(ReplayError::Garbage { seat });
            }
        }
        if let Some(seat) = self.wrongly_cancelled() {
            return Err(ReplayError::Garbage { seat });
        }
        self.in_flight = (0..self.boards.len()).flat_map(|seat| self.undelivered(seat)).collect();
        self.in_flight.sort_unstable();
        Ok(())
    }

    fn sent_its_attacks(&self, seat: usize) -> bool {
        let own = self.attacks.iter().filter(|attack| attack.from == seat);
        let listed: Vec<u8> = own.map(|attack| attack.rows).collect();
        let sent: Vec<u8> = self.boards[seat].sent().collect();
        // A packet has no target once every opponent is out.
        sent == listed || (sent.starts_with(&listed) && self.target_of(seat).is_none())
    }

    fn received_its_attacks(&self, seat: usize) -> bool {
        let due: Vec<u8> = self.due(seat).map(|index| self.attacks[index].arriving()).collect();
        let received = received(&self.boards[seat]);
        match self.delivery {
            Delivery::AtOnce => due == received,
            Delivery::Acknowledged => due.starts_with(&received),
        }
    }

    /// The indexes of the attacks that have rows for `seat`.
    fn due(&self, seat: usize) -> impl Iterator<Item = usize> {
        (0..self.attacks.len()).filter(move |&index| {
            let attack = self.attacks[index];
            attack.to == seat && attack.arriving() > 0
        })
    }

    fn undelivered(&self, seat: usize) -> impl Iterator<Item = usize> {
        self.due(seat).skip(received(&self.boards[seat]).len())
    }

    /// Version 1 lists no attacks, and could drop one at a pause or at the end.
    fn received_only_what_was_sent(&self, seat: usize) -> bool {
        let mut sent = self.boards[1 - seat].sent();
        received(&self.boards[seat]).into_iter().all(|rows| sent.any(|packet| packet == rows))
    }

    /// A seat whose incoming rows were cancelled by more or less than it sent across them.
    fn wrongly_cancelled(&self) -> Option<usize> {
        // For each seat, the cancelled rows that its later attacks must still account for.
        let mut owed = vec![0_usize; self.boards.len()];
        for &Attack { from, to, rows, cancelled } in &self.attacks {
            let paid = owed[from].min(rows.into());
            let can_cross = self.delivery == Delivery::Acknowledged;
            if usize::from(cancelled) < paid || cancelled > rows || (cancelled > 0 && !can_cross) {
                return Some(from);
            }
            owed[from] -= paid;
            owed[to] += usize::from(cancelled) - paid;
        }
        owed.iter().position(|&rows| rows > 0)
    }
}
