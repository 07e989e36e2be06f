//! A client's copy of the round in play.

use linefall_engine::matches::{Attack, Format, MatchEvent, Verdict};
use linefall_engine::replay::{Note, Replay, ReplayError, Timeline};
use linefall_engine::{Input, Log, Time};

use super::own::OwnBoard;
use crate::room::{Batch, Incoming, Progress, Snapshot};
use crate::{Clock, Reading, limits};

/// The boards of a round. Those that this client plays run ahead of the server, and never wait
/// for it. The others show the last that was heard of them.
#[derive(Clone, Debug)]
pub struct LiveRound {
    snapshot: u32,
    note: Note,
    format: Format,
    boards: Vec<Timeline>,
    own: Vec<OwnBoard>,
    clock: Clock,
    /// The number of the first attack that has not been heard of.
    next_attack: u32,
    has_ended: bool,
    verdict: Option<Verdict>,
    events: Vec<MatchEvent>,
}

impl LiveRound {
    pub(super) fn new(snapshot: &Snapshot, now: Time) -> Result<Self, ReplayError> {
        let replay = snapshot.replay.read()?;
        if replay.tracks.len() > limits::PLAYERS {
            return Err(ReplayError::TooLarge);
        }
        let boards = replay.verify()?;
        let mut own = Vec::new();
        for &seat in &snapshot.own {
            own.push(OwnBoard::new(seat, boards.get(seat).ok_or(ReplayError::Damaged)?, now));
        }
        Ok(Self {
            snapshot: snapshot.number,
            format: replay.round.format,
            next_attack: replay.round.attacks.map_or(0, |attacks| attacks.len() as u32),
            note: replay.note,
            boards,
            own,
            clock: Clock::set(snapshot.clock, now),
            has_ended: false,
            verdict: None,
            events: Vec::new(),
        })
    }

    /// The number of the snapshot that it was built from. When this changes, the boards may have
    /// gone back a little.
    pub fn snapshot(&self) -> u32 {
        self.snapshot
    }

    /// What its replay will say about it.
    pub fn note(&self) -> &Note {
        &self.note
    }

    /// What is being played.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The boards, by seat.
    pub fn boards(&self) -> &[Timeline] {
        &self.boards
    }

    /// The seats that this client plays.
    pub fn own_seats(&self) -> impl Iterator<Item = usize> {
        self.own.iter().map(|own| own.seat)
    }

    /// The round's clock. It is stopped while the line is cut, and once the round has ended.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Whether the server has ended it. The boards are then those of the server's record.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Who won, once it has ended.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// How long the board in `seat` must wait for the running clock to reach it.
    pub fn countdown(&self, seat: usize, now: Time) -> Option<Time> {
        let start = self.clock.when(self.boards[seat].end().at)?;
        (start > now).then(|| start - now)
    }

    /// The time to which the board in `seat` should be played, unless it must wait.
    pub fn time(&self, seat: usize, now: Time) -> Option<Time> {
        let reading = self.clock.read(now);
        (reading.running && self.countdown(seat, now).is_none()).then(|| reading.time())
    }

    /// Lets `action` play a board forwards, with keys, no further than its [`time`](Self::time).
    /// It does nothing to a board that this client does not play.
    pub fn play(&mut self, seat: usize, action: impl FnOnce(&mut Timeline, &mut Log)) {
        let Some(own) = self.own.iter_mut().find(|own| own.seat == seat) else { return };
        if self.has_ended {
            return;
        }
        let board = &mut self.boards[seat];
        let inputs = board.end().inputs;
        let mut log = Log::new();
        action(board, &mut log);
        own.note_keys(board, inputs);
        self.report_events(seat, log);
    }

    /// What has happened on the boards since the last call.
    pub fn take_events(&mut self) -> Vec<MatchEvent> {
        std::mem::take(&mut self.events)
    }

    fn report_events(&mut self, seat: usize, log: Log) {
        self.events.extend(log.events.into_iter().map(|event| MatchEvent::Board { seat, event }));
    }

    pub(super) fn set_clock(&mut self, reading: Reading, now: Time) {
        if !self.has_ended {
            self.clock = Clock::set(reading, now);
        }
    }

    pub(super) fn stop_clock(&mut self, now: Time) {
        self.clock = self.clock.stopped(now);
    }

    /// Applies another board's progress, and returns whether the copy still agrees.
    pub(super) fn follow(&mut self, progress: &Progress) -> bool {
        let is_own = self.own_seats().any(|seat| seat == progress.seat);
        let Some(board) = self.boards.get_mut(progress.seat) else { return false };
        let until = Time::from_millis(progress.until.into());
        let is_old = progress.from < board.end().inputs || until < board.end().at;
        if is_old || is_own || self.has_ended {
            return true;
        }
        let mut log = Log::new();
        for &(millis, input) in &progress.inputs {
            board.apply(Time::from_millis(millis.into()), input, &mut log);
        }
        board.advance(until, &mut log);
        let agrees = board.last_checksum() == progress.checksum
            && board.end().inputs == progress.from + progress.inputs.len();
        self.report_events(progress.seat, log);
        agrees
    }

    pub(super) fn hear_of(&mut self, incoming: Incoming) {
        let Incoming { number, from, to, rows, .. } = incoming;
        if number < self.next_attack || from.max(to) >= self.boards.len() || self.has_ended {
            return;
        }
        self.next_attack = number.saturating_add(1);
        let mut arriving = rows;
        if let Some(own) = self.own.iter_mut().find(|own| own.seat == to) {
            let mut log = Log::new();
            arriving = own.receive(incoming, &mut self.boards[to], &mut log);
            self.report_events(to, log);
        }
        self.events.push(MatchEvent::Attack(Attack { from, to, rows, cancelled: rows - arriving }));
    }

    /// Takes the server's record, if it is of this round.
    pub(super) fn end(&mut self, record: &Replay, boards: Vec<Timeline>, now: Time) {
        if record.note.id == self.note.id && boards.len() == self.boards.len() {
            self.boards = boards;
            self.verdict = record.round.verdict;
            self.has_ended = true;
            self.stop_clock(now);
        }
    }

    /// When the next batch should leave.
    pub(super) fn due(&self) -> Option<Time> {
        if self.has_ended {
            return None;
        }
        self.own.iter().filter_map(|own| own.due(&self.boards[own.seat])).min()
    }

    /// The batches that should leave by `now`.
    pub(super) fn batches(&mut self, now: Time) -> Vec<Batch> {
        let mut batches = Vec::new();
        for own in &mut self.own {
            let board = &self.boards[own.seat];
            if !self.has_ended && own.due(board).is_some_and(|due| due <= now) {
                batches.push(own.report(self.snapshot, board, now));
            }
        }
        batches
    }

    /// Lets go of every key on the board in `seat`.
    pub fn release_keys(&mut self, seat: usize) {
        self.play(seat, |board, log| {
            for button in board.game().buttons_down().iter() {
                board.apply(board.end().at, Input::Release(button), log);
            }
        });
    }
}
