//! Keeps storage up with a game, so that it can be resumed.

use linefall_engine::replay::{Note, Replay, Timeline};

use crate::context::Context;
use crate::store::{Id, Progress, Request};

/// How many inputs of each board storage has. `None` until it has a snapshot.
#[derive(Debug, Default)]
pub struct Journal {
    sent: Option<Vec<usize>>,
    begun: bool,
}

impl Journal {
    /// Notes that the past has changed, so that the next update is a snapshot.
    pub fn rewound(&mut self) {
        self.sent = None;
    }

    pub fn update(&mut self, note: &Note, boards: &[&Timeline], cx: &mut Context) {
        let counts = boards.iter().map(|board| board.end().inputs).collect();
        let request = match self.sent.replace(counts) {
            None => Request::Begin(Replay::new(note.clone(), boards)),
            Some(sent) => {
                let progress = |(board, sent): (&&Timeline, usize)| Progress {
                    inputs: board.recording().inputs[sent..].to_vec(),
                    end: board.end().at,
                };
                Request::Progress(boards.iter().zip(sent).map(progress).collect())
            }
        };
        self.begun = true;
        shelve(cx);
        cx.store(request);
    }

    /// Stores the game, and returns its id.
    pub fn finish(&mut self, replay: Replay, cx: &mut Context) -> Id {
        let id = Id::of(&replay);
        *self = Self::default();
        shelve(cx);
        cx.store(Request::Finish(replay));
        id
    }

    /// Drops the journal of a game that undo has emptied.
    pub fn discard(&mut self, cx: &mut Context) {
        if std::mem::take(self).begun {
            cx.store(Request::Discard);
        }
    }
}

/// The player has moved on from the unfinished game, so it joins the history.
fn shelve(cx: &mut Context) {
    if cx.unfinished.take().is_some() {
        cx.store(Request::Shelve);
    }
}
