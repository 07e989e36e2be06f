//! What a client keeps for a board that it plays: its unsent steps, and its crossing attacks.

use linefall_engine::replay::Timeline;
use linefall_engine::{Input, Log, Piece, Time};

use crate::limits;
use crate::room::{Batch, Incoming, Step};

#[derive(Clone, Debug)]
pub struct OwnBoard {
    pub seat: usize,
    steps: Vec<(u32, Step)>,
    batches: u32,
    /// When the last batch left, by this machine's clock, and how the board stood then.
    reported_at: Time,
    reported: Appearance,
    /// The first of the board's packets that can still cancel a crossing attack.
    next_packet: usize,
    /// The rows of that packet which already have.
    spent_rows: u8,
}

/// Enough of a board to tell that those who watch it would see a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Appearance {
    piece: Option<Piece>,
    pieces: u32,
    is_over: bool,
}

impl Appearance {
    fn of(board: &Timeline) -> Self {
        let game = board.game();
        Self { piece: game.piece(), pieces: game.stats().pieces, is_over: game.is_over() }
    }
}

impl OwnBoard {
    pub fn new(seat: usize, board: &Timeline, now: Time) -> Self {
        Self {
            seat,
            steps: Vec::new(),
            batches: 0,
            reported_at: now,
            reported: Appearance::of(board),
            next_packet: 0,
            spent_rows: 0,
        }
    }

    /// Notes the keys that `board` has recorded after its first `from` inputs.
    pub fn note_keys(&mut self, board: &Timeline, from: usize) {
        for stamped in &board.recording().inputs[from..] {
            match stamped.input {
                Input::Press(button) => self.steps.push((stamped.millis, Step::Press(button))),
                Input::Release(button) => self.steps.push((stamped.millis, Step::Release(button))),
                // Only keys are a player's to give. The server will find that the board differs.
                Input::Garbage(_) | Input::Place(_) => {}
            }
        }
    }

    /// Gives `board` what its own crossing attacks leave of `attack`, and returns those rows.
    pub fn receive(&mut self, attack: Incoming, board: &mut Timeline, log: &mut Log) -> u8 {
        let rows = self.cancel(attack, board);
        let at = board.end().at;
        board.apply(at, Input::Garbage(rows), log);
        self.steps.push((at.millis() as u32, Step::Receive { attack: attack.number, rows }));
        rows
    }

    /// The server does the same sum from its side, as each of these packets reaches it.
    fn cancel(&mut self, attack: Incoming, board: &Timeline) -> u8 {
        if attack.seen > self.next_packet {
            self.next_packet = attack.seen;
            self.spent_rows = 0;
        }
        let mut rows = attack.rows;
        for packet in board.sent().skip(self.next_packet) {
            let crossing = rows.min(packet - self.spent_rows);
            rows -= crossing;
            self.spent_rows += crossing;
            if self.spent_rows < packet {
                break;
            }
            self.next_packet += 1;
            self.spent_rows = 0;
        }
        rows
    }

    /// When the next batch should leave, by this machine's clock.
    pub fn due(&self, board: &Timeline) -> Option<Time> {
        // Nobody can see a release, so it waits for the next batch. That halves the messages.
        let has_news = self.steps.iter().any(|(_, step)| !matches!(step, Step::Release(_)));
        if has_news || Appearance::of(board) != self.reported {
            Some(self.reported_at + limits::BATCH)
        } else if board.game().is_over() {
            None
        } else {
            Some(self.reported_at + limits::HEARTBEAT)
        }
    }

    /// The next batch.
    pub fn report(&mut self, snapshot: u32, board: &Timeline, now: Time) -> Batch {
        let number = self.batches;
        self.batches += 1;
        self.reported_at = now;
        self.reported = Appearance::of(board);
        Batch {
            snapshot,
            number,
            seat: self.seat,
            steps: std::mem::take(&mut self.steps),
            until: board.end().at.millis() as u32,
            checksum: board.last_checksum(),
        }
    }
}
