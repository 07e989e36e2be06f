//! Keeps storage up with a game, so that it can be resumed.

use super::Session;
use crate::outbox::Outbox;
use crate::store::{BoardProgress, Progress, Request};

/// How much of a game storage has.
#[derive(Debug, Default)]
pub enum Journal {
    /// Nothing.
    #[default]
    Unstarted,
    /// Something that the game no longer begins with, as after an undo.
    Stale,
    /// This many inputs of each board, and this many attacks.
    Current { inputs: Vec<usize>, attacks: usize },
}

impl Journal {
    pub fn is_started(&self) -> bool {
        !matches!(self, Self::Unstarted)
    }

    /// Notes that the game's past has changed.
    pub fn make_stale(&mut self) {
        if self.is_started() {
            *self = Self::Stale;
        }
    }

    /// Sends storage whatever it lacks of `session`.
    pub fn update(&mut self, session: &Session, outbox: &mut Outbox) {
        let round = session.round();
        if let Self::Current { inputs, attacks } = self {
            let mut boards = Vec::new();
            for (board, &sent) in round.boards().iter().zip(inputs.iter()) {
                let inputs = board.recording().inputs[sent..].to_vec();
                boards.push(BoardProgress { inputs, end: board.end().at });
            }
            let attacks = round.attacks()[*attacks..].to_vec();
            outbox.store(Request::Progress(Progress { boards, attacks }));
        } else {
            outbox.store(Request::Begin(session.replay()));
        }
        let inputs = round.boards().iter().map(|board| board.end().inputs).collect();
        *self = Self::Current { inputs, attacks: round.attacks().len() };
    }

    /// Ends the journal with `request`, if one was started.
    pub fn close(&mut self, request: Request, outbox: &mut Outbox) {
        if self.is_started() {
            outbox.store(request);
        }
        *self = Self::Unstarted;
    }
}
